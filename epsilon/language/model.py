"""A linear tagger's numbers, and how they are stored: plain arrays in an npz file."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from epsilon.text.types import Ints, Keys

SCALE = 16
"""Stored weights per unit of log-odds. Integer sums are the same on every machine."""

_BUCKET_SHIFT = 12
"""Leaves 2**20 buckets, so that most hold one key or none."""


@dataclass(frozen=True)
class Table:
    """Values by 32-bit key. A key that is missing has zeros."""

    keys: Keys
    """Ascending."""
    values: Ints

    @staticmethod
    def empty(columns: int) -> "Table":
        return Table(np.zeros(0, np.uint32), np.zeros((0, columns), np.int8))

    @cached_property
    def _index(self) -> tuple[Ints, Keys, Ints]:
        sizes = np.bincount(self.keys >> _BUCKET_SHIFT, minlength=1 << (32 - _BUCKET_SHIFT))
        zeros = np.zeros((1, *self.values.shape[1:]), self.values.dtype)
        return (
            (np.cumsum(sizes) - sizes).astype(np.int32),
            np.append(self.keys, np.uint32(0xFFFFFFFF)),
            np.concatenate([self.values, zeros]),
        )

    def rows(self, keys: Keys) -> Ints:
        """Return each key's row, or the number of rows if it is missing."""
        buckets, stored, _ = self._index
        rows: Ints = buckets.take(keys >> _BUCKET_SHIFT)
        behind = np.flatnonzero(stored.take(rows) < keys)
        while len(behind):
            rows[behind] += 1
            behind = behind[stored[rows[behind]] < keys[behind]]
        rows[stored.take(rows) != keys] = len(self.keys)
        return rows

    def get(self, keys: Keys) -> Ints:
        return self._index[2].take(self.rows(keys), axis=0)

    def plus(self, other: "Table") -> "Table":
        if not len(other.keys):
            return self
        keys = np.union1d(self.keys, other.keys)
        return Table(keys, self.get(keys).astype(np.int16) + other.get(keys))


@dataclass(frozen=True, eq=False)
class Model:
    tags: tuple[str, ...]
    weights: Table
    """Per feature, a score for each tag."""
    lexicon: Table
    """Per dictionary word, numbers that stand for the ways in which it inflects and is used."""

    def save(self, path: Path) -> None:
        np.savez_compressed(
            path,
            tags=np.array(self.tags),
            features=np.diff(self.weights.keys, prepend=np.uint32(0)),
            weights=self.weights.values,
            words=np.diff(self.lexicon.keys, prepend=np.uint32(0)),
            paradigms=self.lexicon.values,
        )

    @staticmethod
    def load(path: Path) -> "Model":
        with np.load(path, allow_pickle=False) as stored:
            return Model(
                tuple(stored["tags"].tolist()),
                Table(np.cumsum(stored["features"], dtype=np.uint32), stored["weights"]),
                Table(np.cumsum(stored["words"], dtype=np.uint32), stored["paradigms"]),
            )
