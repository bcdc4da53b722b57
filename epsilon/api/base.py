"""The file, and the view of a version that every verb starts from."""

import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import replace
from itertools import chain
from pathlib import Path
from threading import RLock
from typing import IO, Self

from epsilon.cycle.driver import Driver
from epsilon.cycle.facts import Facts
from epsilon.cycle.linking import record_verdicts
from epsilon.cycle.parses import CorpusTrees
from epsilon.cycle.roots import ensure_root
from epsilon.cycle.states import States, read_ahead
from epsilon.errors import EpsilonError, Hint
from epsilon.kb.database import UnwritableError
from epsilon.kb.store import Position, Store
from epsilon.knowledge.lineage import Version
from epsilon.knowledge.state import State
from epsilon.knowledge.verdicts import Verdict, decide
from epsilon.progress import Progress, silent
from epsilon.settings import Settings
from epsilon.text.document import Document
from epsilon.views.sources import Sources
from epsilon.views.view import Knowledge

VersionName = Version | str | int | None
"""Such as "v3", 3, "root" or "head~2"."""


class Base:
    def __init__(self, path: str | Path = "epsilon.db", progress: Progress = silent) -> None:
        self.path = Path(path)
        self._progress = progress
        self._store = Store(self.path, progress)
        self._states = States(self._store, progress)
        self._trees = CorpusTrees(self._store, self._states, progress)
        self._facts = Facts(self._store, self._states, self._trees)
        self._view: tuple[State, int, Knowledge] | None = None
        self._at_hand: Mapping[str, Document] = {}
        """The documents that were read last, by digest, until they are tagged."""
        self._tagging = RLock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Let go of the file. Everything has been stored already."""
        self._store.database.close()

    def exists(self) -> bool:
        """Tell whether the file has been created."""
        return self._store.database.exists()

    @property
    def settings(self) -> Settings:
        """The settings that the next build will use."""
        return self._store.position().workspace.settings if self.exists() else Settings()

    def _position(self) -> Position:
        """Return where the work stands, having tagged any documents that the head waits for."""
        if not (position := self._store.position()).workspace.untagged:
            return position
        try:
            with self._tagging, self._store.database.building(wait=False):
                self._catch_up()
        except UnwritableError:
            if position.workspace.head is None:
                raise
        return self._store.position()

    def _catch_up(self) -> None:
        if self._store.position().workspace.untagged:
            self._follow_inputs()

    def _version(self, name: VersionName, position: Position | None = None) -> Version:
        position = position or self._position()
        if position.workspace.head is None:
            hint = Hint("Add documents with `epsilon run FOLDER`.", "Add some documents first.")
            raise EpsilonError(f"{self.path} has no text yet.", hint)
        name = name.id if isinstance(name, Version) else name
        return position.tree.named("head" if name is None else name, position.workspace.head)

    def _chain(self, version: VersionName) -> list[Version]:
        position = self._position()
        return position.tree.chain(self._version(version, position).id)

    def _sources(self, state: State) -> Sources:
        sources: Sources = state.memo.setdefault(
            Sources, Sources(state.corpus, self._store.documents)
        )
        return sources

    def _knowledge(self, version: VersionName = None) -> Knowledge:
        """Return a version's view. The head's includes any proposals that wait on it."""
        position = self._position()
        shown = self._version(version, position)
        state = self._states.get((position.tree.pause or shown) if version is None else shown)
        view, verdicts = self._view, len(position.verdicts)
        if view is None or view[0] is not state or view[1] != verdicts:
            knowledge = Knowledge(state, decide(position.verdicts), self._sources(state))
            view = self._view = state, verdicts, knowledge
        return view[2]

    def _quoting(self, version: VersionName) -> Knowledge:
        """Return a version's view that quotes no document which has been removed since."""
        knowledge, working = self._knowledge(version), self._store.working_documents()
        corpus, digests = knowledge.corpus, set(working.values())
        documents = enumerate(zip(corpus.paths, corpus.digests, strict=True))
        removed = [
            n for n, (path, digest) in documents if path not in working and digest not in digests
        ]
        if not removed:
            return knowledge
        return Knowledge(
            knowledge.state, knowledge.decisions, Sources(corpus, self._store.documents, removed)
        )

    def _holding(self, name: str, version: VersionName) -> Knowledge:
        """Return a version's view: as it was made, if later verdicts have ended a class of it."""
        knowledge = self._knowledge(version)
        applied = () if version is None else knowledge.state.classes.applied
        if all(c.id != name for c in applied) or knowledge.taxonomy.get(name):
            return knowledge
        last = self._version(version).inputs.get("last verdict", "")
        then = [v for v in self._store.position().verdicts if last.isdigit() and v.id <= int(last)]
        return Knowledge(knowledge.state, decide(then), knowledge.sources)

    def _after(self, new: Sequence[Verdict]) -> Knowledge:
        """Return the head's view as it would be with some more verdicts."""
        knowledge, record = self._knowledge(), self._store.position().verdicts
        numbered = (replace(v, id=number) for number, v in enumerate(new, len(record) + 1))
        return Knowledge(knowledge.state, decide([*record, *numbered]), knowledge.sources)

    def _recorded(self, version: VersionName) -> tuple[State, Sources]:
        """Return a version as it was stored, for a call on which verdicts have no bearing."""
        state = self._states.recorded(self._version(version))
        return state, self._sources(state)

    def _driver(self) -> Driver:
        self._catch_up()
        at_hand, self._at_hand = self._at_hand, {}
        return Driver(self._store, self._states, self._progress, at_hand)

    def _with_lines(self, version: VersionName) -> Knowledge:
        """Return a version's view, for a call that will go on to quote the text."""
        knowledge = self._knowledge(version)
        read_ahead(knowledge.state)
        return knowledge

    def _follow_inputs(self) -> None:
        """Before any cycle there is nothing to replay, so the head can take new inputs at once."""
        position = self._store.position()
        if position.cycle == 0 and self._store.working_documents():
            root = ensure_root(self._store, self._states, self._progress, self._at_hand)
            self._at_hand, workspace = {}, self._store.position().workspace
            if root.id != workspace.head or workspace.untagged:
                self._store.move_head(root)

    def _output(
        self, path: str | Path, overwrite: bool, inputs: Iterable[str | Path] = ()
    ) -> AbstractContextManager[IO[bytes]]:
        """Open a file to write whole or not at all, unless it is a document or another input."""
        from epsilon.formats.output import replacing

        home = self.path.resolve().parent
        sources = (
            home / name for name in (self._store.working_documents() if self.exists() else ())
        )
        return replacing(Path(path), overwrite, chain(sources, map(Path, inputs)))

    @contextmanager
    def _remembering(self, file: IO[bytes]) -> Iterator[IO[bytes]]:
        """Write a text that has no room to say that Epsilon wrote it, so as to know it again."""
        from epsilon.readers.reading import checksum

        yield (buffer := io.BytesIO())
        file.write(buffer.getbuffer())
        with suppress(UnwritableError):
            self._store.add_export(checksum(buffer.getvalue()))

    def _pause_cycle(self) -> int | None:
        pause = self._store.position().tree.pause
        return pause.cycle if pause else None

    def _record(self, verdicts: Sequence[Verdict]) -> list[Verdict]:
        return record_verdicts(self._store, self._knowledge().state, verdicts)
