"""reStructuredText, with Sphinx's additions.

One pass over the lines finds the prose. docutils builds a whole tree at a small fraction of this
speed, and rejects the roles and directives that it does not know.
"""

import re
import sys
from collections.abc import Iterator

from epsilon.readers.decoding import decode
from epsilon.readers.options import ReadOptions
from epsilon.readers.prose import Block, assemble, code
from epsilon.readers.rst_inline import strip_inline
from epsilon.readers.rst_tables import TABLE_START, read_table
from epsilon.text.document import Document


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


_NOT_PROSE = _names(
    "code code-block sourcecode parsed-literal literalinclude include raw math toctree contents"
    " index meta image doctest testcode testsetup testcleanup testoutput productionlist graphviz"
    " digraph graph uml mermaid plot ipython jupyter-execute autosummary csv-table kernel-render"
    " kernel-include tabularcolumns prompt console"
)
_PROSE_ARGUMENT = _names(
    "note warning tip hint important caution danger attention error admonition seealso todo topic"
    " sidebar rubric centered epigraph table list-table flat-table impl-detail"
)
_VERSIONED = {"versionadded": 1, "versionchanged": 1, "deprecated": 1, "deprecated-removed": 2}
"""How many version numbers stand before the prose."""
_METADATA = _names(
    "author authors copyright date version revision contact organization address license status"
    " orphan tocdepth nosearch original translator type rtype vartype"
)

_DIRECTIVE = re.compile(r"\.\. +([\w:+.-]{1,60}?) ?::(?: +|$)")
_FOOTNOTE = re.compile(r"\.\. +\[[^\] ]{1,60}\](?: +|$)")
_FIELD = re.compile(r":([^:` ][^:`]{0,99}):(?: +|$)")
_ITEMS = re.compile(r"(?:(?:[-*+•‣|]|\(?(?:\d{1,3}|#|[a-zA-Z])\)|(?:\d{1,3}|#|[a-z])\.)(?: +|$))++")
_OPTION = re.compile(r"--?\w[^ ]*+(?: [^ ]++){0,5}+(?=  |$)")
_ADORNMENT = frozenset("=-~^\"'`#*+_.:<>!$%&,/;?@\\|")
_NEVER = sys.maxsize


def read(name: str, data: bytes, options: ReadOptions) -> Document:
    text = decode(data, options.encodings)
    lines = (text.expandtabs() if "\t" in text else text).split("\n")
    return assemble(name, _Scanner(lines).scan(), inline=strip_inline)


