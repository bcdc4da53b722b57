"""What each version adds to the record: rows, and arrays for what runs to millions."""

from collections.abc import Sequence
from functools import partial
from itertools import repeat
from weakref import WeakValueDictionary

from sqlalchemy import Connection, select

from epsilon.kb import blobs, schema
from epsilon.kb.database import Database, insert_rows
from epsilon.knowledge.record import Additions, Rows, TermId
from epsilon.text.columns import Cell


def _columns(table: str) -> list[str]:
    return [column.name for column in schema.metadata.tables[table].c if column.name != "version"]


def write(connection: Connection, version: int, new: Additions, arrays: blobs.Packed) -> None:
    add_term_ids(connection, new.term_ids)
    for table, rows in new.rows.items():
        columns = [rows[name] for name in _columns(table)]
        numbered = list(zip(repeat(version, len(columns[0])), *columns, strict=True))
        insert_rows(connection, schema.metadata.tables[table], numbered)
    digests = blobs.save(connection, schema.blobs, arrays)
    insert_rows(connection, schema.arrays, [(version, *pair) for pair in digests.items()])


def add_term_ids(connection: Connection, ids: Sequence[TermId]) -> None:
    if ids:
        statement = "INSERT OR IGNORE INTO term_ids (id, term, verb) VALUES (?, ?, ?)"
        connection.exec_driver_sql(statement, list(map(tuple, ids)))


class Record:
    """Reads the record. What it returns never changes, though `prune` may delete it."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._cells: WeakValueDictionary[str, Cell] = WeakValueDictionary()
        self._term_ids: tuple[int, list[TermId]] = 0, []

    def rows(
        self, table: str, version: int, columns: Sequence[str] = (), term_id: str | None = None
    ) -> Rows:
        """Return a version's rows in the order of their keys, column by column."""
        columns = columns or _columns(table)
        order = ", ".join(schema.metadata.tables[table].primary_key.columns.keys())
        where = "version = ?" + " AND term_id = ?" * (term_id is not None)
        query = f"SELECT {', '.join(columns)} FROM {table} WHERE {where} ORDER BY {order}"
        with self._database.read() as connection:
            # The driver's own rows come several times faster than SQLAlchemy's.
            values = (version,) if term_id is None else (version, term_id)
            found = connection.exec_driver_sql(query, values).cursor.fetchall()
            if not found:
                self._require(connection, version)
        return dict(zip(columns, zip(*found, strict=True) if found else repeat(()), strict=False))

    def arrays(self, version: int) -> dict[str, Cell]:
        """Return a version's arrays by name. Versions that share one read it once."""
        names = self.rows("arrays", version)
        return {
            name: self._cells.setdefault(
                digest,
                Cell(partial(blobs.read, self._database, schema.blobs, digest), digest=digest),
            )
            for name, digest in zip(names["name"], names["digest"], strict=True)
        }

    def term_ids(self) -> list[TermId]:
        """Return every id that a term has been given, the oldest first."""
        last, known = self._term_ids
        query = "SELECT number, id, term, verb FROM term_ids WHERE number > ? ORDER BY number"
        with self._database.read() as connection:
            new = connection.exec_driver_sql(query, (last,)).cursor.fetchall()
        if new:
            known = known + [TermId(id, term, bool(verb)) for _, id, term, verb in new]
            self._term_ids = new[-1][0], known
        return known

    def _require(self, connection: Connection, version: int) -> None:
        ids = schema.versions.c.id
        if connection.scalar(select(ids).where(ids == version)) is None:
            raise self._database.missing_part()
