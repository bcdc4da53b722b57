"""Merge another knowledge base's verdicts with ours, from the history that the two share."""

from collections.abc import Sequence
from dataclasses import replace

from epsilon.knowledge.cells import cell_in_words
from epsilon.knowledge.imports import Conflict, Imported
from epsilon.knowledge.verdicts import Verdict, in_force, retraction
from epsilon.methods import fingerprint
from epsilon.review import term_edits
from epsilon.review.slots import Slot, deciders, slots, without
from epsilon.views.view import Knowledge


def merge_record(
    knowledge: Knowledge, theirs: Sequence[Verdict], ours: Sequence[Verdict], take: Sequence[str]
) -> tuple[list[Verdict], Imported]:
    """Return the verdicts that bring their changes here, to hold from cycle 1."""
    report = Imported()
    their_names, our_names = _identities(theirs), _identities(ours)
    known = set(our_names.values())
    shared = [verdict for verdict in theirs if their_names[verdict.id] in known]
    base, mine, other = (deciders(knowledge, record) for record in (shared, ours, theirs))
    standing = {our_names[verdict.id]: verdict for verdict in in_force(ours)}

    wanted: set[Slot] = set()
    unseated: set[tuple[object, int]] = set()
    for slot in dict.fromkeys([*other, *base]):
        then, here, there = (side[slot][0] if slot in side else "" for side in (base, mine, other))
        source = (other.get(slot) or base[slot])[1]
        undone = slot in other and their_names[source.id] in known - standing.keys()
        if there == here or (there == then and not undone):
            continue
        overrules = _overrules(knowledge, slot, source, base)
        shown = "rejected" if overrules and slot.subject == "concept" else here
        conflict = Conflict(source.text, cell_in_words(slot.part) or slot.subject, shown, there)
        if (here == then and not overrules) or report.settle(conflict, take):
            wanted.add(slot)
        elif there == "preferred":
            unseated.add((slot.name, source.id))
    # Where their choice of a preferred term is turned down, ours must not make way for it.
    wanted -= {
        slot
        for slot in wanted & other.keys() & mine.keys()
        if (slot.name, other[slot][1].id) in unseated and mine[slot][0] == "preferred"
    }

    new = []
    their_standing = {their_names[verdict.id] for verdict in in_force(theirs)}
    for verdict in (v for v in in_force(ours) if v.subject != "verdict"):
        own = slots(knowledge, verdict).keys()
        withdrawn = (
            our_names[verdict.id] not in their_standing
            and our_names[verdict.id] in their_names.values()
        )
        if (
            withdrawn
            and own & wanted
            and all(slot in wanted or mine[slot][1] is not verdict for slot in own)
        ):
            new.append(retraction([verdict], "retract"))
            report.note("retract", f"{verdict.action} {verdict.text}: retracted")
    for verdict in (v for v in in_force(theirs) if v.subject != "verdict"):
        own = slots(knowledge, verdict).keys()
        copied = their_names[verdict.id] in standing
        last = {slot for slot in own if other[slot][1] is verdict or not copied}
        # A class that is as we have it need not hold back a verdict that also changes another.
        settled = {s for s in own if s.subject == "class" and other[s][0] == mine.get(s, [""])[0]}
        kept = (
            without(knowledge, verdict, own - (wanted & last) - settled) if own & wanted else None
        )
        if kept:
            new.append(_portable(kept))
            report.note(kept.action, f"{kept.text}: {kept.action}")
        else:
            report.unchanged += all(other[slot][0] == mine.get(slot, [""])[0] for slot in own)
    texts = [verdict.text for verdict in new if verdict.subject == "term"]
    attested, _ = term_edits.attested_rows(knowledge, texts)
    report.absent = [text for text, occurs in zip(texts, attested, strict=True) if not occurs]
    return new, report


def _overrules(
    knowledge: Knowledge, slot: Slot, verdict: Verdict, base: dict[Slot, tuple[str, Verdict]]
) -> bool:
    """Tell whether their word on a concept would undo ours on one of its terms, or the reverse."""
    if slot.subject == "concept" and slot.part.startswith("term\t"):
        key = knowledge.key(slot.part.split("\t", 2)[2])
        said = knowledge.matched.decided.get(key)
        then = base.get(Slot("term", key, "status"), [""])[0]
        return said is not None and said.accepted is False and then != "rejected"
    if (
        slot.subject == "term"
        and isinstance(slot.name, int)
        and (concept := knowledge.concepts.of(slot.name))
    ):
        shared = any(Slot("concept", concept.name, label.cell) in base for label in concept.labels)
        return not shared and (
            verdict.action == "reject"
            if slot.part == "status"
            else slot.part == "definition" and "definition" in concept.cells
        )
    return False


def _portable(verdict: Verdict) -> Verdict:
    details = dict(verdict.details)
    if "pins" in details:
        details["pins"] = [{**pin, "from_cycle": 1} for pin in details["pins"]]
    return replace(verdict, details=details, from_cycle=1, id=0, cycle=0, batch=0)


def _identities(record: Sequence[Verdict]) -> dict[int, str]:
    """Name each verdict by what it says, which a copy in another record says too."""
    names: dict[int, str] = {}
    seen: dict[str, int] = {}
    for verdict in record:
        content = vars(_portable(verdict))
        if retracted := verdict.details.get("retracts"):
            content = content | {"details": [names.get(id) for id in retracted]}
        name = fingerprint(content)
        # The same thing may be said twice in one second.
        seen[name] = seen.get(name, 0) + 1
        names[verdict.id] = f"{name} {seen[name]}"
    return names
