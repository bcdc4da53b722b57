"""An upgrade changes no old version and loses no verdict, whichever method it replaces."""

import json
import shutil
from dataclasses import replace

import numpy as np
import pytest

from epsilon import KnowledgeBase, vocabulary
from epsilon.language import english
from epsilon.stages import STAGES, Part, compound
from epsilon.stages.compound import ranking
from epsilon.text import hashing
from tests import methods
from tests.helpers import chain, sql
from tests.releases.listings import listings, published_ids


def test_no_method_has_changed_without_its_identity():
    locked = json.loads(methods.LOCK.read_text(encoding="utf-8"))
    assert methods.current() == locked, "see tests/methods.py"


@pytest.mark.parametrize(
    ("file", "old", "new", "changed"),
    [
        ("stages/classify/clustering.py", "SUREST = 0.99", "SUREST = 0.98", ["classify"]),
        ("language/english_stems.py", " not ", " ", ["root"]),
        ("stages/compound/models/ranker.json", "1", "2", ["compound"]),
        ("stages/classify/clustering.py", "small, sure classes", "sure classes", []),
    ],
)
def test_a_change_of_code_or_model_is_noticed_but_not_one_of_wording(
    tmp_path, file, old, new, changed
):
    copy = shutil.copytree(methods.PACKAGE, tmp_path / "epsilon")
    text = (copy / file).read_text(encoding="utf-8")
    assert old in text
    (copy / file).write_text(text.replace(old, new), encoding="utf-8")
    now, then = methods.current(copy), methods.current()
    assert [name for name in now if now[name] != then[name]] == changed


def another_stemmer(monkeypatch):
    language = english.LANGUAGE

    def respelt(stems):
        return [stem.replace("o", "0") for stem in stems]

    def analyse(*words):
        analysis = language.analyse(*words)
        return replace(analysis, stems=respelt(analysis.stems))

    other = replace(
        language, analyse=analyse, guess_stems=lambda form: respelt(language.guess_stems(form))
    )
    monkeypatch.setattr(english, "LANGUAGE", other)
    monkeypatch.setattr(vocabulary, "REVISION", vocabulary.REVISION + 1)


def another_ranker(monkeypatch):
    ranker = {kind: replace(n, bias=n.bias - 1) for kind, n in ranking.shipped_ranker().items()}
    monkeypatch.setattr(ranking, "shipped_ranker", lambda: ranker)
    monkeypatch.setattr(compound, "checksum", lambda *files: "another")


def another_hash(monkeypatch):
    monkeypatch.setattr(hashing, "BASE", np.uint64(0xD6E8FEB86659FD93))


def knowledge(kb):
    """Return what must outlast any upgrade: all but the candidates, which are in the cache."""
    terms = {t.text: t for status in ("accepted", "automatic") for t in kb.terms(status=status)}
    traces = {text: kb.trace_term(text) for text in terms}
    return (
        {text: replace(term, key=0) for text, term in terms.items()},
        {text: (t.entry.id, t.entry.variants, t.reasons) for text, t in traces.items()},
        {(c.id, c.label, c.members, c.status) for outer in kb.classes() for c in outer.walk()},
        [term.text for term in kb.terms(status="rejected")],
        [sentence.written() for sentence in kb.show()],
    )


@pytest.fixture
def reviewed(bakery):
    bakery.reject("Rack-Ovens")
    bakery.accept("with a light hand", "deck oven")
    bakery.accept("sourdough bomb", force=True)
    bakery.edit("deck oven", definition="An oven with a stone floor.")
    bakery.create_class("tools", ["bench scraper", "piping bag"])
    bakery.reject(bakery.trace_term("walnuts").classes[0])
    bakery.run()
    return bakery


@pytest.mark.parametrize("cached", [True, False])
@pytest.mark.parametrize("upgrade", [another_stemmer, another_ranker, another_hash])
def test_a_newer_method_leaves_old_versions_and_keeps_every_verdict(
    reviewed, monkeypatch, cli, upgrade, cached
):
    before, ids, head = knowledge(reviewed), published_ids(reviewed)["terms"], reviewed.version()
    if not cached:
        reviewed.empty_cache()
    upgrade(monkeypatch)
    with KnowledgeBase() as kb:
        for now, then in zip(knowledge(kb), before, strict=True):
            assert now == then
        assert "newer method" in cli("status").stdout
        assert kb.check() == []
        kb.run()
        assert kb.status().outdated is None
        assert head not in chain(kb)
        assert [term.text for term in kb.terms(status="rejected")] == ["rack oven"]
        assert "[rack oven]" not in " ".join(sentence.written() for sentence in kb.show("head~8"))
        accepted = {term.text: term.definition for term in kb.terms(status="accepted")}
        assert accepted == {
            "deck oven": "An oven with a stone floor.",
            "with a light hand": "",
            "sourdough bomb": "",
        }
        assert {"bench scraper", "piping bag"} <= set(kb.get_class("tools").members)
        now = published_ids(kb)["terms"]
        assert {text: ids[text] for text in now if text in ids}.items() <= now.items()
        assert accepted.keys() <= now.keys() & ids.keys()
        assert kb.check() == []


