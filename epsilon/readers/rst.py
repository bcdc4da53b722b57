"""reStructuredText, with Sphinx's additions.

One pass over the lines finds the prose. docutils builds a whole tree at a small fraction of this
speed, and rejects the roles and directives that it does not know.
"""

import csv
import re
import sys
from collections.abc import Iterator
from functools import partial

from epsilon.readers import sphinx
from epsilon.readers.file import File, Reason
from epsilon.readers.prose import Block, assemble, code, marked
from epsilon.readers.rst_inline import strip_inline
from epsilon.readers.rst_tables import TABLE_START, read_table
from epsilon.text.document import Document, Mark

_BIBLIOGRAPHIC = re.compile(
    r"(?:authors?|copyright|date|version|revision|contact|organization|address|license|status"
    r"|orphan|tocdepth|nosearch|original|translator)$",
    re.IGNORECASE,
)
_TYPE_FIELDS = ("type ", "rtype", "vartype ")
_SPHINX_FIELD = re.compile(r"(?:param|arg|key|raise|except|[ic]?var|return|yield)\w*(?: |$)")
"""Of ":param level:", only the last word is the author's."""
TITLE_BLOCKS = 3
"""Fields are about the document itself only this near its top."""
_SUBSTITUTION = re.compile(r"\.\. +\|([^|]{1,60})\| +(replace|unicode|image)::(.*)")
_DIRECTIVE = re.compile(r"\.\. +([\w:+.-]{1,60}?) ?::(?: +|$)")
_FOOTNOTE = re.compile(r"\.\. +\[[^\] ]{1,60}\](?: +|$)")
_FIELD = re.compile(r":([^:` ][^:`]{0,99}):(?: +|$)")
_ITEMS = re.compile(r"(?:(?:[-*+•‣|]|\(?(?:\d{1,3}|#|[a-zA-Z])\)|(?:\d{1,3}|#|[a-z])\.)(?: +|$))++")
_OPTION = re.compile(r"--?\w[^ ]*+(?: [^ ]++){0,5}+(?=  |$)")
_ADORNMENT = frozenset("=-~^\"'`#*+_.:<>!$%&,/;?@\\|")
_NEVER = sys.maxsize


def read(file: File) -> Document:
    scanner = _Scanner(file.text(), 1, file)
    inline = partial(strip_inline, substitutions=scanner.substitutions)
    return assemble(file.name, scanner.scan(), inline=inline, flowing=True)


def rst_blocks(source: str, first_line: int, file: File) -> list[Block]:
    """Read reStructuredText that stands within a file of another format."""
    return [(n, strip_inline(text, {})) for n, text in _Scanner(source, first_line, file).scan()]


