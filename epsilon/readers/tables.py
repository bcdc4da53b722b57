"""The text column of CSV and TSV files."""

import re
from collections import Counter
from collections.abc import Iterator

from epsilon.errors import EpsilonError
from epsilon.readers.fields import SAMPLE_RECORDS, USUAL_NAMES, choose_field, fold
from epsilon.readers.file import File, Reason
from epsilon.readers.prose import Block, assemble, paragraphs
from epsilon.readers.rows import SAMPLE_CHARACTERS, Row, delimited_rows
from epsilon.text.document import Document

MAX_TITLE_ROWS = 20
"""How far down the header is looked for."""
MAX_HEADER_WORDS = 4
"""A longer cell in the first row is a record: the file has no header."""
_DELIMITER = re.compile(r"[\t|]|[,;](?! |\d{3}\b)|, \"")


def read(file: File) -> Document:
    text, wanted = file.text(), file.options.field
    rows = delimited_rows(text, "\t" if not wanted and _is_one_column(text) else None)
    if not rows:
        return Document(file.name, "")
    at = _header_row(rows, wanted)
    names = [cell or f"column {number}" for number, cell in enumerate(rows[at].cells, 1)]
    sample = (dict(zip(names, row.cells, strict=False)) for row in rows[at:][:SAMPLE_RECORDS])
    field = choose_field(sample, wanted)
    first = at + (bool(wanted) or len(field.split()) <= MAX_HEADER_WORDS)
    file.dropped[Reason.METADATA] += (cell for row in rows[:first] for cell in row.cells)
    return assemble(file.name, _blocks(rows[first:], names.index(field), len(names), file))


def _is_one_column(text: str) -> bool:
    """Tell whether a file with no header has only the commas and semicolons of prose."""
    sample = text[:SAMPLE_CHARACTERS].strip()
    first_cell = re.split("[,;\n]", sample, maxsplit=1)[0]
    is_sentence = (
        len(first_cell.split()) > MAX_HEADER_WORDS or sample.partition("\n")[0][-1:] == "."
    )
    return is_sentence and not _DELIMITER.search(sample)


def _header_row(rows: list[Row], field: str | None) -> int:
    """Find the row that names the text column, or else the first that is as full as most."""
    names = {fold(field)} if field else set(USUAL_NAMES)
    filled = [sum(map(bool, row.cells)) for row in rows[:SAMPLE_RECORDS]]
    usual = max(Counter(filled).items(), key=lambda item: item[::-1])[0]
    first_full = next(at for at, count in enumerate(filled) if count >= usual)
    # Unasked for, "text" further down is more likely a value than a header.
    for at, row in enumerate(rows[: MAX_TITLE_ROWS if field else first_full + 1]):
        if any(fold(cell[:200]) in names for cell in row.cells):
            return at
    return first_full


def _blocks(rows: list[Row], column: int, width: int, file: File) -> Iterator[Block]:
    others = file.dropped[Reason.OTHER_FIELDS]
    for row in rows:
        if any(row.cells[width:]):
            raise EpsilonError(
                f"Line {row.line} has {len(row.cells)} cells where the first row has {width},"
                " so its text would be cut short.",
                "Put quotation marks around text that holds commas, or save it from a spreadsheet.",
            )
        others += row.cells[:column] + row.cells[column + 1 :]
        if column < len(row.cells):
            line = row.line + sum(cell.count("\n") for cell in row.cells[:column])
            yield from paragraphs(line, row.cells[column])
