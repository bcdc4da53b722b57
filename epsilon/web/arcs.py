"""Lay out a sentence for drawing: its tree above the words, and its roles below."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate, pairwise

from rich.cells import cell_len

from epsilon.views.parses import ParsedSentence

LETTER, LABEL_LETTER, GAP, LEVEL = 8.6, 6.2, 16, 22
"""In pixels: a letter of a word and of a label, the room between words, and between arcs."""
WORD_ROW = 44
FOOT = 5
"""How far an arc's foot stands from the middle of its head, so that it misses the arrow there."""


@dataclass(frozen=True)
class Arc:
    path: str
    label: str
    x: float
    y: float
    """With `x`, the middle of the label."""
    words: tuple[int, int]


@dataclass(frozen=True)
class Drawing:
    width: float
    height: float
    top: float
    """Of the row of words."""
    edges: list[float]
    """Where each word's column starts, and then where the last ends."""
    middles: list[float]
    tree: list[Arc]
    roles: list[Arc]


def lay_out(sentence: ParsedSentence) -> Drawing:
    words = sentence.words
    # Arcs to punctuation are the longest, and say least.
    links = [(w.head, w.number, w.relation) for w in words if w.relation not in ("root", "punct")]
    roles = [(f.word, it.head, it.role) for f in sentence.frames for it in f.arguments]
    widths = [max(cell_len(w.form) * LETTER, len(w.part_of_speech) * LABEL_LETTER) for w in words]
    for head, dependent, label in (*links, *roles):
        if abs(head - dependent) == 1:
            # The label has to fit between the middles of its two words.
            room = 2 * (len(label) * LABEL_LETTER + FOOT - GAP + 8) - widths[head - 1]
            widths[dependent - 1] = max(widths[dependent - 1], room)
    edges = list(accumulate((width + GAP for width in widths), initial=0.0))
    middles = [(low + high) / 2 for low, high in pairwise(edges)]
    above, below = _levels(links), _levels(roles)
    top = (max(above, default=0) + 0.6) * LEVEL
    bottom = top + WORD_ROW
    return Drawing(
        edges[-1],
        bottom + (max(below, default=0) + 0.6) * LEVEL,
        top,
        edges,
        middles,
        [_arc(middles, *link, top, -level) for link, level in zip(links, above, strict=True)],
        [_arc(middles, *role, bottom, level) for role, level in zip(roles, below, strict=True)],
    )


def _levels(links: Iterable[tuple[int, int, str]]) -> list[int]:
    """Put each arc one level beyond all the shorter ones that it spans or crosses."""
    spans = [sorted(link[:2]) for link in links]
    levels, heights = [0] * len(spans), [0] * max((high for _, high in spans), default=0)
    for place in sorted(range(len(spans)), key=lambda place: spans[place][1] - spans[place][0]):
        low, high = spans[place]
        levels[place] = max(heights[low:high]) + 1
        heights[low:high] = [levels[place]] * (high - low)
    return levels


def _arc(middles: list[float], head: int, word: int, label: str, base: float, level: int) -> Arc:
    way, up = (1 if word > head else -1), (1 if level > 0 else -1)
    start, end, y = middles[head - 1] + FOOT * way, middles[word - 1], base + level * LEVEL
    path = (
        f"M{start:.0f} {base:.0f}V{y - 6 * up:.0f}q0 {6 * up} {6 * way} {6 * up}"
        f"H{end - 6 * way:.0f}q{6 * way} 0 {6 * way} {-6 * up}V{base:.0f}"
        f"m-3 {5 * up}l3 {-5 * up}l3 {5 * up}"
    )
    return Arc(path, label, round((start + end) / 2), round(y), (head, word))
