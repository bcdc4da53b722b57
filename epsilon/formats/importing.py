"""Read verdicts from a filled-in queue, a glossary or a list of words."""

import io
import re
import zipfile
from collections.abc import Sequence
from pathlib import Path

from epsilon.errors import EpsilonError
from epsilon.formats.tables import unguarded
from epsilon.knowledge.imports import ImportedRow
from epsilon.language import Language
from epsilon.readers import decode, delimited_rows
from epsilon.readers.limits import check_size

Row = tuple[int, Sequence[str]]
"""A line number and its cells."""

HEADER_ROWS = 30
"""How far down a title may push the header."""
_HEADINGS = {
    "term": (
        "term",
        "terms",
        "source term",
        "headword",
        "término",
        "用語",
        "entry",
        "word",
        "words",
        "text",
    ),
    "verdict": ("verdict", "decision", "accept", "accepted", "keep", "ok"),
    "status": ("status",),
    "note": ("note", "notes", "comment", "comments"),
    "preferred": ("preferred", "preferred form", "preferred term"),
    "definition": ("definition", "definitions", "description", "meaning"),
    "class": ("class",),
    "members": ("members",),
}
_YES = """accept accepted a yes y x true 1 1.0 + ok keep approved preferred admitted
    ✓ ✔ sí si ja oui ○ はい"""
_NO = "reject rejected r no n false 0 0.0 - drop deprecated forbidden ✗ ✘ nein non いいえ"
_UNDECIDED = "? skip maybe automatic candidate"
_VERDICTS = (
    dict.fromkeys(_YES.split(), True)
    | dict.fromkeys(_NO.split(), False)
    | dict.fromkeys(_UNDECIDED.split())
)


def file_bytes(path: Path) -> bytes:
    try:
        check_size(path.stat().st_size)
        return path.read_bytes()
    except OSError as error:
        raise EpsilonError(f"{error.strerror}.", "Check the path.") from error


def read_rows(path: Path, verdict: str | None, language: Language) -> list[ImportedRow]:
    default = None if verdict is None else verdict == "accept"
    try:
        data = file_bytes(path)
        if path.suffix.lower() in (".tbx", ".xml"):
            from epsilon.formats.tbx import read_tbx

            return read_tbx(data, language.code, default)
        return _imported_rows(table_rows(path.name, data, language.encodings), default, language)
    except EpsilonError as error:
        raise EpsilonError(f"Cannot import {path}. {error.cause}", error.hint) from error


def table_rows(name: str, data: bytes, encodings: Sequence[str]) -> list[Row]:
    if data.startswith(b"PK\x03\x04"):
        return _workbook_rows(data)
    # In a plain list a comma belongs to the term.
    delimiter = "\t" if name.lower().endswith(".txt") else None
    rows = delimited_rows(decode(data, encodings), delimiter)
    return [(row.line, [unguarded(cell) for cell in row.cells]) for row in rows]


def _workbook_rows(data: bytes) -> list[Row]:
    """Return the first sheet that has a column of terms, or else the first with anything."""
    from openpyxl import load_workbook

    try:
        check_size(
            sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()),
            unpacked=True,
        )
        first: list[Row] = []
        for sheet in load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
            sheet.reset_dimensions()
            cells = (
                ["" if c is None else str(c).strip() for c in row]
                for row in sheet.iter_rows(values_only=True)
            )
            rows: list[Row] = [(number, row) for number, row in enumerate(cells, 1) if any(row)]
            if _header(rows, ()):
                return rows
            first = first or rows
    except (zipfile.BadZipFile, KeyError, ValueError, OSError, SyntaxError, EOFError) as error:
        raise EpsilonError(
            "It is not a sound XLSX workbook.", "Save it again as XLSX or CSV."
        ) from error
    return first


def _header(rows: Sequence[Row], languages: Sequence[str]) -> tuple[int, dict[str, int]] | None:
    """Return the place of the header among the rows, and each known heading's column."""
    found = []
    for place, (_, cells) in enumerate(rows[:HEADER_ROWS]):
        names = [re.sub(r"[\s_]+", " ", cell.casefold()).strip(" ?:*") for cell in cells]
        columns = {}
        for role, headings in _HEADINGS.items():
            wanted = (*headings, *languages) if role == "term" else headings
            if heading := next((heading for heading in wanted if heading in names), None):
                columns[role] = names.index(heading)
        # Further down a list, "word" or "entry" is more likely a term than a heading.
        telling = (
            len(columns) > 1
            or (place < 3 and "term" in columns and names[columns["term"]] in _HEADINGS["term"][:6])
            or (place == 0 and sum(map(bool, cells)) > 1)
        )
        if telling and ("term" in columns or {"class", "members"} <= columns.keys()):
            found.append((place, columns))
    return max(found, key=lambda header: len(header[1]), default=None)


def _imported_rows(
    rows: Sequence[Row], default: bool | None, language: Language
) -> list[ImportedRow]:
    place, columns = _header(rows, (language.code, language.name.casefold())) or (-1, {"term": 0})
    deciding = "verdict" if "verdict" in columns or default is not None else "status"
    if deciding not in columns and default is None and "definition" not in columns and rows:
        raise EpsilonError(
            "It has no column called verdict, so it could be a glossary or an exclusion list.",
            "Say which with --as accept or --as reject.",
        )
    if default is not None and "verdict" in columns:
        raise EpsilonError("It has a verdict column of its own.", "Leave out --as.")
    explicit = deciding in columns or default is not None
    found = []
    for line, cells in rows[place + 1 :]:
        row = {role: cells[column] for role, column in columns.items() if column < len(cells)}
        accepted: bool | None = default is not False
        if deciding in columns:
            said = row.get(deciding, "").casefold().strip(" .!")
            if said and said not in _VERDICTS:
                hint = "Write accept or reject (or yes, y, x, no, n), or leave it empty."
                raise EpsilonError(f"Row {line} has the {deciding} {row[deciding]!r}.", hint)
            accepted = _VERDICTS.get(said)
        wording = row.get("note", ""), row.get("preferred", ""), row.get("definition", "")
        subject = ("", "") if "term" in columns else (row.get("class", ""), row.get("members", ""))
        if (row.get("term") or subject[0]) and (accepted is not None or any(wording)):
            found.append(
                ImportedRow(
                    f"row {line}", row.get("term", ""), accepted, *wording, *subject, explicit
                )
            )
    return found
