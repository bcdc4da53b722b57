"""Logistic regressions over cues that each take one of a few named values."""

import json
from collections.abc import Iterable, Sequence
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from epsilon.text.types import Floats, Ints

Weights = dict[str, dict[str, float]]
"""By cue and value. A value that is not here counts for nothing."""
Model = dict[str, Weights]
"""For "introduces" and "defines", of an occurrence, and for "entry", of a term.

"words" names the words that the cues know by their spelling.
"""


class Cue(NamedTuple):
    name: str
    codes: Ints | Floats
    values: Sequence[str]
    """What each code stands for. With none, the codes are a measure, which has one weight."""


def binned(name: str, measured: Floats | Ints, edges: Sequence[float]) -> Cue:
    """Return a measure as the first of some edges that it does not pass.

    >>> cue = binned("length", np.array([1, 7, 99]), [1, 10])
    >>> [cue.values[code] for code in cue.codes]
    ['1', '10', 'more']
    """
    codes = np.searchsorted(np.array(edges, np.float32), measured).astype(np.uint8)
    return Cue(name, codes, [*(f"{edge:g}" for edge in edges), "more"])


def flag(name: str, holds: Ints) -> Cue:
    return Cue(name, holds.astype(np.uint8), ["no", "yes"])


def crossed(one: Cue, other: Cue) -> Cue:
    values = [f"{a} & {b}" for a in one.values for b in other.values]
    codes = one.codes.astype(np.int16) * len(other.values) + other.codes
    return Cue(f"{one.name} & {other.name}", codes, values)


def log_odds(cues: Iterable[Cue], *regressions: Weights) -> list[Floats]:
    sums = [np.array(weights["bias"][""], np.float32) for weights in regressions]
    for cue in cues:
        for place, weights in enumerate(regressions):
            table = weights.get(cue.name, {})
            own = np.array([table.get(value, 0.0) for value in cue.values or [""]], np.float32)
            sums[place] = sums[place] + (own[cue.codes] if cue.values else own * cue.codes)
    return sums


@cache
def shipped_model() -> Model:
    model: Model = json.loads((files(__package__) / "models" / "glossary.json").read_bytes())
    return model
