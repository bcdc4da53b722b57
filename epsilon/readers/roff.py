"""The roff language under manual pages: requests, conditions, strings and escapes."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress

from epsilon.readers.prose import CLOSE, OPEN

BOLD = "\x06"
"""Opens bold type, which in a manual page is code if it is a single word."""
JOIN = "\x07"
"""At the end of a line that the next continues with no space."""
MAX_STRING = 200
"""A defined string is a name or a sign. The bound stops strings that double each other."""

_NAME = r"(?:\(..|\[[^\]\\]{0,60}\]|.)"
_ESCAPE = re.compile(
    rf"\\(?:([f*])({_NAME})|(\(..|\[[^\]\\]{{0,60}}\])|n[-+]?{_NAME}|[FgkmMVY$]{_NAME}"
    r"|s[-+]?(?:\(\d\d|\[[^\]]{0,9}\]|[1-3]\d|\d)|[AbBCDhHlLNoRSvwxXZ]'[^']{0,200}'|(.)|$)"
)
_COMMENT = re.compile(r'\\(?:["#].*|(.))')
_REQUEST = re.compile(r"[.'][ \t]*+([^\s\\]*+)[ \t]*+(.*)")
_ARGUMENT = re.compile(r'"((?:[^"]|"")*+)"?|((?:\\.|\S)++)')
_CONDITION = re.compile(r"(!?)('[^']*+'[^']*+'|[dr] \S++|(?:\\[^{]|[^\s\\])*+)\s*+")
_ESCAPED = {"-": "-", "e": "\\", "\\": "\\", ".": ".", "'": "'", "`": "`", "_": "_", "c": JOIN}
_ESCAPED |= dict.fromkeys(" ~0t", " ") | dict.fromkeys("&|^%:/,){}adruzp!", "")
_SIGN_NAMES = (
    "aq dq lq rq oq cq em en hy mi bu co rg tm de mu di +- <= >= != -> <- ga aa ha ti rs sl ba"
    " or ul pl eq ss mc sc lB rB lC rC la ra at sh Do Eu Po Fo Fc r? r! ae"
)
_SIGN_CHARACTERS = "'\"“”‘’—–--•©®™°×÷±≤≥≠→←`´^~\\/||_+=ßµ§[]{}<>@#$€£«»¿¡æ"
_SIGNS = dict(zip(_SIGN_NAMES.split(), _SIGN_CHARACTERS, strict=True))
_ACCENTS = dict(zip("'`^~:,o", "\u0301\u0300\u0302\u0303\u0308\u0327\u030a", strict=True))
_STRINGS = {"lq": "“", "rq": "”", "Lq": "“", "Rq": "”", "R": "®", "Tm": "™", "Lt": "<", "Gt": ">"}
_FIXED_STRINGS = {"C`": "", "C'": "", "C+": "C++", "Aq": "'", "--": "—", 'L"': "“", 'R"': "”"}
"""pod2man defines these by drawing, or with quotes that would become part of the code."""


def arguments(text: str) -> list[str]:
    return [bare or quoted.replace('""', '"') for quoted, bare in _ARGUMENT.findall(text)]


def font_mark(font: str) -> str:
    """Return what ends the current font and starts another."""
    return CLOSE + (OPEN if font.startswith("C") else BOLD if font in ("B", "3") else "")


class Roff:
    def __init__(self) -> None:
        self._strings = dict(_STRINGS)
        self._last_condition = True

    def lines(self, source: str) -> Iterator[tuple[int, str | None, str]]:
        """Yield the number, request (None for text) and rest of each line that takes effect."""
        lines = _logical_lines(source)
        for number, line in lines:
            request = _REQUEST.match(line)
            while request and request[1] in ("if", "ie", "el"):
                line = self._branch(request[1], request[2], lines) or "."
                request = _REQUEST.match(line)
            if request is None:
                yield number, None, line
            elif request[1] in ("de", "de1", "am", "ig"):
                next((text for _, text in lines if text.replace(" ", "") == ".."), None)
            elif request[1] == "ds":
                name, _, value = request[2].partition(" ")
                self._strings[name] = self.expand(value.lstrip().removeprefix('"'))[:MAX_STRING]
            elif request[1]:
                yield number, request[1], request[2]

    def expand(self, text: str) -> str:
        return _ESCAPE.sub(self._escape, text) if "\\" in text else text

    def _branch(self, request: str, rest: str, lines: Iterator[tuple[int, str]]) -> str:
        """Return what a condition lets through, as a terminal would see it."""
        holds = not self._last_condition
        if request != "el" and (condition := _CONDITION.match(rest)):
            holds = (condition[2] in ("n", "1", "\\n(.g", "\\n[.g]")) != bool(condition[1])
            rest = rest[condition.end() :]
            if request == "ie":
                self._last_condition = holds
        if holds:
            # A real line has one or two conditions, and each further one would copy the rest.
            return rest.removeprefix("\\{").lstrip() if len(rest) < 10 * MAX_STRING else ""
        depth = rest.count("\\{") - rest.count("\\}")
        while depth > 0 and (skipped := next(lines, None)):
            depth += skipped[1].count("\\{") - skipped[1].count("\\}")
        return ""

    def _escape(self, found: re.Match[str]) -> str:
        kind, name, sign, single = found.groups()
        if kind == "f":
            return font_mark(_bare(name))
        if kind == "*":
            return _FIXED_STRINGS.get(_bare(name), self._strings.get(_bare(name), ""))
        if sign:
            return _sign(_bare(sign))
        return _ESCAPED.get(single, single) if single else ""


def _logical_lines(source: str) -> Iterator[tuple[int, str]]:
    """Drop comments, and join each line that ends in a backslash to the next."""
    held: list[str] = []
    for number, line in enumerate(source.split("\n"), 1):
        if '\\"' in line or "\\#" in line:
            line = _COMMENT.sub(lambda found: found[0] if found[1] else "", line) or "."
        if (len(line) - len(line.rstrip("\\"))) % 2:
            held.append(line[:-1])
        else:
            yield number - len(held), "".join(held) + line
            held.clear()


def _bare(name: str) -> str:
    return name if len(name) == 1 else name[1:] if name[0] == "(" else name[1:-1]


def _sign(name: str) -> str:
    if name in _SIGNS:
        return _SIGNS[name]
    if len(name) == 2 and name[0] in _ACCENTS:
        return unicodedata.normalize("NFC", name[1] + _ACCENTS[name[0]])
    with suppress(ValueError, OverflowError):
        if name.startswith("u"):
            text = "".join(chr(int(point, 16)) for point in name[1:].split("_"))
            return text if text.isprintable() else " "
    return name if name in ("fi", "fl", "ff") else ""
