"""Each array idiom, against the plain Python that it stands for."""

from collections import Counter

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from epsilon.text import arrays
from epsilon.text.corpus import Corpus
from epsilon.text.hashing import hash_strings
from epsilon.text.shapes import Shape, shapes_of
from epsilon.text.sparse import leading_directions, strongest

small = st.integers(0, 6)
pairs = st.lists(st.tuples(small, small))


def columns(rows):
    return np.array(rows, np.int32).reshape(-1, 2).T


@given(st.lists(small))
def test_groups_are_numbered_in_order_of_key(keys):
    groups, distinct = arrays.group(np.array(keys, int)), sorted(set(keys))
    assert groups.numbers.tolist() == [distinct.index(key) for key in keys]
    assert groups.firsts.tolist() == [keys.index(key) for key in distinct]
    assert groups.sizes.tolist() == [keys.count(key) for key in distinct]


@given(pairs)
def test_pairs_are_counted(rows):
    counted = zip(*(a.tolist() for a in arrays.count_pairs(*columns(rows))), strict=True)
    assert list(counted) == [(*pair, n) for pair, n in sorted(Counter(rows).items())]


@given(pairs)
def test_paired_numbers_sort_as_their_pairs(rows):
    order = np.argsort(arrays.paired(*columns(rows)))
    assert [rows[place] for place in order] == sorted(rows)


@given(st.lists(small), st.lists(small))
def test_a_missing_place_gives_the_default(values, wanted):
    places = [place if place < len(values) else -1 for place in wanted]
    taken = arrays.take_or(np.array(values, int), np.array(places, int), 9)
    assert taken.tolist() == [values[place] if place >= 0 else 9 for place in places]


@given(st.lists(st.integers(0, 50), min_size=1), st.integers(1, 20))
def test_passages_cover_each_document_in_even_pieces(lengths, size):
    documents = np.cumsum([0, *lengths])
    edges = Corpus(documents=documents).passages(size)
    assert set(documents) <= set(edges)
    assert all(0 < length <= 1.5 * size for length in np.diff(edges))


@given(pairs)
def test_the_best_of_a_group_is_its_first_highest(rows):
    groups, merits = columns(rows)
    expected = [
        max((n for n, row in enumerate(rows) if row[0] == g), key=lambda n: rows[n][1], default=-1)
        for g in range(7)
    ]
    assert arrays.best_of_groups(groups, 7, merits.astype(float)).tolist() == expected


@given(pairs)
def test_ranges_concatenate(rows):
    expected = [n for start, length in rows for n in range(start, start + length)]
    assert arrays.ranges(*columns(rows)).tolist() == expected


@given(st.sets(small), st.lists(small))
def test_values_are_found_or_reported_missing(present, wanted):
    ascending = sorted(present)
    expected = [ascending.index(value) if value in present else -1 for value in wanted]
    assert arrays.find(np.array(ascending, int), np.array(wanted, int)).tolist() == expected


@given(st.lists(st.tuples(st.integers(0, 15), st.integers(1, 4))), st.randoms())
def test_overlaps_go_to_the_better_rank(spans, random):
    ranks = random.sample(range(len(spans)), len(spans))
    taken, expected = set(), [False] * len(spans)
    for place in sorted(range(len(spans)), key=ranks.__getitem__):
        tokens = set(range(spans[place][0], sum(spans[place])))
        expected[place] = taken.isdisjoint(tokens)
        if expected[place]:
            taken |= tokens
    assert arrays.without_overlaps(*columns(spans), np.array(ranks, int)).tolist() == expected


@given(st.text(), st.text())
def test_hashes_concatenate_as_their_strings_do(first, second):
    hashes, shifts = hash_strings([first, second, first + second])
    assert hashes[:1] * shifts[1:2] + hashes[1:2] == hashes[2:]


@given(st.lists(st.lists(small, min_size=5, max_size=5), min_size=1), st.integers(1, 4))
def test_each_row_keeps_its_largest_values(rows, most):
    kept = strongest(sparse.csr_array(np.array(rows, np.float32)), most).toarray().tolist()
    for row, found in zip(rows, kept, strict=True):
        best = sorted(range(5), key=lambda place: -row[place])[:most]
        assert found == [value * (place in best) for place, value in enumerate(row)]


def test_leading_directions_are_the_first_singular_vectors():
    random = np.random.default_rng(1)
    dense = (random.normal(size=(60, 3)) * (9, 5, 2)) @ random.normal(size=(3, 40))
    found = leading_directions(sparse.csr_array(dense.astype(np.float32)), 3, np.arange(60))
    assert np.allclose(np.abs(np.linalg.svd(dense)[2][:3] @ found), np.eye(3), atol=1e-2)


def test_shapes_tell_capitals_digits_and_signs():
    assert (shapes_of(["file", "Unix", "IL-2", "fooBar", "a_b", "漢"]) & 127).tolist() == [
        0,
        Shape.CAPITAL,
        Shape.CAPITAL | Shape.UPPER | Shape.DIGIT | Shape.HYPHEN,
        Shape.MIXED,
        Shape.SYMBOL,
        Shape.SHORT,
    ]
