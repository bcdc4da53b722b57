"""From tokens back to the places in the user's files, and the other way."""

import posixpath
import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Sequence
from difflib import get_close_matches
from functools import cached_property

import numpy as np

from epsilon.errors import EpsilonError, Hint
from epsilon.knowledge.models import Location
from epsilon.text.arrays import flags, ranges
from epsilon.text.corpus import Corpus
from epsilon.text.document import Document
from epsilon.text.types import Ints, Mask

Fetch = Callable[[Sequence[str], Sequence[str]], list[Document]]
"""Gives the documents with these paths and digests."""


def short_names(paths: Sequence[str]) -> list[str]:
    """Return paths without the folder that they share.

    Those from outside the knowledge base's folder have one of their own.

    >>> short_names(["/home/manuals/a.md", "/home/manuals/b/c.md", "upload.txt"])
    ['a.md', 'b/c.md', 'upload.txt']
    """
    kinds = [None if path[:1] == "<" else path[:1] == "/" or path[1:3] == ":/" for path in paths]
    folders: dict[bool | None, str] = {None: ""}
    for kind in (False, True):
        shared = posixpath.commonprefix([p for p, k in zip(paths, kinds, strict=True) if k is kind])
        folders[kind] = shared[: shared.rfind("/") + 1]
    names = [path.removeprefix(folders[kind]) for path, kind in zip(paths, kinds, strict=True)]
    uses = Counter(names)
    return [name if uses[name] == 1 else path for name, path in zip(names, paths, strict=True)]


def matching_paths(paths: Sequence[str], name: str) -> list[int]:
    """Return the places of the paths that a name could mean: the same, or with the same ending."""
    name = posixpath.normpath(name.replace("\\", "/"))
    exact = [place for place, path in enumerate(paths) if path == name]
    return exact or [
        place
        for place, path in enumerate(paths)
        if path.endswith(f"/{name}") or name.endswith(f"/{path}")
    ]


class Sources:
    def __init__(self, corpus: Corpus, fetch: Fetch, withheld: Sequence[int] = ()) -> None:
        """The `withheld` documents are never quoted."""
        self._shown = ~flags(len(corpus.documents) - 1, np.array(withheld, int))
        self._corpus = corpus
        self._fetch = fetch
        self._documents: dict[int, Document] = {}

    @cached_property
    def names(self) -> list[str]:
        return short_names(self._corpus.paths)

    @cached_property
    def order(self) -> Ints:
        """The documents by name, which is how people read them. The corpus has them by content."""
        paths = list(self._corpus.paths)
        return np.array(sorted(np.flatnonzero(self._shown), key=paths.__getitem__), int)

    def quotable(self, tokens: Ints) -> Mask:
        if self._shown.all():
            return np.ones(len(tokens), bool)
        shown: Mask = self._shown[self._corpus.document_of(tokens)]
        return shown

    def by_name(self, edges: Ints) -> Ints:
        """Return the numbers of some items in reading order, given where each document's start."""
        return ranges(edges[self.order], np.diff(edges)[self.order])

    def sentences(self) -> Ints:
        """Return the numbers of all sentences, in reading order."""
        return self.by_name(np.searchsorted(self._corpus.sentences, self._corpus.documents))

    def documents(self, numbers: Sequence[int]) -> list[Document]:
        corpus = self._corpus
        if new := sorted(set(numbers) - self._documents.keys()):
            fetched = self._fetch([corpus.paths[n] for n in new], [corpus.digests[n] for n in new])
            self._documents.update(zip(new, fetched, strict=True))
        return [self._documents[number] for number in numbers]

    def locate(self, tokens: Ints) -> list[Location]:
        numbers = self._corpus.document_of(tokens).tolist()
        offsets = self._corpus.starts[tokens].tolist()
        return [
            Location(self.names[number], document.unit, document.place(offset))
            for number, document, offset in zip(
                numbers, self.documents(numbers), offsets, strict=True
            )
        ]

    def number(self, name: str) -> int:
        found = [self.names.index(name)] if name in self.names else []
        found = found or matching_paths(self._corpus.paths, name)
        if len(found) == 1:
            return found[0]
        if found:
            choices = ", ".join(sorted(self.names[place] for place in found)[:5])
            raise EpsilonError(f"Several documents are called {name}.", f"Choose from {choices}.")
        near = get_close_matches(name, self.names[:5000], 3)
        hint = (
            f"Did you mean {' or '.join(near)}?"
            if near
            else Hint("`epsilon documents` lists them.", "The Documents page lists them.")
        )
        raise EpsilonError(f"This version has no document {name}.", hint)

    def sentences_at(self, place: str) -> range:
        """Return the numbers of the sentences at "FILE:LINE", or in "FILE"."""
        corpus = self._corpus
        match = re.fullmatch(r"(.+):(\d{1,12})", place)
        number = self.number(match[1] if match else place)
        tokens = range(*corpus.documents[number : number + 2].tolist())
        if match:
            [document] = self.documents([number])

            def place_of(token: int) -> int:
                return document.place(int(corpus.starts[token]))

            wanted = int(match[2])
            tokens = tokens[
                slice(*(bisect_left(tokens, n, key=place_of) for n in (wanted, wanted + 1)))
            ]
        if not tokens:
            hint = Hint(
                "Blank lines, code and markup are left out. `epsilon kwic WORD` shows places.",
                "Blank lines, code and markup are left out.",
            )
            raise EpsilonError(f"There is no prose at {place}.", hint)
        first, last = np.searchsorted(corpus.sentences, [tokens[0], tokens[-1]], "right").tolist()
        return range(first - 1, last)
