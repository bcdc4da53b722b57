"""The workbench in Chromium, used as a terminologist would."""

import csv
import re
from pathlib import Path

import pytest

from epsilon import KnowledgeBase, corpora
from epsilon.web import Bench
from epsilon.web.batches import SIZE as BATCH

pytest.importorskip("playwright", reason="Playwright is not installed")
from playwright.sync_api import Page, expect

from .driving import press, proposed, type_keys, visit, with_status


def test_a_whole_job_needs_no_terminal(tab: Page, empty: Bench, tmp_path: Path) -> None:
    for name, text in corpora.sample().items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    tab.goto("/")
    tab.get_by_label("Files to upload").set_input_files([tmp_path / n for n in corpora.sample()])
    press(tab, "Add documents")
    expect(tab.get_by_text(f"Added {len(corpora.sample())} documents.")).to_be_visible()

    press(tab, "Start cycle 1")
    expect(tab.get_by_text("The proposed terms are ready")).to_be_visible()
    terms = proposed(tab)
    type_keys(tab, "aara")
    press(tab, "Apply terms")
    expect(tab.get_by_text("The proposed classes are ready")).to_be_visible()
    label = proposed(tab)[0]
    type_keys(tab, "a")
    press(tab, "Apply classes")
    expect(tab.get_by_text("v3 has 3 terms and 1 class")).to_be_visible()
    expect(tab.locator(".plots img").first).not_to_have_js_property("naturalWidth", 0)

    # From a term to its line, and through the versions to its class's reasons.
    tab.get_by_role("link", name=terms[0], exact=True).click()
    expect(tab.get_by_text("Cycle 1 · Compound: fused")).to_be_visible()
    expect(tab.locator("[data-load] .facts")).to_be_visible()
    tab.locator("#occurrences .place").first.click()
    tab.wait_for_load_state()
    tab.locator("#steps a").first.click()
    expect(tab.locator(".passage .symbol")).to_have_count(0)
    tab.keyboard.press("ArrowRight")
    expect(tab.locator(".wanted .compound.fresh", has_text=terms[0]).first).to_be_visible()
    visit(tab, "Classes")
    tab.get_by_role("link", name=label).click()
    tab.locator("#occurrences .place").first.click()
    tab.locator(".wanted .symbol.class").first.click()
    expect(tab.get_by_role("heading", level=1)).to_have_text(label)

    visit(tab, "Versions")
    tab.get_by_text("Roll back…").click()
    press(tab, "Roll back")
    expect(tab.get_by_text("The head is v0, in cycle 0.")).to_be_visible()
    assert empty.kb.version().name == "v0"
    press(tab, "Return to v3")
    expect(tab.get_by_text("The head is v3.")).to_be_visible()

    visit(tab, "Export")
    tab.get_by_label("Only what I accepted").check()
    with tab.expect_download() as download:
        press(tab, "Terms, for a spreadsheet")
    assert download.value.suggested_filename == "bakery.csv"
    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        assert {row["term"] for row in csv.DictReader(file)} == {terms[0], terms[1], terms[3]}


def test_fast_keys_fall_on_the_right_terms_and_can_be_undone(tab: Page, kb: KnowledgeBase) -> None:
    tab.goto("/review")
    terms = proposed(tab)
    type_keys(tab, "arjaurxjxA")
    assert with_status(kb, "rejected") == {terms[1], terms[3]}
    assert with_status(kb, "accepted") == {terms[0], terms[4], terms[5]}
    type_keys(tab, "n")
    assert set(proposed(tab)).isdisjoint([*terms[:2], *terms[3:6]])


def test_a_finished_batch_gives_way_to_the_next_and_undo_brings_it_back(
    tab: Page, kb: KnowledgeBase
) -> None:
    tab.goto("/review")
    first = proposed(tab)
    tab.get_by_label("All", exact=True).check()
    press(tab, "Reject ticked")
    expect(tab.locator("#said")).to_have_text(f"Rejected {BATCH} terms.")
    assert with_status(kb, "rejected") == set(first)
    assert set(proposed(tab)).isdisjoint(first)
    press(tab, "Undo")
    expect(tab.locator("#said")).to_contain_text("Undid")
    assert proposed(tab) == first
    assert not with_status(kb, "rejected")


def test_a_member_is_dragged_to_another_class(tab: Page, kb: KnowledgeBase) -> None:
    tab.set_viewport_size({"width": 1280, "height": 1400})
    tab.goto("/review?kind=class")
    cards = tab.locator(".proposal")
    source, target = (kb.get_class(cards.nth(n).get_attribute("data-class") or "") for n in (0, 1))
    cards.first.locator(".chip").last.drag_to(cards.nth(1))
    expect(tab.locator("#said")).to_contain_text("Moved")
    assert not kb.status().classes["accepted"]
    expect(tab.locator(".proposal[data-verdict]")).to_have_count(0)
    assert source.members[-1] in kb.get_class(target.id).members
    assert source.members[-1] not in kb.get_class(source.id).members


def test_typing_in_a_field_gives_no_verdict_and_suggests_classes(
    tab: Page, kb: KnowledgeBase
) -> None:
    kb.create_class("Hardware", ["handle", "blade"])
    tab.goto("/review?kind=class")
    tab.locator(".chip input").first.check()
    tab.get_by_label("Class to move to").first.press_sequentially("hardwar")
    expect(tab.locator("#class-names option")).to_have_text(["Hardware"])
    assert len(kb.verdicts()) == 1


