"""What looks say of text that has no markup to say it. A look alone never drops a word."""

import re
from functools import lru_cache

CODE_SHARE = 0.25
"""Of a line's words, those that must be other than plain ones for it to be code."""

_MONOSPACED = re.compile(
    r"mono(?!type)|courier|consol|menlo|monaco|typewriter|code|cm[a-z]{0,2}tt|sftt|txtt|nimbusmon",
    re.IGNORECASE,
)
_PLAIN_WORD = re.compile(
    r"""[("'‘“]*+(?:[^\W\d_]++(?:[-'’.][^\W\d_]++)?+|[$€£]?\d[\d.,:]*+%?|[-–—&])"""
    r"""[)"'’”.,;:?!]*+|.*[ぁ-ん].*"""
)
_ENDS_IN_WORD = re.compile(r"""[^\W\d_]{3}[.,;:?!)"'’”]{0,3}$""")
_NOTE_NUMBER = re.compile(r"\[?(?:\d{1,3}(?:[-–, ]{1,2}\d{1,3})*|[*†‡§]{1,3})\]?")


@lru_cache(maxsize=1024)
def is_monospaced(font_name: str) -> bool:
    return bool(_MONOSPACED.search(font_name.lower().replace("unicode", "")))


def looks_like_code(text: str) -> bool:
    """Tell a listing from prose that is only set like one.

    >>> looks_like_code("pump --prime"), looks_like_code("The shaft was bent (see page 4).")
    (True, False)
    """
    words = text.split()
    odd = sum(not word.isalpha() and not _PLAIN_WORD.fullmatch(word[:100]) for word in words)
    return odd >= CODE_SHARE * len(words)


def _is_note_mark(before: str, raised: str) -> bool:
    """Tell whether a superscript points to a note, and so is no part of the word before it."""
    return bool(_NOTE_NUMBER.fullmatch(raised.strip()[:40]) and _ENDS_IN_WORD.search(before[-8:]))


def before_raised(before: str, raised: str) -> str:
    """Return what must stand before a superscript, lest it change a word or a number.

    >>> [before_raised(*pair) for pair in [("rate", "1"), ("10", "-3"), ("cm", "2"), ("1", "st")]]
    [' ', '^', '', '']
    """
    if before[-1:].isdigit() and raised.lstrip("-−–+")[:1].isdigit():
        return "^"
    return " " * _is_note_mark(before, raised)
