"""The folders and files that were named, with their options."""

import posixpath
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from epsilon.knowledge.corpus import CorpusEdit, Source
from epsilon.readers.walk import matches, printable


class Home:
    """The knowledge base's folder. Paths within it are stored from there, and move with it."""

    def __init__(self, database: Path) -> None:
        self._prefix = database.resolve().parent.as_posix().rstrip("/") + "/"

    def stored(self, whole: str) -> str:
        return "." if self.whole(".") == whole else printable(whole.removeprefix(self._prefix))

    def whole(self, stored: str) -> str:
        if stored == ".":
            return self._prefix[:-1] or "/"
        return stored if stored[:1] == "/" or stored[1:3] == ":/" else self._prefix + stored


def lies_in(path: str, folder: str) -> bool:
    return path == folder or path.startswith(folder.rstrip("/") + "/")


class Remembered:
    """The sources by whole path, as one call changes them."""

    def __init__(self, home: Home, stored: Iterable[Source]) -> None:
        self._home = home
        self._before = {home.whole(source.path): source for source in stored}
        self.sources = dict(self._before)

    def nearest(self, path: str) -> str | None:
        """Return the source that a path is, or else the nearest above it."""
        while path not in self.sources:
            if path == (above := posixpath.dirname(path)):
                return None
            path = above
        return path

    def name(self, path: str, options: Mapping[str, Any]) -> None:
        """Remember a path. An option that is not given stays as it was, or as it is above."""
        source = replace(self._inherited(path), path=self._home.stored(path), removed=False)
        self.sources[path] = replace(source, **options)
        for inner in self._within(path) if options.get("exclude") else ():
            below, own = inner.removeprefix(f"{path}/"), self.sources[inner]
            if matches(below, options["exclude"]) and not own.removed:
                del self.sources[inner]
            else:
                both = dict.fromkeys(own.exclude + _rebased(options["exclude"], below))
                self.sources[inner] = replace(own, exclude=tuple(both))

    def move(self, old: str, new: str) -> None:
        """Let a folder's options, and what was removed from it, follow it."""
        for path in [old, *self._within(old)]:
            now = new + path.removeprefix(old)
            source = replace(self.sources.pop(path), path=self._home.stored(now), location=now)
            self.sources.setdefault(now, source)

    def is_held(self, path: str) -> bool:
        """Tell whether a path lies in another source, which is plainly there."""
        above = self.nearest(posixpath.dirname(path))
        return above not in (None, path) and any(Path(above or "").glob("*"))

    def remove(self, path: str) -> None:
        """Keep a file or folder out, whatever is named above it."""
        self.sources[path] = replace(
            self._inherited(path), path=self._home.stored(path), removed=True
        )
        for inner in self._within(path) if not Path(path).is_file() else ():
            if not self.sources[inner].removed:
                del self.sources[inner]

    def write_to(self, edit: CorpusEdit) -> None:
        before, now = self._before, self.sources
        edit.sources += [source for path, source in now.items() if before.get(path) != source]
        edit.forgotten_sources += [
            source.path for path, source in before.items() if path not in now
        ]

    def _within(self, folder: str) -> list[str]:
        return [path for path in self.sources if path != folder and lies_in(path, folder)]

    def _inherited(self, path: str) -> Source:
        above = self.nearest(path)
        if above is None or above == path:
            return self.sources.get(path, Source(path))
        source, below = self.sources[above], path.removeprefix(above).strip("/")
        include = () if matches(below, source.include) else _rebased(source.include, below)
        exclude = _rebased(source.exclude, below)
        return replace(source, location="", include=include, exclude=exclude)


def _rebased(patterns: tuple[str, ...], below: str) -> tuple[str, ...]:
    # A pattern that fits the path itself has had its say, or is overruled by naming it.
    kept = (pattern for pattern in patterns if not matches(below, (pattern,)))
    return tuple(pattern.removeprefix(f"{below}/") for pattern in kept)


def from_within(folder: str, pattern: str) -> str:
    """Return a pattern as seen from a folder, if it was written as a path that leads there."""
    written = Path(pattern).expanduser() if pattern.startswith("~/") else Path(pattern)
    if "\0" in pattern or (Path.cwd().is_relative_to(folder) and not written.is_absolute()):
        return pattern
    whole = written.resolve().as_posix()
    inside = whole != folder and lies_in(whole, folder)
    return whole.removeprefix(folder).lstrip("/") if inside else pattern
