"""Time Epsilon beside its peers, as whole processes, and print the ratios.

Usage: python -m benchmarks.speed CORPORA [PART...] [--jate PYTHON]

CORPORA is what benchmarks/build-corpora makes. The parts are peers, commands, review, awkward
and scale; all but scale run by default. Memory is the peak of all of a command's processes.
"""

import argparse
import io
import json
import random
import re
import shutil
import statistics
import subprocess
import sys
import time
from contextlib import redirect_stdout, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from benchmarks.common import table
from epsilon import KnowledgeBase
from epsilon.cli.session import Session
from epsilon.formats import EXPORTS

HERE = Path(__file__).parent
IMPORTS = [sys.executable, "-c", "import sqlalchemy.orm, numpy, typer"]
SCALE = 10
RENAMED_SHARE = 0.5
"""Of the longer words in each further copy of `tech`, so that the vocabulary keeps growing."""


def measured(command, watch_memory=False):
    """Return seconds and, if asked, megabytes: shared pages count once."""
    began, peak = time.perf_counter(), 0
    with subprocess.Popen(
        [*map(str, command)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as process:
        while watch_memory and process.poll() is None:
            with suppress(psutil.Error):
                parent = psutil.Process(process.pid)
                family = [parent, *parent.children(recursive=True)]
                peak = max(peak, sum(member.memory_full_info().pss for member in family))
            time.sleep(0.05)
        if process.wait():
            sys.exit(f"Failed: {command}")
    return time.perf_counter() - began, round(peak / 1e6)


def epsilon(kb, *arguments):
    return [sys.executable, "-m", "epsilon", *arguments, "--kb", kb]


def typical(command, times, before=lambda: None):
    return statistics.median((before(), measured(command)[0])[1] for _ in range(times))


def built(corpora, work, name):
    kb = work / f"{name}.db"
    if not kb.exists():
        measured(epsilon(kb, "run", corpora / name))
    return kb


def peers(corpora, work, options):
    rows = []
    for name, times in (("unix", 5), ("tech", 1)):
        kb, texts = work / f"{name}.db", corpora / name
        commands = {
            "Epsilon": epsilon(kb, "run", texts),
            "gensim": [sys.executable, HERE / "gensim_peer.py", texts],
        }
        if options.jate and name == "unix":
            commands["jate"] = [options.jate, HERE / "jate_peer.py", texts, "--defaults"]
        seconds = {}
        for system, command in commands.items():
            reset = (
                (lambda kb=kb: kb.unlink(missing_ok=True)) if system == "Epsilon" else lambda: None
            )
            seconds[system] = typical(command, 1 if system == "jate" else times, reset)
            reset()
            memory = measured(command, watch_memory=True)[1]
            rows.append(
                (name, system, seconds[system], memory, seconds["Epsilon"] / seconds[system])
            )
    table(("corpus", "system", "seconds", "MB", "Epsilon's share of the time"), rows)
    text = sum(path.stat().st_size for path in (corpora / "tech").iterdir())
    print(
        f"The knowledge base of tech is {(work / 'tech.db').stat().st_size / text:.2f}"
        " times the text.\n"
    )


def commands(corpora, work, options):
    floor, columns = typical(IMPORTS, 7), []
    for name in ("unix", "tech"):
        kb = shutil.copy(built(corpora, work, name), work / "commands.db")
        with KnowledgeBase(kb) as base:
            place, members = (
                str(base.kwic("regular expression", limit=1)[0].location),
                base.classes(limit=1)[0],
            )
        sample = min((corpora / "unix").iterdir())
        quick = {
            "terms": ["terms"],
            "classes": ["classes"],
            "kwic": ["kwic", "regular expression"],
            "trace TERM": ["trace", "regular expression"],
            "trace FILE:LINE": ["trace", place],
            "trace CLASS": ["trace", members.id],
            "log": ["log"],
            "status": ["status"],
            "show": ["show"],
            "queue": ["queue"],
            "match": ["match", "file", "directory"],
        }
        column = {label: typical(epsilon(kb, *words), 5) for label, words in quick.items()}
        column["rollback"] = typical(
            epsilon(kb, "rollback"), 5, lambda kb=kb: measured(epsilon(kb, "checkout", "v9"))
        )
        measured(epsilon(kb, "checkout", "v9"))
        once = {
            "terms --all, as JSON": ["terms", "--all", "-f", "json"],
            "ciwk": ["ciwk"],
            "diff": ["diff", "v3"],
            "lexicon, first time": ["lexicon", "file"],
            "lexicon, after that": ["lexicon", "directory"],
            "annotate, one page": ["annotate", sample],
            **{
                f"export {kind}": ["export", work / "out", "-f", kind, "--overwrite"]
                for kind in EXPORTS
            },
            "check": ["check"],
            "reject": ["reject", "regular expression"],
            "run, replaying that verdict": ["run"],
            "prune": ["prune", "--yes"],
        }
        columns.append(
            column | {label: measured(epsilon(kb, *words))[0] for label, words in once.items()}
        )
    rows = [
        (label, small, columns[1][label], columns[1][label] / floor)
        for label, small in columns[0].items()
    ]
    table(
        ("command", "unix, seconds", "tech, seconds", f"tech, times the imports' {floor:.3f} s"),
        rows,
    )


def review(corpora, work, options):
    """Time what the terminal does between a key and the next screen."""
    rows = []
    with KnowledgeBase(shutil.copy(built(corpora, work, "tech"), work / "review.db")) as kb:
        for kind, verdicts in (("term", 300), ("class", 100)):
            session, waits = Session(kb, kind), []
            with redirect_stdout(io.StringIO()):
                session.draw(proposal := session.next())
                for number in range(verdicts):
                    began = time.perf_counter()
                    session.draw(proposal := session.act("nyy"[number % 3], proposal))
                    waits.append(1000 * (time.perf_counter() - began))
            rows.append((kind, verdicts, round(statistics.median(waits)), round(max(waits))))
    table(("queue on tech", "verdicts", "median ms", "worst ms"), rows)


def awkward(corpora, work, options):
    words = " ".join(
        path.read_text(errors="replace") for path in sorted((corpora / "tech").iterdir())
    ).split()
    line = " ".join(words)
    inputs = {
        "one 50 MB line": {"line.txt": (line * 2)[:50_000_000]},
        "100,000 tiny files": {
            f"{n}.txt": " ".join(words[n * 20 : n * 20 + 20]) for n in range(100_000)
        },
        "one sentence a million times": {
            "same.txt": "The shell reads the startup file.\n" * 1_000_000
        },
        "one word a million times": {"word.txt": "file " * 1_000_000},
        "a word list": {"list.txt": "\n".join(sorted(set(filter(str.isalpha, words))))},
    }
    rows = []
    for name, files in inputs.items():
        with TemporaryDirectory(dir=work) as folder:
            for file, text in files.items():
                Path(folder, file).write_text(text, encoding="utf-8")
            kb = Path(folder, "awkward.db")
            listings = (["terms"], ["classes"], ["kwic", "file"], ["trace", "file"])
            run = measured(epsilon(kb, "run", folder), watch_memory=True)
            rows.append((name, *run, max(measured(epsilon(kb, *words))[0] for words in listings)))
    table(("input", "run, seconds", "MB", "slowest listing, seconds"), rows)


def scale(corpora, work, options):
    """Run on copies of `tech` in each of which half of the longer words are new ones."""
    texts = {path.name: path.read_text(errors="replace") for path in (corpora / "tech").iterdir()}
    long_words = sorted(set(re.findall(r"\b[a-z]{6,}\b", " ".join(texts.values()))))
    (work / "large").mkdir()
    for copy in range(SCALE):
        chance = random.Random(copy)
        renamed = {
            w: f"{w[:3]}{'bdfgklmnpr'[copy]}o{w[3:]}"
            for w in long_words
            if copy and chance.random() < RENAMED_SHARE
        }
        for name, text in texts.items():
            text = re.sub(
                r"\b[a-z]{6,}\b", lambda word, renamed=renamed: renamed.get(word[0], word[0]), text
            )
            (work / "large" / f"{copy}-{name}").write_text(text, encoding="utf-8")
    rows = []
    for name, folder in (("tech", corpora / "tech"), (f"tech, {SCALE} times", work / "large")):
        kb = work / f"scale-{len(rows)}.db"
        seconds, memory = measured(epsilon(kb, "run", folder), watch_memory=True)
        root = json.loads(subprocess.check_output(epsilon(kb, "log", "-f", "json")))[0]
        rows.append((name, root["words"], root["distinct_symbols"], seconds, memory))
    table(("corpus", "words of prose", "distinct words", "seconds", "MB"), rows)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (peers, commands, review, awkward, scale)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("parts", nargs="*", default=list(parts)[:-1])
    parser.add_argument("--jate", metavar="PYTHON")
    arguments = parser.parse_args()
    with TemporaryDirectory() as scratch:
        for part in arguments.parts:
            parts[part](arguments.corpora, Path(scratch), arguments)
