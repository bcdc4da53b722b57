"""Measure how much renaming the files, or adding one unrelated page, changes a run's results.

Usage: python -m benchmarks.stability FOLDER...

The demo is measured too. The pages are the sample bakery's, of about 300 words each.
"""

import sys
from pathlib import Path

from benchmarks.common import scratch, table
from epsilon import corpora


def results(contents):
    """Return the terms, and the members of each class, that an unattended run lists."""
    with scratch() as kb:
        kb.add_contents(contents)
        kb.run()
        return {term.text for term in kb.terms()}, {frozenset(c.members) for c in kb.classes()}


def changes(contents):
    """Yield each change's name, and how many of the terms and classes are not there after it."""
    before = results(contents)
    renamed = {f"{9999 - n}{Path(name).suffix}": contents[name] for n, name in enumerate(contents)}
    trials = {"files renamed": renamed}
    trials |= {f"{n} added": contents | {n: page} for n, page in sorted(corpora.sample().items())}
    for name, changed in trials.items():
        pairs = zip(before, results(changed), strict=True)
        yield name, *(f"{len(a - b)} of {len(a)} ({len(a - b) / len(a):.1%})" for a, b in pairs)


def main(*folders):
    sets = {
        Path(f).name: {p.name: p.read_bytes() for p in sorted(Path(f).iterdir())} for f in folders
    }
    sets["demo"] = corpora.demo()
    rows = [(name, *row) for name, contents in sets.items() for row in changes(contents)]
    table(("corpus", "change", "terms lost", "classes changed"), rows)


if __name__ == "__main__":
    main(*sys.argv[1:])
