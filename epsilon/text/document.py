"""A source file's prose, with the way back to the file."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import Literal

UNTAGGED = "_"
"""The tag of a given token that has none."""


class Mark(IntEnum):
    """How a file's markup sets some words apart. The numbers are stored."""

    HEADING = 0
    BOLD = 1
    ITALIC = 2
    TERM = 3
    """As the term that is being defined: `dfn`, `dt` or an entry of a glossary."""


@dataclass(frozen=True)
class GivenTokens:
    """The tokens of a file that arrived already tagged."""

    starts: tuple[int, ...]
    ends: tuple[int, ...]
    tags: tuple[str, ...]
    sentence_starts: tuple[int, ...]
    """The number of each sentence's first token."""
    sections: tuple[int, ...] = ()
    """The first token of each document that the file says it holds."""
    section_names: tuple[str, ...] = ()
    offsets: tuple[int, ...] = ()
    """From each token to its head, if the file has trees that Epsilon cannot make itself."""
    relations: tuple[str, ...] = ()
    lemmas: tuple[str, ...] = ()


@dataclass(frozen=True)
class Document:
    """Prose in which a blank line is a boundary that no sentence or term crosses."""

    path: str
    text: str
    unit: Literal["line", "page", "paragraph"] = "line"
    places: tuple[tuple[int, int], ...] = ((0, 1),)
    """Ascending (offset in `text`, unit number in the file). Lines count on from each."""
    code: tuple[tuple[int, int], ...] = ()
    """Ascending (start, end) of inline code, each of which is one token."""
    given: GivenTokens | None = None
    flowing: bool = False
    """Whether its format marks paragraphs, so that a line end within one ends nothing."""
    marks: tuple[tuple[int, int, int], ...] = ()
    """Ascending (start, end, `Mark`)."""

    def place(self, offset: int) -> int:
        """Return the line, page or paragraph of the file that holds a character of `text`."""
        nearest = max(bisect_right(self.places, offset, key=lambda place: place[0]) - 1, 0)
        start, number = self.places[nearest]
        if self.unit != "line":
            return number
        return number + bisect_left(self._line_ends, offset) - bisect_left(self._line_ends, start)

    @cached_property
    def _line_ends(self) -> list[int]:
        return [match.start() for match in re.finditer("\n", self.text)]
