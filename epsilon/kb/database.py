"""Opening the file, its transactions, and what to say when SQLite fails."""

import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager
from importlib.resources import files
from itertools import chain
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import quote

from sqlalchemy import Column, Connection, QueuePool, Table, create_engine
from sqlalchemy.exc import DBAPIError

from epsilon.errors import EpsilonError, Hint
from epsilon.kb.schema import APPLICATION_ID, REVISION, metadata
from epsilon.progress import Progress, silent

BUSY_SECONDS = 30
"""How long to wait for another process's commit. The longest takes a few seconds."""
LOCK_SECONDS = 2
"""How long to wait for another process's run, which may take minutes."""
VARIABLES_AT_ONCE = 4000
RESTORE = "Restore it from a copy, or name another file with --kb."


class UnwritableError(EpsilonError):
    """The file can be read, but not changed just now."""


class Database:
    """One SQLite file, which comes into being with the first write that asks for it.

    It uses a rollback journal, not a write-ahead log: the file is then complete after every
    commit, and opens in a read-only folder.
    """

    def __init__(self, path: Path, progress: Progress = silent) -> None:
        self.path = path
        self._progress = progress
        self._location = path.resolve()
        self._ready = False
        self._copy: TemporaryDirectory[str] | None = None
        self._engine = create_engine(
            "sqlite://", creator=self._connect, poolclass=QueuePool, max_overflow=-1
        )

    def _connect(self) -> sqlite3.Connection:
        # With the driver's own transactions off, BEGIN covers schema changes too.
        return sqlite3.connect(
            f"{file_uri(self._location)}?mode=rw",
            uri=True,
            timeout=BUSY_SECONDS,
            isolation_level=None,
            check_same_thread=False,
        )

    def close(self) -> None:
        self._engine.dispose()
        if self._copy:
            self._copy.cleanup()
            self._location, self._ready, self._copy = self.path.resolve(), False, None

    def exists(self) -> bool:
        """Check the file, and upgrade it if it is older. An empty file counts as none."""
        if self._ready:
            return True
        revision = self._revision()
        if revision not in (None, REVISION):
            try:
                self._migrate()
            except UnwritableError:
                self.leave_untouched()
        self._ready = revision is not None
        return self._ready

    def leave_untouched(self, versions: bool = True) -> None:
        """Read an older file through an upgraded copy, which need not have its `versions`."""
        if self._revision() in (None, REVISION):
            return
        self._copy = TemporaryDirectory()
        target = Path(self._copy.name, "copy.db")
        with closing(self._connect()) as source, closing(sqlite3.connect(target)) as copy:
            source.backup(copy)
            if not versions:
                copy.executescript("DELETE FROM versions")
        self._engine.dispose()
        self._location = target
        self._migrate()

    def create(self) -> None:
        if self.exists():
            return
        try:
            self._location.touch()
        except OSError as error:
            cause = f"Cannot create {self.path}: {error.strerror}."
            raise EpsilonError(cause, "Name a file in a folder that you can write to.") from error
        with self._transaction("BEGIN IMMEDIATE") as connection:
            if not _has_tables(connection):
                _create_schema(connection)
        self._ready = True

    def read(self) -> AbstractContextManager[Connection]:
        self._require()
        return self._transaction("BEGIN")

    def write(self) -> AbstractContextManager[Connection]:
        self._require(writing=True)
        return self._transaction("BEGIN IMMEDIATE")

    def missing_part(self) -> EpsilonError:
        return EpsilonError(
            f"Part of a version is missing from {self.path}.",
            "If another command has just changed it, try again; if not, run `epsilon check`.",
        )

    def vacuum(self) -> None:
        with self._transaction("VACUUM"):
            pass

    @contextmanager
    def building(self, wait: bool = True) -> Iterator[None]:
        """Hold the right to change documents and versions. Readers and verdicts need none."""
        from filelock import FileLock, Timeout

        self._require(writing=True)
        path = Path(f"{self._location}.lock")
        holder = path.with_suffix(".holder")
        lock = FileLock(path, timeout=LOCK_SECONDS * wait)
        try:
            lock.acquire()
        except Timeout as error:
            who = holder.read_text() if holder.exists() else "Another process"
            hint = "Wait for it to finish. You can read and give verdicts meanwhile."
            raise UnwritableError(f"{who} is changing {self.path}.", hint) from error
        except OSError as error:
            raise self._explain("SQLITE_READONLY", str(error.strerror)) from error
        try:
            holder.write_text(f"Process {os.getpid()}")
            yield
        finally:
            holder.unlink(missing_ok=True)
            lock.release()

    def _require(self, writing: bool = False) -> None:
        if not self.exists():
            raise EpsilonError(
                f"There is no knowledge base at {self.path}.",
                Hint(
                    "Make one with `epsilon run FOLDER` or `epsilon demo`,"
                    " or name another with --kb.",
                    "Add some documents first.",
                ),
            )
        if writing and self._copy:
            raise self._explain("SQLITE_READONLY", "")

    @contextmanager
    def _transaction(self, opening: str, foreign_keys: bool = True) -> Iterator[Connection]:
        try:
            with self._engine.connect() as connection:
                connection.exec_driver_sql(f"PRAGMA foreign_keys = {int(foreign_keys)}")
                connection.exec_driver_sql(opening)
                yield connection
                connection.commit()
        except DBAPIError as error:
            code = getattr(error.orig, "sqlite_errorname", "")
            if code.startswith(("SQLITE_CONSTRAINT", "SQLITE_ERROR")) or not code:
                raise
            raise self._explain(code, str(error.orig)) from error

    def _revision(self) -> str | None:
        if not self._location.exists():
            return None
        with self._transaction("BEGIN") as connection:
            if not _has_tables(connection):
                return None
            if connection.exec_driver_sql("PRAGMA application_id").scalar() != APPLICATION_ID:
                raise self._explain("SQLITE_NOTADB", "")
            return connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()

    def _migrate(self) -> None:
        from alembic import command
        from alembic.config import Config
        from alembic.util import CommandError

        config = Config()
        config.set_main_option("script_location", "epsilon.migrations:")
        # With foreign keys on, rebuilding a table would empty the tables that depend on it.
        with self._transaction("BEGIN IMMEDIATE", foreign_keys=False) as connection:
            config.attributes.update(connection=connection, progress=self._progress)
            _drop_views(connection)
            try:
                command.upgrade(config, "head")
            except CommandError as error:
                cause = f"{self.path} was written by a newer release of Epsilon."
                raise EpsilonError(cause, "Upgrade Epsilon to open it.") from error
            except EpsilonError as error:
                raise EpsilonError(
                    f"{self.path} cannot be upgraded, and is left as it was: {error.cause}",
                    "Restore it from a copy, or run afresh with another --kb"
                    " and `epsilon import` this file for its verdicts.",
                ) from error
            _create_views(connection)

    def _explain(self, code: str, message: str) -> EpsilonError:
        kept = "Nothing that was stored is lost."
        match code.split("_")[1]:
            case "NOTADB":
                cause, hint = "is not an Epsilon knowledge base", "Name another file with --kb."
            case "CORRUPT":
                cause, hint = "is damaged or was cut short", RESTORE
            case "FULL":
                cause, hint = "cannot grow, as the disk is full", f"Free some space. {kept}"
            case "READONLY":
                hint = "Allow writing, or work on a copy."
                return UnwritableError(f"{self.path} or its folder is read-only.", hint)
            case "BUSY" | "LOCKED":
                cause, hint = "is locked by another program", "Close that program and try again."
            case "CANTOPEN":
                cause, hint = "cannot be opened", "Check that it is a file that you may read."
            case _:
                cause, hint = f"cannot be used ({message})", f"Check the disk's space. {kept}"
        return EpsilonError(f"{self.path} {cause}.", hint)


