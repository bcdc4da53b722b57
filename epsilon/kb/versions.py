"""The tree of versions."""

from collections.abc import Iterable
from dataclasses import asdict, replace

from sqlalchemy import Connection, select

from epsilon.kb import blobs, cache, schema, workspace
from epsilon.kb.schema import versions
from epsilon.knowledge.lineage import Figures, Tree, Version


def tree(connection: Connection) -> Tree:
    rows = connection.execute(select(versions).order_by(versions.c.id)).mappings()
    return Tree(Version(**{**row, "figures": Figures(**row["figures"])}) for row in rows)


def add(connection: Connection, version: Version, pause: bool) -> Version:
    """Store a version under a number never used before: up from 0, or for a pause down from -1."""
    if pause:
        number = workspace.next_pause(connection)
    else:
        last = connection.exec_driver_sql("SELECT seq FROM sqlite_sequence WHERE name = 'versions'")
        number = next(iter(last.scalars()), -1) + 1
    version = replace(version, id=number, root=number if version.parent is None else version.root)
    connection.execute(versions.insert(), asdict(version))
    return version


def discard_pause(connection: Connection) -> None:
    connection.execute(versions.delete().where(versions.c.id < 0))


def delete(connection: Connection, doomed: Iterable[Version]) -> None:
    """Delete versions, children first, and whatever only they used."""
    for version in sorted(doomed, key=lambda version: -version.id):
        connection.execute(versions.delete().where(versions.c.id == version.id))
    current = workspace.read(connection)
    inputs = (value for version in tree(connection) for value in version.inputs.values())
    used = {
        schema.blobs: connection.scalars(select(schema.arrays.c.digest)).all(),
        schema.resources: [current.tagger, current.reference, *inputs],
        schema.texts: connection.scalars(
            select(schema.documents.c.digest).union(select(schema.root_documents.c.digest))
        ).all(),
    }
    for table, digests in used.items():
        blobs.delete_others(connection, table, digests)
    cache.delete_unused(connection)


def integrity_faults(connection: Connection) -> list[str]:
    """Return what SQLite's own checks find."""
    faults = [
        m for m in connection.exec_driver_sql("PRAGMA integrity_check").scalars() if m != "ok"
    ]
    orphans = connection.exec_driver_sql("PRAGMA foreign_key_check")
    broken = dict.fromkeys((row[0], row[2]) for row in orphans)
    return faults + [f"rows of {table} refer to missing rows of {other}" for table, other in broken]
