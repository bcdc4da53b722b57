import shutil
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from epsilon import KnowledgeBase
from epsilon.kb import codec, database, record
from tests.helpers import listings, sql


def test_knowledge_is_ordinary_rows(bakery):
    assert sql(
        "SELECT version, count, first_part, second_part FROM terms WHERE term = 'deck oven'"
    ) == [(1, 7, "deck", "oven")]
    assert sql("SELECT lemma FROM words WHERE form = 'loaves'") == [("loaf",)]
    subject = bakery.classes()[0]
    members = sql(f"SELECT term FROM members WHERE version = 8 AND class_id = '{subject.id}'")
    assert {term for (term,) in members} == set(subject.members)
    [(number,)] = sql(
        "SELECT number FROM pseudo_words WHERE kind = 'compound' AND term = 'deck oven'"
    )
    assert bakery.kwic(f"Compound{number}", version="v1").total == 7


def test_a_copy_of_the_open_file_is_complete(bakery, folder):
    bakery.accept("deck oven")
    (folder / "elsewhere").mkdir()
    with KnowledgeBase(shutil.copy("epsilon.db", "elsewhere")) as copy:
        assert listings(copy) == listings(bakery)


def test_a_stage_commits_whole_or_not_at_all(empty, monkeypatch):
    empty.run("bakery", cycles=1)
    before = sql("SELECT count(*) FROM blobs"), empty.log(), listings(empty)
    monkeypatch.setattr(record, "write", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        empty.run()
    assert (sql("SELECT count(*) FROM blobs"), empty.log(), listings(empty)) == before
    monkeypatch.undo()
    empty.run()
    assert empty.check() == []


def test_a_failed_creation_leaves_no_tables(empty, monkeypatch):
    monkeypatch.setattr(database, "APPLICATION_ID", "not ) sql")
    with pytest.raises(Exception, match="syntax error"):
        empty.add("bakery")
    assert sql("SELECT name FROM sqlite_master") == []


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: path.write_text("my notes " * 50), "not an Epsilon knowledge base"),
        (lambda path: sql("PRAGMA application_id = 0"), "not an Epsilon knowledge base"),
        (lambda path: sql("UPDATE alembic_version SET version_num = '9999'"), "newer release"),
        (lambda path: path.write_bytes(path.read_bytes()[:50_000]), "damaged or was cut short"),
    ],
)
@pytest.mark.parametrize("command", [["terms"], ["run", "bakery"], ["accept", "peel"]])
def test_a_foreign_or_broken_file_gets_one_message_and_is_left_alone(
    bakery, cli, spoil, message, command
):
    spoil(Path("epsilon.db"))
    before = Path("epsilon.db").read_bytes()
    assert message in cli(*command, status=1).stderr
    assert Path("epsilon.db").read_bytes() == before


@pytest.mark.parametrize(
    ("statement", "fault"),
    [
        ("UPDATE blobs SET data = substr(data, 1, 20) WHERE length(data) > 200", "damaged"),
        (
            "DELETE FROM blobs WHERE digest ="
            " (SELECT digest FROM arrays WHERE version = 4 AND name = 'text.symbols')",
            "missing",
        ),
        (
            "UPDATE arrays SET digest = (SELECT digest FROM arrays WHERE version = 1 AND"
            " name = 'text.lengths') WHERE version = 1 AND name = 'text.symbols'",
            "not theirs",
        ),
        ("DELETE FROM terms WHERE term = 'deck oven'", "of which it has no record"),
        ("UPDATE terms SET term = 'duck oven' WHERE term = 'deck oven'", "not what its tokens say"),
        ("UPDATE terms SET count = 70 WHERE term = 'deck oven'", "counts of its terms"),
        ("DELETE FROM variants", "variants of its terms"),
        ("DELETE FROM reasons", "its reasons"),
        ("DELETE FROM classes", "figures differ"),
        ("DELETE FROM members WHERE term = 'deck oven'", "figures differ"),
        ("UPDATE members SET term = 'duck oven' WHERE term = 'deck oven'", "not its terms"),
        ("DELETE FROM proposed_classes", "never proposed"),
        ("DELETE FROM pseudo_words", "do not fit together"),
        ("DELETE FROM term_ids", "refer to missing rows"),
        ("UPDATE words SET count = count + 1", "words do not match its tokens"),
        ("UPDATE workspace SET value = 99 WHERE name = 'head'", "none of the versions"),
        ("UPDATE texts SET data = (SELECT min(data) FROM texts)", "do not match its text"),
    ],
)
def test_check_finds_damage(bakery, cli, statement, fault):
    assert "is sound" in cli("check").stdout
    sql(statement)
    assert fault in cli("check", status=1).stdout


def test_more_rows_than_sqlite_takes_variables(bakery):
    bakery.reject(*(f"term{n}" for n in range(4000)), force=True)
    assert bakery.terms(status="rejected").total == 4000


@given(
    st.one_of(
        arrays(st.sampled_from(["u1", "i2", "i4", "u8", "f4", "?"]), st.integers(0, 50)),
        arrays("i4", st.integers(0, 50)).map(np.sort),
    )
)
def test_arrays_come_back_as_they_went_in(array):
    decoded = codec.decode(codec.encode(array))
    assert (decoded.dtype, decoded.tobytes()) == (array.dtype, array.tobytes())


@given(st.one_of(st.lists(st.text()), st.lists(st.lists(st.integers())), st.booleans(), st.text()))
def test_other_values_come_back_as_they_went_in(value):
    decoded = codec.decode(codec.encode(value))
    if isinstance(decoded, codec.Lines):
        assert [decoded[place] for place in range(len(decoded))] == value
        decoded = list(decoded)
    assert decoded == value


def test_a_large_array_is_cut_into_shards(monkeypatch):
    monkeypatch.setattr(codec, "SHARD_BYTES", 1000)
    shards = codec.encode(np.arange(2000, dtype=np.int32))
    assert len(shards) == 9
    assert codec.decode(shards).tolist() == list(range(2000))
