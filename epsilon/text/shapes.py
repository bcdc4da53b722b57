"""How words are written: capitals, digits and signs."""

from collections.abc import Sequence

import numpy as np

from epsilon.text.types import Ints


class Shape:
    """Bits that describe how a form is written."""

    CAPITAL = 1
    UPPER = 2
    """Two or more capitals and no small letter."""
    MIXED = 4
    """A capital after the first letter, and a small letter somewhere."""
    DIGIT = 8
    HYPHEN = 16
    SYMBOL = 32
    """Any character but a letter, digit or hyphen."""
    SHORT = 64
    """One character, or two in Latin letters."""
    ASCII = 128


def shapes_of(forms: Sequence[str]) -> Ints:
    """Return the `Shape` bits of forms, none of which is empty."""
    lengths = np.fromiter(map(len, forms), np.int64, len(forms))
    firsts = np.cumsum(lengths) - lengths
    codes = np.frombuffer("".join(forms).encode("utf-32-le", "surrogatepass"), np.uint32)
    kinds = np.zeros(int(codes.max(initial=0)) + 1, np.uint8)
    used = np.flatnonzero(np.bincount(codes))
    kinds[used] = [_kind(chr(code)) for code in used.tolist()]
    letters = kinds[codes]
    seen = np.bitwise_or.reduceat(letters, firsts)
    capital = letters[firsts] & Shape.CAPITAL
    letters[firsts] = 0
    later_capital = (np.bitwise_or.reduceat(letters, firsts) & Shape.CAPITAL) > 0
    latin = (seen & _FOREIGN) == 0
    shapes: Ints = (
        capital
        | seen & (Shape.DIGIT | Shape.HYPHEN | Shape.SYMBOL)
        | later_capital * np.where(seen & _SMALL, Shape.MIXED, Shape.UPPER)
        | (lengths <= 1 + latin) * Shape.SHORT
        | latin * Shape.ASCII
    )
    return shapes.astype(np.uint8)


_SMALL, _FOREIGN = 2, 128


def _kind(letter: str) -> int:
    return (
        letter.isupper() * Shape.CAPITAL
        | letter.islower() * _SMALL
        | letter.isdigit() * Shape.DIGIT
        | (letter == "-") * Shape.HYPHEN
        | (not letter.isalnum() and letter != "-") * Shape.SYMBOL
        | (not letter.isascii()) * _FOREIGN
    )
