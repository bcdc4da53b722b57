"""Annotators, which run once for each document, where stages run in every cycle."""

from epsilon.annotators.base import Annotator, annotate
from epsilon.annotators.tagging import tagger

__all__ = ["Annotator", "annotate", "tagger"]
