"""The stages of a cycle: pure functions from one state to the next."""

from epsilon.stages.base import Stage
from epsilon.stages.classify import CLASSIFY
from epsilon.stages.compound import COMPOUND
from epsilon.stages.replacement import REPLACEMENT

STAGES: tuple[Stage, ...] = (COMPOUND, CLASSIFY, REPLACEMENT)
"""In the order that a cycle runs them."""
