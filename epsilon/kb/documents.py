"""The working documents, and every text that a version was built from."""

import hashlib
import json
from collections.abc import Sequence

from sqlalchemy import Connection, bindparam, select

from epsilon.kb import codec
from epsilon.kb.database import insert_rows
from epsilon.kb.schema import documents, texts
from epsilon.text.document import Document, GivenTokens
from epsilon.workers import cores, in_threads

TEXT_COMPRESSION = 3


def pack(batch: Sequence[Document]) -> list[tuple[str, int, bytes]]:
    """Return a row of `texts` for each document. Its digest does not depend on its path."""

    def rows(part: Sequence[Document]) -> list[tuple[str, int, bytes]]:
        return [_row(document) for document in part]

    size = len(batch) // cores() + 1
    parts = in_threads(rows, [batch[low : low + size] for low in range(0, len(batch), size)])
    return [row for part in parts for row in part]


def _row(document: Document) -> tuple[str, int, bytes]:
    given = document.given and list(vars(document.given).values())
    layout = json.dumps(
        [document.unit, document.places, document.code, given, *[True] * document.flowing],
        separators=(",", ":"),
    )
    data = f"{layout}\n{document.text}".encode("utf-8", "surrogatepass")
    digest = hashlib.sha256(data).hexdigest()[:32]
    return digest, len(document.text), codec.compress(data, TEXT_COMPRESSION)


def working(connection: Connection) -> dict[str, str]:
    """Return the digest of each working document, by path, in order."""
    return dict(sorted((row.path, row.digest) for row in connection.execute(select(documents))))


def put(
    connection: Connection, paths: Sequence[str], rows: Sequence[tuple[str, int, bytes]]
) -> None:
    """Make texts the working documents at their paths."""
    stored = set(connection.scalars(select(texts.c.digest)))
    insert_rows(connection, texts, list({r[0]: r for r in rows if r[0] not in stored}.values()))
    remove(connection, paths)
    insert_rows(connection, documents, [(p, row[0]) for p, row in zip(paths, rows, strict=True)])


def remove(connection: Connection, paths: Sequence[str]) -> None:
    if paths:
        statement = documents.delete().where(documents.c.path == bindparam("name"))
        connection.execute(statement, [{"name": path} for path in paths])


def load(connection: Connection, paths: Sequence[str], digests: Sequence[str]) -> list[Document]:
    query = str(select(texts.c.data).where(texts.c.digest == "").compile(connection))
    return [
        _document(path, connection.exec_driver_sql(query, (digest,)).scalar_one())
        for path, digest in zip(paths, digests, strict=True)
    ]


def _document(path: str, data: bytes) -> Document:
    layout, _, text = codec.decompress(data).decode("utf-8", "surrogatepass").partition("\n")
    unit, places, code, given, *flowing = json.loads(layout)
    tokens = given and GivenTokens(*map(tuple, given))
    return Document(
        path, text, unit, tuple(map(tuple, places)), tuple(map(tuple, code)), tokens, any(flowing)
    )
