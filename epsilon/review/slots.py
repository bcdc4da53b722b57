"""What each verdict decides, in pieces that can be compared with another verdict's."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from epsilon.errors import EpsilonError
from epsilon.knowledge.cells import NOTE, STATUS
from epsilon.knowledge.verdicts import Verdict, in_force
from epsilon.views.view import Knowledge

_STATUSES = {"accept": "accepted", "reject": "rejected", "reopen": ""}


class Slot(NamedTuple):
    subject: str
    name: object
    """A term's key, a concept's or a class's id, or the words that name anything else."""
    part: str = ""


def slots(knowledge: Knowledge, verdict: Verdict) -> dict[Slot, str]:
    details, subject = verdict.details, verdict.subject
    if subject == "term":
        values = {NOTE: verdict.note} if verdict.note else {}
        values |= details
        if verdict.action in _STATUSES:
            values[STATUS] = _STATUSES[verdict.action]
        return {Slot(subject, knowledge.key(verdict.text), n): v for n, v in values.items()}
    if subject == "concept":
        changes = details["changes"].items()
        return {Slot(subject, name, c): v or "" for name, some in changes for c, v in some.items()}
    if subject == "class":
        gone = {
            Slot(subject, id): _listed(details.get("bars", [[]])[0])
            for id in details.get("unpins", ())
        }
        pins = details.get("pins", ())
        for members, source, target in details.get("shifts", ()):
            place = f"with {_listed(target)}" if target else "apart"
            gone[Slot("member", _listed(members), _listed(source))] = place
        return gone | {
            Slot(subject, p["id"]): f"{p['name']}: {_listed(p['members'])}" for p in pins
        }
    return {} if subject == "verdict" else {Slot(subject, verdict.text): verdict.action}


def _listed(members: Iterable[Sequence[Any]]) -> str:
    return ", ".join(sorted(member[0] for member in members))


def deciders(knowledge: Knowledge, verdicts: Sequence[Verdict]) -> dict[Slot, tuple[str, Verdict]]:
    """Return each slot's value, and the verdict that has the last word on it."""
    standing = in_force(verdicts)
    knowledge.keys(verdict.text for verdict in standing if verdict.subject == "term")
    return {slot: (value, v) for v in standing for slot, value in slots(knowledge, v).items()}


def without(knowledge: Knowledge, verdict: Verdict, dropped: set[Slot]) -> Verdict | None:
    """Return what is left of a verdict without some of its slots, if it can be divided."""
    own = slots(knowledge, verdict)
    kept = [slot for slot in own if slot not in dropped]
    if len(kept) == len(own):
        return verdict
    if not kept or verdict.subject not in ("term", "concept"):
        return None
    if verdict.subject == "concept":
        changes: dict[object, dict[str, str | None]] = {}
        for slot in kept:
            changes.setdefault(slot.name, {})[slot.part] = verdict.details["changes"][slot.name][
                slot.part
            ]
        return replace(verdict, details={"changes": changes})
    parts = {slot.part for slot in kept}
    return replace(
        verdict,
        action=verdict.action if STATUS in parts else "edit",
        details={name: value for name, value in verdict.details.items() if name in parts},
        note=verdict.note if NOTE in parts else "",
    )


def repeated(
    knowledge: Knowledge, record: Sequence[Verdict], new: Sequence[Verdict]
) -> list[Verdict | None]:
    """Return, for each new verdict, an earlier one that has said it all, if there is one."""
    subjects = {verdict.subject for verdict in new}
    last = deciders(knowledge, [v for v in record if v.subject in (*subjects, "verdict")])
    found: list[Verdict | None] = []
    for verdict in new:
        own = slots(knowledge, verdict)
        same = bool(own) and all(last.get(slot, [None])[0] == value for slot, value in own.items())
        earlier = last[next(reversed(own))][1] if same else None
        if earlier and verdict.subject == "term" and verdict.action != "edit" and earlier.id:
            # Joining a concept may have accepted it since.
            accepted = knowledge.matched.decided[knowledge.key(verdict.text)].accepted
            earlier = (
                earlier
                if accepted == {"accept": True, "reject": False}.get(verdict.action)
                else None
            )
        elif earlier and verdict.subject != "term":
            more = verdict.note not in ("", earlier.note) or _json(verdict, "apart") not in (
                "null",
                _json(earlier, "apart"),
            )
            earlier = None if more or "shifts" in verdict.details else earlier
        found.append(earlier)
        if earlier is None:
            last |= {slot: (value, verdict) for slot, value in own.items()}
    return found


def _json(verdict: Verdict, name: str) -> str:
    return json.dumps(verdict.details.get(name))


def check_undo(knowledge: Knowledge, record: Sequence[Verdict], undoing: Verdict) -> None:
    """Refuse a retraction that later verdicts would hide."""
    before = {verdict.id for verdict in in_force(record)}
    after = {verdict.id for verdict in in_force([*record, undoing])}
    touched: dict[Slot, Verdict | None] = {}
    for verdict in record:
        if (verdict.id in before) != (verdict.id in after):
            touched |= dict.fromkeys(slots(knowledge, verdict))
        elif touched and verdict.id in after:
            touched |= {slot: verdict for slot in slots(knowledge, verdict) if slot in touched}
    # A verdict on a class records all its members, so any later one has the last word.
    built = any(later and slot.subject == "class" for slot, later in touched.items())
    if built or (touched and all(touched.values())):
        later = {v.id: v for v in touched.values() if v}
        first = later[min(later)]
        what = "built on that class" if built else "replaced it"
        raise EpsilonError(
            f"A later verdict has {what}: {first.action} {first.text}.",
            f"Undo {' '.join(map(str, sorted(later)))} first, or edit it as it now stands.",
        )
