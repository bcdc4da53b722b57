"""Opening the file, its transactions, and what to say when SQLite fails."""

import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, QueuePool, Table, create_engine
from sqlalchemy.exc import DBAPIError

from epsilon.errors import EpsilonError
from epsilon.kb.schema import APPLICATION_ID, REVISION

BUSY_SECONDS = 30
"""How long to wait for another process's commit. The longest takes a few seconds."""
LOCK_SECONDS = 2
"""How long to wait for another process's run, which may take minutes."""
RESTORE = "Restore it from a copy, or name another file with --kb."


class Database:
    """One SQLite file, which comes into being with the first write that asks for it.

    It uses a rollback journal, not a write-ahead log: the file is then complete after every
    commit, and opens in a read-only folder.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._location = path.resolve()
        self._ready = False
        self._engine = create_engine(
            "sqlite://", creator=self._connect, poolclass=QueuePool, max_overflow=-1
        )

    def _connect(self) -> sqlite3.Connection:
        # With the driver's own transactions off, BEGIN covers schema changes too.
        return sqlite3.connect(
            f"{self._location.as_uri()}?mode=rw",
            uri=True,
            timeout=BUSY_SECONDS,
            isolation_level=None,
            check_same_thread=False,
        )

    def close(self) -> None:
        self._engine.dispose()

    def exists(self) -> bool:
        """Check the file, and upgrade it if it is older. An empty file counts as none."""
        if self._ready or not self._location.exists():
            return self._ready
        with self._transaction("BEGIN") as connection:
            revision = self._revision(connection)
        if revision not in (None, REVISION):
            self._migrate()
        self._ready = revision is not None
        return self._ready

    def create(self) -> None:
        if self.exists():
            return
        try:
            self._location.touch()
        except OSError as error:
            cause = f"Cannot create {self.path}: {error.strerror}."
            raise EpsilonError(cause, "Name a file in a folder that you can write to.") from error
        self._migrate()
        self._ready = True

    def read(self) -> AbstractContextManager[Connection]:
        self._require()
        return self._transaction("BEGIN")

    def write(self) -> AbstractContextManager[Connection]:
        self._require()
        return self._transaction("BEGIN IMMEDIATE")

    def vacuum(self) -> None:
        with self._transaction("VACUUM"):
            pass

    @contextmanager
    def building(self) -> Iterator[None]:
        """Hold the right to change documents and versions. Readers and verdicts need none."""
        from filelock import FileLock, Timeout

        self._require()
        path = Path(f"{self._location}.lock")
        holder = path.with_suffix(".holder")
        lock = FileLock(path, timeout=LOCK_SECONDS)
        try:
            lock.acquire()
        except Timeout as error:
            who = holder.read_text() if holder.exists() else "Another process"
            hint = "Wait for it to finish. You can read and give verdicts meanwhile."
            raise EpsilonError(f"{who} is changing {self.path}.", hint) from error
        except OSError as error:
            raise self._explain("SQLITE_READONLY", str(error.strerror)) from error
        try:
            holder.write_text(f"Process {os.getpid()}")
            yield
        finally:
            holder.unlink(missing_ok=True)
            lock.release()

    def _require(self) -> None:
        if not self.exists():
            raise EpsilonError(
                f"There is no knowledge base at {self.path}.",
                "Make one with `epsilon run FOLDER` or `epsilon demo`, or name another with --kb.",
            )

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

    def _revision(self, connection: Connection) -> str | None:
        if not connection.exec_driver_sql("SELECT count(*) FROM sqlite_master").scalar():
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
            config.attributes["connection"] = connection
            try:
                command.upgrade(config, "head")
            except CommandError as error:
                cause = f"{self.path} was written by a newer release of Epsilon."
                raise EpsilonError(cause, "Upgrade Epsilon to open it.") from error
            connection.exec_driver_sql(f"PRAGMA application_id = {APPLICATION_ID}")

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
                cause, hint = "or its folder is read-only", "Allow writing, or work on a copy."
            case "BUSY" | "LOCKED":
                cause, hint = "is locked by another program", "Close that program and try again."
            case "CANTOPEN":
                cause, hint = "cannot be opened", "Check that it is a file that you may read."
            case _:
                cause, hint = f"cannot be used ({message})", f"Check the disk's space. {kept}"
        return EpsilonError(f"{self.path} {cause}.", hint)


def insert_rows(connection: Connection, table: Table, rows: Sequence[tuple[Any, ...]]) -> None:
    """Insert many rows, given in column order, several times faster than as dictionaries."""
    if rows:
        connection.exec_driver_sql(str(table.insert().compile(connection)), rows)
