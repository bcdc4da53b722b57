"""Keep names whole: "New York City" is not "New York" and a city."""

import numpy as np

from epsilon.language.lookup import LONGEST_TERM
from epsilon.text.arrays import find, ranges
from epsilon.text.category import Category
from epsilon.text.corpus import Corpus
from epsilon.text.shapes import Shape
from epsilon.text.terms import Terms
from epsilon.text.types import Ints, Mask

LEAST_WHOLE = 2
"""Two names that meet once may only be neighbours: "gave New York John Lindsay"."""


def longer_names(corpus: Corpus, terms: Terms, rows: Ints) -> Ints:
    """Return the candidates that are the whole of a name of which one of some terms is a piece."""
    found = terms.occurrences(names_among(corpus, terms, rows))
    starts, lengths = terms.occurrence_starts[found], terms.occurrence_lengths[found]
    whole_starts, whole_lengths = whole_names(corpus, starts, lengths)
    longer = np.flatnonzero(whole_lengths > lengths)
    longer = longer[np.unique(whole_starts[longer], return_index=True)[1]]
    wholes = find(terms.keys, corpus.keys(whole_starts[longer], whole_lengths[longer]))
    wholes, counts = np.unique(wholes[wholes >= 0], return_counts=True)
    return names_among(corpus, terms, wholes[(counts >= LEAST_WHOLE) & terms.listed[wholes]])


def names_among(corpus: Corpus, terms: Terms, rows: Ints) -> Ints:
    """Return those of some terms that have several words, and are shown as names."""
    rows = rows[terms.lengths[rows] > 1]
    starts, lengths = terms.spans(rows)
    others = ~_in_names(corpus, ranges(starts, lengths))
    return np.delete(rows, np.repeat(np.arange(len(rows)), lengths)[others])


def whole_names(corpus: Corpus, starts: Ints, lengths: Ints) -> tuple[Ints, Ints]:
    """Extend each span over the words of a name on either side of it."""
    lows, highs = starts.copy(), starts + lengths
    for edges, side in ((lows, -1), (highs, 1)):
        growing = np.arange(len(starts))
        for _ in range(LONGEST_TERM):
            growing = growing[~corpus.opens_sentence[edges[growing]]]
            growing = growing[_in_names(corpus, edges[growing] - (side < 0))]
            edges[growing] += side
    return lows, highs - lows


def _in_names(corpus: Corpus, tokens: Ints) -> Mask:
    words = corpus.words[tokens]
    capitalised = corpus.shapes[words] & (Shape.CAPITAL | Shape.UPPER) == Shape.CAPITAL
    named: Mask = capitalised & (corpus.categories[words] == Category.NAME)
    return named
