"""Finding the files under the paths that the user names."""

import os
from collections.abc import Container, Iterable
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from epsilon.errors import EpsilonError
from epsilon.readers.formats import ending, may_be_document
from epsilon.readers.limits import MAX_NESTING
from epsilon.readers.non_documents import by_name, unknown_ending
from epsilon.readers.options import ReadOptions

STDIN = "<stdin>"
VENDORED = frozenset(
    {"node_modules", "bower_components", "site-packages", "vendor", "third_party", "venv"}
    | {"__pycache__", "__MACOSX", "_build", "_static", "_sources"}
)
"""Folders of other people's files, or of generated copies of the user's own."""
_HIDDEN_STARTS = (".", "~$")  # Word keeps a lock file "~$name.docx" beside an open document.
_DATABASE_ENDINGS = (".db", ".db-wal", ".db-shm", ".db-journal", ".db.lock")
_BUILD_FILES = frozenset({"Makefile", "GNUmakefile", "Dockerfile", "Gemfile", "configure"})


@dataclass(frozen=True)
class Skipped:
    """A file that was left out."""

    path: str
    cause: str


@dataclass(frozen=True)
class Found:
    path: str
    size: int
    stamp: str
    """While this stays the same, so does the content."""
    named: bool
    """Whether the user named this very file, so that failing to read it is an error."""

    @staticmethod
    def of(path: str, status: os.stat_result, named: bool) -> "Found":
        stamp = f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
        return Found(path, status.st_size, stamp, named)


def system_cause(error: OSError) -> str:
    return f"{error.strerror or error}."


def printable(path: str) -> str:
    """Spell out the bytes of a name that is not UTF-8, which could be neither stored nor shown."""
    return path.encode(errors="surrogateescape").decode(errors="backslashreplace")


def resolved(path: str | Path) -> str:
    """Return the whole path of a file or folder that the user named, if it can be read."""
    if str(path) == "-":
        return STDIN
    try:
        real = Path(os.path.realpath(Path(path).expanduser()))
        real.stat()
    except (FileNotFoundError, ValueError, RuntimeError):
        raise EpsilonError(
            f"There is no file or folder called {path}.", "Check the spelling of the path."
        ) from None
    except OSError as error:
        raise EpsilonError(
            f"Cannot read {path}. {system_cause(error)}", "Check the path and its permissions."
        ) from None
    if not (real.is_dir() or real.is_file()):
        raise EpsilonError(
            f"Cannot read {path}. It is a pipe or a device, not a file.",
            "Send it to standard input and give - as the path.",
        )
    return real.as_posix()


class Walk:
    """The files under some whole paths, each once, but for the files and folders `avoided`."""

    def __init__(
        self, paths: Iterable[str], options: ReadOptions, avoided: Container[str] = ()
    ) -> None:
        self.files: dict[str, Found] = {}
        self.skipped: dict[str, str] = {}
        """The causes, by path, of what cannot be looked into."""
        self.ignored: dict[str, str] = {}
        """The causes, by path, of what is plainly no document."""
        self.excluding: set[str] = set()
        """The patterns that kept something out."""
        self._options, self._avoided = options, avoided
        self._entered: set[str] = set()
        # Links go last, so that patterns see a folder under its own name where it has one.
        self._links: list[tuple[str, str]] = []
        for path in paths:
            if path == STDIN:
                self.files[path] = Found(path, 0, "", named=True)
            elif Path(path).is_dir():
                self._enter(path, "")
            else:
                self.files[path] = Found.of(path, Path(path).stat(), named=True)
        while self._links:
            self._enter(*self._links.pop())
        self.ignored = {path: why for path, why in self.ignored.items() if path not in self.files}

    def _enter(self, folder: str, relative: str) -> None:
        if folder in self._entered:
            return
        self._entered.add(folder)
        if relative.count("/") > MAX_NESTING:
            self._skip(folder, f"It is more than {MAX_NESTING} folders deep.")
            return
        try:
            with os.scandir(folder) as listing:
                entries = sorted(listing, key=lambda entry: entry.name)
        except OSError as error:
            self._skip(folder, system_cause(error))
            return
        for entry in entries:
            inner = relative + entry.name
            fitting = [pattern for pattern in self._options.exclude if matches(inner, (pattern,))]
            self.excluding.update(fitting)
            if fitting or entry.name.startswith(_HIDDEN_STARTS):
                continue
            path = f"{folder.rstrip('/')}/{entry.name}"
            try:
                self._visit(entry, path, inner)
            except OSError as error:
                self._skip(path, system_cause(error))

    def _visit(self, entry: os.DirEntry[str], path: str, relative: str) -> None:
        if entry.is_symlink():
            path = Path(os.path.realpath(path)).as_posix()
        if path in self._avoided:
            return
        if entry.is_dir():
            if entry.name in VENDORED:
                return
            if entry.is_symlink():
                # A link back up the tree would bring in everything beside the named folder.
                if not Path(entry.path).is_relative_to(path):
                    self._links.append((path, relative + "/"))
            else:
                self._enter(path, relative + "/")
            return
        include = self._options.include
        if entry.name.endswith(_DATABASE_ENDINGS) or (include and not matches(relative, include)):
            return
        if not self._wanted(entry.name):
            self.ignored[path] = by_name(entry.name) or unknown_ending(entry.name)
            return
        status = entry.stat()
        if entry.is_file():
            self.files.setdefault(path, Found.of(path, status, named=False))
        else:
            self.ignored[path] = "It is a pipe or a device."

    def _wanted(self, name: str) -> bool:
        if may_be_document(name) and name not in _BUILD_FILES:
            return True
        if self._options.format:
            return not by_name(name)
        # "*.log" asks for an unusual type, where "docs/*" does not.
        return any(
            ending(pattern) == ending(name) != "" or pattern == name
            for pattern in self._options.include
        )

    def _skip(self, path: str, cause: str) -> None:
        self.skipped[path] = cause


def matches(relative: str, patterns: tuple[str, ...]) -> bool:
    """Whether a pattern fits any run of the path's parts, in either letter case."""
    for pattern in patterns:
        core = pattern.lower().removeprefix("./").replace("**/", "*").strip("/")
        if fnmatchcase(f"/{relative.lower()}/", f"*/{core}/*"):
            return True
    return False
