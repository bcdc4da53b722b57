"""All that an export may draw on, worked out only as far as it is asked for."""

import re
import tomllib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from importlib.resources import files
from typing import TYPE_CHECKING, Any

from epsilon.knowledge.imports import stamp
from epsilon.knowledge.lineage import Version
from epsilon.knowledge.models import Concept, Entry, LexiconFact, Reason, Term, TermClass
from epsilon.knowledge.verdicts import Verdict
from epsilon.text.classes import Grouping, Member
from epsilon.views.class_reasons import class_reasons
from epsilon.views.concepts import listed_concepts, spelt_as
from epsilon.views.entries import entries
from epsilon.views.ids import ids_of_rows
from epsilon.views.labels import Members
from epsilon.views.variants import variants
from epsilon.views.view import Knowledge

if TYPE_CHECKING:
    from epsilon.views.parses import Parses

_DECIDERS = {
    "accepted": "Accepted by the specialist",
    "automatic": "Accepted automatically",
    "deprecated": "Deprecated",
}


@dataclass(frozen=True)
class Glossary:
    title: str
    knowledge: Knowledge
    terms: Sequence[Term]
    accepted_only: bool
    chain: Sequence[Version]
    verdicts: Sequence[Verdict]
    lexicon: Callable[[], Sequence[LexiconFact]]
    parses: Callable[[], "Parses"]
    warning: str
    """Says why the head is out of date, if it is."""
    given_heading: str
    details: bool
    """Whether a page for readers gives statuses, counts, sources and classes too."""

    @cached_property
    def wording(self) -> dict[str, str]:
        known = tomllib.loads((files(__package__) / "wording.toml").read_text(encoding="utf-8"))
        return dict(known.get(self.language, known["en"]))

    @property
    def heading(self) -> str:
        """The title on a page for readers."""
        return " ".join(self.given_heading.split()) or self.wording["title"]

    @property
    def stamp(self) -> str:
        return stamp(self.verdicts[-1] if self.verdicts else None)

    @property
    def language(self) -> str:
        return self.knowledge.state.language.code

    @cached_property
    def concepts(self) -> list[Concept]:
        """Best first."""
        return listed_concepts(self.knowledge, self.accepted_only)

    @cached_property
    def ids(self) -> dict[str, str]:
        """The id of each term's concept, by the spellings in which the term is shown."""
        own = {t.text: c.id for c in self.concepts[::-1] for t in c.terms if t.key}
        return own | {t.text: self.concept_of[t.key].id for t in self.terms}

    @cached_property
    def concept_of(self) -> dict[int, Concept]:
        return {term.key: concept for concept in self.concepts[::-1] for term in concept.terms}

    @cached_property
    def entry_of(self) -> dict[int, Entry]:
        """By key. Each refers only to terms and classes that are in the export."""
        texts, holders = {term.text for term in self.terms}, self._holders
        terms = {t.key: t for t in (*self.terms, *(c.lead for c in self.concepts if c.lead))}

        def kept(others: Iterable[str]) -> tuple[str, ...]:
            return tuple(text for text in others if text in texts or not self.accepted_only)

        return {
            entry.term.key: replace(
                entry,
                abbreviations=kept(entry.abbreviations),
                long_form="".join(kept([entry.long_form])),
                broader=entry.broader if entry.broader in texts else "",
                classes=tuple(holders.get(entry.term.key, ())),
            )
            for entry in entries(self.knowledge, list(terms.values()))
        }

    @property
    def described(self) -> list[tuple[Concept, Entry | None]]:
        """Each concept with the entry of its leading term."""
        return [(concept, self.entry_of.get(concept.terms[0].key)) for concept in self.concepts]

    def classes_of(self, concept: Concept) -> list[str]:
        return list(dict.fromkeys(id for t in concept.terms for id in self._holders.get(t.key, ())))

    @cached_property
    def variants(self) -> dict[int, tuple[str, ...]]:
        """The other spellings in the corpus of every concept's terms, by their keys."""
        table = self.knowledge.table
        rows = table.rows(self.concept_of.keys() - {0})
        found = variants(self.knowledge.state, rows[rows >= 0])
        return dict(zip(table.keys[rows[rows >= 0]].tolist(), found, strict=True))

    def forms(self, concept: Concept) -> dict[str, bool]:
        """Return each spelling of a concept in the corpus's language, and if it is deprecated."""
        own = [term for term in concept.terms if term.key]
        found = dict.fromkeys([concept.name] if own else (), concept.status == "deprecated")
        found |= {term.text: term.status == "deprecated" for term in own}
        shown = self.knowledge.table.rows(term.key for term in own if not term.implied)
        texts = (
            dict(
                zip(
                    self.knowledge.table.keys[shown[shown >= 0]].tolist(),
                    self.knowledge.texts(shown[shown >= 0]),
                    strict=True,
                )
            )
            if len(shown)
            else {}
        )
        for term in own:
            alike = [other.text for other in own if other.key == term.key]
            for form in (texts.get(term.key, term.text), *self.variants.get(term.key, ())):
                found.setdefault(form, found.get(spelt_as(form, alike), found[term.text]))
        return found

    @cached_property
    def _holders(self) -> dict[int, list[str]]:
        holders: dict[int, list[str]] = {}
        for subject in self.classes:
            below = {key for subclass in subject.subclasses for key in subclass.keys}
            for key in set(subject.keys) - below:
                holders.setdefault(key, []).append(subject.id)
        return holders

    @cached_property
    def taxonomy(self) -> list[TermClass]:
        """The outermost classes."""
        classes = self.knowledge.taxonomy.outermost()
        return _accepted(self.knowledge, classes) if self.accepted_only else classes

    @cached_property
    def classes(self) -> list[TermClass]:
        return [subject for outer in self.taxonomy for subject in outer.walk()]

    @cached_property
    def member_ids(self) -> dict[int, str]:
        """By key."""
        state = self.knowledge.state
        keys = sorted({key for subject in self.taxonomy for key in subject.keys})
        found = ids_of_rows(state, state.terms.rows(keys))
        return {key: known.id for key, known in zip(keys, found, strict=True)}

    @cached_property
    def parents(self) -> dict[str, str]:
        return {below.id: subject.id for subject in self.classes for below in subject.subclasses}

    @cached_property
    def labels(self) -> dict[str, str]:
        return {subject.id: subject.label for subject in self.classes}

    @cached_property
    def reasons(self) -> dict[str, list[Reason]]:
        found = class_reasons(self.knowledge, self.classes)
        return {subject.id: reasons for subject, reasons in zip(self.classes, found, strict=True)}


