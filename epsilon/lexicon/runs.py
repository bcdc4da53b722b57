"""Runs of words, counted whatever their case: the raw stuff of multi-words and phrases."""

import re
from dataclasses import dataclass

import numpy as np

from epsilon.lexicon.entries import NAME_WEIGHT, Entries
from epsilon.lexicon.facts import share
from epsilon.text.arrays import best_of_groups, flags, group
from epsilon.text.category import LETTERS, Category
from epsilon.text.hashing import BASE
from epsilon.text.phrases import words_like
from epsilon.text.shapes import Shape
from epsilon.text.terms import PLURAL_WEIGHT, tabulate
from epsilon.text.types import Floats, Ints, Keys, Mask

LEAST_RATIO = 3.0
"""The association ratio at which Church and Hanks found that pairs begin to be interesting."""


@dataclass(frozen=True)
class Runs:
    """The distinct runs of one length, in ascending order of key, and where they occur."""

    entries: Entries
    length: int
    starts: Ints
    numbers: Ints
    """Per occurrence, its run."""
    firsts: Ints
    """Per run, the start of an occurrence."""
    counts: Ints
    keys: Keys

    @staticmethod
    def at(entries: Entries, starts: Ints, length: int) -> "Runs":
        keys = run_keys(entries, [starts + offset for offset in range(length)])
        runs = group(keys)
        firsts = runs.firsts
        return Runs(entries, length, starts, runs.numbers, starts[firsts], runs.sizes, keys[firsts])

    def tally(self, marked: Mask) -> Ints:
        """Count each run's marked occurrences."""
        return np.bincount(self.numbers[marked], minlength=len(self.counts))

    def words(self, rows: Ints) -> Ints:
        """Return a row of words for each of some runs."""
        words: Ints = self.entries.corpus.words[self.firsts[rows, None] + np.arange(self.length)]
        return words

    def weights(self) -> Floats:
        """Return 1 for each run, or less by as much as it holds names and vague words."""
        corpus = self.entries.corpus
        dull = self.entries.of_kind(Category.NAME) | (corpus.shapes & Shape.CAPITAL > 0)
        dull |= words_like(corpus, sorted(self.entries.state.language.vague_words))
        held = [dull[corpus.words[self.starts + offset]] for offset in range(self.length)]
        return 1 - (1 - NAME_WEIGHT) * share(self.tally(np.any(held, axis=0)), self.counts)

    def one_per_term(self, rows: Ints) -> Ints:
        """Of a singular and its plural, keep the one that a glossary would list."""
        corpus = self.entries.corpus
        starts, lengths = self.firsts[rows], np.full(len(rows), self.length)
        terms = group(corpus.keys(starts, lengths))
        plural = corpus.plural[corpus.head_words(starts, lengths)]
        merits = self.counts[rows] * np.where(plural, PLURAL_WEIGHT, 1)
        return np.sort(rows[best_of_groups(terms.numbers, len(terms), merits)])

    def spell(self, rows: Ints) -> list[str]:
        corpus = self.entries.corpus
        found = np.flatnonzero(flags(len(self.counts), rows)[self.numbers])
        lengths = np.full(len(found), self.length)
        table = tabulate(corpus, self.starts[found], lengths, self.numbers[found])
        places = np.searchsorted(table.keys, rows)
        return corpus.texts(*table.spans(places))


def run_keys(entries: Entries, columns: list[Ints]) -> Keys:
    """Return a hash for each row of tokens."""
    keys = np.zeros(len(columns[0]), np.uint64)
    for tokens in columns:
        keys = keys * BASE + entries.folds[entries.corpus.words[tokens]].astype(np.uint64)
    return keys


def neighbours(entries: Entries, usable: Mask) -> Ints:
    """Return where two usable tokens follow each other in a sentence."""
    return np.flatnonzero(usable[:-1] & usable[1:] & ~entries.corpus.opens_sentence[1:-1])


def is_noun_phrase(entries: Entries, categories: list[int]) -> bool:
    letters = "".join(LETTERS[category] for category in categories)
    return re.fullmatch(entries.state.language.term_pattern, letters) is not None
