"""Turn what an imported file says into verdicts, leaving out those already on record."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from epsilon.errors import EpsilonError
from epsilon.knowledge.verdicts import Judgement, Verdict, classes_of
from epsilon.knowledge.view import Knowledge
from epsilon.review import term_edits
from epsilon.review.class_edits import ClassEditor
from epsilon.stages.decisions import TermDecision


@dataclass
class Imported:
    accepted: int = 0
    rejected: int = 0
    edited: int = 0
    unchanged: int = 0
    """Already decided just so."""
    unmatched: list[str] = field(default_factory=list)
    """What names nothing in the corpus."""
    unmatched_recorded: bool = False
    reversed: list[str] = field(default_factory=list)
    """Terms on which the file's own verdict has replaced the opposite one."""
    overruled: list[str] = field(default_factory=list)
    """What was left out, because a verdict here says otherwise."""

    def counting(self, new: Sequence[Verdict]) -> "Imported":
        accepted, rejected = (sum(v.action == a for v in new) for a in ("accept", "reject"))
        return replace(
            self, accepted=accepted, rejected=rejected, edited=len(new) - accepted - rejected
        )


def _decision(knowledge: Knowledge, text: str) -> TermDecision:
    decided = knowledge.rulings.decided
    keys = knowledge.state.speller.keys(text)
    return next((decided[key] for key in keys if key in decided), TermDecision(""))


def from_record(
    knowledge: Knowledge, theirs: Sequence[Verdict], ours: Sequence[Verdict]
) -> tuple[list[Verdict], Imported]:
    """Copy another knowledge base's verdicts to hold from cycle 1, unless ours say otherwise."""

    def portable(verdict: Verdict) -> Verdict:
        details = dict(verdict.details)
        if "pins" in details:
            details["pins"] = [{**pin, "from_cycle": 1} for pin in details["pins"]]
        return replace(verdict, details=details, from_cycle=1, id=0, cycle=0)

    def content(verdict: Verdict) -> str:
        return json.dumps(vars(portable(verdict)), sort_keys=True)

    known, shared = set(map(content, ours)), set(map(content, theirs))
    own = [verdict for verdict in ours if content(verdict) not in shared]
    own_classes = {name for verdict in own for name in classes_of(verdict)}
    own_facts = {verdict.text: verdict.action for verdict in own if verdict.subject == "fact"}
    own_terms = {knowledge.state.speller.keys(v.text)[0] for v in own if v.subject == "term"}
    new, report = [], Imported(unmatched_recorded=True)
    for verdict in (verdict for verdict in theirs if verdict.subject != "verdict"):
        if verdict.subject == "term":
            opposite = {"accept": False, "reject": True}.get(verdict.action, "none")
            clash = knowledge.state.speller.keys(verdict.text)[0] in own_terms
            clash = clash and _decision(knowledge, verdict.text).accepted is opposite
        else:
            clash = not own_classes.isdisjoint(classes_of(verdict))
            clash = clash or own_facts.get(verdict.text, verdict.action) != verdict.action
        if content(verdict) in known:
            report.unchanged += 1
        elif clash:
            report.overruled.append(f"{verdict.action} {verdict.text}")
        else:
            new.append(portable(verdict))
    texts = [verdict.text for verdict in new if verdict.subject == "term"]
    attested, _ = term_edits.attested_rows(knowledge, texts)
    report.unmatched = [text for text, occurs in zip(texts, attested, strict=True) if not occurs]
    return new, report.counting(new)


def from_judgements(
    knowledge: Knowledge,
    judgements: Sequence[Judgement],
    pause_cycle: int | None,
    force: bool,
    name: str,
) -> tuple[list[Verdict], Imported]:
    report, terms = Imported(unmatched_recorded=force), []
    new = _class_verdicts(knowledge, [j for j in judgements if j.class_id], pause_cycle, report)
    for judgement in (judgement for judgement in judgements if not judgement.class_id):
        try:
            terms.append(replace(judgement, text=term_edits.clean(judgement.text)))
        except EpsilonError:
            report.unmatched.append(judgement.text[:60])
    attested, cycles = term_edits.attested_rows(knowledge, [judgement.text for judgement in terms])
    seen: dict[int, Judgement] = {}
    for judgement, occurs, cycle in zip(terms, attested, cycles, strict=True):
        if not occurs:
            report.unmatched.append(judgement.text)
            if not force:
                continue
        earlier = seen.setdefault(knowledge.state.speller.keys(judgement.text)[0], judgement)
        if {earlier.accepted, judgement.accepted} == {True, False}:
            if not judgement.explicit:
                continue  # A termbase may well deprecate one spelling and prefer another.
            raise EpsilonError(
                f"{name} both accepts and rejects {judgement.text!r}"
                f" ({earlier.place}, {judgement.place}).",
                "Spellings of one term share a verdict: keep one of the two.",
            )
        old = _decision(knowledge, judgement.text)
        if {old.accepted, judgement.accepted} == {True, False}:
            (report.reversed if judgement.explicit else report.overruled).append(judgement.text)
            if not judgement.explicit:
                continue
        if verdict := _news(judgement, old, earlier):
            new.append(replace(verdict, from_cycle=cycle or pause_cycle or 1))
        else:
            report.unchanged += earlier is judgement
    return new, report.counting(new)


def _class_verdicts(
    knowledge: Knowledge, judgements: Sequence[Judgement], pause_cycle: int | None, report: Imported
) -> list[Verdict]:
    """A row counts only if its class still has the members that the row shows."""
    barred = {"; ".join(member.text for member in bar) for bar in knowledge.decisions.bars}
    verdicts = []
    for judgement in judgements:
        subject = knowledge.taxonomy.get(judgement.class_id)
        if judgement.accepted is False and judgement.members in barred:
            report.unchanged += 1
        elif subject is None or "; ".join(subject.members) != judgement.members:
            report.unmatched.append(judgement.class_id)
        elif subject.status == "accepted" and judgement.accepted:
            report.unchanged += 1
        elif judgement.accepted is not None:
            editor = ClassEditor(knowledge, pause_cycle, judgement.note)
            verdicts.append((editor.accept if judgement.accepted else editor.reject)(subject))
    return verdicts


def _news(judgement: Judgement, old: TermDecision, earlier: Judgement) -> Verdict | None:
    given = {"preferred": judgement.preferred, "definition": judgement.definition}
    wording = {name: term_edits.remark(text) for name, text in given.items()}
    wording = {name: text for name, text in wording.items() if text and text != getattr(old, name)}
    note = term_edits.remark(judgement.note)
    repeated = earlier is not judgement and earlier.accepted == judgement.accepted
    if judgement.accepted not in (None, old.accepted) and not repeated:
        return Verdict(
            "term", "accept" if judgement.accepted else "reject", judgement.text, wording, note
        )
    return (
        Verdict("term", "edit", judgement.text, wording, note)
        if wording or note not in ("", old.note)
        else None
    )
