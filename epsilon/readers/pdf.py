"""PDF: paragraphs rebuilt from lines, without running headers, page numbers or listings."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from statistics import median_low

from epsilon.errors import EpsilonError
from epsilon.phrasing import ranges_in_words
from epsilon.readers.file import File, Reason
from epsilon.readers.pdf_lines import HYPHEN, Line, page_lines
from epsilon.readers.prose import CLOSE, OPEN, RUNS_ON, Block, assemble
from epsilon.readers.typography import looks_like_code
from epsilon.text.document import Document

EDGE_LINES = 2
"""How many lines at the top and at the bottom of a page can be running ones."""
MIN_REPEATS = 3
"""A line at the same edge of this many pages, or of all in a shorter file, is a running one."""
NEARBY_PAGES = 4
"""Left and right headers alternate. Further apart than this, lines recur by chance."""
PARAGRAPH_GAP = 1.18
"""A step down of this many times the usual one is more than a superscript would cause."""
SIZE_CHANGE = 1.25
"""Typefaces of one size differ in height by less than this; headings by more."""
SHORT_LINE = 0.6
"""A line with less than this share of a full line's characters ends its paragraph."""
TYPESCRIPT_SHARE = 0.8
"""With more of its words monospaced than this, a file is a typescript and not code."""

_PAGE_NUMBER = re.compile(r"(?:page )?[-– ]{0,2}(?:\d{1,5}|[ivx]{1,6})[-– ]{0,2}(?:(?:of|/) ?\d+)?")
_LEADERS = re.compile(r"(?:\. ?){5}[^a-zA-Z]{0,30}(?:[ivx]{1,6}|\d)$")
_ITEM = re.compile(r"[•◦▪■●‣∙·*–\uf0a7\uf0b7-]|\(?\d{1,2}[.)]")
_BROKEN_WORD = re.compile(rf"(?<!\w)(\w++){HYPHEN}(\w*)")


def read(file: File) -> Document:
    pages = page_lines(file.data)
    if not any(pages):
        raise EpsilonError(
            "It has no text, only pictures of pages, as a scanned PDF does.",
            "Run it through OCR first, for example with ocrmypdf.",
        )
    if blank := [number for number, page in enumerate(pages, 1) if not page]:
        file.warnings.append(
            f"It has no text on {'pages' if blank[1:] else 'page'} {ranges_in_words(blank)}."
            " What was scanned needs OCR first."
        )
    blocks = _Layout(_without_running_lines(pages, file)).blocks(file)
    return assemble(file.name, blocks, "page", _mend_broken_words)


def _without_running_lines(pages: list[list[Line]], file: File) -> list[list[Line]]:
    edges = [_edge_keys(number, page) for number, page in enumerate(pages)]
    keys = [set().union(*edge.values()) for edge in edges]
    repeats = max(min(MIN_REPEATS, len(pages)), 2)
    kept = []
    for number, (page, edge) in enumerate(zip(pages, edges, strict=True)):
        nearby = keys[max(number - NEARBY_PAGES, 0) : number + NEARBY_PAGES + 1]
        running = {
            at
            for at, own in edge.items()
            if _PAGE_NUMBER.fullmatch(page[at].text.lower())
            or any(sum(key in other for other in nearby) >= repeats for key in own)
        }
        file.dropped[Reason.RUNNING_LINES] += (page[at].text for at in running)
        kept.append([line for at, line in enumerate(page) if at not in running])
    return kept


def _edge_keys(number: int, page: list[Line]) -> dict[int, set[tuple[int, str | int]]]:
    """Describe the outermost lines in ways that a running line shares with others."""
    order = sorted(range(len(page)), key=lambda at: page[at].first_y)
    keys: dict[int, set[tuple[int, str | int]]] = {}
    for at in order[:EDGE_LINES] + order[-EDGE_LINES:]:
        line, y = page[at], round(page[at].first_y)
        keys[at] = {(y, re.sub(r"\d+", "0", line.text))}
        # A header changes with its chapter, but its number keeps step with the pages.
        for word in (line.words[0], line.words[-1]):
            if word.isdecimal() and len(word) < 6:
                keys[at].add((y, int(word) - number))
    return keys


