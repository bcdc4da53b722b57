"""Statistical measures, as pure functions of counts."""

import numpy as np

from epsilon.text.types import Floats, Ints


def association_ratio(together: Floats, first: Floats, second: Floats, total: float) -> Floats:
    """Return log2(N f(xy) / (f(x) f(y))), the mutual information of Church and Hanks (1990).

    >>> association_ratio(np.array([4]), np.array([8]), np.array([8]), 64).tolist()
    [2.0]
    """
    with np.errstate(divide="ignore", invalid="ignore"):
        ratios: Floats = np.log2(total * np.asarray(together, float) / first / second)
    return ratios


def specificity(in_corpus: Floats, in_general: Floats) -> Floats:
    """Return equation 1 of the Epsilon paper, over relative frequencies.

    >>> specificity(np.array([0.5, 0.5]), np.array([0.0, 0.5])).tolist()
    [1.0, 0.0]
    """
    values: Floats = (in_corpus - in_general) / in_corpus
    return values


def wilson_interval(hits: Floats, trials: Floats, z: float = 1.645) -> tuple[Floats, Floats]:
    """Return the bounds of a proportion that its sample supports (Wilson 1927; 90% by default).

    >>> [round(float(bound), 2) for bound in wilson_interval(np.array(3), np.array(3))]
    [0.53, 1.0]
    """
    centre = hits + z * z / 2
    spread = z * np.sqrt(hits * (trials - hits) / np.maximum(trials, 1) + z * z / 4)
    return (centre - spread) / (trials + z * z), (centre + spread) / (trials + z * z)


def logistic(logits: Floats) -> Floats:
    chances: Floats = 1 / (1 + np.exp(-np.clip(logits, -30, 30)))
    return chances


def logit(chances: Floats) -> Floats:
    chances = np.clip(chances, 1e-6, 1 - 1e-6)
    logits: Floats = np.log(chances / (1 - chances))
    return logits


def log_dice(together: Ints, one: Ints | int, other: Ints) -> Floats:
    """Return 14 + log2(2 f(xy) / (f(x) + f(y))), which no corpus's size changes (Rychlý, 2008).

    >>> log_dice(np.array([4, 2]), 4, np.array([4, 4])).tolist()
    [14.0, 13.0]
    """
    scores: Floats = 14 + np.log2(2 * together / (one + np.maximum(other, together)))
    return scores
