"""Fit the tagger's weights: softmax regression by AdaGrad, one pass after the other."""

from dataclasses import dataclass

import numpy as np

from epsilon.language.features import OFFSETS, Layout, second_features
from epsilon.language.model import SCALE, Model, Table
from epsilon.language.scoring import CLOSE_CALL, choose, verb_tags
from epsilon.text.types import Floats, Ints, Keys

_DAMPING = 0.1
"""Keeps AdaGrad from taking a full step on a gradient that is next to nothing."""


@dataclass(frozen=True)
class Schedule:
    epochs: int
    batch: int
    rate: float
    second_rate: float
    dropout: float
    """The share of features hidden at each step, so that no single one is relied on."""
    min_count: int
    """Rarer features get no weights."""
    min_weight: int
    """Smaller stored weights become zero, which makes the table compress."""


def learn(model: Model, layout: Layout, gold: Ints, fixed: Ints, schedule: Schedule) -> Table:
    """Return what to add to a model's weights for it to give tokens their gold tags."""
    random = np.random.default_rng(0)
    free = np.flatnonzero(fixed < 0)
    features = [
        keys[layout.row[layout.places[free] + offset]]
        for offset in OFFSETS
        for keys in layout.first_features(offset).values()
    ]
    start = np.zeros((len(free), len(model.tags)), np.float32)
    first, scores = _fit(model, features, start, gold[free], schedule, schedule.rate, random)

    choices = choose(np.rint(scores * SCALE).astype(np.int16))
    tags = fixed.copy()
    tags[free] = choices.best
    close = choices.lead < CLOSE_CALL
    tokens = free[close]
    features = second_features(layout, tags, verb_tags(model), tokens, choices.rival[close])
    second, _ = _fit(
        model, features, scores[close], gold[tokens], schedule, schedule.second_rate, random
    )
    return first.plus(second)


def _fit(
    model: Model,
    features: list[Keys],
    start: Floats,
    gold: Ints,
    schedule: Schedule,
    rate: float,
    random: np.random.Generator,
) -> tuple[Table, Floats]:
    """Return changes to the weights, and the scores that the last epoch saw.

    Those scores were made with features hidden, so they err about as often as on unseen text.
    """
    from scipy.sparse import csr_array

    counted = [np.unique(keys, return_counts=True) for keys in features]
    keys = np.unique(np.concatenate([found[n >= schedule.min_count] for found, n in counted]))
    index = Table(keys, np.zeros(len(keys), np.int8))
    rows = np.stack([index.rows(column) for column in features], axis=1)
    before = np.zeros((len(keys) + 1, len(model.tags)), np.float32)
    before[:-1] = model.weights.get(keys) / SCALE
    weights, squares = before.copy(), np.full_like(before, _DAMPING)
    seen = start.copy()
    slot = np.zeros(len(weights), np.int32)
    for epoch in range(schedule.epochs):
        step = np.float32(rate * (1 - epoch / schedule.epochs / 2))
        order = random.permutation(len(gold))
        for low in range(0, len(order), schedule.batch):
            batch = order[low : low + schedule.batch]
            active = rows[batch].ravel()
            slot[active] = np.arange(len(active))
            used = active[slot[active] == np.arange(len(active))]
            slot[used] = np.arange(len(used))
            shown = (random.random(len(active)) >= schedule.dropout) & (active < len(keys))
            design = csr_array(
                (
                    shown / np.float32(1 - schedule.dropout),
                    slot[active],
                    np.arange(0, len(active) + 1, len(features)),
                ),
                shape=(len(batch), len(used)),
            )
            local = weights.take(used, axis=0)
            seen[batch] = scores = start[batch] + design @ local
            error = np.exp(scores - scores.max(axis=1, keepdims=True))
            error /= error.sum(axis=1, keepdims=True)
            error[np.arange(len(batch)), gold[batch]] -= 1
            gradient = design.T @ error
            squares[used] = total = squares.take(used, axis=0) + gradient * gradient
            weights[used] = local - step * gradient / np.sqrt(total)
    change = np.rint((weights - before)[:-1] * SCALE).clip(-127, 127).astype(np.int8)
    change[np.abs(change) < schedule.min_weight] = 0
    kept = change.any(axis=1)
    return Table(keys[kept], change[kept]), seen
