"""A term's profile: its families of evidence, each weighted and of unit length."""

import json
from collections.abc import Mapping
from importlib.resources import files

import numpy as np
from scipy import sparse

from epsilon.knowledge.state import State
from epsilon.stages.classify.pool import Pool
from epsilon.stages.classify.spellings import Spellings
from epsilon.text.arrays import count_pairs, group, owners, totals
from epsilon.text.hashing import short_hashes
from epsilon.text.sparse import Matrix, strongest, unit_rows
from epsilon.text.surroundings import Sightings
from epsilon.text.types import Ints, Mask
from epsilon.workers import in_threads

WEIGHTS: dict[str, float] = json.loads((files(__package__) / "models/weights.json").read_bytes())
"""Each family's share of a similarity. training/fit_class_weights.py fits them.

A family is a method of `Surroundings` or `Spellings`. One whose name starts with "head" is what
stands around all terms with the same head, which a rare term can borrow.
"""
NESTED = ("modified", "modifier", "left_tag", "right_tag", "own_tag", "topic")
"""The families that also learn from a term's occurrences inside longer terms."""
FORMAL = (
    "left",
    "right",
    "left_tag",
    "right_tag",
    "own_tag",
    "topic",
    "ending",
    "beginning",
    "letters",
    "outline",
    "shape",
    "general_frequency",
    "term_score",
)
"""The families that can strengthen a link between two terms, but not make one."""

FEATURE_BITS = 20
"""Features are hashed into so many bits, which spares sorting them."""
KEPT_PER_FAMILY = 24
"""The strongest features. The rest cost time and add little."""
UNSHARED = 0.5
"""The weight of a feature that no other term has: it can only make a term less like the rest."""
MISSING = 0.3
"""How much absent evidence counts against a similarity, so that two bare profiles are not twins."""


def families(state: State, pool: Pool) -> dict[str, Matrix]:
    pools = pool.freestanding(), pool
    arounds = [state.surroundings(some.starts, some.ends) for some in pools]
    spelt = Spellings(state, pool.rows)
    whole = pool.senses == 0
    # A sense has its word's spelling and head, and must be known by its contexts alone.
    heads = group(
        np.where(whole, state.corpus.stem_numbers[spelt.heads], -1 - np.arange(len(pool)))
    )

    def family(name: str) -> dict[str, Matrix]:
        if hasattr(spelt, name):
            seen: Sightings = getattr(spelt, name)()
            kept = whole[seen.owners]
            return {name: weigh(seen.owners[kept], seen.features[kept], len(pool))}
        seen = getattr(arounds[name in NESTED], name)()
        own = weigh(pools[name in NESTED].entries[seen.owners], seen.features, len(pool))
        if f"head {name}" not in WEIGHTS:
            return {name: own}
        ones = np.ones(len(pool), np.float32)
        pooling = sparse.csr_array((ones, (heads.numbers, np.arange(len(pool), dtype=np.int32))))
        pooled = unit_rows(strongest(pooling @ own, KEPT_PER_FAMILY))
        return {name: own, f"head {name}": pooled[heads.numbers]}

    found = in_threads(family, [name for name in WEIGHTS if " " not in name])
    return {name: matrix for some in found for name, matrix in some.items()}


def weigh(entries: Ints, features: Ints, size: int) -> Matrix:
    """Weigh each feature by log(1 + count) and by how few terms have it."""
    rows, columns, counts = count_pairs(entries, short_hashes(features, FEATURE_BITS))
    holders = np.bincount(columns)
    having = holders[columns].astype(np.float32)
    values = np.log1p(counts, dtype=np.float32) * np.log1p(size / having)
    shared = having > 1
    unshared = totals(rows[~shared], size, (values[~shared] * UNSHARED) ** 2)
    numbers = np.cumsum(holders > 1, dtype=np.int32) - 1
    edges = np.searchsorted(rows[shared], np.arange(size + 1)).astype(np.int32)
    shape = size, int(np.count_nonzero(holders > 1)) + 1
    matrix = sparse.csr_array((values[shared], numbers[columns[shared]], edges), shape=shape)
    return strongest(unit_rows(matrix, unshared), KEPT_PER_FAMILY)


def profiles(found: Mapping[str, Matrix], weights: Mapping[str, float]) -> tuple[Matrix, Mask]:
    """Return the terms' profiles, and which of their columns speak of meaning."""
    parts = [found[name] * np.float32(weight**0.5) for name, weight in weights.items()]
    whole = sparse.hstack(parts, format="csr")
    missing = sum(weights.values()) - totals(owners(whole.indptr), whole.shape[0], whole.data**2)
    telling = np.repeat([name not in FORMAL for name in weights], [part.shape[1] for part in parts])
    return unit_rows(whole, MISSING * missing), telling
