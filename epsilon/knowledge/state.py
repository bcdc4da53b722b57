"""A pseudo-text with the knowledge that led to it: what stages change and views read."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from epsilon.knowledge.record import TermId
from epsilon.language.base import Language
from epsilon.language.lookup import Lookup
from epsilon.text.classes import Grouping, Member
from epsilon.text.columns import Columns
from epsilon.text.corpus import Corpus
from epsilon.text.pseudotext import PseudoText
from epsilon.text.surroundings import Surroundings
from epsilon.text.terms import Terms
from epsilon.text.types import Ints, Keys


class Classes(Columns):
    proposed: list[Grouping]
    """Every class that the machine has proposed on this branch."""
    automatic_cycles: list[int]
    """The cycles whose proposed classes were accepted unattended."""
    applied: list[Grouping]
    decided: bool
    """Whether any verdict can have had a part in those applied."""

    @staticmethod
    def none() -> "Classes":
        return Classes(proposed=[], automatic_cycles=[], applied=[], decided=False)

    @cached_property
    def proposed_keys(self) -> frozenset[int]:
        return frozenset(member.key for proposal in self.proposed for member in proposal.members)


class Senses(Columns):
    counts: dict[int, list[int]]
    """By the key of each ambiguous word, the number of occurrences of each sense."""
    exemplars: Ints
    """The tokens by which senses are told apart."""
    exemplar_keys: Keys
    exemplar_senses: Ints

    @staticmethod
    def none() -> "Senses":
        return Senses(
            counts={},
            exemplars=np.zeros(0, np.int32),
            exemplar_keys=np.zeros(0, np.uint64),
            exemplar_senses=np.zeros(0, np.uint8),
        )


class Descriptions(Columns):
    """What the record says of terms, by their keys, and of classes, by their members.

    Views show this where there is any, so that a later method changes nothing in an old version.
    """

    ids: dict[int, str]
    texts: dict[int, str]
    variants: dict[int, tuple[str, ...]]
    """For each term that was accepted, by the specialist or unattended."""
    reasons: Callable[[int], Sequence[str]]
    classes: dict[frozenset[Member], tuple[str, str]]
    """An id and a label."""
    given_ids: Callable[[], Sequence[TermId]]
    """Gives every id in the knowledge base, whatever its branch."""

    @staticmethod
    def none() -> "Descriptions":
        return Descriptions(
            ids={}, texts={}, variants={}, reasons=lambda key: (), classes={}, given_ids=tuple
        )


@dataclass(frozen=True)
class State:
    language: Language
    corpus: Corpus
    text: PseudoText = field(default_factory=PseudoText.plain)
    terms: Terms = field(default_factory=Terms.none)
    classes: Classes = field(default_factory=Classes.none)
    senses: Senses = field(default_factory=Senses.none)
    descriptions: Descriptions = field(default_factory=Descriptions.none)
    memo: dict[Any, Any] = field(default_factory=dict, compare=False)
    """Work that other states of this corpus can skip. Losing it changes no result."""

    @property
    def lookup(self) -> Lookup:
        if Lookup not in self.memo:
            self.memo[Lookup] = Lookup(self.corpus, self.language)
        lookup: Lookup = self.memo[Lookup]
        return lookup

    def surroundings(self, starts: Ints, ends: Ints) -> Surroundings:
        return Surroundings(self.corpus, self.language.cues.example, starts, ends)

    def texts(self, rows: Ints) -> list[str]:
        """Return the spelling that each of some terms is shown in."""
        known = list(map(self.descriptions.texts.get, self.terms.keys[rows].tolist()))
        others = rows[np.array([text is None for text in known], bool)]
        written = iter(self.terms.texts(self.corpus, others) if len(others) else ())
        return [text or next(written) for text in known]
