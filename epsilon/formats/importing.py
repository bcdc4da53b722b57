"""Open a file that holds verdicts or a termbase, whatever its format."""

import io
import zipfile
from collections.abc import Sequence
from pathlib import Path

from epsilon.errors import EpsilonError
from epsilon.formats import sheet_rows
from epsilon.formats.sheet_reading import Options, Table, read_tables
from epsilon.formats.tables import unguarded
from epsilon.knowledge.cells import Cells
from epsilon.knowledge.imports import ImportedFile
from epsilon.knowledge.models import Concept, TermClass
from epsilon.language import Language
from epsilon.readers import decode, delimited_rows
from epsilon.readers.limits import check_size


def file_bytes(path: Path) -> bytes:
    try:
        check_size(path.stat().st_size)
        return path.read_bytes()
    except OSError as error:
        raise EpsilonError(f"{error.strerror}.", "Check the path.") from error


def read_file(
    path: Path, language: Language, verdict: str | None, term_column: str | None
) -> ImportedFile:
    data = file_bytes(path)
    if path.suffix.lower() in (".tbx", ".xml"):
        from epsilon.formats.tbx_reading import read_tbx

        return read_tbx(data, language.code, verdict)
    options = Options(language.code, verdict, term_column)
    return read_tables(tables(path.name, data, language.encodings), options)


def as_exported(subject: Concept | TermClass, kind: str, code: str) -> Cells:
    """Return the cells that would be read from an export of something as it now stands."""
    if isinstance(subject, TermClass):
        return sheet_rows.row_cells(sheet_rows.class_row(subject), code)
    if kind == "row":
        return sheet_rows.row_cells(sheet_rows.concept_row(subject), code)
    from epsilon.formats import tbx_entries, tbx_reading

    return tbx_reading.entry_cells(tbx_entries.entry_element(subject, code), code)[1]


def termbase_cells(xml: str, code: str) -> Cells:
    """Return what an entry said as its termbase brought it."""
    from epsilon.formats.tbx_reading import entry_cells
    from epsilon.readers.xml import parse_xml

    return entry_cells(parse_xml(xml.encode()), code)[1]


def tables(name: str, data: bytes, encodings: Sequence[str]) -> list[Table]:
    if data.startswith(b"PK\x03\x04"):
        return _sheets(data)
    # In a plain list a comma belongs to the term.
    delimiter = "\t" if name.lower().endswith(".txt") else None
    rows = delimited_rows(decode(data, encodings).text, delimiter)
    return [Table("", [(row.line, [unguarded(cell) for cell in row.cells]) for row in rows])]


def _sheets(data: bytes) -> list[Table]:
    from openpyxl import load_workbook
    from openpyxl.utils.escape import unescape

    def text(value: object) -> str:
        return "" if value is None else unescape(str(value)).strip()

    found = []
    try:
        parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
        check_size(sum(part.file_size for part in parts), unpacked=True)
        for sheet in load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
            sheet.reset_dimensions()
            rows = (list(map(text, row)) for row in sheet.iter_rows(values_only=True))
            lines = [(number, row) for number, row in enumerate(rows, 1) if any(row)]
            found.append(Table(sheet.title, lines, sheet.sheet_state != "visible"))
    except (zipfile.BadZipFile, KeyError, ValueError, OSError, SyntaxError, EOFError) as error:
        hint = "Save it again as XLSX or CSV."
        raise EpsilonError("It is not a sound XLSX workbook.", hint) from error
    return found
