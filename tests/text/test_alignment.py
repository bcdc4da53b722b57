from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from epsilon import Settings
from epsilon.text.alignment import Contexts, align, correlation_matrix, greedy_cluster

PAPER_MATRIX = [
    [5, 10, 7, 6, 8, 10, 7, 10],
    [8, 7, 8, 3, 5, 5, 4],
    [27, 7, 11, 9, 5, 4],
    [6, 8, 6, 4, 4],
    [14, 9, 6, 4],
    [14, 1, 3],
    [4, 5],
    [5],
]


@pytest.mark.parametrize(
    ("threshold", "cluster"),
    [
        (3, range(9)),
        (4, range(8)),
        (5, range(7)),
        (6, range(7)),
        (7, [0, 2, 3, 5, 6]),
        (8, [2, 3]),
        (30, [2, 3]),
    ],
)
def test_the_papers_matrix_clusters_around_its_best_pair(threshold, cluster):
    matrix = np.zeros((9, 9))
    matrix[np.triu_indices(9, 1)] = [value for row in PAPER_MATRIX for value in row]
    assert greedy_cluster(matrix + matrix.T, threshold) == list(cluster)


def best_match(one, other):
    @cache
    def best(i, j):
        if i == len(one) or j == len(other):
            return 0
        worth = (
            0
            if one[i] < 0 or other[j] < 0
            else 3
            if one[i] == other[j]
            else int(one[i] // 2 == other[j] // 2)
        )
        return max(best(i + 1, j), best(i, j + 1), worth + best(i + 1, j + 1))

    return best(0, 0)


context = st.lists(st.integers(-1, 5), min_size=10, max_size=10)


@given(context, context)
def test_the_match_is_the_best_that_does_not_cross(one, other):
    symbols = np.array([one, other]).T
    contexts = Contexts(symbols, symbols // 2)
    value = best_match(one[:5], other[:5]) + best_match(one[5:], other[5:])
    assert correlation_matrix(contexts, Settings()).tolist() == [[0, value], [value, 0]]
    links = align(contexts, 0, 1, Settings())
    assert sum(3 if full else 1 for _, _, full in links) == value
    assert [b for _, b, _ in links] == sorted({b for _, b, _ in links})
