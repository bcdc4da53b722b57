"""Manual pages in the man and mdoc macros.

Reading the macros here, rather than running groff, keeps the source's line numbers, needs no
system package, and cannot run a command or open another file.
"""

import re
from itertools import cycle

from epsilon.errors import EpsilonError
from epsilon.readers import mdoc
from epsilon.readers.file import File, Reason
from epsilon.readers.prose import BREAK, CLOSE, OPEN, Block, assemble, code, marked, unmarked
from epsilon.readers.roff import BOLD, JOIN, Roff, arguments, font_mark
from epsilon.readers.typography import looks_like_code
from epsilon.text.document import Document, Mark

_BOILERPLATE = re.compile(
    "LIBRARY|AUTHORS?|COPYRIGHT.*|LICEN[SC]E|REPORTING BUGS|SEE ALSO|COLOPHON|ATTRIBUTES"
    "|AVAILABILITY|GIT"
)
"""Sections that say much the same in every page of a package."""
_STANDARD_HEADING = re.compile(
    "NAME|DESCRIPTION|OPTIONS|EXAMPLES?|NOTES|BUGS|FILES|ERRORS|RETURN VALUES?|EXIT STATUS|HISTORY"
    "|ENVIRONMENT|VERSIONS|STANDARDS|CONFORMING TO|CAVEATS|DIAGNOSTICS"
)
_FONT = re.compile("[BIR]{1,2}|S[MB]")
_PARAGRAPH = re.compile("[LPH]?P|R[SE]|sp|bp|in|ti|Pp|Lp|Bl|El|Ed|Dl")
_LISTINGS = {"nf": "fi", "EX": "EE", "Vb": "Ve", "EQ": "EN", "PS": "PE", "SY": "YS", "Rs": "Re"}
_BOLD_RUN = re.compile(f"{BOLD}([^{CLOSE}{BREAK}{BOLD}]*+)")
_OTHERS = re.compile("S[HShsY]|T[HPQSE]|I[PX]|E[XE]|V[be]|U[RE]|M[TER]|YS")
_SECTION_NUMBER = re.compile(rf"(?:(?<={CLOSE})|(?<={CLOSE}[\x0e-\x15]))\(\d\w{{0,5}}\)")
_ITEM_MARK = re.compile(rf" *(?:•|\d+\.){JOIN}")
_SENTENCE_END = re.compile(r"\w [^\W\d_]+[.!?]$", re.MULTILINE)
_ROLE_MARKS = {"SH": Mark.HEADING, "SS": Mark.HEADING, "TP": Mark.TERM}


def read(file: File) -> Document:
    page = _Page(file)
    for number, request, rest in page.roff.lines(file.text()):
        page.take(number, request, rest)
    page.end_listing()
    page.end_block()
    if page.refers_to and not page.blocks:
        raise EpsilonError(f"It only points to another page, {page.refers_to}.", "Add that one.")
    return assemble(file.name, page.blocks, inline=_resolve_fonts)


def _is_known(request: str) -> bool:
    """Tell whether a macro is read here, whatever a page may define in its place."""
    return bool(
        _FONT.fullmatch(request) or _PARAGRAPH.fullmatch(request) or _OTHERS.fullmatch(request)
    )


def _resolve_fonts(text: str) -> str:
    return _SECTION_NUMBER.sub("", _BOLD_RUN.sub(_bold, text))


def _bare(text: str) -> str:
    return "".join(filter(str.isprintable, text.replace("\n", " ").replace("\t", " ")))


def _bold(run: re.Match[str]) -> str:
    return OPEN + run[1] if len(run[1].split()) == 1 else marked(Mark.BOLD, run[1])


