"""Idioms on sparse matrices whose rows describe terms."""

from typing import Any

import numpy as np
from scipy import sparse

from epsilon.text.arrays import owners, paired
from epsilon.text.hashing import signs
from epsilon.text.types import Floats, Keys

Matrix = Any
"""A `scipy.sparse.csr_array` of float32."""


def unit_rows(matrix: Matrix, elsewhere: Floats | float = 0.0) -> Matrix:
    """Scale rows to length 1, counting any squared length that they have outside the matrix.

    >>> unit_rows(sparse.csr_array([[3.0, 0.0], [0.0, 0.0]])).toarray().tolist()
    [[1.0, 0.0], [0.0, 0.0]]
    """
    rows = owners(matrix.indptr)
    lengths = np.sqrt(np.bincount(rows, matrix.data**2, matrix.shape[0]) + elsewhere)
    values = matrix.data / np.maximum(lengths, 1e-9).astype(np.float32)[rows]
    return sparse.csr_array((values, matrix.indices, matrix.indptr), shape=matrix.shape)


def strongest(matrix: Matrix, most: int) -> Matrix:
    """Keep the largest of each row's positive values: the earlier stored on a tie.

    >>> strongest(sparse.csr_array([[1.0, 3.0, 2.0]]), 2).toarray().tolist()
    [[0.0, 3.0, 2.0]]
    """
    sizes = np.diff(matrix.indptr)
    if sizes.max(initial=0) <= most:
        return matrix
    rows = owners(matrix.indptr)
    crowded = np.flatnonzero((sizes > most)[rows])
    # The bits of a positive float order like the float, so one integer sort ranks every row.
    bits = matrix.data[crowded].astype(np.float32).view(np.int32)
    packed = np.sort(paired(rows[crowded], bits))
    crowded_rows = np.flatnonzero(sizes > most)
    floors = np.zeros(len(sizes), np.int32)
    floors[crowded_rows] = packed[np.cumsum(sizes[crowded_rows]) - most].astype(np.int32)
    above, level = bits > floors[rows[crowded]], bits == floors[rows[crowded]]
    room = most - np.bincount(rows[crowded[above]], minlength=len(sizes))
    tied = rows[crowded[level]]
    above[level] = (
        np.arange(len(tied)) - np.searchsorted(tied, np.arange(len(sizes)))[tied] < room[tied]
    )
    kept = np.ones(len(rows), bool)
    kept[crowded] = above
    edges = np.concatenate([[0], np.cumsum(np.minimum(sizes, most))]).astype(np.int32)
    return sparse.csr_array((matrix.data[kept], matrix.indices[kept], edges), shape=matrix.shape)


def strongest_of_many(matrix: Matrix, most: int) -> Matrix:
    """Return the `strongest` of rows that are all long, having first thinned them without a sort.

    >>> strongest_of_many(sparse.csr_array([[1.0, 3.0, 2.0]]), 1).toarray().tolist()
    [[0.0, 3.0, 0.0]]
    """
    sizes = np.diff(matrix.indptr)
    width = max(sizes.max(initial=0), most)
    padded = np.zeros((len(sizes), width), matrix.dtype)
    padded[np.arange(width) < sizes[:, None]] = matrix.data
    padded.partition(width - most, axis=1)
    kept = np.flatnonzero(matrix.data >= np.repeat(padded[:, width - most], sizes))
    parts = matrix.data[kept], matrix.indices[kept], np.searchsorted(kept, matrix.indptr)
    return strongest(sparse.csr_array(parts, shape=matrix.shape).sorted_indices(), most)


def leading_directions(matrix: Matrix, size: int, keys: Keys) -> Floats:
    """Return about the first right singular vectors, as columns, by randomised power iteration.

    So that one more row changes the result little, each row's start is drawn from its key, and no
    spare directions are found and dropped.
    """
    basis = signs(keys, size)
    for _ in range(3):
        directions = matrix.T @ basis
        basis = matrix @ directions
        basis = basis @ _whitening(basis)
    directions = matrix.T @ basis
    leading: Floats = directions @ _whitening(directions)
    return leading


def _whitening(columns: Floats) -> Floats:
    """Return the matrix that makes columns orthonormal, the strongest first."""
    wide = columns.astype(np.float64)
    strengths, turns = np.linalg.eigh(wide.T @ wide)
    real = strengths > strengths[-1] * 1e-10
    whitening: Floats = (turns * real / np.sqrt(np.where(real, strengths, 1)))[:, ::-1]
    return whitening.astype(np.float32)
