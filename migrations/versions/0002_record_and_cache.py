"""Turn each snapshot into rows with lasting ids, and give the cache tables of its own."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import zstandard
from alembic import context, op
from epsilon.migrations.format_0001 import blobs
from epsilon.migrations.format_0001.conversion import (
    Conversion,
    Recorded,
    Snapshot,
    add_ids,
    insert,
)
from epsilon.migrations.format_0001.snapshots import Corpus, Part, Terms, term_id
from sqlalchemy import Connection

from epsilon.errors import EpsilonError

revision = "0002"
down_revision = "0001"

METHOD = "release 0.1.0"
PAUSE = -1
BLOBS_KEPT = 100
"""A little more than one snapshot has, most of which the next shares."""
_JSON_COLUMNS = ("settings", "inputs", "figures")

Row = dict[str, Any]


def upgrade() -> None:
    connection = op.get_bind()
    run = connection.exec_driver_sql
    workspace = {name: json.loads(str(value)) for name, value in run("SELECT * FROM workspace")}
    versions = _versions(connection, workspace)
    last = run("SELECT seq FROM sqlite_sequence WHERE name = 'versions'").scalar()
    for statement in Path(__file__).with_suffix(".sql").read_text("utf-8").split(";\n")[:-1]:
        run(statement)
    try:
        _convert(connection, versions, workspace.get("head"))
    except (LookupError, TypeError, ValueError, zstandard.ZstdError) as error:
        raise EpsilonError("it is damaged, or no release of Epsilon wrote it.") from error

    run("DELETE FROM sqlite_sequence WHERE name = 'versions'")
    insert(connection, "sqlite_sequence", [("versions", last)] * (last is not None))
    run("DELETE FROM workspace WHERE name = 'pause'")
    insert(connection, "workspace", [("last pause", str(PAUSE))] * (PAUSE in versions))
    run("DELETE FROM blobs WHERE digest NOT IN (SELECT digest FROM arrays)")
    for table in ("snapshots", "old_terms", "old_classes"):
        op.drop_table(table)


def _versions(connection: Connection, workspace: Row) -> dict[int, Row]:
    """Return the versions by id, parents first, and any pause as the last of them."""
    rows = connection.exec_driver_sql("SELECT * FROM versions ORDER BY id").mappings()
    versions = {row["id"]: dict(row) for row in rows}
    if (pause := workspace.get("pause")) and (head := versions.get(workspace.get("head"))):
        own = {"id": PAUSE, "parent": head["id"], "automatic": False}
        versions[PAUSE] = head | pause | own | {"settings": json.dumps(pause["settings"])}
    return versions


def _convert(connection: Connection, versions: dict[int, Row], head: int | None) -> None:
    progress = context.config.attributes["progress"]
    read = lru_cache(BLOBS_KEPT)(partial(blobs.read, connection))
    corpus = lru_cache(1)(lambda digests: Corpus(json.loads(digests), read))
    parts: defaultdict[int, dict[Any, Any]] = defaultdict(dict)
    for number, *term in connection.exec_driver_sql("SELECT * FROM old_terms"):
        parts[number][term[0], bool(term[1])] = tuple(term[2:])

    # Where two roots give one spelling different ids, the first to be written keeps it.
    own_root = versions[head]["root"] if versions and head is not None else None
    ordered = sorted(versions.values(), key=lambda v: (v["root"] != own_root, v["root"]))
    recorded: dict[int, Recorded] = {}
    for done, version in enumerate(ordered):
        progress("Upgrading", done, len(ordered))
        number, stage = version["id"], version["stage"]
        snapshot = _snapshot(connection, version["snapshot"], corpus, read)
        conversion = Conversion(connection, number, snapshot)
        if version["parent"] is None:
            recorded[number] = conversion.root()
        else:
            before = recorded[version["parent"]]
            recorded[number] = conversion.stage(stage, version["cycle"], before, parts[number])
            unruled = stage == "classify" and not snapshot.notes.ruled
            version["inputs"] = json.dumps({"last verdict": "0" if unruled else "unknown"})
        columns = ("id", "parent", "root", "cycle", "stage", "method", "automatic", "created")
        row = version | {"method": METHOD}
        insert(connection, "versions", [[row[name] for name in (*columns, *_JSON_COLUMNS)]])
        if number in (head, PAUSE) or stage == "compound":
            _link_verdicts(connection, snapshot.terms, version["root"])
    progress("Upgrading", len(ordered), len(ordered))


def _snapshot(
    connection: Connection, number: int, corpus: Callable[[str], Corpus], read: Callable[[str], Any]
) -> Snapshot:
    query = "SELECT columns FROM snapshots WHERE id = ?"
    [columns] = map(json.loads, connection.exec_driver_sql(query, (number,)).scalars())
    terms = Terms(columns["terms"], read)
    terms.corpus = corpus(json.dumps(columns["corpus"]))
    return Snapshot(terms.corpus, Part(columns["text"], read), terms, Part(columns["notes"], read))


def _link_verdicts(connection: Connection, terms: Terms, root: int) -> None:
    """Keep the ids of the terms that verdicts name, even if no version has applied them."""
    for verdict, text, verb in _named_terms(connection, root):
        spellings = text, text.replace("-", " ")
        rows = terms.rows(key for some in spellings for key in terms.corpus.keys(some, verb))[:1]
        add_ids(connection, terms, rows)
        if verdict and rows:
            insert(connection, "verdict_terms", [(verdict, root, term_id(terms.keys[rows[0]]))])


def _named_terms(connection: Connection, root: int) -> Iterator[tuple[int | None, str, bool]]:
    query = """
        SELECT id, subject, text, details FROM verdicts
        WHERE id NOT IN (SELECT verdict FROM verdict_terms WHERE root = ?)
    """
    for verdict, subject, text, details in connection.exec_driver_sql(query, (root,)).all():
        if subject == "term":
            yield verdict, text, False
        for pin in json.loads(details).get("pins", ()):
            yield from ((None, member, verb) for member, verb, _ in pin["members"])
