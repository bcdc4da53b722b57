"""Bring the working documents into line with their folders, or take some out for good."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from epsilon.errors import EpsilonError, Hint
from epsilon.intake.batch import Batch, known_file
from epsilon.intake.moves import moved, new_place
from epsilon.intake.sources import Home, Remembered, from_within, lies_in
from epsilon.intake.survey import Survey, read_options
from epsilon.knowledge.corpus import UPLOAD, Added, FolderChanges, KnownFile, Remark, Source
from epsilon.methods import fingerprint
from epsilon.progress import Progress
from epsilon.readers import STDIN, reading
from epsilon.readers.reading import Job, Result
from epsilon.readers.walk import Found, resolved
from epsilon.views.sources import matching_paths


class Folders:
    def __init__(self, batch: Batch, progress: Progress) -> None:
        self._batch, self._progress = batch, progress
        self._home = Home(batch.store.database.path)
        self._remembered = Remembered(self._home, batch.sources)

    def changes(self) -> FolderChanges:
        return Survey(self._batch, self._home, self._remembered, (), True).changes(self._progress)

    def sync(self, paths: Sequence[str | Path], options: Mapping[str, Any], others: bool) -> Added:
        """Read some paths with some options, and with `others` every remembered one too."""
        batch, remembered = self._batch, self._remembered
        named = dict.fromkeys(map(resolved, paths))
        carried: dict[str, str] = {}
        patterns: list[tuple[str, str]] = []
        for path in sorted(named.keys() - {STDIN}):
            carried |= self._follow_folders(path)
            patterns += [(path, pattern) for pattern in self._name(path, options)]
        survey = Survey(batch, self._home, remembered, named, others)
        batch.remarks += [
            Remark(self._home.stored(path), f"Nothing in it fits “{pattern}”, to be left out.")
            for path, pattern in patterns
            if pattern not in survey.excluding and len(named) == 1
        ]
        read = list(survey.read(self._progress))
        reading.require_named(survey.jobs, [result for _, result in read])
        if STDIN in named:
            read.append(self._standard_input(options))
        fresh = [file for file, _ in read] + survey.unopened
        asked = {self._home.stored(path) for path in survey.asked} | {UPLOAD}
        told = fresh + [file for file in survey.current if file.source in asked]
        left_out = sorted((file for file in told if file.cause), key=lambda file: file.path)
        if (named or not others) and all(f.cause for f in told if f.source in asked):
            results = [Result(f.path, cause=f.cause, ignored=f.ignored) for f in left_out]
            usual = read_options(Source("", **options), batch.settings.language)
            raise reading.nothing_to_read(paths, usual, results)

        batch.unchanged += [file.path for file in survey.current if not file.cause]
        batch.edit.forgotten += survey.gone
        self._take(read + [(file, Result(file.path)) for file in survey.unopened])
        batch.edit.forgotten += carried
        arrived = {old for old, new in carried.items() if new in batch.edit.documents}
        elsewhere = self._follow_moves() | (arrived & batch.before.keys())
        remembered.write_to(batch.edit)
        added = batch.outcome()
        return replace(
            added,
            deleted=tuple(path for path in added.deleted if path not in elsewhere),
            moved=tuple(sorted(elsewhere)),
            missing=tuple(p for p in survey.missing if self._home.whole(p) in remembered.sources),
            skipped=tuple(Remark(f.path, f.cause) for f in left_out if not f.ignored),
            ignored=tuple(Remark(f.path, f.cause) for f in left_out if f.ignored),
        )

    def remove(self, paths: Sequence[str | Path]) -> list[str]:
        batch, home = self._batch, self._home
        left_out = [name for name in batch.origins if name not in batch.before]
        for path in paths:
            place, found = self._documents_at(path)
            batch.edit.forgotten += found
            if not all(map(batch.is_upload, found)):
                self._remembered.remove(place)
            if place != home.whole(found[0]):
                batch.edit.forgotten += [n for n in left_out if lies_in(home.whole(n), place)]
        self._remembered.write_to(batch.edit)
        return list(batch.outcome().deleted)

    def _name(self, path: str, options: Mapping[str, Any]) -> tuple[str, ...]:
        """Remember a path, and return the patterns that were given to leave things out of it."""
        given = dict(options)
        for kind in given.keys() & {"include", "exclude"}:
            given[kind] = tuple(from_within(path, pattern) for pattern in given[kind])
        if (earlier := self._remembered.sources.get(path)) and given.get("exclude"):
            self._batch.remarks += [
                Remark(earlier.path, f"“{pattern}” is no longer left out.")
                for pattern in earlier.exclude
                if pattern not in given["exclude"]
            ]
        self._remembered.name(path, given)
        return tuple(given.get("exclude", ()))

    def _follow_folders(self, named: str) -> dict[str, str]:
        """Find remembered folders that have moved to a path, and return their files' new paths."""
        batch, home, sources = self._batch, self._home, self._remembered.sources
        carried: dict[str, str] = {}
        for old in sorted(sources):
            if old not in sources or sources[old].removed or os.path.lexists(old):
                continue
            own = {
                name: home.whole(name).removeprefix(f"{old}/")
                for name in batch.before | batch.origins
                if not batch.is_upload(name) and home.whole(name).startswith(f"{old}/")
            }
            new = new_place(old, [own[name] for name in own if name in batch.before], named)
            if new is not None and new not in sources:
                self._remembered.move(old, new)
                carried |= {name: home.stored(f"{new}/{inner}") for name, inner in own.items()}
        return carried

    def _documents_at(self, path: str | Path) -> tuple[str, list[str]]:
        """Return the whole path that a name stands for, and the documents at it or under it."""
        working, home = self._batch.before, self._home
        whole = Path(path).resolve().as_posix()
        for name in (home.stored(Path(path).absolute().as_posix()), home.stored(whole)):
            if name in working:
                return home.whole(name), [name]
        if inside := [name for name in working if lies_in(home.whole(name), whole)]:
            return whole, inside
        names = list(working)
        found = matching_paths(names, home.stored(whole)) or matching_paths(names, str(path))
        if len(found) != 1:
            cause = f"{'Several' if found else 'No'} documents are called {path}."
            raise EpsilonError(
                cause,
                Hint(
                    "Give a path as `epsilon documents` lists it.",
                    "It may have been removed already.",
                ),
            )
        return home.whole(names[found[0]]), [names[found[0]]]

    def _standard_input(self, options: Mapping[str, Any]) -> tuple[KnownFile, Result]:
        how = read_options(Source(STDIN, **options), self._batch.settings.language)
        [result] = reading.read_files([Job(Found(STDIN, 0, "", named=True), how)])
        if result.document is None:
            raise reading.unreadable([result])
        # It is named by its content, so that a second text adds to the first.
        name = f"<stdin {fingerprint(result.document.text)[:8]}>"
        return known_file(result, name, UPLOAD), result

    def _take(self, read: list[tuple[KnownFile, Result]]) -> None:
        batch = self._batch
        digests = iter(
            batch.digests([replace(r.document, path=f.path) for f, r in read if r.document])
        )
        names = {file.path for file, _ in read}
        for file, result in read:
            if result.document:
                digest = next(digests)
                if file.source != UPLOAD and batch.is_upload(file.path):
                    self._make_room(file.path, digest, names)
                batch.put(file, digest)
            elif not batch.is_upload(file.path):
                batch.edit.files.append(file)
                if not file.cause:
                    batch.unchanged.append(file.path)
                elif file.checksum or file.ignored:  # One that cannot be opened keeps its text.
                    batch.edit.forgotten.append(file.path)

    def _make_room(self, path: str, digest: str, taken: set[str]) -> None:
        """Give an upload another name, where a different file has its own."""
        batch = self._batch
        if batch.before[path] != digest:
            name = batch.free_name(path, batch.before[path], taken)
            upload = batch.store.known_files([path])[path]
            batch.put(replace(upload, path=name), batch.before[path])
            batch.remarks.append(Remark(path, f"The upload of that name is now called {name}."))

    def _follow_moves(self) -> set[str]:
        batch, home, remembered = self._batch, self._home, self._remembered
        arrivals = {p: digest for p, digest in batch.edit.documents.items() if p[0] != "<"}

        def is_gone(path: str) -> bool:
            return not batch.is_upload(path) and not os.path.lexists(home.whole(path))

        elsewhere = set(moved(batch.before, arrivals, is_gone))
        batch.edit.forgotten += elsewhere
        # A source that is gone, with all that it held, need not be missed.
        left = {batch.origins.get(path) for path in batch.before if path not in elsewhere}
        for source in {batch.origins.get(path, UPLOAD) for path in elsewhere} - left - {UPLOAD}:
            if not os.path.lexists(home.whole(source)):
                remembered.sources.pop(home.whole(source), None)
                batch.edit.forgotten += [p for p, own in batch.origins.items() if own == source]
        return elsewhere
