"""The parts of a sentence's analysis. Words are numbered from 1 in their sentence."""

from dataclasses import dataclass
from typing import NamedTuple

from epsilon.knowledge.models import Line


class Word(NamedTuple):
    number: int
    form: str
    lemma: str
    part_of_speech: str
    """The universal one, such as NOUN."""
    tag: str
    head: int
    """0 for the root."""
    relation: str
    space_after: bool


class Unit(NamedTuple):
    """Words that stand for one thing."""

    type: str
    """date, quantity, person, organization, place, name or term."""
    text: str
    first: int
    last: int
    head: int
    term: str
    """The knowledge base's term that it is, if any."""
    status: str
    """That term's, such as accepted or automatic."""
    measures: int
    """For a quantity, the word for what it measures out, or 0."""


class Argument(NamedTuple):
    role: str
    text: str
    """The phrase, less any clause that describes it."""
    head: int
    meaning: int
    """The word that gives the phrase its type: "sand" in "3 buckets of sand". Else the head."""
    marker: str
    """Its preposition or subordinator, if it has one."""


class Frame(NamedTuple):
    verb: str
    """The lemma, with any particle: "set up"."""
    word: int
    arguments: tuple[Argument, ...]
    passive: bool
    negated: bool
    modal: str
    """Such as "may" or "must"."""


class Reference(NamedTuple):
    word: int
    text: str
    sentence: int
    """With `antecedent`, the sentence of the document and its word that are referred to."""
    antecedent: int
    antecedent_text: str


@dataclass(frozen=True)
class Collocate:
    """A word that a term is often joined to in one way."""

    relation: str
    word: str
    count: int
    score: float
    """logDice, which is 14 at most, and 1 less for half the share of the two words' uses."""
    example: Line
