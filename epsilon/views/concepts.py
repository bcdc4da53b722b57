"""Concepts as people read them: synonyms, abbreviations and translations under one entry."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import cast, get_args

import numpy as np

from epsilon.knowledge.cells import SUBJECT_FIELD, TBX, TermStatus, parse_field
from epsilon.knowledge.models import Concept, ConceptTerm, Term, Usage
from epsilon.text.arrays import outermost_spans, ranges
from epsilon.text.terms import are_verbs
from epsilon.views.concept_index import Label, Shaped
from epsilon.views.ids import Named, term_ids
from epsilon.views.termbase_fields import termbase_fields
from epsilon.views.view import ACCEPTED, AUTOMATIC, Knowledge

USAGES: tuple[Usage, ...] = get_args(Usage)


def listed_concepts(knowledge: Knowledge, accepted_only: bool, search: str = "") -> list[Concept]:
    """Return the concepts of accepted terms, best first, then the others that verdicts shaped."""
    statuses = ("accepted", "deprecated", *["automatic"] * (not accepted_only))
    terms = knowledge.terms(knowledge.table.ranked(knowledge.rows(statuses, None, search)))
    terms += knowledge.supplied_with(statuses, search)
    wanted = " ".join(search.casefold().split())
    others = [
        c
        for c in knowledge.concepts.by_name.values()
        if any(wanted in t.text.casefold() for t in c.labels)
    ]
    if accepted_only:
        others = [c for c in others if c.labels[0].status != "undecided" or TBX in c.cells]
    return concepts(knowledge, terms, others, accepted_only)


def concept_named(knowledge: Knowledge, name: str) -> Concept:
    index, key = knowledge.concepts, knowledge.key(name)
    if shaped := index.by_id.get(name) or index.of(key):
        return concepts(knowledge, [], [shaped])[0]
    known = [term for term in knowledge.supplied if term.key == key]
    if known or knowledge.row(name) >= 0:
        return concepts(knowledge, known or [knowledge.term(name)])[0]
    wanted = name.casefold()
    others = [c for c in index.by_name.values() if wanted in [t.text.casefold() for t in c.labels]]
    found = concepts(knowledge, [], others[:1]) or [
        c for c in listed_concepts(knowledge, False) if name in (c.id, c.name)
    ]
    if not found:
        raise knowledge.unknown(name)
    return found[0]


def seen_from(
    knowledge: Knowledge, pairs: Sequence[tuple[int, Shaped | None]]
) -> list[Concept | None]:
    """Return each concept with a certain term in the lead, or that term alone if it has none."""
    rows = knowledge.table.rows({key for key, _ in pairs})
    terms = {t.key: t for t in (*knowledge.supplied, *knowledge.terms(rows[rows >= 0]))}
    subjects: list[Shaped | int] = [
        shaped or key for key, shaped in pairs if shaped or key in terms
    ]
    built = iter(_Builder(knowledge, False).build(subjects, terms))

    def led_by(concept: Concept, key: int) -> Concept:
        if (
            key not in terms
            or concept.terms[0].key == key
            or key not in [t.key for t in concept.terms]
        ):
            return concept
        lead, order = terms[key], tuple(sorted(concept.terms, key=lambda term: term.key != key))
        return replace(
            concept,
            name=order[0].text,
            lead=replace(lead, preferred=""),
            status=lead.status,
            note=lead.note,
            terms=order,
        )

    return [led_by(next(built), key) if shaped or key in terms else None for key, shaped in pairs]


def concepts(
    knowledge: Knowledge,
    terms: Sequence[Term],
    others: Iterable[Shaped] = (),
    accepted_only: bool = False,
) -> list[Concept]:
    """Return the concept of each term, once each and in their order, and then any `others`."""
    builder = _Builder(knowledge, accepted_only)
    leads = dict.fromkeys(builder.lead(term.key) for term in terms)
    index = knowledge.concepts
    wanted = [some for key in leads for some in index.by_key.get(key, [key])]
    subjects = {s if isinstance(s, int) else s.name: s for s in (*wanted, *others)}
    return builder.build(list(subjects.values()), {term.key: term for term in terms})


def leading_keys(knowledge: Knowledge, keys: Iterable[int]) -> list[int]:
    """Return for each term a key that all the terms of its concept share."""
    leads, shaped = map(_Builder(knowledge, False).lead, keys), knowledge.concepts.by_key
    return [shaped[key][0].keys[0] if key in shaped else key for key in leads]


class _Builder:
    def __init__(self, knowledge: Knowledge, accepted_only: bool) -> None:
        self._knowledge, self._index, self._table = knowledge, knowledge.concepts, knowledge.table
        self._language = knowledge.state.language.code
        shorts = np.flatnonzero(self._table.long_forms)
        longs = self._table.rows(self._table.long_forms[shorts].tolist())
        statuses = knowledge.statuses
        usable = (longs >= 0) & (statuses[longs] <= (ACCEPTED if accepted_only else AUTOMATIC))
        if accepted_only:
            usable &= statuses[shorts] == ACCEPTED
        usable &= ~np.isin(shorts, knowledge.matched.rejected)
        pairs = zip(
            *(self._table.keys[rows[usable]].tolist() for rows in (shorts, longs)), strict=True
        )
        self._long_forms: dict[int, int] = {
            short: long for short, long in pairs if short not in self._index.by_key
        }
        # The long form of a long form would leave an abbreviation under no entry.
        self._long_forms = {s: k for s, k in self._long_forms.items() if k not in self._long_forms}
        self._abbreviations = set(self._table.keys[shorts].tolist())

    def lead(self, key: int) -> int:
        return self._long_forms.get(key, key)

    @cached_property
    def _shorts(self) -> dict[int, list[int]]:
        shorts = defaultdict(list)
        for short, long in self._long_forms.items():
            shorts[long].append(short)
        return dict(shorts)

    def build(self, subjects: Sequence[Shaped | int], known: dict[int, Term]) -> list[Concept]:
        own = [[s] if isinstance(s, int) else s.keys for s in subjects]
        groups = [[*keys, *(s for key in keys for s in self._shorts.get(key, ()))] for keys in own]
        rows = self._table.rows({key for keys in groups for key in keys} - known.keys())
        terms = {
            t.key: t for t in (*self._knowledge.supplied, *self._knowledge.terms(rows[rows >= 0]))
        }
        terms |= known
        ids = self._ids([terms[s] for s in subjects if isinstance(s, int)])
        counts = iter(self._counts([keys for keys in groups if len(keys) > 1]))
        result = []
        for subject, keys, group in zip(subjects, own, groups, strict=True):
            count = (
                next(counts) if len(group) > 1 else sum(terms[k].count for k in group if k in terms)
            )
            shorts = [terms[key] for key in group[len(keys) :]]
            if isinstance(subject, int):
                result.append(self._alone(terms[subject], ids[subject], shorts, count))
            else:
                result.append(self._shaped(subject, terms, shorts, count))
        return result

    def _ids(self, terms: Sequence[Term]) -> dict[int, str]:
        table = self._table
        rows = table.rows(term.key for term in terms)
        rows = rows[rows >= 0]
        verbs = set(table.keys[rows[are_verbs(self._knowledge.corpus, table, rows)]].tolist())
        found = term_ids(
            self._knowledge.state, [Named(t.key, t.text, t.key in verbs) for t in terms]
        )
        # A concept keeps its id when the term that gave it has left.
        return {
            term.key: known.id + "-1" * (known.id in self._index.by_id)
            for term, known in zip(terms, found, strict=True)
        }

    def _counts(self, groups: Sequence[Sequence[int]]) -> list[int]:
        """Count each group's occurrences, those inside another of the group apart."""
        owners = np.repeat(np.arange(len(groups)), [len(keys) for keys in groups])
        rows = self._table.rows(key for keys in groups for key in keys)
        owners, rows = owners[rows >= 0], rows[rows >= 0]
        if not len(rows):
            return [0] * len(groups)
        table = self._table
        found = table.occurrences(np.unique(rows))
        found = found[np.argsort(table.occurrence_terms[found], kind="stable")]
        sizes = table.counts[rows]
        found = found[ranges(np.searchsorted(table.occurrence_terms[found], rows), sizes)]
        owners = np.repeat(owners, sizes)
        starts = owners * len(self._knowledge.corpus) + table.occurrence_starts[found]
        kept = outermost_spans(starts, table.occurrence_lengths[found])
        counts: list[int] = np.bincount(owners[kept], minlength=len(groups)).tolist()
        return counts

    def _implied(self, term: Term, status: TermStatus) -> ConceptTerm:
        return ConceptTerm(
            term.text,
            self._language,
            status if term.status == "accepted" else "undecided",
            term.count,
            term.key in self._abbreviations,
            {},
            implied=True,
            key=term.key,
        )

    def _alone(self, term: Term, id: str, shorts: Sequence[Term], count: int) -> Concept:
        return Concept(
            id=id,
            name=term.preferred or term.text,
            status=term.status,
            usage="used" if count else "unused",
            count=count,
            terms=(
                self._implied(term, "preferred"),
                *(self._implied(s, "admitted") for s in shorts),
            ),
            definition=next(filter(None, (t.definition for t in (term, *shorts))), ""),
            note=term.note,
            lead=term,
        )

    def _shaped(
        self, concept: Shaped, terms: dict[int, Term], shorts: Sequence[Term], count: int
    ) -> Concept:
        fields, term_fields = termbase_fields(xml) if (xml := concept.cells.get(TBX)) else ({}, {})
        own = [
            ConceptTerm(
                label.text,
                label.language,
                cast(TermStatus, label.status),
                self._count(label, concept, terms),
                label.key in self._abbreviations,
                term_fields.get((label.language, label.text), {}),
                key=label.key,
            )
            for label in concept.labels
        ]
        own += [self._implied(short, "admitted") for short in shorts]
        first, lead = own[0], terms.get(own[0].key)
        usage: Usage = "deprecated only" if count else "unused"
        if any(term.count and term.status != "deprecated" for term in own):
            usage = "used"
        definition = self._index.definition(concept)
        subject_field = concept.cells.get(SUBJECT_FIELD, "")
        # The termbase's own definition and subject field are in their cells, perhaps edited since.
        names = ["definition", *(f"definition ({t.language})" for t in concept.labels if t.key)]
        brought = next((name for name in names if name in fields), "")
        if not fields.get(brought, "").startswith(f"{definition} · "):  # With its source.
            fields.pop(brought, None)
        fields = {n: v for n, v in fields.items() if n != "subjectField" and v != definition}
        fields |= {name: v for cell, v in concept.cells.items() if (name := parse_field(cell))}
        return Concept(
            id=concept.id,
            name=(lead and lead.preferred) or first.text,
            status=lead.status if lead else "candidate" if first.key else "accepted",
            usage=usage,
            count=count,
            terms=tuple(own),
            definition=definition,
            subject_field=subject_field,
            note=lead.note if lead else "",
            fields=fields,
            lead=lead,
            cells=concept.cells,
        )

    def _count(self, label: Label, concept: Shaped, terms: dict[int, Term]) -> int:
        """Where one spelling of a term is deprecated and another is not, count them apart."""
        total = terms[label.key].count if label.key in terms else 0
        alike = [other for other in concept.labels if other.key == label.key]
        barred = [other.text for other in alike if other.status == "deprecated"]
        if not total or len(barred) in (0, len(alike)):
            return total
        table = self._table
        found = table.occurrences(table.rows([label.key]))
        texts = self._knowledge.corpus.texts(
            table.occurrence_starts[found], table.occurrence_lengths[found]
        )
        nearest = [spelt_as(text, [other.text for other in alike]) for text in texts]
        if label.status == "deprecated":
            return nearest.count(label.text)
        return sum(text not in barred for text in nearest)


def spelt_as(written: str, spellings: Sequence[str]) -> str:
    """Return which of a term's spellings an occurrence has, plurals and sentence capitals aside.

    >>> spelt_as("E-mails", ["email", "e-mail"])
    'e-mail'
    """
    for text in (written, written[0].lower() + written[1:], written.lower()):
        if fitting := [spelling for spelling in spellings if text.startswith(spelling)]:
            return max(fitting, key=len)
    return ""
