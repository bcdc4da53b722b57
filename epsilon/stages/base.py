"""What a stage is, and what it works on."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from epsilon.language.base import Language
from epsilon.progress import Progress
from epsilon.settings import Settings
from epsilon.stages.decisions import Decisions
from epsilon.stages.speller import Speller
from epsilon.text.classes import Grouping, from_json
from epsilon.text.columns import Columns
from epsilon.text.corpus import Corpus
from epsilon.text.pseudotext import PseudoText
from epsilon.text.terms import Terms
from epsilon.text.types import Ints, Keys


class Notes(Columns):
    """Whatever stages hand on beside terms and text. A new stage may add any column."""

    proposals: list[Any]
    """Every class that the machine has proposed on this branch."""
    automatic_cycles: list[int]
    """The cycles whose proposed classes were accepted unattended."""
    classes: list[Any]
    """The classes applied."""
    ruled: bool
    """Whether any verdict had a part in them."""
    sense_counts: list[list[int]]
    """The key of each ambiguous word, and the number of occurrences of each sense."""
    exemplars: Ints
    """The tokens by which senses are told apart, if there are any."""
    exemplar_keys: Keys
    exemplar_senses: Ints
    abbreviations: list[list[int]]
    """The keys of each short form and its long form."""

    @cached_property
    def proposed(self) -> list[Grouping]:
        return from_json(self.proposals)

    @cached_property
    def proposed_keys(self) -> frozenset[int]:
        return frozenset(member.key for proposal in self.proposed for member in proposal.members)

    @cached_property
    def applied(self) -> list[Grouping]:
        return from_json(self.classes)


@dataclass(frozen=True)
class State:
    """A pseudo-text with the knowledge that led to it."""

    language: Language
    corpus: Corpus
    text: PseudoText
    terms: Terms
    notes: Notes
    memo: dict[Any, Any] = field(default_factory=dict, compare=False)
    """Work that later states of this corpus can skip. Losing it changes no result."""

    @property
    def speller(self) -> Speller:
        if Speller not in self.memo:
            self.memo[Speller] = Speller(self.corpus, self.language)
        speller: Speller = self.memo[Speller]
        return speller


@dataclass(frozen=True)
class Step:
    """Everything besides its parent that a version is a function of."""

    cycle: int
    settings: Settings
    decisions: Decisions
    automatic: bool


@dataclass(frozen=True)
class Selection:
    """What a stage will apply, once the policy and the specialist have had their say."""

    fingerprint: str
    """Equal for selections that give equal versions."""
    apply: Callable[[], State]


@dataclass(frozen=True)
class Stage:
    name: str
    settings: tuple[str, ...]
    """The settings that it reads, a change in which outdates its versions."""
    queue: str | None
    """The kind of proposal that it pauses for, if any."""
    propose: Callable[[State, int, Settings, Progress], State]
    """Add proposals for a cycle. It sees no verdicts, so a pause outlasts them."""
    select: Callable[[State, Step], Selection]
    """Choose among the proposals.

    It is quick, and gives the same answer on the applied state: that is how the driver tells
    whether a later verdict has outdated a version.
    """


def fingerprint(value: Any) -> str:
    """Return a short digest of bytes or of a JSON value."""
    data = value if isinstance(value, bytes) else json.dumps(value, sort_keys=True).encode()
    return hashlib.sha256(data).hexdigest()[:32]
