"""A concept as a TBX entry: written afresh, or as its termbase had it with the edits since."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from lxml import etree

from epsilon.formats import tbx_parts as parts
from epsilon.formats.glossary import describe_status, printable
from epsilon.formats.tbx_parts import LANG, text_of
from epsilon.knowledge import cells
from epsilon.knowledge.cells import base_language, parse_field
from epsilon.knowledge.models import Concept, ConceptTerm, Entry
from epsilon.readers.xml import parse_xml

_STATUSES = {name: f"{name}Term-admn-sts" for name in ("preferred", "admitted", "deprecated")}


def xml_id(id: str) -> str:
    """Return an id that XML allows: a sheet may have called a concept "12" or "a b"."""
    safe = re.sub(r"[^\w.-]", "_", id)
    return safe if re.match(r"[^\W\d]", safe) else f"c{safe}"


def add(parent: Any, name: str, text: str | None = None, **attributes: str) -> Any:
    element = etree.SubElement(parent, name, attributes)
    element.text = text and printable(text)
    return element


def entry_element(
    concept: Concept,
    code: str,
    entry: Entry | None = None,
    classes: Sequence[str] = (),
    ids: Mapping[str, str] | None = None,
) -> Any:
    """`entry` describes the leading term, `classes` are labels, and `ids` are by term."""
    if xml := concept.cells.get(cells.TBX):
        return _edited(parse_xml(xml.encode()), concept, code)
    element = etree.Element("termEntry", id=xml_id(concept.id))
    for label in [concept.subject_field] if concept.subject_field else classes:
        add(element, "descrip", label, type="subjectField")
    if concept.definition:
        add(element, "descrip", concept.definition, type="definition")
    if entry and ids and entry.broader in ids:
        add(element, "ref", entry.broader, type="crossReference", target=xml_id(ids[entry.broader]))
    borrowed = " Its subject fields are its classes." * bool(classes and not concept.subject_field)
    add(element, "note", f"{describe_status(concept)}{borrowed} {concept.note}".strip())
    for name, value in _fields(concept).items():
        add(element, "note", f"[{name}] {value}")
    if concept.terms[0].key:
        _add_own_terms(_section(element, code), concept, entry)
    for term in concept.translations:
        _set_status(_add_term(_section(element, term.language), term.text), term.status)
    return element


def _fields(concept: Concept) -> dict[str, str]:
    named = ((parse_field(cell), value) for cell, value in concept.cells.items())
    return {name.replace("]", ")"): value for name, value in named if name}


def _section(entry: Any, language: str) -> Any:
    sections = {section.get(LANG, "und"): section for section in entry.iterchildren("langSet")}
    alike = (section for tag, section in sections.items() if base_language(tag) == language)
    found = sections[language] if language in sections else next(alike, None)
    return add(entry, "langSet", None, **{LANG: language}) if found is None else found


def _add_term(section: Any, text: str, part_of_speech: str = "", kind: str = "") -> Any:
    holder = add(section, "tig")
    add(holder, "term", text)
    for name, value in (("partOfSpeech", part_of_speech), ("termType", kind)):
        if value:
            add(holder, "termNote", value, type=name)
    return holder


def _add_own_terms(section: Any, concept: Concept, entry: Entry | None) -> None:
    lead, *others = (term for term in concept.terms if term.key)
    speech = entry.part_of_speech if entry else "noun"
    speech = speech if speech in ("noun", "verb", "adjective", "adverb") else "other"
    decided = lead.status not in ("undecided", "deprecated")
    if renamed := concept.name != lead.text:
        holder = _add_term(section, concept.name, speech)
        _set_status(holder, "preferred" * decided)
        add(holder, "note", parts.SUPPLIED)
    holder = _add_term(section, lead.text, speech, "abbreviation" * lead.abbreviation)
    _set_status(holder, ("admitted" if renamed else "preferred") if decided else lead.status)
    if entry and entry.example:
        context = add(holder, "descripGrp")
        add(context, "descrip", str(entry.example), type="context")
        add(context, "admin", str(entry.example.location), type="source")
    for term in others:
        kind = "abbreviation" * (term.abbreviation and (term.implied or term.status != "listed"))
        if term.implied or term.status != "undecided":
            _set_status(_add_term(section, term.text, speech, kind), term.status)
    written = {concept.name, *(term.text for term in concept.terms)}
    for variant in entry.variants if entry and lead.status != "deprecated" else ():
        if variant not in written and not _spelt_as_deprecated(variant, concept):
            _set_status(_add_term(section, variant, speech, "variant"), "admitted" * decided)


def _spelt_as_deprecated(variant: str, concept: Concept) -> bool:
    barred = (term.text for term in concept.deprecated if term.key == concept.terms[0].key)
    return any(variant.lower().startswith(text.lower()) for text in barred)


def _set_status(holder: Any, status: str) -> None:
    for element in parts.status_parts(holder):
        _remove(element)
    if status in _STATUSES:
        term = holder.find(".//term")
        note = etree.Element("termNote", type="administrativeStatus")
        note.text = _STATUSES[status]
        [term, *term.itersiblings("termNote")][-1].addnext(note)


def _remove(element: Any) -> None:
    """Remove an element, with its source or whatever else is grouped with it."""
    parent = element.getparent()
    if parent.tag.endswith("Grp") and parent.tag != "termGrp" and parent[0] is element:
        element, parent = parent, parent.getparent()
    parent.remove(element)


def _edited(entry: Any, concept: Concept, code: str) -> Any:
    entry.set("id", xml_id(concept.id))
    _set_text(entry, parts.definition_of(entry, code), "definition", concept.definition)
    _set_text(entry, parts.part(entry, "subjectField"), "subjectField", concept.subject_field)
    fields = _fields(concept) | ({cells.NOTE: concept.note} if concept.note else {})
    for note in list(entry.iterchildren("note")):
        said = parts.FIELD_NOTE.fullmatch(text_of(note))
        if said and fields.get(said[1]) == said[2]:
            del fields[said[1]]
        elif said or parts.OWN_NOTE.fullmatch(text_of(note)):
            entry.remove(note)
    for name, value in fields.items():
        entry.insert(0, add(entry, "note", f"[{name}] {value}"))
    _edit_terms(entry, concept)
    return entry


def _set_text(entry: Any, element: Any, name: str, text: str) -> None:
    if text_of(element) != text:
        if element is not None:
            _remove(element)
        if text:
            entry.insert(0, add(entry, "descrip", text, type=name))


def _edit_terms(entry: Any, concept: Concept) -> None:
    wanted: dict[tuple[str, str], str] = {}
    lead = concept.terms[0]
    if renamed := concept.name != lead.text:
        wanted[lead.language, concept.name] = "preferred"
    for term in (term for term in concept.terms if _belongs(term)):
        demoted = renamed and term.key and term.status == "preferred"
        wanted.setdefault((term.language, term.text), "admitted" if demoted else term.status)
    written = [(*term, parts.status_of(term[2])[0]) for term in parts.terms_of(entry)]
    if any(wanted.get(term[:2], term[3]) != term[3] for term in written):
        _push_statuses_down(entry, written)
    for language, text, holder, status in written:
        if (language, text) not in wanted:
            holder.getparent().remove(holder)
        elif wanted[language, text] != status:
            _set_status(holder, wanted[language, text])
    known = {term[:2] for term in written}
    for (language, text), status in wanted.items():
        if (language, text) not in known:
            _set_status(_add_term(_section(entry, language), text), status)
    for section in list(entry.iterchildren("langSet")):
        if section.find(".//term") is None:
            entry.remove(section)


def _belongs(term: ConceptTerm) -> bool:
    """A client's entry takes no abbreviation that the specialist has not accepted."""
    return not term.implied or term.status != "undecided"


def _push_statuses_down(entry: Any, written: Sequence[tuple[str, str, Any, str]]) -> None:
    """Move a status of a whole entry or language to its terms, so that one of them can differ."""
    levels = [entry, *entry.iterchildren("langSet")]
    flagged = [(e, name) for e in entry.iter("{*}*") for name in e.attrib if "flags" in name]
    above = [element for level in levels for element in parts.status_parts(level)]
    for element in above:
        _remove(element)
    for element, name in flagged:
        element.set(name, element.get(name).replace("forbidden", "").strip(", "))
    for _, _, holder, status in written:
        if status != "undecided" and parts.status_of(holder)[0] != status:
            _set_status(holder, status)
