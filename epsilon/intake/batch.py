"""One change to the working documents, gathered in memory and stored whole or not at all."""

import posixpath
from collections.abc import Container
from dataclasses import replace
from itertools import count

from epsilon.errors import EpsilonError
from epsilon.kb.documents import Text, pack
from epsilon.kb.store import Store
from epsilon.knowledge.corpus import UPLOAD, Added, CorpusEdit, KnownFile, Remark
from epsilon.language import get_language
from epsilon.readers.file import Reason
from epsilon.readers.reading import Result
from epsilon.settings import Settings
from epsilon.text.document import Document


class Batch:
    def __init__(self, store: Store, settings: Settings) -> None:
        self.store, self.settings = store, settings
        exists = store.database.exists()
        self.before = store.working_documents() if exists else {}
        self.origins = store.origins() if exists else {}
        """The source of each file that has been seen, by path."""
        self.sources = store.sources() if exists else []
        self.exports = store.exports() if exists else set()
        self.edit = CorpusEdit()
        self.at_hand: dict[str, Document] = {}
        """The documents that were just read, by digest."""
        self.unchanged: list[str] = []
        self.remarks: list[Remark] = []
        self._texts: dict[str, Text] = {}

    def is_upload(self, path: str) -> bool:
        return path in self.before and (self.origins.get(path) == UPLOAD or path.startswith("<"))

    def digests(self, documents: list[Document]) -> list[str]:
        texts = pack(documents)
        self._texts |= {text.digest: text for text in texts}
        self.at_hand |= {text.digest: d for text, d in zip(texts, documents, strict=True)}
        return [text.digest for text in texts]

    def put(self, file: KnownFile, digest: str) -> None:
        self.edit.files.append(file)
        if self.before.get(file.path) == digest:
            self.unchanged.append(file.path)
        else:
            self.edit.documents[file.path] = digest
            self.remarks += (Remark(file.path, cause) for cause in _remarks(file))

    def free_name(self, path: str, digest: str, taken: Container[str] = ()) -> str:
        """Return a name such as "notes (2).txt" that no other text has."""
        stem, ending = posixpath.splitext(path)
        names = (f"{stem} ({number}){ending}" for number in count(2))
        return next(
            name
            for name in names
            if name not in taken
            and self.edit.documents.get(name, self.before.get(name, digest)) == digest
        )

    def outcome(self) -> Added:
        arrived, gone = self.edit.documents, set(self.edit.forgotten)
        after = {path: digest for path, digest in self.before.items() if path not in gone} | arrived
        if self.before and not after:
            raise EpsilonError("That would leave no documents.", "Add the new ones first.")
        return Added(
            new=tuple(sorted(path for path in arrived if path not in self.before)),
            changed=tuple(sorted(path for path in arrived if path in self.before)),
            deleted=tuple(path for path in self.before if path not in after),
            unchanged=tuple(sorted(self.unchanged)),
            copies=len(after) - len(set(after.values())),
            warnings=tuple(sorted(self.remarks)),
        )

    def commit(self) -> None:
        # A language that cannot tag here says so now, before anything is stored.
        if untagged := next((d for d in self.at_hand.values() if not d.given), None):
            get_language(self.settings.language).tag([Document(untagged.path, "a")], None)
        self.store.database.create()
        with self.store.database.building():
            if self.store.working_documents() != self.before:
                cause = f"Another process has changed the documents of {self.store.database.path}."
                raise EpsilonError(cause, "Nothing was changed here. Try again.")
            self.store.edit_corpus(self.edit, list(self._texts.values()), self.settings)


def known_file(result: Result, path: str, source: str) -> KnownFile:
    file = KnownFile(path, source, checksum=result.checksum, **vars(result.account))
    return replace(file, cause=result.cause, ignored=result.ignored)


def _remarks(file: KnownFile) -> list[str]:
    remarks = list(file.warnings)
    # A bilingual file is at least half in other languages, and has lost nothing by it.
    lost = {why: words for why, words in file.dropped.items() if why != Reason.OTHER_LANGUAGES}
    if sum(lost.values()) > file.words:
        remarks.append(f"Most of the words were dropped, chiefly as {next(iter(lost))}.")
    if file.encoding and not file.encoding.startswith("UTF"):
        remarks.append(f"Read as {file.encoding}.")
    return remarks
