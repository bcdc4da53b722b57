"""Pairs of terms that may name one concept. They are only ever proposed."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from epsilon.knowledge.models import Synonyms, Term
from epsilon.text.types import Ints
from epsilon.views.concordance import WHOLE_SENTENCE, Hits, hits_of, lines, sample
from epsilon.views.view import Knowledge

LINES_SHOWN = 3


@dataclass(frozen=True)
class Clue:
    one: int
    """A key."""
    other: int
    chance: float
    """That the two are synonyms, on this clue alone."""
    reason: str
    span: tuple[int, int] | None = None
    """The start and the length of the words that say so."""
    text: str = ""
    """The other's spelling, in case the corpus no longer has it."""


def synonyms(
    knowledge: Knowledge, clues: Sequence[Clue], limit: int | None
) -> list[tuple[float, Synonyms]]:
    """Weigh the clues for each pair that has no verdict, and return the likeliest."""
    table, index = knowledge.table, knowledge.concepts
    judged = {frozenset(map(knowledge.key, pair)) for pair in knowledge.decisions.distinct}
    rejected = set(table.keys[knowledge.matched.rejected].tolist())
    pairs = defaultdict(list)
    for clue in clues:
        pair = frozenset((clue.one, clue.other))
        if (
            pair not in judged
            and rejected.isdisjoint(pair)
            and clue.other not in index.synonyms(clue.one)
        ):
            pairs[pair].append(clue)
    chances = {pair: _chance(some) for pair, some in pairs.items()}
    best = sorted(pairs, key=lambda pair: (-chances[pair], sorted(pair)))[:limit]
    return [
        (chances[pair], described)
        for pair, described in zip(
            best, _describe(knowledge, [pairs[p] for p in best]), strict=True
        )
    ]


def _chance(clues: Sequence[Clue]) -> float:
    """Each further clue takes away some of the doubt, and less than the one before."""
    chances = sorted((clue.chance for clue in clues), reverse=True)
    return round(
        1 - float(np.prod([1 - chance / 3**place for place, chance in enumerate(chances[:5])])), 4
    )


def _describe(knowledge: Knowledge, pairs: Sequence[Sequence[Clue]]) -> Iterator[Synonyms]:
    table = knowledge.table
    for clues in pairs:
        best = max(clues, key=lambda clue: clue.chance)
        rows = table.rows((best.one, best.other))
        rows = rows[rows >= 0]
        terms = knowledge.terms(rows)
        if best.text:
            kind: Literal["compound", "word"] = "compound" if " " in best.text else "word"
            terms.append(Term(best.text, 0, 0.0, "candidate", kind, None, key=best.other))
        else:
            terms.sort(key=lambda term: (term.status != "accepted", -term.count))
        spans: Ints = np.array(
            sorted({c.span for c in clues if c.span})[:LINES_SHOWN], int
        ).reshape(-1, 2)
        shown = lines(
            knowledge,
            Hits(spans[:, 0], spans[:, 1], np.zeros(len(spans), int)),
            width=WHOLE_SENTENCE,
        )
        for row in () if shown else rows:
            shown += sample(knowledge, hits_of(table, table.occurrences(np.array([row]))), 2)
        yield Synonyms(
            terms[0], terms[1], "; ".join(dict.fromkeys(c.reason for c in clues)), tuple(shown)
        )
