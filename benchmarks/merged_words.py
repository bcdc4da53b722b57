"""Make ambiguity with a known answer, by giving pairs of unrelated words one spelling."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from benchmarks import score_classes
from epsilon.text.document import Document

LEAST_OCCURRENCES = 30
PAIRS = 15


@dataclass(frozen=True)
class Merged:
    documents: list[Document]
    answers: dict[str, dict[tuple[str, int], int]]
    """Per merged spelling, which of its two words stood at each path and offset."""
    untouched: list[str]
    """Terms that were as eligible, and keep their one meaning."""


def merge_words(documents: Sequence[Document], gold: Mapping[str, str], seed: int) -> Merged:
    """Merge single-word gold terms of different classes, in equal numbers."""
    random = np.random.default_rng(seed)
    word = re.compile(r"(?<![\w./-])[A-Za-z][A-Za-z0-9]+(?![\w/-]|\.\w)")
    places: dict[str, list[tuple[int, int, int]]] = {}
    for number, document in enumerate(documents):
        for match in word.finditer(document.text):
            places.setdefault(match[0], []).append((number, *match.span()))
    commonest = {}
    for form, _ in Counter({form: len(found) for form, found in places.items()}).most_common():
        commonest.setdefault(score_classes.key(form), form)
    eligible = [
        (form, gold[key])
        for key, form in sorted(commonest.items())
        if gold.get(key, "-") != "-" and len(places[form]) >= LEAST_OCCURRENCES
    ]
    waiting = [eligible[place] for place in random.permutation(len(eligible))]
    edits: list[list[tuple[int, int, str, int]]] = [[] for _ in documents]
    for pair in range(min(PAIRS, len(eligible) // 4)):
        first = waiting.pop()
        second = waiting.pop(next(n for n, other in enumerate(waiting) if other[1] != first[1]))
        size = min(len(places[first[0]]), len(places[second[0]]))
        for side, (form, _) in enumerate((first, second)):
            for place in random.permutation(len(places[form]))[:size]:
                number, start, end = places[form][place]
                edits[number].append((start, end, f"morv{chr(97 + pair)}tor", side))

    answers: dict[str, dict[tuple[str, int], int]] = {}
    merged = []
    for document, changes in zip(documents, edits, strict=True):
        text, done = "", 0
        for start, end, spelling, side in sorted(changes):
            text += document.text[done:start]
            answers.setdefault(spelling, {})[document.path, len(text)] = side
            text, done = text + spelling, end
        merged.append(replace(document, text=text + document.text[done:]))
    return Merged(merged, answers, [form for form, _ in waiting])
