"""The lines on a PDF's pages, with what their positions and typefaces say."""

import ctypes
import re
import threading
from dataclasses import dataclass
from typing import Any

import pypdfium2
from pypdfium2 import raw

from epsilon.errors import EpsilonError
from epsilon.readers.decoding import clean
from epsilon.readers.limits import check_size
from epsilon.readers.typography import is_monospaced

HYPHEN = "\x05"
"""Where a word was broken at the end of a line."""
CELL_GAP = 1.5
"""In heights of the type. Justified text never stretches a space this far."""
SPARSE = 0.55
"""The width of a character, in heights of the type, above which a line may have such gaps."""

_WORD = re.compile(r"\S+")
_LINE = re.compile(r"[^\r\n]+")
_PDFIUM = threading.Lock()  # PDFium is not thread-safe, and the workbench has threads.


@dataclass(frozen=True)
class Line:
    words: list[str]
    monospaced: list[bool]
    cells: frozenset[int]
    """The numbers of the words that follow a wide gap."""
    first_y: float
    last_y: float
    """PDFium joins the lines on both sides of a broken word, so one can end below its start."""
    height: float

    @property
    def text(self) -> str:
        return " ".join(self.words)


def page_lines(data: bytes) -> list[list[Line]]:
    pages, size = [], 0
    try:
        with _PDFIUM, pypdfium2.PdfDocument(data) as pdf:
            for page in pdf:
                text_page = page.get_textpage()
                size += text_page.count_chars()
                check_size(size, unpacked=True)
                pages.append(_Page(text_page).lines())
                page.close()
    except pypdfium2.PdfiumError as error:
        if "password" in str(error).lower():
            raise EpsilonError(
                "It is protected by a password.", "Save a copy without one."
            ) from None
        raise EpsilonError("It is damaged, or not a PDF.", "Get a fresh copy.") from None
    return pages


class _Page:
    def __init__(self, text_page: Any) -> None:
        self._handle = text_page.raw
        self._font = ctypes.create_string_buffer(256)
        count = text_page.count_chars()
        self._text: str = text_page.get_text_range()
        if len(self._text) != count:
            # The fast way dropped characters, so its offsets would lead to the wrong ones.
            points = (raw.FPDFText_GetUnicode(self._handle, at) for at in range(count))
            self._text = "".join(chr(point) if point < 0x110000 else " " for point in points)

    def lines(self) -> list[Line]:
        found = (
            list(_WORD.finditer(self._text, *line.span())) for line in _LINE.finditer(self._text)
        )
        return [self._line(words) for words in found if words]

    def _line(self, words: list[re.Match[str]]) -> Line:
        start, end = words[0].start(), words[-1].end() - 1
        first, last = self._box(start), self._box(end)
        height = max(first.top - first.bottom, last.top - last.bottom, 1)
        cells: frozenset[int] = frozenset()
        if last.right - first.left > SPARSE * height * (end - start):
            cells = frozenset(
                at
                for at in range(1, len(words))
                if self._box(words[at].start()).left - self._box(words[at - 1].end() - 1).right
                > CELL_GAP * height
            )
        # The middle of a word is clear of the quotation marks and commas around it.
        monospaced = [self._is_monospaced((word.start() + word.end() - 1) // 2) for word in words]
        texts = [word[0] if word[0].isprintable() else _clean_word(word[0]) for word in words]
        return Line(texts, monospaced, cells, self._y(start), self._y(end), height)

    def _box(self, index: int) -> Any:
        box = raw.FS_RECTF()
        raw.FPDFText_GetLooseCharBox(self._handle, index, box)
        return box

    def _y(self, index: int) -> float:
        x, y = ctypes.c_double(), ctypes.c_double()
        raw.FPDFText_GetCharOrigin(self._handle, index, x, y)
        return y.value

    def _is_monospaced(self, index: int) -> bool:
        size = raw.FPDFText_GetFontInfo(self._handle, index, self._font, len(self._font), None)
        return 0 < size <= len(self._font) and is_monospaced(self._font.value.decode("latin_1"))


def _clean_word(word: str) -> str:
    return HYPHEN.join(map(clean, re.split("[\x02\ufffe]", word)))
