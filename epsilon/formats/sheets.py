"""Spreadsheets: the glossary, and the queue with a column to fill in."""

import errno
import io
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import IO, Any

from epsilon.errors import EpsilonError
from epsilon.formats import records
from epsilon.formats.glossary import Glossary, printable
from epsilon.formats.records import Record
from epsilon.formats.sheet_rows import FIELD, class_row, concept_row, row_cells
from epsilon.formats.tables import flat, write_delimited
from epsilon.knowledge.imports import Exported
from epsilon.knowledge.models import Proposal, Term, TermClass
from epsilon.views.class_reasons import class_reasons
from epsilon.views.entries import entries
from epsilon.views.view import Knowledge

EXCEL_ROWS = 1_048_575
EXCEL_CELL = 32_767

# Each sheet's columns, with their widths in characters.
TERMS = {
    "term": 32, "status": 11, "count": 8, "score": 8, "part_of_speech": 14, "preferred": 20,
    "definition": 36, "variants": 28, "abbreviations": 14, "long_form": 24, "broader": 22,
    "classes": 20, "example": 80, "location": 24, "note": 24, "synonyms": 28, "deprecated": 28,
    "subject_field": 20, "usage": 15, "id": 18,
}  # fmt: skip
CLASSES = {
    "id": 24,
    "label": 40,
    "status": 11,
    "parent": 24,
    "count": 8,
    "members": 80,
    "reasons": 60,
}
LEXICON = {
    "word": 24, "part_of_speech": 14, "measure": 20, "value": 20, "status": 11, "count": 8,
    "trials": 8, "confidence": 11, "evidence": 60, "example": 80, "location": 24,
}  # fmt: skip
TERM_QUEUE = {
    "term": 32, "verdict": 10, "count": 8, "score": 8, "example": 90, "location": 24,
    "preferred": 20, "definition": 36, "note": 24,
}  # fmt: skip
CLASS_QUEUE = {"class": 24, "verdict": 10, "members": 80, "reasons": 60, "score": 8, "note": 24}
_ROLES = {name: name.replace("_", " ") for name in TERMS} | {"termbase entry": "tbx"}
_UNREAD = ("count", "score", "example", "location", "reasons", "further_fields")
HIDDEN = ("termbase entry", "exported")
"""What a row was brought as and what it held when it was exported, which only an import reads."""


@dataclass(frozen=True)
class Sheet:
    name: str
    widths: dict[str, int]
    rows: Sequence[Record]


def _terms(glossary: Glossary) -> Sheet:
    rows = []
    more: dict[str, int] = {}
    for concept, entry in glossary.described:
        own = concept_row(concept)
        more |= dict.fromkeys(own.keys() - {"tbx", "subject field"} - TERMS.keys(), 28)
        brought = {name: value for name, value in concept.fields.items() if FIELD + name not in own}
        brought |= {
            f"{t.text}: {name}": value for t in concept.terms for name, value in t.fields.items()
        }
        row = (records.entry_record(entry) if entry else {}) | own
        row |= {
            "count": concept.count,
            "classes": glossary.classes_of(concept),
            "subject_field": concept.subject_field,
            "usage": concept.usage,
            "id": concept.id,
            "further_fields": brought,
            "termbase entry": own["tbx"] * (len(own["tbx"]) <= EXCEL_CELL),
        }
        rows.append(row)
    more = dict(sorted(more.items(), key=lambda column: (column[0].startswith(FIELD), column)))
    if any(row["further_fields"] or row["termbase entry"] for row in rows):
        more |= {"further_fields": 60, "termbase entry": 20}
    return _remembering(Sheet("Terms", TERMS | more, rows), glossary.stamp, glossary.language)


def _remembering(sheet: Sheet, stamp: str, code: str) -> Sheet:
    """Add to each row what an import would read in it, so that it can tell what was changed."""
    roles = {name: _ROLES.get(name, name) for name in sheet.widths if name not in _UNREAD}
    if "word" in roles:
        roles = {"word": "term", "status": "status"}
    rows = []
    for row in sheet.rows:
        given = ((role, row.get(name)) for name, role in roles.items())
        said = row_cells({role: printable(str(flat(v))).strip() for role, v in given if v}, code)
        rows.append(row | {"exported": str(Exported.of(stamp, said))})
    return Sheet(sheet.name, sheet.widths | {"exported": 20}, rows)


def write_csv(glossary: Glossary, file: IO[bytes]) -> None:
    _write_text(_terms(glossary), "csv", file)


