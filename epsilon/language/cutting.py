"""Cut documents into tokens. The pattern runs once per distinct run of non-space characters."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np

from epsilon.language.shapes import SPAN_REST, SPAN_START
from epsilon.text.document import Document
from epsilon.text.types import Ints, Mask

RULES_VERSION = 4
"""Part of every tagger's identity. Raise it when code changes any document's tokens or tags."""

BLOCK = 1 << 20
"""Characters split at a time, which bounds the memory that Python strings take."""

LONGEST_TOKEN = 500
"""Longer runs are data, not language; cutting them bounds what any pattern can cost."""

_SPACE = re.compile(r"\s")
_IS_SPACE = np.zeros(0x3002, bool)
_IS_SPACE[[*range(9, 14), *range(28, 33), 0x85, 0xA0, 0x1680, *range(0x2000, 0x200B)]] = True
_IS_SPACE[[0x2028, 0x2029, 0x202F, 0x205F, 0x3000]] = True
_BETWEEN_DOCUMENTS = "\n\n"


@dataclass(frozen=True)
class Cut:
    """Untagged tokens. Offsets run through all the documents, laid end to end."""

    forms: list[str]
    ids: Ints
    """Per token, its form's number."""
    starts: Ints
    ends: Ints
    breaks: Ints
    """Per token, the line ends just before it: 0, 1, or 2 for a blank line or a new document."""
    code: Mask
    """Per token, whether it is marked as inline code."""
    origins: Ints
    """The offset of each document, then of the end."""

    def documents(self) -> Ints:
        """Return the first token of each document, then the number of tokens."""
        return np.searchsorted(self.starts, self.origins)

    def document_of(self, tokens: Ints) -> Ints:
        return np.searchsorted(self.origins, self.starts[tokens], side="right") - 1


class Numbering(defaultdict[str, int]):
    """Numbers strings in the order that they are first looked up."""

    def __init__(self, known: Iterable[str] = ()) -> None:
        super().__init__(count().__next__)
        self.number(known)

    def number(self, strings: Iterable[str]) -> Ints:
        return np.fromiter(map(self.__getitem__, strings), np.int32)


def lengths(strings: Sequence[str]) -> Ints:
    return np.fromiter(map(len, strings), np.int32, len(strings))


def cut(documents: Sequence[Document], pattern: re.Pattern[str]) -> Cut:
    """Cut documents by a pattern from `token_pattern`."""
    texts = [_mask_code(document) + _BETWEEN_DOCUMENTS for document in documents]
    origins = np.concatenate([[0], np.cumsum(lengths(texts))])
    chunks, chunk_ids, chunk_starts, newlines = _split("".join(texts))
    spaced = " ".join([c if len(c) <= LONGEST_TOKEN else _slice(c) for c in chunks])
    pieces = pattern.findall(spaced + " ")
    piece, starts, ends = spread(chunks, chunk_ids, chunk_starts, pieces)
    forms = Numbering()
    ids = forms.number(pieces)[piece]

    after_newlines = np.bincount(np.searchsorted(starts, newlines), minlength=len(ids) + 1)
    breaks = np.minimum(after_newlines[:-1], 2).astype(np.int8)
    breaks[:1] = 2

    spans = {
        origin + start: " ".join(document.text[start:end].split())
        for document, origin in zip(documents, origins.tolist(), strict=False)
        for start, end in _code_spans(document)
    }
    code = np.zeros(len(ids), bool)
    marked = np.searchsorted(starts, list(spans))
    code[marked] = True
    ids[marked] = forms.number(spans.values())
    return Cut(list(forms), ids, starts, ends, breaks, code, origins)


def _code_spans(document: Document) -> Iterator[tuple[int, int]]:
    """Yield the spans of inline code without their outer spaces, and none that overlap."""
    done = 0
    for start, end in document.code:
        span = document.text[start:end]
        size = len(span.strip())
        if start >= done and 0 < size <= LONGEST_TOKEN:
            first = start + len(span) - len(span.lstrip())
            done = first + size
            yield first, done


def _mask_code(document: Document) -> str:
    text = document.text
    for unwanted in (SPAN_START, SPAN_REST, "\ufeff", "\u200b", "\0"):
        text = text.replace(unwanted, " ")
    pieces, done = [], 0
    for start, end in _code_spans(document):
        pieces += [text[done:start], SPAN_START.ljust(end - start, SPAN_REST)]
        done = end
    return "".join([*pieces, text[done:]])


def _split(text: str) -> tuple[list[str], Ints, Ints, Ints]:
    """Return distinct chunks, each occurrence's number and offset, and the offsets of line ends."""
    chunks = Numbering()
    ids, starts, newlines = ([np.zeros(0, np.int32)] for _ in range(3))
    low = 0
    while low < len(text):
        space = _SPACE.search(text, low + BLOCK)
        block = text[low : space.end() if space else len(text)]
        points = np.frombuffer(block.encode("utf-32-le", "surrogatepass"), np.uint32)
        solid = ~_IS_SPACE.take(points, mode="clip")
        solid[1:] &= ~solid[:-1]
        ids.append(chunks.number(block.split()))
        starts.append((np.flatnonzero(solid) + low).astype(np.int32))
        newlines.append((np.flatnonzero(points == ord("\n")) + low).astype(np.int32))
        low += len(block)
    return list(chunks), np.concatenate(ids), np.concatenate(starts), np.concatenate(newlines)


def spread(
    chunks: Sequence[str], chunk_ids: Ints, chunk_starts: Ints, pieces: Sequence[str]
) -> tuple[Ints, Ints, Ints]:
    """Copy each chunk's pieces to wherever it occurs: return their numbers, starts and ends.

    The pieces cover the chunks exactly and in order, so their lengths alone give their places.
    """
    sizes = lengths(pieces)
    piece_edges = np.concatenate([[0], np.cumsum(sizes)]).astype(np.int32)
    chunk_edges = np.concatenate([[0], np.cumsum(lengths(chunks))]).astype(np.int32)
    first_piece = np.searchsorted(piece_edges, chunk_edges).astype(np.int32)

    counts = np.diff(first_piece)[chunk_ids]
    first_token = np.cumsum(counts, dtype=np.int32) - counts
    piece = np.repeat(first_piece[chunk_ids] - first_token, counts)
    piece += np.arange(len(piece), dtype=np.int32)
    starts = np.repeat(chunk_starts - chunk_edges[chunk_ids], counts) + piece_edges[piece]
    return piece, starts, starts + sizes[piece]


_SLICE = re.compile(rf".{{1,{LONGEST_TOKEN}}}{SPAN_REST}*+")


def _slice(chunk: str) -> str:
    return " ".join(_SLICE.findall(chunk))
