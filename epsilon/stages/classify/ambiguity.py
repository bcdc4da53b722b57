"""Find the words whose occurrences fall into two unrelated kinds of context."""

import numpy as np
from scipy import sparse

from epsilon.knowledge.state import State
from epsilon.stages.classify.pool import MOST_OCCURRENCES, Pool
from epsilon.text.arrays import flags, ranks_in_runs
from epsilon.text.category import NOUNS, among
from epsilon.text.corpus import Corpus
from epsilon.text.hashing import short_hashes, signs
from epsilon.text.sparse import Matrix, leading_directions, unit_rows
from epsilon.text.surroundings import Sightings
from epsilon.text.types import Floats, Ints, Keys, Mask
from epsilon.workers import in_threads

LEAST_OCCURRENCES = 20
MOST_WORDS = 2500
"""The commonest terms, which both define the space of contexts and may be split."""
LEAST_SHARE = 0.3
"""Of the rarer sense. A smaller group is more often one passage than one meaning."""
MOST_RESEMBLANCE = 0.22
"""How alike two senses' contexts may be, as a share of how alike each sense's own are."""
MOST_CLOSE_RESEMBLANCE = 0.3
"""The same without topics, or any word used in two chapters would have two senses."""
DIMENSIONS = 32
PASSAGE = 60
SHORTEST_RUN, MOST_RUNS = 3, 8000
LOCAL = (
    "frame",
    "left",
    "right",
    "left_pair",
    "right_pair",
    "governor",
    "governing_pair",
    "predicate",
)
FEATURE_BITS = 18


def find_senses(state: State, pool: Pool) -> tuple[Ints, Ints]:
    """Return occurrences in the pool that exemplify the senses of words, and the sense of each.

    Grammar, neighbourhood and topic each describe an occurrence in terms of the words that are
    used likewise, so two contexts can be alike with no word in common.
    """
    corpus, terms = state.corpus, state.terms
    counts = np.bincount(pool.entries, minlength=len(pool))
    alone = terms.lengths[pool.rows] == 1
    nouns = alone & among(corpus.token_categories[terms.starts[pool.rows]], *NOUNS)
    common = flags(len(pool), np.argsort(-terms.counts[pool.rows], kind="stable")[:MOST_WORDS])
    eligible = common & nouns & (counts >= LEAST_OCCURRENCES)
    if not eligible.any():
        return np.zeros(0, int), np.zeros(0, np.uint8)
    sample = np.flatnonzero(common[pool.entries])
    entries = (np.cumsum(common, dtype=np.int32) - 1)[pool.entries[sample]]
    asked = np.flatnonzero(eligible[pool.entries[sample]])
    asked = asked[np.argsort(entries[asked], kind="stable")]
    asked = asked[ranks_in_runs(entries[asked]) < MOST_OCCURRENCES]
    around = state.surroundings(pool.starts[sample], pool.ends[sample])

    def view(names: tuple[str, ...]) -> Floats:
        if not names:
            return _centred(_topics(corpus, pool, sample[asked]))
        seen = [getattr(around, name)() for name in names]
        return _centred(_usages(seen, entries, terms.keys[pool.rows[common]], asked))

    views = in_threads(view, [LOCAL, ("near",), ()])
    places = ranks_in_runs(entries[asked])
    words = np.cumsum(places == 0) - 1
    vectors = np.zeros(
        (words[-1] + 1, places.max() + 1, sum(v.shape[1] for v in views)), np.float32
    )
    vectors[words, places] = np.hstack(views) / np.float32(len(views) ** 0.5)
    present = np.zeros(vectors.shape[:2], bool)
    present[words, places] = True
    leanings = np.zeros(present.shape, np.float32)
    leanings[words, places] = signs(corpus.places(pool.starts[sample[asked]]), 1)[:, 0]
    sides = _bisect(vectors, present, leanings)
    halves = sides & present, ~sides & present
    close = vectors[:, :, : -views[-1].shape[1]] * np.float32(1.5**0.5)
    split = (
        _unrelated(vectors, *halves, MOST_RESEMBLANCE)
        & _unrelated(close, *halves, MOST_CLOSE_RESEMBLANCE)
    )[words]
    minor = 2 * (sides & present).sum(axis=1) < present.sum(axis=1)
    senses = 1 + (sides[words, places] == minor[words])
    return sample[asked[split]], senses[split].astype(np.uint8)


