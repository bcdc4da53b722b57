"""Tell a document that has moved from one that is new, so that neither is counted twice."""

import posixpath
from collections.abc import Callable, Mapping


def moved(
    before: Mapping[str, str], now: Mapping[str, str], exists: Callable[[str], bool]
) -> list[str]:
    """Return the working paths whose files are now elsewhere, given digests by path.

    A file that is gone has moved if its text turns up anew, or if its name turns up in a folder
    that other files from its own have moved to.
    """
    arrivals = {digest: path for path, digest in now.items() if path not in before}
    if not arrivals:
        return []
    gone = [path for path in before if path not in now and not exists(path)]
    folders = {
        posixpath.dirname(path): posixpath.dirname(arrivals[before[path]])
        for path in gone
        if before[path] in arrivals
    }

    def followed(path: str) -> bool:
        folder, name = posixpath.split(path)
        return folder in folders and posixpath.join(folders[folder], name) in now

    return [path for path in gone if before[path] in arrivals or followed(path)]
