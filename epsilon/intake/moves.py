"""Tell a document that has moved from one that is new, so that neither is counted twice."""

import os
import posixpath
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from epsilon.intake.survey import FOUND_SHARE


def moved(
    before: Mapping[str, str], arrivals: Mapping[str, str], is_gone: Callable[[str], bool]
) -> list[str]:
    """Return the working paths whose files are now elsewhere, given digests by path.

    A file that is gone has moved if its text turns up anew, or if its name turns up in a folder
    that other files from its own have moved to.
    """
    places = {digest: path for path, digest in arrivals.items()}
    same = {path for path, digest in before.items() if digest in places and is_gone(path)}
    folders = {
        posixpath.dirname(path): posixpath.dirname(places[before[path]]) for path in sorted(same)
    }

    def followed(path: str) -> bool:
        folder, name = posixpath.split(path)
        arrived = folder in folders and posixpath.join(folders[folder], name) in arrivals
        return arrived and is_gone(path)

    return [path for path in before if path in same or followed(path)] if same else []


def new_place(old: str, names: Sequence[str], named: str) -> str | None:
    """Find a folder that is gone at or just under a path, by its files' names."""
    places = [Path(named), *(inner for inner in Path(named).glob("*") if inner.is_dir())]
    present = {p: sum(os.path.lexists(p / name) for name in names) for p in places}
    best = max(places, key=present.__getitem__)
    # One name in common says little, unless the folder's name is the same too.
    least = max(FOUND_SHARE * len(names), 1 if best.name == posixpath.basename(old) else 2)
    return best.as_posix() if present[best] >= least else None
