"""Dynamic matching of some words' contexts, laid out for a reader."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from epsilon.errors import EpsilonError
from epsilon.knowledge.models import Line
from epsilon.settings import Settings
from epsilon.text.alignment import Contexts, align, correlation_matrix, greedy_cluster
from epsilon.views import rendering
from epsilon.views.concordance import Hits, hits, lines
from epsilon.views.rendering import pieces
from epsilon.views.view import Knowledge

MOST_MATCHED = 200
"""Contexts in one correlation matrix."""


@dataclass(frozen=True)
class MatchedContext:
    line: Line
    symbols: tuple[str, ...]
    """From `match_width` before the keyword to as many after it; empty beyond the sentence."""
    tags: tuple[str, ...]


@dataclass(frozen=True)
class Match:
    contexts: tuple[MatchedContext, ...]
    matrix: tuple[tuple[float, ...], ...]
    cluster: tuple[int, ...]
    pair: tuple[int, int]
    links: tuple[tuple[int, int, bool], ...]
    """The alignment of `pair`: an offset from each keyword, and whether the match is full."""
    threshold: float


def match(
    knowledge: Knowledge,
    words: Sequence[str],
    settings: Settings,
    limit: int,
    pair: tuple[int, int] | None = None,
) -> Match:
    """Match every pair of some words' contexts, and find the strongest cluster."""
    if not words or not 2 <= limit <= MOST_MATCHED:
        raise EpsilonError("Cannot match these.", f"Give a word, and 2 to {MOST_MATCHED} contexts.")
    corpus, state, width = knowledge.corpus, knowledge.state, settings.match_width
    samples = [hits(knowledge, word).spread(max(limit // len(words), 1)) for word in words[:limit]]
    found = Hits(
        *(
            np.concatenate(column)
            for column in zip(*(vars(s).values() for s in samples), strict=True)
        )
    )
    if len(found) < 2:
        raise EpsilonError(f"{words[0]!r} occurs only once.", "Name another word to match it with.")
    windows, tags, shown = [], [], []
    spans = zip(found.starts.tolist(), found.lengths.tolist(), strict=True)
    for (start, length), line in zip(
        spans, lines(knowledge, found, rendering.readable), strict=True
    ):
        low, high = corpus.sentence_of(start)
        symbols = state.text.sequence(corpus, low, high)
        [row] = pieces(state, np.array([low]), np.array([high]))
        # A term that is not fused here is several symbols, and all of them are the keyword.
        first, last = np.searchsorted(symbols.starts, [start, start + length - 1], "right") - 1
        before, after = (
            Contexts.around(corpus, symbols, np.array([n]), width) for n in (first, last)
        )
        windows.append(np.vstack([before.symbols[:width], after.symbols[width:]]))
        tags.append(np.vstack([before.tags[:width], after.tags[width:]]))
        words = corpus.separator.join(map(rendering.readable, row[first : last + 1]))
        keyword = row[last]._replace(text=words, kind="word") if last > first else row[last]
        padded = [*[None] * width, *row[:first], keyword, *row[last + 1 :], *[None] * width]
        near = padded[first : first + 2 * width + 1]
        texts = tuple(rendering.readable(piece) if piece else "" for piece in near)
        shown.append(
            MatchedContext(line, texts, tuple(piece.tag if piece else "" for piece in near))
        )
    contexts = Contexts(np.hstack(windows), np.hstack(tags))
    matrix = correlation_matrix(contexts, settings)
    # Unless one is asked for, the pair is the best that has two different words in it.
    owners = np.repeat(np.arange(len(samples)), list(map(len, samples)))
    sides = owners if len(samples) > 1 else np.arange(len(found))
    best = np.where(sides[:, None] != sides, matrix, -1).argmax()
    a, b = pair or divmod(int(best), len(found))
    if not (0 <= a < len(found) and 0 <= b < len(found)):
        raise EpsilonError(
            f"There is no pair {a}, {b}.", f"Contexts run from 0 to {len(found) - 1}."
        )
    return Match(
        tuple(shown),
        tuple(map(tuple, matrix.tolist())),
        tuple(
            greedy_cluster(matrix, settings.match_threshold)
            if matrix.max() > settings.match_threshold
            else ()
        ),
        (a, b),
        tuple(align(contexts, a, b, settings)),
        settings.match_threshold,
    )
