"""Versions, and the trees that they form."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from epsilon.errors import EpsilonError, Hint
from epsilon.knowledge.state import State
from epsilon.text.pseudotext import Kind

ROOT_STAGE = "root"


@dataclass(frozen=True)
class Figures:
    documents: int
    words: int
    symbols: int
    """The length of the pseudo-text."""
    distinct_symbols: int
    terms: int
    compounds: int
    compound_occurrences: int
    classes: int
    class_members: int
    class_occurrences: int

    @staticmethod
    def of(state: State) -> "Figures":
        corpus, terms, text = state.corpus, state.terms, state.text
        applied = terms.cycles > 0
        return Figures(
            len(corpus.documents) - 1,
            corpus.word_total,
            text.size(corpus),
            text.variety(corpus),
            int(applied.sum()),
            int((applied & (terms.lengths > 1)).sum()),
            int((text.lengths > 1).sum()),
            len(state.classes.applied),
            len(frozenset().union(*(grouping.members for grouping in state.classes.applied))),
            int(np.count_nonzero(text.kinds[text.symbols] != Kind.COMPOUND)),
        )


@dataclass(frozen=True)
class Version:
    id: int
    parent: int | None
    root: int
    cycle: int
    stage: str
    method: str
    """The code and models that made it."""
    automatic: bool
    created: str
    settings: dict[str, Any]
    inputs: dict[str, str]
    """What else it was built from: a root's documents and tagger, or the last verdict given."""
    figures: Figures

    @property
    def name(self) -> str:
        return f"v{self.id}"


class Tree:
    def __init__(self, versions: Iterable[Version]) -> None:
        self._versions = {version.id: version for version in versions}
        self.pause = next((v for v in self._versions.values() if v.id < 0), None)
        """The proposals that wait on the head. They are stored as a version is, but are none."""

    def __iter__(self) -> Iterator[Version]:
        return (version for version in self._versions.values() if version is not self.pause)

    def __getitem__(self, number: int) -> Version:
        return self._versions[number]

    def chain(self, number: int | None) -> list[Version]:
        """Return a version and its ancestors, the root first."""
        chain = []
        while number is not None:
            chain.append(self[number])
            number = chain[-1].parent
        return chain[::-1]

    def named(self, name: str | int, head: int) -> Version:
        """Return the version called "v3", "3", "head" or "root", or "head~2" for an ancestor."""
        match = re.fullmatch(r"(?:v?(\d{1,9})|(head)|(root))(?:~(\d{1,9}))?", str(name).lower())
        if match:
            number = int(match[1]) if match[1] else head if match[2] else self[head].root
            chain = self.chain(number) if number in self._versions else []
            if (steps := int(match[4] or 0)) < len(chain):
                return chain[-1 - steps]
        hint = Hint(
            f"The head is v{head}; `epsilon log` lists the others.", "The Versions page lists them."
        )
        raise EpsilonError(f"There is no version {name}.", hint)

    def outline(self, head: int) -> list[tuple[Version, int, bool]]:
        """Return versions in drawing order, each with its depth and whether a branch starts at it.

        The line that leads to the head, or else the newest, runs straight down.
        """
        trunk = {version.id for version in self.chain(head)}
        children: defaultdict[int | None, list[Version]] = defaultdict(list)
        for version in sorted(self, key=lambda version: (version.id in trunk, version.id)):
            children[version.parent].append(version)
        rows = []
        waiting = [(root, 0, False) for root in reversed(children[None])]
        while waiting:
            rows.append(waiting.pop())
            version, depth, _ = rows[-1]
            below = children[version.id]
            waiting += [
                (c, depth + (c is not below[-1]), c is not below[-1]) for c in reversed(below)
            ]
        return rows
