"""A syntactic and semantic lexicon, acquired from the corpus (McKee and Maloney)."""

from epsilon.lexicon.catalogue import MEASURES, Measure, acquire, describe, unavailable
from epsilon.lexicon.facts import NONE, UNKNOWN, Fact

__all__ = ["MEASURES", "NONE", "UNKNOWN", "Fact", "Measure", "acquire", "describe", "unavailable"]
