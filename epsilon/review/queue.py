"""What to put before the specialist next."""

from typing import TYPE_CHECKING

import numpy as np

from epsilon.errors import check_choice
from epsilon.knowledge.models import Proposal
from epsilon.text.arrays import find, flags
from epsilon.text.types import Ints
from epsilon.views.view import KINDS, Knowledge

if TYPE_CHECKING:
    from epsilon.review.learner import Learner

QUEUES = (*KINDS, "term", "class", "synonym", "definition")
"""A "term" queue has compounds and words together."""
LEARNT_ROWS = 30_000
"""The best candidates, which verdicts re-rank. The rest follow in their first order."""


def queue(knowledge: Knowledge, kind: str, limit: int | None) -> list[Proposal]:
    """Return proposals without a verdict, those that an unattended run accepted included."""
    check_choice("queue", kind, QUEUES)
    if kind == "class":
        return [Proposal("class", c.label, c.score, c) for c in knowledge.taxonomy.undecided(limit)]
    if kind == "definition":
        from epsilon.views.definitions import Draft

        return [
            Proposal("definition", e.term, e.score, e) for e in Draft(knowledge).undecided(limit)
        ]
    table, matched = knowledge.table, knowledge.matched
    judged = np.concatenate([matched.accepted, matched.rejected])
    if not table.listed.any():
        return []
    learner, rows = _learner(knowledge, judged)
    places = find(rows, judged)
    chances = learner.chances(places, np.arange(len(judged)) < len(matched.accepted))

    def wanted(some: Ints) -> Ints:
        found: Ints = table.listed[some] & (
            (knowledge.compounds(some) == (kind == "compound")) | (kind == "term")
        )
        return found

    order = np.flatnonzero(wanted(rows) & ~flags(len(rows), places))
    order = order[np.lexsort((-table.counts[rows[order]], -chances[order].round(6)))][:limit]
    best, scores = rows[order], chances[order]
    if limit is None or len(best) < limit:
        rest = np.flatnonzero(table.listed & ~flags(len(table), rows))
        rest = table.ranked(rest[wanted(rest)], None if limit is None else limit - len(best))
        best = np.concatenate([best, rest])
        scores = np.concatenate([scores, np.minimum(table.scores[rest], scores.min(initial=1))])
    pairs = zip(knowledge.terms(best), scores.round(4).tolist(), strict=True)
    return [Proposal(term.kind, term.text, score, term) for term, score in pairs]


def _learner(knowledge: Knowledge, judged: Ints) -> tuple["Learner", Ints]:
    """Return a learner over the best candidates and all judged terms, and its rows, ascending."""
    from epsilon.review.learner import Learner

    table, memo = knowledge.table, knowledge.state.memo
    scores, learner, rows = memo.get(Learner, (None, None, None))
    if scores is not table.scores or (find(rows, judged) < 0).any():
        rows = np.union1d(table.ranked(np.flatnonzero(table.listed), LEARNT_ROWS), judged)
        learner = Learner(knowledge.state, rows, table.by_paper_method)
        memo[Learner] = table.scores, learner, rows
    return learner, rows
