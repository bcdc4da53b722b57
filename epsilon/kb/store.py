"""A knowledge base as the layers above see it: objects in, objects out."""

import getpass
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path

from sqlalchemy import Connection

from epsilon.kb import blobs, documents, files, record, verdicts, versions, workspace
from epsilon.kb.cache import Cache
from epsilon.kb.database import Database
from epsilon.kb.documents import Text
from epsilon.kb.workspace import Workspace
from epsilon.knowledge.corpus import CorpusEdit, KnownFile, Source
from epsilon.knowledge.lineage import Tree, Version
from epsilon.knowledge.record import Additions, TermId
from epsilon.knowledge.verdicts import Verdict
from epsilon.progress import Progress, silent
from epsilon.settings import Settings
from epsilon.text.document import Document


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
        if self.tree.pause:
            return self.tree.pause.cycle
        return self.chain[-1].cycle if self.chain else 0


class Store:
    def __init__(self, path: Path, progress: Progress = silent) -> None:
        self.database = Database(path, progress)
        self.record = record.Record(self.database)
        self.cache = Cache(self.database)
        self._verdicts: tuple[Verdict, ...] = ()

    def position(self) -> Position:
        with self.database.read() as connection:
            known = self._verdicts
            known += tuple(verdicts.since(connection, known[-1].id if known else 0))
            self._verdicts = known
            return Position(workspace.read(connection), versions.tree(connection), known)

    def working_documents(self) -> dict[str, str]:
        with self.database.read() as connection:
            return documents.working(connection)

    def documents(self, paths: Sequence[str], digests: Sequence[str]) -> list[Document]:
        with self.database.read() as connection:
            return documents.load(connection, paths, digests)

    def sources(self) -> list[Source]:
        with self.database.read() as connection:
            return files.read_sources(connection)

    def origins(self) -> dict[str, str]:
        with self.database.read() as connection:
            return files.origins(connection)

    def known_files(self, paths: Sequence[str]) -> dict[str, KnownFile]:
        if not paths:
            return {}
        with self.database.read() as connection:
            return files.known(connection, paths)

    def exports(self) -> set[str]:
        with self.database.read() as connection:
            return files.read_exports(connection)

    def add_export(self, checksum: str) -> None:
        with self.database.write() as connection:
            files.add_export(connection, checksum)

    def edit_corpus(self, edit: CorpusEdit, texts: Sequence[Text], settings: Settings) -> None:
        before_cycles = not self.position().cycle
        with self.database.write() as connection:
            before = documents.working(connection) if edit.forgotten else {}
            documents.write(connection, edit, texts)
            files.write(connection, edit)
            workspace.set_settings(connection, settings)
            if before_cycles and (edit.documents or before.keys() & edit.forgotten):
                workspace.set_untagged(connection)

    def set_settings(self, settings: Settings) -> None:
        with self.database.write() as connection:
            workspace.set_settings(connection, settings)

    def resource(self, digest: str) -> bytes | None:
        with self.database.read() as connection:
            return workspace.resource(connection, digest)

    def set_resource(self, name: str, data: bytes | None) -> None:
        with self.database.write() as connection:
            workspace.set_resource(connection, name, data)

    def add_version(self, version: Version, additions: Additions, as_head: bool) -> Version:
        """Number a version and store it whole, or not at all."""
        arrays = blobs.pack(additions.arrays)
        with self.database.write() as connection:
            version = versions.add(connection, replace(version, created=_now()), pause=False)
            record.write(connection, version.id, additions, arrays)
            if as_head:
                _move_head(connection, version)
        return version

    def add_pause(self, pause: Version, additions: Additions) -> None:
        """Store the proposals that wait on the head, in place of any that did."""
        arrays = blobs.pack(additions.arrays)
        with self.database.write() as connection:
            versions.discard_pause(connection)
            pause = versions.add(connection, replace(pause, created=_now()), pause=True)
            record.write(connection, pause.id, additions, arrays)

    def move_head(self, version: Version, new: Sequence[Verdict] = ()) -> list[Verdict]:
        """Move the head, and record any verdicts in the same transaction."""
        stamped = _stamped(new, version.cycle)
        with self.database.write() as connection:
            _move_head(connection, version)
            return verdicts.append(connection, stamped)

    def add_verdicts(
        self, new: Iterable[Verdict], cycle: int, root: int, named: Sequence[Sequence[TermId]]
    ) -> list[Verdict]:
        """Store verdicts, with the ids of the terms that each names in the head's root."""
        stamped = _stamped(new, cycle)
        with self.database.write() as connection:
            numbered = verdicts.append(connection, stamped)
            _link(connection, root, numbered, named)
            return numbered

    def linked_verdicts(self, root: int) -> set[int]:
        with self.database.read() as connection:
            return verdicts.linked(connection, root)

    def named_terms(self, root: int) -> dict[str, str]:
        with self.database.read() as connection:
            return verdicts.named_terms(connection, root)

    def link_verdicts(
        self, given: Sequence[Verdict], root: int, named: Sequence[Sequence[TermId]]
    ) -> None:
        with self.database.write() as connection:
            _link(connection, root, given, named)

    def delete_versions(self, doomed: Sequence[Version]) -> None:
        with self.database.write() as connection:
            versions.delete(connection, doomed)
        self.database.vacuum()

    def integrity_faults(self) -> list[str]:
        with self.database.read() as connection:
            return versions.integrity_faults(connection)


def _move_head(connection: Connection, version: Version) -> None:
    versions.discard_pause(connection)
    workspace.set_head(connection, version.id)


def _link(
    connection: Connection, root: int, given: Sequence[Verdict], named: Sequence[Sequence[TermId]]
) -> None:
    record.add_term_ids(connection, [term for terms in named for term in terms])
    pairs = zip(given, named, strict=True)
    verdicts.link(
        connection, root, {v.id: terms[0].id for v, terms in pairs if v.subject == "term"}
    )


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
