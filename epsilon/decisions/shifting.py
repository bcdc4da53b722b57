"""Take members out of classes and put them into others, without accepting any class."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from epsilon.decisions.matching import MatchedShift
from epsilon.text.classes import Grouping, Member

SAME_CLASS = 0.5
"""The share of their members that two groupings must have in common to be one class."""


def overlap(one: frozenset[int], other: frozenset[int]) -> float:
    return len(one & other) / max(len(one | other), 1)


def keys_of(members: Iterable[Member]) -> frozenset[int]:
    return frozenset(member.key for member in members)


def shifted(
    classes: Sequence[Grouping],
    shifts: Sequence[MatchedShift],
    pins: Mapping[str, frozenset[Member]],
) -> list[Grouping]:
    """Apply shifts in order. What is pinned stays, and the classes still form a tree."""
    members = [grouping.members for grouping in classes]
    keys = list(map(keys_of, members))
    fixed = [keys_of(pins.get(grouping.id, ())) for grouping in classes]

    def change(place: int, now: Iterable[Member]) -> None:
        members[place] = frozenset(now)
        keys[place] = keys_of(members[place])

    for shift in shifts:
        moving = keys_of(shift.members)
        near = [n for n, own in enumerate(keys) if not own.isdisjoint(shift.target)]
        best = max(near, key=lambda n: overlap(keys[n] - moving, shift.target), default=None)
        holders = [n for n, own in enumerate(keys) if not own.isdisjoint(moving)]
        homes = []
        if best is not None and overlap(keys[best] - moving, shift.target) >= SAME_CLASS:
            homes = [] if fixed[best] else [n for n in near if members[n] >= members[best]]
        if any(fixed[n] & moving for n in holders if n not in homes):
            homes = []
        for n in holders:
            if homes or not keys[n].isdisjoint(shift.source):
                change(n, (m for m in members[n] if m.key not in moving or m.key in fixed[n]))
        for n in homes:
            change(n, members[n] | shift.members)
    return [
        grouping if now is grouping.members else replace(grouping, members=now)
        for grouping, now in zip(classes, members, strict=True)
    ]
