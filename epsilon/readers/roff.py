"""The roff language under manual pages: requests, conditions, strings and escapes."""

import operator
import re
from collections.abc import Callable, Iterator
from itertools import takewhile

from epsilon.readers.prose import CLOSE, MARKS, OPEN
from epsilon.readers.roff_signs import sign
from epsilon.text.document import Mark

BOLD = "\x06"
"""Opens bold type, which in a manual page is code if it is a single word."""
JOIN = "\x07"
"""At the end of a line that the next continues with no space."""
MAX_STRING = 200
"""A defined string is a name or a sign. The bound stops strings that double each other."""
MAX_MACRO_GROWTH = 2
"""How many times its own length a page's macros may add. It stops macros that call each other."""

_NAME = r"(?:\(..|\[[^\]\\]{0,60}\]|.)"
_ESCAPE = re.compile(
    rf"\\(?:([f*])({_NAME})|(\(..|\[[^\]\\]{{0,60}}\]|[CN]'[^']{{0,60}}')|n[-+]?({_NAME})"
    rf"|[FgkmMVY$]{_NAME}"
    r"|s[-+]?(?:\(\d\d|\[[^\]]{0,9}\]|[1-3]\d|\d)|[AbBDhHlLoRSvwxXZ]'[^']{0,200}'|(.)|$)"
)
_COMMENT = re.compile(r'\\(?:["#].*|(.))')
_REQUEST = re.compile(r"[.'][ \t]*+([^\s\\]*+)[ \t]*+(.*)")
_ARGUMENT = re.compile(r'"((?:[^"]|"")*+)"?|((?:\\.|\S)++)')
_CONDITION = re.compile(
    r"""(!?)(?:(['"])((?:(?!\2).)*+)\2((?:(?!\2).)*+)\2"""
    r"""|([dr]) ?(\S++)|((?:\\[^{]|[^\s\\])*+))\s*+"""
)
_ARITHMETIC = re.compile(r"([<>=]=?|[-+*&:]|^)(\d{1,9})")
_OPERATORS: dict[str, Callable[[int, int], int]] = {
    "": lambda _, first: first,
    "<": operator.lt,
    ">": operator.gt,
    "<=": operator.le,
    ">=": operator.ge,
    "=": operator.eq,
    "==": operator.eq,
    "+": operator.add,
    "-": operator.sub,
    "*": lambda one, other: min(one * other, 10**9),
    "&": lambda one, other: one > 0 and other > 0,
    ":": lambda one, other: one > 0 or other > 0,
}
_PARAMETER = re.compile(r"\\\$([1-9*@])")
_ESCAPED = {"-": "-", "e": "\\", "\\": "\\", ".": ".", "'": "'", "`": "`", "_": "_", "c": JOIN}
_ESCAPED |= dict.fromkeys(" ~0t", " ") | dict.fromkeys("&|^%:/,){}adruzp!", "")
_STRINGS = {"lq": "“", "rq": "”", "Lq": "“", "Rq": "”", "R": "®", "Tm": "™", "Lt": "<", "Gt": ">"}
_STRINGS |= {".T": "utf8", "Am": "&", "Ba": "|", "Ge": "≥", "Le": "≤", "Pm": "±", "q": '"'}
_FIXED_STRINGS = {"C`": "", "C'": "", "C+": "C++", "Aq": "'", "--": "—", 'L"': "“", 'R"': "”"}
"""pod2man defines these by drawing, or with quotes that would become part of the code."""


def arguments(text: str) -> list[str]:
    return [bare or quoted.replace('""', '"') for quoted, bare in _ARGUMENT.findall(text)]


def font_mark(font: str) -> str:
    """Return what ends the current font and starts another."""
    opener, closer = MARKS[Mark.ITALIC]
    starts = {"B": BOLD, "3": BOLD, "I": opener, "2": opener}
    return CLOSE + closer + (OPEN if font.startswith("C") else starts.get(font, ""))


