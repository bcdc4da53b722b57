"""How a term, a class or a sentence came to be as it is."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from epsilon.knowledge.lineage import Version
from epsilon.knowledge.models import Entry, Line, Location, Reason, Term, TermClass
from epsilon.knowledge.verdicts import Verdict
from epsilon.text.arrays import find
from epsilon.text.structure import span_splits, splits
from epsilon.views.class_reasons import class_reasons
from epsilon.views.concordance import hits_of, sample
from epsilon.views.entries import entries
from epsilon.views.rendering import Piece
from epsilon.views.term_reasons import term_reasons
from epsilon.views.view import Knowledge

SOURCE_LINES = 5


@dataclass(frozen=True)
class Derivation:
    """A compound and its parts, down to words."""

    text: str
    tag: str
    term: Term | None
    """Where the part is a candidate itself."""
    parts: tuple["Derivation", ...] = ()

    def tree(self) -> Any:
        """Return the derivation as an `nltk.Tree`."""
        from nltk import Tree

        return Tree(self.tag, [part.tree() for part in self.parts] or [self.text])


@dataclass(frozen=True)
class Event:
    version: Version
    text: str


@dataclass(frozen=True)
class TermTrace:
    entry: Entry
    reasons: tuple[str, ...]
    derivation: Derivation | None
    events: tuple[Event, ...]
    classes: tuple[TermClass, ...]
    verdicts: tuple[Verdict, ...]
    lines: tuple[Line, ...]


@dataclass(frozen=True)
class ClassTrace:
    subject: TermClass
    parent: TermClass | None
    reasons: tuple[Reason, ...]
    events: tuple[Event, ...]
    verdicts: tuple[Verdict, ...]


@dataclass(frozen=True)
class SentenceTrace:
    location: Location
    versions: tuple[tuple[Version, tuple[tuple[Piece, ...], ...]], ...]
    """The sentences at that place, in each version from the root to the head."""


def trace_term(
    knowledge: Knowledge, row: int, chain: Sequence[Version], verdicts: Sequence[Verdict]
) -> TermTrace:
    table, rows = knowledge.table, np.array([row])
    [term] = knowledge.terms(rows)
    classes = knowledge.taxonomy.holding(term.key)
    spans = hits_of(table, table.occurrences(rows))
    events = _events(
        chain, "compound", term.cycle, "fused" if table.lengths[row] > 1 else "applied"
    )
    for holder in classes:
        events += _class_events(knowledge, chain, holder)
    cut = int(splits(knowledge.corpus, table, rows)[0])
    return TermTrace(
        entries(knowledge, [term])[0],
        term_reasons(knowledge.state, rows)[0],
        _derive(knowledge, int(table.starts[row]), int(table.lengths[row]), cut),
        tuple(sorted(events, key=lambda event: event.version.id)),
        tuple(classes),
        verdicts_on(knowledge, term, verdicts),
        tuple(sample(knowledge, spans, SOURCE_LINES)),
    )


def verdicts_on(
    knowledge: Knowledge, term: Term, verdicts: Sequence[Verdict]
) -> tuple[Verdict, ...]:
    keys = knowledge.state.lookup.keys

    concept = knowledge.concepts.of(term.key)

    def bears(verdict: Verdict) -> bool:
        details = verdict.details
        texts = (
            [verdict.text]
            if verdict.subject == "term"
            else [*details.get("spellings", ()), *details.get("terms", ())]
        )
        on_concept = concept is not None and concept.name in details.get("changes", ())
        return on_concept or any(term.key in keys(text) for text in texts)

    return tuple(filter(bears, verdicts))


def trace_class(
    knowledge: Knowledge, subject: TermClass, chain: Sequence[Version], verdicts: Sequence[Verdict]
) -> ClassTrace:
    return ClassTrace(
        subject,
        knowledge.taxonomy.parent(subject.id),
        tuple(class_reasons(knowledge, [subject], 8)[0]),
        tuple(_class_events(knowledge, chain, subject)),
        tuple(v for v in verdicts if subject.id in v.details.get("classes", ())),
    )


def _class_events(knowledge: Knowledge, chain: Sequence[Version], holder: TermClass) -> list[Event]:
    cycle = next((c.cycle for c in knowledge.state.classes.applied if c.id == holder.id), None)
    return [
        *_events(chain, "classify", cycle, f"marked as {{{holder.id}}}"),
        *_events(chain, "replacement", cycle, f"replaced by {{{holder.id}}}"),
    ]


def _events(chain: Sequence[Version], stage: str, cycle: int | None, text: str) -> list[Event]:
    return [Event(v, text) for v in chain if (v.stage, v.cycle) == (stage, cycle)]


def _derive(knowledge: Knowledge, start: int, length: int, cut: int | None = None) -> Derivation:
    corpus, table = knowledge.corpus, knowledge.table
    starts, lengths = np.array([start], np.int32), np.array([length])
    rows = find(table.keys, corpus.keys(starts, lengths))
    known = rows[0] >= 0 and (table.listed[rows[0]] or table.cycles[rows[0]])
    tag = corpus.tagset[corpus.tags[corpus.head_words(starts, lengths)[0]]]
    parts: tuple[Derivation, ...] = ()
    if length > 1:
        same = known and table.lengths[rows[0]] == length
        cut = cut or int(
            (splits(corpus, table, rows) if same else span_splits(corpus, table, starts, lengths))[
                0
            ]
        )
        parts = _derive(knowledge, start, cut), _derive(knowledge, start + cut, length - cut)
    return Derivation(
        corpus.text(start, start + length), tag, knowledge.terms(rows)[0] if known else None, parts
    )


def trace_supplied(knowledge: Knowledge, text: str, verdicts: Sequence[Verdict]) -> TermTrace:
    """Trace a term that the specialist named and the corpus lacks."""
    keys = knowledge.state.lookup.keys(text)
    term = next((term for term in knowledge.supplied if term.key in keys), None)
    if term is None:
        raise knowledge.unknown(text)
    reasons = ("- it does not occur in the corpus",)
    return TermTrace(
        entries(knowledge, [term])[0],
        reasons,
        None,
        (),
        (),
        verdicts_on(knowledge, term, verdicts),
        (),
    )
