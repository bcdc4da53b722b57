"""A correction to the prior scores, learnt from the verdicts so far. It only orders the queue."""

import numpy as np
from scipy import sparse

from epsilon.knowledge.state import State
from epsilon.text.arrays import group, ranges
from epsilon.text.category import Category
from epsilon.text.hashing import combine
from epsilon.text.measures import logistic, logit
from epsilon.text.sparse import Matrix
from epsilon.text.terms import REASONS, STEPS_PER_LOGIT
from epsilon.text.types import Floats, Ints, Keys

# The spread, in log odds, that each kind of feature is expected to explain.
SPREADS = {
    "head": 1.0,
    "modifier": 1.0,
    "word": 0.9,
    "pair": 0.6,
    "pattern": 0.7,
    "shape": 0.5,
    "topic": 0.3,
    "document": 0.7,
    "number": 0.25,
    "bias": 0.5,
}
TOPIC = 400
"""Tokens. Specialists care more for some passages than for others."""
MOST_PLACES = 30
"""Occurrences of a term that say where it belongs."""
STEPS = 60


class Learner:
    """Features are gathered once, so that fitting after each verdict takes milliseconds."""

    def __init__(self, state: State, rows: Ints, paper: bool) -> None:
        terms = state.terms
        self.keys = terms.keys[rows]
        scores = terms.scores[rows].astype(np.float64)
        # Mutual information is no chance, but its order is kept until verdicts say better.
        self.priors = (scores - 8) / 4 if paper else logit(np.clip(scores, 0.005, 0.995))
        numbers = [self.priors - self.priors.mean(), np.log(terms.counts[rows]) - 1]
        evidence = (terms.evidence(reason) for reason in REASONS)
        numbers += [values[rows] / STEPS_PER_LOGIT for values in evidence if values is not None]
        dense = np.column_stack(
            [np.full(len(rows), SPREADS["bias"]), np.array(numbers).T * SPREADS["number"]]
        )
        self._features = sparse.hstack(
            [sparse.csr_array(dense), _lexical(state, rows)], format="csr"
        )

    def chances(self, judged: Ints, accepted: Floats) -> Floats:
        """Return every row's chance of acceptance, given the verdicts on some of them."""
        if not len(judged):
            return logistic(self.priors)
        seen = self._features[judged]
        used, columns = np.unique(seen.indices, return_inverse=True)
        seen = sparse.csr_array((seen.data, columns, seen.indptr), shape=(len(judged), len(used)))
        weights = np.zeros(self._features.shape[1])
        weights[used] = _fit(seen, self.priors[judged], accepted)
        return logistic(self.priors + self._features @ weights)


def _fit(features: Matrix, offsets: Floats, labels: Floats) -> Floats:
    """Minimise log loss plus half the squared weights, by conjugate gradients.

    The step uses the loss's greatest curvature, so it can be short but never diverges.
    """
    transposed = features.T.tocsr()
    weights = np.zeros(features.shape[1])
    logits, direction, previous = offsets.copy(), weights, None
    for _ in range(STEPS):
        gradient = transposed @ (logistic(logits) - labels) + weights
        if gradient @ gradient < 1e-4:
            break
        keep = (
            0
            if previous is None
            else max(gradient @ (gradient - previous) / (previous @ previous), 0)
        )
        direction, previous = keep * direction - gradient, gradient
        moves = features @ direction
        size = -(gradient @ direction) / (moves @ moves / 4 + direction @ direction)
        weights, logits = weights + size * direction, logits + size * moves
    return weights


def _lexical(state: State, rows: Ints) -> Matrix:
    corpus, terms = state.corpus, state.terms
    starts, lengths = terms.starts[rows], terms.lengths[rows].astype(np.int32)
    everyone = np.arange(len(rows))
    owners = np.repeat(everyone, lengths)
    words = corpus.words[ranges(starts, lengths)]
    stems = corpus.stem_hashes[words]
    content = corpus.categories[words] != Category.LINK
    paired = np.flatnonzero(owners[1:] == owners[:-1])
    firsts = np.cumsum(lengths) - lengths
    heads = corpus.head_words(starts, lengths)
    modifiers = words[firsts + (lengths - 1) * corpus.head_first]
    places = np.arange(len(words)) - firsts[owners]

    found = terms.occurrences(rows)
    order = np.argsort(rows)
    users = order[np.searchsorted(rows[order], terms.occurrence_terms[found])]
    counts = terms.counts[rows]
    sampled = terms.occurrence_starts[found] % np.maximum(counts // MOST_PLACES, 1)[users] == 0
    users, tokens = users[sampled], terms.occurrence_starts[found[sampled]]
    shares = 1 / np.maximum(np.bincount(users, minlength=len(rows)), 1)[users]

    families: dict[str, tuple[Ints, Keys, Floats | float]] = {
        "head": (everyone, corpus.stem_hashes[heads], 1.0),
        "modifier": (everyone, corpus.stem_hashes[modifiers], 1.0),
        "word": (owners[content], stems[content], 1.0),
        "pair": (owners[paired], combine(stems[paired], stems[paired + 1]), 1.0),
        "pattern": (
            everyone,
            np.add.reduceat(combine(corpus.categories[words], places), firsts),
            1.0,
        ),
        "shape": (everyone, combine(corpus.shapes[heads], corpus.shapes[modifiers]), 1.0),
        "topic": (users, np.searchsorted(corpus.passages(TOPIC), tokens, "right"), shares),
        "document": (users, corpus.document_of(tokens), shares),
    }
    parts = []
    for name, (holders, features, values) in families.items():
        columns = group(features)
        data = np.broadcast_to(values * SPREADS[name], len(holders))
        parts.append(
            sparse.csr_array((data, (holders, columns.numbers)), shape=(len(rows), len(columns)))
        )
    return sparse.hstack(parts, format="csr")
