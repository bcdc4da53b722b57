"""Merge the rows of a sheet of classes or of lexicon facts with what we have decided."""

from collections.abc import Callable, Sequence

from epsilon.errors import EpsilonError
from epsilon.knowledge import cells
from epsilon.knowledge.imports import CLASS_NAME, Conflict, ImportedEntry
from epsilon.knowledge.models import LexiconFact, TermClass
from epsilon.knowledge.verdicts import Verdict
from epsilon.review.class_edits import ClassEditor
from epsilon.review.merging import Merge
from epsilon.views.lexicon import fact_verdict
from epsilon.views.view import Knowledge

_MEMBER = "member\t"


def _untouched(merge: Merge, entry: ImportedEntry) -> bool:
    exported = merge.exported(entry)
    if exported is None:
        return cells.STATUS not in entry.cells
    held = all(exported.held(cell, value) for cell, value in entry.cells.items())
    return held and len(entry.cells) + (entry.kind == "fact") == len(exported.digests)


def class_verdicts(
    entries: Sequence[ImportedEntry], merge: Merge, after: Callable[[list[Verdict]], Knowledge]
) -> list[Verdict]:
    """Take the rows in turn. `after` gives the knowledge that some more verdicts would leave."""
    new: list[Verdict] = []
    knowledge = None
    for entry in (entry for entry in entries if not _untouched(merge, entry)):
        knowledge = knowledge or after(new)
        try:
            verdict = _class_verdict(knowledge, entry, merge)
        except EpsilonError as error:
            merge.report.unmatched.append(f"{entry.place}: {error.cause}")
            continue
        if verdict:
            merge.report.note(
                verdict.action, f"class {verdict.details['classes'][0]}: {verdict.action}"
            )
            new.append(verdict)
            knowledge = None
    return new


def _class_verdict(knowledge: Knowledge, entry: ImportedEntry, merge: Merge) -> Verdict | None:
    editor = ClassEditor(knowledge, merge.cycle, entry.cells.get(cells.NOTE, ""))
    members = [cell.removeprefix(_MEMBER) for cell in entry.cells if cell.startswith(_MEMBER)]
    status, name = entry.cells.get(cells.STATUS, ""), entry.cells.get(CLASS_NAME, "")
    subject = _class_of(knowledge, entry, merge, members)
    if subject is None:
        keys = {knowledge.key(member) for member in members}
        barred = any(2 * len(bar & keys) > len(bar | keys) for bar in knowledge.matched.bars)
        if status == "rejected" and barred:
            merge.report.unchanged += 1
            return None
        if status == "rejected" or not (barred or status):
            raise EpsilonError(f"There is no class like {entry.text or name} any more.")
        conflict = Conflict(entry.text or name, cells.STATUS, "rejected", "accepted")
        if barred and not merge.takes(conflict):
            return None
        named = entry.exported is None or ":" not in name
        return editor.create(name * named, members)

    mine, exported = merge.as_exported(subject, entry.kind), merge.exported(entry)
    if exported and not knowledge.matched.names.get(subject.id):
        # A label that the machine has made anew is nobody's change.
        changes = merge.changes(entry, subject.id, mine | {CLASS_NAME: name})
        changes |= {} if exported.held(CLASS_NAME, name) else {CLASS_NAME: name}
    elif exported:
        changes = merge.changes(entry, subject.id, mine)
    else:
        changes = _plainly(entry, subject, merge, mine)
    added, dropped = (
        [
            c.removeprefix(_MEMBER)
            for c, v in changes.items()
            if c.startswith(_MEMBER) and bool(v) == kept
        ]
        for kept in (True, False)
    )
    if changes.get(cells.STATUS) == "rejected":
        return editor.reject(subject)
    if changes.get(cells.STATUS) == "":
        return editor.reopen(subject)
    if added or dropped or CLASS_NAME in changes:
        return editor.revise(subject, changes.get(CLASS_NAME), added, dropped)
    merge.report.unchanged += cells.STATUS not in changes
    return editor.accept(subject) if cells.STATUS in changes else None


def _plainly(
    entry: ImportedEntry, subject: TermClass, merge: Merge, mine: cells.Cells
) -> cells.Cells:
    """Without an export to go by, a row's verdict counts only for the members that it shows."""
    theirs = {cell for cell in entry.cells if cell.startswith(_MEMBER)}
    if theirs != {cell for cell in mine if cell.startswith(_MEMBER)}:
        raise EpsilonError(f"The class {subject.id} has other members here.")
    status = {cells.STATUS: entry.cells[cells.STATUS]}
    only = ImportedEntry("class", entry.place, entry.text, status, explicit=entry.explicit)
    return merge.changes(only, subject.id, mine)


def _class_of(
    knowledge: Knowledge, entry: ImportedEntry, merge: Merge, members: Sequence[str]
) -> TermClass | None:
    """Find a row's class by its members, since a rebuild may have given its id to another."""
    exported, taxonomy = merge.exported(entry), knowledge.taxonomy
    named = taxonomy.get(entry.text) if entry.text else None
    if exported is None:
        same = named and {*map(knowledge.key, members)} == set(named.keys)
        return named if same or (named and entry.exported is None) else None

    def likeness(subject: TermClass) -> float:
        shared = sum(exported.held(_MEMBER + member, "member") for member in subject.members)
        return 2 * shared / (len(subject.members) + max(len(exported.digests) - 1, shared))

    if named and (named.status == "accepted" or likeness(named) >= 0.5):
        return named
    others = [c for member in members[:5] for c in taxonomy.holding(knowledge.key(member))]
    return max((c for c in others if likeness(c) >= 0.8), key=likeness, default=None)


def fact_verdicts(
    knowledge: Knowledge,
    entries: Sequence[ImportedEntry],
    merge: Merge,
    facts: Callable[[], Sequence[LexiconFact]],
) -> list[Verdict]:
    changed = [entry for entry in entries if not _untouched(merge, entry)]
    known = {"\t".join(fact.identity): fact for fact in facts()} if changed else {}
    new = []
    for entry in changed:
        if (fact := known.get(entry.text)) is None:
            merge.report.unmatched.append(entry.text.replace("\t", " "))
            continue
        mine = {cells.STATUS: fact.status.removeprefix("automatic")}
        status = merge.changes(entry, str(fact), mine).get(cells.STATUS)
        if status is None:
            merge.report.unchanged += 1
        else:
            action = {"accepted": "accept", "": "reopen"}.get(status, "reject")
            new.append(
                fact_verdict(knowledge, action, fact.identity, entry.cells.get(cells.NOTE, ""))
            )
            merge.report.note(action, f"{fact}: {status or 'undecided again'}")
    return new
