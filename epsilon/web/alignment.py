"""Lay out two contexts and the matches between them, as in the paper's Figure 5."""

from dataclasses import dataclass
from itertools import accumulate, product
from unicodedata import east_asian_width

from epsilon.views.matching import Match

LETTER = 7.8
"""The width of a letter of the drawing's fixed-width font."""
PADDING = 14
GAP = 6


@dataclass(frozen=True)
class Box:
    text: str
    tag: str
    row: int
    centre: float
    width: float
    role: str
    """One of "keyword", "full", "partial" and "unmatched"."""


@dataclass(frozen=True)
class Link:
    top: float
    bottom: float
    role: str
    """One of "full" and "partial", or "possible" for a match that the best set left out."""


@dataclass(frozen=True)
class Drawing:
    width: float
    boxes: tuple[Box, ...]
    links: tuple[Link, ...]


def lay_out(match: Match) -> Drawing:
    rows = one, other = [match.contexts[number] for number in match.pair]
    middle = len(one.symbols) // 2
    widths = [
        max(map(_width, column)) + PADDING if any(column) else -GAP
        for column in zip(one.symbols, one.tags, other.symbols, other.tags, strict=True)
    ]
    edges = list(accumulate((width + GAP for width in widths), initial=GAP))
    centres = [left + width / 2 for left, width in zip(edges, widths, strict=False)]

    chosen = {(middle + a, middle + b): "full" if full else "partial" for a, b, full in match.links}
    possible = {
        (a, b): "possible"
        for side in (range(middle), range(middle + 1, len(widths)))
        for a, b in product(side, side)
        if one.symbols[a] and (one.tags[a] == other.tags[b] or one.symbols[a] == other.symbols[b])
    }
    links = (Link(centres[a], centres[b], role) for (a, b), role in (possible | chosen).items())

    roles = {(row, pair[row]): role for pair, role in chosen.items() for row in (0, 1)}
    roles |= {(0, middle): "keyword", (1, middle): "keyword"}
    boxes = (
        Box(text, context.tags[at], row, centres[at], widths[at], roles.get((row, at), "unmatched"))
        for row, context in enumerate(rows)
        for at, text in enumerate(context.symbols)
        if text
    )
    return Drawing(edges[-1], tuple(boxes), tuple(links))


def _width(text: str) -> float:
    return LETTER * sum(1 + (east_asian_width(letter) in "WF") for letter in text)
