"""The queue, verdicts and edits."""

from collections.abc import Iterable, Sequence

from epsilon.api.arguments import TermName, TermNames, check_sizes, several, spelling, spellings
from epsilon.api.base import Base
from epsilon.cycle.roots import spellings_applied
from epsilon.errors import EpsilonError, check_choice
from epsilon.knowledge.models import LexiconFact, Proposal, Term, TermClass
from epsilon.knowledge.verdicts import Verdict, in_force, resting_on, retraction
from epsilon.review import spelling_edits, term_edits
from epsilon.review.class_edits import ClassEditor
from epsilon.review.queue import QUEUES, queue

Subject = str | Proposal | Term | TermClass | LexiconFact
"""A string is a term in any spelling, or else a class's id or name."""
ClassName = str | TermClass


class Reviewing(Base):
    def queue(self, kind: str = "compound", limit: int | None = 10) -> list[Proposal]:
        """Return the best undecided proposals: "compound", "word", "term" (both) or "class".

        Before any cycle, this begins the first, so that there is something to review.
        """
        check_choice("queue", kind, QUEUES)
        position = self._store.position()
        if position.chain and position.cycle == 0 and kind != "class":
            with self._store.database.building():
                self._driver().pause()
        return self.proposals(kind, limit)

    def proposals(self, kind: str = "compound", limit: int | None = 10) -> list[Proposal]:
        """Return what `queue` does, but never begin a cycle: before the first there are none."""
        check_sizes(limit=limit)
        return queue(self._knowledge(), kind, limit)

    def accept(
        self, *subjects: Subject | Iterable[Subject], note: str = "", force: bool = False
    ) -> list[Verdict]:
        """Accept terms, classes or lexicon facts. A term that the corpus lacks takes `force`."""
        return self._judge("accept", subjects, note, force)

    def reject(
        self, *subjects: Subject | Iterable[Subject], note: str = "", force: bool = False
    ) -> list[Verdict]:
        """Reject terms in every spelling, groupings, or lexicon facts."""
        return self._judge("reject", subjects, note, force)

    def edit(
        self,
        term: TermName,
        *,
        preferred: str | None = None,
        definition: str | None = None,
        note: str | None = None,
    ) -> Verdict:
        """Give a term a preferred form, a definition or a note. An empty string takes one away."""
        given = {
            "preferred": preferred and term_edits.clean(preferred),
            "definition": definition,
            "note": note,
        }
        wording = {
            name: term_edits.remark(text) for name, text in given.items() if text is not None
        }
        if not wording:
            raise EpsilonError(
                "There is nothing to change.", "Give a preferred form, definition or note."
            )
        knowledge, text = self._knowledge(), spelling(term)
        term_edits.check_preferred(knowledge, text, wording.get("preferred", ""))
        return self._record(
            term_edits.judge(knowledge, "edit", [text], None, note or "", False, wording)
        )[0]

    def join_spellings(
        self, one: TermName, other: TermName, *, note: str = "", rebuild: bool = True
    ) -> Verdict:
        """Make two spellings one term, in compounds too. It shows once the head is rebuilt."""
        return self._respell("join", one, other, note, rebuild)

    def part_spellings(
        self, one: TermName, other: TermName, *, note: str = "", rebuild: bool = True
    ) -> Verdict:
        """Make two spellings of a term two terms. Its other spellings go with the nearer."""
        return self._respell("part", one, other, note, rebuild)

    def create_class(self, name: str, members: TermNames, note: str = "") -> TermClass:
        """Make an accepted class of terms that occur in the corpus."""
        return self._edited(self._editor(note).create(name, spellings(members)))

    def rename_class(self, subject: ClassName, name: str, note: str = "") -> TermClass:
        """Name a class. Like every edit, this accepts it."""
        return self._edited(self._editor(note).rename(self._class(subject), name))

    def add_members(self, subject: ClassName, members: TermNames, note: str = "") -> TermClass:
        """Add terms to a class."""
        return self._edited(self._editor(note).add(self._class(subject), spellings(members)))

    def drop_members(self, subject: ClassName, members: TermNames, note: str = "") -> TermClass:
        """Take terms out of a class, and keep them apart from the rest in every later build."""
        return self._edited(self._editor(note).drop(self._class(subject), spellings(members)))

    def move_members(
        self, subject: ClassName, members: TermNames, to: ClassName, note: str = ""
    ) -> TermClass:
        """Drop terms from one class and add them to another, as one verdict."""
        return self._edited(
            self._editor(note).move(self._class(subject), spellings(members), self._class(to))
        )

    def split_class(
        self, subject: ClassName, members: TermNames, name: str = "", note: str = ""
    ) -> TermClass:
        """Move some members into a class of their own, and return that."""
        return self._edited(
            self._editor(note).split(self._class(subject), spellings(members), name)
        )

    def merge_classes(
        self, subjects: Sequence[ClassName], name: str = "", note: str = ""
    ) -> TermClass:
        """Merge classes into the first of them."""
        given: list[ClassName] = several(subjects)
        if not given:
            raise EpsilonError("No class was named.", "Name two or more.")
        return self._edited(self._editor(note).merge([self._class(s) for s in given], name))

    def verdicts(self, retracted: bool = False) -> list[Verdict]:
        """Return the verdicts that stand, oldest first, or with `retracted` the whole record."""
        record = self._store.position().verdicts
        return list(record) if retracted else in_force(record)

    def undo(self, *verdicts: int | Verdict) -> Verdict:
        """Retract verdicts by id, or else the latest. A retraction can be undone in turn."""
        ids = [verdict if isinstance(verdict, int) else verdict.id for verdict in verdicts]
        record = {verdict.id: verdict for verdict in self.verdicts()}
        latest = [verdict.id for verdict in record.values() if verdict.action != "undo"][-1:]
        for number in ids or latest or (0,):
            if number not in record:
                cause = (
                    f"Verdict {number} does not stand." if ids else "There is no verdict to undo."
                )
                raise EpsilonError(cause, "`epsilon verdicts` lists those that stand.")
        undoing = retraction([record[number] for number in ids or latest], "undo")
        if later := resting_on(self.verdicts(retracted=True), undoing):
            numbers = " ".join(str(verdict.id) for verdict in later)
            raise EpsilonError(
                f"A later verdict has built on that class: {later[0].action} {later[0].text}.",
                f"Undo {numbers} first, or edit the class as it now stands.",
            )
        return self._record([undoing])[0]

    def _judge(
        self, action: str, subjects: Sequence[Subject | Iterable[Subject]], note: str, force: bool
    ) -> list[Verdict]:
        knowledge, editor = self._knowledge(), self._editor(note)
        texts, verdicts = [], []
        flat: list[Subject] = []
        for some in subjects:
            given: list[Subject] = several(some)
            flat += given
        for subject in (s.subject if isinstance(s, Proposal) else s for s in flat):
            if isinstance(subject, str) and knowledge.row(subject) < 0:
                subject = knowledge.taxonomy.get(subject) or self._not_a_past_class(subject)
            if isinstance(subject, TermClass):
                subject = self._class(subject)
                verdicts.append(
                    editor.accept(subject) if action == "accept" else editor.reject(subject)
                )
            elif isinstance(subject, LexiconFact):
                details = {"fact": list(subject.identity)}
                verdicts.append(
                    Verdict("fact", action, str(subject), details, term_edits.remark(note))
                )
            else:
                texts.append(subject if isinstance(subject, str) else subject.text)
        return self._record(
            term_edits.judge(knowledge, action, texts, self._pause_cycle(), note, force) + verdicts
        )

    def _respell(
        self, action: str, one: TermName, other: TermName, note: str, rebuild: bool
    ) -> Verdict:
        with self._store.database.building():
            knowledge, current = self._knowledge(), spellings_applied(self._store.position())
            texts = spelling(one), spelling(other)
            [verdict] = self._record(
                [spelling_edits.judge(knowledge, action, *texts, note, current)]
            )
            if rebuild:
                self._driver().rebuild()
        return verdict

    def _editor(self, note: str) -> ClassEditor:
        return ClassEditor(self._knowledge(), self._pause_cycle(), note)

    def _class(self, subject: ClassName) -> TermClass:
        """Return a class as it stands: an object may date from before later edits."""
        knowledge = self._knowledge()
        if isinstance(subject, str):
            return knowledge.taxonomy.named(subject)
        edited = subject.id in knowledge.matched.names
        return (knowledge.taxonomy.get(subject.id) if edited else None) or subject

    def _not_a_past_class(self, name: str) -> str:
        for verdict in reversed(self.verdicts()):
            if name in verdict.details.get("unpins", ()):
                raise EpsilonError(
                    f"The class {name} is gone, by the verdict to {verdict.action} it.",
                    f"`epsilon undo {verdict.id}` brings it back.",
                )
        return name

    def _edited(self, verdict: Verdict) -> TermClass:
        self._record([verdict])
        return self._class(verdict.details["classes"][0])
