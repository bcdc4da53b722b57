"""The measures, in the order that an entry shows them, and the way to run them all."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from epsilon.knowledge.facts import Fact
from epsilon.knowledge.state import State
from epsilon.language.base import Language
from epsilon.language.grammar import Grammar, get_grammar
from epsilon.language.word_lists import lists_identity
from epsilon.lexicon import frames, vocabulary, wording
from epsilon.lexicon.clauses import Clauses, find_clauses
from epsilon.lexicon.countability import countability
from epsilon.lexicon.entries import OPEN, Entries
from epsilon.lexicon.fixed_phrases import phrases
from epsilon.lexicon.mentions import Mentions, find_mentions
from epsilon.lexicon.multiwords import multiwords
from epsilon.lexicon.partitives import partitives
from epsilon.lexicon.selection import Arguments
from epsilon.text.category import among

REVISION = 2
"""Raise it whenever a change to this package can change a fact."""


class Evidence:
    """What several measures share, each worked out when the first asks for it."""

    def __init__(self, state: State) -> None:
        self.entries = Entries(state)

    @cached_property
    def clauses(self) -> Clauses:
        return find_clauses(self.entries)

    @cached_property
    def mentions(self) -> Mentions:
        return find_mentions(self.entries)

    @cached_property
    def arguments(self) -> Arguments:
        return Arguments(self.entries, self.clauses)


@dataclass(frozen=True)
class Need:
    met: Callable[[Grammar], object]
    reason: str
    """Why a language that does not meet it goes without, with a place for its name."""


_ARGUMENTS = Need(
    lambda grammar: grammar.objects_follow or grammar.object_markers,
    "Epsilon does not know how {} marks a verb's subject and object.",
)
_CLAUSES = Need(
    lambda grammar: grammar.complementisers,
    "It needs a that-clause, infinitive or gerund after the verb, and none is known in {}.",
)
_NUMBER = Need(
    lambda grammar: grammar.indefinite_articles,
    "It needs plural nouns and indefinite articles, and Epsilon knows of none in {}.",
)


@dataclass(frozen=True)
class Measure:
    description: str
    find: Callable[[Evidence], list[Fact]] = field(repr=False)
    account: Callable[[Fact], str] = field(repr=False)
    need: Need | None = field(default=None, repr=False)


MEASURES: Mapping[str, Measure] = {
    "domain": Measure(
        "Words that are more frequent here than in the reference",
        lambda e: vocabulary.domain_words(e.entries),
        wording.domain,
    ),
    "category": Measure(
        "The weight of each part of speech, for words that have several",
        lambda e: vocabulary.category_weights(e.entries),
        wording.category,
    ),
    "multiword": Measure(
        "Pairs of words that act as one noun",
        lambda e: multiwords(e.entries),
        wording.multiword,
    ),
    "phrase": Measure(
        "Fixed phrases of three words or more",
        lambda e: phrases(e.entries),
        wording.phrase,
    ),
    "preposition": Measure(
        "The prepositions and particles that a verb prefers",
        lambda e: frames.prepositions(e.entries, e.clauses),
        wording.preposition,
    ),
    "complement": Measure(
        "The clauses that a verb takes: THATCOMP, TOCOMP or INGCOMP",
        lambda e: frames.complements(e.entries, e.clauses),
        wording.complement,
        _CLAUSES,
    ),
    "transitivity": Measure(
        "How often a verb has an object or is passive",
        lambda e: frames.transitivity(e.entries, e.clauses),
        wording.transitivity,
        _ARGUMENTS,
    ),
    "countability": Measure(
        "Whether a noun is mass, count or ambiguous",
        lambda e: countability(e.entries, e.mentions),
        wording.countability,
        _NUMBER,
    ),
    "partitive": Measure(
        "Nouns that measure out an amount of something",
        lambda e: partitives(e.entries, e.mentions),
        wording.partitive,
        _NUMBER,
    ),
    "subject": Measure(
        "A verb's typical subjects, as terms and classes",
        lambda e: e.arguments.facts("subject", e.clauses.subjects),
        wording.argument,
        _ARGUMENTS,
    ),
    "object": Measure(
        "A verb's typical objects, as terms and classes",
        lambda e: e.arguments.facts("object", e.clauses.objects),
        wording.argument,
        _ARGUMENTS,
    ),
    "prepositional-object": Measure(
        "What typically goes with a verb's prepositions, as terms and classes",
        lambda e: e.arguments.facts(
            "prepositional-object", e.clauses.obliques, e.clauses.prepositions
        ),
        wording.argument,
        _ARGUMENTS,
    ),
}


def lexicon_method(language: Language) -> str:
    return f"lexicon {REVISION}, word lists {lists_identity(language.code)}"


def unavailable(language: Language) -> dict[str, str]:
    """Return the measures that make no sense in a language, each with the reason."""
    grammar = get_grammar(language)
    name = f"the language {language.code!r}" if language.name == language.code else language.name
    return {
        title: measure.need.reason.format(name)
        for title, measure in MEASURES.items()
        if measure.need and not measure.need.met(grammar)
    }


def acquire(state: State) -> list[Fact]:
    """Return every fact that a version supports, measure by measure, best first within each."""
    if not among(state.corpus.categories, *OPEN).any():
        return []
    evidence, missing = Evidence(state), unavailable(state.language)
    facts: dict[tuple[str, str, str, str], Fact] = {}
    for title, measure in MEASURES.items():
        for fact in [] if title in missing else measure.find(evidence):
            # Two entries can share a spelling: "found", and "find" where only "found" occurs.
            facts.setdefault((fact.word, fact.part_of_speech, title, fact.value), fact)
    return list(facts.values())


def describe(fact: Fact) -> str:
    """Return the evidence for a fact in plain words, to follow its value on one line."""
    return MEASURES[fact.measure].account(fact)
