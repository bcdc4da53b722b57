"""The terms that may join classes, with a sample of their occurrences."""

from dataclasses import dataclass, replace

import numpy as np

from epsilon.knowledge.state import State
from epsilon.settings import Settings
from epsilon.stages.compound.word_profiles import vague
from epsilon.text.arrays import count_pairs, flags, paired, run_starts, totals
from epsilon.text.category import Category, among
from epsilon.text.contexts import compatibility
from epsilon.text.hashing import short_hashes
from epsilon.text.shapes import Shape
from epsilon.text.types import Ints, Mask

MOST_TERMS = 20_000
"""The best attested. It bounds time and memory, and is more than anyone reviews."""
MOST_OCCURRENCES = 120
"""Of one term. More would change its profile little."""
LEAST_OCCURRENCES = 2
LEAST_FOR_PREDICATES = 5
"""Verbs and adjectives have no head or parts to go by, so they need more contexts."""
EVERYDAY = 2e-6
"""The general-language frequency from which a word is known to everyone."""
FREQUENT = 5
"""A noun seen this often may join a class even if it is too common a word to score as a term."""


@dataclass(frozen=True)
class Pool:
    rows: Ints
    """Per entry, its row in the table of terms."""
    senses: Ints
    tag_sets: Ints
    """Per entry; -1 for nouns. Only entries of one set may share a class."""
    everyday: Mask
    """Per entry, whether its head is a common word of general language."""
    entries: Ints
    """Per occurrence, in the order of the text."""
    starts: Ints
    ends: Ints

    def __len__(self) -> int:
        return len(self.rows)

    def split(self, exemplars: Ints, senses: Ints) -> "Pool":
        """Give each ambiguous word an entry for each sense, with its exemplars as occurrences."""
        words = np.unique(self.entries[exemplars])
        entries = self.entries.copy()
        second = exemplars[senses == 2]
        entries[second] = len(self) + np.searchsorted(words, entries[second])
        ambiguous = flags(len(self), words)
        grown = replace(
            self,
            rows=np.concatenate([self.rows, self.rows[words]]),
            senses=np.concatenate([ambiguous, np.full(len(words), 2)]).astype(np.uint8),
            tag_sets=np.concatenate([self.tag_sets, self.tag_sets[words]]),
            everyday=np.concatenate([self.everyday, self.everyday[words]]),
            entries=entries,
        )
        return grown._keeping(~ambiguous[self.entries] | flags(len(entries), exemplars))

    def freestanding(self) -> "Pool":
        """Drop occurrences inside a longer term, whose contexts are its own, if others remain."""
        inner = self._containers() != self.entries
        few = totals(self.entries[~inner], len(self)) < LEAST_OCCURRENCES
        return self._keeping(~inner | few[self.entries])

    def fragments(self) -> Mask:
        """Return which entries only ever occur inside one other: "bench" in "bench scraper"."""
        entries, containers, _ = count_pairs(self.entries, self._containers())
        bound = (totals(entries, len(self)) == 1)[entries] & (entries != containers)
        return flags(len(self), entries[bound])

    def _containers(self) -> Ints:
        """Return the entry of the longest occurrence around each, which may be its own."""
        order = np.argsort(paired(self.starts, 255 - (self.ends - self.starts)))
        reach = np.maximum.accumulate(self.ends[order])
        outer = np.maximum.accumulate(np.where(run_starts(reach), np.arange(len(order)), 0))
        containers = np.empty_like(self.entries)
        containers[order] = self.entries[order[outer]]
        return containers

    def _keeping(self, kept: Mask) -> "Pool":
        return replace(
            self, entries=self.entries[kept], starts=self.starts[kept], ends=self.ends[kept]
        )


def pool_of(state: State, settings: Settings) -> Pool:
    """Choose by the scores of the first cycle, so that every cycle works on the same pool."""
    corpus, terms = state.corpus, state.terms
    scores = terms.priors
    rows = np.flatnonzero(terms.counts >= LEAST_OCCURRENCES)
    words = corpus.head_words(*terms.spans(rows))
    alone = terms.lengths[rows] == 1
    predicate = alone & among(corpus.categories[words], Category.VERB, Category.ADJECTIVE)
    plain = (
        alone & ~vague(corpus, state.language)[words] & (corpus.shapes[words] & Shape.SHORT == 0)
    )
    frequent = plain & (terms.counts[rows] >= np.where(predicate, LEAST_FOR_PREDICATES, FREQUENT))
    chosen = frequent | ~predicate & terms.listed[rows] & (scores[rows] >= settings.class_threshold)
    # Rows that only the specialist has named have no say in the machine's classes.
    if (named := terms.evidence("named")) is not None:
        chosen &= ~named[rows]
    rows, words, predicate = rows[chosen], words[chosen], predicate[chosen]
    merits = (scores[rows] + 0.05) * np.sqrt(terms.counts[rows])
    best = np.sort(np.argsort(-merits, kind="stable")[:MOST_TERMS])
    rows, words, predicate = rows[best], words[best], predicate[best]
    tag_sets = np.where(predicate, compatibility(corpus, state.language.compatible_tags)[words], -1)

    found = terms.occurrences(rows)
    found = found[~corpus.boilerplate[terms.occurrence_starts[found]]]
    numbers = np.zeros(len(terms), np.int32)
    numbers[rows] = np.arange(len(rows))
    entries = numbers[terms.occurrence_terms[found]]
    draws = short_hashes(corpus.places(terms.occurrence_starts[found]), 16)
    kept = draws * totals(entries, len(rows))[entries] < MOST_OCCURRENCES * (1 << 16)
    found, entries = found[kept], entries[kept]
    starts = terms.occurrence_starts[found]
    ends = starts + terms.occurrence_lengths[found]
    order = np.argsort(paired(starts, terms.occurrence_lengths[found]))
    senses = np.zeros(len(rows), np.uint8)
    everyday = corpus.frequencies[words] > EVERYDAY
    return Pool(rows, senses, tag_sets, everyday, entries[order], starts[order], ends[order])
