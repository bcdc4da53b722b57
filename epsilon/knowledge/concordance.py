"""Keywords in context, and the reverse: the words that share a context."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from epsilon.errors import EpsilonError
from epsilon.knowledge import rendering
from epsilon.knowledge.models import Line
from epsilon.knowledge.rendering import Style, join, pieces
from epsilon.knowledge.view import Knowledge
from epsilon.settings import Settings
from epsilon.stages.classify.marking import memberships
from epsilon.stages.compound.paper import CLASSABLE
from epsilon.text.alignment import Contexts, align, correlation_matrix, greedy_cluster
from epsilon.text.arrays import count_pairs, flags, owners, totals
from epsilon.text.category import CONTENT, among
from epsilon.text.classes import Grouping, Member
from epsilon.text.contexts import compatibility, shared_contexts
from epsilon.text.pseudotext import Kind
from epsilon.text.terms import Terms
from epsilon.text.types import Ints

CONTEXT_TOKENS = 12
WHOLE_SENTENCE = 1000
MOST_MATCHED = 200
"""Contexts in one correlation matrix."""


@dataclass(frozen=True)
class Hits:
    """Spans in the order of the text."""

    starts: Ints
    lengths: Ints
    senses: Ints

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, chosen: Ints | slice) -> "Hits":
        return Hits(self.starts[chosen], self.lengths[chosen], self.senses[chosen])

    def spread(self, limit: int) -> "Hits":
        """Return so many, evenly spaced through the corpus."""
        return self[np.unique(np.linspace(0, len(self) - 1, min(limit, len(self))).astype(int))]


def hits(knowledge: Knowledge, query: str) -> Hits:
    """Find a term under any spelling, any run of words, a class, or "Compound56" or "Class7"."""
    state, table = knowledge.state, knowledge.table
    rows = table.rows(state.speller.keys(query))
    rows = rows[rows >= 0]
    if len(rows):
        # A word that is both a noun and a verb has a row for each.
        found = table.occurrences(np.unique(rows[[0, -1]] if len(query.split()) == 1 else rows[:1]))
    elif (keys := _pseudo_word(knowledge, query)) is not None:
        found, _ = memberships(table, [Grouping(keys, 0, 0)])
    else:
        table = state.speller.search([query])
        found = np.arange(len(table.occurrence_starts))
    if not len(found):
        raise knowledge.unknown(query)
    return hits_of(table, found)


def hits_of(table: Terms, found: Ints) -> Hits:
    found = found[np.argsort(table.occurrence_starts[found], kind="stable")]
    columns = table.occurrence_starts, table.occurrence_lengths, table.occurrence_senses
    return Hits(*(column[found] for column in columns))


def _pseudo_word(knowledge: Knowledge, query: str) -> frozenset[Member] | None:
    text = knowledge.state.text
    if match := re.fullmatch(r"(Compound|Class)(\d{1,9})(/\S+)?", query):
        number = int(match[2])
        if match[1] == "Class":
            query = text.class_ids[number] if number < len(text.class_ids) else query
        elif 0 < number <= len(text.kinds) and text.kinds[number - 1] == Kind.COMPOUND:
            return frozenset([Member(int(text.terms[number - 1]))])
    found = knowledge.taxonomy.get(query.strip("{}"))
    return frozenset(map(Member, found.keys, found.senses)) if found else None


def lines(
    knowledge: Knowledge,
    found: Hits,
    style: Style = rendering.original,
    width: int = CONTEXT_TOKENS,
) -> list[Line]:
    corpus = knowledge.corpus
    starts = found.starts.astype(np.int32)
    ends = starts + found.lengths
    sentences = np.searchsorted(corpus.sentences, starts, "right")
    lows = np.maximum(corpus.sentences[sentences - 1], starts - width)
    highs = np.minimum(corpus.sentences[sentences], ends + width)
    places = knowledge.sources.locate(starts)
    if style is rendering.original:
        cuts = (lows, starts), (starts, ends), (ends, highs)
        parts = zip(*(corpus.texts(low, high - low) for low, high in cuts), strict=True)
        gaps = (
            corpus.spaced(starts) & (lows < starts),
            corpus.spaced(np.minimum(ends, highs - 1)) & (ends < highs),
        )
        rows = zip(
            parts, gaps[0].tolist(), gaps[1].tolist(), places, found.senses.tolist(), strict=True
        )
        return [
            Line(a + " " * x, b, " " * y + c, place, sense)
            for (a, b, c), x, y, place, sense in rows
        ]
    result = []
    spans = zip(starts.tolist(), ends.tolist(), found.senses.tolist(), strict=True)
    for row, (start, end, sense), place in zip(
        pieces(knowledge.state, lows, highs), spans, places, strict=True
    ):
        first = sum(piece.start + piece.length <= start for piece in row)
        stop = sum(piece.start < end for piece in row)
        left, keyword, right = (
            join(part, style) for part in (row[:first], row[first:stop], row[stop:])
        )
        apart = style is not rendering.readable
        left += " " * (bool(left) and (apart or row[first].spaced))
        right = " " * (bool(right) and (apart or row[stop].spaced)) + right
        result.append(Line(left, keyword, right, place, sense))
    return result


def sample(knowledge: Knowledge, found: Hits, size: int) -> list[Line]:
    """Return so many lines from across the corpus, no two of them alike."""
    distinct = {str(line): line for line in reversed(lines(knowledge, found.spread(2 * size)))}
    spread = list(distinct.values())[::-1]
    return [spread[n * len(spread) // size] for n in range(size)] if len(spread) > size else spread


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
    """Return exact contexts that several symbols share, the most telling first, and their number."""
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
        edges = np.append(symbols.starts, len(corpus))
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
    for start, line in zip(
        found.starts.tolist(), lines(knowledge, found, rendering.readable), strict=True
    ):
        low, high = corpus.sentence_of(start)
        symbols = state.text.sequence(corpus, low, high)
        place = int(np.searchsorted(symbols.starts, start, "right")) - 1
        context = Contexts.around(corpus, symbols, np.array([place]), width)
        windows.append(context.symbols)
        tags.append(context.tags)
        [row] = pieces(state, np.array([low]), np.array([high]))
        near = [
            row[at] if 0 <= at < len(row) else None
            for at in range(place - width, place + width + 1)
        ]
        texts = tuple(rendering.readable(piece) if piece else "" for piece in near)
        shown.append(
            MatchedContext(line, texts, tuple(piece.tag if piece else "" for piece in near))
        )
    contexts = Contexts(np.hstack(windows), np.hstack(tags))
    matrix = correlation_matrix(contexts, settings)
    a, b = pair or divmod(int((matrix - np.eye(len(found))).argmax()), len(found))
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
