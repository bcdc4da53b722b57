"""A file while it is read, and the account of what its reader kept and dropped."""

from collections import defaultdict
from dataclasses import dataclass, field
from enum import StrEnum

import numpy as np

from epsilon.readers.decoding import decode
from epsilon.readers.options import ReadOptions

_WIDE_LEADS = range(0xE3, 0xEA)
"""In UTF-8, the first bytes of kana and Chinese characters."""


class Reason(StrEnum):
    """Why some words are not prose. The values are stored and shown."""

    CODE = "code"
    FORMULAS = "formulas"
    NAVIGATION = "navigation"
    HIDDEN = "hidden text"
    DELETED = "deleted text"
    COMMENTS = "comments"
    METADATA = "metadata"
    TEMPLATES = "templates"
    PICTURES = "pictures"
    READINGS = "ruby readings"
    NOTE_MARKS = "footnote marks"
    RUNNING_LINES = "headers and footers"
    STANDARD_SECTIONS = "standard sections"
    OTHER_FIELDS = "other fields"
    OTHER_LANGUAGES = "other languages"
    UNTRANSLATABLE = "not for translation"


@dataclass(frozen=True)
class Account:
    """What became of a file's words."""

    encoding: str = ""
    """Empty for PDF and DOCX."""
    words: int = 0
    """Those that were kept."""
    dropped: dict[str, int] = field(default_factory=dict)
    """Words by reason, the most first."""
    warnings: tuple[str, ...] = ()


@dataclass
class File:
    name: str
    data: bytes
    options: ReadOptions
    encoding: str = ""
    dropped: defaultdict[Reason, list[str]] = field(default_factory=lambda: defaultdict(list))
    warnings: list[str] = field(default_factory=list)

    def text(self) -> str:
        text, self.encoding = decode(self.data, self.options.encodings)
        return text

    def drop(self, reason: Reason, text: str) -> None:
        self.dropped[reason].append(text)

    def account(self, kept: str) -> Account:
        counts = {why.value: count_words(" ".join(texts)) for why, texts in self.dropped.items()}
        dropped = {why: counts[why] for why in sorted(counts, key=lambda why: -counts[why])}
        return Account(
            self.encoding,
            count_words(kept),
            {why: count for why, count in dropped.items() if count},
            tuple(self.warnings),
        )


def count_words(text: str) -> int:
    """Count as a word processor does: what stands between spaces, and each wide character.

    >>> count_words("the relief\\nvalve"), count_words("安全弁")
    (3, 3)
    """
    data = np.frombuffer(f" {text}".encode(errors="replace"), np.uint8)
    printing = data > ord(" ")
    starts = printing[1:] > printing[:-1]
    if not text.isascii():
        starts |= (data[1:] >= _WIDE_LEADS.start) & (data[1:] < _WIDE_LEADS.stop)
    return int(np.count_nonzero(starts))
