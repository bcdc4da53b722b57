"""The inner structure of compounds: [[output field] separator] or [output [field separator]]."""

import numpy as np

from epsilon.text.arrays import best_of_groups, find, ranges, take_or
from epsilon.text.corpus import Corpus
from epsilon.text.terms import Terms
from epsilon.text.types import Floats, Ints


def splits(corpus: Corpus, terms: Terms, rows: Ints) -> Ints:
    """Return how many tokens the first of each term's two parts has; 0 for a lone word."""
    cuts = span_splits(corpus, terms, *terms.spans(rows))
    recorded = terms.evidence("split")
    if recorded is None:
        return cuts
    usable = (recorded[rows] > 0) & (recorded[rows] < terms.lengths[rows])
    return np.where(usable, recorded[rows], cuts)


def span_splits(corpus: Corpus, terms: Terms, starts: Ints, lengths: Ints) -> Ints:
    """Cut at a preposition, or else where the parts are best attested as terms of their own."""
    lengths = lengths.astype(np.int32)
    spans = np.repeat(np.arange(len(starts)), lengths - 1)
    cuts = ranges(np.ones(len(starts), np.int32), lengths - 1)
    merits = _attestation(corpus, terms, starts[spans], cuts)
    merits += _attestation(corpus, terms, starts[spans] + cuts, lengths[spans] - cuts)
    # On a tie, a modifier applies to all that follows it.
    merits -= 1e-3 * cuts * (-1 if corpus.head_first else 1)
    best = take_or(cuts, best_of_groups(spans, len(starts), merits), 0)
    links = corpus.links(starts, lengths)
    return np.where(links < lengths, links, best)


def _attestation(corpus: Corpus, terms: Terms, starts: Ints, lengths: Ints) -> Floats:
    """Return how well each span is attested as a term of its own; 0 for a lone word."""
    merits = np.zeros(len(starts))
    longer = np.flatnonzero(lengths > 1)
    rows = find(terms.keys, corpus.keys(starts[longer], lengths[longer]))
    known = rows[rows >= 0]
    attested = np.log1p(terms.counts[known]) * (0.1 + np.minimum(terms.scores[known], 1))
    merits[longer[rows >= 0]] = attested * (lengths[longer[rows >= 0]] - 1)
    return merits
