"""AsciiDoc, as Asciidoctor reads it. No well-kept Python library parses it."""

import re
from collections.abc import Iterator
from functools import partial

from epsilon.readers.asciidoc_inline import MAX_ATTRIBUTE, strip_inline
from epsilon.readers.file import File, Reason
from epsilon.readers.prose import Block, assemble, marked
from epsilon.text.document import Document, Mark

_VERBATIM = {"-": Reason.CODE, ".": Reason.CODE, "`": Reason.CODE, "/": Reason.COMMENTS}
_STYLES = (
    dict.fromkeys(("source", "listing", "literal", "synopsis"), Reason.CODE)
    | dict.fromkeys(("stem", "latexmath", "asciimath"), Reason.FORMULAS)
    | {"comment": Reason.COMMENTS}
)
_FRONT_MATTER = re.compile(r"\A---\n(?:(?:[\w-]++:.*+|[ -] .*+)?\n)++---\n")
_DELIMITER = re.compile(r"--|([-./+=*_~])\1{3,}+|```[\w+-]*|[|,:!]={3,}+|'{3,}+|<<<")
_UNDERLINE = re.compile(r"([-=~^+])\1++")
_HEADING = re.compile(r"(={1,6}|#{1,6}) +(\S.*)")
_ATTRIBUTE = re.compile(r":(!?[\w-]+!?):(?: +(.*))?")
_BYLINE = re.compile(r"v?\d[\d.]*+(?:[,:].*)?|(?:(?:[\w.'-]++ ?){1,4}+(?:<[^<>]++>)?(?:; *|$))++")
_ATTRIBUTE_LIST = re.compile(r"\[(?:\[[^\]]*+\]|(?![\[\s])([\w-]*+)[^\]]*+)\]")
_MACRO = re.compile(r"([a-z][\w-]*+)::(?!\s)[^\[]*+\[(.*)\]")
_ITEM = re.compile(
    r"(?:[-•]|\*{1,5}|\.{1,5}|\d{1,3}\.|[a-z]\.|[ivx]{1,4}\)|<(?:\d{1,3}|\.)>|>) +(?:\[[ x*]\] )?"
)
_TERM = re.compile(r"(\S.{0,300}?)(?::{2,4}|;;)(?: +(.*))?")
_LABEL = re.compile(r"(?:NOTE|TIP|IMPORTANT|WARNING|CAUTION): +")
_CELL = re.compile(r"(?:(?<!\S)(?:\d{0,3}\.?\d{1,3}[*+])?[<^>]?(?:\.[<^>])?[adehlmsv]?)?(?<!\\)\|")


def read(file: File) -> Document:
    scanner = _Scanner(file)
    inline = partial(strip_inline, attributes=scanner.attributes)
    return assemble(file.name, scanner.scan(), inline=inline, flowing=True)


