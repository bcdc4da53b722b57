"""Noun phrases, as far as categories show them."""

import numpy as np

from epsilon.lexicon.entries import Entries
from epsilon.text.category import NOUNS, Category
from epsilon.text.phrases import LONGEST_SKIP, NOWHERE, skip, step
from epsilon.text.types import Ints, Mask

NOMINAL = (*NOUNS, Category.CODE)
MODIFIERS = (Category.ADJECTIVE, Category.PARTICIPLE, Category.GERUND)
PREPOSITIONS = (Category.PREPOSITION, Category.LINK)


def run_end(entries: Entries, tokens: Ints, direction: int, over: Mask) -> Ints:
    """Move each token on for as long as the next is one of some words."""
    tokens = tokens.copy()
    moving = np.arange(len(tokens))
    for _ in range(LONGEST_SKIP):
        following = step(entries.corpus, tokens[moving], direction)
        going = entries.holds(over, following)
        moving = moving[going]
        tokens[moving] = following[going]
    return tokens


def beyond(entries: Entries, tokens: Ints, direction: int, over: Mask) -> Ints:
    """Return the nearest token on one side of each that is none of some words."""
    return step(entries.corpus, run_end(entries, tokens, direction, over), direction)


def head_from(entries: Entries, starts: Ints) -> Ints:
    """Return the head of the noun phrase that starts at each token, or `NOWHERE`."""
    corpus = entries.corpus
    nominal = entries.of_kind(*NOMINAL)
    heads = skip(corpus, starts, 1, (Category.DETERMINER, Category.NUMBER, *MODIFIERS))
    heads[~entries.holds(nominal, heads)] = NOWHERE
    if corpus.head_first:
        return heads
    return run_end(entries, heads, 1, nominal | entries.tagged(entries.grammar.possessive_tags))


def phrase_before(entries: Entries, lasts: Ints) -> tuple[Ints, Ints]:
    """Return the head of the noun phrase that ends at each token, and the token before it."""
    corpus = entries.corpus
    nominal = entries.of_kind(*NOMINAL)
    heads = lasts
    if corpus.head_first:
        heads = run_end(entries, skip(corpus, lasts, -1, (Category.ADJECTIVE,)), -1, nominal)
    heads = np.where(entries.holds(nominal, heads), heads, NOWHERE)
    inner = nominal | entries.of_kind(Category.ADJECTIVE, Category.NUMBER)
    firsts = run_end(entries, heads, -1, inner | entries.tagged(entries.grammar.possessive_tags))
    return heads, beyond(entries, firsts, -1, entries.of_kind(Category.DETERMINER))
