"""Records as delimited text in which a term stays text when a spreadsheet opens it."""

import csv
import re
from collections.abc import Iterable, Sequence
from typing import IO, Any

_FORMULA = re.compile(r"'*[=+\-@]")


def flat(value: Any) -> str | int | float:
    """Return a JSON value as one cell."""
    if isinstance(value, dict):
        return "; ".join(f"{name}={flat(item)}" for name, item in value.items() if item is not None)
    if isinstance(value, list | tuple):
        return "; ".join(
            str(flat(item.get("text", item) if isinstance(item, dict) else item)) for item in value
        )
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else value


def guarded(cell: Any) -> Any:
    """Put an apostrophe before text that a spreadsheet would take for a formula."""
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell.lstrip()) else cell


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def write_delimited(
    file: IO[str],
    columns: Sequence[str],
    records: Iterable[dict[str, Any]],
    format: str,
    line_end: str = "\n",
) -> None:
    writer = csv.writer(file, delimiter="," if format == "csv" else "\t", lineterminator=line_end)
    writer.writerow(columns)
    writer.writerows([guarded(flat(record.get(name))) for name in columns] for record in records)
