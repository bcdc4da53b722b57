"""Word documents: the body, tables, text boxes and notes, but no headers or footers."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from typing import Any

from lxml import etree

from epsilon.errors import EpsilonError
from epsilon.readers.decoding import clean
from epsilon.readers.fonts import is_monospaced
from epsilon.readers.limits import check_size
from epsilon.readers.options import ReadOptions
from epsilon.readers.prose import CLOSE, OPEN, Block, assemble, code
from epsilon.readers.xml import local_name, parse_xml
from epsilon.text.document import Document

_OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"
_CODE_STYLE = re.compile(r"\bcode|code\b|verbatim|preformatted|source ?text|macro", re.IGNORECASE)
_CONTENTS_STYLE = re.compile(r"toc ?(\d|heading)|index ?\d|table of figures", re.IGNORECASE)
_CHARACTERS = {"tab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}


def read(name: str, data: bytes, options: ReadOptions) -> Document:
    parts = _parts(data)
    blocks = list(_Body(parts).blocks())
    listings = [text.startswith(OPEN) and text.count(CLOSE, 0, -1) == 0 for _, text in blocks]
    if all(listings):  # A typescript, not a program.
        blocks = [(number, text.strip(OPEN + CLOSE)) for number, text in blocks]
    else:
        # One word of code, as in a table cell, is not a listing.
        pairs = zip(blocks, listings, strict=True)
        blocks = [block for block, listing in pairs if not (listing and " " in block[1])]
    return assemble(name, blocks, "paragraph")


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


class _Body:
    def __init__(self, parts: dict[str, Any]) -> None:
        self._root = parts["document"]
        # Strict and transitional files differ in their namespace.
        self._w = w = self._root.tag.rpartition("}")[0] + "}" if "}" in self._root.tag else ""
        # A fallback repeats its text box, and moved text stands in both its places.
        etree.strip_elements(self._root, "{*}Fallback", w + "moveFrom", w + "del", w + "rt")
        styles = parts["styles"].iter(w + "style") if "styles" in parts else ()
        self._styles = {style.get(w + "styleId"): self._value(style, "name") for style in styles}
        self._notes = {
            (f"{kind}Reference", note.get(w + "id")): note
            for kind in ("footnote", "endnote")
            for note in parts.get(f"{kind}s", ())
        }

    def blocks(self) -> Iterator[Block]:
        w = self._w
        for number, paragraph in enumerate(self._root.iter(w + "p"), 1):
            sources = [paragraph]
            if self._notes:
                for mark in paragraph.iter(w + "footnoteReference", w + "endnoteReference"):
                    note = self._notes.pop((local_name(mark), mark.get(w + "id")), None)
                    sources += [] if note is None else note.iter(w + "p")
            yield from ((number, text) for source in sources if (text := self._text(source)))

    def _text(self, paragraph: Any) -> str:
        style = self._style(next(paragraph.iterchildren(self._w + "pPr"), None), "pStyle")
        if _CODE_STYLE.search(style) or _CONTENTS_STYLE.match(style):
            return ""
        runs = (
            self._run(run)
            for run in paragraph.iter(self._w + "r")
            # The paragraphs of a text box lie within a run, and have their own turn.
            if next(run.iterancestors(self._w + "p")) is paragraph
        )
        return "".join(runs).replace(CLOSE + OPEN, "")

    def _run(self, run: Any) -> str:
        text, is_code = "", False
        for child in run:
            tag = local_name(child)
            if tag == "t":
                text += child.text or ""
            elif tag != "rPr":
                text += _CHARACTERS.get(tag, "")
            elif self._value(child, "vanish", missing="0") not in ("0", "false"):
                return ""
            else:
                font = self._value(child, "rFonts", attribute="ascii")
                style = self._style(child, "rStyle")
                is_code = is_monospaced(font) or bool(_CODE_STYLE.search(style))
        return code(clean(text)) if is_code and text else clean(text)

    def _style(self, properties: Any, tag: str) -> str:
        """Styles' identifiers are in the author's language, but their names are in English."""
        identifier = "" if properties is None else self._value(properties, tag)
        return self._styles.get(identifier) or identifier

    def _value(self, parent: Any, tag: str, attribute: str = "val", missing: str = "") -> str:
        child = next(parent.iterchildren(self._w + tag), None)
        return missing if child is None else str(child.get(self._w + attribute, ""))