class Roff:
    """What groff does for a terminal. The reader itself takes the macros that it `knows`."""

    def __init__(self, knows: Callable[[str], object]) -> None:
        self._knows = knows
        self._strings = dict(_STRINGS)
        self._registers = {".g": 1}
        self._macros: dict[str, list[str]] = {}
        self._pending: list[tuple[int, str]] = []
        """The lines of the macros under way, the next one last."""
        self._last_condition = True

    def lines(self, source: str) -> Iterator[tuple[int, str | None, str]]:
        """Yield the number, request (None for text) and rest of each line that takes effect."""
        lines, allowance = self._with_macros(source), MAX_MACRO_GROWTH * len(source) + 10_000
        for number, line in lines:
            request = _REQUEST.match(line)
            while request and request[1] in ("if", "ie", "el"):
                line = self._branch(request[1], request[2], lines) or "."
                request = _REQUEST.match(line)
            if request is None:
                yield number, None, line
            elif request[1] == "nop":
                yield number, None, request[2]
            elif request[1] in self._macros and not self._knows(request[1]):
                allowance -= self._call(number, request[1], request[2]) if allowance > 0 else 0
            elif request[1] and not self._defines(request[1], request[2], lines):
                yield number, request[1], request[2]

    def _with_macros(self, source: str) -> Iterator[tuple[int, str]]:
        for line in _logical_lines(source):
            yield line
            while self._pending:
                yield self._pending.pop()

    def _defines(self, request: str, rest: str, lines: Iterator[tuple[int, str]]) -> bool:
        name, _, value = rest.partition(" ")
        if request in ("de", "de1", "am", "ig"):
            end = (name if request == "ig" else value.strip()) or "."
            body = list(takewhile(lambda line: not _ends(line, end), (text for _, text in lines)))
            if request != "ig":
                self._macros[name] = [line.replace("\\\\", "\\") for line in body]
        elif request == "ds":
            self._strings[name] = self.expand(value.lstrip().removeprefix('"'))[:MAX_STRING]
        elif request == "nr":
            self._registers[name] = self._number(value)
        else:
            return False
        return True

    def _call(self, number: int, name: str, rest: str) -> int:
        """Put a macro's lines next in turn, and return their length."""
        words = arguments(rest[: 10 * MAX_STRING])
        self._registers[".$"] = len(words)

        def parameter(found: re.Match[str]) -> str:
            place = found[1]
            return " ".join(words[int(place) - 1 : int(place)] if place.isdigit() else words)

        body = [_PARAMETER.sub(parameter, line) for line in self._macros[name]]
        self._pending += [(number, line) for line in reversed(body)]
        return sum(map(len, body)) + len(body)

    def _number(self, expression: str) -> int:
        """Work from left to right, as roff does, and take no notice of units."""
        value = 0
        for name, operand in _ARITHMETIC.findall(re.sub("[()]", "", self.expand(expression))):
            value = int(_OPERATORS[name](value, int(operand)))
        return value

    def _holds(self, condition: re.Match[str]) -> bool:
        _, quote, one, other, kind, name, expression = condition.groups()
        if quote:
            return self.expand(one) == self.expand(other)
        if kind:
            return name in (self._registers if kind == "r" else self._strings | self._macros)
        return expression in ("n", "o") or self._number(expression) > 0

    def expand(self, text: str) -> str:
        return _ESCAPE.sub(self._escape, text) if "\\" in text else text

    def _branch(self, request: str, rest: str, lines: Iterator[tuple[int, str]]) -> str:
        """Return what a condition lets through, as a terminal would see it."""
        holds = not self._last_condition
        if request != "el" and (condition := _CONDITION.match(rest)):
            holds = self._holds(condition) != bool(condition[1])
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
        kind, name, glyph, register, single = found.groups()
        if kind == "f":
            return font_mark(_bare(name))
        if kind == "*":
            return _FIXED_STRINGS.get(_bare(name), self._strings.get(_bare(name), ""))
        if glyph:
            return sign({"C": glyph[2:-1], "N": f"char{glyph[2:-1]}"}.get(glyph[0], _bare(glyph)))
        if register:
            return str(self._registers.get(_bare(register), 0))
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


def _ends(line: str, name: str) -> bool:
    return line.startswith((".", "'")) and line[1:].split()[:1] == [name]
