"""Classes of terms. One that holds all the members of another is above it in the taxonomy."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple


class Member(NamedTuple):
    key: int
    sense: int = 0
    """0 stands for every occurrence of the term."""


@dataclass(frozen=True)
class Grouping:
    members: frozenset[Member]
    cycle: int
    score: float
    id: str = ""
    """Empty until the class is applied or listed."""
    kind: int = 0
    """The key of a term that the text gives as the members' kind ("X such as ..."), or 0."""


_as_member = partial(tuple.__new__, Member)
"""Several times faster than `Member._make`, for the tens of thousands in a stored taxonomy."""


def to_json(classes: Iterable[Grouping]) -> list[Any]:
    return [[sorted(c.members), c.cycle, c.score, c.id, c.kind] for c in classes]


def from_json(rows: Iterable[Any]) -> list[Grouping]:
    return [Grouping(frozenset(map(_as_member, row[0])), *row[1:]) for row in rows]


def parents(classes: Sequence[Grouping]) -> list[int | None]:
    """Return the place of the smallest class above each class."""
    holders: defaultdict[Member, list[int]] = defaultdict(list)
    result: list[int | None] = [None] * len(classes)
    for place in sorted(range(len(classes)), key=lambda place: -len(classes[place].members)):
        members = classes[place].members
        above = reversed(holders[min(members)])
        result[place] = next((p for p in above if members < classes[p].members), None)
        for member in members:
            holders[member].append(place)
    return result


def outermost(classes: Sequence[Grouping]) -> list[Grouping]:
    return [c for c, parent in zip(classes, parents(classes), strict=True) if parent is None]
