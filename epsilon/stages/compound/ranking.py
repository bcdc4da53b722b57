"""The default Compound: every candidate, scored by its chance of being accepted."""

from collections.abc import Callable, Iterable
from dataclasses import replace

import numpy as np

from epsilon.knowledge.state import State
from epsilon.progress import Progress
from epsilon.stages.compound.abbreviations import long_forms
from epsilon.stages.compound.candidates import candidate_terms
from epsilon.stages.compound.features import Feature, Measures
from epsilon.stages.compound.network import Ranker, shipped_ranker
from epsilon.text.measures import logistic
from epsilon.text.terms import REASONS, STEPS_PER_LOGIT, Terms
from epsilon.text.types import Floats, Ints
from epsilon.workers import in_threads, together

ROWS_AT_ONCE = 16_384
"""So that a block of features stays in the processor's cache."""
SCORE_STEPS = 1 << 14
"""Scores are rounded, so that the last bits of a processor's arithmetic cannot reorder them."""


def propose(state: State, progress: Progress) -> State:
    progress("Compound", 0, 3)
    # The measures will need to know the boilerplate, which owes nothing to the candidates.
    terms, _ = together(
        lambda: candidate_terms(state.corpus, state.language), lambda: state.corpus.boilerplate
    )
    progress("Compound", 1, 3)
    measures = Measures.of(state.corpus, terms, state.language)
    progress("Compound", 2, 3)
    terms = rank(measures, shipped_ranker())
    progress("Compound", 3, 3)
    return replace(state, terms=terms.replace(long_forms=long_forms(state.corpus, terms)))


def rank(measures: Measures, ranker: Ranker) -> Terms:
    """Score each candidate on its own, then again beside its relatives' scores."""
    reasons = {reason: np.zeros(len(measures.terms), np.int8) for reason in REASONS}
    first = first_look(measures, ranker, reasons)
    logits = _judge(measures, ranker, " family", measures.family_features(first), reasons)
    listed = measures.terms.listed & ~measures.fragments()
    # What occurs only in another language's sentences has no usage to be judged by.
    used = measures.usage["repeated_passage"] < 1
    scores = np.round(logistic(logits) * SCORE_STEPS) / SCORE_STEPS * used
    return measures.terms.replace(scores=scores * listed, listed=listed).with_evidence(**reasons)


def first_look(measures: Measures, ranker: Ranker, reasons: dict[str, Ints]) -> Floats:
    return _judge(measures, ranker, "", measures.features, reasons)


def _judge(
    measures: Measures,
    ranker: Ranker,
    look: str,
    features: Callable[[Ints, str], Iterable[Feature]],
    reasons: dict[str, Ints],
) -> Floats:
    logits = np.zeros(len(measures.terms), np.float32)

    def judge(block: tuple[str, Ints]) -> None:
        kind, rows = block
        logits[rows], moves = ranker[kind + look].judge(features(rows, kind))
        for reason in moves.keys() & reasons.keys():
            reasons[reason][rows] = np.clip(np.round(moves[reason] * STEPS_PER_LOGIT), -99, 99)

    blocks = [
        (kind, rows[low : low + ROWS_AT_ONCE])
        for kind, rows in measures.rows_by_kind().items()
        for low in range(0, len(rows), ROWS_AT_ONCE)
    ]
    in_threads(judge, blocks)
    return logits
