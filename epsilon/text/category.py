"""Word categories: all that a stage knows of any language's tags."""

from enum import IntEnum

import numpy as np

from epsilon.text.types import Ints, Mask


class Category(IntEnum):
    NOUN = 0
    NAME = 1
    ADJECTIVE = 2
    GERUND = 3
    PARTICIPLE = 4
    VERB = 5
    ADVERB = 6
    LINK = 7
    """The preposition that builds terms: "of", "de", "の"."""
    PREPOSITION = 8
    DETERMINER = 9
    CONJUNCTION = 10
    """Coordinating only."""
    PRONOUN = 11
    NUMBER = 12
    CODE = 13
    """Flags, paths, addresses, calls and inline code: nouns to the grammar, but not words."""
    PUNCTUATION = 14
    OTHER = 15
    """Auxiliaries, modals, particles, subordinators and the rest."""


LETTERS = "NMAGPVROIDCQUSZX"
"""The letter that stands for each category, in order, in a language's term pattern."""

NOUNS = (Category.NOUN, Category.NAME)
VERBS = (Category.VERB, Category.GERUND, Category.PARTICIPLE)
CONTENT = (*NOUNS, *VERBS, Category.ADJECTIVE, Category.ADVERB, Category.CODE)
CLASSABLE = (*NOUNS, Category.CODE, Category.ADJECTIVE, Category.VERB)
"""The categories of the words that can be members of classes."""
_PARTS_OF_SPEECH = dict.fromkeys(NOUNS, "noun") | dict.fromkeys(VERBS, "verb")


def part_of_speech(category: int) -> str:
    return _PARTS_OF_SPEECH.get(Category(category), Category(category).name.lower())


PART_NAMES = [part_of_speech(category) for category in Category]


def among(categories: Ints, *wanted: Category) -> Mask:
    """Return which of the categories are wanted."""
    table = np.zeros(len(Category), bool)
    table[list(wanted)] = True
    return table[categories]
