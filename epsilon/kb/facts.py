"""The lexicon facts of each version that has been asked for them."""

import json
from collections.abc import Sequence

from sqlalchemy import Connection, select

from epsilon.kb.database import insert_rows
from epsilon.kb.schema import facts
from epsilon.lexicon import Fact

_FIELDS = [column for column in facts.c if column.name not in ("version", "number")]


def stored(connection: Connection, version: int) -> bool:
    return (
        connection.scalar(select(facts.c.number).where(facts.c.version == version).limit(1))
        is not None
    )


def save(connection: Connection, version: int, found: Sequence[Fact]) -> None:
    if not stored(connection, version):
        rows = (tuple(getattr(fact, column.name) for column in _FIELDS) for fact in found)
        numbered = [
            (version, n, *row[:-2], *map(json.dumps, row[-2:])) for n, row in enumerate(rows)
        ]
        insert_rows(connection, facts, numbered)


def load(
    connection: Connection, version: int, words: Sequence[str] | None, measure: str | None
) -> list[Fact]:
    query = select(*_FIELDS).where(facts.c.version == version).order_by(facts.c.number)
    if words is not None:
        query = query.where(facts.c.word.in_(words))
    if measure is not None:
        query = query.where(facts.c.measure == measure)
    rows = connection.execute(query).mappings()
    return [Fact(**{**row, "examples": tuple(map(tuple, row["examples"]))}) for row in rows]
