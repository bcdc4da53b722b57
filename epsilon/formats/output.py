"""Write a file whole or not at all, and never over another unasked."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from epsilon.errors import EpsilonError

SQLITE_HEADER = b"SQLite format 3\0"


def is_database(path: Path) -> bool:
    if not path.is_file() or not os.access(path, os.R_OK):
        return False
    with path.open("rb") as file:
        return file.read(len(SQLITE_HEADER)) == SQLITE_HEADER


@contextmanager
def replacing(path: Path, overwrite: bool, inputs: Iterable[Path] = ()) -> Iterator[IO[bytes]]:
    if path.exists() and any(other.exists() and other.samefile(path) for other in inputs):
        raise EpsilonError(
            f"{path} is one of the documents that Epsilon reads.", "Name another file."
        )
    if path.exists() and (not path.is_file() or is_database(path)):
        raise EpsilonError(f"{path} is a folder, device or database.", "Name another file.")
    if path.exists() and not overwrite:
        raise EpsilonError(f"{path} exists already.", "Name another file, or give --overwrite.")
    target = path.resolve()
    draft = target.with_name(f".{target.name[:100]}.{os.urandom(4).hex()}.part")
    try:
        file = draft.open("xb")
        try:
            with file:
                if target.exists():
                    shutil.copymode(target, draft)
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        hint = "Check that its folder exists, can be written to and has room."
        raise EpsilonError(f"Cannot write {path}: {error.strerror}.", hint) from error
