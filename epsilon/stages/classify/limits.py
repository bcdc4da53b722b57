"""How large a class may grow before it stops meaning anything."""

from epsilon.text.category import NOUNS, among
from epsilon.text.corpus import Corpus

LARGEST_SHARE = 0.08
"""Of the corpus's noun tokens. Unchecked, classes chain until one holds most of them."""
ALWAYS_ALLOWED = 100
"""Tokens. In a few pages of text, any two frequent words would pass the share."""


def most_tokens(corpus: Corpus) -> float:
    nouns = int(corpus.counts[among(corpus.categories, *NOUNS)].sum())
    return max(LARGEST_SHARE * nouns, ALWAYS_ALLOWED)
