"""The tables. docs/schema.md describes them for people who query the file."""

from typing import Any

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Float,
    ForeignKey,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
)

REVISION = "0001"
"""The newest migration. A file at this revision opens without loading Alembic."""
APPLICATION_ID = 0x45505349

metadata = MetaData()


def _column(name: str, kind: Any, key: bool = False) -> Column[Any]:
    return Column(name, kind, primary_key=key, nullable=False)


def _owner(name: str, table: str) -> Column[Any]:
    return Column(name, ForeignKey(f"{table}.id", ondelete="CASCADE"), primary_key=True)


def _record(name: str, *columns: Column[Any]) -> Table:
    """Define a table of what each version holds."""
    return Table(name, metadata, _owner("version", "versions"), *columns, sqlite_with_rowid=False)


texts = Table(
    "texts",
    metadata,
    _column("digest", Text, key=True),
    _column("characters", Integer),
    _column("data", LargeBinary),
)
documents = Table(
    "documents",
    metadata,
    _column("path", Text, key=True),
    Column("digest", ForeignKey("texts.digest"), nullable=False, index=True),
    sqlite_with_rowid=False,
)
resources = Table(
    "resources", metadata, _column("digest", Text, key=True), _column("data", LargeBinary)
)
workspace = Table("workspace", metadata, _column("name", Text, key=True), _column("value", JSON))

blobs = Table(
    "blobs",
    metadata,
    _column("digest", Text, key=True),
    _column("shard", Integer, key=True),
    _column("data", LargeBinary),
)
snapshots = Table(
    "snapshots",
    metadata,
    _column("id", Integer, key=True),
    _column("language", Text),
    _column("columns", JSON),
    sqlite_autoincrement=True,
)
versions = Table(
    "versions",
    metadata,
    _column("id", Integer, key=True),
    Column("parent", ForeignKey("versions.id"), index=True),
    _column("root", Integer),
    _column("cycle", Integer),
    _column("stage", Text),
    _column("automatic", Boolean),
    _column("created", Text),
    _column("settings", JSON),
    _column("inputs", JSON),
    _column("figures", JSON),
    Column("snapshot", ForeignKey("snapshots.id"), nullable=False),
    sqlite_autoincrement=True,
)
verdicts = Table(
    "verdicts",
    metadata,
    _column("id", Integer, key=True),
    _column("given", Text),
    _column("author", Text),
    _column("subject", Text),
    _column("action", Text),
    _column("text", Text),
    _column("details", JSON),
    _column("note", Text),
    _column("cycle", Integer),
    _column("from_cycle", Integer),
    sqlite_autoincrement=True,
)

words = _record(
    "words",
    _column("number", Integer, key=True),
    _column("form", Text),
    _column("tag", Text),
    _column("lemma", Text),
    _column("count", Integer),
)
pseudo_words = _record(
    "pseudo_words",
    _column("number", Integer, key=True),
    _column("kind", Text),
    Column("term", Text),
    Column("class_id", Text),
    Column("subclass_id", Text),
    _column("sense", Integer),
)
terms = _record(
    "terms",
    _column("term", Text, key=True),
    _column("verb", Boolean, key=True),
    _column("count", Integer),
    _column("score", Float),
    Column("first_part", Text),
    Column("second_part", Text),
)
classes = _record(
    "classes",
    _column("id", Text, key=True),
    Column("parent", Text),
    _column("cycle", Integer),
    _column("score", Float),
)
members = _record(
    "members",
    _column("class_id", Text, key=True),
    _column("position", Integer, key=True),
    _column("term", Text),
    _column("sense", Integer),
)
facts = _record(
    "facts",
    _column("number", Integer, key=True),
    _column("word", Text),
    _column("part_of_speech", Text),
    _column("measure", Text),
    _column("value", Text),
    _column("count", Integer),
    _column("trials", Integer),
    _column("score", Float),
    _column("confidence", Float),
    _column("figures", JSON),
    _column("examples", JSON),
)
