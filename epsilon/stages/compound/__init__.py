"""Compound: propose terms, and fuse each accepted multi-word term into one pseudo-word."""

from dataclasses import replace
from importlib.resources import files

import numpy as np

from epsilon.decisions.matching import match_decisions
from epsilon.knowledge.state import State
from epsilon.methods import checksum
from epsilon.progress import Progress
from epsilon.settings import Settings
from epsilon.stages.base import Part, Selection, Stage, Step
from epsilon.stages.compound.names import longer_names, names_among, whole_names
from epsilon.text.arrays import flags, ranges
from epsilon.text.pseudotext import Kind, PseudoWords
from epsilon.text.terms import Terms
from epsilon.text.types import Ints

REVISIONS = {"default": 3, "paper": 2}
"""Raise a method's number whenever a change to its code can change a result."""


def _method(settings: Settings) -> str:
    name = f"{settings.method} compound {REVISIONS[settings.method]}"
    if settings.method == "paper":
        return name
    return f"{name}, ranker {checksum(files(__name__) / 'models' / 'ranker.json')}"


def _propose(state: State, cycle: int, settings: Settings, progress: Progress) -> State:
    from epsilon.stages.compound import paper, ranking, support

    if settings.method == "paper":
        return replace(state, terms=paper.propose(state, settings))
    if cycle == 1:
        return ranking.propose(state, progress)
    return replace(state, terms=support.propose(state))


def _select(state: State, step: Step) -> Selection:
    matched = match_decisions(state, step.decisions, step.cycle)
    terms = matched.terms
    if step.automatic:
        threshold = -np.inf if step.settings.method == "paper" else step.settings.threshold
        passing = terms.listed & (terms.scores >= threshold)
        terms = terms.replace(automatic=terms.automatic | passing)
    chosen = terms.automatic | flags(len(terms), matched.accepted)
    chosen[matched.rejected] = False
    whole = step.settings.method != "paper"
    while whole and step.automatic:
        names = flags(len(terms), longer_names(state.corpus, terms, np.flatnonzero(chosen)))
        terms = terms.replace(automatic=terms.automatic | names)
        names[matched.rejected] = False
        if not (names & ~chosen).any():
            break
        chosen |= names

    def apply() -> State:
        new = chosen & (terms.cycles == 0)
        applied = terms.replace(cycles=np.where(new, np.uint8(step.cycle), terms.cycles))
        return _fuse(replace(state, terms=applied), np.flatnonzero(new), whole)

    return Selection(apply, lambda: np.array_equal(chosen, terms.cycles > 0))


def _fuse(state: State, rows: Ints, whole: bool) -> State:
    """Where occurrences overlap, the one that fuses more symbols wins, then the better attested.

    With `whole`, a name is not fused where it is a piece of a longer one.
    """
    corpus, terms, text = state.corpus, state.terms, state.text
    rows = rows[np.argsort(-_strengths(terms)[rows], kind="stable")]
    found = terms.occurrences(rows)
    starts, lengths = terms.occurrence_starts[found], terms.occurrence_lengths[found]
    inner = np.cumsum(flags(len(corpus), ranges(text.starts + 1, text.lengths - 1)), dtype=np.int32)
    sizes = lengths - (inner[starts + lengths - 1] - inner[starts])
    fusing = (sizes > 1) & text.aligned(corpus, starts, lengths)
    if whole:
        named = flags(len(terms), names_among(corpus, terms, rows))[terms.occurrence_terms[found]]
        fusing[named] &= whole_names(corpus, starts[named], lengths[named])[1] == lengths[named]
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


COMPOUND = Stage(
    name="compound",
    requires=Part.CORPUS,
    provides=Part.TERMS | Part.TEXT,
    method=_method,
    settings=("method", "threshold", "specificity"),
    queue="compound",
    propose=_propose,
    select=_select,
)
