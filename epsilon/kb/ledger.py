"""What each version adds, as ordinary rows for people who query the file with SQL."""

from collections.abc import Iterable
from itertools import repeat
from typing import Any

import numpy as np
from sqlalchemy import Connection, Table

from epsilon.kb import schema
from epsilon.kb.database import insert_rows
from epsilon.stages.base import State
from epsilon.stages.compound.structure import splits
from epsilon.text.classes import parents
from epsilon.text.pseudotext import Kind
from epsilon.text.terms import are_verbs
from epsilon.text.types import Ints

Columns = list[Iterable[Any]]
Entries = dict[Table, Columns]


def entries(state: State, parent: State | None) -> Entries:
    if parent is None:
        corpus = state.corpus
        tags = [corpus.tagset[tag] for tag in corpus.tags.tolist()]
        numbers = range(len(tags))
        return {schema.words: [numbers, corpus.forms, tags, corpus.lemmas, corpus.counts.tolist()]}
    result = {schema.pseudo_words: _pseudo_words(state, len(parent.text.kinds))}
    if state.terms.cells["cycles"] is not parent.terms.cells["cycles"]:
        earlier = parent.terms.keys[parent.terms.cycles > 0]
        rows = np.flatnonzero(state.terms.cycles)
        result[schema.terms] = _terms(state, rows[~np.isin(state.terms.keys[rows], earlier)])
    if state.notes.cells["classes"] is not parent.notes.cells["classes"]:
        result |= _classes(state)
    return result


def record(connection: Connection, version: int, new: Entries) -> None:
    for table, columns in new.items():
        if columns:
            insert_rows(connection, table, list(zip(repeat(version), *columns)))


def _texts(state: State, rows: Ints) -> list[str]:
    return state.corpus.texts(state.terms.starts[rows], state.terms.lengths[rows])


def _pseudo_words(state: State, first: int) -> Columns:
    text, new = state.text, slice(first, None)
    rows = state.terms.rows(text.terms[new].tolist())
    names = iter(_texts(state, rows[rows >= 0]))
    kinds = [kind.name.lower() for kind in Kind]
    return [
        range(first + 1, len(text.kinds) + 1),
        [kinds[kind] for kind in text.kinds[new].tolist()],
        [next(names) if row >= 0 else None for row in rows.tolist()],
        [text.class_ids[number] or None for number in text.classes[new].tolist()],
        [text.class_ids[number] or None for number in text.subclasses[new].tolist()],
        text.senses[new].tolist(),
    ]


def _terms(state: State, rows: Ints) -> Columns:
    corpus, terms = state.corpus, state.terms
    starts, lengths = terms.starts[rows], terms.lengths[rows]
    cuts = splits(state, rows)
    return [
        _texts(state, rows),
        are_verbs(corpus, terms, rows).tolist(),
        terms.counts[rows].tolist(),
        terms.scores[rows].astype(float).round(4).tolist(),
        [part or None for part in corpus.texts(starts, cuts)],
        [part or None for part in corpus.texts(starts + cuts, (lengths - cuts) * (cuts > 0))],
    ]


def _classes(state: State) -> Entries:
    classes = state.notes.applied
    above = [None if place is None else classes[place].id for place in parents(classes)]
    members = [(c.id, *pair) for c in classes for pair in enumerate(sorted(c.members), 1)]
    return {
        schema.classes: [
            [c.id for c in classes],
            above,
            [c.cycle for c in classes],
            [c.score for c in classes],
        ],
        schema.members: [
            [name for name, _, _ in members],
            [position for _, position, _ in members],
            _texts(state, state.terms.rows(member.key for _, _, member in members)),
            [member.sense for _, _, member in members],
        ],
    }
