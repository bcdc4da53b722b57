"""What a file says, what an export remembers, and what an import did."""

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal
from zlib import crc32

from epsilon.knowledge.cells import Cells
from epsilon.knowledge.verdicts import Verdict
from epsilon.phrasing import Report, counted, counts_in_words, first_few

LEAD = "lead"
"""The cell with the term that a row is about."""
READ_ONLY = "read only"
"""The cell with all of an exported row that an import cannot change."""
CLASS_NAME = "name"


def _digest(text: str) -> str:
    return f"{crc32(text.encode('utf-8', 'surrogatepass')):08x}"


def stamp(verdict: Verdict | None) -> str:
    """Name a point in the record, by which an export is known to come from this one."""
    said = [verdict.given, verdict.author, verdict.action, verdict.text] if verdict else []
    return _digest(json.dumps(said))


@dataclass(frozen=True)
class Exported:
    """What an entry held when it was exported. Digests are enough to tell who has changed what."""

    stamp: str
    digests: dict[str, str]

    @staticmethod
    def of(stamp: str, cells: Cells) -> "Exported":
        return Exported(stamp, {_digest(n): _digest(value) for n, value in cells.items() if value})

    @staticmethod
    def read(text: str) -> "Exported | None":
        if not re.fullmatch("x[0-9a-f]{8}(?:[0-9a-f]{16})*", text := text.lower()):
            return None
        return Exported(text[1:9], dict(re.findall("(.{8})(.{8})", text[9:])))

    def __str__(self) -> str:
        # The letter keeps a spreadsheet from taking it for a number.
        return f"x{self.stamp}{''.join(name + value for name, value in self.digests.items())}"

    def held(self, cell: str, value: str) -> bool:
        return self.digests.get(_digest(cell), _digest("")) == _digest(value)


@dataclass(frozen=True)
class ImportedEntry:
    """A row of a sheet or an entry of a termbase, before it is matched to the corpus."""

    kind: Literal["row", "entry", "class", "fact"]
    place: str
    text: str
    """Its leading term in the corpus's language, a class's id, or a fact's four parts."""
    cells: Cells
    id: str = ""
    exported: Exported | None = None
    covers: Callable[[str], bool] = lambda cell: True
    """Whether the file has a place for a cell, so that its absence means that it is empty."""
    explicit: bool = False
    """Whether its status was given as a verdict, and not just implied by being in a glossary."""


@dataclass
class ImportedFile:
    entries: list[ImportedEntry] = field(default_factory=list)
    not_understood: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Conflict:
    subject: str
    part: str
    mine: str
    theirs: str

    @property
    def name(self) -> str:
        """What `take` calls it."""
        return f"{self.subject}: {self.part}"

    def __str__(self) -> str:
        mine, theirs = (
            repr(value[:200]) if value else "empty" for value in (self.mine, self.theirs)
        )
        return f"{self.name} is {mine} here, and {theirs} in the file"


@dataclass
class Imported:
    accepted: int = 0
    rejected: int = 0
    deprecated: int = 0
    edited: int = 0
    unchanged: int = 0
    """Entries that asked for nothing new."""
    applied: list[str] = field(default_factory=list)
    reversed: list[str] = field(default_factory=list)
    """Of those applied, the ones that replace what you had decided."""
    conflicts: list[Conflict] = field(default_factory=list)
    """Where you and the file have both changed something. Yours is kept."""
    unmatched: list[str] = field(default_factory=list)
    """What names nothing in the corpus, and was left out."""
    absent: list[str] = field(default_factory=list)
    """Terms that the corpus lacks, and that were recorded all the same."""
    not_understood: list[str] = field(default_factory=list)
    """Columns, sheets and statuses."""
    usage: dict[str, int] = field(default_factory=dict)
    """How many of the concepts that it shaped are used, unused or deprecated only."""
    batch: int = 0
    """What `undo` takes to retract it all; 0 if nothing was recorded."""
    dry_run: bool = False

    def note(self, action: str, line: str) -> None:
        """Count something as applied."""
        counter = {"accept": "accepted", "reject": "rejected", "deprecate": "deprecated"}
        name = counter.get(action, "edited")
        setattr(self, name, getattr(self, name) + 1)
        self.applied.append(line)

    def settle(self, conflict: Conflict, take: Sequence[str]) -> bool:
        """Record a conflict, and return whether the file's side is to be taken."""
        if taken := not {"all", conflict.name, conflict.subject}.isdisjoint(take):
            self.reversed.append(conflict.name)
        elif conflict not in self.conflicts[-20:]:
            self.conflicts.append(conflict)
        return taken

    def name_untaken(self, take: Sequence[str]) -> None:
        known = {"all", *self.reversed, *(name.rpartition(": ")[0] for name in self.reversed)}
        self.not_understood += [f"{n!r}, which names no conflict" for n in take if n not in known]

    def sections(self, conflicts: bool = True) -> dict[str, list[str]]:
        """Return the lists that are not empty, each under its heading."""
        lists = {
            "To apply" if self.dry_run else "Applied": self.applied,
            "Of those, in place of your own": self.reversed,
            "In conflict, so yours is kept": list(map(str, self.conflicts)) * conflicts,
            "Recorded, though the corpus lacks it": self.absent,
            "Left out, as nothing here matches": self.unmatched,
            "Not understood": self.not_understood,
        }
        return {f"{heading} ({len(some):,})": some for heading, some in lists.items() if some}

    def report(self) -> Report:
        counts = {
            name: getattr(self, name) for name in ("accepted", "rejected", "deprecated", "edited")
        }
        counts |= {
            "unchanged": self.unchanged,
            "in conflict": len(self.conflicts),
            "unmatched": len(self.unmatched),
        }
        verb = "Would import" if self.dry_run else "Imported"
        summary = f"{verb}: {counts_in_words(counts) or 'nothing'}."
        if total := sum(self.usage.values()):
            summary += f" Of its {counted(total, 'concept')}: {counts_in_words(self.usage)}."
        sections = self.sections().items()
        return Report(
            summary, tuple(f"{what}: {'; '.join(first_few(some))}" for what, some in sections)
        )
