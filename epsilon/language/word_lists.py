"""Each language's lists of words, which are kept in `lists/`, a TOML file each."""

import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from epsilon.methods import checksum

LISTS = Path(__file__).parent / "lists"
EVERY_LANGUAGE = "all"


class WordLists(Mapping[str, frozenset[str]]):
    """One table of a file, in which each list is a string with spaces between its words."""

    def __init__(self, code: str, table: str) -> None:
        self._table: dict[str, Any] = _read(code)[table]

    def __getitem__(self, name: str) -> frozenset[str]:
        return frozenset(self._table[name].split())

    def __iter__(self) -> Iterator[str]:
        return iter(self._table)

    def __len__(self) -> int:
        return len(self._table)

    def in_order(self, name: str) -> list[str]:
        words: list[str] = self._table[name].split()
        return words

    def rows(self, name: str) -> tuple[tuple[str, ...], ...]:
        """Return a list whose items have several words, with commas between the items.

        A comma within an item is spelt out: "COMMA which".
        """
        items = (item.replace("COMMA", ",").split() for item in self._table[name].split(","))
        return tuple(tuple(item) for item in items)


@cache
def _read(code: str) -> dict[str, Any]:
    return tomllib.loads((LISTS / f"{code}.toml").read_text(encoding="utf-8"))


def lists_identity(code: str) -> str:
    paths = (LISTS / f"{name}.toml" for name in (EVERY_LANGUAGE, code))
    return checksum(*filter(Path.exists, paths))
