"""Turn what a file has changed in terms and concepts into verdicts."""

from collections.abc import Sequence

from epsilon.errors import EpsilonError
from epsilon.knowledge import cells
from epsilon.knowledge.cells import (
    NOTE,
    PREFERRED,
    STATUS,
    Cells,
    cell_in_words,
    parse_term,
    term_cell,
    terms_in,
)
from epsilon.knowledge.imports import Conflict, ImportedEntry
from epsilon.knowledge.models import Concept
from epsilon.knowledge.verdicts import Verdict
from epsilon.review import term_edits
from epsilon.review.concept_edits import ConceptEditor
from epsilon.review.merging import Merge
from epsilon.review.targets import Target, Targets
from epsilon.views.concepts import seen_from
from epsilon.views.view import Knowledge

_OF_TERM = {STATUS, PREFERRED, NOTE}
_ACTIONS = {"accepted": "accept", "rejected": "reject", "deprecated": "deprecate", "": "reopen"}


def term_verdicts(
    knowledge: Knowledge, entries: Sequence[ImportedEntry], merge: Merge
) -> list[Verdict]:
    new: list[Verdict] = []
    sound = []
    defined: dict[str, ImportedEntry] = {}
    for entry in entries:
        if entry.id == cells.TERMBASE:
            new += _surroundings(knowledge, entry)
        elif fault := _fault(entry) or _homonym(entry, defined):
            merge.report.not_understood.append(f"{entry.place}, which was left out: {fault}")
        else:
            sound.append(entry)
    return new + _Merger(knowledge, sound, merge).verdicts()


def _surroundings(knowledge: Knowledge, entry: ImportedEntry) -> list[Verdict]:
    known = knowledge.decisions.concepts.get(cells.TERMBASE, {})
    new = {cell: value for cell, value in entry.cells.items() if known.get(cell) != value}
    details = {"changes": {cells.TERMBASE: new}}
    return [Verdict("concept", "import", "the termbase's header", details)] if new else []


def _fault(entry: ImportedEntry) -> str:
    terms = [term[1] for term in map(parse_term, entry.cells) if term]
    try:
        for text in filter(None, (entry.text, entry.cells.get(PREFERRED), *terms)):
            term_edits.clean(text)
        for cell in (cells.DEFINITION, NOTE):
            term_edits.remark(entry.cells.get(cell, ""))
    except EpsilonError as error:
        return error.cause
    return ""


def _homonym(entry: ImportedEntry, defined: dict[str, ImportedEntry]) -> str:
    """Without ids, two rows with one term are one concept, which has one definition."""
    if entry.kind != "row" or entry.id or not entry.text or cells.DEFINITION not in entry.cells:
        return ""
    first = defined.setdefault(entry.text, entry)
    if first.cells[cells.DEFINITION] == entry.cells[cells.DEFINITION]:
        return ""
    return f"{first.place} defines {entry.text!r} otherwise. To keep both, give each an id."


def _shapes(said: Cells) -> bool:
    """Tell whether some cells hold more than a verdict on a term alone can."""
    return bool(said.keys() - _OF_TERM - {cells.DEFINITION}) or said.get(STATUS) == "deprecated"


