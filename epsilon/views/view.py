"""A state's terms, as the verdicts so far leave them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from difflib import get_close_matches
from functools import cached_property
from typing import get_args

import numpy as np

from epsilon.decisions.matching import match_decisions
from epsilon.errors import EpsilonError, Hint, check_choice
from epsilon.knowledge.decisions import Decisions, TermDecision
from epsilon.knowledge.models import Status, Term
from epsilon.knowledge.state import State
from epsilon.text.terms import are_compounds
from epsilon.text.types import Ints, Mask
from epsilon.views.concept_index import ConceptIndex
from epsilon.views.sources import Sources
from epsilon.views.taxonomy import Taxonomy

STATUSES: tuple[Status, ...] = get_args(Status)
ACCEPTED, AUTOMATIC, CANDIDATE, REJECTED, DEPRECATED, UNLISTED = range(6)
KINDS = ("compound", "word")
SUGGESTED_FROM = 20_000
"""How many of the best terms a misspelt name is compared with."""
_UNDECIDED = TermDecision("")


class Knowledge:
    def __init__(self, state: State, decisions: Decisions, sources: Sources) -> None:
        self.matched = match_decisions(state, decisions)
        self.state = replace(state, terms=self.matched.terms)
        self.corpus, self.table = state.corpus, self.matched.terms
        self.decisions = decisions
        self.sources = sources
        self._keys: dict[str, int] = {}

    @cached_property
    def taxonomy(self) -> Taxonomy:
        return Taxonomy(self.state, self.matched, self.decisions, self.concepts.synonyms)

    @cached_property
    def concepts(self) -> ConceptIndex:
        return ConceptIndex(self.state, self.matched, self.decisions)

    @cached_property
    def statuses(self) -> Ints:
        """Per row, a place in `STATUSES`, or `UNLISTED`."""
        statuses = np.where(self.table.listed, np.uint8(CANDIDATE), np.uint8(UNLISTED))
        statuses[self.table.automatic] = AUTOMATIC
        statuses[self.matched.accepted] = ACCEPTED
        statuses[self.matched.rejected] = REJECTED
        deprecated = self.table.rows(self.concepts.deprecated)
        statuses[deprecated[deprecated >= 0]] = DEPRECATED
        return statuses

    def tally(self) -> dict[str, int]:
        counts = np.bincount(self.statuses, minlength=UNLISTED).tolist()
        supplied = Counter(term.status for term in self.supplied)
        return {status: counts[place] + supplied[status] for place, status in enumerate(STATUSES)}

    def ordered(self, rows: Ints, order: str, limit: int | None) -> Ints:
        if order == "score":
            return self.table.ranked(rows, limit)
        if order == "count":
            return rows[np.lexsort((-self.table.scores[rows], -self.table.counts[rows]))][:limit]
        if limit is not None and limit < len(rows):
            # Only the terms under the first few letters need spelling out.
            initials = np.array([ord(form[0].casefold()[0]) for form in self.corpus.forms])
            ranks = initials[self.corpus.words[self.table.starts[rows]]]
            rows = rows[ranks <= np.partition(ranks, limit)[limit]]
        texts = [text.casefold() for text in self.texts(rows)]
        return rows[sorted(range(len(rows)), key=texts.__getitem__)[:limit]]

    def compounds(self, rows: Ints) -> Mask:
        return are_compounds(self.corpus, *self.table.spans(rows))

    def texts(self, rows: Ints) -> list[str]:
        return self.state.texts(rows)

    def rows(
        self, statuses: tuple[str, ...], kind: str | None = None, containing: str = ""
    ) -> Ints:
        """Return the rows that pass some filters, in no useful order."""
        for status in statuses:
            check_choice("status", status, STATUSES)
        check_choice("kind", kind, KINDS)
        wanted = np.array([status in statuses for status in (*STATUSES, "")])
        rows = np.flatnonzero(wanted[self.statuses])
        if kind:
            rows = rows[self.compounds(rows) == (kind == "compound")]
        if wanted_text := " ".join(containing.casefold().split()):
            found = self._with_word(rows, max(wanted_text.split(), key=len))
            found = found[np.array([wanted_text in t.casefold() for t in self.texts(found)], bool)]
            others = self.table.rows(self.known_as(containing))
            rows = np.union1d(found, np.intersect1d(rows, others))
        return rows

    def known_as(self, text: str) -> set[int]:
        """Return the keys of terms with some text in a variant, a synonym or another form."""
        wanted, table = " ".join(text.casefold().split()), self.table
        keys = set(self.state.lookup.keys(text))
        spelt = self.state.descriptions.variants.items()
        keys.update(key for key, some in spelt if any(wanted in s.casefold() for s in some))
        for key, decided in self.matched.decided.items():
            if wanted in f"{decided.text}\n{decided.preferred or ''}".casefold():
                keys.add(key)
        for concept in self.concepts.by_name.values():
            if any(wanted in t.text.casefold() or t.key in keys for t in concept.labels):
                keys.update(concept.keys)
        linked = np.flatnonzero(table.long_forms)
        pairs = zip(table.keys[linked].tolist(), table.long_forms[linked].tolist(), strict=True)
        return keys.union(*(pair for pair in pairs if not keys.isdisjoint(pair)))

    def _with_word(self, rows: Ints, part: str) -> Ints:
        """Narrow a search by the vocabulary, which is far smaller than the table."""
        corpus = self.corpus
        if not (corpus.separator and part.isalnum()):
            return rows
        hits = np.array([part in form.casefold() for form in corpus.forms])
        starts, lengths = self.table.spans(rows)
        found = np.zeros(len(rows), bool)
        for offset in range(int(lengths.max(initial=0))):
            longer = np.flatnonzero(lengths > offset)
            found[longer] |= hits[corpus.words[starts[longer] + offset]]
        return rows[found]

    def terms(self, rows: Ints) -> list[Term]:
        table = self.table
        names = (*STATUSES, "candidate")
        columns = zip(
            self.texts(rows),
            table.counts[rows].tolist(),
            table.scores[rows].astype(float).round(4).tolist(),
            self.statuses[rows].tolist(),
            self.compounds(rows).tolist(),
            table.cycles[rows].tolist(),
            table.keys[rows].tolist(),
            strict=True,
        )
        return [
            Term(
                text,
                count,
                score,
                names[status],
                "compound" if compound else "word",
                cycle or None,
                *self._wording(key),
                key,
            )
            for text, count, score, status, compound, cycle, key in columns
        ]

    @cached_property
    def supplied(self) -> list[Term]:
        """The terms that the specialist has judged, and for which the table has no row."""
        decided = self.matched.decided
        absent = (self.table.rows(decided) < 0).tolist()
        return [
            Term(
                decision.text,
                0,
                0.0,
                "deprecated"
                if key in self.concepts.deprecated
                else "accepted"
                if decision.accepted
                else "rejected",
                "compound" if len(decision.text.replace("-", " ").split()) > 1 else "word",
                None,
                *self._wording(key),
                key,
            )
            for (key, decision), missing in zip(decided.items(), absent, strict=True)
            if missing and decision.accepted is not None
        ]

    def supplied_with(self, statuses: Sequence[str], containing: str) -> list[Term]:
        keys = self.known_as(containing) if containing.strip() else None
        return [
            t for t in self.supplied if t.status in statuses and (keys is None or t.key in keys)
        ]

    def _wording(self, key: int) -> tuple[str, str, str]:
        decided = self.matched.decided
        decision, concept = decided.get(key, _UNDECIDED), self.concepts.of(key)
        preferred, definition = decision.preferred or "", decision.definition or ""
        if concept:
            lead, definition = concept.labels[0], self.concepts.definition(concept)
            if lead.key != key and lead.status != "deprecated":
                preferred = decided.get(lead.key, _UNDECIDED).preferred or lead.text
        # A form that has since been rejected as a term of its own is not put forward.
        others = set(self.state.lookup.keys(preferred)) - {key} if preferred else ()
        if any(decided.get(other, _UNDECIDED).accepted is False for other in others):
            preferred = ""
        return preferred, definition, decision.note or ""

    def row(self, text: str, verb: bool = False) -> int:
        """Return the row that a spelling names, or -1."""
        return self.state.lookup.rows(self.table, [(text, verb)])[0]

    def key(self, text: str) -> int:
        """Return the key of the term that a spelling names, whether or not the corpus has it."""
        return self._keys[text] if text in self._keys else self.keys([text])[0]

    def keys(self, texts: Iterable[str]) -> list[int]:
        """Return the `key` of each of many spellings, far quicker than one by one."""
        texts = list(texts)
        found = self.state.lookup.keys_in(self.table, [(text, False) for text in texts])
        self._keys |= zip(texts, found, strict=True)
        return found

    def term(self, text: str) -> Term:
        if (row := self.row(text)) < 0:
            raise self.unknown(text)
        return self.terms(np.array([row]))[0]

    def unknown(self, text: str, remedy: Hint | None = None) -> EpsilonError:
        rows = self.table.ranked(np.flatnonzero(self.table.listed), SUGGESTED_FROM)
        texts = {known.lower(): known for known in reversed(self.texts(rows))}
        near = [texts[match] for match in get_close_matches(text.lower()[:100], texts, 3, 0.7)]
        hint = f"Did you mean {' or '.join(map(repr, near))}?" if near else ""
        return EpsilonError(
            f"{text!r} does not occur in the corpus.", remedy.after(hint) if remedy else hint
        )
