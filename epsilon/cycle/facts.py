"""The lexicon facts of each version, acquired on first request and then cached."""

from collections.abc import Sequence

from epsilon.cycle.parses import CorpusTrees
from epsilon.cycle.states import States
from epsilon.kb.store import Store
from epsilon.knowledge.facts import Fact
from epsilon.knowledge.lineage import Version


class Facts:
    def __init__(self, store: Store, states: States, trees: CorpusTrees) -> None:
        self._store, self._states, self._trees = store, states, trees
        self._latest: tuple[int, str, list[Fact]] | None = None

    def of(
        self, version: Version, words: Sequence[str] | None, measure: str | None, keep: bool
    ) -> list[Fact]:
        """Return the facts on some words or on all. Only with `keep` is the file written."""
        from epsilon.lexicon import acquire, lexicon_method

        state = self._states.recorded(version)
        method = lexicon_method(state.language)
        cached = self._store.cache.facts(version.id, method, words, measure)
        if cached is not None:
            return cached
        latest = self._latest
        root = self._store.position().tree.chain(version.id)[0]
        trees = self._trees.of(root, keep)
        if latest is None or latest[:2] != (version.id, method):
            latest = self._latest = version.id, method, acquire(state, trees)
        if keep:
            self._store.cache.put_facts(*latest)
        wanted = set(words or ())
        return [
            fact
            for fact in latest[2]
            if (not wanted or fact.word in wanted) and measure in (None, fact.measure)
        ]