def test_a_setting_that_a_release_has_dropped_or_added_does_no_harm(bakery):
    rename = "json_remove(json_set({0}, '$.breadth', 3), '$.match_width')"
    sql(f"UPDATE versions SET settings = {rename.format('settings')}")
    sql(f"UPDATE workspace SET value = {rename.format('value')} WHERE name = 'settings'")
    with KnowledgeBase() as kb:
        assert (kb.status().outdated, kb.run().written, kb.check()) == (None, (), [])


def test_a_replay_follows_the_stages_on_record(bakery):
    sql("UPDATE versions SET stage = 'polish' WHERE id = 3")
    bakery.reject("deck oven")
    with KnowledgeBase() as kb:
        kb.run()
        stages = [(version.cycle, version.stage) for version in chain(kb)[1:6]]
    assert stages == [(1, "compound"), (1, "classify"), *((2, name) for name in STAGES)]


def test_each_stage_follows_those_that_provide_what_it_requires():
    provided = Part.CORPUS
    for stage in STAGES.values():
        assert stage.requires in provided
        provided |= stage.provides


@pytest.mark.parametrize(
    "loss",
    [
        ["DELETE FROM cache", "DELETE FROM cache_blobs", "DELETE FROM facts"],
        ["DELETE FROM cache_blobs"],
        ["UPDATE cache_blobs SET data = substr(data, 1, 9) WHERE shard > 0"],
    ],
)
def test_losing_the_cache_changes_no_listing(reviewed, loss):
    reviewed.prune()
    reviewed.rollback()
    reviewed.cycle()
    before = listings(reviewed), reviewed.lexicon(), reviewed.queue("term")
    for statement in loss:
        sql(statement)
    with KnowledgeBase() as kb:
        assert (listings(kb), kb.lexicon(), kb.queue("term")) == before


def test_the_cache_can_be_deleted_and_fills_again(bakery, cli):
    terms = cli("terms", "--all").stdout
    assert "Deleted the cache" in cli("prune", "--cache").stderr
    assert sql("SELECT count(*) FROM cache_blobs") == [(0,)]
    assert cli("terms", "--all").stdout == terms
    assert (STAGES["compound"].method(bakery.settings),) in sql("SELECT method FROM cache")


def test_listings_read_the_record(bakery):
    sql("UPDATE terms SET term = 'DECK oven', score = 0.5 WHERE term = 'deck oven'")
    sql("UPDATE classes SET label = 'hot places'")
    sql("UPDATE reasons SET reason = '+ it is hot'")
    sql("INSERT INTO variants SELECT version, id, 9, 'another' FROM terms")
    with KnowledgeBase() as kb:
        trace = kb.trace_term("deck oven")
    assert (trace.entry.term.text, trace.entry.term.score) == ("DECK oven", 0.5)
    assert trace.classes[0].label == "hot places"
    assert (set(trace.reasons), set(trace.entry.variants)) == ({"+ it is hot"}, {"another"})


def test_sql_views_follow_the_head_and_the_verdicts(reviewed):
    def compare():
        terms = {(t.text, t.status, t.definition or None) for t in reviewed.terms() if t.cycle}
        query = "SELECT term, status, definition FROM head_terms WHERE status != 'rejected'"
        assert set(sql(query)) == terms
        classes = [c for outer in reviewed.classes() for c in outer.walk()]
        query = "SELECT label, term FROM head_classes JOIN head_members ON class_id = id"
        assert set(sql(query)) == {(c.label, member) for c in classes for member in c.members}
        assert sql("SELECT id FROM verdicts_in_force") == [(v.id,) for v in reviewed.verdicts()]

    compare()
    reviewed.rollback(2)
    reviewed.undo(reviewed.undo(reviewed.accept("rye flour")[0]))
    reviewed.undo(reviewed.edit("wheat flour", definition="White."))
    compare()
    reviewed.checkout("v9")
    reviewed.run()
    compare()