def write_tsv(glossary: Glossary, file: IO[bytes]) -> None:
    _write_text(_terms(glossary), "tsv", file)


def write_xlsx(glossary: Glossary, file: IO[bytes]) -> None:
    classes = [
        records.class_record(c, glossary.reasons[c.id])
        | class_row(c)
        | {"parent": glossary.parents.get(c.id)}
        for c in glossary.classes
    ]
    facts = [records.fact_record(fact) for fact in glossary.lexicon()]
    others = Sheet("Classes", CLASSES, classes), Sheet("Lexicon", LEXICON, facts)
    sheets = [
        _terms(glossary),
        *(_remembering(s, glossary.stamp, glossary.language) for s in others),
    ]
    _write_workbook(sheets, file, glossary.warning)


def write_queue(
    knowledge: Knowledge, proposals: Sequence[Proposal], stamp: str, format: str, file: IO[bytes]
) -> None:
    classes = [p.subject for p in proposals if isinstance(p.subject, TermClass)]
    terms = [p.subject for p in proposals if isinstance(p.subject, Term)]
    rows = [
        records.class_record(subject, reasons) | class_row(subject) | {"class": subject.id}
        for subject, reasons in zip(classes, class_reasons(knowledge, classes), strict=True)
    ]
    rows += [records.entry_record(entry) for entry in entries(knowledge, terms)]
    rows = [row | {"score": proposal.score} for row, proposal in zip(rows, proposals, strict=True)]
    sheet = Sheet("Queue", CLASS_QUEUE if classes else TERM_QUEUE, rows)
    sheet = _remembering(sheet, stamp, knowledge.state.language.code)
    if format == "xlsx":
        _write_workbook([sheet], file)
    else:
        _write_text(sheet, format, file)


def _write_text(sheet: Sheet, format: str, file: IO[bytes]) -> None:
    # Without a byte-order mark, Excel reads UTF-8 as the local code page.
    text = io.TextIOWrapper(file, "utf-8-sig", newline="")
    write_delimited(text, list(sheet.widths), sheet.rows, format, "\r\n")
    text.detach()


def _write_workbook(sheets: Sequence[Sheet], file: IO[bytes], warning: str = "") -> None:
    from lxml.etree import SerialisationError
    from openpyxl import Workbook

    workbook = Workbook(write_only=True)
    workbook.properties.description = warning or None
    # In memory first: a ZIP file that fails half way complains again when it is collected.
    packed = io.BytesIO()
    try:
        _fill(workbook, sheets)
        workbook.save(packed)
    except (SerialisationError, OSError) as error:
        for page in workbook.worksheets:
            with suppress(Exception):
                page.close()
        # Each sheet goes through a temporary file.
        raise OSError(errno.ENOSPC, "There is no room for its temporary files") from error
    file.write(packed.getbuffer())


def _fill(workbook: Any, sheets: Sequence[Sheet]) -> None:
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter
    from openpyxl.worksheet.datavalidation import DataValidation

    for sheet in sheets:
        if len(sheet.rows) > EXCEL_ROWS:
            raise EpsilonError(
                f"Excel cannot hold {len(sheet.rows):,} rows.", "Export CSV or JSON."
            )
        page = workbook.create_sheet(sheet.name)
        letters = {name: get_column_letter(number) for number, name in enumerate(sheet.widths, 1)}
        for name, width in sheet.widths.items():
            page.column_dimensions[letters[name]].width = width
            page.column_dimensions[letters[name]].hidden = name in HIDDEN
        page.freeze_panes = "B2"
        page.auto_filter.ref = f"A1:{get_column_letter(len(letters))}{len(sheet.rows) + 1}"
        if column := letters.get("verdict"):
            span = f"{column}2:{column}{len(sheet.rows) + 2}"
            page.data_validations.append(
                DataValidation("list", '"accept,reject"', sqref=span, allow_blank=True)
            )
        headings = [WriteOnlyCell(page, name) for name in sheet.widths]
        for heading in headings:
            heading.font = Font(bold=True)
        page.append(headings)
        for record in sheet.rows:
            row = [flat(record.get(name)) for name in sheet.widths]
            cells = [printable(c)[:EXCEL_CELL] or None if isinstance(c, str) else c for c in row]
            for place, value in enumerate(cells):
                if isinstance(value, str) and value.startswith(("=", "#")):
                    cells[place] = text = WriteOnlyCell(page, value)
                    text.data_type = "s"
            page.append(cells)
