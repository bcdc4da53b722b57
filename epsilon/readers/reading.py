"""Paths or bytes in, documents out."""

import gzip
import io
import sys
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from epsilon.errors import EpsilonError
from epsilon.progress import Progress, silent
from epsilon.readers import formats
from epsilon.readers.decoding import BinaryFileError
from epsilon.readers.limits import MEGABYTE, check_size, read_within_limit
from epsilon.readers.options import ReadOptions
from epsilon.readers.walk import STDIN, Skipped, Source, Walk, printable, system_cause
from epsilon.readers.wrong_language import check_language
from epsilon.text.document import Document
from epsilon.workers import in_processes

PARALLEL_WORK = 40 * MEGABYTE
"""In bytes of plain text or their like. Less is done before other processes have paid off."""
FILE_WORK = 4000
"""Opening and decoding any file takes about as long as this many bytes of plain text."""


@dataclass(frozen=True)
class Reading:
    documents: list[Document]
    """Sorted by path."""
    skipped: list[Skipped]
    ignored: int = 0
    """How many files in folders were plainly not documents."""


def read_paths(
    paths: Sequence[str | Path], options: ReadOptions, progress: Progress = silent
) -> Reading:
    """Read files, folders and standard input ("-")."""
    formats.check_format(options)
    walk = Walk(paths, options)
    sources = sorted(walk.sources.values(), key=lambda source: source.path)
    documents, skipped, ignored = [], list(walk.skipped), len(walk.ignored)
    for done, outcome in enumerate(_read_all(sources, options), 1):
        if isinstance(outcome, Document):
            documents.append(outcome)
        elif outcome is None:
            ignored += 1
        else:
            skipped.append(outcome)
        progress("Reading", done, len(sources))
    skipped.sort(key=lambda entry: entry.path)
    if not documents:
        raise _nothing_to_read(paths, options, skipped, ignored)
    return Reading(documents, skipped, ignored)


def read_bytes(name: str, data: bytes, options: ReadOptions) -> Document:
    """Read the content of one file. Its name tells the format and becomes the document's path."""
    formats.check_format(options)
    try:
        return _parse(name, data, options)
    except EpsilonError as error:
        raise _naming(name, error) from None


def _parse(name: str, data: bytes, options: ReadOptions) -> Document:
    check_size(len(data))
    if data.startswith(b"\x1f\x8b"):
        data = _gunzip(data)
    if not data:
        raise EpsilonError("It is empty.", "Give a file with text in it.")
    document = formats.choose_reader(name, data, options)(name, data, options)
    if not document.text or document.text.isspace():
        raise EpsilonError("It holds no prose.", "Code, markup and navigation do not count.")
    check_language(document.text, options.language)
    return document


def _gunzip(data: bytes) -> bytes:
    try:
        with io.BufferedReader(gzip.GzipFile(fileobj=io.BytesIO(data))) as stream:
            return read_within_limit(stream, unpacked=True)
    except (OSError, EOFError, zlib.error):
        raise EpsilonError("It is a damaged gzip file.", "Get a fresh copy.") from None


def _load(source: Source) -> bytes:
    check_size(source.size)
    try:
        if source.path == STDIN:
            return read_within_limit(sys.stdin.buffer)
        with open(source.path, "rb", buffering=0) as file:  # noqa: PTH123 (a Path doubles the cost)
            return file.readall()
    except OSError as error:
        raise EpsilonError(system_cause(error), "Check the file's permissions.") from None


def _read_source(source: Source, options: ReadOptions) -> Document | Skipped | None:
    """Return None for a file that turns out not to be a document."""
    name = printable(source.path)
    try:
        data = _load(source)
        is_script = data.startswith(b"#!") and not source.named and not formats.ending(name)
        return None if is_script else _parse(name, data, options)
    except EpsilonError as error:
        if source.named:
            raise _naming(name, error) from None
        if isinstance(error, BinaryFileError) and not formats.ending(name):
            return None
        return Skipped(name, str(error))


def _read_all(sources: list[Source], options: ReadOptions) -> Iterator[Document | Skipped | None]:
    read = partial(_read_source, options=options)
    work = sum(FILE_WORK + source.size * formats.cost(source.path, options) for source in sources)
    alone = work < PARALLEL_WORK or any(source.path == STDIN for source in sources)
    return map(read, sources) if alone else in_processes(read, sources)


def _naming(name: str, error: EpsilonError) -> EpsilonError:
    return EpsilonError(f"Cannot read {name}. {error.cause}", error.hint)


def _nothing_to_read(
    paths: Sequence[str | Path], options: ReadOptions, skipped: list[Skipped], ignored: int
) -> EpsilonError:
    cause = f"Found nothing to read in {', '.join(map(str, paths)) or 'an empty list of paths'}."
    if skipped:
        others = f" ({len(skipped) - 1} more could not be read.)" if skipped[1:] else ""
        return EpsilonError(cause, f"{skipped[0].path}: {skipped[0].cause}{others}")
    if options.include or options.exclude:
        return EpsilonError(cause, "Check the include and exclude patterns.")
    hint = f"Epsilon reads these formats: {', '.join(formats.FORMATS)}."
    if ignored:
        hint += " To read other files as text, name them or include them by a pattern (*.log)."
    return EpsilonError(cause, hint)
