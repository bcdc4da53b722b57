"""Read documents together with their files' own text, for a report that gives columns."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from epsilon.errors import EpsilonError
from epsilon.readers import reading
from epsilon.readers.decoding import decode
from epsilon.readers.limits import read_within_limit
from epsilon.readers.options import ReadOptions
from epsilon.readers.reading import Job, Result
from epsilon.readers.walk import STDIN, Found, Walk, printable, resolved, system_cause


class Sourced(NamedTuple):
    result: Result
    source: str = ""


def read_with_sources(paths: Sequence[str | Path], options: ReadOptions) -> Iterator[Sourced]:
    """Paths within the working folder are given from there."""
    walk, here = Walk(map(resolved, paths), options), f"{Path.cwd().resolve().as_posix()}/"
    if not walk.files:
        raise reading.nothing_to_read(paths, options, reading.unread(walk))
    for path, file in sorted(walk.files.items()):
        name = printable(path.removeprefix(here))
        try:
            with (
                nullcontext(sys.stdin.buffer) if path == STDIN else Path(path).open("rb") as stream
            ):
                data = read_within_limit(stream)
        except (OSError, EpsilonError) as error:
            cause = system_cause(error) if isinstance(error, OSError) else str(error)
            yield _checked(Result(name, cause=cause), file.named)
        else:
            yield with_source(name, data, options, file.named)
    yield from map(Sourced, reading.unread(walk))


def with_source(name: str, data: bytes, options: ReadOptions, named: bool = True) -> Sourced:
    # As in a folder, so that an exported glossary is not blamed for the terms that it forbids.
    result = reading.result_of(name, data, Job(Found(name, len(data), "", False), options))
    if result.document is None:
        return _checked(result, named)
    is_text = result.account.encoding and not data.startswith(reading.GZIP)
    return Sourced(result, decode(data, options.encodings)[0] if is_text else "")


def _checked(result: Result, named: bool) -> Sourced:
    if result.ignored or result.cause.startswith((reading.EMPTY, reading.NO_PROSE)):
        return Sourced(replace(result, ignored=True))
    if named:
        raise reading.unreadable([result])
    return Sourced(result)
