import os
import random
import resource
import signal
import sqlite3
import subprocess
import sys

import pytest

from benchmarks.crashes import COMMANDS, Trials
from epsilon import EpsilonError, KnowledgeBase, corpora
from epsilon.kb import database
from tests.helpers import listings

EPSILON = [sys.executable, "-m", "epsilon"]


@pytest.fixture(scope="module")
def trials(tmp_path_factory):
    texts = tmp_path_factory.mktemp("texts")
    for name, text in corpora.sample().items():
        (texts / name).write_text(text, encoding="utf-8")
    return Trials(texts, tmp_path_factory.mktemp("crashes"))


@pytest.mark.parametrize("command", COMMANDS)
def test_a_kill_loses_nothing_and_the_repeated_command_ends_the_same(trials, command):
    # `kill` asserts that the file is sound, keeps its verdicts and ends as an undisturbed one.
    trials.kill(command, random.Random(command).uniform(0.05, 0.6))
    with KnowledgeBase(trials.folder / "kb.db") as kb:
        assert kb.check() == []


def during_cycle_two(action):
    done = []

    def progress(activity, finished, total):
        if (activity, finished) == ("Cycle 2", 1) and not done:
            done.append(True)
            action()

    return progress


def test_during_a_run_others_can_read_and_judge_but_not_build(empty, monkeypatch):
    monkeypatch.setattr(database, "LOCK_SECONDS", 0.05)
    seen = []

    def meanwhile():
        seen.append(empty.version().name)
        empty.reject("deck oven")
        with pytest.raises(EpsilonError, match=f"Process {os.getpid()} is changing"):
            empty.rollback()

    with KnowledgeBase(empty.path, during_cycle_two(meanwhile)) as running:
        running.run("bakery")
    assert seen == ["v4"]
    assert "deck oven" not in [term.text for term in empty.terms()]
    assert empty.status().outdated.version.name == "v1"


def test_ctrl_c_keeps_the_finished_stages(cli, empty, finished_file, monkeypatch):
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job ignores it.
    interrupt = during_cycle_two(lambda: signal.raise_signal(signal.SIGINT))
    with monkeypatch.context() as patch:
        patch.setattr("epsilon.cli.output.ProgressBar.__call__", staticmethod(interrupt))
        assert "Interrupted" in cli("run", "bakery", status=130).stderr
    assert empty.version().name == "v4"
    cli("run", "bakery")
    with KnowledgeBase(finished_file) as undisturbed:
        assert listings(empty) == listings(undisturbed)


def test_a_full_disk_gets_one_message_and_loses_nothing(bakery, folder):
    before, size = listings(bakery), bakery.path.stat().st_size
    (folder / "bakery/more.txt").write_text(
        "".join(f"Batch number{n} needs flour{n}.\n" for n in range(3000))
    )
    done = subprocess.run(
        [*EPSILON, "run", "bakery"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 1
    assert "Nothing that was stored is lost" in done.stderr
    assert "Traceback" not in done.stderr
    assert (listings(bakery), bakery.check()) == (before, [])


def test_a_read_only_file_can_be_read_and_says_why_not_written(bakery, cli, monkeypatch):
    # Permissions would not bind a test run by root, so open it as SQLite then does.
    connect = sqlite3.connect
    monkeypatch.setattr(
        sqlite3, "connect", lambda name, **o: connect(name.replace("mode=rw", "mode=ro"), **o)
    )
    assert "deck oven" in cli("terms").stdout
    assert "domain" in cli("lexicon", "flour").stdout
    assert "read-only" in cli("accept", "peel", status=1).stderr


def test_a_closed_pipe_ends_quietly(bakery):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(
        [*EPSILON, "terms", "--all", "-f", "json"], stdout=writer, stderr=subprocess.PIPE
    )
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")
