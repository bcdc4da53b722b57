"""Wherever a specialist wanders, the record holds just the verdicts that the screens confirmed."""

import random
import re

import pytest

pytest.importorskip("playwright", reason="Playwright is not installed")

STEPS = 70
CONFIRMED = re.compile(r"(Accepted|Rejected|Dropped|Undid) (?:“(.*)”|(\d+) \w+)\.")
WATCH = """
const seen = new WeakSet();
new MutationObserver(() => {
  for (const box of document.querySelectorAll("#said, main > .notice.done > p")) {
    if (box.firstChild && !seen.has(box.firstChild)) confirmed(box.textContent);
    if (box.firstChild) seen.add(box.firstChild);
  }
}).observe(document, { childList: true, subtree: true });
"""


class Walk:
    def __init__(self, tab, seed):
        self.chance, self.said, self.errors = random.Random(seed), [], []
        tab.context.expose_function("confirmed", self.said.append)
        tab.context.add_init_script(WATCH)
        tab.context.on("response", self._note_error_page)
        self.tabs = [tab, tab.context.new_page()]
        for each in self.tabs:
            each.goto("/terms")
            each.goto("/review")

    def _note_error_page(self, response):
        if response.status >= 500 or (
            response.status >= 400 and response.request.is_navigation_request()
        ):
            self.errors.append(response.url)

    def step(self):
        if self.chance.random() < 0.12:
            self.tabs.reverse()
        tab = self.tabs[0]
        if "/review" in tab.url:
            moves = [self.judge] * 5 + [self.type] * 4 + [self.double_click, self.drop, self.leave]
        else:
            moves = [self.double_click, self.follow, self.back, self.back, self.review]
        self.chance.choice([*moves, self.back, lambda tab: tab.reload()])(tab)
        tab.wait_for_load_state()
        tab.wait_for_selector("body:not([data-saving])")

    def judge(self, tab):
        card, before = tab.locator(".proposal.current h2"), len(self.said)
        name = card.inner_text().strip() if card.count() else None
        tab.keyboard.press(self.chance.choice("ar"))
        tab.wait_for_selector("body:not([data-saving])")
        for found in filter(None, map(CONFIRMED.fullmatch, self.said[before:])):
            assert found[2] == name or "kind=synonym" in tab.url

    def type(self, tab):
        tab.keyboard.type("".join(self.chance.choices("jjjkxxARuun", k=3)))

    def leave(self, tab):
        can_open = tab.locator(".proposal.current h2 a").count()
        with tab.expect_navigation():
            tab.keyboard.press(self.chance.choice("124" + "ooo" * bool(can_open)))

    def double_click(self, tab):
        if button := self._any(tab, "button.accept:visible, button.reject:visible"):
            if "/review" in tab.url or button.evaluate("b => b.form.matches('[data-in-place]')"):
                return button.dblclick() if "/review" in tab.url else None
            with tab.expect_navigation():
                button.dblclick()
        return None

    def drop(self, tab):
        if box := self._any(tab, ".members .chip input"):
            box.check()
            box.locator("xpath=ancestor::form").get_by_role("button", name="Drop").click()

    def follow(self, tab):
        if link := self._any(tab, "a[href^='/']:visible:not([href*='/review'])"):
            tab.goto(link.get_attribute("href"))

    def back(self, tab):
        tab.go_back()
        if not tab.url.startswith("http") or "/pulse" in tab.url:
            self.review(tab)

    def review(self, tab):
        tab.goto(f"/review?kind={self.chance.choice(['compound', 'word', 'class'])}")

    def _any(self, tab, selector):
        tab.wait_for_function("() => !document.querySelector('[aria-busy]')")
        found = tab.locator(selector)
        return found.nth(self.chance.randrange(count)) if (count := found.count()) else None


@pytest.mark.parametrize("seed", range(2))
def test_a_random_walk_records_just_what_its_screens_confirmed(tab, kb, seed):
    walk = Walk(tab, seed)
    for _ in range(STEPS):
        walk.step()
    confirmed = [found for found in map(CONFIRMED.fullmatch, walk.said) if found]
    batches = {}
    for verdict in kb.verdicts(retracted=True):
        batches.setdefault(verdict.batch, []).append(verdict)
    record = list(batches.values())
    # Accepting a rejected class first takes the rejection back, which is one act on the screen.
    for found in confirmed:
        verdicts = record.pop(0)
        if verdicts[0].action == "undo" and found[1] == "Accepted":
            verdicts = record.pop(0)
        assert verdicts[0].action[:3] == found[1].lower()[:3]
        assert verdicts[0].text == found[2] if found[2] else len(verdicts) <= int(found[3])
    assert (record, walk.errors) == ([], [])
    assert len(confirmed) > STEPS / 10
