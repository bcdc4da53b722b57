"""Inverse KWIC for a reader: the words that share a context."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from epsilon.knowledge.models import Line
from epsilon.text.arrays import count_pairs, flags, owners, totals
from epsilon.text.category import CLASSABLE, CONTENT, among
from epsilon.text.contexts import compatibility, shared_contexts
from epsilon.text.types import Ints
from epsilon.views.concordance import Hits, hits, lines
from epsilon.views.rendering import Style, join, pieces
from epsilon.views.view import Knowledge


@dataclass(frozen=True)
class SharedContext:
    left: str
    right: str
    words: tuple[str, ...]
    """The symbols that stand in the context, commonest first."""
    count: int
    example: Line


def ciwk(
    knowledge: Knowledge, window: tuple[int, int], word: str | None, limit: int | None, style: Style
) -> tuple[list[SharedContext], int]:
    """Return exact contexts that symbols share, the most telling first, and their number."""
    corpus, state = knowledge.corpus, knowledge.state
    symbols = state.text.sequence(corpus)
    categories = corpus.categories[symbols.heads]
    tag_sets = compatibility(corpus, state.language.compatible_tags)
    shared = shared_contexts(
        symbols, np.flatnonzero(among(categories, *CLASSABLE)), tag_sets, window
    )
    context = owners(shared.edges)
    size = len(shared.edges) - 1
    firsts = shared.places[shared.edges[:-1]]
    lows, highs = firsts.copy(), firsts.copy()
    for edge, direction, reach in ((lows, -1, window[0]), (highs, 1, window[1])):
        for _ in range(reach):
            further = np.clip(edge + direction, 0, len(categories) - 1)
            edge[:] = np.where(
                symbols.sentences[further] == symbols.sentences[firsts], further, edge
            )
    content = np.concatenate([[0], np.cumsum(among(categories, *CONTENT))])
    telling = content[highs + 1] - content[lows] - 1
    variety = totals(count_pairs(context, symbols.numbers[shared.places])[0], size)
    order = np.argsort(-(telling * np.log(variety)), kind="stable")
    if word is not None:
        places = np.searchsorted(symbols.starts, hits(knowledge, word).starts, "right") - 1
        order = order[flags(size, context[flags(len(categories), places)[shared.places]])[order]]
    chosen = order[:limit]

    def written(low: Ints, high: Ints) -> list[str]:
        edges = np.append(symbols.starts, [len(corpus)])
        return [join(row, style) for row in pieces(state, edges[low], edges[high])]

    members = [shared.places[shared.edges[n] : shared.edges[n + 1]] for n in chosen.tolist()]
    everyone = np.concatenate([np.zeros(0, int), *members])
    names = iter(written(everyone, everyone + 1))
    centres = firsts[chosen]
    found = Hits(symbols.starts[centres], symbols.lengths[centres], np.zeros(len(centres), int))
    rows = zip(
        written(lows[chosen], centres),
        written(centres + 1, highs[chosen] + 1),
        members,
        lines(knowledge, found),
        strict=True,
    )
    contexts = []
    for left, right, places, line in rows:
        words = Counter(next(names) for _ in places)
        contexts.append(
            SharedContext(left, right, tuple(w for w, _ in words.most_common()), len(places), line)
        )
    return contexts, len(order)