class _Scanner:
    def __init__(self, file: File) -> None:
        self.attributes: dict[str, str] = {}
        self._settled: dict[str, int] = {}
        """For each attribute, how many blocks came before its latest value."""
        self._file = file
        source = file.text()
        front_matter = "".join(_FRONT_MATTER.findall(source))
        file.drop(Reason.METADATA, front_matter)
        lines = map(str.rstrip, source.removeprefix(front_matter).split("\n"))
        self._lines: Iterator[tuple[int, str]] = enumerate(lines, front_matter.count("\n") + 1)
        self._blocks: list[Block] = []
        self._paragraph: list[str] = []
        self._first_line = self._title_line = 0
        self._style = ""
        """What the last line in square brackets said of the block that follows it."""
        self._table = ""
        """Within a table, the sign between its cells."""
        self._in_list = False
        self._awaits_definition = False
        self._after_blank = True

    def scan(self) -> list[Block]:
        for number, line in self._lines:
            if not line or line.strip() == "+":
                self._end_paragraph()
            elif line.startswith("//") and not line.startswith("///"):
                self._file.drop(Reason.COMMENTS, line[2:])
                self._paragraph += [""] * bool(self._paragraph)
            elif self._is_byline(number, line):
                self._file.drop(Reason.METADATA, line)
            elif not self._boundary(number, line):
                self._content(number, line)
            self._after_blank = not line
        self._end_paragraph()
        return self._blocks

    def _is_byline(self, number: int, line: str) -> bool:
        """Tell the author's line and the revision's, which stand right under the title."""
        if len(self._blocks) != 1 or not self._title_line or self._paragraph or self._after_blank:
            return False
        return number - self._title_line <= 2 and bool(_BYLINE.fullmatch(line))

    def _boundary(self, number: int, line: str) -> bool:
        """Deal with a line that starts, ends or describes a block, if this is one."""
        if self._underlines(line):
            self._end_paragraph(Mark.HEADING)
        elif _DELIMITER.fullmatch(line):
            self._end_paragraph()
            self._delimited(number, line)
        elif attributes := _ATTRIBUTE_LIST.fullmatch(line):
            self._end_paragraph()
            self._style = attributes[1] or self._style
        elif macro := _MACRO.fullmatch(line):
            if macro[1] in ("ifdef", "ifndef") and macro[2]:
                return self._boundary(number, macro[2]) or self._content(number, macro[2])
            self._paragraph += [""] * bool(self._paragraph)
        elif not self._paragraph and (attribute := _ATTRIBUTE.fullmatch(line)):
            value = attribute[2] or ""
            while value.endswith(" \\"):
                value = value[:-1] + next(self._lines, (0, ""))[1].strip()
            self._define(attribute[1].lower(), value)
            self._file.drop(Reason.METADATA, value)
        else:
            return False
        return True

    def _define(self, name: str, value: str) -> None:
        """Set an attribute. What has been read so far keeps the value that it had."""
        if self.attributes.get(name, value) != value:
            old, start = self.attributes[name][:MAX_ATTRIBUTE], self._settled.get(name, 0)
            self._blocks[start:] = [
                (line, text.replace(f"{{{name}}}", old)) for line, text in self._blocks[start:]
            ]
        self.attributes[name], self._settled[name] = value, len(self._blocks)

    def _underlines(self, line: str) -> bool:
        if len(self._paragraph) != 1 or self._table or not _UNDERLINE.fullmatch(line):
            return False
        return abs(len(line) - len(self._paragraph[0])) <= 1

    def _delimited(self, number: int, line: str) -> None:
        style, self._style = self._style, ""
        if line[0] in "|,:!":
            self._table = "" if self._table else line[0]
            return
        reason = _STYLES.get(style) or (_VERBATIM.get(line[0]) if line != "--" else None)
        if reason or line[0] == "+":
            content = self._until("```" if line[0] == "`" else line)
            if reason:
                self._file.drop(reason, content)
            else:
                from epsilon.readers.html import html_blocks

                self._blocks += html_blocks(content, number + 1, self._file)

    def _until(self, end: str) -> str:
        lines = []
        for _, line in self._lines:
            if line == end:
                break
            lines.append(line)
        return "\n".join(lines)

    def _content(self, number: int, line: str) -> bool:
        body, opens = line.lstrip(), not self._paragraph
        style, self._style = self._style, ""
        if self._table:
            self._cells(number, body)
        elif opens and (heading := _HEADING.fullmatch(line)):
            self._blocks.append((number, marked(Mark.HEADING, heading[2].rstrip("= "))))
            self._in_list, self._title_line = False, number * (heading[1] == "=")
        elif opens and line[0] == "." and line[1:2] not in ". \t":
            self._blocks.append((number, line[1:]))
            self._style = style
        elif opens and style in _STYLES:
            self._file.drop(_STYLES[style], f"{line}\n{self._paragraph_ahead()}")
        elif (opens or self._in_list) and (item := _ITEM.match(body.replace("\t", " "))):
            self._start(number, body[item.end() :], in_list=True)
        elif (opens or self._in_list) and (term := _TERM.fullmatch(body)):
            self._end_paragraph()
            self._blocks.append((number, marked(Mark.TERM, term[1])))
            self._start(number, term[2] or "", in_list=True)
            self._awaits_definition = not term[2]
        elif not opens:
            self._paragraph.append(body)
        elif body != line and not self._awaits_definition and not style:
            self._file.drop(Reason.CODE, f"{line}\n{self._paragraph_ahead()}")
        else:
            label = _LABEL.match(body)
            attached = self._awaits_definition or not self._after_blank
            self._start(number, body[label.end() if label else 0 :], self._in_list and attached)
        return True

    def _paragraph_ahead(self) -> str:
        lines = []
        for number, line in self._lines:
            if line in ("", "+") or _DELIMITER.fullmatch(line):
                if line not in ("", "+"):
                    self._delimited(number, line)
                break
            lines.append(line)
        return "\n".join(lines)

    def _cells(self, number: int, line: str) -> None:
        if self._table != "|":
            self._blocks += [(number, cell.strip(' "')) for cell in line.split(self._table)]
            return
        running, *cells = _CELL.split(line)
        item = _ITEM.match(running)
        if self._paragraph and not item:
            self._paragraph.append(running)
        else:
            self._start(number, running[item.end() if item else 0 :], in_list=False)
        for cell in cells:
            self._start(number, cell, in_list=False)

    def _start(self, number: int, text: str, in_list: bool) -> None:
        self._end_paragraph()
        self._paragraph, self._first_line = [text] if text else [], number
        self._in_list, self._awaits_definition = in_list, False

    def _end_paragraph(self, mark: Mark | None = None) -> None:
        if self._paragraph:
            text = "\n".join(line.removesuffix(" +") for line in self._paragraph)
            self._blocks.append((self._first_line, text if mark is None else marked(mark, text)))
            self._paragraph = []
