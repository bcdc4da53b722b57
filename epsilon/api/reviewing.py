"""The queue, verdicts and edits."""

from collections.abc import Iterable, Sequence

from epsilon.api.arguments import TermName, TermNames, check_sizes, several, spelling, spellings
from epsilon.api.base import Base
from epsilon.cycle.roots import spellings_applied
from epsilon.decisions.shifting import keys_of
from epsilon.errors import EpsilonError, Hint, check_choice
from epsilon.knowledge.models import GlossaryEntry, LexiconFact, Proposal, Synonyms, Term, TermClass
from epsilon.knowledge.verdicts import Verdict, in_force, retraction
from epsilon.review import concept_edits, definition_edits, spelling_edits, term_edits
from epsilon.review.class_edits import ClassEditor
from epsilon.review.queue import QUEUES, queue
from epsilon.review.slots import check_undo, repeated
from epsilon.review.standing import Standing, standings
from epsilon.views.verdict_changes import verdict_changes

Subject = str | Proposal | Term | TermClass | LexiconFact | Synonyms | GlossaryEntry
"""A string is a term in any spelling, or else a class's id or name."""
ClassName = str | TermClass


class Reviewing(Base):
    def queue(self, kind: str = "compound", limit: int | None = 10) -> list[Proposal]:
        """Return the best undecided proposals of a kind.

        That is "compound", "word", "term", "class", "synonym" or "definition". Before any cycle,
        this begins the first, so that there is something to review.
        """
        check_choice("queue", kind, QUEUES)
        position = self._position()
        if position.chain and position.cycle == 0 and kind != "class":
            with self._store.database.building():
                self._driver().pause()
        return self.proposals(kind, limit)

    def proposals(
        self, kind: str = "compound", limit: int | None = 10, skip: Iterable[Proposal] = ()
    ) -> list[Proposal]:
        """Return what `queue` does, less any to `skip`. This never begins a cycle."""
        check_sizes(limit=limit)
        skipped = {proposal.identity for proposal in skip}
        more = None if limit is None else limit + len(skipped)
        knowledge = self._quoting(None) if kind == "definition" else self._knowledge()
        found = self._synonyms(more) if kind == "synonym" else queue(knowledge, kind, more)
        return [proposal for proposal in found if proposal.identity not in skipped][:limit]

    def standings(self, proposals: Sequence[Proposal]) -> list[Standing]:
        """Return the present status of proposals that were fetched earlier."""
        return standings(self._knowledge(), proposals)

    def synonyms(self, one: TermName, other: TermName) -> Synonyms:
        """Return two terms as a pair to `accept`, which merges them, or to `reject`."""
        knowledge = self._knowledge()
        texts = term_edits.clean(spelling(one)), term_edits.clean(spelling(other))
        proposed = (p.subject for p in self._synonyms(None, set(map(knowledge.key, texts))))
        known = {
            t.key: t
            for pair in proposed
            if isinstance(pair, Synonyms)
            for t in (pair.one, pair.other)
        }
        first, second = (known.get(knowledge.key(text)) or knowledge.term(text) for text in texts)
        return Synonyms(first, second, "", ())

    def accept(
        self,
        *subjects: Subject | Iterable[Subject],
        note: str = "",
        force: bool = False,
        kind: str | None = None,
    ) -> list[Verdict]:
        """Accept terms, classes, synonyms or facts. A term that the corpus lacks takes `force`.

        An entry of the glossary is accepted together with its definition.
        `kind`, "term" or "class", says what a string names. What already stands is not recorded
        again: the earlier verdict is returned.
        """
        return self._judge("accept", subjects, note, force, kind)

    def reject(
        self,
        *subjects: Subject | Iterable[Subject],
        note: str = "",
        force: bool = False,
        kind: str | None = None,
    ) -> list[Verdict]:
        """Reject terms in every spelling, groupings, synonyms, facts, or an entry's passages."""
        return self._judge("reject", subjects, note, force, kind)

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
        verdicts = term_edits.judge(knowledge, "edit", [text], None, note or "", False, wording)
        return self._record_new(concept_edits.reworded(knowledge, verdicts[0]))[-1]

    def define(
        self, term: TermName | GlossaryEntry, definition: str, note: str = ""
    ) -> list[Verdict]:
        """Accept a term and give it a definition, in Markdown, as one step to undo."""
        text = term.concept.terms[0].text if isinstance(term, GlossaryEntry) else spelling(term)
        return self._record_new(
            definition_edits.define(self._knowledge(), text, definition, note, self._pause_cycle())
        )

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
        return self._edited(self._editor(note).create(term_edits.clean(name), spellings(members)))

    def rename_class(self, subject: ClassName, name: str, note: str = "") -> TermClass:
        """Name a class. Like every edit, this accepts it."""
        return self._edited(self._editor(note).rename(self._class(subject), name))

    def add_members(self, subject: ClassName, members: TermNames, note: str = "") -> TermClass:
        """Add terms to a class."""
        return self._edited(self._editor(note).add(self._class(subject), spellings(members)))

    def drop_members(
        self, subject: ClassName, members: TermNames, note: str = "", *, accept: bool = True
    ) -> TermClass:
        """Take terms out of a class, and keep them apart from the rest in every later build.

        Without `accept`, here and in the next two, a class that is undecided stays so.
        """
        return self._edited(
            self._editor(note, accept).drop(self._class(subject), spellings(members))
        )

    def move_members(
        self,
        subject: ClassName,
        members: TermNames,
        to: ClassName,
        note: str = "",
        *,
        accept: bool = True,
    ) -> TermClass:
        """Drop terms from one class and add them to another, as one verdict."""
        editor = self._editor(note, accept)
        return self._edited(editor.move(self._class(subject), spellings(members), self._class(to)))

    def split_class(
        self,
        subject: ClassName,
        members: TermNames,
        name: str = "",
        note: str = "",
        *,
        accept: bool = True,
    ) -> TermClass:
        """Move some members into an accepted class of their own, and return that."""
        editor = self._editor(note, accept)
        return self._edited(editor.split(self._class(subject), spellings(members), name))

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

    def verdict_changes(self) -> dict[int, list[str]]:
        """Return, by the id of each edit, what it changed: 'definition: “old” → “new”'."""
        return verdict_changes(self._store.position().verdicts)

    def undo(self, *verdicts: int | Verdict, batch: int | None = None) -> Verdict:
        """Retract verdicts by id, a `batch` of them, or else all that were last given together.

        A retraction can be undone in turn.
        """
        ids = [verdict if isinstance(verdict, int) else verdict.id for verdict in verdicts]
        record = {verdict.id: verdict for verdict in self.verdicts()}
        if batch is None and not ids:
            batch = max((v.batch for v in record.values() if v.action != "undo"), default=None)
        ids += [verdict.id for verdict in record.values() if verdict.batch == batch]
        if not ids or (missing := [number for number in ids if number not in record]):
            cause = (
                f"Verdict {missing[0]} does not stand." if ids else "There is no verdict to undo."
            )
            raise EpsilonError(
                cause,
                Hint(
                    "`epsilon verdicts` lists those that stand.",
                    "Past verdicts shows those that stand.",
                ),
            )
        undoing = retraction([record[number] for number in dict.fromkeys(ids)], "undo")
        check_undo(self._knowledge(), self.verdicts(retracted=True), undoing)
        return self._record([undoing])[0]

    def _judge(
        self,
        action: str,
        subjects: Sequence[Subject | Iterable[Subject]],
        note: str,
        force: bool,
        kind: str | None,
    ) -> list[Verdict]:
        from epsilon.views.lexicon import fact_verdict

        check_choice("kind", kind, ("term", "class"))
        knowledge, editor, cycle = self._knowledge(), self._editor(note), self._pause_cycle()
        texts, pairs, verdicts = [], [], []
        flat: list[Subject] = []
        for some in subjects:
            given: list[Subject] = several(some)
            flat += given
        for subject in (s.subject if isinstance(s, Proposal) else s for s in flat):
            if isinstance(subject, str) and kind != "term":
                subject = self._class(subject) if kind else self._term_or_class(subject, force)
            if isinstance(subject, TermClass):
                subject = self._class(subject)
                verdicts.append(
                    editor.accept(subject) if action == "accept" else editor.reject(subject)
                )
            elif isinstance(subject, LexiconFact):
                verdicts.append(
                    fact_verdict(knowledge, action, subject.identity, term_edits.remark(note))
                )
            elif isinstance(subject, GlossaryEntry):
                verdicts += definition_edits.judge(knowledge, action, subject, note, cycle)
            elif isinstance(subject, Synonyms):
                pairs.append((subject.one.text, subject.other.text))
            else:
                texts.append(subject if isinstance(subject, str) else subject.text)
        terms = term_edits.judge(knowledge, action, texts, cycle, note, force)
        terms = [concept_edits.readmitted(knowledge, verdict) for verdict in terms]
        verdicts += concept_edits.judge_pairs(knowledge, action, pairs, note, cycle, self._after)
        return self._record_new(terms + verdicts)

    def _record_new(self, verdicts: Sequence[Verdict]) -> list[Verdict]:
        """Record the verdicts that say something new, and return for each what stands."""
        earlier = repeated(self._knowledge(), self._store.position().verdicts, verdicts)
        new = [verdict for verdict, known in zip(verdicts, earlier, strict=True) if known is None]
        stored = dict(zip(map(id, new), self._record(new) if new else (), strict=True))
        standing = (known or verdict for verdict, known in zip(verdicts, earlier, strict=True))
        return list({(v := stored.get(id(each), each)).id: v for each in standing}.values())

    def _term_or_class(self, name: str, force: bool) -> str | TermClass:
        """A class is meant by its id, and by its name only if no term can be."""
        knowledge = self._knowledge()
        if knowledge.row(name) >= 0 or knowledge.key(name) in knowledge.matched.decided:
            return name
        subject = knowledge.taxonomy.get(name)
        if (
            subject
            and subject.id != name
            and (force or term_edits.attested_rows(knowledge, [name])[0][0])
        ):
            return name
        return subject or self._not_a_past_class(name)

    def _synonyms(self, limit: int | None, among: set[int] | None = None) -> list[Proposal]:
        from epsilon.views import synonym_clues
        from epsilon.views.synonyms import synonyms

        knowledge, position = self._knowledge(), self._store.position()
        state, head = knowledge.state, position.chain[-1]
        known = state.memo.get(synonyms)
        if known is None or known[0] != head.id or known[1] != len(state.terms):
            clues = [*synonym_clues.stated(state), *synonym_clues.rearranged(state)]
            documents = position.chain[0].inputs["documents"]
            earlier = [
                v
                for v in position.tree
                if v.cycle
                and v.id < head.root
                and position.tree[v.root].inputs["documents"] != documents
            ]
            if earlier and head.cycle:
                clues += synonym_clues.replaced(self._states.get(earlier[-1]), state)
            known = state.memo[synonyms] = head.id, len(state.terms), clues
        clues = [clue for clue in known[2] if among is None or {clue.one, clue.other} == among]
        return [
            Proposal("synonym", pair.text, chance, pair)
            for chance, pair in synonyms(knowledge, clues, limit)
        ]

    def _respell(
        self, action: str, one: TermName, other: TermName, note: str, rebuild: bool
    ) -> Verdict:
        with self._store.database.building():
            self._catch_up()
            knowledge, current = self._knowledge(), spellings_applied(self._store.position())
            texts = spelling(one), spelling(other)
            [verdict] = self._record(
                [spelling_edits.judge(knowledge, action, *texts, note, current)]
            )
            if rebuild:
                self._driver().rebuild()
        return verdict

    def _editor(self, note: str, accepting: bool = True) -> ClassEditor:
        return ClassEditor(self._knowledge(), self._pause_cycle(), note, accepting)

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
                    Hint(
                        f"`epsilon undo {verdict.id}` brings it back.",
                        "Undoing that in Past verdicts brings it back.",
                    ),
                )
        return name

    def _edited(self, verdict: Verdict) -> TermClass:
        self._record_new([verdict])
        knowledge, first = self._knowledge(), verdict.details["classes"][0]
        if first in knowledge.matched.names or "shifts" not in verdict.details:
            return self._class(first)
        # An undecided class is known by its members. One that lost all but one is no more.
        shifts = knowledge.matched.shifts[-len(verdict.details["shifts"]) :]
        places = [shifts[0].source, *(keys_of(s.members) | s.target for s in shifts[::-1])]
        found = next(filter(None, map(knowledge.taxonomy.nearest, places)), None)
        return found or self._class(first)