def file_uri(path: PurePath) -> str:
    """SQLite refuses a host in a URI, so a network share's goes into the path.

    >>> from pathlib import PureWindowsPath
    >>> [file_uri(PureWindowsPath(path)) for path in ("//server/share/a b.db", "C:/a#.db")]
    ['file:////server/share/a%20b.db', 'file:///C:/a%23.db']
    """
    rooted = path.as_posix() if path.as_posix().startswith("/") else f"/{path.as_posix()}"
    return f"file://{quote(os.fsencode(rooted), safe='/:')}"


def _has_tables(connection: Connection) -> bool:
    return bool(connection.exec_driver_sql("SELECT count(*) FROM sqlite_master").scalar())


def _create_schema(connection: Connection) -> None:
    """Create the newest format directly. Alembic takes longer to load than a small run takes."""
    metadata.create_all(connection, checkfirst=False)
    _create_views(connection)
    statements = [
        "CREATE TABLE alembic_version (version_num VARCHAR(32) NOT NULL PRIMARY KEY)",
        f"INSERT INTO alembic_version VALUES ('{REVISION}')",
        f"PRAGMA application_id = {APPLICATION_ID}",
    ]
    for statement in statements:
        connection.exec_driver_sql(statement)


def _view_statements() -> list[str]:
    return (files(__package__) / "views.sql").read_text(encoding="utf-8").split(";\n\n")


def _create_views(connection: Connection) -> None:
    for statement in _view_statements():
        connection.exec_driver_sql(statement)


def _drop_views(connection: Connection) -> None:
    """Views hold nothing, so no migration has to keep them in step. A user's own are left."""
    for statement in _view_statements():
        connection.exec_driver_sql(f"DROP VIEW IF EXISTS {statement.split()[2]}")


def insert_rows(
    connection: Connection, table: Table, rows: Sequence[tuple[Any, ...]], on_conflict: str = ""
) -> None:
    """Insert many rows, given in column order, several times faster than as dictionaries."""
    size, marks = VARIABLES_AT_ONCE // len(table.c), f"({', '.join('?' * len(table.c))})"
    for low in range(0, len(rows), size):
        some = rows[low : low + size]
        statement = (
            f"INSERT {on_conflict} INTO {table.name} VALUES {', '.join([marks] * len(some))}"
        )
        connection.exec_driver_sql(statement, tuple(chain.from_iterable(some)))


def delete_rows(connection: Connection, key: Column[Any], values: Sequence[object]) -> None:
    for low in range(0, len(values), VARIABLES_AT_ONCE):
        connection.execute(key.table.delete().where(key.in_(values[low : low + VARIABLES_AT_ONCE])))
