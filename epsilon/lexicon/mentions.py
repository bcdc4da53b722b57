"""Each use of a noun or an applied compound, and how its phrase opens."""

from dataclasses import dataclass

import numpy as np

from epsilon.knowledge.facts import Span
from epsilon.lexicon.chunks import MODIFIERS, NOMINAL, beyond
from epsilon.lexicon.entries import Entries
from epsilon.lexicon.facts import examples_of
from epsilon.text.arrays import best_of_groups, count_pairs, take_or
from epsilon.text.category import Category
from epsilon.text.measures import association_ratio
from epsilon.text.phrases import step, word_at
from epsilon.text.types import Floats, Ints, Mask


@dataclass(frozen=True)
class Mentions:
    """One item per use. Every place is a token, or `NOWHERE`."""

    entries: Entries
    nouns: Ints
    starts: Ints
    lengths: Ints
    plural: Mask
    before: Ints
    after: Ints
    openers: Ints
    """What stands before the noun's modifiers: its determiner, if it has one."""

    def count(self, chosen: Mask) -> Ints:
        return self.entries.count(self.nouns[chosen])

    def count_varied(self, chosen: Mask, neighbours: Ints) -> Ints:
        """Count uses, letting no one neighbour outweigh the rest, as "for" does with "example"."""
        entries = self.entries
        words = word_at(entries.corpus, entries.folds, neighbours) + 1
        nouns, _, counts = count_pairs(self.nouns[chosen], words)
        commonest = take_or(counts, best_of_groups(nouns, entries.size, counts.astype(float)), 0)
        others = self.count(chosen) - commonest
        varied: Ints = others + np.minimum(commonest, others + 1)
        return varied

    def rating(self, chosen: Mask, places: Ints, words: Mask) -> Floats:
        """Return the association ratio of each noun's chosen uses with some words at a place."""
        together = self.count(chosen & self.entries.holds(words, places))
        frequency = np.array(self.entries.unrepeated_counts[words].sum())
        return association_ratio(together, self.count(chosen), frequency, self.entries.total)

    def rating_with_number(self) -> Floats:
        return self.rating(self.plural, self.before, self.entries.of_kind(Category.NUMBER))

    def examples(self, rows: Ints, chosen: Mask) -> list[tuple[Span, ...]]:
        return examples_of(rows, self.nouns[chosen], self.starts[chosen], self.lengths[chosen])


def determiner_words(entries: Entries) -> Mask:
    grammar = entries.grammar
    others = entries.tagged(grammar.possessive_tags) | entries.spelt(grammar.fused_determiners)
    determiners: Mask = entries.of_kind(Category.DETERMINER) | others
    return determiners


def find_mentions(entries: Entries) -> Mentions:
    corpus, terms = entries.corpus, entries.state.terms
    common = entries.of_kind(Category.NOUN) & entries.wordlike
    tokens = np.flatnonzero(common[corpus.words] & entries.unrepeated)
    found = entries.compounds[entries.unrepeated[terms.occurrence_starts[entries.compounds]]]
    heads = corpus.heads(terms.occurrence_starts[found], terms.occurrence_lengths[found])
    found, heads = found[common[corpus.words[heads]]], heads[common[corpus.words[heads]]]
    starts = np.append(tokens, terms.occurrence_starts[found])
    lengths = np.append(np.ones(len(tokens), np.int32), terms.occurrence_lengths[found])
    compounds = entries.of_terms(terms.occurrence_terms[found])
    plural = corpus.plural | entries.spelt(entries.grammar.unmarked_plurals)
    return Mentions(
        entries=entries,
        nouns=np.append(entries.of_words[corpus.words[tokens]], compounds),
        starts=starts,
        lengths=lengths,
        plural=plural[corpus.words[np.append(tokens, heads)]],
        before=step(corpus, starts, -1),
        after=step(corpus, starts + lengths - 1, 1),
        openers=_openers(entries, starts),
    )


def _openers(entries: Entries, starts: Ints) -> Ints:
    inner = entries.of_kind(Category.ADJECTIVE)
    if not entries.corpus.head_first:
        inner |= entries.of_kind(*NOMINAL)
    openers = beyond(entries, starts, -1, inner)
    # A participle between an article and its noun is a modifier, not a verb with a bare object.
    outer = step(entries.corpus, openers, -1)
    modified = entries.holds(entries.of_kind(*MODIFIERS), openers)
    return np.where(modified & entries.holds(determiner_words(entries), outer), outer, openers)
