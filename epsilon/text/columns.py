"""Immutable bundles of named arrays that can be stored, and read back only when used."""

from collections.abc import Callable
from dataclasses import dataclass, field
from threading import Lock
from typing import Any, Self


@dataclass
class Cell:
    """An array or a JSON value, or the means of fetching it."""

    fetch: Callable[[], Any] | None
    value: Any = None
    digest: str = ""
    """Set by whoever stores the value, so that bundles which share the cell store it once."""

    lock: "Lock" = field(default_factory=Lock)

    def get(self) -> Any:
        with self.lock:
            if self.fetch is not None:
                self.value, self.fetch = self.fetch(), None
            return self.value


class Columns:
    """A subclass annotates its columns, and reads them as attributes."""

    def __init__(self, **values: Any) -> None:
        self.cells = {
            name: value if isinstance(value, Cell) else Cell(None, value)
            for name, value in values.items()
        }

    def __getattr__(self, name: str) -> Any:
        if name not in self.__dict__.get("cells", ()):
            raise AttributeError(f"{type(self).__name__} has no column {name!r}")
        self.__dict__[name] = self.cells[name].get()
        return self.__dict__[name]

    def replace(self, **values: Any) -> Self:
        return type(self)(**(self.cells | values))
