"""What the benchmarks share: a throwaway knowledge base, and tables in Markdown."""

from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from epsilon import KnowledgeBase


@contextmanager
def scratch():
    with TemporaryDirectory() as folder, KnowledgeBase(Path(folder, "benchmark.db")) as kb:
        yield kb


def table(headings, rows):
    for row in (headings, ["---"] * len(headings), *rows):
        cells = (f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in row)
        print(f"| {' | '.join(cells)} |")
    print(flush=True)
