"""Shallow patterns around occurrences: phrase edges, lists, and cues such as "such as"."""

from collections.abc import Sequence

import numpy as np

from epsilon.text.arrays import flags, paired
from epsilon.text.category import NOUNS, Category, among
from epsilon.text.corpus import Corpus
from epsilon.text.hashing import hash_strings
from epsilon.text.types import Ints, Mask

NOWHERE = -1
IN_PHRASE = (*NOUNS, Category.CODE, Category.ADJECTIVE, Category.NUMBER, Category.DETERMINER)
LONGEST_SKIP = 5
LONGEST_LIST = 12
LIST_MARKS = (",", "/", "、", "・")
OPENING_BRACKETS = ("(", "（")


def words_like(corpus: Corpus, forms: Sequence[str]) -> Mask:
    """Return, per word, whether its stem is one of a few."""
    return np.isin(corpus.stem_hashes, hash_strings(forms)[0])


def step(corpus: Corpus, tokens: Ints, direction: int) -> Ints:
    """Return the next (1) or previous (-1) token in the same sentence, or `NOWHERE`."""
    crossing = corpus.opens_sentence[tokens + (direction > 0)] | (tokens == NOWHERE)
    return np.where(crossing, NOWHERE, tokens + direction)


def skip(corpus: Corpus, tokens: Ints, direction: int, over: Sequence[Category]) -> Ints:
    """Move each token on until it is of none of the given categories."""
    tokens = tokens.copy()
    moving = np.flatnonzero(tokens != NOWHERE)
    for _ in range(LONGEST_SKIP):
        moving = moving[among(corpus.categories[corpus.words[tokens[moving]]], *over)]
        tokens[moving] = step(corpus, tokens[moving], direction)
        moving = moving[tokens[moving] != NOWHERE]
    return tokens


def word_at(corpus: Corpus, by_word: Ints, tokens: Ints, otherwise: int = NOWHERE) -> Ints:
    """Return a property of the word at each token."""
    return np.where(tokens == NOWHERE, by_word.dtype.type(otherwise), by_word[corpus.words[tokens]])


def cue_ends(corpus: Corpus, cues: Sequence[Sequence[str]], tokens: Ints, direction: int) -> Ints:
    """Return the far end of the cue that is read from each token in a direction, or `NOWHERE`."""
    ends = np.full(len(tokens), NOWHERE)
    for cue in cues:
        places, here = np.arange(len(tokens)), tokens
        for number, word in enumerate(cue[::direction]):
            here = step(corpus, here, direction) if number else here
            spelt = [
                w
                for form in (word, word.capitalize(), word.upper())
                for w in corpus.words_spelt(form)
            ]
            going = word_at(corpus, flags(len(corpus.counts), np.array(spelt, int)), here, 0)
            places, here = places[going], here[going]
        ends[places] = here
    return ends


def listed_pairs(corpus: Corpus, starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
    """Return pairs of spans that follow each other in a list: "A, B", "A or the B", "A (B".

    Where several spans start or end at one token, the longest stands for them.
    """
    marks = words_like(corpus, LIST_MARKS)
    joins = marks | (corpus.categories == Category.CONJUNCTION)
    after = step(corpus, ends - 1, 1)
    opens = word_at(corpus, joins | words_like(corpus, OPENING_BRACKETS), after, 0)
    firsts = np.flatnonzero(opens)
    firsts = firsts[np.lexsort((starts[firsts], ends[firsts]))]
    firsts = firsts[np.unique(ends[firsts], return_index=True)[1]]
    following = step(corpus, after[firsts], 1)
    following = skip(corpus, following, 1, (Category.CONJUNCTION, Category.DETERMINER))
    seconds = longest_starting(starts, ends, following)
    firsts, seconds = firsts[seconds >= 0], seconds[seconds >= 0]
    # "A, B" alone may be two clauses; in a list, B is followed by more of it or by its end.
    beyond = step(corpus, ends[seconds] - 1, 1)
    closes = corpus.categories == Category.PUNCTUATION
    lone_comma = marks[corpus.words[after[firsts]]] & (starts[seconds] - ends[firsts] == 1)
    kept = ~lone_comma | word_at(corpus, joins | closes, beyond, 1)
    kept &= ~word_at(corpus, among(corpus.categories, *NOUNS), beyond, 0)
    return firsts[kept], seconds[kept]


def longest_starting(starts: Ints, ends: Ints, tokens: Ints) -> Ints:
    """Return the longest span that starts at each token, or -1."""
    if not len(starts):
        return np.full(len(tokens), -1)
    order = np.argsort(paired(starts, ends), kind="stable")
    found = order[np.searchsorted(starts[order], tokens, "right") - 1]
    return np.where(starts[found] == tokens, found, -1)


def examples_of_kinds(
    corpus: Corpus, cues: Sequence[Sequence[str]], starts: Ints, ends: Ints
) -> tuple[Ints, Ints]:
    """Return each span listed as an example ("editors such as vi and ed"), and its kind's token."""
    tokens = np.unique(starts)
    before = skip(corpus, step(corpus, tokens, -1), -1, (Category.PUNCTUATION, Category.DETERMINER))
    cued = cue_ends(corpus, cues, before, -1)
    spans = longest_starting(starts, ends, tokens[cued != NOWHERE])
    kinds = skip(corpus, step(corpus, cued[cued != NOWHERE], -1), -1, (Category.PUNCTUATION,))
    spans[~word_at(corpus, among(corpus.categories, *NOUNS), kinds, 0)] = -1
    successors = np.full(len(starts), -1)
    firsts, seconds = listed_pairs(corpus, starts, ends)
    successors[firsts] = seconds
    examples, their_kinds = [], []
    for _ in range(LONGEST_LIST):
        spans, kinds = spans[spans >= 0], kinds[spans >= 0]
        examples.append(spans)
        their_kinds.append(kinds)
        spans = successors[spans]
    return np.concatenate(examples), np.concatenate(their_kinds)
