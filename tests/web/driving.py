"""Short ways to work the workbench in a browser."""

from playwright.sync_api import Page

from epsilon import KnowledgeBase


def press(tab: Page, name: str) -> None:
    tab.get_by_role("button", name=name).first.click()


def visit(tab: Page, name: str) -> None:
    tab.get_by_role("navigation", name="Main").get_by_role("link", name=name).click()
    tab.wait_for_load_state()


def type_keys(tab: Page, keys: str) -> None:
    """Type without a pause, then wait until every verdict is stored."""
    tab.wait_for_selector(".proposal.current")
    tab.keyboard.type(keys)
    tab.wait_for_selector("body:not([data-saving])")


def proposed(tab: Page) -> list[str]:
    return tab.locator(".proposal h2 a").all_text_contents()


def with_status(kb: KnowledgeBase, status: str) -> set[str]:
    return {term.text for term in kb.terms(status=status)}
