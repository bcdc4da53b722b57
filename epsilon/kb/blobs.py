"""Columns as blobs, each stored once under its digest and read on first use."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import zstandard
from sqlalchemy import Connection, Table, bindparam, select

from epsilon.errors import EpsilonError
from epsilon.kb import codec
from epsilon.kb.database import RESTORE, Database, insert_rows
from epsilon.text.columns import Cell
from epsilon.workers import in_threads


@dataclass(frozen=True)
class Packed:
    """Columns made ready to store, so that the transaction has only to write."""

    cells: Mapping[str, Cell]
    shards: dict[str, list[bytes]]


def pack(cells: Mapping[str, Cell]) -> Packed:
    def encode(cell: Cell) -> tuple[str, list[bytes]]:
        shards = codec.encode(cell.get())
        digest = hashlib.sha256()
        for shard in shards:
            digest.update(shard)
        cell.digest = digest.hexdigest()[:32]
        return cell.digest, shards

    return Packed(cells, dict(in_threads(encode, [c for c in cells.values() if not c.digest])))


def stored(connection: Connection, table: Table, digests: Iterable[str]) -> set[str]:
    query = select(table.c.digest).where(table.c.digest.in_(digests), table.c.shard == 0)
    return set(connection.scalars(query))


def save(connection: Connection, table: Table, packed: Packed) -> dict[str, str]:
    """Store the columns that a table lacks, and return the digest of each by its name."""
    digests = {name: cell.digest for name, cell in packed.cells.items()}
    held = stored(connection, table, digests.values())
    for cell in packed.cells.values():
        if cell.digest not in held:
            shards = packed.shards.get(cell.digest) or codec.encode(cell.get())
            insert_rows(connection, table, [(cell.digest, *shard) for shard in enumerate(shards)])
            held.add(cell.digest)
    return digests


def read(database: Database, table: Table, digest: str) -> object:
    with database.read() as connection:
        query = select(table.c.data).where(table.c.digest == digest).order_by(table.c.shard)
        shards = list(connection.scalars(query))
    if not shards:
        raise database.missing_part()
    try:
        return codec.decode(shards)
    except (zstandard.ZstdError, ValueError) as error:
        raise EpsilonError(f"{database.path} is damaged: {error}.", RESTORE) from error


def delete_others(connection: Connection, table: Table, kept: Iterable[str]) -> None:
    """Delete the rows of a table whose digests are not among those kept."""
    if unused := set(connection.scalars(select(table.c.digest))) - set(kept):
        statement = table.delete().where(table.c.digest == bindparam("unused"))
        connection.execute(statement, [{"unused": digest} for digest in unused])
