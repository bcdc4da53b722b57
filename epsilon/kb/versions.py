"""The tree of versions."""

from collections.abc import Iterable
from dataclasses import asdict, replace

from sqlalchemy import Connection, bindparam, select

from epsilon.kb import documents, workspace
from epsilon.kb.schema import blobs, resources, snapshots, texts, versions
from epsilon.knowledge.lineage import Figures, Tree, Version


def tree(connection: Connection) -> Tree:
    rows = connection.execute(select(versions).order_by(versions.c.id)).mappings()
    return Tree(Version(**{**row, "figures": Figures(**row["figures"])}) for row in rows)


def add(connection: Connection, version: Version) -> Version:
    """Store a version under the next number, counting from 0 and never using one again."""
    last = connection.exec_driver_sql("SELECT seq FROM sqlite_sequence WHERE name = 'versions'")
    number = next(iter(last.scalars()), -1) + 1
    version = replace(version, id=number, root=number if version.parent is None else version.root)
    connection.execute(versions.insert(), asdict(version))
    return version


def delete(connection: Connection, doomed: Iterable[Version], kept_texts: set[str]) -> None:
    """Delete versions, children first, and whatever only they used."""
    for version in sorted(doomed, key=lambda version: -version.id):
        connection.execute(versions.delete().where(versions.c.id == version.id))
        connection.execute(snapshots.delete().where(snapshots.c.id == version.snapshot))
    kept_blobs = {
        digest
        for columns in connection.scalars(select(snapshots.c["columns"]))
        for part in columns.values()
        for digest in part.values()
    }
    current = workspace.read(connection)
    kept_resources = {current.tagger, current.reference}
    kept_resources.update(value for v in tree(connection) for value in v.inputs.values())
    kept_texts = kept_texts | set(documents.working(connection).values())
    for table, kept in ((blobs, kept_blobs), (resources, kept_resources), (texts, kept_texts)):
        if unused := set(connection.scalars(select(table.c.digest))) - kept:
            statement = table.delete().where(table.c.digest == bindparam("unused"))
            connection.execute(statement, [{"unused": digest} for digest in unused])


def integrity_faults(connection: Connection) -> list[str]:
    """Return what SQLite's own checks find."""
    faults = [
        m for m in connection.exec_driver_sql("PRAGMA integrity_check").scalars() if m != "ok"
    ]
    orphans = connection.exec_driver_sql("PRAGMA foreign_key_check")
    return faults + [f"a row of {row[0]} refers to a missing row of {row[2]}" for row in orphans]
