"""Versions: reading them, tracing through them and going back."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from epsilon.api.arguments import TermName, check_sizes, spelling
from epsilon.api.base import Base, VersionName
from epsilon.cycle import history
from epsilon.cycle.history import Rollback
from epsilon.errors import EpsilonError
from epsilon.knowledge.lineage import Version
from epsilon.knowledge.models import GlossaryEntry, Listing, Location, Proposal, Synonyms, TermClass
from epsilon.knowledge.state import State
from epsilon.knowledge.verdicts import Verdict
from epsilon.text.types import Ints
from epsilon.views import rendering, tracing
from epsilon.views.difference import Difference, difference
from epsilon.views.rendering import Piece
from epsilon.views.sources import Sources
from epsilon.views.tracing import ClassTrace, SentenceTrace, TermTrace
from epsilon.views.view import Knowledge

MOST_TRACED_SENTENCES = 20


@dataclass(frozen=True)
class Sentence:
    location: Location
    pieces: tuple[Piece, ...]

    def written(self, style: str = "readable") -> str:
        """Write it as "readable", "original", "paper", "token" or "tagged"."""
        return rendering.join(self.pieces, rendering.style_named(style))


def list_sentences(
    state: State, sources: Sources, numbers: range | Ints, limit: int | None, offset: int
) -> Listing[Sentence]:
    shown = numbers[offset:][:limit]
    places = sources.locate(state.corpus.sentences[np.array(shown, int)])
    sentences = map(tuple, rendering.sentences(state, shown))
    return Listing(map(Sentence, places, sentences), len(numbers))


class Lineage(Base):
    def log(self) -> list[Version]:
        """Return every version of every branch, oldest first."""
        return list(self._position().tree)

    def version(self, name: VersionName = None) -> Version:
        """Return a version by name, or the head."""
        return self._version(name)

    def show(
        self,
        version: VersionName = None,
        *,
        place: str | Path | None = None,
        limit: int | None = None,
        offset: int = 0,
    ) -> Listing[Sentence]:
        """Return a pseudo-text's sentences: all, or those at the `place` "FILE" or "FILE:LINE"."""
        state, sources = self._recorded(version)
        check_sizes(limit=limit, offset=offset)
        numbers = sources.sentences_at(str(place)) if place else sources.sentences()
        return list_sentences(state, sources, numbers, limit, offset)

    def tagged_sentences(self, version: VersionName = None) -> Iterator[list[tuple[str, str]]]:
        """Yield a pseudo-text as NLTK's tagged sentences: ("standard_input", "NN")."""
        state, sources = self._recorded(version)
        for sentence in rendering.sentences(state, sources.sentences()):
            yield [(rendering.token(piece), piece.tag) for piece in sentence]

    def nltk_text(self, version: VersionName = None) -> Any:
        """Return a pseudo-text as an `nltk.Text`."""
        from nltk import Text

        tokens = [token for sentence in self.tagged_sentences(version) for token, _ in sentence]
        return Text(tokens, name=self._version(version).name)

    def trace(
        self, subject: TermName | TermClass, version: VersionName = None
    ) -> TermTrace | ClassTrace | SentenceTrace:
        """Trace a term, a class by its id, or the sentences at "FILE:LINE"."""
        knowledge = self._with_lines(version)
        if isinstance(subject, Proposal):
            inner = subject.subject
            inner = inner.one if isinstance(inner, Synonyms) else inner
            subject = inner.concept.terms[0].text if isinstance(inner, GlossaryEntry) else inner
        if isinstance(subject, TermClass):
            return self.trace_class(subject.id, version)
        subject = spelling(subject)
        if re.fullmatch(r".+:\d+", subject) and knowledge.row(subject) < 0:
            return self.trace_line(subject, version)
        if knowledge.row(subject) < 0 and knowledge.taxonomy.get(subject.strip("{}")):
            return self.trace_class(subject.strip("{}"), version)
        return self.trace_term(subject, version)

    def trace_term(self, term: str, version: VersionName = None, verb: bool = False) -> TermTrace:
        """Show a term's reasons, structure, history and source lines: or a `verb`'s, so spelt."""
        knowledge, position = self._knowledge(version), self._store.position()
        if verb and (row := knowledge.row(term, verb)) >= 0:
            return tracing.trace_term(knowledge, row, self._chain(version), ())
        if knowledge.row(term) < 0:
            table = knowledge.state.lookup.including(knowledge.table, [term])
            knowledge = Knowledge(
                replace(knowledge.state, terms=table), knowledge.decisions, knowledge.sources
            )
        if (row := knowledge.row(term)) < 0:
            return tracing.trace_supplied(knowledge, term, position.verdicts)
        return tracing.trace_term(knowledge, row, self._chain(version), position.verdicts)

    def trace_class(self, name: str, version: VersionName = None) -> ClassTrace:
        """Show what a class's members share, and which versions applied it."""
        knowledge = self._holding(name, version)
        verdicts = self._store.position().verdicts
        return tracing.trace_class(
            knowledge, knowledge.taxonomy.named(name), self._chain(version), verdicts
        )

    def trace_line(self, place: str, version: VersionName = None) -> SentenceTrace:
        """Show the sentences at "FILE:LINE" in each version from the root on."""
        state, sources = self._recorded(version)
        numbers = sources.sentences_at(place)[:MOST_TRACED_SENTENCES]
        steps = tuple(
            (
                step,
                tuple(map(tuple, rendering.sentences(self._states.recorded(step), numbers))),
            )
            for step in self._chain(version)
        )
        [location] = sources.locate(state.corpus.sentences[np.array([numbers[0]])])
        return SentenceTrace(location, steps)

    def diff(self, before: VersionName, after: VersionName = None) -> Difference:
        """Return what changed for accepted concepts, terms and classes, and sample sentences."""
        (old, _), (new, sources) = self._recorded(before), self._recorded(after)
        found = difference(old, new, sources)
        if set(old.corpus.digests) == set(new.corpus.digests):
            return found
        from epsilon.views.concept_changes import concept_changes

        views = self._knowledge(before), self._knowledge(self._version(after))
        return replace(found, concepts=tuple(concept_changes(*views)))

    def rollback(
        self, cycles: int | None = None, *, to: VersionName = None, forget: bool = False
    ) -> Rollback:
        """Undo one cycle, several, or all after a version. `forget` retracts their verdicts too."""
        if cycles is not None and to is not None:
            raise EpsilonError("Both a number of cycles and a version were given.", "Give one.")
        with self._store.database.building():
            self._catch_up()
            position = self._store.position()
            target = self._version(to, position)
            if to is None:
                target = history.target_of(position, 1 if cycles is None else cycles)
            return history.roll_back(self._store, position, target, forget)

    def checkout(self, version: Version | str | int) -> Version:
        """Make any version the head. Verdicts, documents and settings stay as they are."""
        with self._store.database.building():
            target = self._version(version)
            self._store.move_head(target)
        return target

    def forgotten(self) -> list[Verdict]:
        """Return the retractions that rollbacks recorded. To `undo` one restores its verdicts."""
        return history.forgotten(self._store.position())

    def abandoned(self) -> list[Version]:
        """Return the versions that `prune` would delete: all that do not lead to the head."""
        return history.abandoned(self._store.position())

    def prune(self) -> list[Version]:
        """Delete abandoned versions for good, and shrink the file. No verdict is touched."""
        with self._store.database.building():
            position = self._store.position()
            doomed = history.abandoned(position)
            self._store.delete_versions(doomed)
        return doomed

    def empty_cache(self) -> None:
        """Delete all that can be made again, and shrink the file. Nothing is lost but time."""
        with self._store.database.building():
            self._store.cache.empty()
            self._store.database.vacuum()

    def check(self) -> list[str]:
        """Return any faults in the file, its verdicts, or a version's rows and pseudo-text."""
        from epsilon.cycle.checking import faults

        return faults(self._store, self._progress)