class _Layout:
    def __init__(self, pages: list[list[Line]]) -> None:
        self._pages = pages
        lines = [line for page in pages for line in page]
        steps = Counter(
            round(above.last_y - below.first_y)
            for page in pages
            for above, below in pairwise(page)
            if above.last_y > below.first_y and below.text[:1].islower()
        )
        # Lines that start in lower case are surely within a paragraph, so they give the spacing.
        self._step = steps.most_common(1)[0][0] if steps else 0
        lengths = sorted(len(line.text) for line in lines if HYPHEN not in line.text) or [0]
        self._full_length = median_low(lengths[len(lengths) // 2 :])
        faces = [monospaced for line in lines for monospaced in line.monospaced]
        self._has_code = sum(faces) <= TYPESCRIPT_SHARE * len(faces)

    def blocks(self, file: File) -> Iterator[Block]:
        previous: Line | None = None
        for number, page in enumerate(self._pages, 1):
            parts: list[str] = []
            for at, line in enumerate(page):
                runs_on = previous is not None and self._runs_on(previous, line, new_page=at == 0)
                is_contents = _LEADERS.search(line.text[-60:])
                if is_contents or self._is_listing(line, runs_on):
                    file.drop(Reason.NAVIGATION if is_contents else Reason.CODE, line.text)
                    previous = None
                    continue
                for index, cell in enumerate(self._cells(line)):
                    if index or not runs_on:
                        yield number, "".join(parts)
                        parts = [cell]
                    else:
                        parts += "\n" if parts else RUNS_ON, cell
                previous = line
            yield number, "".join(parts)

    def _is_listing(self, line: Line, runs_on: bool) -> bool:
        # A paragraph's last line can be a word or two of code.
        ends_sentence = runs_on and line.text.endswith(".")
        is_code = all(line.monospaced) or (line.monospaced[0] and "#" in line.text)
        return self._has_code and is_code and not ends_sentence and looks_like_code(line.text)

    def _runs_on(self, above: Line, below: Line, new_page: bool) -> bool:
        if below.cells or _ITEM.fullmatch(below.words[0]):
            return False
        in_lower_case = below.words[0][:1].islower()
        if above.cells and not in_lower_case:
            return False
        if max(above.height, below.height) > SIZE_CHANGE * min(above.height, below.height):
            is_code = above.monospaced[-1] or below.monospaced[0]
            if not (is_code or in_lower_case):
                return False
        if len(above.text) < SHORT_LINE * self._full_length and not in_lower_case:
            return False
        step = above.last_y - below.first_y
        if new_page or step < 0:
            return not above.text.endswith((".", ":", "?", "!", "。"))
        return step <= PARAGRAPH_GAP * (self._step or above.height * SIZE_CHANGE)

    def _cells(self, line: Line) -> list[str]:
        is_typed_prose = len(line.words) > 1 and all(line.monospaced)
        words = [
            _mark(word) if monospaced and self._has_code and not is_typed_prose else word
            for word, monospaced in zip(line.words, line.monospaced, strict=True)
        ]
        if _ITEM.fullmatch(words[0]):
            words[0] = ""
        bounds = [0, *sorted(line.cells), len(words)]
        return [" ".join(words[start:end]) for start, end in pairwise(bounds)]


def _mark(word: str) -> str:
    """Mark a monospaced word as code, without the sentence's punctuation around it."""
    bare = word.lstrip("(‘“").rstrip(".,;:’”")
    if bare.count(")") > bare.count("("):
        bare = bare.removesuffix(")").rstrip(".’”")
    return word.replace(bare, OPEN + bare + CLOSE, 1) if bare else word


def _mend_broken_words(text: str) -> str:
    if HYPHEN not in text:
        return text
    spellings = Counter(re.findall(r"\w+(?:-\w+)?", text.lower()))
    return _BROKEN_WORD.sub(partial(_mend, spellings), text)


def _mend(spellings: Counter[str], broken: re.Match[str]) -> str:
    """Keep the hyphen only where the rest of the file prefers it."""
    joined, hyphenated = broken[1] + broken[2], f"{broken[1]}-{broken[2]}"
    return hyphenated if spellings[hyphenated.lower()] > spellings[joined.lower()] else joined
