"""Inverse KWIC: the symbols that share an exact context."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from epsilon.text.arrays import count_pairs, group
from epsilon.text.corpus import Corpus
from epsilon.text.hashing import combine
from epsilon.text.pseudotext import Symbols
from epsilon.text.types import Ints

BOUNDARY = -1
"""What a context holds beyond the end of its sentence."""


def neighbours(values: Ints, sentences: Ints, places: Ints, offset: int) -> Ints:
    """Return the value at an offset from each place, or `BOUNDARY`.

    >>> neighbours(np.array([5, 6, 7]), np.array([0, 0, 1]), np.array([0, 1]), 1).tolist()
    [6, -1]
    """
    there = np.clip(places + offset, 0, len(values) - 1)
    inside = (there == places + offset) & (sentences[there] == sentences[places])
    found: Ints = np.where(inside, values[there].astype(np.int32), BOUNDARY)
    return found


def compatibility(corpus: Corpus, sets: Sequence[frozenset[str]]) -> Ints:
    """Return, per word, a number that it shares with the words whose tags it can replace."""
    numbers = {tag: len(sets) + place for place, tag in enumerate(corpus.tagset)}
    numbers |= {tag: place for place, tags in enumerate(sets) for tag in tags}
    return np.array([numbers[tag] for tag in corpus.tagset], np.int32)[corpus.tags]


@dataclass(frozen=True)
class SharedContexts:
    places: Ints
    """Places in the pseudo-text, one context after another."""
    edges: Ints
    """Where each context's places start, then their number."""


def shared_contexts(
    symbols: Symbols, places: Ints, tag_sets: Ints, window: tuple[int, int]
) -> SharedContexts:
    """Find the contexts in which two or more distinct, compatible symbols stand."""
    keys = combine(tag_sets[symbols.heads[places]])
    for offset in (*range(-window[0], 0), *range(1, window[1] + 1)):
        keys = combine(keys, neighbours(symbols.numbers, symbols.sentences, places, offset))
    contexts = group(keys)
    context_of_pair, _, _ = count_pairs(contexts.numbers, symbols.numbers[places])
    shared = np.bincount(context_of_pair, minlength=len(contexts)) > 1
    kept = np.flatnonzero(shared[contexts.numbers])
    kept = kept[np.argsort(contexts.firsts[contexts.numbers[kept]], kind="stable")]
    sizes = contexts.sizes[shared][np.argsort(contexts.firsts[shared])]
    return SharedContexts(places[kept], np.concatenate([[0], np.cumsum(sizes)]))