def _accepted(knowledge: Knowledge, classes: Sequence[TermClass]) -> list[TermClass]:
    """Keep the accepted classes, without what the machine has added to them."""
    kept = []
    for subject in classes:
        below = _accepted(knowledge, subject.subclasses)
        if subject.status != "accepted":
            kept += below
            continue
        pinned = [
            n for n, member in enumerate(subject.members) if member not in subject.automatic_members
        ]
        columns: dict[str, Any] = {
            name: tuple(getattr(subject, name)[n] for n in pinned)
            for name in ("members", "senses", "spellings", "keys")
        }
        members = list(map(Member, columns["keys"], columns["senses"]))
        known = Members(knowledge.state, [Grouping(frozenset(members), 0, 0)])
        columns["label"] = knowledge.matched.names[subject.id] or known.label(members, 0)
        columns["count"] = knowledge.taxonomy.count(members, known.counts)
        kept.append(replace(subject, **columns, subclasses=tuple(below), automatic_members=()))
    return kept


def describe_status(concept: Concept) -> str:
    """Say who accepted a concept, and whether the corpus has it."""
    who = _DECIDERS.get(concept.status, "Not decided")
    return f"{who}; {f'count {concept.count}' if concept.count else 'not in the corpus'}."


def printable(text: str) -> str:
    """Drop the characters that XML, and so a spreadsheet, cannot hold."""
    return re.sub("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]", "", text)
