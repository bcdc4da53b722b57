"""Where the documents come from, and what became of each file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from epsilon.phrasing import MOST_DETAILS, Report, by_cause, counted, counts_in_words, named_few

UPLOAD = ""
"""The source of a document that no file stands behind."""


@dataclass(frozen=True)
class Source:
    """A folder or file that the user named. The nearest one above a file says how it is read."""

    path: str
    location: str = ""
    """Its whole path when it was last read, which differs once the knowledge base has moved."""
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    field: str | None = None
    format: str | None = None
    removed: bool = False
    """If so, it stays out until it is named again."""


@dataclass(frozen=True)
class KnownFile:
    """A file as it was last seen."""

    path: str
    source: str
    stamp: str = ""
    checksum: str = ""
    reader: str = ""
    """Names the readers' revision and options."""
    cause: str = ""
    """Why it gave no document, if it did not."""
    ignored: bool = False
    encoding: str = ""
    words: int = 0
    dropped: Mapping[str, int] = field(default_factory=dict)
    warnings: Sequence[str] = ()


@dataclass
class CorpusEdit:
    """What is written in one transaction."""

    documents: dict[str, str] = field(default_factory=dict)
    """Digests by path."""
    files: list[KnownFile] = field(default_factory=list)
    forgotten: list[str] = field(default_factory=list)
    """Paths that lose their document and all record, unless they are given anew."""
    sources: list[Source] = field(default_factory=list)
    forgotten_sources: list[str] = field(default_factory=list)

    def __bool__(self) -> bool:
        return any(vars(self).values())


@dataclass(frozen=True)
class DocumentInfo:
    path: str
    uploaded: bool
    encoding: str
    """Empty for PDF and DOCX."""
    words: int | None
    """Those that were kept. None if the file has not been read since an upgrade."""
    dropped: Mapping[str, int]
    """Words by reason, the most first."""
    warnings: tuple[str, ...]
    copy_of: str
    """The document that is counted in its place, if it repeats one word for word."""


class Remark(NamedTuple):
    path: str
    cause: str


@dataclass(frozen=True)
class FolderChanges:
    """How the remembered folders differ from the corpus."""

    new: tuple[str, ...] = ()
    changed: tuple[str, ...] = ()
    deleted: tuple[str, ...] = ()
    missing: tuple[str, ...] = ()
    """Folders and files that are not to be found. Their stored text stays in use."""

    def in_words(self) -> list[str]:
        """Name the files that a run would take in or out."""
        kinds = {"New": self.new, "Changed": self.changed, "Deleted": self.deleted}
        return [f"{kind}: {named_few(paths)}" for kind, paths in kinds.items() if paths]

    def missing_in_words(self) -> list[str]:
        return [f"Not found, so the stored text is used: {named_few(self.missing)}"] * bool(
            self.missing
        )


@dataclass(frozen=True)
class Added(FolderChanges):
    unchanged: tuple[str, ...] = ()
    moved: tuple[str, ...] = ()
    """The old paths of documents that are now elsewhere."""
    copies: int = 0
    """How many working documents repeat another word for word, and so are not counted again."""
    skipped: tuple[Remark, ...] = ()
    """The files that could not be read."""
    ignored: tuple[Remark, ...] = ()
    """The files that are plainly not documents."""
    warnings: tuple[Remark, ...] = ()
    """Documents that went in, and need a look."""

    @property
    def eventful(self) -> bool:
        return bool(self.in_words() or self.moved or self.missing or self.skipped or self.ignored)

    def report(self) -> Report:
        others = counts_in_words(
            {
                "moved": len(self.moved),
                "changed": len(self.changed),
                "unchanged": len(self.unchanged),
                "taken out": len(self.deleted),
                "counted once with a copy": self.copies,
                "could not be read": len(self.skipped),
                "left out": len(self.ignored),
            }
        )
        details = [
            *(f"Skipped {line}" for line in by_cause(self.skipped)),
            *(f"Left out {line}" for line in by_cause(self.ignored, MOST_DETAILS // 4)),
            *by_cause(self.warnings),
            *[f"No longer in the corpus: {named_few(self.deleted)}"] * bool(self.deleted),
            *[f"Moved from: {named_few(self.moved)}"] * bool(self.moved),
            *self.missing_in_words(),
        ]
        return Report(
            f"Added {counted(len(self.new), 'document')}{f' ({others})' if others else ''}.",
            tuple(details),
        )
