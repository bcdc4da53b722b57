"""Multi-words and longer fixed phrases: words that stand together more than chance would have."""

import re
from dataclasses import dataclass

import numpy as np

from epsilon.lexicon.entries import NOUN, OPEN, Entries
from epsilon.lexicon.facts import LEAST_COUNT, Fact, best, confidence_above, examples_of, facts_of
from epsilon.text.arrays import best_of_groups, flags, group
from epsilon.text.category import LETTERS, NOUNS, Category, among
from epsilon.text.hashing import BASE
from epsilon.text.measures import association_ratio
from epsilon.text.phrases import step
from epsilon.text.terms import PLURAL_WEIGHT, tabulate
from epsilon.text.types import Floats, Ints, Mask

LEAST_RATIO = 3.0
"""Where Church and Hanks found that pairs begin to be interesting."""
MOST_MULTIWORDS = 5000
MOST_PHRASES = 2000
LONGEST_PHRASE = 7
FIXED_SHARE = 0.2
"""A fixed phrase holds at least this share of the uses of its rarest word."""
FRAGMENT_SHARE = 0.6
"""A phrase that goes on in the same way this often is only a piece of a longer one."""

_NEVER_FIRST = (Category.CONJUNCTION, Category.DETERMINER, Category.LINK, Category.PRONOUN)
_LAST = (*OPEN, Category.PREPOSITION, Category.LINK)


@dataclass(frozen=True)
class Runs:
    """Distinct runs of words of one length, whatever their case, and where they occur."""

    length: int
    starts: Ints
    numbers: Ints
    """Per occurrence, its run."""
    firsts: Ints
    """Per run, the start of an occurrence."""
    counts: Ints

    @staticmethod
    def at(folds: Ints, starts: Ints, length: int) -> "Runs":
        keys = folds[starts].astype(np.uint64)
        for offset in range(1, length):
            keys = keys * BASE + folds[starts + offset].astype(np.uint64)
        runs = group(keys)
        return Runs(length, starts, runs.numbers, starts[runs.firsts], runs.sizes)

    def tally(self, marked: Mask) -> Ints:
        """Count each run's marked occurrences."""
        return np.bincount(self.numbers[marked], minlength=len(self.counts))

    def tokens(self, rows: Ints) -> Ints:
        """Return a row of tokens for each of some runs."""
        return self.firsts[rows, None] + np.arange(self.length)

    def spell(self, entries: Entries, rows: Ints) -> list[str]:
        found = np.flatnonzero(flags(len(self.counts), rows)[self.numbers])
        lengths = np.full(len(found), self.length)
        table = tabulate(entries.corpus, self.starts[found], lengths, self.numbers[found])
        places = np.searchsorted(table.keys, rows)
        return entries.corpus.texts(table.starts[places], table.lengths[places])


def multiwords(entries: Entries) -> list[Fact]:
    """Find adjacent pairs that make a noun phrase, with the association ratio of their forms."""
    corpus = entries.corpus
    folds = entries.folds[corpus.words]
    singles = np.bincount(entries.folds, corpus.counts)
    nominal = np.array(
        [[_is_noun_phrase(entries, [first, second]) for second in Category] for first in Category]
    )
    usable = (entries.wordlike & (singles[entries.folds] >= LEAST_COUNT))[corpus.words]
    starts = _pairs(entries, usable)
    pairs = Runs.at(folds, starts, 2)
    categories = corpus.token_categories
    as_noun = nominal[categories[starts], categories[starts + 1]]
    fresh = entries.fresh[starts]
    counts = pairs.tally(fresh)
    first, second = singles[folds[pairs.firsts]], singles[folds[pairs.firsts + 1]]
    ratios = association_ratio(pairs.counts, first, second, corpus.word_total)
    kept = (counts >= LEAST_COUNT) & (ratios >= LEAST_RATIO)
    kept &= 2 * pairs.tally(as_noun) > pairs.counts
    kept &= folds[pairs.firsts] != folds[pairs.firsts + 1]

    # The ratio alone would put the rarest pairs first, and pieces of longer names among them.
    nouns = entries.of_kind(*NOUNS)
    inside = entries.holds(nouns, step(corpus, starts + 1, 1))
    inside |= entries.holds(nouns, step(corpus, starts, -1))
    merits = ratios * np.log1p(pairs.tally(fresh & ~inside))
    rows = best(merits, _one_per_term(entries, pairs, kept), MOST_MULTIWORDS)
    rarer, commoner = np.minimum(first, second)[rows], np.maximum(first, second)[rows]
    chance = commoner / max(corpus.word_total, 1)
    fresh_trials = rarer * counts[rows] / pairs.counts[rows]
    return facts_of(
        "multiword",
        words=pairs.spell(entries, rows),
        parts=NOUN,
        values="multi-word",
        counts=pairs.counts[rows],
        trials=rarer,
        scores=ratios[rows],
        confidences=confidence_above(counts[rows], fresh_trials, chance * 2**LEAST_RATIO),
        figures={"ratio": ratios[rows], "first_word": first[rows], "second_word": second[rows]},
        examples=examples_of(rows, pairs.numbers[fresh], starts[fresh], 2),
    )


