"""Choose tags: five table look-ups a token, then a second look at the close calls."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from epsilon.language.features import OFFSETS, Layout, second_features
from epsilon.language.model import SCALE, Model, Table
from epsilon.text.types import Ints, Keys, Mask

CLOSE_CALL = 3 * SCALE
"""A lead in log-odds beyond which the second pass almost never changes the tag."""

_BLOCK = 1 << 13
"""Tokens scored at a time, so that their scores stay in the processor's cache."""
_LOWEST = np.iinfo(np.int16).min


@dataclass(frozen=True)
class Choices:
    """Per token, the best tag, the runner-up, and the lead of one over the other."""

    best: Ints
    rival: Ints
    lead: Ints


def choose(scores: Ints) -> Choices:
    scores = scores.copy()
    rows = np.arange(len(scores))
    best = scores.argmax(axis=1)
    top = scores[rows, best]
    scores[rows, best] = _LOWEST
    rival = scores.argmax(axis=1)
    return Choices(best, rival, top - scores[rows, rival])


def verb_tags(model: Model) -> Mask:
    return np.array([tag.startswith(("V", "MD", "AUX")) for tag in model.tags])


def predict(model: Model, layout: Layout, fixed: Ints) -> tuple[Ints, Ints]:
    """Return each token's tag and its lead. `fixed` gives tags known already, or else -1."""
    tables = [_total(model.weights, layout.first_features(o).values()) for o in OFFSETS]
    tags = fixed.astype(np.int16)
    leads = np.full(len(tags), np.iinfo(np.int16).max, np.int16)
    free = np.flatnonzero(fixed < 0)
    close, rivals, close_scores = [], [], []
    for low in range(0, len(free), _BLOCK):
        tokens = free[low : low + _BLOCK]
        places = layout.places[tokens]
        scores = np.zeros((len(tokens), len(model.tags)), np.int16)
        for offset, table in zip(OFFSETS, tables, strict=True):
            scores += table.take(layout.row.take(places + offset), axis=0)
        first = choose(scores)
        tags[tokens], leads[tokens] = first.best, first.lead
        unsure = first.lead < CLOSE_CALL
        close.append(tokens[unsure])
        rivals.append(first.rival[unsure])
        close_scores.append(scores[unsure])
    if close:
        tokens = np.concatenate(close)
        features = second_features(layout, tags, verb_tags(model), tokens, np.concatenate(rivals))
        second = choose(np.concatenate(close_scores) + _total(model.weights, features))
        tags[tokens], leads[tokens] = second.best, second.lead
    return tags, leads


def _total(weights: Table, features: Iterable[Keys]) -> Ints:
    first, *rest = features
    total = weights.get(first).astype(np.int16)
    for keys in rest:
        total += weights.get(keys)
    return total
