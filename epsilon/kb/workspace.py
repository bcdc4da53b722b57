"""The little that changes in place: the head, and the inputs of the next build."""

import hashlib
from dataclasses import asdict, dataclass
from typing import Any

from sqlalchemy import Connection, select

from epsilon.kb import codec
from epsilon.kb.schema import resources, workspace
from epsilon.settings import Settings


@dataclass(frozen=True)
class Workspace:
    settings: Settings
    head: int | None
    tagger: str
    """The digest of the adapted tagger, or empty."""
    reference: str
    untagged: bool
    """Whether documents came or went before any cycle, and the head has yet to follow."""


def read(connection: Connection) -> Workspace:
    values = {row.name: row.value for row in connection.execute(select(workspace))}
    return Workspace(
        Settings.stored(values.get("settings", {})),
        values.get("head"),
        values.get("tagger", ""),
        values.get("reference", ""),
        "untagged" in values,
    )


def _put(connection: Connection, name: str, value: Any) -> None:
    connection.execute(workspace.insert().prefix_with("OR REPLACE").values(name=name, value=value))


def set_settings(connection: Connection, settings: Settings) -> None:
    _put(connection, "settings", asdict(settings))


def set_head(connection: Connection, version: int) -> None:
    _put(connection, "head", version)
    connection.execute(workspace.delete().where(workspace.c.name == "untagged"))


def set_untagged(connection: Connection) -> None:
    _put(connection, "untagged", True)


def next_pause(connection: Connection) -> int:
    latest = connection.scalar(select(workspace.c.value).where(workspace.c.name == "last pause"))
    number: int = (latest or 0) - 1
    _put(connection, "last pause", number)
    return number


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
