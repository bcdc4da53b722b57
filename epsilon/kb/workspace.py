"""The little that changes in place: the head, the pause and the inputs of the next build."""

import hashlib
from dataclasses import asdict, dataclass
from typing import Any

from sqlalchemy import Connection, select

from epsilon.kb import codec
from epsilon.kb.schema import resources, snapshots, workspace
from epsilon.settings import Settings


@dataclass(frozen=True)
class Pause:
    """Proposals that wait on the head for the specialist."""

    stage: str
    cycle: int
    snapshot: int
    settings: dict[str, Any]


@dataclass(frozen=True)
class Workspace:
    settings: Settings
    head: int | None
    pause: Pause | None
    tagger: str
    """The digest of the adapted tagger, or empty."""
    reference: str


def read(connection: Connection) -> Workspace:
    values = {row.name: row.value for row in connection.execute(select(workspace))}
    pause = values.get("pause")
    return Workspace(
        Settings(**values.get("settings", {})),
        values.get("head"),
        Pause(**pause) if pause else None,
        values.get("tagger", ""),
        values.get("reference", ""),
    )


def _put(connection: Connection, name: str, value: Any) -> None:
    connection.execute(workspace.insert().prefix_with("OR REPLACE").values(name=name, value=value))


def set_settings(connection: Connection, settings: Settings) -> None:
    _put(connection, "settings", asdict(settings))


def set_pause(connection: Connection, pause: Pause | None) -> None:
    if old := read(connection).pause:
        connection.execute(snapshots.delete().where(snapshots.c.id == old.snapshot))
    _put(connection, "pause", asdict(pause) if pause else {})


def move_head(connection: Connection, version: int) -> None:
    set_pause(connection, None)
    _put(connection, "head", version)


def set_resource(connection: Connection, name: str, data: bytes | None) -> None:
    """Choose the tagger or the reference; None stands for the one that ships."""
    digest = hashlib.sha256(data).hexdigest()[:32] if data else ""
    if data:
        row = {"digest": digest, "data": codec.compress(data)}
        connection.execute(resources.insert().prefix_with("OR IGNORE"), row)
    _put(connection, name, digest)


def resource(connection: Connection, digest: str) -> bytes | None:
    data = connection.scalar(select(resources.c.data).where(resources.c.digest == digest))
    return codec.decompress(data) if data else None
