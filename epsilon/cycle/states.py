"""The state of each version: what the record says, laid over candidates from the cache."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache, lru_cache, partial
from threading import Thread

import numpy as np

from epsilon.cycle import recording
from epsilon.cycle.loading import Branch, Loader
from epsilon.errors import EpsilonError
from epsilon.kb.store import Store
from epsilon.knowledge.lineage import Version
from epsilon.knowledge.state import State
from epsilon.language import get_language
from epsilon.language.lookup import Lookup
from epsilon.methods import fingerprint
from epsilon.progress import Progress
from epsilon.settings import Settings
from epsilon.stages import STAGES, Part, Stage, provides
from epsilon.text.columns import Cell
from epsilon.text.corpus import Corpus
from epsilon.text.hashing import hash_identity
from epsilon.text.terms import Terms

CACHE_LAYOUT = 1
"""Raise it when the columns of a `Corpus` or of `Terms` change their names or meanings."""
STATES_KEPT = 12
"""Enough for three cycles and a pause. They share most of their columns."""
ROOTS_KEPT = 2
READ_AHEAD_FROM = 500_000
"""Tokens. The columns of a smaller corpus are read at once anyway."""
_WORDS = "words"


class States:
    """Versions never change, so whatever has been read of one is kept for a while."""

    def __init__(self, store: Store, progress: Progress) -> None:
        self._store, self._progress = store, progress
        self._loader = Loader(store)
        self._built: dict[int, Corpus] = {}
        self.root = lru_cache(ROOTS_KEPT)(self._root)
        """Gives the state of the root with some id, whose corpus all its versions share."""
        self._branch = lru_cache(STATES_KEPT)(self._load_branch)
        self._knowledge = lru_cache(STATES_KEPT)(self._load_knowledge)
        self._state = lru_cache(STATES_KEPT)(self._load_state)

    def get(self, version: Version) -> State:
        """Return a version's state, with its undecided candidates."""
        return self._state(version.id, True)

    def recorded(self, version: Version) -> State:
        """Return as much of a version's state as the record holds."""
        return self._state(version.id, False)

    def add_root(self, root: Version, corpus: Corpus) -> None:
        """Take in a root that has just been stored, so that it need not be read back."""
        cells = {n: cell for n, cell in corpus.cells.items() if n not in recording.TOKEN_ARRAYS}
        self._store.cache.put(cache_key(root.id, _WORDS), root.id, _WORDS, cells)
        self._built = {root.id: corpus}

    def proposals(
        self, stage: Stage, cycle: int, settings: Settings, parent: Version, state: State
    ) -> State:
        """Return a version's state with what a stage proposes next."""
        if Part.TERMS not in stage.provides:
            return stage.propose(state, cycle, settings, self._progress)
        return replace(state, terms=self._candidates(stage, cycle, settings, parent, lambda: state))

    def _chain(self, number: int) -> list[Version]:
        try:
            return self._store.position().tree.chain(number)
        except KeyError:
            raise self._store.database.missing_part() from None

    def _root(self, number: int) -> State:
        [root] = self._chain(number)
        language = get_language(root.inputs["language"])
        if number in self._built:
            return State(language, self._built.pop(number))
        words = self._cached(
            cache_key(number, _WORDS), number, _WORDS, lambda: self._loader.words(root, language)
        )
        tokens = self._loader.arrays(root, "tokens")
        unmarked = Cell(lambda: np.zeros(tokens["documents"].get()[-1], np.uint8))
        corpus = Corpus(**words, **{"marks": unmarked} | tokens)
        lookup = Lookup(corpus, language, partial(self._store.named_terms, number))
        return State(language, corpus, memo={Lookup: lookup})

    def _load_branch(self, number: int) -> tuple[Branch, State]:
        chain = self._chain(number)
        root = self.root(chain[0].id)
        branch = Branch(self._loader, chain, root.corpus)
        return branch, replace(
            root,
            terms=branch.terms(),
            classes=branch.classes(),
            senses=branch.senses(),
            descriptions=branch.descriptions(),
        )

    def _load_knowledge(self, number: int, candidates: bool) -> State:
        branch, state = self._branch(number)
        proposing = [v for v in self._chain(number) if provides(v.stage, Part.TERMS)]
        terms = self._over_candidates(proposing[-1], state) if candidates and proposing else None
        return replace(state, terms=branch.with_senses(state.terms if terms is None else terms))

    def _load_state(self, number: int, candidates: bool) -> State:
        chain = self._chain(number)
        # Versions that only rewrite the text share all else with the one before.
        last = max(
            place
            for place, version in enumerate(chain)
            if not place or provides(version.stage, Part.TERMS | Part.CLASSES)
        )
        branch, _ = self._branch(chain[last].id)
        state = self._knowledge(chain[last].id, candidates)
        return replace(state, text=branch.text(chain[last + 1 :]))

    def _over_candidates(self, version: Version, recorded: State) -> Terms:
        """Lay the terms on record over a version's own candidates, or else over today's."""
        stage, settings = STAGES[version.stage], Settings.stored(version.settings)
        parent = self._chain(version.id)[-2]

        def propose() -> Terms:
            return self._candidates(
                stage, version.cycle, settings, parent, lambda: self.get(parent)
            )

        if version.method == stage.method(settings):
            return propose().overlaid(recorded.terms)
        own = self._loader.kept_candidates(version, recorded.corpus)
        key = _candidates_key(stage, version.method, version.cycle, settings, parent)
        if own is None and (cells := self._store.cache.get(key, self._lose_track)):
            own = Terms(**cells)
        if own is None:
            own = propose().without(recorded.terms.keys)
        return own.overlaid(recorded.terms)

    def _candidates(
        self,
        stage: Stage,
        cycle: int,
        settings: Settings,
        parent: Version,
        state: Callable[[], State],
    ) -> Terms:
        def propose() -> Mapping[str, Cell]:
            return stage.propose(state(), cycle, settings, self._progress).terms.cells

        method = stage.method(settings)
        key = _candidates_key(stage, method, cycle, settings, parent)
        return Terms(**self._cached(key, parent.id, method, propose))

    def _cached(
        self, key: str, version: int, method: str, make: Callable[[], Mapping[str, Cell]]
    ) -> Mapping[str, Cell]:
        @cache
        def made() -> Mapping[str, Cell]:
            cells = make()
            self._store.cache.put(key, version, method, cells)
            return cells

        return self._store.cache.get(key, made) or made()

    def _lose_track(self) -> Mapping[str, Cell]:
        """Start afresh: an earlier method's candidates were deleted while they were in use."""
        for memo in (self._knowledge, self._state):
            memo.cache_clear()
        raise self._store.database.missing_part()


def cache_key(version: int, *inputs: object) -> str:
    return fingerprint([CACHE_LAYOUT, hash_identity(), version, *inputs])


def _candidates_key(
    stage: Stage, method: str, cycle: int, settings: Settings, parent: Version
) -> str:
    return cache_key(parent.id, method, cycle, [getattr(settings, name) for name in stage.settings])


def read_ahead(state: State) -> None:
    """Start reading the long columns that concordances need, while the caller does other work."""
    cells = [state.corpus.cells[name] for name in ("words", "gaps", "starts")]
    cells += [cell for name, cell in state.terms.cells.items() if name.startswith("occurrence_")]

    def read() -> None:
        # Whoever needs a damaged column will meet the error again.
        with suppress(EpsilonError):
            for cell in cells:
                cell.get()

    if len(state.corpus) > READ_AHEAD_FROM and any(cell.fetch for cell in cells):
        Thread(target=read).start()
