"""The corpus: documents in and out, and what became of each file."""

from collections.abc import Mapping, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any

from epsilon.api.arguments import Paths, as_paths, check_sizes
from epsilon.api.base import Base
from epsilon.cycle.roots import distinct_documents
from epsilon.errors import EpsilonError, Hint
from epsilon.knowledge.corpus import UPLOAD, Added, DocumentInfo, FolderChanges, Remark, Source
from epsilon.knowledge.models import Listing
from epsilon.language import get_language
from epsilon.settings import Settings

if TYPE_CHECKING:
    from epsilon.intake.batch import Batch

Patterns = str | Sequence[str] | None
LANGUAGE_SAMPLE = 20


class Documents(Base):
    def add(
        self,
        paths: Paths,
        *,
        include: Patterns = None,
        exclude: Patterns = None,
        field: str | None = None,
        format: str | None = None,
        refresh: bool = False,
        **settings: Any,
    ) -> Added:
        """Read files, folders or standard input ("-"), all or nothing, and remember them.

        An option that is None stays as it was last given for a path, and an empty one is cleared.
        With `refresh`, the changes in every other remembered folder come in too.
        """
        from epsilon.intake.syncing import Folders

        lists = {"include": include, "exclude": exclude}
        options: dict[str, Any] = {
            name: tuple(filter(None, [given] if isinstance(given, str) else given))
            for name, given in lists.items()
            if given is not None
        }
        words = {"field": field, "format": format}
        options |= {name: given or None for name, given in words.items() if given is not None}
        batch = self._batch(settings)
        added = Folders(batch, self._progress).sync(as_paths(paths), options, refresh)
        self._commit(batch)
        return added

    def refresh(self) -> Added:
        """Take in the new, changed and deleted files of every remembered folder."""
        self._store.position()
        return self.add((), refresh=True)

    def add_contents(
        self,
        contents: Mapping[str, str | bytes],
        *,
        replace: bool = False,
        field: str | None = None,
        format: str | None = None,
        **settings: Any,
    ) -> Added:
        """Add documents from memory, by file name. The name's ending tells the format.

        One whose name is taken gets a number, or with `replace` takes an earlier one's place.
        """
        from epsilon.intake.survey import read_options
        from epsilon.intake.uploads import upload

        batch = self._batch(settings)
        options = read_options(Source(UPLOAD, field=field, format=format), batch.settings.language)
        added = upload(batch, contents, options, replace)
        self._commit(batch)
        return added

    def remove(self, paths: Paths) -> list[str]:
        """Take documents, or folders of them, out until they are named again. Return the paths."""
        from epsilon.intake.syncing import Folders

        self._store.position()
        batch = self._batch({})
        removed = Folders(batch, self._progress).remove(as_paths(paths))
        self._commit(batch)
        return removed

    def documents(self) -> list[str]:
        """Return the working documents' paths: relative if they are in this file's folder."""
        return list(self._store.working_documents())

    def describe_documents(
        self, search: str = "", *, copies: bool = False, limit: int | None = None, offset: int = 0
    ) -> Listing[DocumentInfo]:
        """Return the working documents, or just the `copies`, with the words kept and dropped."""
        check_sizes(limit=limit, offset=offset)
        working = self._store.working_documents()
        counted, wanted = distinct_documents(working), search.casefold()
        paths = [p for p in working if wanted in p.casefold()]
        paths = [p for p in paths if counted[working[p]] != p] if copies else paths
        files = self._store.known_files(shown := paths[offset:][:limit])

        def describe(path: str) -> DocumentInfo:
            original = counted[working[path]]
            copy_of = original * (original != path)
            if (file := files.get(path)) is None or (file.cause and not file.words):
                return DocumentInfo(path, path.startswith("<"), "", None, {}, (), copy_of)
            facts = file.encoding, file.words, file.dropped, tuple(file.warnings)
            return DocumentInfo(path, file.source == UPLOAD, *facts, copy_of)

        return Listing(map(describe, shown), len(paths))

    def documents_in_head(self) -> set[str]:
        """Return the paths of the working documents whose present text the head holds."""
        working, position = self._store.working_documents(), self._store.position()
        if position.workspace.untagged or not position.chain:
            return set(distinct_documents(working).values())
        rows = self._store.record.rows("root_documents", position.chain[0].id, ("path", "digest"))
        return {
            path for path, digest in zip(*rows.values(), strict=True) if working.get(path) == digest
        }

    def left_out(self) -> list[Remark]:
        """Return the files of the remembered folders that gave no document, each with its cause."""
        working = self._store.working_documents()
        files = self._store.known_files([p for p in self._store.origins() if p not in working])
        removed = (Remark(s.path, "You removed it.") for s in self._store.sources() if s.removed)
        return sorted([*(Remark(file.path, file.cause) for file in files.values()), *removed])

    def sources(self) -> list[Source]:
        """Return the folders and files that are remembered, with their options."""
        return [source for source in self._store.sources() if not source.removed]

    def folder_changes(self) -> FolderChanges:
        """Return the files that `refresh` would take in or out, and any missing folders."""
        if not self.sources():
            return FolderChanges()
        from epsilon.intake.syncing import Folders

        return Folders(self._batch({}), self._progress).changes()

    def _batch(self, settings: Mapping[str, Any]) -> "Batch":
        from epsilon.intake.batch import Batch

        return Batch(self._store, self._updated(settings))

    def _commit(self, batch: "Batch") -> None:
        if batch.edit or batch.settings != self.settings:
            batch.commit()
            self._at_hand = batch.at_hand

    def _updated(self, changes: Mapping[str, Any]) -> Settings:
        settings = self.settings.updated(changes)
        get_language(settings.language)
        if self.exists() and settings.language != self.settings.language:
            position = self._store.position()
            if position.workspace.tagger:
                hint = Hint(
                    "Drop it first with `epsilon tagger reset`.",
                    "Use another knowledge base for each language.",
                )
                raise EpsilonError("The adapted tagger is for another language.", hint)
            self._check_language(settings.language)
        return settings

    def _check_language(self, code: str) -> None:
        """Refuse a language that the longest of some working documents is plainly not in."""
        from epsilon.readers.wrong_language import check_language

        sample = dict(islice(self._store.working_documents().items(), LANGUAGE_SAMPLE))
        if documents := self._store.documents(list(sample), list(sample.values())):
            longest = max(documents, key=lambda document: len(document.text))
            try:
                check_language(longest, code)
            except EpsilonError as error:
                hint = "Use another knowledge base for each language."
                raise EpsilonError(
                    f"{self.path} holds {longest.path}. {error.cause}", hint
                ) from None
