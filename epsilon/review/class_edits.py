"""Turn the specialist's edits to classes into verdicts that any later build can obey."""

from collections.abc import Iterable, Sequence
from typing import Any

from epsilon.decisions.settling import fresh_id
from epsilon.errors import EpsilonError, Hint
from epsilon.knowledge.decisions import Pin, Spelling
from epsilon.knowledge.models import TermClass
from epsilon.knowledge.verdicts import Verdict
from epsilon.review.term_edits import clean, remark
from epsilon.text.terms import are_verbs
from epsilon.views.view import REJECTED, Knowledge

Members = dict[int, Spelling]
"""By key."""


class ClassEditor:
    """Each edit accepts the classes that it leaves behind, as they then stand.

    Unless `accepting`, an undecided class that members leave or join stays undecided.
    """

    def __init__(
        self, knowledge: Knowledge, pause_cycle: int | None, note: str = "", accepting: bool = True
    ) -> None:
        self._accepting = accepting
        self._knowledge = knowledge
        self._cycle = pause_cycle or 1
        self._note = remark(note)
        self._pins = {pin.id: pin for pin in knowledge.decisions.pins}

    def accept(self, subject: TermClass) -> Verdict:
        return self._verdict(
            "accept", subject.label, [subject.id], pins=[self._pin(subject, add=_members(subject))]
        )

    def reject(self, subject: TermClass) -> Verdict:
        bars = [subject.spellings]
        if subject.id in self._pins:
            bars.append(self._pins[subject.id].members)
        return self._verdict("reject", subject.label, [subject.id], unpins=[subject.id], bars=bars)

    def rename(self, subject: TermClass, name: str) -> Verdict:
        pin = self._pin(subject, name=self._name(name, subject.id))
        return self._verdict("rename", f"{subject.id} to {pin['name']}", [subject.id], pins=[pin])

    def create(self, name: str, texts: Sequence[str]) -> Verdict:
        members = self._terms(texts)
        if len(members) < 2:
            raise EpsilonError("A class needs two different terms or more.", "Name its members.")
        pin = self._new_pin(name and self._name(name), members, self._cycle)
        return self._verdict(
            "create", f"{pin['name']}: {_listed(members)}", [pin["id"]], pins=[pin]
        )

    def add(self, subject: TermClass, texts: Sequence[str]) -> Verdict:
        new = {k: s for k, s in self._terms(texts).items() if k not in _own_members(subject)}
        if not new:
            raise EpsilonError(f"{subject.id} already holds that.", "Name another term.")
        return self._verdict(
            "add", f"{_listed(new)} to {subject.id}", [subject.id], pins=self._grown(subject, new)
        )

    def drop(self, subject: TermClass, texts: Sequence[str]) -> Verdict:
        leaving = self._among(subject, texts)
        changes = self._shrunk(subject, leaving)
        if self._stays_undecided(subject) and len(subject.keys) - len(leaving) < 2:
            raise EpsilonError(f"That would leave {subject.id} one member.", _be_rid_of(subject))
        return self._verdict(
            "drop", f"{_listed(leaving)} from {subject.id}", [subject.id], **changes
        )

    def reopen(self, subject: TermClass) -> Verdict:
        """Withdraw an acceptance, and leave the class to the machine."""
        return self._verdict("reopen", subject.label, [subject.id], unpins=[subject.id])

    def revise(
        self, subject: TermClass, name: str | None, added: Sequence[str], dropped: Sequence[str]
    ) -> Verdict:
        """Rename a class, add to it and drop from it, all at once."""
        new, leaving = self._terms(added), self._among(subject, dropped) if dropped else {}
        leaving = {key: member for key, member in leaving.items() if key not in new}
        changes = self._shrunk(subject, leaving) if leaving else {"pins": []}
        above = [other for other in self._ancestors(subject) if other.id in self._pins]
        pins = [self._pin(subject, new, leaving, name and self._name(name, subject.id))]
        pins += [self._pin(other, new, leaving) for other in above]
        changes["pins"] = [*{pin["id"]: pin for pin in (*changes["pins"], *pins)}.values()]
        return self._verdict("revise", subject.id, [subject.id], **changes)

    def move(self, source: TermClass, texts: Sequence[str], target: TermClass) -> Verdict:
        if source.id == target.id:
            raise EpsilonError(f"The terms are in {source.id} already.", "Name another class.")
        leaving = self._among(source, texts)
        # What moves into a subclass stays a member of the class.
        inward = target.id in (below.id for below in source.walk())
        changes: dict[str, Any] = (
            {"pins": []} if inward else self._shrunk(source, leaving, spared=target)
        )
        grown = self._grown(target, leaving)
        if self._stays_undecided(target):
            others = [s for key, s in _members(target).items() if key not in leaving]
            changes["shifts"] = [*changes.get("shifts", ()), [list(leaving.values()), [], others]]
        changes["pins"] += grown[self._stays_undecided(target) :]
        text = f"{_listed(leaving)} from {source.id} to {target.id}"
        return self._verdict("move", text, [source.id, target.id], **changes)

    def split(self, subject: TermClass, texts: Sequence[str], name: str = "") -> Verdict:
        leaving = self._among(subject, texts)
        changes = self._shrunk(subject, leaving)
        pin = self._new_pin(name and self._name(name), leaving, subject.cycle, closed=True)
        changes["pins"].append(pin)
        return self._verdict(
            "split", f"{_listed(leaving)} from {subject.id}", [pin["id"], subject.id], **changes
        )

    def merge(self, subjects: Sequence[TermClass], name: str = "") -> Verdict:
        first, *others = {subject.id: subject for subject in subjects}.values()
        if not others:
            raise EpsilonError("Merging takes two different classes or more.", "Name them.")
        new = {k: s for other in others for k, s in _own_members(other).items()}
        unpins = [other.id for other in others]
        pins = [pin for pin in self._grown(first, new) if pin["id"] not in unpins]
        pins[0]["name"] = self._name(name, first.id, *unpins) if name else pins[0]["name"]
        pins[0]["closed"] |= any(other.nested for other in others)
        text = f"{', '.join(unpins)} into {first.id}"
        return self._verdict("merge", text, [first.id, *unpins], pins=pins, unpins=unpins)

    def _verdict(self, action: str, text: str, classes: list[str], **details: Any) -> Verdict:
        return Verdict("class", action, text, {"classes": classes, **details}, self._note)

    def _pin(
        self,
        subject: TermClass,
        add: Members | None = None,
        drop: Iterable[int] = (),
        name: str | None = None,
    ) -> dict[str, Any]:
        old = self._pins.get(subject.id, Pin(subject.id, (), "", subject.cycle))
        drop = set(drop)
        members = [s for key, s in (_own_members(subject) | (add or {})).items() if key not in drop]
        # Members that this corpus lacks, or that are rejected for now, stay pinned.
        keys = self._knowledge.state.lookup.keys
        shown = {*subject.keys, *(add or {}), *drop}
        members += [s for s in old.members if shown.isdisjoint(keys(s.text, s.verb))]
        name = old.name if name is None else name
        closed = old.closed or subject.nested
        return _pin(subject.id, name, members, old.from_cycle, closed)

    def _new_pin(
        self, name: str, members: Members, cycle: int, closed: bool = False
    ) -> dict[str, Any]:
        spellings = list(members.values())
        class_id = fresh_id(name or spellings[0].text, str(cycle), self._knowledge.taxonomy.ids())
        return _pin(class_id, name, spellings, cycle, closed)

    def _stays_undecided(self, subject: TermClass) -> bool:
        return not self._accepting and subject.id not in self._pins

    def _ancestors(self, subject: TermClass) -> list[TermClass]:
        parent = self._knowledge.taxonomy.parent(subject.id)
        return [parent, *self._ancestors(parent)] if parent else []

    def _grown(self, subject: TermClass, new: Members) -> list[dict[str, Any]]:
        """Return pins that add to a class, and to the accepted classes above it."""
        above = [other for other in self._ancestors(subject) if other.id in self._pins]
        return [self._pin(other, add=new) for other in (subject, *above)]

    def _shrunk(
        self, subject: TermClass, leaving: Members, spared: TermClass | None = None
    ) -> dict[str, Any]:
        staying = [s for key, s in _members(subject).items() if key not in leaving]
        if not staying:
            raise EpsilonError(f"That would leave {subject.id} empty.", _be_rid_of(subject))
        exempt = {other.id for other in (spared, *self._ancestors(spared))} if spared else set()
        pins, unpins = [self._pin(subject, drop=leaving)], []
        for other in (*subject.walk()[1:], *self._ancestors(subject)):
            if other.id in self._pins.keys() - exempt and not leaving.keys().isdisjoint(other.keys):
                if leaving.keys() >= set(other.keys):
                    unpins.append(other.id)
                else:
                    pins.append(self._pin(other, drop=leaving))
        if self._stays_undecided(subject):
            shift = [list(leaving.values()), staying, []]
            return {"pins": pins[1:], "unpins": unpins, "shifts": [shift]}
        return {"pins": pins, "unpins": unpins, "apart": [[list(leaving.values()), staying]]}

    def _name(self, name: str, *owners: str) -> str:
        name = clean(name)
        if name in self._knowledge.taxonomy.ids() and name not in owners:
            raise EpsilonError(f"{name} is the id of another class.", "Choose another name.")
        for pin in self._pins.values():
            if pin.name.casefold() == name.casefold() and pin.id not in owners:
                raise EpsilonError(
                    f"{pin.id} is already called {pin.name!r}.", "Choose another name."
                )
        return name

    def _terms(self, texts: Sequence[str]) -> Members:
        knowledge = self._knowledge
        texts = [clean(text) for text in texts]
        lookup = knowledge.state.lookup
        table = lookup.including(knowledge.table, texts)
        members = {}
        for text, row in zip(texts, lookup.rows(table, [(t, False) for t in texts]), strict=True):
            if row < 0:
                raise knowledge.unknown(text)
            if (known := knowledge.row(text)) >= 0 and knowledge.statuses[known] == REJECTED:
                raise EpsilonError(f"{text!r} is a rejected term.", "Accept it first.")
            members[int(table.keys[row])] = Spelling(
                text, bool(are_verbs(knowledge.corpus, table, row))
            )
        return members

    def _among(self, subject: TermClass, texts: Sequence[str]) -> Members:
        members, chosen = _members(subject), {}
        for text in texts:
            keys = [key for key in self._knowledge.state.lookup.keys(clean(text)) if key in members]
            if not keys:
                hint = f"Its members are {', '.join(subject.members[:20])}."
                raise EpsilonError(f"{text!r} is not in {subject.id}.", hint)
            chosen[keys[0]] = members[keys[0]]
        if not chosen:
            raise EpsilonError("No member was named.", f"Name some of those in {subject.id}.")
        return chosen


def _be_rid_of(subject: TermClass) -> Hint:
    return Hint(
        f"To be rid of it, use `epsilon reject {subject.id}`.", "To be rid of it, reject it."
    )


def _members(subject: TermClass) -> Members:
    return dict(zip(subject.keys, subject.spellings, strict=True))


def _own_members(subject: TermClass) -> Members:
    """Leave out what the machine added to an accepted class: an edit does not vouch for that."""
    members = _members(subject).items()
    return {key: member for key, member in members if member.text not in subject.automatic_members}


def _pin(id: str, name: str, members: list[Spelling], cycle: int, closed: bool) -> dict[str, Any]:
    return {"id": id, "name": name, "members": members, "from_cycle": cycle, "closed": closed}


def _listed(members: Members) -> str:
    return ", ".join(spelling.text for spelling in members.values())
