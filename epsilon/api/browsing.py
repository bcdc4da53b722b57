"""Looking at what is known."""

from collections.abc import Sequence

import numpy as np

from epsilon.api.arguments import TermName, TermNames, check_sizes, several, spelling
from epsilon.api.base import Base, VersionName
from epsilon.errors import EpsilonError, check_choice
from epsilon.knowledge.models import Entry, LexiconFact, Line, Listing, Reason, Term, TermClass
from epsilon.views import concordance, rendering
from epsilon.views.class_reasons import class_reasons
from epsilon.views.entries import entries
from epsilon.views.inverse_kwic import SharedContext, ciwk
from epsilon.views.matching import Match, match
from epsilon.views.term_reasons import term_reasons

ORDERS = ("score", "count", "term")
STANDING = ("accepted", "automatic")


class Browsing(Base):
    def terms(
        self,
        *,
        all: bool = False,
        status: str | None = None,
        kind: str | None = None,
        search: str = "",
        order: str = "score",
        limit: int | None = None,
        offset: int = 0,
        version: VersionName = None,
    ) -> Listing[Term]:
        """Return accepted terms, best first; with `all`, every undecided candidate among them."""
        check_choice("order", order, ORDERS)
        check_sizes(limit=limit, offset=offset)
        knowledge = self._knowledge(version)
        statuses = (status,) if status else (*STANDING, "candidate") if all else STANDING
        rows = knowledge.rows(statuses, kind, search)
        stop = None if limit is None else offset + limit
        supplied = [t for t in knowledge.supplied_with(statuses, search) if kind in (None, t.kind)]
        shown = knowledge.terms(knowledge.ordered(rows, order, stop)[offset:])
        shown += supplied[max(offset - len(rows), 0) :]
        return Listing(shown[:limit], len(rows) + len(supplied))

    def entries(self, terms: TermNames, version: VersionName = None) -> list[Entry]:
        """Return each term's variants, abbreviations, broader term, example and classes."""
        knowledge = self._knowledge(version)
        given: list[TermName] = several(terms)
        return entries(
            knowledge,
            [knowledge.term(spelling(t)) if not isinstance(t, Term) else t for t in given],
        )

    def evidence(self, term: TermName, lines: int = 5) -> tuple[list[str], list[Line]]:
        """Return the reasons for a term's score, and lines from across the corpus."""
        knowledge = self._knowledge()
        found_term = term if isinstance(term, Term) else knowledge.term(spelling(term))
        [row] = knowledge.table.rows([found_term.key]).tolist()
        if row < 0:
            return [], []
        found = concordance.hits_of(knowledge.table, knowledge.table.occurrences(np.array([row])))
        return [*term_reasons(knowledge.state, np.array([row]))[0]], concordance.sample(
            knowledge, found, lines
        )

    def classes(
        self, *, limit: int | None = None, offset: int = 0, version: VersionName = None
    ) -> Listing[TermClass]:
        """Return the outermost classes, each with the tree of its subclasses."""
        check_sizes(limit=limit, offset=offset)
        taxonomy = self._with_lines(version).taxonomy
        return Listing(taxonomy.outermost(limit, offset), len(taxonomy))

    def get_class(self, name: str, version: VersionName = None) -> TermClass:
        """Return any class, or waiting proposal, by its id or name."""
        return self._knowledge(version).taxonomy.named(name)

    def reasons(
        self, classes: Sequence[TermClass | str], most: int = 3, version: VersionName = None
    ) -> list[list[Reason]]:
        """Return what each class's members share, the most telling first."""
        given: list[TermClass | str] = several(classes)
        found = [self.get_class(c, version) if isinstance(c, str) else c for c in given]
        return class_reasons(self._knowledge(version), found, most)

    def lexicon(
        self,
        word: TermName | None = None,
        *,
        measure: str | None = None,
        status: str | None = None,
        examples: int = 1,
        store: bool = True,
        limit: int | None = None,
        after: Sequence[str] = (),
        version: VersionName = None,
    ) -> Listing[LexiconFact]:
        """Return the facts on a word or compound, or on all, with up to three examples each.

        A version's facts are acquired on first request, and written to the file if `store` is set.
        Given a fact's `identity` as `after`, they go on from it, whatever has been judged since.
        """
        from epsilon.lexicon import MEASURES
        from epsilon.views import lexicon

        check_choice("measure", measure, tuple(MEASURES))
        check_sizes(limit=limit, examples=examples)
        word = None if word is None else spelling(word)
        check_choice("status", status, (*STANDING, "rejected"))
        knowledge = self._knowledge(version)
        if why := self.unavailable_measures(version).get(measure or ""):
            raise EpsilonError(f"There is no {measure} in {knowledge.state.language.name}.", why)
        words = None if word is None else lexicon.headwords(knowledge, word)
        facts = self._facts.of(self._version(version), words, measure, store)
        if word is not None and not facts:
            concordance.hits(knowledge, word)
        facts = lexicon.following(facts, after) if after else facts
        kept = lexicon.judged(
            knowledge, facts, self._store.position().verdicts, [status] if status else STANDING
        )
        return Listing(lexicon.present(knowledge, kept[:limit], examples), len(kept))

    def fact(self, word: str, measure: str, value: str) -> LexiconFact:
        """Return a fact that the lexicon need not have, to `accept` or `reject` for parsing's sake.

        Its measure is "preposition", "complement", "transitivity" or "partitive".
        """
        from epsilon.analysis.clauses import COMPLEMENTS

        value = value.strip().upper() if measure == "complement" else value.strip().lower()
        values = {
            "preposition": [value] if value else ["such as with"],
            "complement": COMPLEMENTS,
            "transitivity": ("transitive", "intransitive"),
            "partitive": ("partitive",),
        }
        check_choice("measure", measure, values)
        check_choice(measure, value, values[measure])
        part = "noun" if measure == "partitive" else "verb"
        return LexiconFact(word.strip(), part, measure, value, 0, 0, 0, 0, {}, "", "candidate", ())

    def unavailable_measures(self, version: VersionName = None) -> dict[str, str]:
        """Return the lexicon measures that make no sense in the corpus's language, and why."""
        from epsilon.lexicon import unavailable

        language = self._knowledge(version).state.language
        if not (lacking := unavailable(language)) or not self._trees.of(self._chain(version)[0]):
            return lacking
        return unavailable(language, has_trees=True)

    def kwic(
        self,
        query: TermName,
        *,
        sense: int | None = None,
        synonyms: bool = True,
        verb: bool = False,
        style: str = "original",
        width: int = concordance.CONTEXT_TOKENS,
        limit: int | None = None,
        offset: int = 0,
        version: VersionName = None,
    ) -> Listing[Line]:
        """Return the occurrences of a term and its `synonyms`, a `verb`, any words, or a class."""
        check_sizes(limit=limit, offset=offset, width=width)
        knowledge, query = self._with_lines(version), spelling(query)
        knowledge = knowledge if version is None else self._holding(query, version)
        found = concordance.hits(knowledge, query, synonyms, verb).in_reading_order(knowledge)
        if sense is not None:
            if sense not in found.senses:
                hint = (
                    "It has senses 1 and 2." if found.senses.any() else "It has one meaning here."
                )
                raise EpsilonError(f"{query!r} has no sense {sense}.", hint)
            found = found[np.flatnonzero(found.senses == sense)]
        shown = found[offset:][:limit]
        return Listing(
            concordance.lines(knowledge, shown, rendering.style_named(style), width), len(found)
        )

    def ciwk(
        self,
        word: str | None = None,
        *,
        window: tuple[int, int] | None = None,
        style: str = "readable",
        limit: int | None = None,
        version: VersionName = None,
    ) -> Listing[SharedContext]:
        """Return the exact contexts that several symbols share, or those of one word."""
        check_sizes(limit=limit)
        window = self.settings.updated({"window": window}).window
        return Listing(
            *ciwk(self._knowledge(version), window, word, limit, rendering.style_named(style))
        )

    def match(
        self,
        *words: str,
        contexts: int = 10,
        pair: tuple[int, int] | None = None,
        threshold: float | None = None,
        version: VersionName = None,
    ) -> Match:
        """Match the words' contexts: their matrix, its cluster and one pair's alignment."""
        settings = self.settings.updated({"match_threshold": threshold})
        return match(self._knowledge(version), words, settings, contexts, pair)
