"""Compounds over classes: "field separator" and {field, record} vouch for "record separator"."""

import numpy as np

from epsilon.knowledge.state import State
from epsilon.stages.compound.ranking import SCORE_STEPS
from epsilon.text.arrays import best_of_groups, find, group, take_or, totals
from epsilon.text.classes import outermost
from epsilon.text.hashing import combine
from epsilon.text.measures import logistic, logit
from epsilon.text.structure import span_splits
from epsilon.text.terms import Terms
from epsilon.text.types import Ints, Keys

SUPPORT_WEIGHT = 0.35
"""Log odds added for the first sibling; each further one adds less."""
LOWEST_SUPPORTED = 0.05
"""No support would lift a lower score near acceptance, so the long tail is left alone."""


def propose(state: State) -> Terms:
    """Raise each candidate that differs from applied terms only by a classmate in one part.

    The pattern is evidence alone: what is proposed is still the attested sequence of words.
    """
    corpus, terms = state.corpus, state.terms
    priors = terms.priors
    applied = terms.cycles > 0
    rows = np.flatnonzero((terms.lengths > 1) & (applied | (priors >= LOWEST_SUPPORTED)))
    starts, lengths = terms.spans(rows)
    cuts = span_splits(corpus, terms, starts, lengths)
    parts = [corpus.keys(starts, cuts), corpus.keys(starts + cuts, lengths - cuts)]
    # Only a term that stood without support gives any, or support would feed on itself.
    vouching = applied[rows] & (priors[rows] >= terms.scores[rows])
    siblings = np.zeros(len(terms), np.int32)
    witnesses = np.zeros(len(terms), np.uint64)
    for side in (0, 1):
        classes = _classes_of(state, parts[side])
        classed = np.flatnonzero(classes >= 0)
        patterns = group(combine(classes[classed], parts[1 - side][classed]))
        members = rows[classed]
        counts = totals(patterns.numbers[vouching[classed]], len(patterns)).astype(np.int32)
        merits = np.where(vouching[classed], priors[members], -1)
        best = members[best_of_groups(patterns.numbers, len(patterns), merits)]
        lent = counts[patterns.numbers] * ~applied[members]
        siblings[members] += lent
        witnesses[members[lent > 0]] = terms.keys[best[patterns.numbers[lent > 0]]]

    raised = logistic(logit(priors) + SUPPORT_WEIGHT * np.log2(1 + siblings, dtype=np.float32))
    scores = np.where(siblings > 0, np.round(raised * SCORE_STEPS) / SCORE_STEPS, priors)
    if (known := terms.evidence("witness")) is not None:
        witnesses = np.where(applied, known, witnesses)
    scores = np.where(applied, terms.scores, scores)
    return terms.with_evidence(witness=witnesses, prior=priors).replace(scores=scores)


def _classes_of(state: State, keys: Keys) -> Ints:
    pairs = sorted(
        (member.key, place)
        for place, grouping in enumerate(outermost(state.classes.applied))
        for member in grouping.members
    )
    members, places = np.array(pairs, np.uint64).reshape(-1, 2).T
    return take_or(places.astype(np.int32), find(members, keys), -1)
