"""Array idioms, each under a name that says what it is for."""

from dataclasses import dataclass

import numpy as np

from epsilon.text.types import Floats, Ints, Keys, Mask


@dataclass(frozen=True)
class Groups:
    numbers: Ints
    """Per item, its group. Groups are numbered in ascending order of key."""
    firsts: Ints
    """Per group, its first item."""
    sizes: Ints

    def __len__(self) -> int:
        return len(self.sizes)


def run_starts(values: Ints) -> Mask:
    """Return where a run of equal values starts.

    >>> run_starts(np.array([7, 7, 2, 7])).tolist()
    [True, False, True, True]
    """
    starts = np.ones(len(values), bool)
    np.not_equal(values[1:], values[:-1], out=starts[1:])
    return starts


def group(keys: Keys) -> Groups:
    """Group equal keys.

    >>> groups = group(np.array([9, 4, 9]))
    >>> groups.numbers.tolist(), groups.firsts.tolist(), groups.sizes.tolist()
    ([1, 0, 1], [1, 0], [1, 2])
    """
    order = np.argsort(keys)
    starts = run_starts(keys[order])
    edges = np.flatnonzero(starts)
    numbers = np.empty(len(keys), np.int32)
    numbers[order] = np.cumsum(starts, dtype=np.int32) - 1
    firsts = np.minimum.reduceat(order, edges)
    return Groups(numbers, firsts, np.diff(edges, append=len(keys)).astype(np.int32))


def paired(first: Ints, second: Ints) -> Ints:
    """Return one number for each pair of numbers from 0 to 2**31, which sorts as the pair does.

    >>> np.argsort(paired(np.array([1, 0, 1]), np.array([5, 6, 4]))).tolist()
    [1, 2, 0]
    """
    packed = first.astype(np.int64)
    packed <<= 32
    packed |= second
    return packed


def count_pairs(left: Ints, right: Ints) -> tuple[Ints, Ints, Ints]:
    """Count the distinct pairs of two arrays of numbers from 0 to 2**31, in ascending order.

    >>> [a.tolist() for a in count_pairs(np.array([1, 0, 1]), np.array([5, 6, 5]))]
    [[0, 1], [6, 5], [1, 2]]
    """
    packed = paired(left, right)
    packed.sort()
    edges = np.flatnonzero(run_starts(packed))
    distinct = packed[edges]
    counts = np.diff(edges, append=len(packed)).astype(np.int32)
    return (distinct >> 32).astype(np.int32), distinct.astype(np.int32), counts


def totals(groups: Ints, size: int, values: Floats | None = None) -> Floats:
    """Sum the values, or count the items, of each group.

    >>> totals(np.array([2, 0, 2]), 3, np.array([1.0, 2.0, 4.0])).tolist()
    [2.0, 0.0, 5.0]
    """
    return np.bincount(groups, values, size).astype(np.float32)


def best_of_groups(groups: Ints, size: int, merits: Floats) -> Ints:
    """Return each group's item of highest merit: the first on a tie, -1 if it has none.

    >>> best_of_groups(np.array([0, 0, 2, 0]), 3, np.array([1.0, 5.0, 0.0, 5.0])).tolist()
    [1, -1, 2]
    """
    highest = np.full(size, -np.inf, merits.dtype)
    np.maximum.at(highest, groups, merits)
    winners = np.flatnonzero(merits == highest[groups])
    best = np.full(size, len(groups))
    np.minimum.at(best, groups[winners], winners)
    return np.where(best < len(groups), best, -1)


def ranks_in_runs(values: Ints) -> Ints:
    """Return each item's place in its run of equal values.

    >>> ranks_in_runs(np.array([3, 3, 3, 8])).tolist()
    [0, 1, 2, 0]
    """
    places = np.arange(len(values))
    return places - np.maximum.accumulate(np.where(run_starts(values), places, 0))


def ranges(starts: Ints, lengths: Ints) -> Ints:
    """Return the concatenation of ranges.

    >>> ranges(np.array([4, 10]), np.array([3, 1])).tolist()
    [4, 5, 6, 10]
    """
    lengths = lengths.astype(np.int64)
    places: Ints = np.arange(lengths.sum())
    places += np.repeat(starts - np.cumsum(lengths) + lengths, lengths)
    return places


def owners(edges: Ints) -> Ints:
    """Return, for every item, the number of the stretch between two edges that holds it.

    >>> owners(np.array([0, 2, 2, 3])).tolist()
    [0, 0, 2]
    """
    return np.repeat(np.arange(len(edges) - 1, dtype=np.int32), np.diff(edges))


def find(ascending: Keys, wanted: Keys) -> Ints:
    """Return the place of each wanted value in an ascending array, or -1.

    >>> find(np.array([2, 5, 9]), np.array([9, 3])).tolist()
    [2, -1]
    """
    if not len(ascending):
        return np.full(len(wanted), -1)
    places = np.minimum(np.searchsorted(ascending, wanted), len(ascending) - 1)
    return np.where(ascending[places] == wanted, places, -1)


def take_or(values: Ints, places: Ints, missing: int) -> Ints:
    """Return the value at each place, or `missing` where the place is -1 or just past the end.

    >>> take_or(np.array([7, 8]), np.array([1, -1]), 0).tolist()
    [8, 0]
    """
    taken: Ints = np.append(values, [missing])[places]
    return taken


def flags(size: int, places: Ints) -> Mask:
    """Return a mask that is set at the given places.

    >>> flags(3, np.array([2])).tolist()
    [False, False, True]
    """
    mask = np.zeros(size, bool)
    mask[places] = True
    return mask


def without_overlaps(starts: Ints, lengths: Ints, ranks: Ints) -> Mask:
    """Keep spans in ascending order of their distinct ranks, each unless it meets a kept one.

    >>> without_overlaps(np.array([0, 1, 2]), np.array([2, 2, 2]), np.array([0, 1, 2])).tolist()
    [True, False, True]
    """
    kept = np.zeros(len(starts), bool)
    if not len(starts):
        return kept
    size = int((starts + lengths).max())
    taken = np.zeros(size, bool)
    claims = np.empty(size, ranks.dtype)
    waiting = np.arange(len(starts))
    while len(waiting):
        spans = np.repeat(waiting, lengths[waiting])
        tokens = ranges(starts[waiting], lengths[waiting])
        claims[tokens] = ranks.max()
        np.minimum.at(claims, tokens, ranks[spans])
        beaten = flags(len(starts), spans[claims[tokens] != ranks[spans]])
        kept[waiting[~beaten[waiting]]] = True
        taken[tokens[~beaten[spans]]] = True
        waiting = waiting[~flags(len(starts), spans[taken[tokens]])[waiting]]
    return kept


def outermost_spans(starts: Ints, lengths: Ints) -> Ints:
    """Return, in order, the spans that lie inside no other.

    >>> outermost_spans(np.array([5, 0, 1]), np.array([1, 2, 1])).tolist()
    [1, 0]
    """
    order = np.lexsort((-lengths.astype(int), starts))
    return order[run_starts(np.maximum.accumulate((starts + lengths)[order]))]
