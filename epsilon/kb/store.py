"""A knowledge base as the layers above see it: objects in, objects out."""

import getpass
import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING

from epsilon.errors import EpsilonError
from epsilon.kb import documents, ledger, snapshots, verdicts, versions, workspace
from epsilon.kb.database import Database
from epsilon.kb.workspace import Pause, Workspace
from epsilon.knowledge.lineage import Figures, Tree, Version
from epsilon.knowledge.verdicts import Verdict
from epsilon.settings import Settings
from epsilon.stages.base import State
from epsilon.text.document import Document

if TYPE_CHECKING:
    from epsilon.lexicon import Fact

STATES_KEPT = 12
"""Enough for three cycles and a pause. They share most of their columns."""


@dataclass(frozen=True)
class Position:
    """Where a knowledge base stood at one moment."""

    workspace: Workspace
    tree: Tree
    verdicts: tuple[Verdict, ...]

    @property
    def chain(self) -> list[Version]:
        return self.tree.chain(self.workspace.head)

    @property
    def cycle(self) -> int:
        """The cycle under way, or the last one finished."""
        if self.workspace.pause:
            return self.workspace.pause.cycle
        return self.chain[-1].cycle if self.chain else 0


class Store:
    def __init__(self, path: Path) -> None:
        self.database = Database(path)
        self._states: dict[int, State] = {}
        self._verdicts: tuple[Verdict, ...] = ()
        self._facts: tuple[int | None, list[Fact]] = None, []

    def position(self) -> Position:
        with self.database.read() as connection:
            known = self._verdicts
            known += tuple(verdicts.since(connection, known[-1].id if known else 0))
            self._verdicts = known
            return Position(workspace.read(connection), versions.tree(connection), known)

    def state(self, snapshot: int) -> State:
        state = self._states.get(snapshot)
        if state is None:
            latest = next(reversed(self._states.values()), None)
            state = snapshots.load(self.database, snapshot, latest)
        return self._remember(snapshot, state)

    def _remember(self, snapshot: int, state: State) -> State:
        others = [item for item in self._states.items() if item[0] != snapshot]
        self._states = dict([*others[1 - STATES_KEPT :], (snapshot, state)])
        return state

    def working_documents(self) -> dict[str, str]:
        with self.database.read() as connection:
            return documents.working(connection)

    def documents(self, paths: Sequence[str], digests: Sequence[str]) -> list[Document]:
        with self.database.read() as connection:
            return documents.load(connection, paths, digests)

    def put_documents(
        self,
        new: Sequence[Document],
        settings: Settings,
        superseded: Callable[[dict[str, str]], list[str]],
    ) -> tuple[dict[str, str], list[str]]:
        """Store working documents. Return their digests by path, and the paths superseded."""
        rows = documents.pack(new)
        digests = {document.path: row[0] for document, row in zip(new, rows, strict=True)}
        gone = superseded(digests)
        with self.database.write() as connection:
            documents.remove(connection, gone)
            documents.put(connection, [document.path for document in new], rows)
            workspace.set_settings(connection, settings)
        return digests, gone

    def remove_documents(self, paths: Sequence[str]) -> None:
        with self.database.write() as connection:
            documents.remove(connection, paths)

    def set_settings(self, settings: Settings) -> None:
        with self.database.write() as connection:
            workspace.set_settings(connection, settings)

    def resource(self, digest: str) -> bytes | None:
        with self.database.read() as connection:
            return workspace.resource(connection, digest)

    def set_resource(self, name: str, data: bytes | None) -> None:
        with self.database.write() as connection:
            workspace.set_resource(connection, name, data)

    def add_version(
        self,
        state: State,
        parent: Version | None,
        stage: str,
        cycle: int,
        automatic: bool,
        settings: Settings,
        inputs: dict[str, str],
        as_head: bool,
    ) -> Version:
        """Store a version whole, or not at all."""
        packed = snapshots.pack(state)
        entries = ledger.entries(state, self.state(parent.snapshot) if parent else None)
        figures = Figures.of(state)
        with self.database.write() as connection:
            version = Version(
                id=0,
                parent=parent.id if parent else None,
                root=parent.root if parent else 0,
                cycle=cycle,
                stage=stage,
                automatic=automatic,
                created=_now(),
                settings=asdict(settings),
                inputs=inputs,
                figures=figures,
                snapshot=snapshots.save(connection, packed),
            )
            version = versions.add(connection, version)
            ledger.record(connection, version.id, entries)
            if as_head:
                workspace.move_head(connection, version.id)
        self._remember(version.snapshot, state)
        return version

    def pause(self, state: State, stage: str, cycle: int, settings: Settings) -> None:
        packed = snapshots.pack(state)
        with self.database.write() as connection:
            snapshot = snapshots.save(connection, packed)
            workspace.set_pause(connection, Pause(stage, cycle, snapshot, asdict(settings)))
        self._remember(snapshot, state)

    def move_head(self, version: Version, new: Sequence[Verdict] = ()) -> list[Verdict]:
        """Move the head, and record any verdicts in the same transaction."""
        stamped = _stamped(new, version.cycle)
        with self.database.write() as connection:
            workspace.move_head(connection, version.id)
            return verdicts.append(connection, stamped)

    def add_verdicts(self, new: Iterable[Verdict], cycle: int) -> list[Verdict]:
        stamped = _stamped(new, cycle)
        with self.database.write() as connection:
            return verdicts.append(connection, stamped)

    def delete_versions(self, doomed: Sequence[Version], kept: Sequence[Version]) -> None:
        roots = [self.state(version.snapshot) for version in kept if version.parent is None]
        texts = {digest for root in roots for digest in root.corpus.digests}
        with self.database.write() as connection:
            versions.delete(connection, doomed, texts)
        self._states = {}
        self.database.vacuum()

    def facts(
        self, version: Version, words: Sequence[str] | None, measure: str | None, keep: bool
    ) -> list["Fact"]:
        """Return a version's lexicon facts, acquiring them on first request."""
        from epsilon.kb import facts
        from epsilon.lexicon import acquire

        with self.database.read() as connection:
            if facts.stored(connection, version.id):
                return facts.load(connection, version.id, words, measure)
        snapshot, found = self._facts
        if snapshot != version.snapshot:
            found = acquire(self.state(version.snapshot))
            self._facts = version.snapshot, found
        if keep:
            # They are a function of the version, so a read-only file loses only time.
            with suppress(EpsilonError), self.database.write() as connection:
                facts.save(connection, version.id, found)
        wanted = None if words is None else set(words)
        return [
            f for f in found if (not wanted or f.word in wanted) and measure in (None, f.measure)
        ]

    def integrity_faults(self) -> list[str]:
        with self.database.read() as connection:
            return versions.integrity_faults(connection)


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def _stamped(new: Iterable[Verdict], cycle: int) -> list[Verdict]:
    """Say who and when, unless a verdict comes from another knowledge base and says so itself."""
    author, now = os.environ.get("EPSILON_AUTHOR") or _user(), _now()
    return [replace(v, author=v.author or author, given=v.given or now, cycle=cycle) for v in new]


def _user() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # A container's user may have no name.
        return "unknown"
