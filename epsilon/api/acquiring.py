"""Documents in, and cycles."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from epsilon.api.arguments import Paths, as_paths, several
from epsilon.api.base import Base
from epsilon.cycle.driver import Outcome
from epsilon.cycle.moves import moved
from epsilon.cycle.roots import distinct_documents
from epsilon.errors import EpsilonError
from epsilon.language import get_language
from epsilon.methods import fingerprint
from epsilon.phrasing import Report, counted, counts_in_words, first_few
from epsilon.settings import Settings
from epsilon.text.document import Document
from epsilon.views.sources import matching_paths

if TYPE_CHECKING:
    from epsilon.readers import Skipped


LANGUAGE_SAMPLE = 20


@dataclass(frozen=True)
class Added:
    new: tuple[str, ...]
    changed: tuple[str, ...]
    unchanged: tuple[str, ...]
    copies: int
    """How many working documents repeat another word for word, and so are not counted again."""
    moved: tuple[str, ...]
    """The old paths of documents that are now among the new."""
    skipped: tuple["Skipped", ...] = ()
    """The files that could not be read, each with its cause."""
    ignored: int = 0
    """How many files were plainly not documents."""
    vanished: tuple[str, ...] = ()
    """Working documents in the given folders whose files are gone. They stay until removed."""

    def report(self) -> Report:
        others = counts_in_words(
            {
                "moved": len(self.moved),
                "changed": len(self.changed),
                "unchanged": len(self.unchanged),
                "copies of others, counted once": self.copies,
                "could not be read": len(self.skipped),
                "not documents": self.ignored,
                "no longer on disk, but kept": len(self.vanished),
            }
        )
        return Report(
            f"Added {counted(len(self.new), 'document')}{f' ({others})' if others else ''}.",
            tuple(first_few([f"Skipped {file.path}: {file.cause}" for file in self.skipped])),
        )


class Acquiring(Base):
    def configure(self, **settings: Any) -> Settings:
        """Change settings, by the names in `Settings`. The next `run` or `cycle` obeys them."""
        updated = self._updated(settings)
        if not self.exists() or updated != self.settings:
            self._store.database.create()
            with self._store.database.building():
                self._store.set_settings(updated)
        return updated

    def add(
        self,
        paths: Paths,
        *,
        include: str | Sequence[str] = (),
        exclude: str | Sequence[str] = (),
        field: str | None = None,
        format: str | None = None,
        **settings: Any,
    ) -> Added:
        """Read files, folders or standard input ("-"). Files added before are updated."""
        from epsilon.readers import STDIN, ReadOptions, read_paths

        updated = self._updated(settings)
        encodings = get_language(updated.language).encodings
        options = ReadOptions(
            updated.language,
            encodings,
            tuple(several(include)),
            tuple(several(exclude)),
            field,
            format,
        )
        paths = as_paths(paths)
        reading = read_paths(paths, options, self._progress)
        home = self._home()
        documents = [
            # Text from standard input is named by its content, so that a second adds to the first.
            replace(
                d,
                path=f"<stdin {fingerprint(d.text)[:8]}>"
                if d.path == STDIN
                else d.path.removeprefix(home),
            )
            for d in reading.documents
        ]
        added = self._add(
            documents, updated, lambda path: path.startswith("<") or Path(home, path).exists()
        )
        read = {document.path for document in documents}
        folders = tuple(self._folder(path) for path in paths)
        others = (
            path for path in self.documents() if path not in read and not path.startswith("<")
        )
        vanished = [
            p
            for p in others
            if (at := Path(home, p)).as_posix().startswith(folders) and not at.exists()
        ]
        return replace(
            added, skipped=tuple(reading.skipped), ignored=reading.ignored, vanished=tuple(vanished)
        )

    def add_contents(self, contents: Mapping[str, str | bytes], **settings: Any) -> Added:
        """Add documents from memory, by file name. The name's ending tells the format."""
        from epsilon.readers import ReadOptions, Skipped, read_bytes

        updated = self._updated(settings)
        options = ReadOptions(updated.language, get_language(updated.language).encodings)
        documents, skipped = [], []
        for name, content in sorted(contents.items()):
            try:
                data = content.encode() if isinstance(content, str) else content
                documents.append(read_bytes(name, data, options))
            except EpsilonError as error:
                skipped.append(Skipped(name, str(error)))
        if not documents:
            raise EpsilonError(skipped[0].cause if skipped else "No document was given.")
        return replace(self._add(documents, updated, lambda path: True), skipped=tuple(skipped))

    def remove(self, paths: Paths) -> list[str]:
        """Take documents, or folders of them, out of the working set, and return their paths."""
        with self._store.database.building():
            working, home = self.documents(), self._home()
            doomed: dict[str, None] = {}
            for path in as_paths(paths):
                inside = self._folder(path)
                found = [
                    p for p in working if (p if p.startswith("/") else home + p).startswith(inside)
                ]
                named = matching_paths(working, Path(path).resolve().as_posix().removeprefix(home))
                named = named or matching_paths(working, str(path))
                if not found and len(named) != 1:
                    cause = f"{'Several' if named else 'No'} documents are called {path}."
                    raise EpsilonError(cause, "Give a path as `epsilon documents` lists it.")
                doomed |= dict.fromkeys(found or [working[named[0]]])
            if len(doomed) == len(working):
                raise EpsilonError("That would leave no documents.", "Add the new ones first.")
            self._store.remove_documents(list(doomed))
            self._follow_inputs()
        return list(doomed)

    def documents(self) -> list[str]:
        """Return the working documents' paths: relative if they are in this file's folder."""
        return list(self._store.working_documents())

    def run(self, paths: Paths = (), *, cycles: int | None = None, **settings: Any) -> Outcome:
        """Add any paths, bring the head up to date, and cycle unattended to `cycles` in all."""
        total = self._updated(settings).updated({"cycles": cycles}).cycles
        if paths := as_paths(paths):
            self.add(paths, **settings)
        with self._store.database.building():
            self._keep(settings)
            return self._driver().run(total, firm=cycles is not None)

    def cycle(self, **settings: Any) -> Outcome:
        """Apply what was accepted in the pause, if there is one, and go on to the next pause."""
        with self._store.database.building():
            self._keep(settings)
            return self._driver().cycle()

    def use_reference(self, source: Paths | None) -> None:
        """Compare with a corpus, knowledge base or frequency list; None for general language."""
        from epsilon.cycle.references import read_reference

        reference = source and read_reference(
            as_paths(source), self.settings.language, self._progress
        )
        with self._store.database.building():
            self._store.set_resource("reference", reference.to_bytes() if reference else None)
            self._follow_inputs()

    def _updated(self, changes: Mapping[str, Any]) -> Settings:
        settings = self.settings.updated(changes)
        get_language(settings.language)
        if self.exists() and settings.language != self.settings.language:
            position = self._store.position()
            if position.workspace.tagger:
                hint = "Drop it first with `epsilon tagger reset`."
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
                check_language(longest.text, code)
            except EpsilonError as error:
                hint = "Use another knowledge base for each language."
                raise EpsilonError(
                    f"{self.path} holds {longest.path}. {error.cause}", hint
                ) from None

    def _keep(self, changes: Mapping[str, Any]) -> None:
        if (updated := self._updated(changes)) != self.settings:
            self._store.set_settings(updated)

    def _home(self) -> str:
        return self._folder(self.path.resolve().parent)

    @staticmethod
    def _folder(path: str | Path) -> str:
        return Path(path).resolve().as_posix().rstrip("/") + "/"

    def _add(
        self, documents: list[Document], settings: Settings, exists: Callable[[str], bool]
    ) -> Added:
        # A language that cannot tag here says so now, before anything is stored.
        if untagged := next((document for document in documents if not document.given), None):
            get_language(settings.language).tag([Document(untagged.path, "a")], None)
        self._store.database.create()
        with self._store.database.building():
            before = self._store.working_documents()
            now, gone = self._store.put_documents(
                documents, settings, lambda now: moved(before, now, exists)
            )
            self._follow_inputs({now[document.path]: document for document in documents})
        before = {path: before[path] for path in sorted(before.keys() - set(gone))}
        return Added(
            tuple(path for path in now if path not in before),
            tuple(path for path, digest in now.items() if before.get(path, digest) != digest),
            tuple(path for path, digest in now.items() if before.get(path) == digest),
            len(before | now) - len(distinct_documents(before | now)),
            tuple(gone),
        )
