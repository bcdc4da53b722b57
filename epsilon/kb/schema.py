"""The tables of the record and of the cache. docs/schema.md describes them."""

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

REVISION = "0003"
"""The newest migration. A file at this revision opens without loading Alembic."""
APPLICATION_ID = 0x45505349

metadata = MetaData()


def _column(name: str, kind: Any, key: bool = False) -> Column[Any]:
    return Column(name, kind, primary_key=key, nullable=False)


def _term(name: str = "term_id", key: bool = False, optional: bool = False) -> Column[Any]:
    return Column(name, Text, ForeignKey("term_ids.id"), primary_key=key, nullable=optional)


def _version(key: bool = True) -> Column[Any]:
    owner = ForeignKey("versions.id", ondelete="CASCADE")
    return Column("version", Integer, owner, primary_key=key, nullable=False)


def _of_versions(name: str, *columns: Column[Any]) -> Table:
    """Define a table of what each version adds."""
    return Table(name, metadata, _version(), *columns, sqlite_with_rowid=False)


def _blob_table(name: str) -> Table:
    return Table(
        name,
        metadata,
        _column("digest", Text, key=True),
        _column("shard", Integer, key=True),
        _column("data", LargeBinary),
    )


def _term_table(name: str) -> Table:
    return _of_versions(
        name,
        _term("id", key=True),
        _column("term", Text),
        _column("verb", Boolean),
        _column("count", Integer),
        _column("score", Float),
        _column("cycle", Integer),
        _column("automatic", Boolean),
        _column("proposed", Boolean),
        _column("named", Boolean),
        _column("start", Integer),
        _column("length", Integer),
        _column("split", Integer),
        Column("first_part", Text),
        Column("second_part", Text),
        _term("long_form", optional=True),
    )


# The record: what belongs to no version.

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
sources = Table(
    "sources",
    metadata,
    _column("path", Text, key=True),
    _column("location", Text),
    _column("include", JSON),
    _column("exclude", JSON),
    Column("field", Text),
    Column("format", Text),
    _column("removed", Boolean),
    sqlite_with_rowid=False,
)
files = Table(
    "files",
    metadata,
    _column("path", Text, key=True),
    _column("source", Text),
    _column("stamp", Text),
    _column("checksum", Text),
    _column("reader", Text),
    _column("cause", Text),
    _column("ignored", Boolean),
    _column("encoding", Text),
    _column("words", Integer),
    _column("dropped", JSON),
    _column("warnings", JSON),
    sqlite_with_rowid=False,
)
exports = Table("exports", metadata, _column("checksum", Text, key=True), sqlite_with_rowid=False)
resources = Table(
    "resources", metadata, _column("digest", Text, key=True), _column("data", LargeBinary)
)
workspace = Table("workspace", metadata, _column("name", Text, key=True), _column("value", JSON))
blobs = _blob_table("blobs")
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
    _column("batch", Integer),
    sqlite_autoincrement=True,
)
term_ids = Table(
    "term_ids",
    metadata,
    _column("number", Integer, key=True),
    Column("id", Text, nullable=False, unique=True),
    _column("term", Text),
    _column("verb", Boolean),
)
verdict_terms = Table(
    "verdict_terms",
    metadata,
    Column("verdict", ForeignKey("verdicts.id"), primary_key=True),
    _column("root", Integer, key=True),
    _term(),
    sqlite_with_rowid=False,
)

# The record: versions, and what each adds to its parent.

versions = Table(
    "versions",
    metadata,
    _column("id", Integer, key=True),
    Column("parent", ForeignKey("versions.id"), index=True),
    _column("root", Integer),
    _column("cycle", Integer),
    _column("stage", Text),
    _column("method", Text),
    _column("automatic", Boolean),
    _column("created", Text),
    _column("settings", JSON),
    _column("inputs", JSON),
    _column("figures", JSON),
    sqlite_autoincrement=True,
)
arrays = _of_versions("arrays", _column("name", Text, key=True), _column("digest", Text))
root_documents = _of_versions(
    "root_documents",
    _column("number", Integer, key=True),
    _column("path", Text),
    Column("digest", ForeignKey("texts.digest"), nullable=False, index=True),
)
_of_versions(
    "words",
    _column("number", Integer, key=True),
    _column("form", Text),
    _column("tag", Text),
    _column("lemma", Text),
    _column("count", Integer),
    _column("stem", Text),
    _column("category", Text),
    _column("plural", Boolean),
    _column("agreement", Integer),
    _column("frequency", Float),
)
_of_versions("phrase_stems", _column("phrase", Text, key=True), _column("stem", Text))
_of_versions(
    "pseudo_words",
    _column("number", Integer, key=True),
    _column("kind", Text),
    _term(optional=True),
    Column("term", Text),
    Column("class_id", Text),
    Column("subclass_id", Text),
    _column("sense", Integer),
)
_term_table("terms")
_term_table("cited_terms")
_of_versions(
    "variants", _term(key=True), _column("position", Integer, key=True), _column("spelling", Text)
)
_of_versions(
    "reasons", _term(key=True), _column("position", Integer, key=True), _column("reason", Text)
)
_of_versions(
    "senses", _term(key=True), _column("sense", Integer, key=True), _column("count", Integer)
)
_of_versions(
    "classes",
    _column("id", Text, key=True),
    _column("label", Text),
    Column("parent", Text),
    _column("cycle", Integer),
    _column("score", Float),
    _term("kind", optional=True),
)
_of_versions(
    "members",
    _column("class_id", Text, key=True),
    _column("position", Integer, key=True),
    _term(),
    _column("term", Text),
    _column("sense", Integer),
)
_of_versions(
    "proposed_classes",
    _column("number", Integer, key=True),
    _column("score", Float),
    _term("kind", optional=True),
)
_of_versions(
    "proposed_members",
    _column("number", Integer, key=True),
    _term(key=True),
    _column("sense", Integer, key=True),
)

# The cache.

cache = Table(
    "cache",
    metadata,
    _column("key", Text, key=True),
    _version(key=False),
    _column("method", Text),
    _column("columns", JSON),
)
cache_blobs = _blob_table("cache_blobs")
facts = _of_versions(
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
    _column("method", Text),
)
CACHE_TABLES = (cache, cache_blobs, facts)
