"""Each term's nearest neighbours, and classes grown over them by average linkage."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from epsilon.text.arrays import best_of_groups, count_pairs, group, take_or, totals
from epsilon.text.sparse import Matrix, strongest, strongest_of_many
from epsilon.text.types import Floats, Ints, Mask
from epsilon.workers import in_threads

NEIGHBOURS = 25
SEARCHED_FEATURES = 32
"""A term's strongest features, by which its neighbours are sought before they are measured."""
SEARCHED_HOLDERS = 100
"""The terms that a feature leads to. This bound keeps the search linear in the number of terms."""
SIZE_POWER = 0.8
"""Links are summed over (pairs of terms) to this power. Below 1, because a term has only so many
neighbours: with a plain average, large classes could merge only at a cut that lets in junk."""
ENOUGH_MEANING = 0.005
"""The similarity in contexts and words that a link needs for its full strength."""
EVERYDAY_MEANING = 0.15
"""The same for everyday words, whose spelling says little of what they are."""
TERMS_AT_ONCE = 1024
NEVER = -1e9
"""A link that no other links can outweigh."""


def neighbours(
    profiles: Matrix, telling: Mask, allowed: Callable[[Ints, Ints], Mask], everyday: Mask
) -> Matrix:
    """Return the symmetric matrix of each term's similarity to its nearest compatible terms."""
    size = profiles.shape[0]
    profiles.sort_indices()
    meaning = telling.astype(np.float32)
    queries = strongest(profiles, SEARCHED_FEATURES)
    index = strongest(queries.T.tocsr(), SEARCHED_HOLDERS)
    blocks = [slice(low, low + TERMS_AT_ONCE) for low in range(0, size, TERMS_AT_ONCE)]

    def search(block: slice) -> Matrix:
        return strongest_of_many(queries[block] @ index, NEIGHBOURS + 8)

    found = sparse.vstack(in_threads(search, blocks)).tocoo()
    usable = (found.row != found.col) & allowed(found.row, found.col)
    ends = found.row[usable], found.col[usable]
    a, b, _ = count_pairs(np.minimum(*ends), np.maximum(*ends))

    def measure(low: int) -> Floats:
        pairs = slice(low, low + TERMS_AT_ONCE * 8)
        enough = np.where(everyday[a[pairs]] | everyday[b[pairs]], EVERYDAY_MEANING, ENOUGH_MEANING)
        products = profiles[a[pairs]].multiply(profiles[b[pairs]])
        similarities: Floats = products.sum(axis=1)
        measured: Floats = similarities * np.minimum(products @ meaning / enough, 1)
        return measured

    values = np.concatenate([[], *in_threads(measure, range(0, len(a), TERMS_AT_ONCE * 8))])
    links = sparse.csr_array((values.round(4).astype(np.float32), (a, b)), shape=(size, size))
    nearest = strongest((links + links.T).tocsr(), NEIGHBOURS)
    return nearest.maximum(nearest.T)


@dataclass(frozen=True)
class Limits:
    cut: Floats
    """Per term, the least average similarity at which its class takes in another."""
    most_terms: float
    tokens: Floats
    """Per term."""
    most_tokens: float


def link(links: Matrix, classes: Ints, limits: Limits) -> Ints:
    """Merge classes that are each other's nearest, until none are near enough.

    A missing link counts as 0. Returns each term's class.
    """
    classes = group(classes).numbers
    pairs = links.tocoo()
    rows, columns, sums = classes[pairs.row], classes[pairs.col], pairs.data.astype(np.float64)
    size = int(classes.max(initial=-1)) + 1
    cuts = np.zeros(size)
    cuts[classes] = limits.cut
    sizes, tokens = totals(classes, size), totals(classes, size, limits.tokens)
    everyone = np.arange(size, dtype=np.int32)
    while True:
        between = rows != columns
        merged = sparse.csr_array(
            (sums[between], (rows[between], columns[between])), shape=(size, size)
        )
        pairs = merged.tocoo()
        rows, columns, sums = pairs.row, pairs.col, pairs.data
        averages = (sums / (sizes[rows] * sizes[columns]) ** SIZE_POWER).round(7)
        near = np.flatnonzero(averages > cuts[rows])
        a, b = rows[near], columns[near]
        fits = (sizes[a] + sizes[b] <= limits.most_terms) & (
            tokens[a] + tokens[b] <= limits.most_tokens
        )
        a, b, averages = a[fits], b[fits], averages[near[fits]]
        # Ties are broken alike from both ends, so that many pairs merge in one round.
        best = best_of_groups(a, size, averages + (a ^ b) * 1e-14)
        nearest = np.where(best >= 0, take_or(b, best, 0), everyone)
        movers = np.flatnonzero((nearest[nearest] == everyone) & (nearest < everyone))
        if not len(movers):
            return classes
        targets = nearest[movers]
        sizes[targets] += sizes[movers]
        tokens[targets] += tokens[movers]
        successors = everyone.copy()
        successors[movers] = targets
        # Leaving out the classes that have no near link makes each round smaller than the last.
        live = (best >= 0)[rows] & (best >= 0)[columns]
        classes, rows, columns, sums = (
            successors[classes],
            successors[rows[live]],
            successors[columns[live]],
            sums[live],
        )


def cohesion(links: Matrix, units: Ints, classes: Ints) -> Floats:
    """Return how alike the units that each class brings together are, on the scale of the cuts."""
    size, pairs = len(classes), links.tocoo()
    across = (classes[pairs.row] == classes[pairs.col]) & (units[pairs.row] != units[pairs.col])
    sums = totals(classes[pairs.row[across]], size, pairs.data[across]) / 2
    strangers = totals(classes, size)[classes] - totals(units, size)[units]
    scores: Floats = sums / np.maximum(totals(classes, size, strangers) / 2, 1) ** SIZE_POWER
    return scores
