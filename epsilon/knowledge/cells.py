"""A concept as named cells of text, which verdicts set and imports compare one by one.

>>> parse_term(term_cell("es", "horno"))
('es', 'horno')
"""

from typing import Literal, get_args

Cells = dict[str, str]
Changes = dict[str, dict[str, str | None]]
"""By concept, the new value of each cell. None takes a cell away."""

DEFINITION, SUBJECT_FIELD = "definition", "subject field"
ID = "id"
"""The id that a termbase gave the concept."""
TBX = "tbx"
"""The entry as a termbase had it, for all that it says beyond the other cells."""
TERMBASE = "#termbase"
"""Not a concept: its cells are a termbase's header and back matter."""

# These belong to a concept's leading term, and are cells only in a file.
STATUS, PREFERRED, NOTE = "status", "preferred", "note"

TermStatus = Literal["preferred", "admitted", "deprecated", "listed", "undecided"]
"""A listed term was given no status; an undecided one has none that Epsilon may act on."""
TERM_STATUSES: tuple[TermStatus, ...] = get_args(TermStatus)


def term_cell(language: str, text: str) -> str:
    """Name the cell that holds a term's status."""
    return f"term\t{language}\t{text}"


def parse_term(cell: str) -> tuple[str, str] | None:
    """Return the language and the text of a term's cell."""
    kind, *rest = cell.split("\t", 2)
    return (rest[0], rest[1]) if kind == "term" and rest else None


def field_cell(name: str) -> str:
    return f"field\t{name}"


def parse_field(cell: str) -> str | None:
    return cell.removeprefix("field\t") if cell.startswith("field\t") else None


def base_language(tag: str) -> str:
    """Return "es" for "es-419" or "ES_es"."""
    return tag.lower().replace("_", "-").partition("-")[0]


def cell_in_words(cell: str) -> str:
    if term := parse_term(cell):
        return f"{term[1]} ({term[0]})"
    return {TBX: "further fields"}.get(cell) or cell.rpartition("\t")[2]


def terms_in(cells: Cells, language: str) -> dict[str, str]:
    """Return the texts of the terms in one language, by their cells."""
    terms = ((cell, parse_term(cell)) for cell in cells)
    return {cell: term[1] for cell, term in terms if term and base_language(term[0]) == language}
