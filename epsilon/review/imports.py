"""Turn what an imported file says into verdicts, leaving out those already on record."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace

from epsilon.errors import EpsilonError
from epsilon.knowledge.verdicts import Judgement, Verdict
from epsilon.knowledge.view import Knowledge
from epsilon.review import term_edits
from epsilon.review.class_edits import ClassEditor
from epsilon.stages.decisions import TermDecision


@dataclass(frozen=True)
class Imported:
    accepted: int
    rejected: int
    edited: int
    unchanged: int
    """Already decided just so."""
    unmatched: tuple[str, ...]
    """What names nothing in the corpus."""
    unmatched_recorded: bool


def _report(
    new: Sequence[Verdict], unchanged: int, unmatched: Sequence[str], recorded: bool
) -> Imported:
    accepted, rejected = (sum(v.action == action for v in new) for action in ("accept", "reject"))
    return Imported(
        accepted, rejected, len(new) - accepted - rejected, unchanged, tuple(unmatched), recorded
    )


def from_record(
    knowledge: Knowledge, theirs: Sequence[Verdict], ours: Sequence[Verdict]
) -> tuple[list[Verdict], Imported]:
    """Copy another knowledge base's verdicts, authors and dates, to hold from cycle 1."""

    def content(verdict: Verdict) -> str:
        return json.dumps(vars(replace(verdict, id=0, cycle=0)), sort_keys=True)

    copies = []
    for verdict in theirs:
        if verdict.subject != "verdict":
            details = dict(verdict.details)
            if "pins" in details:
                details["pins"] = [{**pin, "from_cycle": 1} for pin in details["pins"]]
            copies.append((verdict, replace(verdict, details=details, from_cycle=1)))
    known = set(map(content, ours))
    new = [copy for verdict, copy in copies if known.isdisjoint(map(content, (verdict, copy)))]
    texts = [verdict.text for verdict in new if verdict.subject == "term"]
    attested, _ = term_edits.attested_rows(knowledge, texts)
    unmatched = [text for text, occurs in zip(texts, attested, strict=True) if not occurs]
    return new, _report(new, len(copies) - len(new), unmatched, True)


def from_judgements(
    knowledge: Knowledge,
    judgements: Sequence[Judgement],
    pause_cycle: int | None,
    force: bool,
    name: str,
) -> tuple[list[Verdict], Imported]:
    new, unmatched, unchanged = [], [], 0
    terms = []
    for judgement in judgements:
        if not judgement.class_id:
            try:
                terms.append(replace(judgement, text=term_edits.clean(judgement.text)))
            except EpsilonError:
                unmatched.append(judgement.text[:60])
            continue
        subject = knowledge.taxonomy.get(judgement.class_id)
        if subject is None or "; ".join(subject.members) != judgement.members:
            unmatched.append(judgement.class_id)
        elif subject.status == "accepted" and judgement.accepted:
            unchanged += 1
        elif judgement.accepted is not None:
            editor = ClassEditor(knowledge, pause_cycle, judgement.note)
            new.append(editor.accept(subject) if judgement.accepted else editor.reject(subject))

    attested, cycles = term_edits.attested_rows(knowledge, [judgement.text for judgement in terms])
    seen: dict[int, Judgement] = {}
    for judgement, occurs, cycle in zip(terms, attested, cycles, strict=True):
        if not occurs:
            unmatched.append(judgement.text)
            if not force:
                continue
        keys = knowledge.state.speller.keys(judgement.text)
        earlier = seen.setdefault(keys[0], judgement)
        if {earlier.accepted, judgement.accepted} == {True, False}:
            raise EpsilonError(
                f"{name} both accepts and rejects {judgement.text!r}"
                f" ({earlier.place}, {judgement.place}).",
                "Spellings of one term share a verdict: keep one of the two.",
            )
        decided = knowledge.rulings.decided
        old = next((decided[key] for key in keys if key in decided), TermDecision(""))
        if verdict := _news(judgement, old, earlier):
            new.append(replace(verdict, from_cycle=cycle or pause_cycle or 1))
        else:
            unchanged += earlier is judgement
    return new, _report(new, unchanged, unmatched, force)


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