class _Scanner:
    def __init__(self, source: str, first_line: int, file: File) -> None:
        self.substitutions: dict[str, str] = {}
        self._file = file
        self._lines = enumerate(source.expandtabs().split("\n"), first_line)
        self._blocks: list[Block] = []
        self._paragraph: list[str] = []
        self._first_line = 0
        self._margin = 0
        self._hanging = False
        """Whether the paragraph began after a marker, so that its next line sets its margin."""
        self._alone = False
        """Whether the paragraph began with no marker at all."""
        self._skip_beyond = _NEVER
        """Lines indented further than this are not prose."""
        self._skip_to_blank_line = False
        self._skipped: list[str] = []
        """Where those lines go."""
        self._literal_follows = False
        self._directive, self._directive_indent = "", _NEVER
        """The latest directive, while the lines lie within it."""
        self._in_options = False

    def scan(self) -> list[Block]:
        paragraph = self._paragraph
        for number, line in self._lines:
            body = line.lstrip()
            if not body:
                if paragraph:
                    self._end_paragraph()
                elif self._skip_to_blank_line:
                    self._skip_beyond, self._skip_to_blank_line = _NEVER, False
                self._in_options = False
                continue
            indent = len(line) - len(body)
            if self._literal_follows:
                self._literal_follows = False
                if indent == self._margin and body[0] in ">$%#!":  # A quoted literal block.
                    self._skip(indent - 1, Reason.CODE, to_blank_line=True)
            if indent > self._skip_beyond:
                self._skipped.append(body)
                continue
            self._skip_beyond, self._skip_to_blank_line = _NEVER, False
            if indent <= self._directive_indent:
                self._directive, self._in_options = "", False
            if self._in_options and _FIELD.match(body):
                self._option(number, indent, body)
            elif self._directive == "csv-table":
                self._row(number, body)
            # Most lines start with a word, and go on a paragraph or start one.
            elif body[:2].isalpha():
                if paragraph and indent == self._margin:
                    paragraph.append(body)
                else:
                    self._text(number, indent, body)
            else:
                self._markup(number, indent, body.rstrip())
        self._end_paragraph()
        return self._blocks

    def _skip(
        self, indent: int, reason: Reason, first: str = "", to_blank_line: bool = False
    ) -> None:
        self._skip_beyond, self._skip_to_blank_line = indent, to_blank_line
        self._skipped = self._file.dropped[reason]
        self._skipped.append(first)

    def _option(self, number: int, indent: int, body: str) -> None:
        self._end_paragraph()
        name, _, value = body[1:].partition(":")
        if name == "header":
            self._row(number, value.strip())
        elif name in ("synopsis", "caption"):
            self._start(number, indent + 1, value.strip(), hanging=True)
        else:
            self._skip(indent, Reason.METADATA, value)

    def _row(self, number: int, body: str) -> None:
        self._end_paragraph()
        cells = next(csv.reader([body[: csv.field_size_limit()]], skipinitialspace=True), [])
        self._blocks += [(number, cell.strip('"')) for cell in cells]

    def _markup(self, number: int, indent: int, body: str) -> None:
        first = body[0]
        continues = bool(self._paragraph) and indent == self._margin
        underlines = len(self._paragraph) == 1 and len(body) >= min(len(self._paragraph[0]), 3)
        if first in _ADORNMENT and not body.strip(first) and (len(body) > 2 or underlines):
            self._end_paragraph(Mark.HEADING if underlines else None)
        elif first in "+=" and TABLE_START.fullmatch(body):
            self._end_paragraph()
            self._blocks += read_table(indent, body, self._until_end_of_table(body))
        elif body.startswith((".. ", "__ ")) or body == "..":
            self._end_paragraph()
            self._explicit(number, indent, body)
        elif body.startswith(">>>") and not continues:
            self._end_paragraph()
            self._skip(indent - 1, Reason.CODE, body, to_blank_line=True)
        elif first == ":" and (field := _FIELD.match(body)):
            self._end_paragraph()
            at_top = len(self._blocks) <= TITLE_BLOCKS
            if field[1].startswith(_TYPE_FIELDS) or (at_top and _BIBLIOGRAPHIC.match(field[1])):
                self._skip(indent, Reason.METADATA, body)
            else:
                kind, _, name = field[1].rpartition(" ")
                is_sphinx = _SPHINX_FIELD.match(field[1])
                label = code(name) * bool(kind) if is_sphinx else field[1]
                self._blocks.append((number, label))
                self._start(number, indent + 1, body[field.end() :], hanging=True)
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

    def _explicit(self, number: int, indent: int, body: str) -> None:
        """Deal with a directive, footnote, link target, substitution or comment."""
        if footnote := _FOOTNOTE.match(body):
            self._start(number, indent + 1, body[footnote.end() :], hanging=True)
            return
        if defined := _SUBSTITUTION.match(body):
            self.substitutions[defined[1]] = defined[3].strip() * (defined[2] == "replace")
        directive = _DIRECTIVE.match(body)
        if directive is None:
            reason = Reason.METADATA if body.startswith((".. _", ".. |", "__")) else Reason.COMMENTS
            # An empty comment before a blank line only ends what came before it.
            self._skip(indent, reason, body[2:], to_blank_line=body == "..")
            return
        name, argument = directive[1].lower(), body[directive.end() :]
        if self._directive != "glossary":
            self._directive, self._directive_indent = name, indent
        if name in sphinx.NOT_PROSE:
            self._skip(indent, sphinx.NOT_PROSE[name], argument)
        elif (prose := sphinx.prose_of_argument(name, argument)) is not None:
            self._in_options = True
            self._start(number, indent + 1, prose, hanging=True)
        else:
            # Signatures and options come first. What follows a blank line describes them.
            self._skip(indent, Reason.CODE, argument, to_blank_line=True)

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
        # A line with an indented one right below it is a term with its definition.
        defines = indent > self._margin and (
            self._directive == "glossary" or (len(self._paragraph) == 1 and self._alone)
        )
        self._end_paragraph(Mark.TERM if defines else None)
        if indent <= self._skip_beyond:
            self._start(number, indent, body)
            self._alone = True
        else:
            self._skipped.append(body)

    def _start(self, number: int, margin: int, body: str, *, hanging: bool = False) -> None:
        if body:
            self._paragraph.append(body)
            self._first_line, self._margin, self._hanging = number, margin, hanging
            self._skip_beyond, self._alone = _NEVER, False

    def _end_paragraph(self, mark: Mark | None = None) -> None:
        if not self._paragraph:
            return
        text = "\n".join(self._paragraph).rstrip()
        self._paragraph.clear()
        if text.endswith("::"):
            self._skip(self._margin, Reason.CODE)
            self._literal_follows = True
            text = text[:-1] if text[-3:-2].strip() else text[:-2]
        elif mark is not None:
            # A glossary's entry may have several terms, one on each line.
            lines = enumerate(text.split("\n"), self._first_line)
            self._blocks += [(number, marked(mark, line)) for number, line in lines]
            return
        self._blocks.append((self._first_line, text))
