"""The rows of delimited text, however a spreadsheet saved it."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from epsilon.errors import EpsilonError
from epsilon.readers.limits import MAX_FILE_BYTES

DELIMITERS = "\t,;|"
SAMPLE_CHARACTERS = 65536
"""Enough rows to show which delimiter gives them all the same width."""
_DECLARATION = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.IGNORECASE)


@dataclass(frozen=True)
class Row:
    line: int
    """The line of the file that the row starts on."""
    cells: tuple[str, ...]


def delimited_rows(text: str, delimiter: str | None = None) -> list[Row]:
    """Return the rows of decoded text that are not blank, with their cells stripped.

    Unless given, the delimiter is the one that Excel's "sep=" line names, or else the one that
    makes the most regular table. Title rows and the header are returned like any others.
    """
    # The limit is global, and by default refuses a cell of 128 kB.
    csv.field_size_limit(MAX_FILE_BYTES)
    if declared := _DECLARATION.match(text):
        delimiter, text = delimiter or declared[1].strip('"'), "\n" + text[declared.end() :]
    sample = text[:SAMPLE_CHARACTERS]
    delimiter = delimiter or max(DELIMITERS, key=lambda mark: _regularity(sample, mark))
    rows: list[Row] = []
    try:
        rows.extend(_rows(text, delimiter, strict=True))
    except csv.Error as error:
        if delimiter == "\t":
            # Programs write tab-separated text without quoting, so a quote is just a character.
            return list(_rows(text, delimiter, quoted=False))
        if "end of data" not in str(error):
            return list(_rows(text, delimiter))
        line = list(_rows(text, delimiter))[len(rows) :][:1]
        raise EpsilonError(
            f"A quotation mark opens a cell{f' on line {line[0].line}' if line else ''}"
            " and none closes it.",
            "Close it, or save the file from a spreadsheet.",
        ) from None
    return rows


def _rows(text: str, delimiter: str, *, strict: bool = False, quoted: bool = True) -> Iterator[Row]:
    reader = csv.reader(
        io.StringIO(text, newline=""),
        delimiter=delimiter,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=delimiter != " ",
        strict=strict,
    )
    line = 1
    for cells in reader:
        if any(stripped := tuple(map(str.strip, cells))):
            yield Row(line, stripped)
        line = reader.line_num + 1


def _regularity(sample: str, delimiter: str) -> tuple[float, bool]:
    """Return the share of rows that have the commonest width, and whether the first has it."""
    widths = [len(row.cells) for row in _rows(sample, delimiter)]
    common = Counter(width for width in widths if width > 1).most_common(1)
    if not common:
        return 0, False
    width, count = common[0]
    # In a single column of prose, commas give some rows more cells, but never the header.
    first_wide = next(at for at, other in enumerate(widths) if other > 1)
    if widths[0] == 1 and count <= (len(widths) - first_wide) * 2 / 3:
        return 0, False
    return count / len(widths), widths[0] == width
