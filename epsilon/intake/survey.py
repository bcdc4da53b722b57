"""Compare folders with what was last seen in them, opening only the files that may differ."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace
from pathlib import Path

from epsilon.intake.batch import Batch, known_file
from epsilon.intake.sources import Home, Remembered, lies_in
from epsilon.knowledge.corpus import FolderChanges, KnownFile, Source
from epsilon.language import get_language
from epsilon.methods import fingerprint
from epsilon.progress import Progress
from epsilon.readers import ReadOptions, formats, non_documents, reading
from epsilon.readers.reading import Job, Result
from epsilon.readers.walk import Walk

FOUND_SHARE = 0.5
"""Of a folder's documents, those that must be there to trust it once the knowledge base moves."""


def read_options(source: Source, language: str) -> ReadOptions:
    encodings = get_language(language).encodings
    options = ReadOptions(
        language, encodings, source.include, source.exclude, source.field, source.format
    )
    formats.check_format(options)
    return options


class Survey:
    """What some sources hold now. Those that were just `named` are never taken to be missing."""

    def __init__(
        self, batch: Batch, home: Home, remembered: Remembered, named: Collection[str], others: bool
    ) -> None:
        self.jobs: list[Job] = []
        self.current: list[KnownFile] = []
        """The files that are as they were."""
        self.unopened: list[KnownFile] = []
        """What was left out by its name, or cannot be looked into."""
        self.gone: list[str] = []
        self.missing: list[str] = []
        self.excluding: set[str] = set()
        """The patterns that kept something out."""
        self._batch, self._home, self._remembered = batch, home, remembered
        self._opened: list[tuple[KnownFile, KnownFile | None]] = []
        """For each job, the start of its record, and any earlier record."""
        self._seen: set[str] = set()
        owned, sources = self._by_owner(), remembered.sources
        self.asked = [p for p in sources if not sources[p].removed and _is_under(p, named)]
        """The sources that were named, and those within them."""
        chosen = [p for p in sources if not sources[p].removed] if others else self.asked
        earlier = batch.store.known_files([name for path in chosen for name in owned[path]])
        for path in sorted(chosen, reverse=True):
            self._look(path, path in named, owned[path], earlier)
        self.gone = [name for name in self.gone if name not in self._seen]

    def read(self, progress: Progress, parse: bool = True) -> Iterator[tuple[KnownFile, Result]]:
        """Yield the new record and the result of each job."""
        exports = self._batch.exports
        results = reading.read_files([replace(job, parse=parse) for job in self.jobs], progress)
        for job, (start, earlier), result in zip(self.jobs, self._opened, results, strict=True):
            if result.checksum in exports and not job.file.named:
                result = Result(
                    start.path, result.checksum, cause=non_documents.EXPORT, ignored=True
                )
            is_same = earlier and job.known and job.known == result.checksum
            file = earlier if earlier and is_same else known_file(result, start.path, start.source)
            stamp = start.stamp if result.checksum else ""
            yield replace(file, source=start.source, stamp=stamp, reader=start.reader), result

    def changes(self, progress: Progress) -> FolderChanges:
        """Say what differs, without parsing anything."""
        before = self._batch.before
        new: list[str] = []
        changed: list[str] = []
        for (_, earlier), (file, _) in zip(self._opened, self.read(progress, False), strict=True):
            if not file.cause and not (earlier and earlier.checksum == file.checksum):
                (changed if earlier and file.path in before else new).append(file.path)
        deleted = tuple(name for name in self.gone if name in before)
        return FolderChanges(tuple(new), tuple(changed), deleted, tuple(self.missing))

    def _by_owner(self) -> defaultdict[str | None, list[str]]:
        """Sort the known paths by the source that answers for them."""
        batch, home, remembered = self._batch, self._home, self._remembered
        owned: defaultdict[str | None, list[str]] = defaultdict(list)
        folders: dict[str, str | None] = {}
        for name in batch.before | batch.origins:
            if batch.is_upload(name):
                continue
            path = home.whole(name)
            if (folder := path.rpartition("/")[0] or "/") not in folders:
                folders[folder] = remembered.nearest(folder)
            owner = path if path in remembered.sources else folders[folder]
            # A link can lead out of the folder that it stands in.
            owned[owner or home.whole(batch.origins.get(name, name))].append(name)
        return owned

    def _look(self, path: str, named: bool, own: list[str], earlier: dict[str, KnownFile]) -> None:
        source, stored = self._remembered.sources[path], self._home.stored
        options = read_options(source, self._batch.settings.language)
        is_there = Path(path).is_dir() or Path(path).is_file()
        walk = Walk([path] * is_there, options, self._remembered.sources)
        self.excluding |= walk.excluding
        found = {stored(whole): file for whole, file in sorted(walk.files.items())}
        documents = [name for name in own if name in self._batch.before]
        present = sum(name in found for name in documents)
        # An empty folder may be a drive that is not mounted, and one elsewhere a mere namesake.
        is_elsewhere = source.location != path and present < FOUND_SHARE * max(len(documents), 1)
        if not named and (is_elsewhere or not (found or self._remembered.is_held(path))):
            self.missing += [source.path] * bool(documents)
            return
        self._remembered.sources[path] = replace(source, location=path)
        reader = fingerprint([reading.REVISION, options.language, options.field, options.format])
        for name in (name for name in found if name not in self._seen):
            file, known = replace(found[name], named=found[name].named and named), earlier.get(name)
            fits = known is not None and known.reader == reader and not (known.cause and file.named)
            if known and fits and (known.stamp, known.source) == (file.stamp, source.path):
                self.current.append(known)
            else:
                self.jobs.append(Job(file, options, known.checksum if known and fits else ""))
                self._opened.append(
                    (KnownFile(name, source.path, file.stamp, reader=reader), known)
                )
        unopened = [known_file(r, stored(r.path), source.path) for r in reading.unread(walk)]
        self.current += [file for file in unopened if earlier.get(file.path) == file]
        self.unopened += [file for file in unopened if earlier.get(file.path) != file]
        self._seen |= found.keys() | {file.path for file in unopened}
        whole = self._home.whole
        self.gone += [
            name
            for name in own
            if name not in found and not any(lies_in(whole(name), dark) for dark in walk.skipped)
        ]


def _is_under(path: str, folders: Collection[str]) -> bool:
    return path in folders or any(above.as_posix() in folders for above in Path(path).parents)
