"""Definitions are settled from the keyboard, and texts are checked against them."""

import pytest

pytest.importorskip("playwright", reason="Playwright is not installed")
from playwright.sync_api import expect

from .driving import proposed, type_keys


def test_definitions_are_picked_rewritten_rejected_and_undone(tab, kb):
    tab.goto("/glossary")
    expect(tab.locator(".glossary tbody tr").first).to_contain_text(kb.glossary()[0].term)
    tab.get_by_role("link", name="Review definitions").click()
    tab.wait_for_selector(".proposal.current")
    first, second, third = map(kb.glossary_entry, proposed(tab)[:3])
    type_keys(tab, "pae")
    tab.get_by_label(f"Definition of {second.term}", exact=True).fill("A <b>new</b> one.")
    tab.keyboard.press("Enter")
    type_keys(tab, "r")
    assert [kb.glossary_entry(entry.term).definition for entry in (first, second, third)] == [
        first.passages[1].text,
        "A <b>new</b> one.",
        "",
    ]
    type_keys(tab, "uu")
    assert [term.text for term in kb.terms(status="accepted")] == [first.term]
    assert kb.glossary_entry(third.term).definition == third.definition


def test_a_pasted_text_is_checked(tab, kb):
    kb.deprecate("stone oven", use="deck oven", force=True)
    tab.goto("/glossary")
    tab.get_by_role("link", name="Check a text").click()
    tab.get_by_label("Plain text or Markdown").fill("\nHeat the stone oven.")
    tab.get_by_role("button", name="Check", exact=True).click()
    expect(tab.locator("tbody tr")).to_contain_text(
        '2:10"stone oven" is deprecated. Write "deck oven"'
    )


def test_after_a_rebuild_undo_leaves_the_cursor_on_no_other_term(tab, kb):
    tab.goto("/review")
    type_keys(tab, "aar")
    third = proposed(tab)[2]
    kb.rebuild()
    tab.reload()
    type_keys(tab, "u")
    assert tab.locator(".proposal.current h2 a").all_text_contents() in ([third], [])
