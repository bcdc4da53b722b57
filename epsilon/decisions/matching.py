"""The specialist's decisions, matched afresh to the terms of one build."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from epsilon.knowledge.cells import base_language
from epsilon.knowledge.decisions import Decisions, Pin, Spelling, TermDecision
from epsilon.knowledge.state import State
from epsilon.text.classes import Grouping, Member
from epsilon.text.terms import Terms
from epsilon.text.types import Ints


class MatchedShift(NamedTuple):
    members: frozenset[Member]
    source: frozenset[int]
    target: frozenset[int]


@dataclass(frozen=True)
class MatchedDecisions:
    terms: Terms
    """The state's table, with the terms that only the specialist has named."""
    decided: dict[int, TermDecision]
    """By key, the sum of all decisions on a term. A key need not be in the table."""
    accepted: Ints
    """Rows."""
    rejected: Ints
    pins: list[Grouping]
    closed: frozenset[str]
    """The ids of the pins that may not grow."""
    names: dict[str, str]
    """By class id, for every pin, even one that waits for a later cycle."""
    apart: list[tuple[frozenset[int], frozenset[int]]]
    bars: list[frozenset[int]]
    shifts: list[MatchedShift]


def match_decisions(
    state: State, decisions: Decisions, cycle: int | None = None
) -> MatchedDecisions:
    """Match the decisions that hold in a cycle, or all of them, to the state's terms."""

    def holds(decision: TermDecision | Pin) -> bool:
        return cycle is None or decision.from_cycle <= cycle

    pins = [pin for pin in decisions.pins if holds(pin)]
    named = [
        d.text
        for d in _by_key(state, state.terms, decisions).values()
        if (d.accepted and holds(d)) or (d.accepted is False and cycle is None)
    ]
    named += [member.text for pin in pins for member in pin.members if not member.verb]
    terms = state.lookup.including(state.terms, named)
    decided = _by_key(state, terms, decisions)
    accepted = terms.rows(key for key, d in decided.items() if d.accepted and holds(d))
    rejected = terms.rows(key for key, d in decided.items() if d.accepted is False)

    def keys(spellings: Iterable[Spelling]) -> dict[int, Spelling]:
        spellings = list(spellings)
        rows = state.lookup.rows(terms, [(s.text, s.verb) for s in spellings])
        found = {
            int(terms.keys[row]): s for row, s in zip(rows, spellings, strict=True) if row >= 0
        }
        return {
            k: s for k, s in found.items() if k not in decided or decided[k].accepted is not False
        }

    pinned = [(pin, _members(keys(pin.members), state)) for pin in pins]
    return MatchedDecisions(
        terms,
        decided,
        np.sort(accepted[accepted >= 0]),
        np.sort(rejected[rejected >= 0]),
        [Grouping(members, pin.from_cycle, 1.0, pin.id) for pin, members in pinned if members],
        frozenset(pin.id for pin in pins if pin.closed),
        {pin.id: pin.name for pin in decisions.pins},
        [(frozenset(keys(one)), frozenset(keys(other))) for one, other in decisions.apart],
        [frozenset(keys(members)) for members in decisions.bars],
        [
            MatchedShift(
                _members(keys(moving), state), frozenset(keys(one)), frozenset(keys(other))
            )
            for moving, one, other in decisions.shifts
        ],
    )


def _by_key(state: State, terms: Terms, decisions: Decisions) -> dict[int, TermDecision]:
    own = [d for d in decisions.terms if base_language(d.language) in ("", state.language.code)]
    keys = state.lookup.keys_in(terms, [(decision.text, False) for decision in own])
    decided: dict[int, TermDecision] = {}
    for key, decision in zip(keys, own, strict=True):
        decided[key] = _after(decided[key], decision) if key in decided else decision
    return decided


def _after(old: TermDecision, new: TermDecision) -> TermDecision:
    verdict = old if new.accepted in (None, old.accepted) and not new.reopened else new
    noted = new if new.note is not None else old if old.lasting_note else verdict
    return replace(
        verdict,
        preferred=old.preferred if new.preferred is None else new.preferred,
        definition=old.definition if new.definition is None else new.definition,
        note=noted.note,
        lasting_note=noted.lasting_note,
    )


def _members(spellings: dict[int, Spelling], state: State) -> frozenset[Member]:
    """Give each ambiguous word the sense that the machine put with most of its classmates."""

    def sense(key: int) -> int:
        options = [
            (sum(other.key in spellings for other in proposal.members), -member.sense)
            for proposal in state.classes.proposed
            for member in (Member(key, 1), Member(key, 2))
            if member in proposal.members
        ]
        overlap, negated = max(options, default=(0, 0))
        return -negated if overlap > 1 else 0

    return frozenset(Member(key, sense(key) if s.ambiguous else 0) for key, s in spellings.items())