def _pairs(entries: Entries, usable: Mask) -> Ints:
    """Return where two usable tokens follow each other in a sentence."""
    return np.flatnonzero(usable[:-1] & usable[1:] & ~entries.corpus.opens_sentence[1:-1])


def _is_noun_phrase(entries: Entries, categories: list[Category] | list[int]) -> bool:
    letters = "".join(LETTERS[category] for category in categories)
    return re.fullmatch(entries.state.language.term_pattern, letters) is not None


def _one_per_term(entries: Entries, pairs: Runs, kept: Mask) -> Mask:
    """Of a singular and its plural, keep the one that a glossary would list."""
    corpus, rows = entries.corpus, np.flatnonzero(kept)
    starts, lengths = pairs.firsts[rows], np.full(len(rows), 2)
    terms = group(corpus.keys(starts, lengths))
    plural = corpus.plural[corpus.words[corpus.heads(starts, lengths)]]
    merits = pairs.counts[rows] * np.where(plural, PLURAL_WEIGHT, 1)
    return flags(len(kept), rows[best_of_groups(terms.numbers, len(terms), merits)])


def phrases(entries: Entries) -> list[Fact]:
    """Grow pairs a word at a time, while they hold much of some word's use (after Smadja)."""
    corpus = entries.corpus
    folds = entries.folds[corpus.words]
    singles = np.bincount(entries.folds, entries.fresh_counts)
    closed = ~entries.of_kind(*OPEN, Category.CODE, Category.NUMBER, Category.PUNCTUATION)
    usable = (entries.wordlike | closed) & (singles[entries.folds] >= LEAST_COUNT)
    pairs = _pairs(entries, usable[corpus.words] & entries.fresh)
    joined = flags(len(corpus) + 1, pairs)
    runs = Runs.at(folds, pairs, 2)
    found: list[tuple[float, Fact]] = []
    for length in range(2, LONGEST_PHRASE + 1):
        rows = np.flatnonzero(runs.counts >= LEAST_COUNT)
        rarest = singles[folds[runs.tokens(rows)]].min(axis=1)
        fixed = flags(len(runs.counts), rows[runs.counts[rows] >= FIXED_SHARE * rarest])
        chosen = np.flatnonzero(fixed[runs.numbers])
        starts, numbers = runs.starts[chosen], runs.numbers[chosen]
        left, right = joined[starts - 1], joined[starts + length - 1]
        grown = flags(len(corpus), np.append(starts[left] - 1, starts[right]))
        longer = Runs.at(folds, np.flatnonzero(grown), length + 1)
        if length > 2:
            longer_counts = np.zeros(len(corpus), np.int32)
            longer_counts[longer.starts] = longer.counts[longer.numbers] * _well_formed(
                entries, longer.starts, length + 1, whole=False
            )
            going_on = np.maximum(longer_counts[starts - 1] * left, longer_counts[starts] * right)
            fixed[numbers[going_on >= FRAGMENT_SHARE * runs.counts[numbers]]] = False
            found += _phrase_facts(entries, runs, np.flatnonzero(fixed), singles)
        runs = longer
    found.sort(key=lambda item: -item[0])
    return [fact for _, fact in found[:MOST_PHRASES]]


def _well_formed(entries: Entries, starts: Ints, length: int, whole: bool) -> Mask:
    """Return which runs neither start with a word such as "the" nor, if whole, break off."""
    categories = entries.corpus.token_categories
    formed = categories[starts] != Category.DETERMINER
    if whole:
        formed &= ~among(categories[starts], *_NEVER_FIRST, Category.OTHER)
        formed &= among(categories[starts + length - 1], *_LAST)
    return formed


def _phrase_facts(
    entries: Entries, runs: Runs, rows: Ints, singles: Floats
) -> list[tuple[float, Fact]]:
    """Return the merit and the fact of those runs that stand as phrases."""
    corpus = entries.corpus
    rows = rows[_well_formed(entries, runs.firsts[rows], runs.length, whole=True)]
    words = corpus.words[runs.tokens(rows)]
    counts, frequencies = runs.counts[rows], singles[entries.folds[words]]
    # The association ratio of all the words, for each joint between two.
    expected = np.log2(frequencies / entries.total).sum(axis=1) + np.log2(max(entries.total, 1))
    ratios = (np.log2(counts) - expected) / (runs.length - 1)
    rarest = frequencies.min(axis=1)
    merits = ratios * np.log(counts) * np.sqrt(counts / rarest)
    kept = best(merits, ratios >= LEAST_RATIO, MOST_PHRASES)
    rows, categories = rows[kept], corpus.categories[words[kept]].tolist()
    facts = facts_of(
        "phrase",
        words=runs.spell(entries, rows),
        parts=[NOUN if _is_noun_phrase(entries, row) else "phrase" for row in categories],
        values="fixed phrase",
        counts=counts[kept],
        trials=rarest[kept],
        scores=ratios[kept],
        confidences=confidence_above(counts[kept], rarest[kept], FIXED_SHARE),
        figures={"ratio": ratios[kept]},
        examples=examples_of(rows, runs.numbers, runs.starts, runs.length),
    )
    return list(zip(merits[kept].tolist(), facts, strict=True))
