"""A concept, class or fact as a row of a sheet, and a row as the cells that an import compares."""

import re
from collections.abc import Iterable, Mapping

from epsilon.formats.headings import VERDICTS, language_heading, language_of, term_status
from epsilon.knowledge import cells
from epsilon.knowledge.cells import Cells, field_cell, parse_field, term_cell
from epsilon.knowledge.imports import CLASS_NAME, LEAD, READ_ONLY
from epsilon.knowledge.models import Concept, TermClass

Row = Mapping[str, str]
"""By role: a name in `COLUMNS`, a language's heading, or `FIELD` and a name."""
FIELD = "field: "
TEXT_ROLES = (cells.PREFERRED, cells.DEFINITION, cells.NOTE, cells.SUBJECT_FIELD, cells.TBX)
READ_ONLY_COLUMNS = (
    "part of speech",
    "variants",
    "abbreviations",
    "long form",
    "broader",
    "classes",
)
_MARKED = re.compile(r"(.+) \(([^()]+)\)", re.DOTALL)


def joined(items: Iterable[str]) -> str:
    return "; ".join(item.replace(";", r"\;") for item in items)


def items(cell: str) -> list[str]:
    r"""Return the items of a list in one cell.

    >>> items(r"a\; b; c")
    ['a; b', 'c']
    """
    parts = re.split(r"(?<!\\);|\n", cell)
    return [" ".join(part.replace(r"\;", ";").split()) for part in parts if part.strip()]


def concept_row(concept: Concept) -> dict[str, str]:
    """Return the columns that an import can change."""
    first, lead = concept.terms[0], concept.lead
    synonyms = (term for term in concept.synonyms if not term.implied)
    row = {
        "term": (lead.text if lead and first.implied else first.text) * bool(first.key),
        "status": concept.status,
        "preferred": lead.preferred if lead else "",
        "definition": concept.definition,
        "note": concept.note,
        "subject field": concept.subject_field,
        "synonyms": joined(t.text + " (undecided)" * (t.status == "undecided") for t in synonyms),
        "deprecated": joined(term.text for term in concept.deprecated),
        "tbx": concept.cells.get(cells.TBX, ""),
    }
    for language in dict.fromkeys(term.language for term in concept.translations):
        own = (term for term in concept.translations if term.language == language)
        marked = (t.text + f" ({t.status})" * (t.status != "listed") for t in own)
        row[language_heading(language)] = joined(marked)
    return row | {FIELD + n: v for cell, v in concept.cells.items() if (n := parse_field(cell))}


def class_row(subject: TermClass) -> dict[str, str]:
    return {"status": subject.status, "label": subject.label, "members": joined(subject.members)}


def status_in(word: str) -> str | None:
    """Return "accepted", "rejected", "deprecated", nothing for no decision, or None if unknown."""
    said = VERDICTS.get(word.casefold().strip(" .!") or "?") or term_status(word)
    return {"undecided": "", "preferred": "accepted", "admitted": "accepted"}.get(said or "", said)


def row_cells(row: Row, code: str) -> Cells:
    """Return what a row says, in a corpus of some language."""
    found = {role: tidy(row[role]) for role in TEXT_ROLES if row.get(role)}
    found[cells.STATUS] = status_in(row.get("status", "")) or ""
    found[LEAD], found[CLASS_NAME] = row.get("term", ""), row.get("label", "")
    found[READ_ONLY] = "\t".join(row.get(name, "") for name in READ_ONLY_COLUMNS).rstrip("\t")
    found |= {f"member\t{member}": "member" for member in items(row.get("members", ""))}
    for role, text in row.items():
        if role.startswith(FIELD):
            found[field_cell(role.removeprefix(FIELD))] = tidy(text)
        elif text and (
            language := code if role in ("synonyms", "deprecated") else language_of(role)
        ):
            usual = {"synonyms": "admitted", "deprecated": "deprecated"}.get(role, "listed")
            for item in items(text):
                term, status = _marked(item) or (item, usual)
                found[term_cell(language, term)] = status
    return {cell: value for cell, value in found.items() if value}


def _marked(item: str) -> tuple[str, str] | None:
    """Return the term and the status of "horno (deprecated)"."""
    if not (found := _MARKED.fullmatch(item)):
        return None
    status = "deprecated" if term_status(found[2]) == "deprecated" else found[2].lower()
    return (found[1], status) if status in cells.TERM_STATUSES else None


def tidy(text: str) -> str:
    return "\n".join(" ".join(line.split()) for line in text.splitlines()).strip()
