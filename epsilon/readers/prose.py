"""Blocks of prose to a document.

A reader marks up its blocks with control characters, which clean text cannot contain. It can then
rewrite them freely, and offsets are worked out once, here.
"""

import re
from collections.abc import Callable, Iterable
from typing import Literal

from epsilon.readers.decoding import Cleaner
from epsilon.text.document import Document, Mark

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

MARKS = {mark: (chr(0x0E + 2 * mark), chr(0x0F + 2 * mark)) for mark in Mark}
"""Around headings, bold and italic words, and terms."""

_Span = tuple[int, int, int]
_CODE = -1
_OPENERS = {OPEN: _CODE} | {pair[0]: mark.value for mark, pair in MARKS.items()}
_CLOSERS = {CLOSE: _CODE} | {pair[1]: mark.value for mark, pair in MARKS.items()}
_SIGNS = "".join(_OPENERS | _CLOSERS)
_SIGN = re.compile(f"([{_SIGNS}])")
_SPACE_AT_SIGN = re.compile(f" (?=[{_SIGNS}]{{1,8}}+[ \n])")
_clean_marked = Cleaner(keep=_SIGNS + BREAK + RUNS_ON)
_SPACES = re.compile("   *")
_GAP = re.compile("(\n\n\n*)")


def code(text: str) -> str:
    return OPEN + text + CLOSE


def marked(mark: Mark, text: str) -> str:
    return text.join(MARKS[mark])


def unmarked(text: str) -> str:
    return _SIGN.sub("", text)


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
    text = _clean_marked(inline(BREAK.join([text for _, text in found]))).replace("\t", " ")
    text = _SPACE_AT_SIGN.sub("", _SPACES.sub(" ", text)).replace(" \n", "\n").replace("\n ", "\n")
    writer = _Writer(counts_lines=unit == "line")
    for (number, _), block in zip(found, text.split(BREAK), strict=True):
        writer.add_block(number, block)
    return Document(
        name,
        "".join(writer.parts),
        unit,
        places=tuple(writer.places) or ((0, 1),),
        code=tuple([span[:2] for span in writer.spans if span[2] == _CODE]),
        flowing=flowing,
        marks=tuple([span for span in writer.spans if span[2] != _CODE]),
    )


class _Writer:
    def __init__(self, counts_lines: bool) -> None:
        self.parts: list[str] = []
        self.places: list[tuple[int, int]] = []
        self.spans: list[_Span] = []
        self._size = 0
        self._counts_lines = counts_lines

    def add_block(self, number: int, block: str) -> None:
        separator = "\n" if block.startswith(RUNS_ON) else "\n\n"
        block = block.removeprefix(RUNS_ON)
        block, spans = _unmark(block)
        if "\n\n" not in block:
            self._add(number, block, spans, separator)
            return
        # Markup stood on some lines, and closing them up must not disturb the count.
        start, taken = 0, 0
        for piece in _GAP.split(block):
            end, inner = start + len(piece), []
            while taken < len(spans) and spans[taken][0] < end:
                low, high, kind = spans[taken]
                inner.append((low - start, min(high - start, len(piece.rstrip())), kind))
                taken += 1
            if self._add(number, piece, inner, separator):
                separator = "\n"
            number += piece.count("\n") * self._counts_lines
            start = end

    def _add(self, number: int, piece: str, spans: list[_Span], separator: str) -> bool:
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
            self.spans += [(start + shift, end + shift, kind) for start, end, kind in spans]
        self.parts.append(text)
        self._size += len(text)
        return True


def _unmark(block: str) -> tuple[str, list[_Span]]:
    """Remove the signs around code and marked words, and say where those are.

    Signs that do not pair are dropped.
    """
    pieces = _SIGN.split(block)
    if len(pieces) == 1:
        return block, []
    text, offset = "".join(pieces[::2]), 0
    opened: dict[int, int] = {}
    spans = []
    for before, sign in zip(pieces[::2], pieces[1::2], strict=False):
        offset += len(before)
        if sign in _OPENERS:
            opened[_OPENERS[sign]] = offset
        elif bare := text[(start := opened.pop(_CLOSERS[sign], offset)) : offset].strip():
            start = text.index(bare[0], start)
            spans.append((start, start + len(bare), _CLOSERS[sign]))
    return text, sorted(spans)
