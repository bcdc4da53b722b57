"""Hashes by which terms and contexts are found in memory. The record holds none of them."""

from collections.abc import Iterable, Sequence

import numpy as np

from epsilon.text.arrays import ranges
from epsilon.text.types import Floats, Ints, Keys

BASE = np.uint64(0x9E3779B97F4A7C15)
_VERB_MARK = "\0verb"


def hash_strings(strings: Sequence[str]) -> tuple[Keys, Keys]:
    """Return polynomial hashes and the shifts by which they concatenate.

    >>> hashes, shifts = hash_strings(["file", "name", "filename"])
    >>> (hashes[:1] * shifts[1:2] + hashes[1:2] == hashes[2:]).tolist()
    [True]
    """
    lengths = np.fromiter(map(len, strings), np.int64, len(strings))
    letters = np.frombuffer("".join(strings).encode("utf-32-le", "surrogatepass"), np.uint32)
    powers = np.ones(lengths.max(initial=0) + 1, np.uint64)
    powers[1:] = np.cumprod(np.full(len(powers) - 1, BASE))
    sums = np.zeros(len(letters) + 1, np.uint64)
    np.cumsum(powers[-ranges(1 - lengths, lengths)] * letters, out=sums[1:])
    ends = np.cumsum(lengths)
    return sums[ends] - sums[ends - lengths], powers[lengths]


def hash_identity() -> str:
    """Name the hashes by what they make of a sample, so that a cache of others is never read."""
    return f"{int(combine(hash_strings(['epsilon'])[0], verb_keys(['hash']))[0]):016x}"


def verb_keys(lemmas: Sequence[str]) -> Keys:
    """Return the keys of verbs, which differ from those of the nouns that they look like."""
    return hash_strings([lemma + _VERB_MARK for lemma in lemmas])[0]


def scramble(values: Ints) -> Keys:
    """Spread integers over all 64 bits, so that sums and prefixes of them do not collide."""
    mixed = (values.astype(np.uint64) + np.uint64(1)) * BASE
    mixed ^= mixed >> np.uint64(29)
    mixed *= BASE
    return mixed


def short_hashes(values: Ints, bits: int) -> Ints:
    """Return a hash of each integer in at most 31 bits."""
    return (scramble(values) >> np.uint64(64 - bits)).astype(np.int32)


def signs(keys: Keys, size: int) -> Floats:
    """Return for each key a row of 1s and -1s, as if by tossing a coin."""
    tosses = combine(np.repeat(keys, size), np.tile(np.arange(size), len(keys))) >> np.uint64(63)
    return (2 * tosses.astype(np.float32) - 1).reshape(len(keys), size)


def combine(*columns: Ints) -> Keys:
    """Return one hash for each row of several columns."""
    keys = scramble(columns[0])
    for column in columns[1:]:
        keys = scramble(keys ^ column.astype(np.uint64))
    return keys


def as_keys(keys: Iterable[int]) -> Keys:
    return np.fromiter(keys, np.uint64)
