"""Tagged tokens, as a language hands them over."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

import numpy as np

from epsilon.text.arrays import flags, ranges
from epsilon.text.document import Document
from epsilon.text.types import Ints


@dataclass(frozen=True)
class Tokens:
    """The tokens of several documents. A word is a form with a tag."""

    forms: list[str]
    """Per word. No form holds a line break: a word broken at a line end is mended."""
    tags: list[str]
    """Per word."""
    words: Ints
    """Per token, its word's number (int32)."""
    starts: Ints
    """Per token, the offset of its first character in its document's text (int32)."""
    ends: Ints
    sentences: Ints
    """The first token of each sentence, then the number of tokens. No sentence is empty."""
    documents: Ints
    """The first token of each document, then the number of tokens."""
    marks: Ints = field(default_factory=lambda: np.zeros(0, np.uint8))
    """Per token, a bit for each `Mark` that it lies in. A language leaves it empty."""

    def marked(self, documents: Sequence[Document]) -> "Tokens":
        """Return the tokens of these documents with their marks."""
        marks = np.zeros(len(self.words), np.uint8)
        for document, (low, high) in zip(documents, pairwise(self.documents), strict=True):
            if document.marks:
                starts, ends, kinds = np.array(document.marks).T
                firsts: Ints = np.asarray(np.searchsorted(self.ends[low:high], starts, "right"))
                sizes = np.maximum(np.searchsorted(self.starts[low:high], ends) - firsts, 0)
                bits = np.repeat(1 << kinds, sizes).astype(np.uint8)
                np.bitwise_or.at(marks, low + ranges(firsts, sizes), bits)
        return replace(self, marks=marks)

    def select(self, documents: Ints) -> "Tokens":
        """Return some of the documents, in the order given. `concatenate` drops unused words."""
        if np.array_equal(documents, np.arange(len(self.documents) - 1)):
            return self
        sizes = np.diff(self.documents)[documents]
        tokens = ranges(self.documents[documents], sizes)
        opening = flags(len(self.words) + 1, self.sentences)[tokens]
        return Tokens(
            self.forms,
            self.tags,
            self.words[tokens],
            self.starts[tokens],
            self.ends[tokens],
            np.append(np.flatnonzero(opening), [len(tokens)]),
            np.append([0], np.cumsum(sizes)),
            self.marks[tokens] if len(self.marks) else self.marks,
        )


def concatenate(parts: Sequence[Tokens]) -> Tokens:
    """Join batches. Words are numbered by first use, so batching leaves no trace."""
    numbers: dict[tuple[str, str], int] = {}
    renumbered = []
    for part in parts:
        first_use = np.full(len(part.forms), len(part.words), np.int64)
        np.minimum.at(first_use, part.words, np.arange(len(part.words)))
        order = np.argsort(first_use)[: np.count_nonzero(first_use < len(part.words))]
        table = np.zeros(len(part.forms), np.int32)
        table[order] = [
            numbers.setdefault((part.forms[word], part.tags[word]), len(numbers))
            for word in order.tolist()
        ]
        renumbered.append(table[part.words])
    edges = np.cumsum([0] + [len(part.words) for part in parts])

    def boundaries(arrays: list[Ints]) -> Ints:
        shifted = [a[:-1] + low for a, (low, _) in zip(arrays, pairwise(edges), strict=True)]
        return np.concatenate([*shifted, edges[-1:]]).astype(np.int32)

    return Tokens(
        [form for form, _ in numbers],
        [tag for _, tag in numbers],
        np.concatenate(renumbered),
        np.concatenate([part.starts for part in parts]),
        np.concatenate([part.ends for part in parts]),
        boundaries([part.sentences for part in parts]),
        boundaries([part.documents for part in parts]),
        np.concatenate([part.marks for part in parts]),
    )
