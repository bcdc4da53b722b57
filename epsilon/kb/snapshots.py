"""States as named blobs. A blob that several states share is stored once."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from threading import Thread
from typing import Any

import zstandard
from sqlalchemy import Connection, select

from epsilon.errors import EpsilonError
from epsilon.kb import codec
from epsilon.kb.database import RESTORE, Database, insert_rows
from epsilon.kb.schema import blobs, snapshots
from epsilon.language import get_language
from epsilon.stages.base import Notes, State
from epsilon.text.columns import Cell, Columns
from epsilon.text.corpus import Corpus
from epsilon.text.pseudotext import PseudoText
from epsilon.text.terms import Terms
from epsilon.workers import in_threads

READ_AHEAD_FROM = 500_000
"""Tokens. The columns of a smaller corpus are read at once anyway."""
_PARTS: dict[str, type[Columns]] = {
    "corpus": Corpus,
    "text": PseudoText,
    "terms": Terms,
    "notes": Notes,
}


@dataclass(frozen=True)
class Packed:
    """A state made ready to store, so that the transaction has only to write."""

    language: str
    cells: dict[str, dict[str, Cell]]
    shards: dict[str, list[bytes]]


def pack(state: State) -> Packed:
    def encode(cell: Cell) -> tuple[str, list[bytes]]:
        shards = codec.encode(cell.get())
        digest = hashlib.sha256()
        for shard in shards:
            digest.update(shard)
        cell.digest = digest.hexdigest()[:32]
        return cell.digest, shards

    cells = {part: getattr(state, part).cells for part in _PARTS}
    new = [cell for part in cells.values() for cell in part.values() if not cell.digest]
    return Packed(state.language.code, cells, dict(in_threads(encode, new)))


def save(connection: Connection, packed: Packed) -> int:
    stored = set(connection.scalars(select(blobs.c.digest).where(blobs.c.shard == 0)))
    for cell in (cell for part in packed.cells.values() for cell in part.values()):
        if cell.digest not in stored:
            shards = packed.shards.get(cell.digest) or codec.encode(cell.get())
            insert_rows(connection, blobs, [(cell.digest, *shard) for shard in enumerate(shards)])
            stored.add(cell.digest)
    columns = {
        part: {name: cell.digest for name, cell in cells.items()}
        for part, cells in packed.cells.items()
    }
    statement = snapshots.insert().values(language=packed.language, columns=columns)
    return connection.execute(statement).lastrowid


def load(database: Database, snapshot: int, beside: State | None = None) -> State:
    """Return a state whose columns are read on first use, unless `beside` already has them."""
    with database.read() as connection:
        row = connection.execute(select(snapshots).where(snapshots.c.id == snapshot)).first()
    if row is None:
        raise _gone(database)
    parts: dict[str, Any] = {}
    for part, kind in _PARTS.items():
        held = getattr(beside, part).cells if beside else {}
        cells = {
            name: held[name]
            if name in held and held[name].digest == digest
            else Cell(partial(read_blob, database, digest), digest=digest)
            for name, digest in row.columns[part].items()
        }
        same = cells.keys() == held.keys() and all(cells[name] is held[name] for name in cells)
        parts[part] = getattr(beside, part) if same else kind(**cells)
    memo = beside.memo if beside and parts["corpus"] is beside.corpus else {}
    return State(get_language(row.language), **parts, memo=memo)


def read_ahead(state: State) -> None:
    """Start reading the long columns that concordances need, while the caller does other work."""
    cells = [state.corpus.cells[name] for name in ("words", "gaps", "starts")]
    cells += [cell for name, cell in state.terms.cells.items() if name.startswith("occurrence_")]

    def read() -> None:
        # Whoever needs a damaged column will meet the error again.
        with suppress(EpsilonError):
            for cell in cells:
                cell.get()

    if len(state.corpus) > READ_AHEAD_FROM and any(cell.fetch for cell in cells):
        Thread(target=read).start()


def read_blob(database: Database, digest: str) -> Any:
    with database.read() as connection:
        query = select(blobs.c.data).where(blobs.c.digest == digest).order_by(blobs.c.shard)
        shards = list(connection.scalars(query))
    if not shards:
        raise _gone(database)
    try:
        return codec.decode(shards)
    except (zstandard.ZstdError, ValueError) as error:
        raise EpsilonError(f"{database.path} is damaged: {error}.", RESTORE) from error


def _gone(database: Database) -> EpsilonError:
    return EpsilonError(
        f"Part of a version is missing from {database.path}.",
        "If another command has just changed it, try again; if not, run `epsilon check`.",
    )
