"""The three-way merge of an imported entry with ours, cell by cell."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field

from epsilon.knowledge import cells
from epsilon.knowledge.cells import Cells, cell_in_words
from epsilon.knowledge.imports import LEAD, Conflict, Exported, Imported, ImportedEntry
from epsilon.knowledge.models import Concept, TermClass


@dataclass(frozen=True)
class Merge:
    """How one import is to go, and its report so far."""

    as_exported: Callable[[Concept | TermClass, str], Cells]
    """Gives the cells that something would have in an entry of some kind."""
    as_brought: Callable[[str], Cells]
    """Gives the cells of an entry that a termbase brought earlier."""
    stamps: Collection[str]
    """Those of this record. An export with another has nothing in common with it."""
    take: Sequence[str]
    force: bool
    cycle: int | None
    report: Imported = field(default_factory=Imported)

    def changes(self, entry: ImportedEntry, subject: str, mine: Cells, brought: str = "") -> Cells:
        """Return the cells that the file has changed and we have not. Empty ones were cleared.

        Without an export to go by, the entry that a termbase `brought` earlier is the base.
        """
        exported = self.exported(entry)
        if brought and not exported and cells.TBX in entry.cells:
            base, mine = Exported.of("", self.as_brought(brought)), mine | {cells.TBX: brought}
        else:
            base = exported or Exported.of("", {})
        found = {}
        for cell in dict.fromkeys([*entry.cells, *filter(entry.covers, mine)]):
            theirs, ours = entry.cells.get(cell, ""), mine.get(cell, "")
            # Only an export shows that they saw a value and left it alone.
            untouched = (exported or not theirs) and base.held(cell, theirs)
            if theirs == ours or untouched or cell == LEAD or (cell == cells.ID and brought):
                continue
            if base.held(cell, ours) or cell == cells.TBX:
                found[cell] = theirs
            elif entry.explicit and not exported and cell == cells.STATUS:
                self.report.reversed.append(subject)
                found[cell] = theirs
            elif self.takes(Conflict(subject, cell_in_words(cell), ours, theirs)):
                found[cell] = theirs
        return found

    def takes(self, conflict: Conflict) -> bool:
        return self.report.settle(conflict, self.take)

    def exported(self, entry: ImportedEntry) -> Exported | None:
        return entry.exported if entry.exported and entry.exported.stamp in self.stamps else None
