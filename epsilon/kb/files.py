"""The folders that are remembered, the files seen in them, and Epsilon's own outputs."""

import json
from collections.abc import Sequence

from sqlalchemy import Connection, select

from epsilon.kb.database import VARIABLES_AT_ONCE, delete_rows, insert_rows
from epsilon.kb.schema import exports, files, sources
from epsilon.knowledge.corpus import CorpusEdit, KnownFile, Source


def read_sources(connection: Connection) -> list[Source]:
    rows = connection.execute(select(sources).order_by(sources.c.path)).mappings()
    return [
        Source(**{**row, "include": tuple(row["include"]), "exclude": tuple(row["exclude"])})
        for row in rows
    ]


def origins(connection: Connection) -> dict[str, str]:
    return dict(connection.exec_driver_sql("SELECT path, source FROM files").cursor.fetchall())


def known(connection: Connection, paths: Sequence[str]) -> dict[str, KnownFile]:
    found = {}
    for low in range(0, len(paths), VARIABLES_AT_ONCE):
        query = select(files).where(files.c.path.in_(paths[low : low + VARIABLES_AT_ONCE]))
        for row in connection.execute(query).mappings():
            found[row["path"]] = KnownFile(**{**row, "warnings": tuple(row["warnings"])})
    return found


def write(connection: Connection, edit: CorpusEdit) -> None:
    seen = {file.path: file for file in edit.files}
    delete_rows(connection, files.c.path, [*edit.forgotten, *seen])
    rows = (vars(file).values() for file in seen.values())
    insert_rows(
        connection, files, [(*plain, json.dumps(d), json.dumps(w)) for *plain, d, w in rows]
    )
    named = [source.path for source in edit.sources]
    delete_rows(connection, sources.c.path, [*edit.forgotten_sources, *named])
    if edit.sources:
        connection.execute(sources.insert(), [vars(source) for source in edit.sources])


def read_exports(connection: Connection) -> set[str]:
    return set(connection.scalars(select(exports.c.checksum)))


def add_export(connection: Connection, checksum: str) -> None:
    connection.execute(exports.insert().prefix_with("OR IGNORE"), {"checksum": checksum})
