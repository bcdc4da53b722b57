"""What the specialist has decided, in words, so that it fits any corpus and any build."""

from dataclasses import dataclass, field
from typing import NamedTuple

from epsilon.knowledge.cells import Cells


class Spelling(NamedTuple):
    text: str
    verb: bool = False
    ambiguous: bool = False
    """Whether only one of the word's senses is meant: the one that suits its classmates."""


class SpellingDecision(NamedTuple):
    one: str
    other: str
    joined: bool
    """Whether they are one term, or else two."""


@dataclass(frozen=True)
class TermDecision:
    text: str
    accepted: bool | None = None
    """None where only the wording or the note was changed."""
    from_cycle: int = 1
    preferred: str | None = None
    definition: str | None = None
    note: str | None = None
    lasting_note: bool = False
    """Whether the note is on the term, and not the reason for a verdict that may be reversed."""
    reopened: bool = False
    """Whether it withdraws an earlier acceptance or rejection."""
    language: str = ""
    """That of a concept's term, which counts only in a corpus of that language."""


@dataclass(frozen=True)
class Pin:
    """A class that the specialist accepted or made."""

    id: str
    members: tuple[Spelling, ...]
    name: str = ""
    from_cycle: int = 1
    closed: bool = False
    """Whether it lay under another class, whose members the machine must not add to it."""


class Shift(NamedTuple):
    """Members that leave or join a class which stays undecided, and so has no lasting id."""

    members: tuple[Spelling, ...]
    source: tuple[Spelling, ...]
    """The other members of the class that they leave, if any."""
    target: tuple[Spelling, ...]


@dataclass(frozen=True)
class Decisions:
    terms: tuple[TermDecision, ...] = ()
    """Oldest first: only a corpus can tell which of them speak of the same term."""
    pins: tuple[Pin, ...] = ()
    apart: tuple[tuple[tuple[Spelling, ...], tuple[Spelling, ...]], ...] = ()
    """Pairs of sets that the machine may not bring together."""
    bars: tuple[tuple[Spelling, ...], ...] = ()
    """Rejected groupings."""
    spellings: tuple[SpellingDecision, ...] = field(default=(), compare=False)
    """Oldest first. They go into the root, so no stage sees them."""
    retired: frozenset[str] = field(default=frozenset(), compare=False)
    """The ids that any verdict has used, which a new class must not take."""
    concepts: dict[str, Cells] = field(default_factory=dict, compare=False)
    """Stages see only that their terms are among `terms`."""
    distinct: tuple[tuple[str, str], ...] = field(default=(), compare=False)
    """Pairs of terms that are not synonyms."""
    shifts: tuple[Shift, ...] = ()
    """Oldest first."""
    undefined: tuple[str, ...] = field(default=(), compare=False)
    """Terms that none of the proposed passages defines."""

    @property
    def last_cycle(self) -> int:
        """The latest cycle that some acceptance waits for."""
        cycles = [term.from_cycle for term in self.terms] + [pin.from_cycle for pin in self.pins]
        return max(cycles, default=1)
