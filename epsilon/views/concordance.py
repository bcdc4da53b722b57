"""Keywords in context."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from epsilon.knowledge.models import Line
from epsilon.text.arrays import outermost_spans
from epsilon.text.classes import Grouping, Member, memberships
from epsilon.text.pseudotext import Kind
from epsilon.text.terms import Terms
from epsilon.text.types import Ints
from epsilon.views import rendering
from epsilon.views.rendering import Style, join, pieces
from epsilon.views.view import Knowledge

CONTEXT_TOKENS = 12
WHOLE_SENTENCE = 1000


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

    def in_reading_order(self, knowledge: Knowledge) -> "Hits":
        edges = np.searchsorted(self.starts, knowledge.corpus.documents)
        return self[knowledge.sources.by_name(edges)]

    def spread(self, limit: int) -> "Hits":
        """Return so many, evenly spaced through the corpus."""
        return self[np.unique(np.linspace(0, len(self) - 1, min(limit, len(self))).astype(int))]


def hits(knowledge: Knowledge, query: str, synonyms: bool = False, verb: bool = False) -> Hits:
    """Find a term under any spelling, any run of words, a class, or "Compound56" or "Class7"."""
    state, table = knowledge.state, knowledge.table
    rows = table.rows(state.lookup.keys(query, verb))
    rows = rows[rows >= 0]
    others = table.rows(knowledge.concepts.synonyms(knowledge.key(query))[1:] if synonyms else ())
    if (others >= 0).any():
        found = table.occurrences(np.append(rows[:1], others[others >= 0]))
        found = found[
            outermost_spans(table.occurrence_starts[found], table.occurrence_lengths[found])
        ]
    elif len(rows):
        # A word that is both a noun and a verb has a row for each.
        found = table.occurrences(np.unique(rows[[0, -1]] if len(query.split()) == 1 else rows[:1]))
    elif (keys := _pseudo_word(knowledge, query)) is not None:
        found, _ = memberships(table, [Grouping(keys, 0, 0)])
    else:
        table = state.lookup.search([query])
        found = np.arange(len(table.occurrence_starts))
    if not len(found):
        raise knowledge.unknown(query)
    return hits_of(table, found)


def verb_hits(knowledge: Knowledge, query: str, lemmas: Sequence[str]) -> Hits:
    """Find every form of a verb, with the nouns spelt alike, as either may be mistagged.

    `lemmas` has one for each word, if the documents came with their own.
    """
    corpus, keys = knowledge.corpus, np.array(knowledge.state.lookup.keys(query), np.uint64)
    spelt = np.isin(corpus.stem_hashes, keys)
    spelt |= np.isin(corpus.verb_keys, np.append(keys, corpus.verb_keys[spelt])) & (
        corpus.verb_keys > 0
    )
    spelt |= np.isin(corpus.stem_numbers, corpus.stem_numbers[spelt])
    spelt[[word for word, lemma in enumerate(lemmas) if lemma == query]] = True
    tokens = np.flatnonzero(spelt[corpus.words])
    return Hits(tokens, np.ones(len(tokens), int), np.zeros(len(tokens), int))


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
    return (
        knowledge.taxonomy.with_synonyms(map(Member, found.keys, found.senses)) if found else None
    )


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
    if len(spread) > size:
        spread = [spread[n * len(spread) // size] for n in range(size)]
    return sorted(spread, key=lambda line: line.location.path)
