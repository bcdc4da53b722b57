"""TBX-Basic, versions 2 and 3 (ISO 30042), out and in."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO, Any

from lxml import etree

from epsilon.errors import EpsilonError
from epsilon.formats.glossary import (
    AUTOMATICALLY,
    BY_SPECIALIST,
    Glossary,
    describe_status,
    printable,
)
from epsilon.knowledge.imports import ImportedRow
from epsilon.knowledge.models import Entry
from epsilon.readers.xml import local_name, parse_xml

_LANG = "{http://www.w3.org/XML/1998/namespace}lang"


@dataclass(frozen=True)
class _Names:
    namespace: str | None
    root: str
    header: str
    concept: str
    language: str
    term: str


_V2 = _Names(None, "martif", "martifHeader", "termEntry", "langSet", "tig")
_V3 = _Names("urn:iso:std:iso:30042:ed-2", "tbx", "tbxHeader", "conceptEntry", "langSec", "termSec")


def write_tbx(glossary: Glossary, file: IO[bytes]) -> None:
    _write(glossary, file, _V2)


def write_tbx3(glossary: Glossary, file: IO[bytes]) -> None:
    _write(glossary, file, _V3)


def _add(parent: Any, name: str, text: str | None = None, **attributes: str) -> Any:
    element = etree.SubElement(parent, parent.tag[: parent.tag.find("}") + 1] + name, attributes)
    element.text = text and printable(text)
    return element


def _write(glossary: Glossary, file: IO[bytes], names: _Names) -> None:
    if not glossary.concepts:
        raise EpsilonError("There are no terms to export, and TBX needs one.", "Accept some first.")
    attributes = {"type": "TBX-Basic", _LANG: glossary.language}
    if names.namespace:
        root = etree.Element(
            f"{{{names.namespace}}}{names.root}", attributes, {None: names.namespace}, style="dca"
        )
    else:
        root = etree.Element(names.root, attributes)
    header = _add(root, names.header)
    description = _add(header, "fileDesc")
    _add(_add(description, "titleStmt"), "title", glossary.title)
    _add(_add(description, "sourceDesc"), "p", f"Epsilon, version {glossary.chain[-1].name}")
    if names is _V2:
        _add(_add(header, "encodingDesc"), "p", "TBXBasicXCSV02.xcs", type="XCSURI")
    body = _add(_add(root, "text"), "body")
    ids = {entry.term.text: entry.id for entry in glossary.concepts}
    for entry in glossary.concepts:
        concept = _add(body, names.concept, id=entry.id)
        for class_id in entry.classes:
            _add(concept, "descrip", glossary.labels[class_id], type="subjectField")
        if entry.term.definition:
            _add(concept, "descrip", entry.term.definition, type="definition")
        if entry.broader in ids:
            _add(concept, "ref", entry.broader, type="crossReference", target=ids[entry.broader])
        _add(concept, "note", f"{describe_status(entry.term)} {entry.term.note}".strip())
        _add_terms(_add(concept, names.language, **{_LANG: glossary.language}), entry, names)
    doctype = '<!DOCTYPE martif SYSTEM "TBXBasiccoreStructV02.dtd">' if names is _V2 else None
    file.write(
        etree.tostring(
            root, encoding="UTF-8", xml_declaration=True, pretty_print=True, doctype=doctype
        )
    )


def _add_terms(language: Any, entry: Entry, names: _Names) -> None:
    term = entry.term
    forms = {term.preferred or term.text: "", term.text: "variant" if term.preferred else ""}
    forms[term.preferred or term.text] = "abbreviation" if entry.long_form else ""
    others = dict.fromkeys(entry.variants, "variant") | dict.fromkeys(
        entry.abbreviations, "abbreviation"
    )
    forms |= {form: kind for form, kind in others.items() if form not in forms}
    known = entry.part_of_speech in ("noun", "verb", "adjective", "adverb")
    for place, (form, kind) in enumerate(forms.items()):
        section = _add(language, names.term)
        _add(section, "term", form)
        _add(section, "termNote", entry.part_of_speech if known else "other", type="partOfSpeech")
        if kind:
            _add(section, "termNote", kind, type="termType")
        if term.status == "accepted":
            status = "admittedTerm-admn-sts" if place else "preferredTerm-admn-sts"
            _add(section, "termNote", status, type="administrativeStatus")
        if form == term.text and entry.example:
            context = _add(section, "descripGrp")
            _add(context, "descrip", str(entry.example), type="context")
            _add(context, "admin", str(entry.example.location), type="source")
        if form == term.preferred and form not in (term.text, *entry.variants):
            _add(section, "note", "Supplied by the specialist.")


def read_tbx(data: bytes, code: str, verdict: bool | None) -> list[ImportedRow]:
    """Read the terms in one language. Deprecated and superseded ones are rejections."""
    root = parse_xml(data)
    if local_name(root) not in (_V2.root, _V3.root):
        raise EpsilonError("It is XML, but not TBX.", "Export the glossary as TBX, CSV or XLSX.")
    sections = list(root.iter(f"{{*}}{_V2.language}", f"{{*}}{_V3.language}"))
    codes = [
        section.get(_LANG, "").lower().replace("_", "-").partition("-")[0] for section in sections
    ]
    if code not in codes:
        raise EpsilonError(
            f"It has no terms in {code!r}.",
            f"Its languages are: {', '.join(sorted(set(codes))) or 'none'}.",
        )
    ours = (section for section, found in zip(sections, codes, strict=True) if found == code)
    found = [row for section in ours for row in _imported_rows(section, verdict)]
    return sorted(found, key=lambda row: not row.accepted)


def _imported_rows(section: Any, verdict: bool | None) -> Iterator[ImportedRow]:
    concept = section.getparent()
    shared = [child for child in concept if local_name(child) not in (_V2.language, _V3.language)]
    definition = _value([section, *shared], "definition")
    notes = [_text(child) for child in shared if local_name(child) == "note"]
    terms = list(section.iter("{*}term"))
    preferred = ""
    if terms and any(note.startswith((AUTOMATICALLY, BY_SPECIALIST)) for note in notes):
        # In Epsilon's own entries one term was judged, and the others are its forms.
        if verdict is None and not any(note.startswith(BY_SPECIALIST) for note in notes):
            return
        judged = next((term for term in terms if _value([term.getparent()], "context")), terms[0])
        preferred, terms = _text(terms[0]) * (judged is not terms[0]), [judged]
    for place, term in enumerate(terms):
        holder = [term.getparent()]
        status = _value(holder, "administrativeStatus") or _value(holder, "normativeAuthorization")
        refused = status.startswith(("deprecated", "superseded", "notRecommended", "obsolete"))
        yield ImportedRow(
            f"line {term.sourceline}",
            _text(term),
            not refused and verdict is not False,
            preferred=preferred,
            definition="" if place else definition,
            explicit=verdict is not None,
        )


def _value(elements: list[Any], category: str) -> str:
    """Return a data category: a `type` attribute in one style of TBX, a name in the other."""
    inside = (inner for element in elements for inner in element.iter(etree.Element))
    return next((_text(e) for e in inside if category in (e.get("type"), local_name(e))), "")


def _text(element: Any) -> str:
    return " ".join("".join(element.itertext()).split())
