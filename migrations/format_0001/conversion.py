"""Write what a snapshot holds beyond its parent's as the rows and arrays of format 0002."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from sqlalchemy import Connection

from . import blobs, wording
from .snapshots import CATEGORIES, Corpus, Part, Terms, term_id

Parts = Mapping[tuple[str, bool], tuple[str | None, str | None]]
"""The two parts of each compound, by its spelling and whether it is a verb."""
_KINDS = ("compound", "member", "class")


class Snapshot(NamedTuple):
    corpus: Corpus
    text: Part
    terms: Terms
    notes: Part


class _Status(NamedTuple):
    """What a later version may say otherwise of a term."""

    score: float
    cycle: int
    automatic: bool
    proposed: bool
    long_form: str | None


class Recorded(NamedTuple):
    """What has been written of a version and its ancestors."""

    terms: Mapping[int, _Status] = {}
    pseudo_words: int = 0
    senses: Sequence[list[int]] = []


def insert(connection: Connection, table: str, rows: Iterable[Sequence[Any]]) -> None:
    if given := list(map(tuple, rows)):
        marks = ", ".join("?" * len(given[0]))
        connection.exec_driver_sql(f"INSERT INTO {table} VALUES ({marks})", given)


def add_ids(connection: Connection, terms: Terms, rows: Sequence[int]) -> None:
    if rows:
        connection.exec_driver_sql(
            "INSERT OR IGNORE INTO term_ids (id, term, verb) VALUES (?, ?, ?)",
            [(term_id(terms.keys[row]), terms.text(row), bool(terms.verbs[row])) for row in rows],
        )


class Conversion:
    def __init__(self, connection: Connection, version: int, snapshot: Snapshot) -> None:
        self._connection, self._version = connection, version
        self._corpus, self._text, self._terms, self._notes = snapshot

    def root(self) -> Recorded:
        corpus = self._corpus
        documents = zip(corpus.paths, corpus.digests, strict=True)
        self._rows("root_documents", ((n, *document) for n, document in enumerate(documents)))
        columns = (
            range(len(corpus.forms)),
            corpus.forms,
            [corpus.tagset[tag] for tag in corpus.tags.tolist()],
            corpus.lemmas,
            corpus.counts.tolist(),
            corpus.stems,
            [CATEGORIES[category] for category in corpus.categories.tolist()],
            corpus.plural.tolist(),
            corpus.agreement.tolist(),
            corpus.frequencies.tolist(),
        )
        self._rows("words", zip(*columns, strict=True))
        self._keep("tokens", corpus, "words", "starts", "widths", "gaps", "sentences", "documents")
        return Recorded(pseudo_words=self._pseudo_text(0))

    def stage(self, name: str, cycle: int, before: Recorded, parts: Parts) -> Recorded:
        terms, senses = before.terms, before.senses
        if name != "replacement":
            terms = self._changed_terms(before.terms, parts)
        if name == "compound":
            self._candidates()
        if name == "classify":
            self._proposals(cycle)
            if self._version >= 0:
                self._classes()
            if senses != self._notes.sense_counts:
                senses = self._senses()
        return Recorded(terms, self._pseudo_text(before.pseudo_words), senses)

    def _rows(self, table: str, rows: Iterable[Sequence[Any]]) -> None:
        insert(self._connection, table, ((self._version, *row) for row in rows))

    def _keep(self, prefix: str, part: Part, *names: str) -> None:
        self._rows("arrays", ((f"{prefix}.{name}", part.blobs[name]) for name in names))

    def _arrays(self, prefix: str, **values: np.ndarray | list[str]) -> None:
        digests = {name: blobs.write(self._connection, value) for name, value in values.items()}
        self._rows("arrays", ((f"{prefix}.{name}", digest) for name, digest in digests.items()))

    def _pseudo_text(self, first: int) -> int:
        text, terms = self._text, self._terms
        self._keep("text", text, "starts", "lengths", "symbols", "class_ids")
        rows = terms.rows(filter(None, text.terms[first:].tolist()))
        named = {int(terms.keys[row]): (term_id(terms.keys[row]), terms.text(row)) for row in rows}
        columns = text.kinds, text.terms, text.classes, text.subclasses, text.senses
        new = zip(*(column[first:].tolist() for column in columns), strict=True)
        ids = [id or None for id in text.class_ids]
        self._rows(
            "pseudo_words",
            (
                (n, _KINDS[kind], *(named[key] if key else (None, None)), ids[own], ids[sub], sense)
                for n, (kind, key, own, sub, sense) in enumerate(new, first + 1)
            ),
        )
        return len(text.kinds)

    def _wanted(self) -> set[int]:
        """Return the keys of the terms that a version must be able to show."""
        terms, notes = self._terms, self._notes
        accepted = set(terms.keys[(terms.cycles > 0) | terms.automatic].tolist())
        keys = accepted | set(terms.keys[terms.evidence("named") > 0].tolist())
        keys.update(key for key, *_ in notes.sense_counts)
        for members, *_, kind in [*notes.proposals, *notes.classes]:
            keys.update([key for key, _ in members], [kind] if kind else [])
        return keys.union(*(pair for pair in notes.abbreviations if accepted.intersection(pair)))

    def _changed_terms(self, before: Mapping[int, _Status], parts: Parts) -> dict[int, _Status]:
        terms, wanted = self._terms, self._wanted() | before.keys()
        long_forms = {s: term_id(long) for s, long in self._notes.abbreviations if long in wanted}
        keys = sorted(wanted)
        rows = dict(zip(keys, terms.rows(keys), strict=True))
        columns = terms.scores, terms.cycles, terms.automatic, terms.listed
        values = (column[list(rows.values())].tolist() for column in columns)
        now = dict(zip(keys, map(_Status, *values, map(long_forms.get, keys)), strict=True))
        changed = [key for key in keys if now[key] != before.get(key)]
        applied = {k for k in changed if now[k].cycle and not (k in before and before[k].cycle)}
        first = [rows[key] for key in changed if key not in before]
        add_ids(self._connection, terms, first)

        def described(key: int) -> tuple[Any, ...]:
            row = rows[key]
            text, verb = terms.text(row), bool(terms.verbs[row])
            # The release chose a compound's parts anew each time, so no split is fixed here.
            return (
                *(term_id(key), text, verb, int(terms.counts[row]), *now[key][:-1]),
                *(bool(terms.evidence("named")[row]), *terms.span(row), 0),
                *(parts[text, verb] if key in applied else (None, None)),
                now[key].long_form,
            )

        self._rows("terms", map(described, sorted(applied)))
        self._rows("cited_terms", (described(key) for key in changed if key not in applied))
        self._explain([rows[key] for key in sorted(applied)], parts)
        if first:
            found = terms.occurrences(first)
            self._arrays(
                "occurrences",
                term_ids=[term_id(terms.keys[row]) for row in first],
                counts=terms.counts[first],
                starts=terms.occurrence_starts[found],
                lengths=terms.occurrence_lengths[found],
            )
        return now

    def _explain(self, rows: list[int], parts: Parts) -> None:
        terms = self._terms
        reasons = {r: wording.reasons(terms, r, parts[terms.text(r), terms.verbs[r]]) for r in rows}
        for table, said in (("variants", wording.variants(terms, rows)), ("reasons", reasons)):
            self._rows(
                table,
                ((term_id(terms.keys[r]), *item) for r in rows for item in enumerate(said[r], 1)),
            )

    def _candidates(self) -> None:
        """Keep the undecided candidates too, as no later method can make them again."""
        terms = self._terms
        evidence = {name for name in terms.blobs if name.startswith("evidence_")}
        self._keep(
            "candidates",
            terms,
            *("starts", "lengths", "counts", "scores", "listed"),
            *("occurrence_starts", "occurrence_lengths", "occurrence_terms"),
            *(evidence - {"evidence_witness"}),
        )
        linked = {"long_forms": np.zeros(len(terms.keys), np.uint64)}
        for short, long in self._notes.abbreviations:
            linked["long_forms"][terms.rows([short])] = long
        if "evidence_witness" in evidence:
            linked["evidence_witness"] = terms.evidence_witness
        numbers = {
            name: np.where(keys > 0, np.searchsorted(terms.keys, keys) + 1, 0).astype(np.int32)
            for name, keys in linked.items()
        }
        self._arrays("candidates", verbs=terms.verbs, **numbers)

    def _proposals(self, cycle: int) -> None:
        own = list(enumerate((p for p in self._notes.proposals if p[1] == cycle), 1))
        self._rows(
            "proposed_classes",
            ((n, score, term_id(kind) if kind else None) for n, (_, _, score, _, kind) in own),
        )
        self._rows(
            "proposed_members",
            ((n, term_id(key), sense) for n, (members, *_) in own for key, sense in members),
        )

    def _classes(self) -> None:
        terms = self._terms
        kinds = {str(members): kind for members, *_, kind in self._notes.proposals if kind}
        query = "SELECT id, parent FROM old_classes WHERE version = ?"
        parents = {
            r.id: r.parent for r in self._connection.exec_driver_sql(query, (self._version,))
        }
        class_rows, member_rows = [], []
        for members, cycle, score, id, own_kind in self._notes.classes:
            kind = own_kind or kinds.get(str(members), 0)
            rows = terms.rows(key for key, _ in members)
            shown = sorted(
                (-terms.counts[row], terms.text(row), sense, row)
                for row, (_, sense) in zip(rows, members, strict=True)
            )
            name = terms.text(*terms.rows([kind])) if kind else None
            label = wording.label(terms, list(dict.fromkeys(row for *_, row in shown)), name)
            class_rows.append((id, label, parents[id], cycle, score, name and term_id(kind)))
            member_rows += [
                (id, position, term_id(terms.keys[row]), text, sense)
                for position, (_, text, sense, row) in enumerate(shown, 1)
            ]
        self._rows("classes", class_rows)
        self._rows("members", member_rows)

    def _senses(self) -> list[list[int]]:
        terms, notes = self._terms, self._notes
        counts: list[list[int]] = notes.sense_counts
        self._rows(
            "senses", ((term_id(key), *pair) for key, *own in counts for pair in enumerate(own, 1))
        )
        found = np.sort(terms.occurrences(terms.rows(key for key, *_ in counts)))
        found = found[np.lexsort((terms.occurrence_lengths[found], terms.occurrence_starts[found]))]
        self._keep("senses", notes, "exemplars", "exemplar_senses")
        self._arrays(
            "senses",
            occurrences=terms.occurrence_senses[found],
            exemplar_terms=list(map(term_id, notes.exemplar_keys.tolist())),
        )
        return counts
