"""The source side of translation memories (TMX) and translation jobs (XLIFF 1.2 and 2)."""

from collections.abc import Iterator
from typing import Any

from epsilon.errors import EpsilonError
from epsilon.phrasing import ranges_in_words
from epsilon.readers.decoding import clean, encoding_name
from epsilon.readers.file import File, Reason
from epsilon.readers.messages import message_blocks, primary_language
from epsilon.readers.prose import assemble
from epsilon.readers.xml import local_name, parse_xml
from epsilon.text.document import Document

_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_PAIRED_CODES = frozenset({"bpt", "ept", "it", "bx", "ex", "sc", "ec", "sm", "em", ""})
"""They hold or stand for the original's formatting, which can start in the middle of a word."""
_PLACEHOLDERS = frozenset({"ph", "x", "ut", "cp"})


def read(file: File) -> Document:
    root = parse_xml(file.data)
    file.encoding = encoding_name(root.getroottree().docinfo.encoding or "utf-8")
    match local_name(root):
        case "tmx":
            segments = _tmx_segments(root, file)
        case "xliff":
            segments = _xliff_segments(root, file)
        case other:
            raise EpsilonError(
                f"It is neither TMX nor XLIFF: its root is <{other}>.", "Check the file's format."
            )
    blocks = (b for s in segments for b in message_blocks(s.sourceline, _text(s, file), file))
    return assemble(file.name, blocks)


def _tmx_segments(root: Any, file: File) -> Iterator[Any]:
    header = root.find("{*}header")
    default = header.get("srclang") if header is not None else None
    broken = []
    for unit in root.iter("{*}tu"):
        source = primary_language(unit.get("srclang") or default or "*all*")
        source = source.replace("*all*", file.options.language)
        segments: list[Any] = []
        for variant in unit.iterchildren("{*}tuv"):
            language = primary_language(variant.get(_XML_LANG) or variant.get("lang", ""))
            own = list(variant.iterchildren("{*}seg"))
            if language == source and not segments:
                segments = own
            else:
                file.dropped[Reason.OTHER_LANGUAGES] += ("".join(s.itertext()) for s in own)
        if not segments:
            broken.append(unit.sourceline)
        yield from segments
    _warn_of(broken, file)


def _xliff_segments(root: Any, file: File) -> Iterator[Any]:
    broken = []
    # Suggested matches have sources too, under other parents.
    for unit in root.iter("{*}trans-unit", "{*}segment"):
        source = next(unit.iterchildren("{*}source"), None)
        targets = ("".join(target.itertext()) for target in unit.iterchildren("{*}target"))
        file.dropped[Reason.OTHER_LANGUAGES] += targets
        settings = (element.get("translate") for element in (unit, *unit.iterancestors()))
        if source is None:
            broken.append(unit.sourceline)
        elif next(filter(None, settings), "yes") == "no":
            file.drop(Reason.UNTRANSLATABLE, "".join(source.itertext()))
        else:
            yield source
    _warn_of(broken, file)


def _warn_of(lines: list[int], file: File) -> None:
    if lines := sorted(set(lines)):
        where = ranges_in_words(lines[:50]) + (" and more" if lines[50:] else "")
        units = "units on lines" if lines[1:] else "unit on line"
        file.warnings.append(f"No source segment was found in the {units} {where}.")


def _text(element: Any, file: File) -> str:
    parts = [element.text or ""]
    for child in element:
        tag = local_name(child)
        if tag == "mrk" and _is_deletion(child):
            file.drop(Reason.DELETED, "".join(child.itertext()))
        elif tag in _PLACEHOLDERS:
            parts.append(" ")
        elif tag not in _PAIRED_CODES:
            parts.append(_text(child, file))
        parts.append(child.tail or "")
    return clean("".join(parts))


def _is_deletion(mark: Any) -> bool:
    """As Trados and memoQ track a change."""
    return mark.get("mtype") == "x-sdl-deleted" or any(
        name.endswith("tctype") and value == "del" for name, value in mark.items()
    )
