"""Find where sentences start, from punctuation and from each document's layout."""

from collections.abc import Callable

import numpy as np

from epsilon.language.cutting import Cut
from epsilon.text.types import Ints, Mask

LONGEST_SENTENCE = 300
"""In tokens. Anything longer is a list or a table, and is broken up to bound later work."""

WRAP_WIDTHS = (20, 160)
"""In characters. Narrower lines are a list; wider ones were never wrapped."""
WIDTH_QUANTILE = 0.8
"""The line length that stands for a document's width, below its few overlong lines."""
FULL_LINE = 0.7
"""The share of the width from which a line may have ended for lack of room."""
RAGGED_LINE = 0.4
"""The same before a word in lower case, since people who wrap by hand leave short lines."""
RUNNING_ON = 0.4
"""The share of a wrapped document's full lines, at least, that stop in mid-sentence."""

COLUMN_GAP = 6
"""Spaces that part the columns of a table. Justified prose has fewer."""

_CLOSERS = frozenset(")]}\"'”’»") | {"''"}
_BULLETS = frozenset("*-+•·‣◦")
_RULE = 4
"""Repeats of a mark that make a line under a heading or in a table."""


def sentence_starts(cut: Cut, dangling: frozenset[str], flowing: Mask) -> Ints:
    """Return the first token of each sentence, then the number of tokens.

    `dangling` holds words that cannot end a sentence, such as articles. `flowing` tells,
    per document, whether a single line end is a mere space.
    """

    def tokens_that(test: Callable[[str], bool]) -> Mask:
        table = np.fromiter(map(test, cut.forms), bool, len(cut.forms))
        found: Mask = table[cut.ids] & ~cut.code
        return found

    if not len(cut.ids):
        return np.zeros(1, np.int32)
    initials = np.array(cut.forms, "U1")
    lower = np.strings.islower(initials)[cut.ids]
    upper = np.strings.isupper(initials)[cut.ids]
    spaced = cut.starts != previous(cut.ends)
    closer = tokens_that(_CLOSERS.__contains__) & ~spaced

    def follows(mark: Mask) -> Mask:
        for _ in range(2):
            mark = mark | (previous(mark) & closer)
        found: Mask = previous(mark) & spaced
        return found

    stop = tokens_that(".".__eq__)
    initial = tokens_that(lambda form: len(form) == 1 and form.isupper())
    # "John F. Kennedy" runs on, but "written in C. The" does not.
    named = previous(previous(upper) | previous(stop) | (cut.breaks == 2))
    stop &= ~(previous(initial) & ~spaced & named)
    stopped = follows(stop) | (follows(tokens_that(lambda form: form[0] in "?!")) & ~lower)

    starts = stopped | (cut.breaks == 2)
    heads = np.flatnonzero(cut.breaks)
    open_ended = previous(tokens_that(dangling.__contains__))[heads]
    rule = tokens_that(lambda f: len(f) >= _RULE and f[0] == f[-1] and not f.strip("=-~^*#+_"))
    item = (tokens_that(_BULLETS.__contains__) | rule | previous(rule))[heads]
    # Where no word is in lower case, case is no evidence of a new sentence.
    lowers = np.diff(np.concatenate([[0], np.cumsum(lower, dtype=np.int32)])[cut.documents()])
    continues = lower[heads] | (upper[heads] & (lowers == 0)[cut.document_of(heads)])
    # "6 that" goes on from the line before, where "6. That" or "6 Results" starts afresh.
    digit = np.strings.isdigit(initials)[cut.ids[heads]]
    continues |= digit & lower.take(heads + 1, mode="clip")
    wrapped = _wrapped(cut, heads, continues & ~stopped[heads], open_ended)
    wrapped |= flowing[cut.document_of(heads)]
    starts[heads] |= item | ~(wrapped | open_ended)
    starts[_descriptions(cut, heads, starts)] = True
    return cap_sentences(np.append(np.flatnonzero(starts), [len(starts)]))


def _descriptions(cut: Cut, heads: Ints, starts: Mask) -> Ints:
    """Return the tokens that start a table's cell, or the text beside or below "-a, --all"."""
    gaps = cut.starts - previous(cut.ends)
    wide = np.flatnonzero((gaps > 1) & (cut.breaks == 0))
    lines, first = np.unique(np.searchsorted(heads, wide) - 1, return_index=True)
    is_flag = np.array([len(form) > 1 and form[0] == "-" for form in cut.forms], bool)
    is_option = is_flag[cut.ids[heads]] & starts[heads]
    below = heads[1:][is_option[:-1] & is_flag[cut.ids[heads[1:] - 1]]]
    return np.concatenate([wide[first][is_option[lines]], below, wide[gaps[wide] >= COLUMN_GAP]])


def cap_sentences(edges: Ints) -> Ints:
    """Break up sentences of over `LONGEST_SENTENCE` tokens."""
    long = np.flatnonzero(np.diff(edges) > LONGEST_SENTENCE)
    extra = [np.arange(edges[i], edges[i + 1], LONGEST_SENTENCE)[1:] for i in long]
    return np.sort(np.concatenate([edges, *extra])).astype(np.int32)


def previous(values: Ints) -> Ints:
    """Return, for each token, the value of the one before it."""
    return np.concatenate([np.zeros_like(values[:1]), values[:-1]])


def _wrapped(cut: Cut, heads: Ints, continues: Mask, open_ended: Mask) -> Mask:
    """Return, for the first token of each line, whether the line before only ran out of room."""
    length = cut.ends[heads - 1] - previous(cut.starts[heads])
    reach = length + 1 + cut.ends[heads] - cut.starts[heads]
    inner = cut.breaks[heads] == 1
    document = cut.document_of(heads)
    documents = len(cut.origins) - 1

    counts = np.bincount(document[inner], minlength=documents)
    ordered = np.append(length[inner][np.lexsort((length[inner], document[inner]))], [0])
    width = ordered[np.cumsum(counts) - counts + (counts * WIDTH_QUANTILE).astype(int)]

    full = inner & (reach >= FULL_LINE * width[document])
    running = np.bincount(document[full & (continues | open_ended)], minlength=documents)
    is_wrapped = running >= RUNNING_ON * np.bincount(document[full], minlength=documents)
    is_wrapped &= (width >= WRAP_WIDTHS[0]) & (width <= WRAP_WIDTHS[1])
    ragged = continues & (reach >= RAGGED_LINE * width[document])
    wrapped: Mask = is_wrapped[document] & (full | ragged)
    return wrapped
