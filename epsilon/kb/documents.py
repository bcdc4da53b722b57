"""The working documents, and every text that a version was built from."""

import hashlib
import json
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, select

from epsilon.kb import codec
from epsilon.kb.database import delete_rows, insert_rows
from epsilon.kb.schema import documents, texts
from epsilon.knowledge.corpus import CorpusEdit
from epsilon.text.document import Document, GivenTokens
from epsilon.workers import cores, in_threads

TEXT_COMPRESSION = 3
_GIVEN_ALWAYS = 4
"""The fields of `GivenTokens` that have no default."""


class Text(NamedTuple):
    """A row of `texts`. Its digest does not depend on its document's path."""

    digest: str
    characters: int
    data: bytes


def pack(batch: Sequence[Document]) -> list[Text]:
    def rows(part: Sequence[Document]) -> list[Text]:
        return [_row(document) for document in part]

    size = len(batch) // cores() + 1
    parts = in_threads(rows, [batch[low : low + size] for low in range(0, len(batch), size)])
    return [row for part in parts for row in part]


def _row(document: Document) -> Text:
    given = document.given and list(vars(document.given).values())
    # What is unset is left off the end, so that a text without it keeps its digest.
    while given and not given[-1] and len(given) > _GIVEN_ALWAYS:
        given.pop()
    rest = [document.flowing, document.marks] if document.marks else [True] * document.flowing
    layout = json.dumps(
        [document.unit, document.places, document.code, given, *rest], separators=(",", ":")
    )
    data = f"{layout}\n{document.text}".encode("utf-8", "surrogatepass")
    digest = hashlib.sha256(data).hexdigest()[:32]
    return Text(digest, len(document.text), codec.compress(data, TEXT_COMPRESSION))


def working(connection: Connection) -> dict[str, str]:
    """Return the digest of each working document, by path, in order."""
    rows = connection.exec_driver_sql("SELECT path, digest FROM documents").cursor.fetchall()
    return dict(sorted(map(tuple, rows)))


def write(connection: Connection, edit: CorpusEdit, new: Sequence[Text]) -> None:
    insert_rows(connection, texts, new, "OR IGNORE")
    delete_rows(connection, documents.c.path, [*edit.forgotten, *edit.documents])
    insert_rows(connection, documents, list(edit.documents.items()))


def load(connection: Connection, paths: Sequence[str], digests: Sequence[str]) -> list[Document]:
    query = str(select(texts.c.data).where(texts.c.digest == "").compile(connection))
    return [
        _document(path, connection.exec_driver_sql(query, (digest,)).scalar_one())
        for path, digest in zip(paths, digests, strict=True)
    ]


def _document(path: str, data: bytes) -> Document:
    layout, _, text = codec.decompress(data).decode("utf-8", "surrogatepass").partition("\n")
    unit, places, code, given, *rest = json.loads(layout)
    flowing, marks = [*rest, (), ()][:2]
    return Document(
        path,
        text,
        unit,
        places=tuple(map(tuple, places)),
        code=tuple(map(tuple, code)),
        given=given and GivenTokens(*map(tuple, given)),
        flowing=bool(flowing),
        marks=tuple(map(tuple, marks)),
    )
