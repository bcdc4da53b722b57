"""A verdict lands on what the specialist was looking at."""

import pytest

pytest.importorskip("playwright", reason="Playwright is not installed")
from playwright.sync_api import expect

from .driving import proposed, type_keys, with_status


def current(tab):
    return tab.locator(".proposal.current h2").inner_text().strip()


def test_the_cursor_and_the_undo_history_survive_back_and_reload(tab, kb):
    tab.goto("/review")
    terms = proposed(tab)
    type_keys(tab, "ajjjjjj")
    tab.keyboard.press("o")
    expect(tab.get_by_role("heading", level=1)).to_have_text(terms[7])
    tab.go_back()
    type_keys(tab, "r")
    assert (proposed(tab), with_status(kb, "rejected")) == (terms, {terms[7]})
    tab.reload()
    type_keys(tab, "uu")
    assert not with_status(kb, "rejected") | with_status(kb, "accepted")


def test_the_cursor_follows_focus(tab, kb):
    tab.goto("/review")
    terms = proposed(tab)
    tab.locator(".proposal").nth(2).locator("a").last.focus()
    tab.keyboard.press("Tab")
    type_keys(tab, "r")
    assert with_status(kb, "rejected") == {terms[3]}


def test_a_key_never_judges_an_unseen_card(tab, kb):
    tab.goto("/review")
    terms = proposed(tab)
    tab.evaluate("scrollTo(0, 1200)")
    type_keys(tab, "r")
    assert not kb.verdicts()
    expect(tab.locator(".proposal").first).to_be_in_viewport()
    # All in one go, so that the last three are typed before the next batch can arrive.
    tab.evaluate(
        "keys => keys.forEach(key => document.body.dispatchEvent("
        "new KeyboardEvent('keydown', {key, bubbles: true})))",
        ["r"] * (len(terms) + 3),
    )
    type_keys(tab, "")
    assert with_status(kb, "rejected") == set(terms)


def test_only_what_was_passed_over_is_skipped(tab, kb):
    tab.goto("/review?kind=word")
    shown = set()
    for _ in range(4):
        best = [p.text for p in kb.proposals("word", None) if p.text not in shown]
        assert proposed(tab) == best[:12]
        shown |= set(best[:12])
        type_keys(tab, "araran")
    expect(tab.get_by_text("Back to the 28 skipped")).to_be_visible()


def test_a_page_of_facts_goes_on_from_the_last_one_shown(tab, kb, monkeypatch):
    monkeypatch.setattr("epsilon.web.lexicon.FACTS_A_PAGE", 3)
    facts = kb.lexicon(measure="countability")
    tab.goto("/lexicon?measure=countability")
    for row in range(2):
        tab.locator(".facts li").nth(row).get_by_role("button", name="Reject").click()
        expect(tab.locator(".facts .badge").nth(row)).to_have_text("rejected")
    tab.get_by_role("link", name="Next").click()
    expect(tab.locator(".facts strong")).to_have_text([fact.word for fact in facts[3:6]])


def test_a_dropped_member_leaves_the_card_in_place_and_undecided(tab, kb):
    tab.goto("/review?kind=class")
    card = tab.locator(".proposal").nth(3)
    members = card.locator(".chip a").all_text_contents()
    card.locator(".chip input").first.check()
    card.get_by_role("button", name="Drop").click()
    expect(card.locator(".chip a")).to_have_text(members[1:])
    expect(card).to_have_class("card proposal current")
    assert kb.status().classes["accepted"] == 0
    type_keys(tab, "a")
    assert list(kb.classes()[0].members) == members[1:]
    type_keys(tab, "uu")
    expect(card.locator(".chip a")).to_have_text(members)


def test_split_takes_the_name_beside_it(tab, kb):
    tab.goto("/review?kind=class")
    card = tab.locator(".proposal").nth(3)
    for place in range(2):
        card.locator(".chip input").nth(place).check()
    card.get_by_label("Class to move to").fill("Toppings")
    card.get_by_role("button", name="Split off").click()
    expect(tab.locator("#said")).to_contain_text("Split")
    assert len(kb.get_class("Toppings").members) == 2


def test_after_a_failed_undo_the_next_tries_the_same_verdict(tab, kb):
    tab.goto("/review")
    terms = proposed(tab)
    type_keys(tab, "rr")
    tab.route("**/verdicts/undo", lambda route: route.abort(), times=1)
    type_keys(tab, "u")
    expect(tab.locator("#trouble")).to_be_visible()
    type_keys(tab, "u")
    assert with_status(kb, "rejected") == {terms[0]}


def test_a_repeated_verdict_is_undone_once(tab, kb):
    tab.goto("/review")
    terms = proposed(tab)
    type_keys(tab, "raka")
    type_keys(tab, "u")
    assert (with_status(kb, "rejected"), with_status(kb, "accepted")) == ({terms[0]}, set())


def test_a_rejected_class_can_be_accepted_after_all(tab, kb):
    tab.goto("/review?kind=class")
    label = current(tab)
    type_keys(tab, "rka")
    assert (kb.classes()[0].label, kb.classes()[0].status) == (label, "accepted")
    type_keys(tab, "u")
    expect(tab.locator(".proposal").first).to_have_attribute("data-verdict", "rejected")


def test_a_double_click_on_the_last_card_judges_nothing_in_the_next_batch(tab, kb):
    tab.goto("/review")
    type_keys(tab, "r" * 11)
    tab.locator(".proposal .accept").last.dblclick(delay=300)
    type_keys(tab, "")
    assert len(kb.verdicts()) == 12


def test_the_legend_has_every_key_and_digits_switch_queues(tab, bench):
    tab.goto("/review")
    assert set(tab.locator(".keys kbd").all_text_contents()) == {*"arjkoxARun", "1–5"}
    tab.keyboard.press("4")
    expect(tab.locator(".tabs [aria-current]")).to_have_text("Classes")
    tab.wait_for_load_state()
    type_keys(tab, "a")
    expect(tab.locator("#said")).to_contain_text("Accepted")
