"""Blocks of prose to a document.

A reader marks up its blocks with control characters, which clean text cannot contain. It can then
rewrite them freely, and offsets are worked out once, here.
"""

import re
from collections.abc import Callable, Iterable
from typing import Literal

from epsilon.readers.decoding import Cleaner
from epsilon.text.document import Document

OPEN, CLOSE = "\x01", "\x02"
"""Around inline code."""
BREAK = "\x03"
"""Between blocks, in the text that `assemble` gives to `inline`."""
RUNS_ON = "\x04"
"""At the start of a block that continues the one before, as after a page break."""

Block = tuple[int, str]
"""A heading, paragraph, cell or item, after the number of the line or page that it starts on.

Its line ends are those of the file, so a blank line within it is not a boundary.
"""

_clean_marked = Cleaner(keep=OPEN + CLOSE + BREAK + RUNS_ON)
_SPACES = re.compile("   *")
_GAP = re.compile("(\n\n\n*)")


def code(text: str) -> str:
    return OPEN + text + CLOSE


def paragraphs(line: int, text: str, *, counted: bool = True) -> Iterable[Block]:
    """Cut text at its blank lines. Unless `counted`, its line ends are not those of the file."""
    for part in re.split(r"(\n[ \t]*\n)", text):
        yield line, part if counted else part.replace("\n", " ")
        line += part.count("\n") if counted else 0


def assemble(
    name: str,
    blocks: Iterable[Block],
    unit: Literal["line", "page", "paragraph"] = "line",
    inline: Callable[[str], str] = str,
    flowing: bool = False,
) -> Document:
    """Join blocks with blank lines. `inline` rewrites them all at once, keeping each `BREAK`."""
    found = list(blocks)
    if not found:
        return Document(name, "", unit)
    marked = _clean_marked(inline(BREAK.join([text for _, text in found])))
    marked = _SPACES.sub(" ", marked.replace("\t", " ")).replace(" \n", "\n").replace("\n ", "\n")
    writer = _Writer(counts_lines=unit == "line")
    for (number, _), block in zip(found, marked.split(BREAK), strict=True):
        writer.add_block(number, block)
    places = tuple(writer.places) or ((0, 1),)
    return Document(name, "".join(writer.parts), unit, places, tuple(writer.code), flowing=flowing)


class _Writer:
    def __init__(self, counts_lines: bool) -> None:
        self.parts: list[str] = []
        self.places: list[tuple[int, int]] = []
        self.code: list[tuple[int, int]] = []
        self._size = 0
        self._counts_lines = counts_lines

    def add_block(self, number: int, block: str) -> None:
        separator = "\n" if block.startswith(RUNS_ON) else "\n\n"
        block = block.removeprefix(RUNS_ON)
        spans: list[tuple[int, int]] = []
        if OPEN in block or CLOSE in block:
            block, spans = _unmark(block)
        if "\n\n" not in block:
            self._add(number, block, spans, separator)
            return
        # Markup stood on some lines, and closing them up must not disturb the count.
        start, taken = 0, 0
        for piece in _GAP.split(block):
            end, inner = start + len(piece), []
            while taken < len(spans) and spans[taken][0] < end:
                inner.append((spans[taken][0] - start, min(spans[taken][1], end) - start))
                taken += 1
            if self._add(number, piece, inner, separator):
                separator = "\n"
            number += piece.count("\n") * self._counts_lines
            start = end

    def _add(self, number: int, piece: str, spans: list[tuple[int, int]], separator: str) -> bool:
        text = piece.strip()
        if not text:
            return False
        if self._size:
            self.parts.append(separator)
            self._size += len(separator)
        lead = piece.index(text[0])
        if lead and self._counts_lines:
            number += piece.count("\n", 0, lead)
        # Every block keeps its place, unless that says nothing new: another on the same page.
        if self._counts_lines or not self.places or self.places[-1][1] != number:
            self.places.append((self._size, number))
        if spans:
            shift = self._size - lead
            self.code += [(start + shift, end + shift) for start, end in spans]
        self.parts.append(text)
        self._size += len(text)
        return True


def _unmark(block: str) -> tuple[str, list[tuple[int, int]]]:
    """Remove the marks around code, and say where it is. Marks that do not pair are dropped."""
    before, *rest = block.split(OPEN)
    spans, offset = [], len(before) - before.count(CLOSE)
    for piece in rest:
        inside, closed, _ = piece.partition(CLOSE)
        if closed and (bare := inside.strip()):
            start = offset + inside.index(bare[0])
            spans.append((start, start + len(bare)))
        offset += len(piece) - piece.count(CLOSE)
    return block.replace(OPEN, "").replace(CLOSE, ""), spans
