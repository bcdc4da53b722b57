"""Dynamic context matching, after section 5.2 of the Epsilon paper."""

from dataclasses import dataclass

import numpy as np

from epsilon.settings import Settings
from epsilon.text.contexts import BOUNDARY, neighbours
from epsilon.text.corpus import Corpus
from epsilon.text.pseudotext import Symbols
from epsilon.text.types import Floats, Ints
from epsilon.workers import in_threads


@dataclass(frozen=True)
class Contexts:
    """Arrays of shape (2 * width, contexts): the symbols before, then those after."""

    symbols: Ints
    tags: Ints

    @staticmethod
    def around(corpus: Corpus, symbols: Symbols, places: Ints, width: int) -> "Contexts":
        def window(values: Ints) -> Ints:
            offsets = (*range(-width, 0), *range(1, width + 1))
            return np.stack([neighbours(values, symbols.sentences, places, o) for o in offsets])

        return Contexts(window(symbols.numbers), window(corpus.tags[symbols.heads]))


def _worths(contexts: Contexts, side: slice, a: Ints, b: Ints, settings: Settings) -> Floats:
    """Return the worth of matching each position of contexts `a` with each of contexts `b`."""
    symbols, tags = contexts.symbols[side], contexts.tags[side]
    worths: Floats = (tags[:, None, a] == tags[None, :, b]) * np.float32(settings.partial_match)
    worths[symbols[:, None, a] == symbols[None, :, b]] = settings.full_match
    worths *= symbols[:, None, a] != BOUNDARY
    return worths


def _best_totals(worths: Floats) -> Floats:
    """Return the best total of matches that do not cross, for every pair of prefixes."""
    width = len(worths)
    best = np.zeros((width + 1, width + 1, worths.shape[2]), np.float32)
    for i in range(width):
        for j in range(width):
            skipping = np.maximum(best[i, j + 1], best[i + 1, j])
            np.maximum(skipping, best[i, j] + worths[i, j], out=best[i + 1, j + 1])
    return best


def _sides(settings: Settings) -> tuple[slice, slice]:
    return slice(0, settings.match_width), slice(settings.match_width, 2 * settings.match_width)


PAIRS_AT_ONCE = 8192


def correlations(contexts: Contexts, a: Ints, b: Ints, settings: Settings) -> Floats:
    """Return the best match value of each pair of contexts. No match crosses the keyword."""
    values = np.zeros(len(a), np.float32)

    def match(low: int) -> None:
        pairs = slice(low, low + PAIRS_AT_ONCE)
        for side in _sides(settings):
            worths = _worths(contexts, side, a[pairs], b[pairs], settings)
            values[pairs] += _best_totals(worths)[-1, -1]

    in_threads(match, range(0, len(a), PAIRS_AT_ONCE))
    return values


def correlation_matrix(contexts: Contexts, settings: Settings) -> Floats:
    size = contexts.symbols.shape[1]
    a, b = np.triu_indices(size, 1)
    matrix = np.zeros((size, size), np.float32)
    matrix[a, b] = matrix[b, a] = correlations(contexts, a, b, settings)
    return matrix


def align(contexts: Contexts, a: int, b: int, settings: Settings) -> list[tuple[int, int, bool]]:
    """Return the best matches of two contexts: offsets from each keyword, and whether full."""
    links = []
    for side, origin in zip(_sides(settings), (-settings.match_width, 1), strict=True):
        best = _best_totals(_worths(contexts, side, np.array([a]), np.array([b]), settings))[..., 0]
        i = j = settings.match_width
        while i and j:
            if best[i, j] == best[i - 1, j]:
                i -= 1
            elif best[i, j] == best[i, j - 1]:
                j -= 1
            else:
                i, j = i - 1, j - 1
                full = contexts.symbols[side][i, a] == contexts.symbols[side][j, b]
                links.append((origin + i, origin + j, bool(full)))
    return sorted(links)


def greedy_cluster(matrix: Floats, threshold: float) -> list[int]:
    """Grow a cluster from the best pair of contexts in a symmetric matrix with a zero diagonal.

    A context joins when it is above the threshold with more than half of the cluster.

    >>> greedy_cluster(np.array([[0, 9, 1], [9, 0, 6], [1, 6, 0]]), 5)
    [0, 1]
    """
    if len(matrix) < 2:
        return []
    cluster = list(divmod(int(matrix.argmax()), len(matrix)))
    if cluster[0] == cluster[1]:
        return []
    above = matrix > threshold
    votes = above[cluster].sum(axis=0)
    size = 0
    while size < len(cluster):
        size = len(cluster)
        for context in range(len(matrix)):
            if 2 * votes[context] > len(cluster) and context not in cluster:
                cluster.append(context)
                votes += above[context]
    return sorted(cluster)
