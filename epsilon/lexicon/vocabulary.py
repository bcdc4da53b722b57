"""Bounding the domain: its words, and the weights of words that have several categories."""

import numpy as np

from epsilon.knowledge.facts import Fact, Span
from epsilon.lexicon.chunks import NOMINAL
from epsilon.lexicon.entries import SLIP_SHARE, Entries, part_names, parts_of
from epsilon.lexicon.facts import (
    LEAST_COUNT,
    best,
    confidence_above,
    examples_of,
    facts_of,
    share,
)
from epsilon.text.arrays import best_of_groups, group, paired
from epsilon.text.category import NOUNS, Category
from epsilon.text.measures import wilson_interval
from epsilon.text.phrases import step
from epsilon.text.types import Ints, Mask

MOST_DOMAIN_WORDS = 3000
"""Further down, the differences are too small to rank by."""
PREDICATE_SHARE = 0.1
"""A true adjective is a predicate at least this often. "Shell" in "shell script" never is."""
MILLION = 1_000_000


def domain_words(entries: Entries) -> list[Fact]:
    """Rank open-class words by their relative frequency here less that in the reference."""
    corpus = entries.corpus
    # A reference that is tagged has several frequencies for some stem; any other has one.
    tagged = bool((corpus.frequencies != corpus.frequencies[corpus.stem_numbers]).any())
    parts = entries.state.corpus.categories
    units = group(paired(corpus.stem_numbers, parts_of(parts) * tagged))
    # Each frequency goes, with all the words that it covers, to the entry that has most of them.
    by_entry = group(paired(units.numbers, entries.of_words))
    merits = np.bincount(by_entry.numbers, corpus.counts)[by_entry.numbers]
    leaders = best_of_groups(units.numbers, len(units), merits + corpus.counts / (len(corpus) + 1))
    owners = entries.of_words[leaders][units.numbers]
    counts = entries.count(owners, entries.unrepeated_counts)
    general = np.bincount(entries.of_words[leaders], corpus.frequencies[leaders], entries.size)
    here = counts / max(entries.total, 1)
    listed = entries.count(entries.of_words[leaders], entries.wordlike[leaders]) > 0
    surely = wilson_interval(counts, np.maximum(counts, entries.total))[0] > general
    rows = best(here - general, listed & surely & (counts >= LEAST_COUNT), MOST_DOMAIN_WORDS)
    entry_parts = np.zeros(entries.size, int)
    entry_parts[entries.of_words] = entries.parts
    return facts_of(
        "domain",
        words=entries.spell(rows),
        parts=part_names(entry_parts[rows]),
        values="domain word",
        counts=counts[rows],
        trials=entries.total,
        scores=(here - general)[rows],
        confidences=confidence_above(counts[rows], np.array(entries.total), general[rows]),
        figures={
            "per_million": here[rows] * MILLION,
            "reference_per_million": general[rows] * MILLION,
        },
        examples=_examples(entries, rows, owners),
    )


def category_weights(entries: Entries) -> list[Fact]:
    """Give each part of speech of a lemma its share of the lemma's uses."""
    corpus = entries.corpus
    verbal = entries.tagged(entries.grammar.verb_tags) & entries.of_kind(*NOUNS)
    parts = np.where(verbal, parts_of(np.array(Category.VERB)), entries.parts)
    counted = entries.wordlike & (entries.lemma_folds >= 0)
    lemmas = np.where(counted, entries.lemma_folds + 1, 0)
    parts[_nouns_as_modifiers(entries, lemmas)] = Category.NOUN
    readings = group(paired(lemmas, parts))
    counts = np.bincount(readings.numbers, entries.unrepeated_counts * counted)
    lemmas = lemmas[readings.firsts]
    trials = np.bincount(lemmas, counts)[lemmas]
    real = (counts >= LEAST_COUNT) & (wilson_interval(counts, trials)[0] >= SLIP_SHARE)
    real &= np.bincount(lemmas, real)[lemmas] > 1
    # The words for which a weight matters most: those often used outside their main category.
    main = counts[best_of_groups(lemmas, int(lemmas.max()) + 1, counts)[lemmas]]
    rows = np.flatnonzero(real)
    rows = rows[np.lexsort((-counts[rows], lemmas[rows], (main - trials)[rows]))]
    merits = corpus.counts + (parts == entries.parts) * float(len(corpus))
    words = best_of_groups(readings.numbers, len(readings), merits)[rows]
    names = part_names(parts[words])
    return facts_of(
        "category",
        words=entries.spell(entries.of_words[words]),
        parts=names,
        values=names,
        counts=counts[rows],
        trials=trials[rows],
        scores=share(counts[rows], trials[rows]),
        confidences=confidence_above(counts[rows], trials[rows], SLIP_SHARE),
        figures={},
        examples=_examples(entries, rows, readings.numbers),
    )


def _nouns_as_modifiers(entries: Entries, lemmas: Ints) -> Mask:
    """Return the words tagged as adjectives that are better taken for their lemma's noun."""
    corpus, adjectives = entries.corpus, entries.of_kind(Category.ADJECTIVE)
    # Predicates show only where the auxiliaries are known.
    adjectives &= bool(entries.grammar.auxiliaries)
    tokens = np.flatnonzero(adjectives[corpus.words])
    inner = entries.of_kind(*NOMINAL, Category.ADJECTIVE)
    free = tokens[~entries.holds(inner, step(corpus, tokens, 1))]
    linking = entries.spelt(entries.grammar.auxiliaries) | entries.of_kind(Category.ADVERB)
    free = free[entries.holds(linking, step(corpus, free, -1))]
    frees = np.bincount(lemmas[corpus.words[free]], minlength=int(lemmas.max()) + 1)
    as_adjective = np.bincount(lemmas, corpus.counts * adjectives)
    as_noun = np.bincount(lemmas, corpus.counts * (entries.of_kind(*NOUNS) & ~corpus.plural))
    bound = (share(frees, as_adjective) < PREDICATE_SHARE) & (2 * as_noun > as_adjective)
    nouns: Mask = adjectives & bound[lemmas]
    return nouns


def _examples(entries: Entries, rows: Ints, owners: Ints) -> list[tuple[Span, ...]]:
    words = entries.corpus.words
    tokens = np.flatnonzero(np.isin(owners, rows)[words] & entries.unrepeated)
    return examples_of(rows, owners[words[tokens]], tokens)
