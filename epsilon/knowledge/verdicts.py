"""The specialist's verdicts, and the decisions that they add up to."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from epsilon.knowledge.decisions import Decisions, Pin, Spelling, SpellingDecision, TermDecision


@dataclass(frozen=True)
class Verdict:
    subject: str
    """One of "term", "spelling", "class" and "fact", or "verdict" for a retraction."""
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


def resting_on(verdicts: Sequence[Verdict], undoing: Verdict) -> list[Verdict]:
    """Return the later verdicts that would hide the effect of a retraction.

    A verdict on a class records all its members, so the latest one has the last word.
    """
    before = {verdict.id for verdict in in_force(verdicts)}
    after = {verdict.id for verdict in in_force([*verdicts, undoing])}
    touched: set[str] = set()
    later = []
    for verdict in verdicts:
        if (verdict.id in before) != (verdict.id in after):
            touched |= classes_of(verdict)
        elif verdict.id in after and not touched.isdisjoint(classes_of(verdict)):
            later.append(verdict)
    return later


def decide(verdicts: Sequence[Verdict]) -> Decisions:
    terms = []
    pins: dict[str, Pin] = {}
    apart, spellings = [], []
    bars: list[tuple[Spelling, ...]] = []
    for verdict in in_force(verdicts):
        details = verdict.details
        if verdict.subject == "term":
            accepted = {"accept": True, "reject": False}.get(verdict.action)
            wording = details.get("preferred"), details.get("definition")
            terms.append(
                TermDecision(
                    verdict.text,
                    accepted,
                    verdict.from_cycle,
                    *wording,
                    details.get("note", verdict.note or None),
                )
            )
        elif verdict.subject == "spelling":
            one, other = details["spellings"]
            spellings.append(SpellingDecision(one, other, verdict.action == "join"))
        elif verdict.subject == "class":
            for name in details.get("unpins", ()):
                pins.pop(name, None)
            for pin in details.get("pins", ()):
                members = _spellings(pin["members"])
                pins[pin["id"]] = Pin(pin["id"], members, pin["name"], pin["from_cycle"])
            apart += [(_spellings(a), _spellings(b)) for a, b in details.get("apart", ())]
            bars += map(_spellings, details.get("bars", ()))
    retired = frozenset(name for verdict in verdicts for name in classes_of(verdict))
    return Decisions(
        tuple(terms), tuple(pins.values()), tuple(apart), tuple(bars), tuple(spellings), retired
    )


def _spellings(rows: Iterable[Sequence[Any]]) -> tuple[Spelling, ...]:
    return tuple(Spelling(*row) for row in rows)
