"""Score a drafted glossary against the one that a book's authors wrote.

Usage: score_glossary.py GLOSSARY.tsv DRAFT.tsv
GLOSSARY: term, meaning, introducing sentence. DRAFT: term TAB definition, best first.

entries: the share of the authors' N terms among the draft's first N.
definitions: the share of the authors' terms, at any rank, whose drafted definition is right. It is
right if it has at most 60 words, and its content words overlap by half or more (Dice) with the
authors' meaning or with the sentence in which they introduce the term.
"""

import json
import re
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from benchmarks.score_terms import normalise, singular

MOST_WORDS = 60


def content(text: str) -> set[str]:
    return {singular(word) for word in re.findall(r"[^\W\d_]{4,}", text.lower())}


def agrees(drafted: str, wanted: str, term: str) -> bool:
    ours, theirs = content(drafted) - content(term), content(wanted) - content(term)
    return bool(ours) and 4 * len(ours & theirs) >= len(ours) + len(theirs)


def score(gold: Iterable[Sequence[str]], draft: Iterable[Sequence[str]]) -> dict[str, float]:
    wanted = {normalise(term): texts for term, *texts in gold}
    drafted: dict[str, str] = {}
    for term, definition in draft:
        drafted.setdefault(normalise(term), definition)
    offered = {t: d for t, d in drafted.items() if t in wanted and d}
    right = sum(
        len(definition.split()) <= MOST_WORDS
        and any(agrees(definition, text, term) for text in wanted[term])
        for term, definition in offered.items()
    )
    return {
        "entries": len(wanted.keys() & list(drafted)[: len(wanted)]) / len(wanted),
        "definitions": right / len(wanted),
        "definition_precision": right / max(len(offered), 1),
        "listed": len(wanted.keys() & drafted.keys()) / len(wanted),
    }


def read(path: Path) -> list[list[str]]:
    return [line.split("\t") for line in path.read_text(encoding="utf-8").split("\n") if line]


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    result = score(read(Path(sys.argv[1])), read(Path(sys.argv[2])))
    print(json.dumps({name: round(value, 4) for name, value in result.items()}))
