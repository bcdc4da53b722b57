"""A knowledge base that any release wrote opens whole."""

import json
import lzma
import sqlite3
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import create_engine

from epsilon import EpsilonError, KnowledgeBase
from epsilon.kb import schema
from tests.helpers import sql
from tests.releases.listings import listings, of_version, published_ids

HERE = Path(__file__).parent
FIXTURES = sorted(f"{p.parent.name}/{p.name.split('.')[0]}" for p in HERE.glob("*/*.db.xz"))


@pytest.fixture
def unpack(folder):
    """Put a fixture at epsilon.db, and return what its release read in it."""

    def unpack(name, path="epsilon.db"):
        Path(path).write_bytes(lzma.decompress((HERE / f"{name}.db.xz").read_bytes()))
        return json.loads(lzma.decompress((HERE / f"{name}.json.xz").read_bytes()))

    return unpack


def differences(then, now, path=""):
    """Yield what has changed or gone. A later release may add fields."""
    if isinstance(then, dict) and isinstance(now, dict):
        for name, value in then.items():
            yield from differences(value, now.get(name, "gone"), f"{path}/{name}")
    elif isinstance(then, list) and isinstance(now, list | tuple) and len(then) == len(now):
        for place, pair in enumerate(zip(then, now, strict=True)):
            yield from differences(*pair, f"{path}/{place}")
    elif then != now:
        yield f"{path}: {then!r:.300} is now {now!r:.300}"


def assert_same(then, now):
    assert list(differences(then, now))[:10] == []


@pytest.mark.parametrize("name", FIXTURES)
def test_every_version_reads_as_it_did_even_without_the_cache(unpack, name):
    then = unpack(name)
    with KnowledgeBase() as kb:
        kb.empty_cache()
        assert_same(then, listings(kb))
        assert kb.check() == []


@pytest.mark.parametrize("name", FIXTURES)
def test_a_run_rebuilds_on_a_new_branch_with_every_verdict_and_id(unpack, name):
    then = unpack(name)
    with KnowledgeBase() as kb:
        old = kb.status()
        assert "newer method" in old.outdated.cause
        kb.run(cycles=old.cycle)
        assert kb.status().outdated is None
        assert kb.version().root not in [version["id"] for version in then["log"]]
        assert [verdict.id for verdict in kb.verdicts()] == then["standing"]
        for status in ("accepted", "rejected"):
            assert kb.terms(status=status).total == len(then["head"]["terms"][status])
        for verdict in (v for v in kb.verdicts() if v.subject == "term"):
            now = kb.trace_term(verdict.text).entry.term
            assert now.status == f"{verdict.action}ed" or now.definition
        ids, before = published_ids(kb)["terms"], then["head"]["published ids"]["terms"]
        assert_same({text: id for text, id in before.items() if text in ids}, ids)
        assert len(set(ids.values())) == len(ids)
        named = {c["label"] for c in then["head"]["classes"] if c["status"] == "accepted"}
        labels = {c.label for outer in kb.classes() for c in outer.walk()}
        assert named & {"breads", "equipment", "paper", "spreads"} <= labels
        assert_same(then["versions"][old.head.name]["text"], of_version(kb, old.head.name)["text"])
        assert kb.check() == []


def test_the_migrations_give_exactly_the_schema_of_a_new_file(unpack):
    config = Config()
    config.set_main_option("script_location", "epsilon.migrations:")
    assert ScriptDirectory.from_config(config).get_current_head() == schema.REVISION
    unpack(FIXTURES[0])
    for path in ("epsilon.db", "new.db"):
        with KnowledgeBase(path) as kb:
            kb.configure(cycles=2)
        engine = create_engine(f"sqlite:///{path}")
        with engine.connect() as connection:
            assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []
        engine.dispose()
    query = """
        SELECT name, sql LIKE '%WITHOUT ROWID%', sql LIKE '%AUTOINCREMENT%',
            iif(type = 'view', sql, 0)
        FROM sqlite_master WHERE name NOT LIKE 'sqlite%' ORDER BY name
    """
    assert sql(query) == sql(query, "new.db")


def test_an_upgrade_shows_progress_and_if_interrupted_is_done_again(unpack):
    then, steps = unpack("0.1.0/paused_for_classes"), []
    before = Path("epsilon.db").read_bytes()

    def interrupt(activity, done, total):
        steps.append((activity, done))
        if done == 3:
            raise KeyboardInterrupt

    with KnowledgeBase(progress=interrupt) as kb, pytest.raises(KeyboardInterrupt):
        kb.status()
    assert steps == [("Upgrading", done) for done in range(4)]
    assert Path("epsilon.db").read_bytes() == before
    with KnowledgeBase() as kb:
        assert_same(then["head"], listings(kb)["head"])


def test_a_pruned_number_is_not_used_again_after_an_upgrade(unpack):
    unpack("0.1.0/spanish")
    sql("UPDATE sqlite_sequence SET seq = 50 WHERE name = 'versions'")
    with KnowledgeBase() as kb:
        assert kb.run().head.root == 51


def test_sql_sees_the_verdicts_of_an_upgraded_file(unpack):
    unpack("0.1.0/reviewed")
    with KnowledgeBase() as kb:
        applied = {t.text: t.status for t in kb.terms(status="rejected") if t.cycle}
    rows = dict(sql("SELECT term, status FROM head_terms WHERE status = 'rejected'"))
    assert rows == applied
    assert "spelt flour" in rows
    assert ("rack oven", "rejected") in sql("SELECT term, status FROM decisions")
    assert ("The first rise in the oven.",) in sql("SELECT definition FROM head_terms")


def test_a_read_only_file_is_read_through_a_copy(unpack, monkeypatch):
    then, connect = unpack("0.1.0/spanish"), sqlite3.connect
    monkeypatch.setattr(
        sqlite3,
        "connect",
        lambda name, **o: connect(
            str(name).replace("epsilon.db?mode=rw", "epsilon.db?mode=ro"), **o
        ),
    )
    with KnowledgeBase() as kb:
        assert_same(then["head"], listings(kb)["head"])
        with pytest.raises(EpsilonError, match="read-only"):
            kb.accept("horno")
    assert sql("SELECT * FROM alembic_version") == [("0001",)]


def test_an_old_file_that_is_imported_or_compared_with_is_left_alone(bakery, unpack):
    unpack("0.1.0/reviewed", "old.db")
    before = Path("old.db").read_bytes()
    bakery.import_("old.db")
    bakery.use_reference("old.db")
    assert "deck oven" in [term.text for term in bakery.terms(status="accepted")]
    assert Path("old.db").read_bytes() == before


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE snapshots SET columns = json_remove(columns, '$.corpus.verb_keys')",
        "UPDATE blobs SET data = substr(data, 1, 20) WHERE shard > 0",
        "DELETE FROM snapshots WHERE id = 3",
    ],
)
def test_a_file_that_cannot_be_upgraded_is_left_alone_and_its_verdicts_can_be_saved(
    unpack, cli, damage
):
    unpack("0.1.0/reviewed", "old.db")
    sql(damage, "old.db")
    before = Path("old.db").read_bytes()
    for command in ("run", "check"):
        assert "cannot be upgraded" in cli(command, "--kb", "old.db", status=1).stderr
    assert Path("old.db").read_bytes() == before
    cli("run", "bakery")
    cli("import", "old.db")
    assert "rack oven" in cli("terms", "--status", "rejected").stdout
