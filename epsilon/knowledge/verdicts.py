"""The specialist's verdicts, and the decisions that they add up to."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from epsilon.knowledge.cells import Cells, parse_term
from epsilon.knowledge.decisions import (
    Decisions,
    Pin,
    Shift,
    Spelling,
    SpellingDecision,
    TermDecision,
)


@dataclass(frozen=True)
class Verdict:
    subject: str
    """A "term", "spelling", "concept", "synonym", "definition", "class", "fact" or "verdict"."""
    action: str
    text: str
    """The term as it was spelt, or a description of what else was judged."""
    details: dict[str, Any] = field(default_factory=dict)
    note: str = ""
    from_cycle: int = 1
    """The cycle from which an acceptance applies."""
    cycle: int = 0
    """The cycle during which it was given."""
    author: str = ""
    given: str = ""
    id: int = 0
    batch: int = 0
    """The id of the first of the verdicts that were given together."""


def retraction(verdicts: Sequence[Verdict], action: str) -> Verdict:
    first = verdicts[0]
    text = f"{first.action} {first.text}" if len(verdicts) == 1 else f"{len(verdicts)} verdicts"
    return Verdict("verdict", action, text, {"retracts": [verdict.id for verdict in verdicts]})


def in_force(verdicts: Sequence[Verdict]) -> list[Verdict]:
    """Return the verdicts not retracted. Retracting a retraction restores what it took back."""
    retracted: set[int] = set()
    for verdict in reversed(verdicts):
        if verdict.id not in retracted:
            retracted.update(verdict.details.get("retracts", ()))
    return [verdict for verdict in verdicts if verdict.id not in retracted]


def classes_of(verdict: Verdict) -> set[str]:
    """Return the ids of the classes that a verdict makes, changes or ends."""
    details = verdict.details
    return {*details.get("unpins", ()), *(pin["id"] for pin in details.get("pins", ()))}


def spellings_in(verdict: Verdict) -> tuple[Spelling, ...]:
    """Return the term that a verdict is on, or the members of the classes that it accepts."""
    if verdict.subject == "term":
        return (Spelling(verdict.text),)
    return _spellings(row for pin in verdict.details.get("pins", ()) for row in pin["members"])


def decide(verdicts: Sequence[Verdict]) -> Decisions:
    terms: list[tuple[int, TermDecision]] = []
    pins: dict[str, Pin] = {}
    apart, spellings, distinct, undefined = [], [], [], []
    bars: list[tuple[Spelling, ...]] = []
    shifts: list[Shift] = []
    concepts: dict[str, Cells] = {}
    members: dict[tuple[str, str], tuple[int, TermDecision]] = {}
    for place, verdict in enumerate(in_force(verdicts)):
        details = verdict.details
        if verdict.subject == "term":
            terms.append((place, _term_decision(verdict)))
        elif verdict.subject == "spelling":
            one, other = details["spellings"]
            spellings.append(SpellingDecision(one, other, verdict.action == "join"))
        elif verdict.subject == "synonym":
            one, other = details["terms"]
            distinct.append((one, other))
        elif verdict.subject == "definition":
            undefined.append(verdict.text)
        elif verdict.subject == "concept":
            for name, changes in details["changes"].items():
                cells = concepts.get(name, {}) | changes
                concepts[name] = {cell: value for cell, value in cells.items() if value is not None}
                for cell, status in changes.items():
                    members.pop((name, cell), None)
                    if status not in (None, "undecided") and (term := parse_term(cell)):
                        said = TermDecision(term[1], True, verdict.from_cycle, language=term[0])
                        members[name, cell] = place, said
        elif verdict.subject == "class":
            for name in details.get("unpins", ()):
                pins.pop(name, None)
            for pin in details.get("pins", ()):
                pins[pin["id"]] = Pin(**pin | {"members": _spellings(pin["members"])})
            apart += [(_spellings(a), _spellings(b)) for a, b in details.get("apart", ())]
            bars += map(_spellings, details.get("bars", ()))
            shifts += (Shift(*map(_spellings, shift)) for shift in details.get("shifts", ()))
    return Decisions(
        tuple(said for _, said in sorted([*terms, *members.values()], key=lambda pair: pair[0])),
        tuple(pins.values()),
        tuple(apart),
        tuple(bars),
        tuple(spellings),
        frozenset(name for verdict in verdicts for name in classes_of(verdict)),
        concepts,
        tuple(distinct),
        tuple(shifts),
        tuple(undefined),
    )


def _term_decision(verdict: Verdict) -> TermDecision:
    details = verdict.details
    return TermDecision(
        verdict.text,
        {"accept": True, "reject": False}.get(verdict.action),
        verdict.from_cycle,
        details.get("preferred"),
        details.get("definition"),
        details.get("note", verdict.note or None),
        lasting_note="note" in details or verdict.action == "edit",
        reopened=verdict.action == "reopen",
    )


def _spellings(rows: Iterable[Sequence[Any]]) -> tuple[Spelling, ...]:
    return tuple(Spelling(*row) for row in rows)