def _usages(seen: list[Sightings], entries: Ints, keys: Keys, asked: Ints) -> Floats:
    owners = np.concatenate([sightings.owners for sightings in seen]).astype(np.int32)
    columns = np.concatenate(
        [short_hashes(s.features * len(seen) + n, FEATURE_BITS) for n, s in enumerate(seen)]
    )
    size = len(keys)
    by_term = _counts(entries[owners], columns, (size, 1 << FEATURE_BITS))
    holders = np.bincount(by_term.indices, minlength=1 << FEATURE_BITS)
    useful = np.flatnonzero(holders > 2)
    rarity = np.log1p(size / holders[useful]).astype(np.float32)
    by_term = by_term[:, useful]
    by_term.data = np.log1p(by_term.data) * rarity[by_term.indices]
    # The first direction only tells common features from rare ones.
    directions = leading_directions(unit_rows(by_term), DIMENSIONS + 1, keys)[:, 1:]
    by_occurrence = _counts(owners, columns, (len(entries), 1 << FEATURE_BITS))[asked][:, useful]
    usages: Floats = by_occurrence @ (directions * rarity[:, None])
    return usages


def _topics(corpus: Corpus, pool: Pool, asked: Ints) -> Floats:
    # An empty row before each document keeps its passages from being another's neighbours.
    passages = np.searchsorted(corpus.passages(PASSAGE), pool.starts, "right")
    passages += corpus.document_of(pool.starts)
    by_passage = _counts(passages, pool.entries, (int(passages.max()) + 2, len(pool)))
    rarity = np.log1p(
        len(corpus) / PASSAGE / (1 + np.bincount(by_passage.indices, minlength=len(pool)))
    )
    by_passage.data = rarity.astype(np.float32)[by_passage.indices]
    # Topics are learnt from runs of passages, of which even a large corpus has few enough.
    edges = corpus.passages(PASSAGE * max(SHORTEST_RUN, len(corpus) // PASSAGE // MOST_RUNS))
    runs = np.searchsorted(edges, pool.starts, "right") - 1
    by_run = _counts(runs, pool.entries, (len(edges) - 1, len(pool)))
    by_run.data = np.log1p(by_run.data) * rarity.astype(np.float32)[by_run.indices]
    directions = leading_directions(unit_rows(by_run), DIMENSIONS + 1, corpus.places(edges[:-1]))[
        :, 1:
    ]
    topics = by_passage @ directions
    own = (directions * rarity[:, None].astype(np.float32))[pool.entries[asked]]
    result: Floats = np.zeros_like(own)
    for offset, weight in ((-1, 0.5), (0, 1.0), (1, 0.5)):
        near = passages[asked] + offset
        itself = (by_passage[near, pool.entries[asked]] > 0)[:, None]
        result += np.float32(weight) * (topics[near] - own * itself)
    return result


def _counts(rows: Ints, columns: Ints, shape: tuple[int, int]) -> Matrix:
    return sparse.csr_array((np.ones(len(rows), np.float32), (rows, columns)), shape=shape)


def _unit(vectors: Floats) -> Floats:
    unit: Floats = vectors / (np.sqrt(np.einsum("...i,...i", vectors, vectors))[..., None] + 1e-9)
    return unit


def _centred(vectors: Floats) -> Floats:
    vectors = _unit(vectors)
    return _unit(vectors - vectors.mean(axis=0))


def _sums(vectors: Floats, weights: Floats) -> Floats:
    sums: Floats = (weights[:, None, :].astype(np.float32) @ vectors)[:, 0]
    return sums


def _along(vectors: Floats, directions: Floats) -> Floats:
    lengths: Floats = (vectors @ directions[:, :, None])[..., 0]
    return lengths


def _bisect(vectors: Floats, present: Mask, leanings: Floats) -> Mask:
    """Cut each word's occurrences across their main direction, then settle the cut by 2-means."""
    sizes = present.sum(axis=1, keepdims=True)
    for _ in range(10):
        leanings = (leanings - leanings.sum(axis=1, keepdims=True) / sizes) * present
        leanings = _along(vectors, _unit(_sums(vectors, leanings)))
    sides: Mask = leanings > leanings.sum(axis=1, keepdims=True) / sizes
    for _ in range(4):
        one, other = (_unit(_sums(vectors, side & present)) for side in (sides, ~sides))
        sides = _along(vectors, one - other) > 0
    return sides


def _unrelated(vectors: Floats, one: Mask, other: Mask, most: float) -> Mask:
    sizes = one.sum(axis=1), other.sum(axis=1)
    sums = _sums(vectors, one), _sums(vectors, other)
    between = (sums[0] * sums[1]).sum(axis=1) / np.maximum(sizes[0] * sizes[1], 1)
    within = [
        ((s * s).sum(axis=1) - n) / np.maximum(n * (n - 1), 1)
        for s, n in zip(sums, sizes, strict=True)
    ]
    balanced = np.minimum(*sizes) >= LEAST_SHARE * (sizes[0] + sizes[1])
    coherence = np.sqrt(np.maximum(within[0] * within[1], 0))
    unrelated: Mask = balanced & (between < most * coherence)
    return unrelated