class _Merger:
    def __init__(
        self, knowledge: Knowledge, entries: Sequence[ImportedEntry], merge: Merge
    ) -> None:
        self._knowledge, self._entries, self._merge = knowledge, entries, merge
        self._report, self._code = merge.report, knowledge.state.language.code
        self._targets = Targets(knowledge)
        texts = sorted({entry.text for entry in entries} - {""})
        knowledge.keys(
            [*texts, *(t for e in entries for t in terms_in(e.cells, self._code).values())]
        )
        attested, cycles = term_edits.attested_rows(knowledge, texts)
        self._attested = dict(zip(texts, attested, strict=True))
        self._cycles = dict(zip(texts, cycles, strict=True))
        unnamed = [e.text for e in entries if e.text and not e.id and _shapes(e.cells)]
        self._ids = ConceptEditor(knowledge).term_ids(unnamed)
        self._earlier: dict[int, tuple[str, Cells]] = {}
        """By a term's key, the place of its first entry and what the file has changed so far."""

    def verdicts(self) -> list[Verdict]:
        keys = [self._knowledge.key(entry.text) if entry.text else 0 for entry in self._entries]
        targets = list(map(self._targets.of, self._entries))
        pairs = [(key, target.shaped) for key, target in zip(keys, targets, strict=True)]
        found = map(self._merged, self._entries, keys, targets, seen_from(self._knowledge, pairs))
        return [verdict for some in found for verdict in some]

    def _merged(
        self, entry: ImportedEntry, key: int, target: Target, ours: Concept | None
    ) -> list[Verdict]:
        subject = entry.text or next(term[1] for term in map(parse_term, entry.cells) if term)
        place, of_term = self._earlier.setdefault(key, (entry.place, {}))
        if entry.explicit and {of_term.get(STATUS), entry.cells.get(STATUS)} == {
            "accepted",
            "rejected",
        }:
            raise EpsilonError(
                f"It both accepts and rejects {entry.text!r} ({place}, {entry.place}).",
                "Spellings of one term share a verdict: keep one of the two.",
            )
        mine = self._merge.as_exported(ours, entry.kind) if ours else {}
        own = term_cell(self._code, entry.text)
        if entry.kind == "row" and own in entry.cells:
            mine[own] = target.cells.get(own, "")  # A row's own term is not among its synonyms.
            if entry.cells[own] == "listed" and mine[own] in ("preferred", "admitted"):
                mine[own] = "listed"
        mine |= target.pending | of_term
        conflicts = len(self._report.conflicts)
        changes = self._merge.changes(entry, subject, mine, target.cells.get(cells.TBX, ""))
        if any(conflict.part == STATUS for conflict in self._report.conflicts[conflicts:]):
            changes.pop(own, None)
        changes |= self._despite_verdicts(entry, changes, mine)
        if not changes:
            said = bool(entry.cells) or entry.covers(STATUS)
            self._report.unchanged += said and conflicts == len(self._report.conflicts)
            return []
        if key and not self._attested[entry.text] and key not in self._knowledge.matched.decided:
            if changes.keys() <= _OF_TERM and not (self._merge.force or _shapes(changes)):
                self._report.unmatched.append(entry.text)
                return []
            self._report.absent += [entry.text] * (not _shapes(changes))
        for cell, value in changes.items():
            (of_term if cell in _OF_TERM else target.pending)[cell] = value
        verdicts = self._verdicts(entry, subject, target, changes, mine.get(STATUS, ""))
        also = [v.text for v in verdicts if v.action == "reject" and v.text != entry.text]
        said_of_it = _in_words(changes) + f", with {', '.join(also)}" * bool(also)
        self._report.note(self._action(entry, changes, mine), f"{subject}: {said_of_it}")
        return verdicts

    def _action(self, entry: ImportedEntry, changes: Cells, mine: Cells) -> str:
        """Say how an entry's changes count in the report."""
        if not entry.text and not mine:
            return "accept"
        for cell, text in terms_in(changes, self._code).items():
            if text == entry.text and cell not in mine and changes[cell] != "undecided":
                return "deprecate" if changes[cell] == "deprecated" else "accept"
        return _ACTIONS[changes[STATUS]] if STATUS in changes else "edit"

    def _despite_verdicts(self, entry: ImportedEntry, changes: Cells, mine: Cells) -> Cells:
        """Return other statuses for the terms that would overrule a verdict on that term alone."""
        knowledge, softened = self._knowledge, {}
        theirs = terms_in(entry.cells, self._code).items()
        allowed = {
            knowledge.key(text) for cell, text in theirs if entry.cells[cell] != "deprecated"
        }
        for cell, text in terms_in(changes, self._code).items():
            said, status = knowledge.matched.decided.get(key := knowledge.key(text)), changes[cell]
            if (
                said is None
                or status in ("", "undecided")
                or mine.get(cell, "") not in ("", "undecided")
            ):
                continue
            barring = (
                status == "deprecated"
                and key not in allowed
                and key not in knowledge.concepts.deprecated
            )
            accepted = said.accepted and not said.language and not self._merge.exported(entry)
            if said.accepted is False and entry.explicit and not barring:
                self._report.reversed.append(text)
            elif said.accepted is False or (barring and accepted):
                ours = "accepted" if said.accepted else "rejected"
                if not self._merge.takes(Conflict(text, STATUS, ours, status)):
                    softened[cell] = "admitted" if said.accepted else "undecided"
        return softened

    def _verdicts(
        self, entry: ImportedEntry, subject: str, target: Target, changes: Cells, was: str
    ) -> list[Verdict]:
        """Part some changes into a verdict on the concept and one on its leading term."""
        wording = {cell: changes[cell] for cell in (PREFERRED, NOTE) if cell in changes}
        shaping = {cell: value for cell, value in changes.items() if cell not in _OF_TERM}
        status, own = changes.get(STATUS), term_cell(self._code, entry.text)
        if status == "deprecated" or (was, status) == ("deprecated", "accepted"):
            shaping.setdefault(own, "deprecated" if status == "deprecated" else "admitted")
            status = None
        for cell, text in terms_in(target.cells | shaping, self._code).items():
            if text == wording.get(PREFERRED) != entry.text:
                shaping[cell], wording[PREFERRED] = "preferred", ""
        if entry.text and not target.name and not _shapes(shaping):
            wording, shaping = wording | shaping, {}

        cycle, new = self._cycles.get(entry.text) or self._merge.cycle or 1, []
        if shaping:
            shaping = self._lead(entry, target, shaping, changes.get(STATUS, was)) | shaping
            details = {"changes": self._shape(entry, target, shaping)}
            new.append(Verdict("concept", "import", subject, details, "", cycle))
        if entry.text and (wording or status is not None):
            note = wording.get(NOTE, "")
            action = "edit" if status is None else _ACTIONS[status]
            new.append(Verdict("term", action, entry.text, dict(wording), note, cycle))
        if status == "rejected":
            others = set(terms_in(entry.cells, self._code).values()) - {entry.text}
            new += [Verdict("term", "reject", text) for text in sorted(others)]
        return new

    def _lead(self, entry: ImportedEntry, target: Target, shaping: Cells, status: str) -> Cells:
        """Return the cell of a row's own term, if its concept lacks one."""
        key, all_cells = self._knowledge.key, target.cells | shaping
        others = terms_in(all_cells, self._code)
        if not entry.text or key(entry.text) in map(key, others.values()):
            return {}
        # A synonym accepts it, as a merge does. A translation or a field decides nothing.
        accepted = status == "accepted" or (others and status != "rejected")
        led = "preferred" in map(all_cells.get, others)
        own = "undecided" if not accepted else "admitted" if led else "preferred"
        return {term_cell(self._code, entry.text): own}

    def _shape(self, entry: ImportedEntry, target: Target, shaping: Cells) -> cells.Changes:
        if not target.name:
            self._targets.name(target, entry.id or self._ids.get(entry.text) or "c")
        if (
            self._knowledge.concepts.by_id.get(shaping.get(cells.ID, ""), target).name
            != target.name
        ):
            del shaping[cells.ID]  # Another termbase has used it.
        known = target.cells
        if entry.kind == "row" and cells.TBX in shaping:
            known = self._merge.as_brought(shaping[cells.TBX]) | known
        # A sheet tells neither "en-GB" from "en", nor a term without a status from one with.
        regional = {
            term_cell(self._code, text): cell for cell, text in terms_in(known, self._code).items()
        }
        changes: dict[str, str | None] = {}
        for cell, value in shaping.items():
            if entry.kind == "row" or not value:
                cell = cell if cell in known else regional.get(cell, cell)
                if (
                    known.get(cell) == "listed"
                    and cell not in target.cells
                    and value in ("preferred", "admitted")
                ):
                    value = "listed"
            changes[cell] = value if value or cell == cells.DEFINITION else None
        if cells.TBX not in shaping and "preferred" in map(
            shaping.get, terms_in(shaping, self._code)
        ):
            rivals = (
                c for c in terms_in(target.cells, self._code) if target.cells[c] == "preferred"
            )
            changes = dict.fromkeys(rivals, "admitted") | changes
        merged = (target.cells | changes).items()
        target.cells = {cell: value for cell, value in merged if value is not None}
        return {target.name: changes}


def _in_words(changes: Cells) -> str:
    said = []
    for cell, value in changes.items():
        if cell == STATUS:
            said.append(value or "undecided again")
        elif parse_term(cell):
            said.append(f"{cell_in_words(cell)} {value or 'removed'}".removesuffix(" listed"))
        elif cell != cells.ID:
            said.append(cell_in_words(cell) + " cleared" * (not value))
    return ", ".join(said)
