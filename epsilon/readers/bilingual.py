"""The source side of translation memories (TMX) and translation jobs (XLIFF 1.2 and 2)."""

from collections.abc import Iterator
from typing import Any

from epsilon.errors import EpsilonError
from epsilon.readers.decoding import clean
from epsilon.readers.options import ReadOptions
from epsilon.readers.prose import assemble, paragraphs
from epsilon.readers.xml import local_name, parse_xml
from epsilon.text.document import Document

_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_TEXT_HOLDERS = frozenset({"hi", "g", "mrk", "pc"})
"""Other inline elements hold the original's formatting codes."""
_PLACEHOLDERS = frozenset({"ph", "x"})


def read(name: str, data: bytes, options: ReadOptions) -> Document:
    root = parse_xml(data)
    match local_name(root):
        case "tmx":
            segments = _tmx_segments(root, options.language)
        case "xliff":
            segments = _xliff_segments(root)
        case other:
            raise EpsilonError(
                f"It is neither TMX nor XLIFF: its root is <{other}>.", "Check the file's format."
            )
    blocks = (
        block for segment in segments for block in paragraphs(segment.sourceline, _text(segment))
    )
    return assemble(name, blocks)


def _tmx_segments(root: Any, language: str) -> Iterator[Any]:
    header = root.find("{*}header")
    default = header.get("srclang") if header is not None else None
    for unit in root.iter("{*}tu"):
        source = _primary(unit.get("srclang") or default or "*all*").replace("*all*", language)
        for variant in unit.iterchildren("{*}tuv"):
            if _primary(variant.get(_XML_LANG) or variant.get("lang", "")) == source:
                yield from variant.iterchildren("{*}seg")
                break


def _primary(language: str) -> str:
    return language.lower().replace("_", "-").partition("-")[0]


def _xliff_segments(root: Any) -> Iterator[Any]:
    # Suggested matches have sources too, under other parents.
    for source in root.iter("{*}source"):
        if local_name(source.getparent()) in ("trans-unit", "segment"):
            yield source


def _text(element: Any) -> str:
    parts = [element.text or ""]
    for child in element:
        tag = local_name(child)
        parts.append(_text(child) if tag in _TEXT_HOLDERS else " " * (tag in _PLACEHOLDERS))
        parts.append(child.tail or "")
    return clean("".join(parts))
