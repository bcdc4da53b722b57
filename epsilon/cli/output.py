"""Results on standard output; progress and messages on standard error."""

import json
import os
import shutil
import sys
import time
from collections.abc import Callable, Sequence
from typing import Any, ClassVar

from epsilon.phrasing import counted

_CODES = {"bold": 1, "dim": 2, "red": 31, "green": 32, "yellow": 33, "cyan": 36}
STATUS_STYLES = {
    "accepted": "green",
    "rejected": "red",
    "deprecated": "yellow",
    "automatic": "",
    "candidate": "dim",
}
PATIENCE = 0.4
"""Seconds of work before a progress bar is worth showing."""
NARROWEST = 12


def styled(text: str, style: str, error: bool = False) -> str:
    stream = sys.stderr if error else sys.stdout
    plain = not style or not stream.isatty() or os.environ.get("NO_COLOR")
    return text if plain else f"\x1b[{_CODES[style]}m{text}\x1b[0m"


def say(*lines: str) -> None:
    ProgressBar.close_current()
    sys.stdout.flush()
    if text := "\n".join(filter(None, lines)):
        print(text, file=sys.stderr)


def show(*lines: str) -> None:
    ProgressBar.close_current()
    print("\n".join(lines))


def screen_width() -> int:
    return shutil.get_terminal_size((120, 40)).columns


def width(text: str) -> int:
    """Return the cells that text takes on a terminal: two for each wide character."""
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def fit(text: str, size: int, right: bool = False) -> str:
    """Pad or cut text to a width. Text that is set to the right loses its start."""
    if width(text) > size:
        text = text[-size:] if right else text[:size]
        while text and width(text) >= size:
            text = text[1:] if right else text[:-1]
        text = f"…{text}" if right else f"{text}…"
    padding = " " * (size - width(text))
    return padding + text if right else text + padding


def table(headings: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
    """Print columns, numbers to the right, narrowing the widest until they fit the screen."""
    numeric = [any(isinstance(row[n], int | float) for row in rows) for n in range(len(headings))]
    cells = [list(headings), *([_cell(value) for value in row] for row in rows)]
    used = [n for n in range(len(headings)) if any(row[n] for row in cells[1:])]
    sizes = {n: max(width(row[n]) for row in cells) for n in used}
    while (
        sum(sizes.values()) + 2 * len(used) - 2 > screen_width() and max(sizes.values()) > NARROWEST
    ):
        widest = max(sizes, key=sizes.__getitem__)
        sizes[widest] = min(sizes[widest] - 1, screen_width())
    for number, row in enumerate(cells if rows else ()):
        parts = [fit(row[n], sizes[n], numeric[n]) for n in used]
        parts[-1] = parts[-1].rstrip()
        styles = [
            "bold" if number == 0 else STATUS_STYLES.get(row[n], "") * (headings[n] == "Status")
            for n in used
        ]
        show("  ".join(map(styled, parts, styles)).rstrip())


def _cell(value: Any) -> str:
    if isinstance(value, int | float):
        return f"{value:,}" if isinstance(value, int) else f"{value:.2f}"
    return "" if value is None else str(value)


def listing(
    format: str,
    items: Sequence[Any],
    records: Callable[[], Sequence[dict[str, Any]]],
    as_table: Callable[[], None],
    noun: str,
    empty: str = "",
) -> None:
    """Print items in the chosen format, and say if a table leaves some out."""
    ProgressBar.close_current()
    if format == "table":
        as_table()
        total = getattr(items, "total", len(items))
        if total > len(items):
            say(
                styled(
                    f"{len(items):,} of {counted(total, noun)}; --limit 0 prints all.",
                    "dim",
                    error=True,
                )
            )
    elif format == "json":
        lines = ",\n".join(json.dumps(record, ensure_ascii=False) for record in records())
        print(f"[\n{lines}\n]" if lines else "[]")
    elif rows := records():
        from epsilon.formats.tables import write_delimited

        write_delimited(sys.stdout, list(rows[0]), rows, format)
    if not items:
        say(empty or f"There are no {counted(0, noun)[2:]}.")


class ProgressBar:
    """Appears on a terminal once work has gone on long enough, and leaves nothing behind."""

    _current: ClassVar["ProgressBar | None"] = None

    def __init__(self) -> None:
        self._began: float | None = None
        self._drawn = 0.0
        self._bar: Any = None

    def __call__(self, activity: str, done: int, total: int) -> None:
        now = time.monotonic()
        self._began = self._began or now
        if now - self._began < PATIENCE or not sys.stderr.isatty():
            return
        if self._bar is None:
            self._open()
        [task] = self._bar.tasks
        if activity != task.description or total < 50 or now - self._drawn > 0.1:
            self._bar.update(
                task.id, description=activity, completed=done, total=total, refresh=True
            )
            self._drawn = now

    def _open(self) -> None:
        from rich.console import Console
        from rich.progress import BarColumn, Progress, TaskProgressColumn

        # No thread redraws it, since workers are forked while it shows.
        columns = "{task.description:<10}", BarColumn(), TaskProgressColumn()
        self._bar = Progress(
            *columns,
            console=Console(stderr=True),
            transient=True,
            auto_refresh=False,
            redirect_stdout=False,
            redirect_stderr=False,
        )
        self._bar.add_task("")
        self._bar.start()
        ProgressBar._current = self

    def close(self) -> None:
        if self._bar is not None:
            self._bar.stop()
        self._bar = self._began = ProgressBar._current = None

    @classmethod
    def close_current(cls) -> None:
        if cls._current:
            cls._current.close()
