"""Trees are drawn, and a term's sketch leads to its lines."""

import pytest

from epsilon.cycle import parses

pytest.importorskip("playwright", reason="Playwright is not installed")
from playwright.sync_api import expect


def test_a_typed_text_is_drawn_with_its_roles_and_references(tab, kb):
    tab.goto("/sentences")
    tab.get_by_label("Text to analyse").fill("The baker lit the ovens. They were <b>cold</b>.")
    tab.get_by_role("button", name="Analyse").click()
    first, second = tab.locator(".analysis").all()
    expect(first.locator(".arc.tree text")).to_have_text(["det", "nsubj", "det", "obj"])
    expect(first.locator(".arc.role text")).to_have_text(["agent", "patient"])
    expect(second.locator(".reference")).to_contain_text("They refers to the ovens")
    expect(second.locator("p")).to_have_text("They were <b>cold</b>.")
    boxes = [word.bounding_box() for word in first.locator(".word").all()]
    assert all(a["x"] + a["width"] < b["x"] for a, b in zip(boxes, boxes[1:], strict=False))  # noqa: RUF007
    assert len(kb.documents()) == 3


def test_a_sketch_leads_to_lines_and_on_to_their_trees(tab, kb):
    tab.goto("/term?text=gluten+network")
    tab.locator(".sketch").get_by_role("link", name="tighten").click()
    expect(tab.locator(".quotes mark")).to_have_text("tightens the gluten network")
    tab.get_by_role("link", name="Analyse").click()
    expect(tab.locator(".analysis").last).to_contain_text("agent Salt")


def test_a_large_corpus_is_parsed_only_on_request(tab, kb, monkeypatch):
    monkeypatch.setattr(parses, "QUICK_TOKENS", 10)
    tab.goto("/term?text=gluten+network")
    buttons = tab.get_by_role("button", name="Parse the corpus")
    expect(buttons).to_have_count(2)
    assert kb.unparsed()
    buttons.first.click()
    expect(tab.locator(".sketch")).to_contain_text("tighten", timeout=30_000)
    assert not kb.unparsed()
