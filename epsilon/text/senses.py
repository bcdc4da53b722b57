"""Decide the sense of each occurrence of an ambiguous word, by matching it with exemplars."""

from dataclasses import dataclass

import numpy as np

from epsilon.settings import Settings
from epsilon.text.alignment import Contexts, correlations
from epsilon.text.category import CONTENT, among
from epsilon.text.contexts import BOUNDARY
from epsilon.text.corpus import Corpus
from epsilon.text.hashing import hash_strings
from epsilon.text.types import Floats, Ints, Keys
from epsilon.workers import in_threads

REACH = 24
"""Tokens on each side whose words find the likeliest exemplars."""
RIVALS = 2
"""The exemplars of each sense that an occurrence is then matched with."""
SHARED_WORDS_WORTH = 60.0
"""What wholly shared surroundings add to a match, in the units of dynamic matching."""
OCCURRENCES_AT_ONCE = 128
_BUCKETS = 1 << 16


@dataclass(frozen=True)
class Occurrences:
    """Single tokens of a corpus, each with its term's key."""

    corpus: Corpus
    tokens: Ints
    keys: Keys


def decide(asked: Occurrences, exemplars: Occurrences, senses: Ints, settings: Settings) -> Ints:
    """Return the sense whose exemplars match each occurrence best. The corpora may differ."""
    sides = (exemplars, asked)
    shared = np.zeros((2, len(asked.tokens), RIVALS), np.float32)
    rivals = np.zeros(shared.shape, np.int32)
    known, unknown = (_bags(side, exemplars.corpus) for side in sides)
    order = np.argsort(asked.keys, kind="stable")
    keys = asked.keys[order]

    def find_rivals(key: int) -> None:
        columns = np.zeros(_BUCKETS, np.int32)
        theirs = np.flatnonzero(exemplars.keys == key)
        # A small dense table of the exemplars' own words; column 0 takes every other word.
        used = np.unique(known[0][theirs])
        columns[used] = np.arange(1, len(used) + 1)
        bags = np.zeros((len(used) + 1, len(theirs)), np.float32)
        np.add.at(
            bags, (columns[known[0][theirs]], np.arange(len(theirs))[:, None]), known[1][theirs]
        )
        mine = order[np.searchsorted(keys, key) : np.searchsorted(keys, key, "right")]
        for low in range(0, len(mine), OCCURRENCES_AT_ONCE):
            some = mine[low : low + OCCURRENCES_AT_ONCE]
            likeness = np.einsum("ow,owe->oe", unknown[1][some], bags[columns[unknown[0][some]]])
            for sense in (0, 1):
                options = np.flatnonzero(senses[theirs] == sense + 1)
                best = options[np.argsort(-likeness[:, options], axis=1, kind="stable")[:, :RIVALS]]
                shared[sense, some] = np.take_along_axis(likeness, best, 1)
                rivals[sense, some] = theirs[best]

    in_threads(find_rivals, list(np.unique(exemplars.keys)))

    windows = [_window(side, settings.match_width) for side in sides]
    contexts = Contexts(
        np.hstack([w.symbols for w in windows]), np.hstack([w.tags for w in windows])
    )
    askers = np.broadcast_to(np.arange(len(asked.tokens))[:, None] + len(senses), shared.shape)
    matches = correlations(contexts, askers.ravel(), rivals.ravel(), settings).reshape(shared.shape)
    totals = (matches + SHARED_WORDS_WORTH * shared).sum(axis=2).round(3)
    found: Ints = (1 + (totals[1] > totals[0])).astype(np.uint8)
    return found


def _around(side: Occurrences, reach: int, edges: Ints) -> tuple[Ints, Ints]:
    """Return the words on both sides of each token, and which of them are between its edges."""
    offsets = np.array([*range(-reach, 0), *range(1, reach + 1)], np.int32)
    tokens = side.tokens[:, None] + offsets
    stretch = np.searchsorted(edges, side.tokens, "right")[:, None]
    inside = (tokens >= edges[stretch - 1]) & (tokens < edges[stretch])
    return side.corpus.words.take(tokens, mode="clip"), inside


def _window(side: Occurrences, width: int) -> Contexts:
    corpus = side.corpus
    words, inside = _around(side, width, corpus.sentences)
    identities = corpus.stem_hashes, hash_strings(corpus.tagset)[0][corpus.tags]
    numbers = ((hashes % np.uint64(2**31 - 1)).astype(np.int32) for hashes in identities)
    return Contexts(*(np.where(inside, values[words], BOUNDARY).T for values in numbers))


def _bags(side: Occurrences, known: Corpus) -> tuple[Ints, Floats]:
    """Return the content words around each token, weighted by their rarity in the known corpus."""

    def buckets(corpus: Corpus) -> Ints:
        return (corpus.stem_hashes % np.uint64(_BUCKETS - 15)).astype(np.int32)

    counts = np.bincount(buckets(known), known.counts, _BUCKETS)
    rarity = np.log1p(known.word_total / (100 * counts + 100)).astype(np.float32)
    corpus = side.corpus
    words, inside = _around(side, REACH, corpus.documents)
    inside &= among(corpus.categories, *CONTENT)[words] & (
        corpus.stem_hashes[words] != side.keys[:, None]
    )
    columns = buckets(corpus)[words]
    values = rarity[columns] * inside
    values /= np.sqrt((values * values).sum(axis=1, keepdims=True)) + 1e-9
    return columns, values
