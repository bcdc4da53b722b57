"""The cells of reStructuredText's grid tables and simple tables."""

import re
from collections.abc import Iterable, Iterator

from epsilon.readers.prose import Block

TABLE_START = re.compile(r"\+(?:[-=]++\+)++|=++(?: ++=++)++")
_GRID_BAR = re.compile(r"(?<![^ ])\||\|(?![^ ])")
_BULLET = re.compile(r" *[-*+] ")


class _Cells:
    """The cells of a row, which grow line by line."""

    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self._open: dict[int, tuple[int, int, list[str]]] = {}
        """The first line, last line and text of each column's current paragraph."""

    def add(self, column: int, number: int, text: str) -> None:
        bullet = _BULLET.match(text)
        is_markup = not text.strip("-=+ ") or text.lstrip().startswith(".. ")
        if column in self._open and (is_markup or bullet or self._open[column][1] != number - 1):
            self._close(column)
        if not is_markup:
            first, _, lines = self._open.get(column, (number, number, []))
            lines.append(text[bullet.end() :] if bullet else text.strip())
            self._open[column] = first, number, lines

    def end_row(self) -> None:
        for column in sorted(self._open):
            self._close(column)

    def _close(self, column: int) -> None:
        first, _, lines = self._open.pop(column)
        self.blocks.append((first, "\n".join(lines)))


def read_table(indent: int, border: str, lines: Iterable[tuple[int, str]]) -> list[Block]:
    """Read the numbered lines that follow a table's top border."""
    cells = _Cells()
    starts = [indent + column.start() for column in re.finditer("=+", border)]
    for number, line in lines:
        if not line.strip("-=+| "):
            cells.end_row()
        elif border[0] == "+":
            for column, text in enumerate(_GRID_BAR.split(line.replace("-+", "- |"))):
                cells.add(column, number, "" if "---" in text else text)
        else:
            if line[: starts[1]].strip():
                cells.end_row()
            for column, text in enumerate(_columns(line, starts)):
                cells.add(column, number, text)
    cells.end_row()
    return cells.blocks


def _columns(line: str, starts: list[int]) -> Iterator[str]:
    """Cut a line at the columns' starts, except where a word spans them."""
    left = 0
    for start in starts[1:]:
        if start >= len(line):
            break
        spans = line[start - 1] != " "
        yield "" if spans else line[left:start]
        left = left if spans else start
    yield line[left:]
