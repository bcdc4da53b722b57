"""Kill commands at random moments, and check that nothing is lost.

Usage: python -m benchmarks.crashes TEXTS [KILLS]
"""

import lzma
import random
import shutil
import signal
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.common import table
from epsilon import KnowledgeBase

# The child loads its libraries first, so that the moments fall where it is at work.
_CHILD = """
import sys, alembic.command, epsilon.api, epsilon.readers
import epsilon.review.learner, epsilon.review.term_merging
import epsilon.stages.classify.clustering, epsilon.formats.importing, filelock
kb = epsilon.api.KnowledgeBase("kb.db")
texts, terms = sys.argv[1], open("terms.txt", encoding="utf-8").read().split("\\n")
print("ready", flush=True)
"""
COMMANDS = {
    "creation": "kb.configure(cycles=2)",
    "migration": "kb.status()",
    "add": "kb.add(texts)",
    "run": "kb.run(texts)",
    "replay": "kb.run()",
    "review": """
for term in terms[len(kb.verdicts()) - 1 :]:
    kb.queue("term", 1)
    kb.accept(term)
    print(term, flush=True)""",
    "import": "kb.import_('terms.txt', 'accept')",
    "rollback": "kb.rollback(to='v3', forget=True)",
    "prune": "kb.prune()",
}
FROM_NOTHING = ("creation", "add", "run")
RELEASED = Path(__file__).parents[1] / "tests/releases/0.1.0/reviewed.db.xz"


def outcome(path):
    """Return what a user could see, leaving out version numbers and times."""
    with KnowledgeBase(path) as kb:
        verdicts = [(verdict.action, verdict.text) for verdict in kb.verdicts(retracted=True)]
        if not kb.log():
            return kb.settings, verdicts
        return (
            kb.terms(all=True),
            kb.classes(),
            list(kb.tagged_sentences()),
            verdicts,
            kb.version().cycle,
        )


class Trials:
    def __init__(self, texts, folder):
        self.texts, self.folder = str(Path(texts).resolve()), Path(folder)
        with KnowledgeBase(self.folder / "start.db") as kb:
            kb.run(self.texts)
            kb.rollback()
            kb.run()
            first, *rest = (term.text for term in kb.terms(limit=21))
            kb.reject(first)
        (self.folder / "terms.txt").write_text("\n".join(rest), encoding="utf-8")
        self.undisturbed = {}

    def start(self, name):
        command = [sys.executable, "-c", _CHILD + COMMANDS[name], self.texts]
        child = subprocess.Popen(command, cwd=self.folder, stdout=subprocess.PIPE, encoding="utf-8")
        assert child.stdout.readline() == "ready\n"
        return child

    def reset(self, name):
        for path in self.folder.glob("kb.db*"):
            path.unlink()
        if name == "migration":
            (self.folder / "kb.db").write_bytes(lzma.decompress(RELEASED.read_bytes()))
        elif name not in FROM_NOTHING:
            shutil.copy(self.folder / "start.db", self.folder / "kb.db")

    def finish(self, name):
        with self.start(name) as child:
            began = time.monotonic()
            child.stdout.read()
        assert child.returncode == 0
        return time.monotonic() - began

    def kill(self, name, moment):
        """Kill a command at a share of its time, check the file, and say if it was cut short."""
        path = self.folder / "kb.db"
        if name not in self.undisturbed:
            self.reset(name)
            self.undisturbed[name] = self.finish(name), outcome(path)
        seconds, expected = self.undisturbed[name]
        self.reset(name)
        with self.start(name) as child:
            time.sleep(moment * seconds)
            child.kill()
            acknowledged = child.stdout.read().split("\n")[:-1]
        with KnowledgeBase(path) as kb:
            if kb.exists():
                assert kb.check() == []
                recorded = [verdict.text for verdict in kb.verdicts(retracted=True)]
                assert set(acknowledged) <= set(recorded)
                assert recorded or name in FROM_NOTHING
            else:
                assert name in FROM_NOTHING
        self.finish(name)
        assert outcome(path) == expected
        return child.returncode == -signal.SIGKILL


def main(texts, kills="200"):
    moments, tally = random.Random(0), Counter()
    with TemporaryDirectory() as folder:
        trials = Trials(texts, folder)
        for number in range(int(kills)):
            name = list(COMMANDS)[number % len(COMMANDS)]
            while not trials.kill(name, moments.random() * 0.85):
                tally[name, False] += 1
            tally[name, True] += 1
    rows = [(name, tally[name, True], tally[name, False]) for name in COMMANDS]
    table(("command", "killed, and sound after", "finished first, and tried again"), rows)


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    main(*sys.argv[1:])