def test_a_fact_is_judged_in_place(tab: Page, kb: KnowledgeBase) -> None:
    tab.goto("/lexicon?word=oven")
    press(tab, "Reject")
    expect(tab.locator(".facts .badge").first).to_have_text("rejected")
    assert len(kb.lexicon(status="rejected")) == 1


def test_play_steps_to_the_head_and_stops(tab: Page, kb: KnowledgeBase) -> None:
    tab.goto("/document?name=ovens.txt&at=head~2")
    press(tab, "Play")
    expect(tab.locator("#passage h2")).to_contain_text(kb.version().name)
    expect(tab.locator("#play")).to_have_text("Play")
    expect(tab).to_have_url(re.compile(f"at={kb.version().name}"))


def test_an_open_page_notices_a_change_made_elsewhere(tab: Page, kb: KnowledgeBase) -> None:
    tab.goto("/terms")
    kb.reject("deck oven")
    press(tab, "Refresh")
    expect(tab.get_by_role("link", name="deck oven", exact=True)).to_have_count(0)
    visit(tab, "Overview")
    press(tab, "Rebuild")
    expect(tab.get_by_text("Rebuilt from v1 as a new branch")).to_be_visible()


def test_no_page_is_wider_than_a_phone(tab: Page, kb: KnowledgeBase) -> None:
    tab.set_viewport_size({"width": 360, "height": 740})
    tab.goto("/")
    addresses = [link.get_attribute("href") or "" for link in tab.locator(".top nav a").all()]
    addresses += ["/term?text=deck+oven", f"/class?id={kb.classes()[0].id}", "/diff"]
    for address in (*addresses, "/review?kind=class", "/document?name=ovens.txt"):
        tab.goto(address)
        assert tab.evaluate("document.documentElement.scrollWidth") <= 360, address


def test_spellings_are_parted_and_joined_on_a_term_page(tab: Page, kb: KnowledgeBase) -> None:
    tab.goto("/term?text=rack oven")
    tab.get_by_text("Spellings").click()
    tab.get_by_label("The same term as", exact=True).fill("deck oven")
    press(tab, "Join")
    expect(tab.get_by_role("status").first).to_contain_text("Joined “deck oven and rack oven”")
    expect(tab.get_by_role("heading", level=1)).to_have_text("deck oven")
    tab.get_by_text("Spellings", exact=True).click()
    tab.get_by_label("Not the same term as").select_option("rack oven")
    press(tab, "Part")
    expect(tab.get_by_role("status").first).to_contain_text("Parted")
    assert kb.kwic("deck oven").total == 7


def test_a_termbase_is_previewed_settled_imported_and_undone(
    tab: Page, kb: KnowledgeBase, tmp_path: Path
) -> None:
    kb.edit("deck oven", definition="Mine.")
    path = tmp_path / "client.csv"
    path.write_text(
        "term,definition,es,Owner\ndeck oven,Theirs.,horno,desk\nbanneton,A basket.,cesto,desk\n"
    )
    tab.goto("/export")
    tab.get_by_label("File of verdicts").set_input_files(path)
    press(tab, "Preview the import")
    expect(tab.get_by_text("the column 'Owner', which is kept as a field")).to_be_visible()
    assert len(kb.verdicts()) == 1
    tab.get_by_label("Take the file's deck oven: definition").check()
    press(tab, "Confirm the import")
    expect(tab.get_by_role("status").first).to_contain_text("1 used, 1 unused")
    assert kb.concept("horno").definition == "Theirs."
    press(tab, "Undo")
    expect(tab.get_by_role("status").first).to_contain_text("Undid")
    assert kb.concept("deck oven").definition == "Mine."


def test_a_concept_is_shaped_on_its_page(tab: Page, kb: KnowledgeBase) -> None:
    tab.goto("/term?text=deck oven")
    tab.get_by_role("link", name="Its concept").click()
    tab.get_by_text("Add a synonym").click()
    tab.get_by_label("Synonym").fill("rack oven")
    press(tab, "Add as deprecated")
    tab.get_by_text("Translate", exact=True).click()
    tab.get_by_label("Language code").fill("es")
    tab.get_by_label("Term in that language").fill("horno")
    press(tab, "Add the translation")
    expect(tab.get_by_role("status").first).to_contain_text("Translated")
    assert [term.status for term in kb.concept("horno").terms] == [
        "preferred",
        "deprecated",
        "listed",
    ]
    press(tab, "Prefer")
    expect(tab.get_by_role("heading", level=1)).to_have_text("rack oven")
    press(tab, "Split off")
    expect(tab.get_by_role("heading", level=1)).to_have_text("deck oven")
    assert kb.concept("horno").count == 4


def test_proposed_synonyms_are_judged_by_key(tab: Page, kb: KnowledgeBase) -> None:
    kb.add_contents({"more.txt": "The proofing basket, also called a banneton, holds the loaf."})
    kb.run(cycles=1)
    tab.goto("/review?kind=synonym")
    expect(tab.locator(".proposal").first).to_contain_text("also called")
    type_keys(tab, "a")
    assert kb.concept("banneton").name == "proofing basket"
