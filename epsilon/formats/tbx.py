"""Write a termbase in TBX, version 2 or 3 (ISO 30042)."""

from typing import IO, Any

from lxml import etree

from epsilon.errors import EpsilonError
from epsilon.formats import tbx_parts as parts
from epsilon.formats.glossary import Glossary
from epsilon.formats.tbx_entries import add, entry_element
from epsilon.formats.tbx_reading import entry_cells
from epsilon.knowledge.cells import TERMBASE, Cells
from epsilon.knowledge.imports import Exported
from epsilon.readers.xml import parse_xml


def write_tbx(glossary: Glossary, file: IO[bytes]) -> None:
    root = _document(glossary)
    root.attrib.pop("style", None)
    add(add(root[0], "encodingDesc"), "p", "TBXBasicXCSV02.xcs", type="XCSURI")
    _write(root, file, '<!DOCTYPE martif SYSTEM "TBXBasiccoreStructV02.dtd">')


def write_tbx3(glossary: Glossary, file: IO[bytes]) -> None:
    old = _document(glossary)
    for holder in old.iter("ntig"):
        holder.tag = "tig"
    etree.strip_tags(old, "termGrp")
    root = etree.Element("martif", {"style": "dca", **old.attrib}, {None: parts.NAMESPACE})
    root.extend(old)
    for element in root.iter("{}*"):
        element.tag = f"{{{parts.NAMESPACE}}}{parts.V3_NAMES.get(element.tag, element.tag)}"
    _write(root, file, None)


def _write(root: Any, file: IO[bytes], doctype: str | None) -> None:
    options = {"xml_declaration": True, "pretty_print": True, "doctype": doctype}
    file.write(etree.tostring(root, encoding="UTF-8", **options))


def _document(glossary: Glossary) -> Any:
    if not glossary.concepts:
        raise EpsilonError("There are no terms to export, and TBX needs one.", "Accept some first.")
    code, brought = glossary.language, glossary.knowledge.decisions.concepts.get(TERMBASE, {})
    root = etree.Element("martif", {"type": "TBX-Basic", parts.LANG: code})
    root.attrib.update(
        {c.removeprefix("root\t"): v for c, v in brought.items() if c.startswith("root\t")}
    )
    header, text = add(root, "martifHeader"), add(root, "text")
    body, memory = add(text, "body"), []
    for concept, entry in glossary.described:
        classes = [glossary.labels[id] for id in glossary.classes_of(concept)]
        body.append(element := entry_element(concept, code, entry, classes, glossary.ids))
        held = Exported.of(glossary.stamp, entry_cells(element, code)[1])
        memory.append(f"{element.get('id')}={held}")
    if "header" in brought:
        header.append(parse_xml(brought["header"].encode()))
    else:
        add(add(add(header, "fileDesc"), "titleStmt"), "title", glossary.title)
    # Version 3 allows only one.
    source = next(header.iter("sourceDesc"), None)
    source = add(header[0], "sourceDesc") if source is None else source
    add(source, "p", f"{parts.MAKER}{glossary.chain[-1].name}. {glossary.warning}".strip())
    add(source, "p", parts.MEMORY + " ".join(memory))
    _add_back_matter(text, brought)
    return root


def _add_back_matter(text: Any, brought: Cells) -> None:
    lists: dict[str, Any] = {}
    for cell, xml in brought.items():
        if cell.startswith("object\t"):
            kind = cell.split("\t")[1]
            if kind not in lists:
                lists[kind] = add(
                    text[-1] if lists else add(text, "back"), "refObjectList", type=kind
                )
            lists[kind].append(parse_xml(xml.encode()))
