"""Classes of terms. One that holds all the members of another is above it in the taxonomy."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from epsilon.text.terms import Terms
from epsilon.text.types import Ints

SENSES = 3
"""None, the first and the second."""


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


def memberships(terms: Terms, classes: Sequence[Grouping]) -> tuple[Ints, Ints]:
    """Return the occurrences that belong to any of the classes, and the place of each one's class.

    Where two classes claim an occurrence, the surer has it, so a pin beats the machine.
    """
    order = sorted(range(len(classes)), key=lambda place: (-classes[place].score, place))
    claims = [(place, *member) for place in order for member in classes[place].members]
    rows = terms.rows(key for _, key, _ in claims)
    owners = np.full((len(terms), SENSES), -1, np.int32)
    for row, (place, _, sense) in reversed(list(zip(rows.tolist(), claims, strict=True))):
        owners[row, sense or slice(None)] = place
    found = terms.occurrences(np.unique(rows))
    places = owners[terms.occurrence_terms[found], terms.occurrence_senses[found]]
    return found[places >= 0], places[places >= 0]
