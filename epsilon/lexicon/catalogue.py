"""The measures, in the order that an entry shows them, and the way to run them all."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from epsilon.analysis import parser, words
from epsilon.annotators.parsing import parse_tokens
from epsilon.knowledge.facts import Fact
from epsilon.knowledge.state import State
from epsilon.language.base import Language
from epsilon.language.grammar import Grammar, get_grammar
from epsilon.language.word_lists import lists_identity
from epsilon.lexicon import frames, vocabulary, wording
from epsilon.lexicon.countability import countability
from epsilon.lexicon.entries import OPEN, Entries
from epsilon.lexicon.facts import UNKNOWN
from epsilon.lexicon.fixed_phrases import phrases
from epsilon.lexicon.mentions import Mentions, find_mentions
from epsilon.lexicon.multiwords import multiwords
from epsilon.lexicon.parsed_uses import parsed_uses
from epsilon.lexicon.partitives import partitives
from epsilon.lexicon.selection import Arguments
from epsilon.lexicon.shallow_uses import shallow_uses
from epsilon.lexicon.uses import Uses
from epsilon.methods import checksum
from epsilon.progress import silent
from epsilon.text.category import among
from epsilon.text.syntax import Trees

REVISION = 3
"""Raise it whenever a change to this package, or to the analysis of trees, can change a fact."""


class Evidence:
    """What several measures share, each worked out when the first asks for it."""

    def __init__(self, state: State, trees: Trees | None) -> None:
        self.entries, self._trees = Entries(state), trees

    @cached_property
    def uses(self) -> Uses:
        return parsed_uses(self.entries, self._trees) if self._trees else shallow_uses(self.entries)

    @cached_property
    def mentions(self) -> Mentions:
        return find_mentions(self.entries)

    @cached_property
    def arguments(self) -> Arguments:
        return Arguments(self.entries)


@dataclass(frozen=True)
class Need:
    met: Callable[[Grammar], object]
    reason: str
    """Why a language that does not meet it goes without, with a place for its name."""
    met_by_trees: bool = False


_ARGUMENTS = Need(
    lambda grammar: grammar.objects_follow or grammar.object_markers,
    "Epsilon does not know how {} marks a verb's subject and object, unless it is given trees.",
    met_by_trees=True,
)
_CLAUSES = Need(
    lambda grammar: grammar.complementisers,
    "It needs a that-clause, infinitive or gerund after the verb, and none is known in {}.",
    met_by_trees=True,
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
        lambda e: frames.prepositions(e.entries, e.uses),
        wording.preposition,
    ),
    "complement": Measure(
        "The clauses that a verb takes: THATCOMP, TOCOMP or INGCOMP",
        lambda e: frames.complements(e.entries, e.uses),
        wording.complement,
        _CLAUSES,
    ),
    "transitivity": Measure(
        "How often a verb has an object or is passive",
        lambda e: frames.transitivity(e.entries, e.uses),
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
        lambda e: e.arguments.facts("subject", e.uses.subjects),
        wording.argument,
        _ARGUMENTS,
    ),
    "object": Measure(
        "A verb's typical objects, as terms and classes",
        lambda e: e.arguments.facts("object", e.uses.objects),
        wording.argument,
        _ARGUMENTS,
    ),
    "prepositional-object": Measure(
        "What typically goes with a verb's prepositions, as terms and classes",
        lambda e: e.arguments.facts("prepositional-object", e.uses.obliques, marked=True),
        wording.argument,
        _ARGUMENTS,
    ),
}


def lexicon_method(language: Language) -> str:
    lists = f"word lists {lists_identity(language.code)}"
    parsing = f", {parser.method()}, {checksum(words.LISTS)}" * (language.code == parser.LANGUAGE)
    return f"lexicon {REVISION}, {lists}{parsing}"


def unavailable(language: Language, has_trees: bool = False) -> dict[str, str]:
    """Return the measures that make no sense in a language, each with the reason."""
    has_trees |= language.code == parser.LANGUAGE
    grammar = get_grammar(language)
    name = f"the language {language.code!r}" if language.name == language.code else language.name
    return {
        title: measure.need.reason.format(name)
        for title, measure in MEASURES.items()
        if measure.need and not measure.need.met(grammar)
        if not (has_trees and measure.need.met_by_trees)
    }


def acquire(state: State, trees: Trees | None = None) -> list[Fact]:
    """Return every fact that a version supports, measure by measure, best first within each.

    English is parsed here unless its `trees` are given.
    """
    if not among(state.corpus.categories, *OPEN).any():
        return []
    if trees is None and state.language.code == parser.LANGUAGE:
        trees = parse_tokens(state.corpus.tokens(), silent)
    evidence, missing = Evidence(state, trees), unavailable(state.language, trees is not None)
    facts: dict[tuple[str, str, str, str], Fact] = {}
    for title, measure in MEASURES.items():
        for fact in [] if title in missing else measure.find(evidence):
            if fact.value == UNKNOWN and not fact.count:
                continue
            # Two entries can share a spelling: "found", and "find" where only "found" occurs.
            facts.setdefault((fact.word, fact.part_of_speech, title, fact.value), fact)
    return list(facts.values())


def describe(fact: Fact) -> str:
    """Return the evidence for a fact in plain words, to follow its value on one line."""
    return MEASURES[fact.measure].account(fact)
