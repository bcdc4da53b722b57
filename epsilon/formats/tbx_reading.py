"""Read a termbase in TBX, version 2 or 3."""

from typing import Any

from epsilon.errors import EpsilonError
from epsilon.formats import tbx_parts as parts
from epsilon.formats.tbx_parts import part, serialised, text_of
from epsilon.knowledge import cells
from epsilon.knowledge.cells import Cells, base_language, field_cell, parse_term, term_cell
from epsilon.knowledge.imports import Exported, ImportedEntry, ImportedFile
from epsilon.readers.xml import local_name, parse_xml

_ORDER = ("preferred", "listed", "admitted", "undecided", "deprecated")
_OWN_CATEGORIES = {
    *("termEntry", "langSet", "tig", "term", "note", "descripGrp", "subjectField", "definition"),
    *("crossReference", "partOfSpeech", "termType", "administrativeStatus", "context", "source"),
}


def read_tbx(data: bytes, code: str, verdict: str | None) -> ImportedFile:
    root = parse_xml(data)
    if local_name(root) not in ("martif", "tbx"):
        raise EpsilonError("It is XML, but not TBX.", "Export the glossary as TBX, CSV or XLSX.")
    parts.as_version_2(root)
    languages = {base_language(section.get(parts.LANG, "")) for section in root.iter("langSet")}
    if code not in languages:
        known = ", ".join(sorted(languages)) or "none"
        raise EpsilonError(f"It has no terms in {code!r}.", f"Its languages are: {known}.")
    found, exported = ImportedFile(), _memory(root)
    for element in root.iter("termEntry"):
        place, id = f"line {element.sourceline}", element.get("id", "")
        lead, said = entry_cells(element, code)
        for _, text, holder in parts.terms_of(element):
            if unknown := parts.status_of(holder)[1]:
                found.not_understood.append(f"{place}: the status {unknown!r} of {text!r}")
        if verdict == "reject":
            terms = (
                term for term in map(parse_term, said) if term and base_language(term[0]) == code
            )
            for text in filter(None, dict.fromkeys([lead, *(text for _, text in terms)])):
                found.entries.append(
                    ImportedEntry("row", place, text, {cells.STATUS: "rejected"}, explicit=True)
                )
        elif lead or any(map(parse_term, said)):
            if verdict and term_cell_of(said, lead) is None:
                said.setdefault(cells.STATUS, "accepted")
            entry = ImportedEntry(
                "entry", place, lead, said, id, exported.get(id), explicit=bool(verdict)
            )
            found.entries.append(entry)
    if any(cells.TBX in entry.cells for entry in found.entries):
        found.entries.append(
            ImportedEntry("entry", "the header", "", _surroundings(root), cells.TERMBASE)
        )
    return found


def term_cell_of(said: Cells, text: str) -> str | None:
    return next((cell for cell in said if (term := parse_term(cell)) and term[1] == text), None)


def _memory(root: Any) -> dict[str, Exported | None]:
    """Take out what an export of Epsilon's remembers of each entry, and return it by id."""
    for paragraph in root.iterfind("martifHeader/fileDesc/sourceDesc/p"):
        if (text := " ".join(text_of(paragraph).split())).startswith(parts.MEMORY):
            source = paragraph.getparent()
            for own in [p for p in source if p is paragraph or text_of(p).startswith(parts.MAKER)]:
                source.remove(own)
            if not len(source):
                source.getparent().remove(source)
            pairs = (pair.rpartition("=") for pair in text.removeprefix(parts.MEMORY).split())
            return {id: Exported.read(held) for id, _, held in pairs}
    return {}


def _surroundings(root: Any) -> Cells:
    """Return the header, and the people and other objects that entries refer to."""
    found = {f"root\t{name}": value for name, value in root.items() if name in ("type", "style")}
    if (description := root.find("martifHeader/fileDesc")) is not None:
        found["header"] = serialised(description)
    for objects in root.iterfind("text/back/refObjectList"):
        for number, each in enumerate(objects.iterchildren("refObject")):
            found[f"object\t{objects.get('type', '')}\t{each.get('id', number)}"] = serialised(each)
    return found


def entry_cells(entry: Any, code: str) -> tuple[str, Cells]:
    """Return an entry's leading term in a language, and all that the entry says."""
    terms = [(*term, parts.status_of(term[2])[0]) for term in parts.terms_of(entry)]
    own = [term for term in terms if base_language(term[0]) == code]
    notes = [text_of(note) for note in entry.iterchildren("note")]
    said = {
        cells.DEFINITION: text_of(parts.definition_of(entry, code)),
        cells.SUBJECT_FIELD: text_of(part(entry, "subjectField")),
    }
    said |= {
        field_cell(found[1]): found[2]
        for note in notes
        if (found := parts.FIELD_NOTE.fullmatch(note))
    }
    said[cells.NOTE] = said.pop(field_cell(cells.NOTE), "")
    lead = min(own, key=lambda term: _ORDER.index(term[3]))[1] if own else ""
    marker = next(filter(None, map(parts.OWN_NOTE.fullmatch, notes)), None)
    if marker:
        said[cells.NOTE] = marker[3]
        said[cells.SUBJECT_FIELD] *= not marker[2]
        terms = [term for term in terms if term not in own]
        if own:
            lead, said[cells.STATUS], said[cells.PREFERRED], others = _as_written(own)
            terms += others
    # What others have added to an entry of Epsilon's is kept as a termbase's own entry is.
    if not marker or {parts.category(e) for e in entry.iter("{*}*")} - _OWN_CATEGORIES:
        said[cells.TBX] = serialised(entry)
        said[cells.ID] = entry.get("id", "")
    said |= {term_cell(language, text): status for language, text, _, status in terms}
    return lead, {cell: value for cell, value in said.items() if value}


def _as_written(
    own: list[tuple[str, str, Any, str]],
) -> tuple[str, str, str, list[tuple[str, str, Any, str]]]:
    """In Epsilon's own entries, tell the leading term and its synonyms from their mere forms."""
    quoted = (term for term in own[:2] if part(term[2], "context") is not None)
    supplied = len(own) > 1 and text_of(own[0][2].find("note")) == parts.SUPPLIED
    lead = next(quoted, own[supplied])
    status = {"deprecated": "deprecated", "listed": "", "undecided": ""}.get(lead[3], "accepted")
    forms = {("variant", "admitted"), ("variant", "listed"), ("abbreviation", "listed")}
    later = own[own.index(lead) + 1 :]
    others = [term for term in later if (text_of(part(term[2], "termType")), term[3]) not in forms]
    return lead[1], status, own[0][1] * (lead is not own[0]), others
