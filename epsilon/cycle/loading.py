"""Turn the rows and arrays of the record back into the parts of a state, each on first use."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, lru_cache, partial
from itertools import chain
from typing import Any

import numpy as np

from epsilon.cycle.recording import CATEGORY_NAMES, KIND_NAMES, TEXT_ARRAYS
from epsilon.errors import EpsilonError
from epsilon.kb.store import Store
from epsilon.knowledge.lineage import Version
from epsilon.knowledge.record import Rows
from epsilon.knowledge.state import Classes, Descriptions, Senses
from epsilon.language import Analysis, Language
from epsilon.stages import Part, provides
from epsilon.text.classes import Grouping, Member
from epsilon.text.columns import Cell
from epsilon.text.corpus import Corpus
from epsilon.text.hashing import as_keys
from epsilon.text.pseudotext import PseudoText
from epsilon.text.terms import DTYPES, Terms, keys_of_spans
from epsilon.text.types import Ints
from epsilon.vocabulary.corpus import word_columns
from epsilon.workers import together

TABLES_KEPT = 200
"""Of one version each: a few branches' worth, so that related versions are read once."""
_TERM_COLUMNS = {
    "starts": "start",
    "lengths": "length",
    "counts": "count",
    "scores": "score",
    "listed": "proposed",
    "automatic": "automatic",
    "cycles": "cycle",
    "evidence_named": "named",
    "evidence_split": "split",
}
_TERM_FIELDS = ("id", "term", "verb", "long_form", *_TERM_COLUMNS.values())
_DTYPES = DTYPES | {"evidence_named": bool, "evidence_split": np.uint8}
_ROW_NUMBERS = ("long_forms", "evidence_witness")
"""The columns of kept candidates that name another by its row, counting from 1."""


class Loader:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.rows = lru_cache(TABLES_KEPT)(store.record.rows)

    def lazily(self, load: Callable[[], Any]) -> Cell:
        """Return a cell that says so if the rows behind it do not fit together."""

        def fetch() -> Any:
            try:
                return load()
            except (LookupError, ValueError) as error:
                cause = f"The record in {self.store.database.path} is damaged."
                raise EpsilonError(cause, "`epsilon check` says where.") from error

        return Cell(fetch)

    def arrays(self, version: Version, prefix: str) -> dict[str, Cell]:
        found = self.store.record.arrays(version.id).items()
        return {n.removeprefix(f"{prefix}."): c for n, c in found if n.startswith(f"{prefix}.")}

    def words(self, root: Version, language: Language) -> dict[str, Cell]:
        """Return the columns that a corpus has for each word and each document."""

        def load() -> dict[str, Cell]:
            rows = self.store.record.rows("words", root.id)
            documents = self.store.record.rows("root_documents", root.id)
            phrases = self.store.record.rows("phrase_stems", root.id)
            numbers = {name: number for number, name in enumerate(CATEGORY_NAMES)}
            analysis = Analysis(
                lemmas=list(rows["lemma"]),
                stems=list(rows["stem"]),
                categories=np.array([numbers[name] for name in rows["category"]], np.uint8),
                plural=np.array(rows["plural"], bool),
                agreement=np.array(rows["agreement"], np.uint8),
                frequencies=np.array(rows["frequency"], np.float32),
            )
            counts = np.array(rows["count"], np.int32)
            return Corpus(
                **word_columns(language, list(rows["form"]), rows["tag"], counts, analysis),
                paths=list(documents["path"]),
                digests=list(documents["digest"]),
                phrase_stems=dict(zip(phrases["phrase"], phrases["stem"], strict=True)),
            ).cells

        cells: dict[str, Cell] = self.lazily(load).get()
        return cells

    def kept_candidates(self, version: Version, corpus: Corpus) -> Terms | None:
        """Return the candidates that the record has, because no method can make them again."""
        cells = self.arrays(version, "candidates")
        if not cells:
            return None
        verbs = cells.pop("verbs").get()
        keys = keys_of_spans(corpus, cells["starts"].get(), cells["lengths"].get(), verbs)

        def as_keys_of(rows: Cell) -> Cell:
            return Cell(lambda: np.append(np.uint64(0), keys)[rows.get()])

        cells |= {name: as_keys_of(cells[name]) for name in _ROW_NUMBERS if name in cells}
        return Terms.unapplied(keys=keys, **cells).sorted()


