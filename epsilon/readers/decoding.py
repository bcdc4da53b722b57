"""Bytes to clean text."""

import codecs
import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from epsilon.errors import EpsilonError

UTF_ENCODINGS = ("ascii", "utf_8", "utf_16", "utf_32")
"""Without a byte order mark UTF-16 is left out, or "café" in cp1252 would be read as Chinese."""
SAMPLES, SAMPLE_BYTES = 5, 512
"""The pieces by which rival encodings, such as Shift-JIS and EUC-JP, are weighed."""
_UNRIVALLED = frozenset({*UTF_ENCODINGS, "cp1252", "latin_1", "iso8859_15"})
"""Among these the first that fits is right, and weighing only misreads odd text in UTF-8."""
_ANY_MESS = 100.0
"""Tables and formulas look like a mess to the detector, and are text all the same."""
_BINARY_SPAN = 8192
"""Binary formats have NULs near the start. One alone, or any further on, is a stray."""

_USUAL_NAMES = {"ascii": "UTF-8", "cp932": "Shift-JIS", "shift_jis": "Shift-JIS"}

_INVISIBLE = [
    *range(0x09),
    *range(0x0E, 0x20),
    *range(0x7F, 0xA0),
    *map(ord, "\xad\u200b\u200e\u200f\u2060\ufeff\ufffe\uffff"),
]
_LIGATURES = {
    chr(point): unicodedata.normalize("NFKC", chr(point)) for point in range(64256, 64263)
}
_REPLACEMENTS = (
    dict.fromkeys(map(chr, _INVISIBLE), "")
    | dict.fromkeys("\v\f\x85\xa0\u2028\u2029\u202f", " ")
    | dict.fromkeys("\u2010\u2011", "-")
    | _LIGATURES
)
_TERMINAL_STYLE = re.compile(r"\x1b\[[0-9;]{0,20}[A-Za-z]|.\x08")


class BinaryFileError(EpsilonError):
    """The bytes are not text at all."""


class Cleaner:
    """Makes text NFC and drops what cannot be seen, keeping tabs and the count of lines."""

    def __init__(self, keep: str = "") -> None:
        self._table = {old: new for old, new in _REPLACEMENTS.items() if old not in keep}
        self._ascii_table = str.maketrans(self._table)
        self._pattern = re.compile(f"[{''.join(self._table)}\ud800-\udfff]")

    def __call__(self, text: str) -> str:
        if "\r" in text:
            text = text.replace("\r\n", "\n").replace("\r", "\n")
        if "\x1b" in text or "\x08" in text:
            text = _TERMINAL_STYLE.sub("", text)
        # `translate` is the fastest way through ASCII, and by far the slowest through the rest.
        if text.isascii():
            return text.translate(self._ascii_table)
        text = self._pattern.sub(lambda found: self._table.get(found[0], ""), text)
        return unicodedata.normalize("NFC", text)


clean = Cleaner()


class Decoded(NamedTuple):
    text: str
    encoding: str


def decode(data: bytes, encodings: Sequence[str]) -> Decoded:
    """Return the clean text of bytes in a UTF encoding or one of `encodings`."""
    from charset_normalizer import from_bytes

    steps, chunk_size = (1, 0) if _UNRIVALLED.issuperset(encodings) else (SAMPLES, SAMPLE_BYTES)
    match = from_bytes(
        data,
        cp_isolation=[*UTF_ENCODINGS, *encodings],
        steps=steps,
        chunk_size=chunk_size,
        threshold=_ANY_MESS,
        # A file that mentions "charset=latin1" is often not in it.
        preemptive_behaviour=False,
    ).best()
    text = str(match) if match else data.decode("ascii", errors="replace")
    if text.count("\0", 0, _BINARY_SPAN) > 1:
        raise BinaryFileError(
            "It is a binary file, or UTF-16 with no byte order mark.", "Save it as UTF-8 text."
        )
    if match is None:
        raise EpsilonError(
            f"It is not text in any of {', '.join(dict.fromkeys(['utf_8', *encodings]))}.",
            "Save it as UTF-8, or check the language setting.",
        )
    return Decoded(clean(text), encoding_name(match.encoding))


def encoding_name(label: str) -> str:
    """Return the name by which an editor offers an encoding.

    >>> [encoding_name(label) for label in ("ascii", "cp1252", "latin_1", "cp932")]
    ['UTF-8', 'Windows-1252', 'ISO-8859-1', 'Shift-JIS']
    """
    try:
        name = codecs.lookup(label).name
    except LookupError:
        return label
    return _USUAL_NAMES.get(name) or (
        name.upper().replace("_", "-").replace("CP125", "Windows-125").replace("ISO8", "ISO-8")
    )
