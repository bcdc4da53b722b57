"""The trees of each root's corpus, made on first request and then cached."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import takewhile
from threading import RLock

import numpy as np

from epsilon.analysis import parser
from epsilon.analysis.given import given_trees
from epsilon.annotators.parsing import parse_tokens
from epsilon.cycle.roots import tagged_alike
from epsilon.cycle.states import States, cache_key
from epsilon.errors import EpsilonError
from epsilon.kb.store import Store
from epsilon.knowledge.lineage import Version
from epsilon.language import Language
from epsilon.progress import Progress
from epsilon.text.arrays import ranges
from epsilon.text.columns import Cell
from epsilon.text.corpus import Corpus
from epsilon.text.document import Document
from epsilon.text.syntax import Trees
from epsilon.text.types import Ints

QUICK_TOKENS = 400_000
"""So many are parsed in a few seconds. The trees of more are always kept in the file."""


class CorpusTrees:
    def __init__(self, store: Store, states: States, progress: Progress) -> None:
        self._store, self._states, self._progress = store, states, progress
        self._latest: tuple[Version, Trees | None] | None = None
        self._unkept = False
        """Whether the latest trees were parsed here, and are not in the file."""
        self._lock = RLock()

    def of(self, root: Version, keep: bool = False) -> Trees | None:
        """Return the trees, or None if the language has no parser and some document no trees."""
        with self._lock:
            if self._latest is None or self._latest[0] != root:
                english = root.inputs["language"] == parser.LANGUAGE
                found = self._cached(root) if english else self._given(root)
                unkept = english and found is None
                self._latest = root, self._parse(root, self._earlier(root)) if unkept else found
                self._unkept = unkept
            trees = self._latest[1]
            if trees and self._unkept and (keep or len(trees.offsets) > QUICK_TOKENS):
                self._keep(root, trees)
                self._unkept = False
            return trees

    def required(self, root: Version, keep: bool) -> Trees:
        if (trees := self.of(root, keep)) is None:
            state = self._states.root(root.id)
            bare = next(d for d in self._documents(state.corpus) if not _has_trees(d))
            raise _no_trees(state.language, bare)
        return trees

    def of_new(self, language: Language, corpus: Corpus, documents: Sequence[Document]) -> Trees:
        """Return the trees of documents that are in no root."""
        if language.code == parser.LANGUAGE:
            return parse_tokens(corpus.tokens(), self._progress)
        if bare := next((d for d in documents if not _has_trees(d)), None):
            raise _no_trees(language, bare)
        return given_trees(corpus, [d.given for d in documents if d.given])

    def unparsed(self, root: Version) -> int:
        """Return how many tokens `of` would have to parse."""
        held = self._latest and self._latest[0] == root
        if root.inputs["language"] != parser.LANGUAGE or held or self._cached(root):
            return 0
        corpus = self._states.root(root.id).corpus
        done = [n for _, own, _ in self._earlier(root) for n in own.tolist()]
        return len(corpus) - int(np.diff(corpus.documents)[done].sum())

    def _documents(self, corpus: Corpus) -> Iterator[Document]:
        for path, digest in zip(corpus.paths, corpus.digests, strict=True):
            yield from self._store.documents([path], [digest])

    def _given(self, root: Version) -> Trees | None:
        corpus = self._states.root(root.id).corpus
        given = [d.given for d in takewhile(_has_trees, self._documents(corpus)) if d.given]
        return given_trees(corpus, given) if len(given) == len(corpus.digests) else None

    def _cached(self, root: Version) -> Trees | None:
        remake = cache(lambda: self._keep(root, self._parse(root, [])))
        cells = self._store.cache.get(cache_key(root.id, parser.method()), remake)
        return Trees(**cells) if cells else None

    def _keep(self, root: Version, trees: Trees) -> Mapping[str, Cell]:
        method = parser.method()
        self._store.cache.put(cache_key(root.id, method), root.id, method, trees.cells)
        return trees.cells

    def _earlier(self, root: Version) -> list[tuple[Trees, Ints, Ints]]:
        """Return other roots' trees, each with documents of this root and their tokens there."""
        wanted = {d: n for n, d in enumerate(self._states.root(root.id).corpus.digests)}
        found = []
        for other in reversed(tagged_alike(self._store.position(), root.inputs)):
            if wanted and other.id != root.id and (trees := self._cached(other)):
                corpus = self._states.root(other.id).corpus
                shared = [(wanted.pop(d), n) for n, d in enumerate(corpus.digests) if d in wanted]
                own, theirs = np.array(shared, int).reshape(-1, 2).T
                found.append((trees, own, _tokens_of(corpus, theirs)))
        return found

    def _parse(self, root: Version, earlier: Sequence[tuple[Trees, Ints, Ints]]) -> Trees:
        """Take each document's trees from another root where there is one, and parse the rest."""
        corpus = self._states.root(root.id).corpus
        parts = [trees.select(tokens) for trees, _, tokens in earlier]
        done = np.array([n for _, own, _ in earlier for n in own.tolist()], int)
        new = np.setdiff1d(np.arange(len(corpus.digests)), done)
        if len((tokens := corpus.tokens().select(new)).words):
            parts.append(parse_tokens(tokens, self._progress))
        trees = Trees.joined(parts)
        if len(done):
            trees = trees.select(np.argsort(_tokens_of(corpus, np.append(done, new))))
        return trees


def _tokens_of(corpus: Corpus, documents: Ints) -> Ints:
    return ranges(corpus.documents[documents], np.diff(corpus.documents)[documents])


def _has_trees(document: Document) -> bool:
    return bool(document.given and document.given.offsets)


def _no_trees(language: Language, document: Document) -> EpsilonError:
    name = f"the language {language.code!r}" if language.name == language.code else language.name
    return EpsilonError(
        f"Epsilon has no parser for {name}. {document.path} has sentences without trees.",
        "Give CoNLL-U with a head and a relation for every word, as Stanza or spaCy write it.",
    )
