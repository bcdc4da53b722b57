"""Compound: propose terms, and fuse each accepted multi-word term into one pseudo-word."""

from dataclasses import replace

import numpy as np

from epsilon.progress import Progress
from epsilon.settings import Settings
from epsilon.stages.base import Selection, Stage, State, Step, fingerprint
from epsilon.stages.rulings import rule
from epsilon.text.arrays import flags, ranges
from epsilon.text.pseudotext import Kind, PseudoWords
from epsilon.text.terms import Terms
from epsilon.text.types import Ints


def _propose(state: State, cycle: int, settings: Settings, progress: Progress) -> State:
    from epsilon.stages.compound import paper, ranking, support

    if settings.method == "paper":
        return replace(state, terms=paper.propose(state, settings))
    if cycle == 1:
        return ranking.propose(state, progress)
    return replace(state, terms=support.propose(state))


def _select(state: State, step: Step) -> Selection:
    rulings = rule(state, step.decisions, step.cycle)
    terms = rulings.terms
    if step.automatic:
        threshold = -np.inf if step.settings.method == "paper" else step.settings.threshold
        passing = terms.listed & (terms.scores >= threshold)
        terms = terms.replace(automatic=terms.automatic | passing)
    chosen = terms.automatic | flags(len(terms), rulings.accepted)
    chosen[rulings.rejected] = False

    def apply() -> State:
        new = chosen & (terms.cycles == 0)
        applied = terms.replace(cycles=np.where(new, np.uint8(step.cycle), terms.cycles))
        return _fuse(replace(state, terms=applied), np.flatnonzero(new))

    return Selection(fingerprint(terms.keys[chosen].tobytes()), apply)


def _fuse(state: State, rows: Ints) -> State:
    """Where occurrences overlap, the one that fuses more symbols wins, then the better attested."""
    corpus, terms, text = state.corpus, state.terms, state.text
    rows = rows[np.argsort(-_strengths(terms)[rows], kind="stable")]
    found = terms.occurrences(rows)
    starts, lengths = terms.occurrence_starts[found], terms.occurrence_lengths[found]
    inner = np.cumsum(flags(len(corpus), ranges(text.starts + 1, text.lengths - 1)), dtype=np.int32)
    sizes = lengths - (inner[starts + lengths - 1] - inner[starts])
    fusing = (sizes > 1) & text.aligned(corpus, starts, lengths)
    if not fusing.any():
        return state
    places = np.zeros(len(terms), np.int32)
    places[rows] = np.arange(len(rows))
    ranks = places[terms.occurrence_terms[found[fusing]]]
    used = flags(len(rows), ranks)
    compounds = PseudoWords.of(Kind.COMPOUND, int(used.sum()), terms=terms.keys[rows[used]])
    text, numbers = text.intern(compounds)
    symbols = numbers[(np.cumsum(used) - 1)[ranks]]
    ranks = ranks + (sizes.max() - sizes[fusing]) * len(rows)
    text = text.rewritten(corpus, starts[fusing], lengths[fusing], symbols, ranks)
    return replace(state, text=text)


def _strengths(terms: Terms) -> Ints:
    # Mutual information alone would let a pair seen twice beat one seen a hundred times.
    return terms.scores * np.log1p(terms.counts)


COMPOUND = Stage("compound", ("method", "threshold", "specificity"), "compound", _propose, _select)
