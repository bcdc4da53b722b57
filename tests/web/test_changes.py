"""Forms change the knowledge base as they say, or explain why not."""

import io
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest

from epsilon import KnowledgeBase, corpora
from epsilon.web import Bench
from epsilon.web.freshness import position, reference
from epsilon.web.notices import Notice

Get = Callable[..., Any]
Post = Callable[..., str]


def upload(name: str, text: str) -> tuple[io.BytesIO, str]:
    return io.BytesIO(text.encode()), name


def test_a_folder_is_added_in_the_chosen_language(empty: Bench, post: Post, tmp_path: Path) -> None:
    (folder := tmp_path / "textos").mkdir()
    (folder / "horno.txt").write_text("El horno de leña calienta la masa madre.", encoding="utf-8")
    assert post("/documents", folder=str(folder), language="es") == "Added 1 document."
    assert (empty.kb.settings.language, empty.kb.documents()) == ("es", ["textos/horno.txt"])


def test_an_unreadable_upload_is_named_and_the_rest_are_kept(empty: Bench, post: Post) -> None:
    said = post("/documents", files=[upload("a.txt", "Heat the oven."), upload("b.pdf", "no")])
    assert "Added 1 document (1 could not be read). Details Skipped b.pdf: " in said
    assert empty.kb.documents() == ["a.txt"]


@pytest.mark.parametrize("folder", ["", "-", "no/such/folder", "~nobody-at-all/x"])
def test_a_bad_folder_is_explained(empty: Bench, post: Post, folder: str) -> None:
    said = post("/documents", folder=folder)
    assert said and "went wrong" not in said
    assert not empty.kb.exists()


def test_a_removed_document_leaves_the_corpus_on_rebuilding(
    kb: KnowledgeBase, get: Get, post: Post
) -> None:
    assert post("/documents/remove", path="ovens.txt") == "Removed 1 document."
    [form] = get("/outdated").forms
    assert "as a new branch" in post(form.action, **dict(form.form_values()))
    assert kb.version().figures.documents == len(corpora.sample()) - 1


def test_a_bulk_verdict_is_undone_as_one(kb: KnowledgeBase, post: Post) -> None:
    assert "Rejected 2 terms" in post("/verdicts", verdict="reject", term=["deck oven", "peel"])
    assert {term.text for term in kb.terms(status="rejected")} == {"deck oven", "peel"}
    post("/verdicts/undo", id=[verdict.id for verdict in kb.verdicts()])
    assert not kb.terms(status="rejected")
    assert "Nothing was selected" in post("/verdicts", verdict="accept")


def test_a_term_takes_a_definition(kb: KnowledgeBase, get: Get, post: Post) -> None:
    post("/term", term="deck oven", preferred="hearth oven", definition="It has a stone floor.")
    assert kb.trace_term("deck oven").entry.term.preferred == "hearth oven"
    assert "It has a stone floor." in get("/term", text="deck oven").xpath("//dd/text()")


def test_classes_are_made_and_edited(kb: KnowledgeBase, post: Post) -> None:
    def edit(name: str, how: str, /, **fields: object) -> str:
        return post("/class", class_=reference(kb.get_class(name)), edit=how, **fields)

    def members(name: str) -> set[str]:
        return set(kb.get_class(name).members)

    post("/classes", name="Kit", terms="cooling rack\r\nbatch card\r\noven door\r\n")
    post("/classes", name="Heat", terms="steam\ntemperature")
    edit("Kit", "move", member="oven door", other="Heat")
    assert members("Kit") == {"cooling rack", "batch card"}
    assert "oven door" in members("Heat")
    edit("Kit", "add", terms="handle\nblade")
    edit("Kit", "split", member=["handle", "blade"], name="Parts")
    assert members("Parts") == {"handle", "blade"}
    edit("Kit", "merge", other="Parts")
    edit("Kit", "drop", member="batch card")
    assert "Renamed" in edit("Kit", "rename", name="Tools")
    assert members("Tools") == {"cooling rack", "handle", "blade"}
    assert "was not named" in edit("Tools", "move", member="blade")


def test_a_class_that_changed_meanwhile_gets_no_verdict(kb: KnowledgeBase, post: Post) -> None:
    seen = kb.classes()[0]
    kb.add_members(seen, ["handle"])
    assert "have changed" in post("/verdicts", verdict="reject", class_=reference(seen))
    assert [verdict.action for verdict in kb.verdicts()] == ["add"]


def test_a_fact_is_rejected_and_then_accepted(kb: KnowledgeBase, get: Get, post: Post) -> None:
    fields = dict(get("/lexicon/facts", word="oven").forms[0].form_values())
    for verdict in ("reject", "accept"):
        post("/lexicon/facts", verdict=verdict, **fields)
        assert [f.identity for f in kb.lexicon(status=f"{verdict}ed")] == [tuple(fields.values())]


def test_an_import_is_not_confirmed_from_a_stale_preview(
    post, bench: Bench, kb: KnowledgeBase
) -> None:
    post("/import", file=upload("語.txt", "deck oven\n"), verdict="reject")
    assert kb.verdicts() == []
    waiting, _, stamp = bench.upload
    kb.accept("peel")
    assert "has changed" in post("/import/confirm", upload=waiting.token, stamp=stamp)
    assert kb.terms(status="rejected") == []


def test_a_double_click_rolls_back_once(kb: KnowledgeBase, post: Post) -> None:
    seen, cycle = position(kb.bearings()), kb.version().cycle
    assert "Undid v4 to v6" in post("/rollback", position=seen)
    assert "The head has moved" in post("/rollback", position=seen)
    assert "The head has moved" in post("/cycle", position=seen)
    assert kb.bearings().cycle == cycle - 1


def test_a_rollback_can_forget_verdicts(kb: KnowledgeBase, post: Post) -> None:
    kb.reject("deck oven")
    assert "Forgot 1 verdict" in post("/rollback", position=position(kb.bearings()), forget="on")
    assert not kb.terms(status="rejected")


def test_a_job_shows_progress_excludes_another_and_can_be_stopped(
    bench: Bench, get: Get, post: Post, client: Any
) -> None:
    held, released = threading.Event(), threading.Event()

    def work(base: KnowledgeBase):
        base.rollback(to="root")
        base.run(cycles=1)
        held.set()
        released.wait()
        base.run(cycles=2)
        yield Notice("Finished.")

    bench.start("The run", work)
    job, own = bench.job, {"Origin": "http://localhost"}
    assert job and held.wait(60)
    try:
        assert client.get("/pulse").json["step"] == ["Cycle 1", 3, 3]
        refused = client.post("/run", headers=own, follow_redirects=True)
        assert "The run is still under way" in refused.text
        client.post("/progress/stop", headers=own)
    finally:
        released.set()
    job.wait()
    assert "Stopped." in get("/", said=job.name).text_content()
    assert bench.kb.version().cycle == 1


def test_a_fault_in_a_job_is_logged_and_not_shown(
    bench: Bench, get: Get, caplog: pytest.LogCaptureFixture
) -> None:
    job = bench.start("The run", lambda base: [Notice(str(1 / 0))])
    job.wait()
    shown = get("/", said=job.name).text_content()
    assert "Something went wrong" in shown and "ZeroDivisionError" not in shown
    assert "ZeroDivisionError" in caplog.text
