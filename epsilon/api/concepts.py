"""Concepts: reading them, and shaping them."""

from collections.abc import Mapping

from epsilon.api.arguments import TermName, TermNames, check_sizes, spelling, spellings
from epsilon.api.base import Base, VersionName
from epsilon.errors import EpsilonError, check_choice
from epsilon.knowledge import cells
from epsilon.knowledge.models import Concept, Listing
from epsilon.knowledge.verdicts import Verdict, in_force
from epsilon.review.concept_edits import ConceptEditor
from epsilon.views.concepts import USAGES, concept_named, listed_concepts


class Concepts(Base):
    def concepts(
        self,
        search: str = "",
        *,
        usage: str | None = None,
        accepted: bool = False,
        limit: int | None = None,
        offset: int = 0,
        version: VersionName = None,
    ) -> Listing[Concept]:
        """Return the entries of the termbase, best first, or those with some text in any term.

        `usage` is "used", "unused" or "deprecated only".
        """
        check_choice("usage", usage, USAGES)
        check_sizes(limit=limit, offset=offset)
        found = listed_concepts(self._knowledge(version), accepted, search)
        found = [concept for concept in found if usage in (None, concept.usage)]
        return Listing(found[offset:][:limit], len(found))

    def concept(self, name: TermName, version: VersionName = None) -> Concept:
        """Return the concept with an id, or with a term in any language or spelling."""
        return concept_named(self._knowledge(version), spelling(name))

    def concept_history(self, concept: Concept) -> list[Verdict]:
        """Return the standing verdicts on a concept or on any of its terms, oldest first."""
        knowledge, keys = self._knowledge(), {term.key for term in concept.terms}
        shaped = knowledge.concepts.by_id.get(concept.id)
        return [
            verdict
            for verdict in in_force(self._store.position().verdicts)
            if (shaped and shaped.name in verdict.details.get("changes", ()))
            or (verdict.subject == "term" and knowledge.key(verdict.text) in keys)
        ]

    def merge_concepts(self, terms: TermNames, *, note: str = "", force: bool = False) -> Concept:
        """Make synonyms one concept, with the first as its preferred term. This accepts them."""
        editor, texts = self._shaping(force), spellings(terms)
        if not texts:
            raise EpsilonError("No term was named.", "Name two or more.")
        editor.merge(texts)
        return self._shaped(editor, "merge", " = ".join(texts), note, texts[0])

    def split_concept(self, terms: TermNames, *, note: str = "") -> Concept:
        """Move some terms of a concept into a concept of their own, and return that."""
        editor, texts = self._shaping(), spellings(terms)
        if not texts:
            raise EpsilonError("No term was named.", "Name those that should leave.")
        editor.split(texts)
        return self._shaped(editor, "split", ", ".join(texts), note, texts[0])

    def deprecate(
        self, term: TermName, use: TermName | None = None, *, note: str = "", force: bool = False
    ) -> Concept:
        """Mark a term as one not to write. It joins the concept of the term to `use` instead."""
        editor, text, other = self._shaping(force), spelling(term), spelling(use) if use else None
        editor.deprecate(text, other)
        return self._shaped(editor, "deprecate", text + f", use {other}" * bool(other), note, text)

    def prefer(self, term: TermName, *, note: str = "") -> Concept:
        """Make a term its concept's preferred one. The one that was is then admitted."""
        editor, text = self._shaping(), spelling(term)
        editor.prefer(text)
        return self._shaped(editor, "prefer", text, note, text)

    def translate(
        self,
        term: TermName,
        language: str,
        text: str,
        *,
        status: str | None = "listed",
        note: str = "",
    ) -> Concept:
        """Give a concept a term in another language. A `status` of None takes the term away."""
        editor, name = self._shaping(), spelling(term)
        editor.translate(name, language, text, status)
        action, joint = ("translate", "as") if status else ("drop", "without")
        return self._shaped(editor, action, f"{name} {joint} {text} ({language})", note, name)

    def edit_concept(
        self,
        term: TermName,
        *,
        definition: str | None = None,
        subject_field: str | None = None,
        fields: Mapping[str, str] | None = None,
        note: str = "",
    ) -> Concept:
        """Set a definition, a subject field or fields of your own. An empty one is taken away."""
        editor, name = self._shaping(), spelling(term)
        given = {cells.DEFINITION: definition, cells.SUBJECT_FIELD: subject_field}
        values = {cell: value for cell, value in given.items() if value is not None}
        if not values and not fields:
            hint = "Give a definition, a subject field or another field."
            raise EpsilonError("There is nothing to change.", hint)
        editor.describe(name, values, fields or {})
        return self._shaped(editor, "edit", name, note, name)

    def _shaping(self, force: bool = False) -> ConceptEditor:
        return ConceptEditor(self._knowledge(), force)

    def _shaped(
        self, editor: ConceptEditor, action: str, text: str, note: str, name: str
    ) -> Concept:
        verdict = editor.verdict(action, text, note, self._pause_cycle())
        if verdict.details["changes"]:
            self._record([verdict])
        return self.concept(name)
