"""A syntactic and semantic lexicon, acquired from the corpus (McKee and Maloney)."""

from epsilon.knowledge.facts import Fact
from epsilon.lexicon.catalogue import (
    MEASURES,
    Measure,
    acquire,
    describe,
    lexicon_method,
    unavailable,
)
from epsilon.lexicon.facts import NONE, UNKNOWN

__all__ = [
    "MEASURES",
    "NONE",
    "UNKNOWN",
    "Fact",
    "Measure",
    "acquire",
    "describe",
    "lexicon_method",
    "unavailable",
]
