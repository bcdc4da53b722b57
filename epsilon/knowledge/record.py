"""What goes into the record, and comes out of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from epsilon.text.columns import Cell

Rows = Mapping[str, Sequence[Any]]
"""Rows of one table, column by column."""


class TermId(NamedTuple):
    """A lasting id, with the spelling that it was first given to."""

    id: str
    text: str
    verb: bool


@dataclass
class Additions:
    """What a version adds to its parent."""

    rows: dict[str, Rows] = field(default_factory=dict)
    """By the name of the table."""
    arrays: dict[str, Cell] = field(default_factory=dict)
    term_ids: list[TermId] = field(default_factory=list)
