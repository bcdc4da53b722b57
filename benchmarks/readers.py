"""Time every reader on a large input: python -m benchmarks.readers [--words N] [PATH...]"""

import argparse
import random
import tempfile
import time
from pathlib import Path

from epsilon.readers import ReadOptions, read_paths
from tests.readers.writers import WRITERS

VOCABULARY = (
    "the of and to is pump valve relief shaft seal pressure boiler drains opens return tank"
)
PARAGRAPH_WORDS = 50


def report(label: str, path: Path) -> None:
    started = time.perf_counter()
    reading = read_paths([path], ReadOptions())
    seconds = time.perf_counter() - started
    size = sum(Path(document.path).stat().st_size for document in reading.documents)
    words = sum(len(document.text.split()) for document in reading.documents)
    print(f"{label:24}{len(reading.documents):8}{size / 1e6:8.1f}{words:12,}{seconds:9.2f}")


def time_generated(folder: Path, words: int, tiny_files: int) -> None:
    chance, vocabulary = random.Random(0), VOCABULARY.split()
    paragraphs = [
        " ".join(chance.choices(vocabulary, k=PARAGRAPH_WORDS)).capitalize() + "."
        for _ in range(words // PARAGRAPH_WORDS)
    ]
    for name, write in WRITERS.items():
        (folder / name).write_bytes(write(paragraphs))
        report(name, folder / name)
    (folder / "line.txt").write_bytes(b"the pumps " * 5_000_000)
    report("one long line", folder / "line.txt")
    (folder / "tiny").mkdir()
    for number in range(tiny_files):
        (folder / "tiny" / f"{number}.txt").write_text(paragraphs[number % len(paragraphs)][:80])
    report("tiny files", folder / "tiny")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, help="time these, not generated files")
    parser.add_argument("--words", type=int, default=1_000_000)
    parser.add_argument("--tiny-files", type=int, default=100_000)
    arguments = parser.parse_args()
    print(f"{'input':24}{'files':>8}{'MB':>8}{'words':>12}{'seconds':>9}")
    for path in arguments.paths:
        report(path.name, path)
    if not arguments.paths:
        with tempfile.TemporaryDirectory() as folder:
            time_generated(Path(folder), arguments.words, arguments.tiny_files)


if __name__ == "__main__":
    main()
