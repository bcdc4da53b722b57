"""What the pages do is what they say, and what went wrong can be put right on them."""

import ast
import re
from pathlib import Path

import pytest

import epsilon

pytest.importorskip("playwright", reason="Playwright is not installed")
from playwright.sync_api import expect

from .driving import press, proposed, visit

TERMINAL_ONLY = (
    "cli/",
    "kb/database.py",
    "cycle/loading.py",
    "web/server.py",
    "formats/output.py",
    "formats/__init__.py",
)
"""Faults of the file itself, of starting the server, and of paths to write to."""


def text_file(name, text):
    return {"name": name, "mimeType": "text/plain", "buffer": text.encode()}


def test_a_rebuild_stops_at_the_same_stage(tab, kb):
    kb.rollback(to="root")
    kb.accept(kb.queue("compound", 3))
    kb.cycle()
    kb.checkout(kb.version())
    tab.goto("/documents")
    tab.get_by_text("Add more").click()
    tab.get_by_label("Files to upload").set_input_files(text_file("new.txt", "Oil the peel."))
    press(tab, "Add documents")
    expect(tab.get_by_role("row", name="new.txt")).to_contain_text("waits for a rebuild")
    press(tab, "Rebuild")
    expect(tab.get_by_text("The proposed classes are ready")).to_be_visible()
    assert (kb.version().stage, kb.version().figures.classes) == ("compound", 0)
    assert proposed(tab)


def test_a_stale_rebuild_does_not_undo_a_rollback(tab, kb):
    kb.reject("deck oven")
    tab.goto("/")
    tab.get_by_role("button", name="Rebuild").wait_for()
    head = kb.rollback().head
    press(tab, "Rebuild")
    expect(tab.get_by_text("The head has moved")).to_be_visible()
    assert kb.version() == head


def test_moving_the_head_says_what_it_puts_away_and_offers_verdicts_back(tab, kb):
    kb.reject("deck oven")
    tab.goto("/versions")
    tab.get_by_text("Roll back…").click()
    tab.get_by_label("Also retract").check()
    press(tab, "Roll back")
    press(tab, "Return to")
    expect(tab.get_by_text("still retracted")).to_be_visible()
    press(tab, "Restore the verdicts")
    expect(tab.get_by_text("Undid")).to_be_visible()
    assert kb.terms(status="rejected")
    kb.cycle()
    tab.reload()
    asked = []
    tab.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.accept()))
    press(tab, "Make head")
    expect(tab.get_by_text("The paused proposals were put away")).to_be_visible()
    assert "is paused" in asked[0]


def test_a_folder_with_a_bad_upload_tells_of_both_in_its_own_tab(tab, kb, tmp_path_factory):
    (folder := tmp_path_factory.mktemp("elsewhere")).joinpath("a.txt").write_text("Oil the peel.")
    other = tab.context.new_page()
    other.goto("/terms")
    tab.goto("/documents")
    tab.get_by_text("Add more").click()
    tab.get_by_label("Or a folder").fill(str(folder))
    tab.get_by_label("Files to upload").set_input_files(text_file("logo.png", "x"))
    press(tab, "Add documents")
    other.reload()
    expect(tab.get_by_text("Added 1 document")).to_be_visible()
    expect(tab.get_by_text("It is an image")).to_be_visible()
    tab.keyboard.press("Escape")
    tab.on("dialog", lambda dialog: dialog.accept())
    tab.get_by_label("Tick a.txt", exact=True).check()
    press(tab, "Remove ticked")
    expect(tab.get_by_text("Removed 1 document")).to_be_visible()


def test_reading_options_are_set_and_cleared_on_a_page(tab, empty, tmp_path):
    for name in ("a.txt", "private.txt"):
        (tmp_path / name).write_text(f"Oil the peel in {name}.")
    tab.goto("/")
    tab.get_by_label("Or a folder").fill(str(tmp_path))
    tab.get_by_text("Reading options").click()
    tab.get_by_label("Exclude these").fill("private*")
    press(tab, "Add documents")
    expect(tab.get_by_text("Added 1 document.")).to_be_visible()
    visit(tab, "Documents")
    tab.get_by_role("link", name="Folders").click()
    tab.get_by_label("Exclude these").last.fill("")
    press(tab, "Save and read it again")
    expect(tab.get_by_role("row", name="private.txt")).to_contain_text("UTF-8")


@pytest.mark.parametrize(
    ("address", "opener", "typed", "button"),
    [
        ("/classes", "Make a class", {"Name": "Kit", "Members": "peel\nzzz"}, "Create"),
        ("/terms", "Add a term", {"Term": "zzz"}, "Add as accepted"),
        ("/documents", "Add more", {"Or a folder": "/no/such"}, "Add documents"),
        ("/settings", "Settings", {"Threshold": "7"}, "Save"),
    ],
)
def test_a_refused_form_keeps_what_was_typed(tab, bench, address, opener, typed, button):
    tab.goto(address)
    tab.locator("main").get_by_text(opener).first.click()
    fields = {
        tab.get_by_label(re.compile(f"^{label}")).first: text for label, text in typed.items()
    }
    for field, text in fields.items():
        field.fill(text)
    press(tab, button)
    expect(tab.locator("main > .notice.failed")).not_to_contain_text("--")
    for field, text in fields.items():
        expect(field).to_be_visible()
        expect(field).to_have_value(text)


