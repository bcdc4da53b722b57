"""Turn what an imported file says into verdicts, leaving out those already on record."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from epsilon.errors import EpsilonError
from epsilon.knowledge.decisions import TermDecision
from epsilon.knowledge.imports import ImportedRow
from epsilon.knowledge.verdicts import Verdict, classes_of
from epsilon.phrasing import Report, counted, counts_in_words, first_few
from epsilon.review import term_edits
from epsilon.review.class_edits import ClassEditor
from epsilon.views.view import Knowledge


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

    def report(self) -> Report:
        counts = {
            "accepted": self.accepted,
            "rejected": self.rejected,
            "edited": self.edited,
            "already so": self.unchanged,
            "left out": len(self.overruled),
        }
        fate = "recorded all the same" if self.unmatched_recorded else "left out"
        rows = counted(len(self.unmatched), "row")
        lists = {
            "These reverse your earlier verdicts": self.reversed,
            "Left out, as your own verdicts say otherwise": self.overruled,
            f"{rows} matched nothing in the corpus ({fate})": self.unmatched,
        }
        return Report(
            f"Imported: {counts_in_words(counts)}.",
            tuple(f"{what}: {'; '.join(first_few(some))}" for what, some in lists.items() if some),
        )

    def counting(self, new: Sequence[Verdict]) -> "Imported":
        accepted, rejected = (sum(v.action == a for v in new) for a in ("accept", "reject"))
        return replace(
            self, accepted=accepted, rejected=rejected, edited=len(new) - accepted - rejected
        )


def _decision(knowledge: Knowledge, text: str) -> TermDecision:
    decided = knowledge.matched.decided
    keys = knowledge.state.lookup.keys(text)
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
    own_others = {v.text: v.action for v in own if v.subject in ("fact", "spelling")}
    own_terms = {knowledge.state.lookup.keys(v.text)[0] for v in own if v.subject == "term"}
    new, report = [], Imported(unmatched_recorded=True)
    for verdict in (verdict for verdict in theirs if verdict.subject != "verdict"):
        if verdict.subject == "term":
            opposite = {"accept": False, "reject": True}.get(verdict.action, "none")
            clash = knowledge.state.lookup.keys(verdict.text)[0] in own_terms
            clash = clash and _decision(knowledge, verdict.text).accepted is opposite
        else:
            clash = not own_classes.isdisjoint(classes_of(verdict))
            clash = clash or own_others.get(verdict.text, verdict.action) != verdict.action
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


def from_rows(
    knowledge: Knowledge,
    rows: Sequence[ImportedRow],
    pause_cycle: int | None,
    force: bool,
    name: str,
) -> tuple[list[Verdict], Imported]:
    report, terms = Imported(unmatched_recorded=force), []
    new = _class_verdicts(knowledge, [j for j in rows if j.class_id], pause_cycle, report)
    for row in (row for row in rows if not row.class_id):
        try:
            terms.append(replace(row, text=term_edits.clean(row.text)))
        except EpsilonError:
            report.unmatched.append(row.text[:60])
    attested, cycles = term_edits.attested_rows(knowledge, [row.text for row in terms])
    seen: dict[int, ImportedRow] = {}
    for row, occurs, cycle in zip(terms, attested, cycles, strict=True):
        if not occurs:
            report.unmatched.append(row.text)
            if not force:
                continue
        earlier = seen.setdefault(knowledge.state.lookup.keys(row.text)[0], row)
        if {earlier.accepted, row.accepted} == {True, False}:
            if not row.explicit:
                continue  # A termbase may well deprecate one spelling and prefer another.
            raise EpsilonError(
                f"{name} both accepts and rejects {row.text!r} ({earlier.place}, {row.place}).",
                "Spellings of one term share a verdict: keep one of the two.",
            )
        old = _decision(knowledge, row.text)
        if {old.accepted, row.accepted} == {True, False}:
            (report.reversed if row.explicit else report.overruled).append(row.text)
            if not row.explicit:
                continue
        if verdict := _news(row, old, earlier):
            new.append(replace(verdict, from_cycle=cycle or pause_cycle or 1))
        else:
            report.unchanged += earlier is row
    return new, report.counting(new)


def _class_verdicts(
    knowledge: Knowledge, rows: Sequence[ImportedRow], pause_cycle: int | None, report: Imported
) -> list[Verdict]:
    """A row counts only if its class still has the members that the row shows."""
    barred = {"; ".join(member.text for member in bar) for bar in knowledge.decisions.bars}
    verdicts = []
    for row in rows:
        subject = knowledge.taxonomy.get(row.class_id)
        if row.accepted is False and row.members in barred:
            report.unchanged += 1
        elif subject is None or "; ".join(subject.members) != row.members:
            report.unmatched.append(row.class_id)
        elif subject.status == "accepted" and row.accepted:
            report.unchanged += 1
        elif row.accepted is not None:
            editor = ClassEditor(knowledge, pause_cycle, row.note)
            verdicts.append((editor.accept if row.accepted else editor.reject)(subject))
    return verdicts


def _news(row: ImportedRow, old: TermDecision, earlier: ImportedRow) -> Verdict | None:
    given = {"preferred": row.preferred, "definition": row.definition}
    wording = {name: term_edits.remark(text) for name, text in given.items()}
    wording = {name: text for name, text in wording.items() if text and text != getattr(old, name)}
    note = term_edits.remark(row.note)
    repeated = earlier is not row and earlier.accepted == row.accepted
    if row.accepted not in (None, old.accepted) and not repeated:
        return Verdict("term", "accept" if row.accepted else "reject", row.text, wording, note)
    return (
        Verdict("term", "edit", row.text, wording, note)
        if wording or note not in ("", old.note)
        else None
    )
