import os
import subprocess
import sys
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from epsilon import EpsilonError, KnowledgeBase, corpora
from epsilon.annotators import tagging
from tests.helpers import chain, listings, pseudo_text

PARAGRAPHS = [p for _, text in sorted(corpora.sample().items()) for p in text.split("\n\n")]
WORDS = [
    "the",
    "a",
    "of",
    "and",
    "rye",
    "flour",
    "oven",
    "deck",
    "hot",
    "mixing",
    "bakes",
    ",",
    ".",
    "(",
    ")",
    "-l",
    "IL-2",
    "é",
    "漢",
]
texts = st.one_of(
    st.lists(st.sampled_from(PARAGRAPHS), min_size=1, max_size=12).map("\n\n".join),
    st.lists(st.sampled_from(WORDS), min_size=1, max_size=60).map(" ".join),
)
corpus = st.lists(texts, min_size=1, max_size=3).map(
    lambda ts: {f"{n}.txt": t for n, t in enumerate(ts)}
)
method = st.sampled_from(["default", "paper"])


@settings(max_examples=25)
@given(corpus, method)
def test_every_version_expands_to_exactly_the_original_tokens(contents, method):
    with TemporaryDirectory() as folder, KnowledgeBase(f"{folder}/kb.db") as kb:
        kb.add_contents(contents, method=method)
        kb.run()
        tokens = [piece for sentence in kb.show("root") for piece in sentence.pieces]
        written = "".join("".join(text.split()) for text in dict.fromkeys(contents.values()))
        assert "".join(token.text for token in tokens) == written
        assert sorted(token.start for token in tokens) == list(range(len(tokens)))
        for version in kb.log():
            pieces = [piece for sentence in kb.show(version.id) for piece in sentence.pieces]
            covered = [
                n for piece in pieces for n in range(piece.start, piece.start + piece.length)
            ]
            assert covered == [token.start for token in tokens]
            assert "".join(piece.text for piece in pieces).replace(" ", "") == written
        assert kb.check() == []


@settings(max_examples=12)
@given(corpus, method, st.integers(1, 3))
def test_rollback_restores_every_listing_and_a_run_repeats_itself(contents, method, back):
    with TemporaryDirectory() as folder, KnowledgeBase(f"{folder}/kb.db") as kb:
        kb.add_contents(contents, method=method)
        ends = {0: listings(kb)}
        for cycles in (1, 2, 3):
            head = kb.run(cycles=cycles).head
            ends[head.cycle] = listings(kb)
        first = [pseudo_text(kb, version.id) for version in chain(kb)]
        back = min(back, max(ends))
        kb.rollback(back)
        assert listings(kb) == ends[max(ends) - back]
        with KnowledgeBase(kb.path) as reopened:
            assert listings(reopened) == ends[max(ends) - back]
            reopened.run()
        assert [pseudo_text(kb, version.id) for version in chain(kb)] == first


def test_file_order_batches_and_workers_change_nothing(bakery, monkeypatch):
    monkeypatch.setattr(tagging, "BATCH_CHARACTERS", 100)
    with KnowledgeBase("other.db") as other:
        for name in ("ovens", "dough", "fillings"):
            other.add(f"bakery/{name}.txt")
        other.run()
        assert listings(other) == listings(bakery)


def test_the_hash_seed_changes_nothing(bakery):
    command = [sys.executable, "-m", "epsilon", "run", "bakery", "--kb", "other.db"]
    subprocess.run(command, check=True, env=os.environ | {"PYTHONHASHSEED": "7"})
    with KnowledgeBase("other.db") as other:
        assert listings(other) == listings(bakery)


def test_rollback_deletes_nothing_and_checkout_returns(bakery):
    before = listings(bakery)
    done = bakery.rollback(2)
    assert (done.head.name, [v.name for v in done.undone][-1], len(bakery.log())) == (
        "v3",
        "v9",
        10,
    )
    bakery.checkout(done.left.name)
    assert listings(bakery) == before


def test_a_partial_cycle_counts_as_one(bakery):
    bakery.checkout("v5")
    assert bakery.rollback().head.name == "v3"
    bakery.cycle()
    done = bakery.rollback()
    assert (done.head.name, done.discarded_pause, bakery.status().waiting) == ("v3", True, None)


def test_rollback_refuses_what_it_cannot_do(bakery):
    with pytest.raises(EpsilonError, match="from 1 to 3"):
        bakery.rollback(4)
    bakery.rollback(to="v3")
    with pytest.raises(EpsilonError, match="checkout v6"):
        bakery.rollback(to="v6")
    with pytest.raises(EpsilonError, match="no version v77"):
        bakery.checkout("v77")
    assert bakery.version().name == "v3"


def test_forgetting_is_on_record_and_reversible(bakery):
    bakery.rollback(2)
    bakery.reject("peel")
    bakery.run()
    bakery.reject("deck oven")
    forgetting = bakery.rollback(2, forget=True).forgetting
    assert [term.text for term in bakery.terms(status="rejected")] == ["peel"]
    assert [v.action for v in bakery.verdicts(retracted=True)] == ["reject", "reject", "forget"]
    bakery.undo(forgetting.id)
    assert {term.text for term in bakery.terms(status="rejected")} == {"peel", "deck oven"}


def test_prune_frees_abandoned_branches_and_keeps_the_rest(bakery):
    bakery.reject("deck oven")
    bakery.remove("ovens.txt")
    bakery.run()
    before, size = listings(bakery), bakery.path.stat().st_size
    assert len(bakery.prune()) == 10
    assert bakery.path.stat().st_size < size
    assert (listings(bakery), len(bakery.verdicts()), bakery.check()) == (before, 1, [])
    bakery.rollback()
    assert bakery.run().written[0].id == 20, "a pruned number is never used again"


def test_diff_tells_what_was_gained_lost_and_changed(bakery):
    bakery.reject("deck oven")
    bakery.accept("light hand")
    bakery.add_contents({"more.txt": "We ran out of rye flour."})
    bakery.run()
    difference = bakery.diff("v9")
    assert "light hand" in [change.term for change in difference.terms_gained]
    assert "deck oven" in [change.term for change in difference.terms_lost]
    assert ("rye flour", 4, 5) in [
        tuple(vars(change).values()) for change in difference.terms_changed
    ]
    assert any("deck oven" in change.dropped for change in difference.classes)
    assert difference.sentences
    assert all(change.before != change.after for change in difference.sentences)
    assert not any(vars(bakery.diff("head")).values())


def test_a_line_is_traced_through_every_version(bakery):
    trace = bakery.trace("ovens.txt:9")
    assert [version.name for version, _ in trace.versions] == [f"v{n}" for n in range(10)]
    first = [sentences[0][0].text for _, sentences in trace.versions[:2]]
    assert first == ["Oven", "Oven spring"]


def test_any_version_is_tagged_sentences_or_an_nltk_text(bakery):
    assert ("deck_oven", "NN") in [pair for s in bakery.tagged_sentences("v1") for pair in s]
    assert bakery.nltk_text("v1").count("sourdough_starter") == 3
    assert bakery.nltk_text("v0").count("sourdough_starter") == 0
