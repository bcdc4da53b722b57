"""Results that can be made again. Losing them costs time alone, so failing to keep them is fine."""

import json
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

from sqlalchemy import Connection, select
from sqlalchemy.exc import IntegrityError

from epsilon.errors import EpsilonError
from epsilon.kb import blobs
from epsilon.kb.database import Database, insert_rows
from epsilon.kb.schema import CACHE_TABLES, cache, cache_blobs, facts
from epsilon.knowledge.facts import Fact
from epsilon.text.columns import Cell

_NOT_KEPT = EpsilonError, IntegrityError
"""The file is read-only or full, or the version has been pruned meanwhile."""
_FACT_FIELDS = [c for c in facts.c if c.name not in ("version", "number", "method")]


class Cache:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._cells: WeakValueDictionary[str, Cell] = WeakValueDictionary()

    def get(self, key: str, remake: Callable[[], Mapping[str, Cell]]) -> dict[str, Cell] | None:
        """Return an entry's columns. One that is lost before it is read comes from `remake`."""
        with self._database.read() as connection:
            digests = connection.scalar(select(cache.c["columns"]).where(cache.c.key == key))
            wanted = set((digests or {}).values())
            if not wanted or blobs.stored(connection, cache_blobs, wanted) != wanted:
                return None

        def read(name: str, digest: str) -> Any:
            try:
                return blobs.read(self._database, cache_blobs, digest)
            except EpsilonError:
                with suppress(*_NOT_KEPT), self._database.write() as connection:
                    connection.execute(cache_blobs.delete().where(cache_blobs.c.digest == digest))
                return remake()[name].get()

        return {
            name: self._cells.setdefault(digest, Cell(partial(read, name, digest), digest=digest))
            for name, digest in digests.items()
        }

    def put(self, key: str, version: int, method: str, cells: Mapping[str, Cell]) -> None:
        """Keep columns for as long as the version that they were made from."""
        packed = blobs.pack(cells)
        with suppress(*_NOT_KEPT), self._database.write() as connection:
            digests = blobs.save(connection, cache_blobs, packed)
            entry = {"key": key, "version": version, "method": method, "columns": digests}
            connection.execute(cache.insert().prefix_with("OR REPLACE"), entry)

    def facts(
        self, version: int, method: str, words: Sequence[str] | None, measure: str | None
    ) -> list[Fact] | None:
        """Return some of a version's lexicon facts, or None if a method's are not here."""
        query = select(*_FACT_FIELDS).where(facts.c.version == version).order_by(facts.c.number)
        if words is not None:
            query = query.where(facts.c.word.in_(words))
        if measure is not None:
            query = query.where(facts.c.measure == measure)
        with self._database.read() as connection:
            made_by = select(facts.c.method).where(facts.c.version == version).limit(1)
            if connection.scalar(made_by) != method:
                return None
            rows = connection.execute(query).mappings()
            return [Fact(**{**r, "examples": tuple(map(tuple, r["examples"]))}) for r in rows]

    def put_facts(self, version: int, method: str, found: Sequence[Fact]) -> None:
        rows = (tuple(getattr(fact, column.name) for column in _FACT_FIELDS) for fact in found)
        numbered = [
            (version, number, *plain, json.dumps(figures), json.dumps(examples), method)
            for number, (*plain, figures, examples) in enumerate(rows)
        ]
        with suppress(*_NOT_KEPT), self._database.write() as connection:
            connection.execute(facts.delete().where(facts.c.version == version))
            insert_rows(connection, facts, numbered)

    def empty(self) -> None:
        with self._database.write() as connection:
            for table in CACHE_TABLES:
                connection.execute(table.delete())


def delete_unused(connection: Connection) -> None:
    entries = connection.scalars(select(cache.c["columns"]))
    blobs.delete_others(connection, cache_blobs, [d for entry in entries for d in entry.values()])
