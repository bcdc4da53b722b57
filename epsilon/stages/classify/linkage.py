"""Each term's nearest neighbours, and classes grown over them by average linkage."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from sparse_dot_topn import sp_matmul_topn

from epsilon.text.arrays import best_of_groups, count_pairs, group, totals
from epsilon.text.sparse import Matrix, strongest
from epsilon.text.types import Floats, Ints
from epsilon.workers import in_threads

NEIGHBOURS = 25
SEARCHED_FEATURES = 32
"""A term's strongest features, by which its neighbours are sought before they are measured."""
SEARCHED_HOLDERS = 100
"""The terms that a feature leads to. This bound keeps the search linear in the number of terms."""
TERMS_AT_ONCE = 1024
NEVER = -1e9
"""A link that no other links can outweigh."""


def neighbours(profiles: Matrix, tag_sets: Ints) -> Matrix:
    """Return the symmetric matrix of each term's similarity to its nearest compatible terms."""
    size = profiles.shape[0]
    profiles.sort_indices()
    queries = strongest(profiles, SEARCHED_FEATURES)
    index = strongest(queries.T.tocsr(), SEARCHED_HOLDERS)
    blocks = [slice(low, low + TERMS_AT_ONCE) for low in range(0, size, TERMS_AT_ONCE)]

    def search(block: slice) -> Matrix:
        return sp_matmul_topn(
            sparse.csr_matrix(queries[block]), sparse.csr_matrix(index), NEIGHBOURS + 8
        )

    found = sparse.vstack(in_threads(search, blocks)).tocoo()
    usable = (found.row != found.col) & (tag_sets[found.row] == tag_sets[found.col])
    ends = found.row[usable], found.col[usable]
    a, b, _ = count_pairs(np.minimum(*ends), np.maximum(*ends))

    def measure(low: int) -> Floats:
        pairs = slice(low, low + TERMS_AT_ONCE * 8)
        products: Floats = profiles[a[pairs]].multiply(profiles[b[pairs]]).sum(axis=1)
        return products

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


def link(links: Matrix, classes: Ints, limits: Limits) -> tuple[Ints, Floats]:
    """Merge classes that are each other's nearest, until none are near enough.

    A missing link counts as 0. Returns each term's class, and each class's weakest merger.
    """
    classes = group(classes).numbers
    pairs = links.tocoo()
    rows, columns, sums = classes[pairs.row], classes[pairs.col], pairs.data.astype(np.float64)
    size = int(classes.max(initial=-1)) + 1
    strengths = np.ones(size)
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
        averages = (sums / (sizes[rows] * sizes[columns])).round(7)
        near = np.flatnonzero(averages > cuts[rows])
        a, b = rows[near], columns[near]
        fits = (sizes[a] + sizes[b] <= limits.most_terms) & (
            tokens[a] + tokens[b] <= limits.most_tokens
        )
        a, b, averages = a[fits], b[fits], averages[near[fits]]
        # Ties are broken alike from both ends, so that many pairs merge in one round.
        best = best_of_groups(a, size, averages + (a ^ b) * 1e-14)
        nearest = np.where(best >= 0, np.append(b, 0)[best], everyone)
        movers = np.flatnonzero((nearest[nearest] == everyone) & (nearest < everyone))
        if not len(movers):
            return classes, strengths
        targets = nearest[movers]
        sizes[targets] += sizes[movers]
        tokens[targets] += tokens[movers]
        strengths[targets] = averages[best[movers]]
        successors = everyone.copy()
        successors[movers] = targets
        # An average can only fall as classes merge, so a class with no near link is finished.
        live = (best >= 0)[rows] & (best >= 0)[columns]
        classes, rows, columns, sums = (
            successors[classes],
            successors[rows[live]],
            successors[columns[live]],
            sums[live],
        )