class _Page:
    def __init__(self, file: File) -> None:
        self._file = file
        self.roff = Roff(_is_known)
        self.blocks: list[Block] = []
        self.refers_to = ""
        self._parts: list[str] = []
        self._first_line = self._last_line = 0
        self._name = ""
        self._left_out: Reason | None = None
        """Why the section is not read."""
        self._listing_end = ""
        self._listing: list[Block] = []
        self._next_line = ""
        """The request whose argument is the next line of text."""
        self._table = ""
        """In a table, "format" until its data starts, and then "data" or "cell"."""
        self._tab = "\t"

    def take(self, number: int, request: str | None, rest: str) -> None:
        if request in ("SH", "Sh", "SS", "Ss"):
            self.end_listing()
            self.end_block()
            self._table, self._next_line = "", request.upper()
            if rest.strip():
                self._write(number, " ".join(self._words(rest)))
        elif request == self._listing_end:
            self.end_listing()
        elif self._listing_end:
            if (
                request is None
                or _FONT.fullmatch(request)
                or mdoc.is_macro(request)
                or request[0] == "%"
            ):
                self._listing.append((number, self.roff.expand(rest).replace(JOIN, "")))
        elif request is not None:
            self._request(number, request, rest)
        elif self._table:
            self._table_line(number, rest)
        elif not rest.strip():
            self.end_block()
        else:
            self._write(number, self.roff.expand(rest))

    def end_listing(self) -> None:
        """Unfilled lines are code, unless they are plainly sentences."""
        text = "\n".join(_bare(line) for _, line in self._listing)
        if self._listing_end == "fi" and _SENTENCE_END.search(text) and not looks_like_code(text):
            for number, line in self._listing:
                self._write(number, line)
            self.end_block()
        else:
            self._file.drop(Reason.METADATA if self._listing_end == "Re" else Reason.CODE, text)
        self._listing_end, self._listing = "", []

    def _request(self, number: int, request: str, rest: str) -> None:
        if _FONT.fullmatch(request):
            words = self._words(rest)
            if request in ("B", "I", "R", "SM", "SB"):
                words, request = [" ".join(words)], request[-1]
            if any(words):
                text = "".join(font_mark(f) + word for f, word in zip(cycle(request), words))
                self._write(number, text + font_mark("R"))
        elif _PARAGRAPH.fullmatch(request):
            self.end_block()
        elif request in ("TP", "TQ"):
            self.end_block()
            self._next_line = "TP"
        elif request in ("IP", "It", "D1"):
            self.end_block()
            words = self._words(rest)
            tag = "".join(words[:1]) if request == "IP" else mdoc.render(words, self._name)
            if any(map(str.isalpha, tag)) and tag != "o":
                self._write(number, tag.replace(JOIN, ""))
                self.end_block(Mark.TERM)
        elif request in _LISTINGS or (request == "Bd" and re.search("-literal|-unfilled", rest)):
            self.end_block()
            self._listing_end = _LISTINGS.get(request, "Ed")
        elif request in ("TS", "T&", "TE"):
            self.end_block()
            self._table = "" if request == "TE" else "format"
            self._tab = self._tab if request == "T&" else "\t"
        elif request in ("UR", "MT", "MR", "UE", "ME") and (words := self._words(rest)):
            is_end = request in ("UE", "ME")
            self._write(number, words[0] if is_end else code(words[0]) + "".join(words[2:]))
        elif request == "so":
            self.refers_to = rest.strip()
        elif mdoc.is_macro(request):
            words = self._words(rest)
            if request == "Nm" and words and not self._name:
                self._name = words[0]
            self._write(
                number, "- " * (request == "Nd") + mdoc.render([request, *words], self._name)
            )

    def _table_line(self, number: int, line: str) -> None:
        if self._table == "format":
            if tab := re.search(r"tab ?\((.)\)", line):
                self._tab = tab[1]
            self._table = "data" if line.rstrip().endswith(".") else "format"
            return
        # A long cell stands on its own lines between "T{" and "T}".
        if self._table == "cell" and not line.startswith("T}"):
            self._write(number, self.roff.expand(line))
            return
        for cell in line.removeprefix("T}").removesuffix("T{").split(self._tab):
            self.end_block()
            if cell.strip("_= "):
                self._write(number, self.roff.expand(cell))
        self.end_block()
        self._table = "cell" if line.endswith("T{") else "data"

    def _words(self, rest: str) -> list[str]:
        return [self.roff.expand(word) for word in arguments(rest)]

    def _write(self, number: int, text: str) -> None:
        if not self._parts and _ITEM_MARK.fullmatch(text):
            return
        role = self._next_line
        if role == "SH":
            heading = _bare(text).strip().upper()
            is_standard = _BOILERPLATE.fullmatch(heading)
            usual = Reason.STANDARD_SECTIONS if is_standard else None
            self._left_out = Reason.CODE if heading == "SYNOPSIS" else usual
            if _STANDARD_HEADING.fullmatch(heading):
                self._file.drop(Reason.STANDARD_SECTIONS, heading)
                text = ""
        if not self._parts:
            self._first_line = self._last_line = number
        elif not unmarked(self._parts[-1]).endswith(JOIN):
            self._parts.append("\n" * (number - self._last_line) or " ")
            self._last_line = number
        self._parts.append(text)
        if role and JOIN not in text:
            self._next_line = ""
            self.end_block(_ROLE_MARKS[role])

    def end_block(self, mark: Mark | None = None) -> None:
        text = "".join(self._parts).replace(JOIN, "")
        if self._left_out:
            self._file.drop(self._left_out, _bare(text))
        elif text:
            self.blocks.append((self._first_line, text if mark is None else marked(mark, text)))
        self._parts.clear()