class _Scanner:
    def __init__(self, lines: list[str]) -> None:
        self._lines = enumerate(lines, 1)
        self._blocks: list[Block] = []
        self._paragraph: list[str] = []
        self._first_line = 0
        self._margin = 0
        self._hanging = False
        """Whether the paragraph began after a marker, so that its next line sets its margin."""
        self._skip_beyond = _NEVER
        """Lines indented further than this are not prose."""
        self._skip_to_blank_line = False

    def scan(self) -> list[Block]:
        paragraph = self._paragraph
        for number, line in self._lines:
            body = line.lstrip()
            if not body:
                if paragraph:
                    self._end_paragraph()
                elif self._skip_to_blank_line:
                    self._skip_beyond, self._skip_to_blank_line = _NEVER, False
                continue
            indent = len(line) - len(body)
            if indent > self._skip_beyond:
                continue
            self._skip_beyond, self._skip_to_blank_line = _NEVER, False
            # Most lines start with a word, and go on a paragraph or start one.
            if body[:2].isalpha():
                if paragraph and indent == self._margin:
                    paragraph.append(body)
                else:
                    self._text(number, indent, body)
            else:
                self._markup(number, indent, body.rstrip())
        self._end_paragraph()
        return self._blocks

    def _markup(self, number: int, indent: int, body: str) -> None:
        first = body[0]
        continues = bool(self._paragraph) and indent == self._margin
        if first in _ADORNMENT and len(body) > 2 and not body.strip(first):
            self._end_paragraph()
        elif first in "+=" and TABLE_START.fullmatch(body):
            self._end_paragraph()
            self._blocks += read_table(indent, body, self._until_end_of_table(body))
        elif body.startswith((".. ", "__ ")) or body == "..":
            self._end_paragraph()
            self._explicit(number, indent, body)
        elif body.startswith(">>>") and not continues:
            self._end_paragraph()
            self._skip_beyond, self._skip_to_blank_line = indent - 1, True
        elif first == ":" and (field := _FIELD.match(body)):
            self._end_paragraph()
            if self._is_prose_field(field[1]):
                self._start(number, indent + 1, body[field.end() :], hanging=True)
            else:
                self._skip_beyond = indent
        elif (not continues or first in "-*•") and (items := _ITEMS.match(body)):
            self._end_paragraph()
            rest = body[items.end() :]
            if rest.startswith((".. ", ">>>", ":")):
                self._markup(number, indent + items.end(), rest)
            else:
                self._start(number, indent + items.end(), rest)
        elif first == "-" and not self._paragraph and (option := _OPTION.match(body)):
            self._blocks.append((number, ", ".join(map(code, option[0].split(", ")))))
            self._start(number, indent + 1, body[option.end() :], hanging=True)
        else:
            self._text(number, indent, body)

    @staticmethod
    def _is_prose_field(name: str) -> bool:
        return name.split()[0].lower() not in _METADATA if name.strip() else False

    def _explicit(self, number: int, indent: int, body: str) -> None:
        """Deal with a directive, footnote, link target, substitution or comment."""
        if footnote := _FOOTNOTE.match(body):
            self._start(number, indent + 1, body[footnote.end() :], hanging=True)
            return
        directive = _DIRECTIVE.match(body)
        if directive is None:
            # An empty comment before a blank line only ends what came before it.
            self._skip_beyond, self._skip_to_blank_line = indent, body == ".."
            return
        name, argument = directive[1].lower(), body[directive.end() :]
        if name in _NOT_PROSE:
            self._skip_beyond = indent
        elif name in _VERSIONED:
            prose = "".join(argument.split(None, _VERSIONED[name])[_VERSIONED[name] :])
            self._start(number, indent + 1, prose, hanging=True)
        elif name in _PROSE_ARGUMENT and not name.endswith("table"):
            self._start(number, indent + 1, argument, hanging=True)
        else:
            # Signatures and options come first. What follows a blank line describes them.
            if name in _PROSE_ARGUMENT:
                self._blocks.append((number, argument))
            self._skip_beyond, self._skip_to_blank_line = indent, True

    def _until_end_of_table(self, border: str) -> Iterator[tuple[int, str]]:
        previous = border
        for number, line in self._lines:
            body = line.strip()
            if not body and (previous.startswith(("+", "|")) or TABLE_START.fullmatch(previous)):
                return
            previous = body
            yield number, line

    def _text(self, number: int, indent: int, body: str) -> None:
        if self._paragraph and self._hanging and indent >= self._margin:
            self._margin, self._hanging = indent, False
        if self._paragraph and indent == self._margin:
            self._paragraph.append(body)
            return
        self._end_paragraph()
        if indent <= self._skip_beyond:
            self._start(number, indent, body)

    def _start(self, number: int, margin: int, body: str, *, hanging: bool = False) -> None:
        if body:
            self._paragraph.append(body)
            self._first_line, self._margin, self._hanging = number, margin, hanging
            self._skip_beyond = _NEVER

    def _end_paragraph(self) -> None:
        if not self._paragraph:
            return
        text = "\n".join(self._paragraph).rstrip()
        self._paragraph.clear()
        if text.endswith("::"):
            self._skip_beyond = self._margin
            text = text[:-1] if text[-3:-2].strip() else text[:-2]
        self._blocks.append((self._first_line, text))
