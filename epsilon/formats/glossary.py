"""All that an export may draw on, worked out only as far as it is asked for."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from epsilon.knowledge.lineage import Version
from epsilon.knowledge.models import Entry, LexiconFact, Reason, Term, TermClass
from epsilon.knowledge.verdicts import Verdict
from epsilon.views.class_reasons import class_reasons
from epsilon.views.entries import entries
from epsilon.views.ids import ids_of_rows
from epsilon.views.view import Knowledge

AUTOMATICALLY, BY_SPECIALIST = "Accepted automatically", "Accepted by the specialist"
"""A TBX import knows Epsilon's own entries by these words."""


@dataclass(frozen=True)
class Glossary:
    title: str
    knowledge: Knowledge
    terms: Sequence[Term]
    accepted_only: bool
    chain: Sequence[Version]
    verdicts: Sequence[Verdict]
    lexicon: Callable[[], Sequence[LexiconFact]]

    @property
    def language(self) -> str:
        return self.knowledge.state.language.code

    @cached_property
    def entries(self) -> list[Entry]:
        """Best first. Each refers only to terms and classes that are in the export."""
        texts = {term.text for term in self.terms}
        holders = self._holders
        return [
            replace(
                entry,
                broader=entry.broader if entry.broader in texts else "",
                classes=tuple(holders.get(entry.term.key, ())),
            )
            for entry in entries(self.knowledge, self.terms)
        ]

    @cached_property
    def concepts(self) -> list[Entry]:
        """The entries, each abbreviation under its long form unless it has its own wording."""
        texts = {entry.term.text for entry in self.entries}
        return [
            e
            for e in self.entries
            if e.long_form not in texts or e.term.definition or e.term.preferred
        ]

    @property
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
        return _accepted(classes) if self.accepted_only else classes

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


def _accepted(classes: Sequence[TermClass]) -> list[TermClass]:
    """Keep the accepted classes, without what the machine has added to them."""
    kept = []
    for subject in classes:
        below = _accepted(subject.subclasses)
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
        kept.append(replace(subject, **columns, subclasses=tuple(below), automatic_members=()))
    return kept


def describe_status(term: Term) -> str:
    """Say who accepted a term, and whether the corpus has it."""
    who = BY_SPECIALIST if term.status == "accepted" else AUTOMATICALLY
    return f"{who}; {f'count {term.count}' if term.count else 'not in the corpus'}."


def printable(text: str) -> str:
    """Drop the characters that XML, and so a spreadsheet, cannot hold."""
    return re.sub("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]", "", text)
