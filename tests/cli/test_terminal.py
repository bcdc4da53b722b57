"""The review, through a real pseudo-terminal."""

import sys
import termios
import time

import pexpect
import pytest


@pytest.fixture
def terminal(folder):
    children = []

    def spawn(*arguments):
        children.append(
            pexpect.spawn(
                sys.executable,
                ["-m", "epsilon", *arguments],
                encoding="utf-8",
                timeout=60,
                dimensions=(40, 120),
            )
        )
        return children[-1]

    yield spawn
    for child in children:
        child.close(force=True)


def press(child, key):
    """Wait for a screen and for the program to listen, then press a key. Return the screen."""
    child.expect("q quit")
    deadline = time.monotonic() + 30
    while termios.tcgetattr(child.child_fd)[3] & termios.ICANON and time.monotonic() < deadline:
        time.sleep(0.01)
    child.send(key)
    return child.before


def answer(child, prompt, text):
    child.expect(prompt)
    child.sendline(text)


def finish(child):
    child.expect(pexpect.EOF)
    child.close()
    return child.exitstatus


def test_keys_accept_reject_skip_note_and_undo(bakery, terminal):
    [first] = bakery.queue("term", 1)
    child = terminal("review")
    screen = press(child, "c")
    assert first.text in screen
    assert ".txt:" in screen, "concordance lines are on screen"
    answer(child, "Note", "core term")
    press(child, "y")
    press(child, "n")
    assert "1 accepted, 1 rejected" in press(child, "u")
    assert "Undid: reject" in press(child, "s")
    press(child, "d")
    answer(child, "Definition", "What it is.")
    press(child, "q")
    assert finish(child) == 0
    standing = [(v.action, v.note) for v in bakery.verdicts() if v.subject == "term"]
    assert standing == [("accept", "core term"), ("edit", "")]
    assert [term.text for term in bakery.terms(status="accepted")] == [first.text]


def test_each_verdict_is_stored_before_the_next_screen(bakery, terminal):
    child = terminal("review")
    press(child, "n")
    child.expect("1 rejected")
    child.close(force=True)
    assert [verdict.action for verdict in bakery.verdicts()] == ["reject"]


def test_a_cycle_opens_the_review_at_each_pause(empty, terminal):
    empty.add("bakery")
    child = terminal("cycle")
    press(child, "y")
    press(child, "g")
    assert "class queue" in press(child, "l")
    answer(child, "name", "first class")
    press(child, "g")
    assert finish(child) == 0
    assert (empty.version().name, len(empty.terms()), empty.get_class("first class").applied) == (
        "v3",
        1,
        True,
    )


def test_a_cycle_can_be_left_and_resumed(empty, terminal):
    empty.add("bakery")
    child = terminal("cycle")
    press(child, "y")
    press(child, "\x03")
    assert finish(child) == 130
    child = terminal("cycle")
    assert "term queue" in press(child, "q")
    assert finish(child) == 0
    assert (empty.status().waiting, len(empty.verdicts())) == ("compound", 1)


def test_a_definition_is_picked_or_rewritten_with_a_key(bakery, terminal):
    first, second = (proposal.subject for proposal in bakery.queue("definition", 2))
    child = terminal("review", "definition")
    assert first.term in press(child, "1")
    press(child, "d")
    answer(child, "Definition", " More.")
    press(child, "q")
    assert finish(child) == 0
    assert [bakery.concept(entry.term).definition for entry in (first, second)] == [
        first.definition,
        f"{second.definition} More.",
    ]
