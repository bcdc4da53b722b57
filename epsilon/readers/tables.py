"""The text column of CSV and TSV files."""

from collections import Counter
from collections.abc import Iterator

from epsilon.readers.decoding import decode
from epsilon.readers.fields import SAMPLE_RECORDS, USUAL_NAMES, choose_field, fold
from epsilon.readers.options import ReadOptions
from epsilon.readers.prose import Block, assemble, paragraphs
from epsilon.readers.rows import Row, delimited_rows
from epsilon.text.document import Document

MAX_TITLE_ROWS = 20
"""How far down the header is looked for."""
MAX_HEADER_WORDS = 4
"""A longer cell in the first row is a record: the file has no header."""


def read(name: str, data: bytes, options: ReadOptions) -> Document:
    rows = delimited_rows(decode(data, options.encodings))
    if not rows:
        return Document(name, "")
    at = _header_row(rows, options.field)
    names = [cell or f"column {number}" for number, cell in enumerate(rows[at].cells, 1)]
    sample = (dict(zip(names, row.cells, strict=False)) for row in rows[at:][:SAMPLE_RECORDS])
    field = choose_field(sample, options.field)
    has_header = bool(options.field) or len(field.split()) <= MAX_HEADER_WORDS
    return assemble(name, _blocks(rows[at + has_header :], names.index(field)))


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


def _blocks(rows: list[Row], column: int) -> Iterator[Block]:
    for row in rows:
        if column < len(row.cells):
            line = row.line + sum(cell.count("\n") for cell in row.cells[:column])
            yield from paragraphs(line, row.cells[column])