class Branch:
    """What the record holds of a version and its ancestors."""

    def __init__(self, loader: Loader, versions: Sequence[Version], corpus: Corpus) -> None:
        self._loader, self._versions, self._corpus = loader, versions, corpus
        self._adding = [v for v in versions if provides(v.stage, Part.TERMS | Part.CLASSES)]
        self._classifying = [v for v in versions if provides(v.stage, Part.CLASSES)]
        self._applying = [v for v in self._classifying if v.id >= 0]

    def _rows(self, columns: tuple[str, ...], *tables: str) -> Rows:
        """Return the rows of all the versions, the oldest first."""
        parts = [self._loader.rows(t, v.id, columns) for v in self._adding for t in tables]
        return {name: list(chain.from_iterable(p[name] for p in parts)) for name in columns}

    def _lazily(self, **loads: Callable[[], Any]) -> dict[str, Cell]:
        return {name: self._loader.lazily(load) for name, load in loads.items()}

    @cached_property
    def _term_rows(self) -> tuple[Rows, Ints, Ints]:
        """All rows of terms, the place of each term's latest, and its key: in order of key."""
        rows, _ = together(
            lambda: self._rows(_TERM_FIELDS, "terms", "cited_terms"), lambda: self._corpus.words
        )
        latest = np.fromiter({id: n for n, id in enumerate(rows["id"])}.values(), np.int32)
        starts, lengths, verbs = (
            np.array(rows[name], dtype)[latest]
            for name, dtype in (("start", np.int32), ("length", np.uint8), ("verb", bool))
        )
        keys = keys_of_spans(self._corpus, starts, lengths, verbs)
        order = np.argsort(keys)
        return rows, latest[order], keys[order]

    def _by_key(self, column: str) -> dict[int, Any]:
        rows, latest, keys = self._term_rows
        return dict(zip(keys.tolist(), map(rows[column].__getitem__, latest.tolist()), strict=True))

    @cached_property
    def _keys(self) -> dict[str | None, int]:
        """By id. No term has the key 0."""
        return {None: 0} | {id: key for key, id in self._by_key("id").items()}

    def terms(self) -> Terms:
        """Return the terms on record, as yet without their senses."""

        def column(name: str) -> Ints:
            rows, latest, _ = self._term_rows
            return np.array(rows[_TERM_COLUMNS[name]], _DTYPES[name])[latest]

        return Terms(
            **self._lazily(
                **{name: partial(column, name) for name in _TERM_COLUMNS},
                keys=lambda: self._term_rows[2],
                long_forms=lambda: as_keys(
                    map(self._keys.__getitem__, self._by_key("long_form").values())
                ),
                occurrence_starts=partial(self._occurrences, "starts"),
                occurrence_lengths=partial(self._occurrences, "lengths"),
                occurrence_terms=self._occurrence_terms,
                occurrence_senses=lambda: np.zeros(self._occurrences("counts").sum(), np.uint8),
            )
        )

    @cached_property
    def _occurrence_arrays(self) -> list[dict[str, Cell]]:
        found = (self._loader.arrays(version, "occurrences") for version in self._adding)
        return [arrays for arrays in found if arrays]

    def _occurrences(self, name: str) -> Ints:
        nothing = np.zeros(0, np.uint8 if name == "lengths" else np.int32)
        return np.concatenate([nothing, *(some[name].get() for some in self._occurrence_arrays)])

    def _occurrence_terms(self) -> Ints:
        ids = chain.from_iterable(some["term_ids"].get() for some in self._occurrence_arrays)
        rows = np.searchsorted(self._term_rows[2], as_keys(map(self._keys.__getitem__, ids)))
        return np.repeat(rows.astype(np.int32), self._occurrences("counts"))

    def with_senses(self, terms: Terms) -> Terms:
        """Return a table that has the terms on record, with the sense of each occurrence."""

        def load() -> Ints:
            senses = np.zeros(len(terms.occurrence_terms), np.uint8)
            if counts := self._sense_counts:
                found = terms.occurrences_in_order(terms.rows(counts))
                senses[found] = self._sense_arrays["occurrences"].get()
            return senses

        return terms.replace(occurrence_senses=self._loader.lazily(load))

    @cached_property
    def _sense_version(self) -> Version | None:
        deciding = (
            v for v in self._classifying[::-1] if self._loader.rows("senses", v.id)["sense"]
        )
        return next(deciding, None)

    @cached_property
    def _sense_arrays(self) -> Mapping[str, Cell]:
        return self._loader.arrays(self._sense_version, "senses") if self._sense_version else {}

    @cached_property
    def _sense_counts(self) -> dict[int, list[int]]:
        counts = defaultdict(list)
        if self._sense_version:
            rows = self._loader.rows("senses", self._sense_version.id)
            for id, count in zip(rows["term_id"], rows["count"], strict=True):
                counts[self._keys[id]].append(count)
        return dict(counts)

    def senses(self) -> Senses:
        if self._sense_version is None:
            return Senses.none()

        def array(name: str) -> Any:
            return self._sense_arrays[name].get()

        return Senses(
            **self._lazily(
                counts=lambda: self._sense_counts,
                exemplars=partial(array, "exemplars"),
                exemplar_keys=lambda: as_keys(map(self._keys.__getitem__, array("exemplar_terms"))),
                exemplar_senses=partial(array, "exemplar_senses"),
            )
        )

    def _members(self, table: str, owner: str, version: Version) -> dict[Any, frozenset[Member]]:
        rows = self._loader.rows(table, version.id, (owner, "term_id", "sense"))
        pairs = zip(map(self._keys.__getitem__, rows["term_id"]), rows["sense"], strict=True)
        members = defaultdict(list)
        for name, member in zip(rows[owner], map(_as_member, pairs), strict=True):
            members[name].append(member)
        return {name: frozenset(some) for name, some in members.items()}

    def _proposed(self) -> list[Grouping]:
        proposed = []
        for version in self._classifying:
            members = self._members("proposed_members", "number", version)
            proposed += [
                Grouping(members[number], version.cycle, score, kind=self._keys[kind])
                for number, score, kind in zip(
                    *self._loader.rows("proposed_classes", version.id).values(), strict=True
                )
            ]
        return proposed

    @cached_property
    def _applied(self) -> list[tuple[Grouping, str]]:
        """Each class with its label, in order of id."""
        if not self._applying:
            return []
        version, columns = self._applying[-1], ("id", "label", "cycle", "score", "kind")
        members = self._members("members", "class_id", version)
        return [
            (Grouping(members[id], cycle, score, id, self._keys[kind]), label)
            for id, label, cycle, score, kind in zip(
                *self._loader.rows("classes", version.id, columns).values(), strict=True
            )
        ]

    def classes(self) -> Classes:
        return Classes(
            automatic_cycles=[version.cycle for version in self._applying if version.automatic],
            decided=any(version.inputs["last verdict"] != "0" for version in self._applying[-1:]),
            **self._lazily(
                proposed=self._proposed, applied=lambda: [grouping for grouping, _ in self._applied]
            ),
        )

    def _variants(self) -> dict[int, tuple[str, ...]]:
        spellings: dict[str, list[str]] = {id: [] for id in self._rows(("id",), "terms")["id"]}
        rows = self._rows(("term_id", "spelling"), "variants")
        for id, spelling in zip(rows["term_id"], rows["spelling"], strict=True):
            spellings[id].append(spelling)
        return {self._keys[id]: tuple(some) for id, some in spellings.items()}

    def descriptions(self) -> Descriptions:
        record = self._loader.store.record
        ids = self._loader.lazily(partial(self._by_key, "id"))

        def reasons(key: int) -> list[str]:
            compounding = (v for v in self._versions if provides(v.stage, Part.TERMS))
            found = (record.rows("reasons", v.id, ["reason"], ids.get()[key]) for v in compounding)
            return [reason for rows in found for reason in rows["reason"]]

        return Descriptions(
            ids=ids,
            reasons=reasons,
            given_ids=record.term_ids,
            **self._lazily(
                texts=partial(self._by_key, "term"),
                variants=self._variants,
                classes=lambda: {c.members: (c.id, label) for c, label in self._applied},
            ),
        )

    def text(self, later: Sequence[Version]) -> PseudoText:
        """Return the pseudo-text after some more versions, which added no terms or classes."""
        versions = [*self._versions, *later]
        arrays = self._loader.arrays(versions[-1], "text")
        if arrays.keys() != set(TEXT_ARRAYS):
            raise self._loader.store.database.missing_part()

        def column(name: str, dtype: type, numbers: Callable[[], Mapping[Any, int]] | None) -> Ints:
            parts = (self._loader.rows("pseudo_words", v.id)[name] for v in versions)
            values = chain.from_iterable(parts)
            return np.fromiter(map(numbers().__getitem__, values) if numbers else values, dtype)

        def classes() -> dict[str | None, int]:
            return {id or None: number for number, id in enumerate(arrays["class_ids"].get())}

        return PseudoText(
            **arrays,
            **self._lazily(
                kinds=partial(column, "kind", np.uint8, lambda: _KINDS),
                terms=partial(column, "term_id", np.uint64, lambda: self._keys),
                classes=partial(column, "class_id", np.int32, classes),
                subclasses=partial(column, "subclass_id", np.int32, classes),
                senses=partial(column, "sense", np.uint8, None),
            ),
        )


_KINDS = {name: number for number, name in enumerate(KIND_NAMES)}
_as_member = partial(tuple.__new__, Member)
"""Several times faster than `Member._make`, for the tens of thousands in a taxonomy."""