def test_settings_are_changed_on_their_page(tab, kb):
    tab.goto("/settings")
    tab.get_by_label("Threshold", exact=True).fill("0.9")
    tab.get_by_label("Window after").fill("3")
    press(tab, "Save")
    expect(tab.get_by_text("the setting of threshold changed")).to_be_visible()
    assert (kb.settings.threshold, kb.settings.window) == (0.9, (2, 3))


def test_undoing_a_new_class_and_following_a_lost_one_end_on_real_pages(tab, kb):
    tab.goto("/classes")
    tab.get_by_text("Make a class").click()
    tab.get_by_label("Name", exact=True).fill("Kit")
    tab.get_by_label("Members, one a line").fill("handle\nblade")
    press(tab, "Create")
    press(tab, "Undo")
    expect(tab.get_by_role("heading", level=1)).to_contain_text("Classes")
    expect(tab.get_by_text("Undid")).to_be_visible()
    lost, before = kb.classes()[0], kb.version().name
    kb.reject(lost)
    kb.rebuild()
    tab.goto(f"/diff?before={before}&part=classes-lost")
    tab.get_by_role("link", name=lost.id, exact=True).click()
    expect(tab.get_by_role("heading", level=1)).to_have_text(lost.label)


def test_past_verdicts_show_what_an_edit_changed(tab, kb):
    kb.edit("peel", definition="A shovel.")
    kb.undo(kb.edit("peel", definition="A rind."))
    kb.edit("peel", definition="A long shovel.")
    tab.goto("/verdicts")
    expect(tab.locator("tbody tr").first).to_contain_text("“A shovel.” → “A long shovel.”")


def test_a_verb_in_a_class_leads_to_the_verb(tab, empty):
    verbs = ("mix", "fold", "press", "roll")
    lines = [
        f"We {v} the {n} gently. They {v} the {n} well."
        for v in verbs
        for n in ("dough", "pastry", "paste")
    ]
    empty.kb.add_contents(
        {"a.txt": " ".join(lines * 2 + ["The fold is deep. A fold is neat."] * 3)}
    )
    empty.kb.run(cycles=1, method="paper", match_threshold=5)
    holder = next(c for c in empty.kb.classes() if ("fold", True, False) in c.spellings)
    tab.goto(f"/class?id={holder.id}")
    tab.locator(".members").get_by_role("link", name="fold").click()
    expect(tab.locator("h1 + p")).to_contain_text("verb · 12 occurrences")
    expect(tab.locator("#occurrences")).not_to_contain_text("deep")


def test_the_lexicon_keeps_its_tab_and_names_its_classes(tab, empty):
    things = ("rye flour", "wheat flour", "spelt flour", "oat flour")
    others = [f"We {v} the {n}." for v in ("heat", "wash", "move") for n in ("oven", "bowl", "tin")]
    text = " ".join([f"We sift the {thing}." for thing in things] * 6 + others * 20)
    empty.kb.add_contents({"a.txt": text})
    empty.kb.accept(things)
    empty.kb.create_class("Flours", things)
    empty.kb.run(cycles=1)
    [fact, *_] = [fact for fact in empty.kb.lexicon() if "{" in fact.value]
    tab.goto(f"/lexicon?measure={fact.measure}")
    with tab.expect_navigation():
        tab.get_by_label("Status").select_option("automatic")
    expect(tab.locator(".tabs [aria-current]")).to_have_text(fact.measure.capitalize())
    tab.locator(".facts").get_by_role("link", name="Flours").first.click()
    expect(tab.get_by_role("heading", level=1)).to_have_text("Flours")


def test_contexts_takes_a_whole_term_as_the_keyword_and_pairs_the_two_words(tab, empty):
    empty.kb.add_contents(
        {"a.txt": "We heat the deck oven now. " * 2 + "We heat the rack oven now."}
    )
    tab.goto("/match?word=deck+oven&word=rack+oven")
    expect(tab.locator(".box.keyword text:first-of-type")).to_have_text(["deck oven", "rack oven"])
    expect(tab.get_by_text("match with a value of 15")).to_be_visible()


def test_a_remedy_in_the_command_lines_terms_has_one_for_the_page():
    package, bare = Path(epsilon.__file__).parent, []
    for path in package.rglob("*.py"):
        nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
        hints = (n.args[0] for n in nodes if getattr(getattr(n, "func", 0), "id", "") == "Hint")
        remarks = (
            node
            for node in nodes
            if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        )
        exempt = {id(inner) for outer in (*hints, *remarks) for inner in ast.walk(outer)}
        texts = (n.value for n in nodes if isinstance(n, ast.Constant) and id(n) not in exempt)
        if not path.relative_to(package).as_posix().startswith(TERMINAL_ONLY):
            bare += [t for t in texts if re.search(r"`epsilon|(^| )--[a-z]{2}", str(t))]
    assert bare == []
