"""Word documents: the body, tables, text boxes and notes, but no headers or footers."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from epsilon.errors import EpsilonError
from epsilon.readers.decoding import clean
from epsilon.readers.docx_styles import Look, Styles, from_symbol_font
from epsilon.readers.file import File, Reason
from epsilon.readers.limits import check_size
from epsilon.readers.prose import CLOSE, MARKS, OPEN, Block, assemble, code, marked, unmarked
from epsilon.readers.typography import before_raised, looks_like_code
from epsilon.readers.xml import local_name, parse_xml
from epsilon.text.document import Document, Mark

MAX_CODE_WORDS = 3
"""A longer run of plain words is prose, whatever its typeface."""

_OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"
_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_GENERATED_LIST = re.compile(r"\s*(?:TOC|INDEX|TOA)\b")
_CODE_SPAN = re.compile(f"{OPEN}([^{CLOSE}]*){CLOSE}")


def read(file: File) -> Document:
    return assemble(file.name, _Body(_parts(file.data), file).blocks(), "paragraph")


def _parts(data: bytes) -> dict[str, Any]:
    if data.startswith(_OLE_SIGNATURE):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise EpsilonError("It is protected by a password.", "Save a copy without one.")
        raise EpsilonError("It is in Word's old .doc format.", "Save it as DOCX.")
    wanted = re.compile(r"word/(document|styles|footnotes|endnotes)\d?\.xml")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = {
                found[1]: member
                for member in archive.infolist()
                if (found := wanted.fullmatch(member.filename))
            }
            check_size(sum(member.file_size for member in members.values()), unpacked=True)
            parts = {}
            for part, member in members.items():
                # Asking for the declared size means that a false one cannot unpack to more.
                with archive.open(member) as stream:
                    parts[part] = parse_xml(stream.read(member.file_size))
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
        parts = {}
    if "document" not in parts:
        raise EpsilonError("It is damaged, or not a Word document.", "Save it again as DOCX.")
    return parts


@dataclass
class _Field:
    instruction: str = ""
    shows_result: bool = False


class _Body:
    def __init__(self, parts: dict[str, Any], file: File) -> None:
        self._root, self._file = parts["document"], file
        # Strict and transitional files differ in their namespace.
        self._w = w = self._root.tag.rpartition("}")[0] + "}" if "}" in self._root.tag else ""
        self._styles = Styles(parts.get("styles"), w)
        self._fields: list[_Field] = []
        """Those that are open, which may span paragraphs."""
        for part in parts.values():
            self._accept_changes(part)
        self._notes = {
            (f"{kind}Reference", note.get(w + "id")): note
            for kind in ("footnote", "endnote")
            for note in parts.get(f"{kind}s", ())
        }

    def _accept_changes(self, part: Any) -> None:
        """Empty what a reader of the final text does not see. Paragraphs keep their numbers."""
        w = self._w
        # A fallback repeats its text box, and moved text stands in both its places.
        for repeated in list(part.iter("{*}Fallback")):
            repeated.clear()
        unseen = [(element, Reason.DELETED) for element in part.iter(w + "del", w + "moveFrom")]
        unseen += [(element, Reason.READINGS) for element in part.iter(w + "rt")]
        unseen += [(sign.getparent(), Reason.TEMPLATES) for sign in part.iter(w + "showingPlcHdr")]
        for element, reason in unseen:
            if element.tag == w + "sdtPr":
                element = element.getparent()
            elif element.getparent() is not None and element.getparent().tag == w + "trPr":
                element = element.getparent().getparent()
            self._file.drop(reason, "".join(element.itertext(w + "t", w + "delText")))
            for run in list(element.iter(w + "r")):
                run.clear()

    def blocks(self) -> Iterator[Block]:
        w, held, first = self._w, "", 0
        for number, paragraph in enumerate(self._root.iter(w + "p"), 1):
            first, held = first if held else number, held + self._text(paragraph)
            # Where the paragraph's own end was deleted, the next runs on from it.
            if paragraph.find(f"{w}pPr/{w}rPr/{w}del") is None:
                yield first, held
                held = ""
            marks = paragraph.iter(w + "footnoteReference", w + "endnoteReference")
            for mark in marks if self._notes else ():
                note = self._notes.pop((local_name(mark), mark.get(w + "id")), None)
                for part in () if note is None else note.iter(w + "p"):
                    yield number, self._text(part)
        yield first, held

    def _text(self, paragraph: Any) -> str:
        usual = self._styles.of_paragraph(paragraph)
        runs = [(look, text) for look, text in self._runs(paragraph, usual) if text]
        parts: list[str] = []
        for look, alike in groupby(runs, key=lambda run: run[0]):
            text = "".join(text for _, text in alike)
            if look.hidden:
                self._file.drop(Reason.HIDDEN, text)
                continue
            if look.raised:
                text = before_raised(unmarked("".join(parts[-2:])), text) + text
            for mark, on in ((Mark.BOLD, look.bold), (Mark.ITALIC, look.italic)):
                text = marked(mark, text) if on and not usual.heading else text
            parts.append(code(text) if look.monospaced else text)
        text = "".join(parts).replace(CLOSE + OPEN, "")
        for opener, closer in MARKS.values():
            text = text.replace(closer + opener, "")
        bare = unmarked(text)
        is_listing = _CODE_SPAN.fullmatch(text) and len(bare.split()) > 1
        if usual.contents or (is_listing and looks_like_code(bare)):
            self._file.drop(Reason.NAVIGATION if usual.contents else Reason.CODE, bare)
            return ""
        text = text[1:-1] if is_listing else _CODE_SPAN.sub(_code_unless_prose, text)
        return marked(Mark.HEADING, text) if usual.heading else text

    def _runs(self, parent: Any, usual: Look) -> Iterator[tuple[Look, str]]:
        for child in parent:
            tag = local_name(child)
            if tag == "r":
                yield from self._run(child, usual)
            elif tag == "oMath":
                yield Look(monospaced=True), clean("".join(child.itertext("{*}t")))
            elif tag == "oMathPara":
                self._file.drop(Reason.FORMULAS, "".join(child.itertext("{*}t")))
            elif tag not in ("p", "pPr"):
                yield from self._runs(child, usual)

    def _run(self, run: Any, usual: Look) -> Iterator[tuple[Look, str]]:
        w, look = self._w, self._styles.of_run(run, usual)
        for child in run:
            tag, text = local_name(child), ""
            if tag == "t":
                text = from_symbol_font(child.text or "") if look.symbols else child.text or ""
            elif tag == "sym" and child.get(w + "font") == "Symbol":
                point = re.fullmatch("[0-9A-Fa-f]{2,4}", child.get(w + "char", ""))
                text = from_symbol_font(chr(int(point[0], 16))) if point else ""
            elif tag in ("fldChar", "instrText"):
                self._follow_field(child.get(w + "fldCharType"), child.text or "")
            elif tag == "ruby":
                yield from self._runs(child, usual)
            else:
                text = _CHARACTERS.get(tag, "")
            if not self._fields:
                yield look, clean(text)
            elif _GENERATED_LIST.match(self._fields[0].instruction):
                self._file.drop(Reason.NAVIGATION, text)
            elif self._fields[0].shows_result and self._fields[-1].shows_result:
                yield look, clean(text)

    def _follow_field(self, step: str | None, instruction: str) -> None:
        """A field has an instruction, which may hold other fields, and then its result."""
        if step == "begin":
            self._fields.append(_Field())
        elif step == "end":
            del self._fields[-1:]
        elif self._fields:
            self._fields[-1].shows_result |= step == "separate"
            self._fields[-1].instruction = (self._fields[-1].instruction + instruction)[:20]


def _code_unless_prose(span: re.Match[str]) -> str:
    words = unmarked(span[1])
    return span[0] if len(words.split()) <= MAX_CODE_WORDS or looks_like_code(words) else span[1]
