"""Facts, and what every measure needs to make them: confidence, examples and an order."""

from collections.abc import Mapping, Sequence

import numpy as np

from epsilon.knowledge.facts import Fact, Span
from epsilon.text.arrays import ranks_in_runs
from epsilon.text.hashing import scramble
from epsilon.text.measures import logistic
from epsilon.text.types import Floats, Ints, Mask

UNKNOWN = "unknown"
"""The value where there is too little evidence for any other."""
NONE = "none"
"""The value of a well-attested verb that has no frame of some kind."""

LEAST_COUNT = 3
"""Twice may be one writer's slip or the tagger's."""
DOUBT = 2
"""Imagined cases against each fact, so that no handful of cases is ever certain."""
EXAMPLES = 3
SHORTLIST = 24
"""Examples are drawn from about this many occurrences, which saves sorting them all."""
_PROBIT = 1.702
"""The scale at which the logistic curve is closest to the normal distribution."""


def share(hits: Floats, trials: Floats) -> Floats:
    shares: Floats = hits / np.maximum(trials, 1)
    return shares


def confidence_above(hits: Floats, trials: Floats, line: Floats | float) -> Floats:
    """Return how sure it is that the true share is above a line, less `DOUBT`.

    The arcsine of a share is close to normal, with a variance that depends on the trials alone.

    >>> confidence_above(np.array([3, 30, 15]), np.array([3, 30, 30]), 0.5).round(2).tolist()
    [0.59, 0.94, 0.44]
    """
    seen, drawn = (np.arcsin(np.sqrt(np.clip(p, 0, 1))) for p in (share(hits, trials), line))
    sure: Floats = logistic(_PROBIT * 2 * np.sqrt(trials) * (seen - drawn)) * hits / (hits + DOUBT)
    return sure


def graded(
    hits: Ints, trials: Ints, lines: tuple[float, float], labels: tuple[str, str, str], least: int
) -> tuple[list[str], Floats]:
    """Label each share as below, between or above two lines, and say how surely."""
    low, high = lines
    shares = share(hits, trials)
    grades = (shares > low).astype(int) + (shares >= high)
    misses = trials - hits
    between = np.minimum(
        confidence_above(hits, trials, low), confidence_above(misses, trials, 1 - high)
    )
    below, above = confidence_above(misses, trials, 1 - low), confidence_above(hits, trials, high)
    confidences = np.choose(grades, [below, between, above]) * (trials >= least)
    values = np.where(trials >= least, np.array(labels)[grades], UNKNOWN)
    return values.tolist(), confidences


def best(merits: Floats, kept: Mask, limit: int | None = None) -> Ints:
    """Return the places that are kept, from the highest merit down."""
    places = np.flatnonzero(kept)
    return places[np.argsort(-merits[places], kind="stable")][:limit]


def examples_of(
    wanted: Ints, owners: Ints, starts: Ints, lengths: Ints | int = 1
) -> list[tuple[Span, ...]]:
    """Return a few spans of each wanted owner, from all over the corpus and the same each time."""
    counts = np.bincount(owners, minlength=int(wanted.max(initial=0)) + 1)
    odds = np.zeros(len(counts), np.float32)
    odds[wanted] = SHORTLIST / np.maximum(counts[wanted], 1)
    lots = (scramble(starts) >> np.uint64(40)).astype(np.float32) / (1 << 24)
    drawn = np.flatnonzero(lots < odds[owners])
    drawn = drawn[np.argsort(owners[drawn] + lots[drawn].astype(float), kind="stable")]
    drawn = drawn[ranks_in_runs(owners[drawn]) < EXAMPLES]
    drawn = drawn[np.lexsort((starts[drawn], owners[drawn]))]
    widths = np.broadcast_to(lengths, starts.shape)[drawn]
    spans = tuple(zip(starts[drawn].tolist(), widths.tolist(), strict=True))
    lows, highs = (np.searchsorted(owners[drawn], edge).tolist() for edge in (wanted, wanted + 1))
    return [spans[low:high] for low, high in zip(lows, highs, strict=True)]


def facts_of(
    measure: str,
    *,
    words: Sequence[str],
    parts: Sequence[str] | str,
    values: Sequence[str] | str,
    counts: Ints,
    trials: Ints | int,
    scores: Floats,
    confidences: Floats,
    figures: Mapping[str, Floats],
    examples: Sequence[tuple[Span, ...]],
) -> list[Fact]:
    """Turn columns into facts. A figure that is not finite becomes None, as a dash in the paper."""
    size = len(words)
    table = np.array(list(figures.values()), float).reshape(len(figures), size).T
    cells = np.where(np.isfinite(table), table.astype(object), np.array(None)).tolist()
    return list(
        map(
            Fact,
            words,
            [parts] * size if isinstance(parts, str) else parts,
            [measure] * size,
            [values] * size if isinstance(values, str) else values,
            counts.astype(int).tolist(),
            np.broadcast_to(trials, size).astype(int).tolist(),
            scores.astype(float).tolist(),
            confidences.astype(float).tolist(),
            [dict(zip(figures, row, strict=True)) for row in cells],
            examples,
        )
    )
