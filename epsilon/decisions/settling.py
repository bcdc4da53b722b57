"""Reconcile the machine's classes with the specialist's, who always has the last word."""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from epsilon.decisions.matching import MatchedDecisions, MatchedShift
from epsilon.decisions.shifting import keys_of, shifted
from epsilon.knowledge.state import State
from epsilon.text.classes import Grouping, Member, outermost
from epsilon.text.corpus import Corpus
from epsilon.text.terms import Terms

LONGEST_ID = 32
REMEMBERED = 6


def settle(
    state: State,
    proposals: Sequence[Grouping],
    matched: MatchedDecisions,
    waiting: Sequence[Grouping] = (),
    ids: Mapping[frozenset[Member], str] | None = None,
) -> list[Grouping]:
    """Return the classes that stand, each with an id, in order of id.

    Pins stand as they are. A proposal loses its rejected terms and whatever must stay apart, and
    takes or leaves each class that it overlaps whole, so that the classes form a tree. One that is
    still waiting for a verdict never adds to a pin, but stands above it. A class whose members
    are among those in `ids` keeps the id given there.
    """
    rejected = state.classes.proposed_keys.intersection(
        matched.terms.keys[matched.rejected].tolist()
    )
    inputs = (
        tuple(proposals),
        tuple(waiting),
        rejected,
        matched.pins,
        matched.closed,
        [*matched.names],
        matched.apart,
        matched.bars,
        matched.shifts,
        ids,
    )
    # Most verdicts leave the classes alone, and the last few answers then still hold.
    recent = state.memo.setdefault(settle, deque(maxlen=REMEMBERED))
    for counts, known, answer in list(recent):
        if counts is matched.terms.counts and known == inputs:
            return list(answer)
    forest = _Forest(matched)
    for place, proposal in enumerate([*proposals, *waiting]):
        if rejected and (gone := {m for m in proposal.members if m.key in rejected}):
            proposal = replace(proposal, members=proposal.members - gone)
        forest.add(proposal, place < len(proposals))
    kept = {members: id for members, id in (ids or {}).items() if id not in matched.names}
    classes = [
        replace(c, id=kept[c.members]) if not c.id and c.members in kept else c
        for c in (forest.after(matched.shifts) if matched.shifts else forest.classes.values())
    ]
    named = identify(
        state.corpus, matched.terms, classes, [*matched.names, *(c.id for c in classes)]
    )
    named.sort(key=lambda grouping: grouping.id)
    recent.append((matched.terms.counts, inputs, tuple(named)))
    return named


class _Forest:
    def __init__(self, matched: MatchedDecisions) -> None:
        self.classes: dict[int, Grouping] = dict(enumerate(matched.pins))
        self.seen = {pin.members for pin in matched.pins}
        self.pins = matched.pins
        self.open = {n for n, pin in enumerate(matched.pins) if pin.id not in matched.closed}
        self.pins_of: defaultdict[Member, list[int]] = defaultdict(list)
        for number, pin in enumerate(matched.pins):
            for member in pin.members:
                self.pins_of[member].append(number)
        numbers = {pin.id: number for number, pin in enumerate(matched.pins)}
        self.tops = {m: numbers[pin.id] for pin in outermost(matched.pins) for m in pin.members}
        self.bars: defaultdict[int, list[frozenset[int]]] = defaultdict(list)
        for bar in matched.bars:
            if len(bar) > 1:
                self.bars[min(bar)].append(bar)
        self.enemies: defaultdict[int, list[frozenset[int]]] = defaultdict(list)
        for pair in matched.apart:
            for side, other in (pair, pair[::-1]):
                for key in side:
                    self.enemies[key].append(other)

    def add(self, proposal: Grouping, grows_pins: bool) -> None:
        members = proposal.members
        touched = {number for member in members for number in self.pins_of.get(member, ())}
        pins = [self.pins[number].members for number in sorted(touched)]
        if any(members <= pin for pin in pins):
            if all(members <= pin or pin <= members for pin in pins):
                self._keep(proposal, outer=False)
            return
        shares = Counter(self.tops[m] for m in members if m in self.tops)
        blocks = sorted(
            n for n, share in shares.items() if 2 * share > len(self.classes[n].members)
        )
        loose = [frozenset([member]) for member in sorted(members) if member not in self.tops]
        pieces = self._compatible([self.classes[number].members for number in blocks] + loose)
        if len(pieces) < 2:
            return
        grown = frozenset().union(*pieces)
        taken = [number for number in blocks if self.classes[number].members in pieces]
        if grows_pins and len(taken) == 1 and taken[0] in self.open:
            self._keep(replace(self.classes[taken[0]], members=grown), number=taken[0])
        else:
            self._keep(proposal if grown == members else replace(proposal, members=grown))

    def after(self, shifts: Sequence[MatchedShift]) -> list[Grouping]:
        """Return the classes with their members shifted, less any that then cannot stand."""
        pins = {pin.id: pin.members for pin in self.pins}
        standing, seen = [], set()
        for grouping in shifted(list(self.classes.values()), shifts, pins):
            if grouping.id in pins or (grouping.members not in seen and self._may_stand(grouping)):
                standing.append(grouping)
                seen.add(grouping.members)
        return standing

    def _may_stand(self, grouping: Grouping) -> bool:
        keys = keys_of(grouping.members)
        barred = any(bar <= keys for key in keys & self.bars.keys() for bar in self.bars[key])
        return len(keys) > 1 and not barred

    def _compatible(self, pieces: list[frozenset[Member]]) -> list[frozenset[Member]]:
        if not self.enemies:
            return pieces
        kept = []
        keys: set[int] = set()
        for piece in pieces:
            others = (other for member in piece for other in self.enemies.get(member.key, ()))
            if all(keys.isdisjoint(other) for other in others):
                kept.append(piece)
                keys.update(member.key for member in piece)
        return kept

    def _keep(self, grouping: Grouping, number: int | None = None, outer: bool = True) -> None:
        if not self._may_stand(grouping) or grouping.members in self.seen:
            return
        number = len(self.classes) if number is None else number
        self.classes[number] = grouping
        self.seen.add(grouping.members)
        if outer:
            self.tops.update(dict.fromkeys(grouping.members, number))


def identify(
    corpus: Corpus, terms: Terms, classes: Sequence[Grouping], taken: Iterable[str]
) -> list[Grouping]:
    """Give each class without an id one made from its most frequent member and its cycle."""
    keys = sorted({member.key for grouping in classes for member in grouping.members})
    counts = dict(zip(keys, terms.counts[terms.rows(keys)].tolist(), strict=True))
    leaders = [max(c.members, key=lambda member: (counts[member.key], member)) for c in classes]
    rows = terms.rows(leader.key for leader in leaders)
    texts = terms.texts(corpus, rows)
    used = set(taken)
    named = []
    for grouping, leader, text in zip(classes, leaders, texts, strict=True):
        if not grouping.id:
            sense = " ab"[leader.sense].strip()
            name = fresh_id(text, f"{grouping.cycle}{sense}", used)
            grouping = Grouping(
                grouping.members, grouping.cycle, grouping.score, name, grouping.kind
            )
            used.add(grouping.id)
        named.append(grouping)
    return named


def fresh_id(text: str, suffix: str, used: set[str]) -> str:
    """Return an id that is safe in a shell, an address and XML: "field-separator.1"."""
    words = re.sub(r"[\W_]+", "-", text.lower())[:LONGEST_ID].strip("-") or "class"
    name, copy = f"{words}.{suffix}", 1
    while name in used:
        copy += 1
        name = f"{words}-{copy}.{suffix}"
    return name
