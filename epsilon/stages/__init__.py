"""The stages of a cycle: pure functions from one state to the next.

This module is all that the layers above may import.
"""

from epsilon.stages.base import Part, Stage, Step
from epsilon.stages.classify import CLASSIFY
from epsilon.stages.compound import COMPOUND
from epsilon.stages.replacement import REPLACEMENT

__all__ = ["STAGES", "Part", "Stage", "Step", "provides"]

STAGES: dict[str, Stage] = {stage.name: stage for stage in (COMPOUND, CLASSIFY, REPLACEMENT)}
"""By name, in the order that a cycle runs them."""


def provides(name: str, part: Part) -> bool:
    """Tell whether the stage of some name, if there is one, provides any of some parts."""
    return name in STAGES and bool(part & STAGES[name].provides)
