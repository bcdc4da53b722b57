"""Paths or bytes in, documents out."""

import gzip
import hashlib
import io
import sys
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from epsilon.errors import EpsilonError
from epsilon.phrasing import by_cause
from epsilon.progress import Progress, silent
from epsilon.readers import formats, non_documents
from epsilon.readers.decoding import BinaryFileError
from epsilon.readers.file import Account, File
from epsilon.readers.limits import MEGABYTE, check_size, read_within_limit
from epsilon.readers.options import ReadOptions
from epsilon.readers.walk import STDIN, Found, Skipped, Walk, printable, resolved, system_cause
from epsilon.readers.wrong_language import check_language
from epsilon.text.document import Document
from epsilon.workers import in_processes

REVISION = 4
"""Raise it whenever a reader's result can change, so that the next run reads the files again."""
PARALLEL_WORK = 40 * MEGABYTE
"""In bytes of plain text or their like. Less is done before other processes have paid off."""
FILE_WORK = 4000
"""Opening and decoding any file takes about as long as this many bytes of plain text."""
GZIP = b"\x1f\x8b"
EMPTY, NO_PROSE = "It is empty.", "It holds no prose"


@dataclass(frozen=True)
class Job:
    file: Found
    options: ReadOptions
    known: str = ""
    """The checksum of content that need not be parsed again."""
    parse: bool = True
    """If not, the result says only whether the file may be a document."""


@dataclass(frozen=True)
class Result:
    path: str
    checksum: str = ""
    """Empty if the file could not be opened."""
    document: Document | None = None
    account: Account = field(default_factory=Account)
    cause: str = ""
    """Why it gave no document."""
    ignored: bool = False
    """Whether it is plainly something other than a document."""


@dataclass(frozen=True)
class Reading:
    documents: list[Document]
    """Sorted by path."""
    skipped: list[Skipped]


def checksum(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def read_paths(
    paths: Sequence[str | Path], options: ReadOptions, progress: Progress = silent
) -> Reading:
    """Read files, folders and standard input ("-")."""
    formats.check_format(options)
    walk = Walk(map(resolved, paths), options)
    jobs = [Job(file, options) for _, file in sorted(walk.files.items())]
    results = [*read_files(jobs, progress), *unread(walk)]
    left_out = sorted((r for r in results if r.cause), key=lambda result: result.path)
    require_named(jobs, results)
    if not (documents := [result.document for result in results if result.document]):
        raise nothing_to_read(paths, options, left_out)
    return Reading(documents, [Skipped(r.path, r.cause) for r in left_out if not r.ignored])


def unread(walk: Walk) -> list[Result]:
    """Return what a walk left out without opening it."""
    return [
        Result(printable(path), cause=cause, ignored=causes is walk.ignored)
        for causes in (walk.skipped, walk.ignored)
        for path, cause in causes.items()
    ]


def read_files(jobs: Sequence[Job], progress: Progress = silent) -> Iterator[Result]:
    work = sum(
        FILE_WORK + job.file.size * (formats.cost(job.file.path, job.options) if job.parse else 0)
        for job in jobs
    )
    alone = work < PARALLEL_WORK or any(job.file.path == STDIN for job in jobs)
    for done, result in enumerate(map(_read, jobs) if alone else in_processes(_read, jobs), 1):
        progress("Reading", done, len(jobs))
        yield result


def read_bytes(name: str, data: bytes, options: ReadOptions) -> Result:
    """Read the content of one file. Its name tells the format and becomes the document's path."""
    formats.check_format(options)
    return result_of(name, data, Job(Found(name, len(data), "", named=True), options))


def _read(job: Job) -> Result:
    name = printable(job.file.path)
    try:
        check_size(job.file.size)
        if name == STDIN:
            return result_of(name, read_within_limit(sys.stdin.buffer), job)
        with open(job.file.path, "rb", buffering=0) as file:  # noqa: PTH123 (a Path doubles the cost)
            return result_of(name, file.readall(), job)
    except OSError as error:
        return Result(name, cause=f"{system_cause(error)} Check the file's permissions.")
    except EpsilonError as error:
        return Result(name, cause=str(error))


def result_of(name: str, data: bytes, job: Job) -> Result:
    digest, in_folder = checksum(data), not job.file.named
    if digest == job.known:
        return Result(name, digest)
    if cause := non_documents.by_content(name, data, in_folder):
        return Result(name, digest, cause=cause, ignored=True)
    try:
        if not job.parse:
            formats.refuse_unsupported(name, job.options)
            return Result(name, digest)
        return Result(name, digest, *_parse(name, data, job.options))
    except EpsilonError as error:
        if isinstance(error, BinaryFileError) and in_folder and not formats.ending(name):
            return Result(name, digest, cause=non_documents.PROGRAM, ignored=True)
        return Result(name, digest, cause=str(error))


def _parse(name: str, data: bytes, options: ReadOptions) -> tuple[Document, Account]:
    check_size(len(data))
    if data.startswith(GZIP):
        data = _gunzip(data)
    if not data:
        raise EpsilonError(EMPTY, "Give a file with text in it.")
    file = File(name, data, options)
    document = formats.choose_reader(name, data, options)(file)
    account = file.account(document.text)
    if not document.text or document.text.isspace():
        dropped = f", only {' and '.join(account.dropped)}" if account.dropped else ""
        hint = " ".join(account.warnings) or "To keep all of it, read it as plain text."
        raise EpsilonError(f"{NO_PROSE}{dropped}.", hint)
    check_language(document, options.language)
    return document, account


def _gunzip(data: bytes) -> bytes:
    try:
        with io.BufferedReader(gzip.GzipFile(fileobj=io.BytesIO(data))) as stream:
            return read_within_limit(stream, unpacked=True)
    except (OSError, EOFError, zlib.error):
        raise EpsilonError("It is a damaged gzip file.", "Get a fresh copy.") from None


def require_named(jobs: Sequence[Job], results: Sequence[Result]) -> None:
    """Refuse a batch in which a file that the user named gave no document."""
    failed = [r for job, r in zip(jobs, results, strict=False) if job.file.named and r.cause]
    if failed:
        raise unreadable(failed)


def unreadable(results: Sequence[Result]) -> EpsilonError:
    if len(results) == 1:
        return EpsilonError(f"Cannot read {results[0].path}.", results[0].cause)
    return EpsilonError(f"Cannot read {len(results):,} files.", _causes(results))


def nothing_to_read(
    paths: Sequence[str | Path], options: ReadOptions, left_out: Sequence[Result]
) -> EpsilonError:
    cause = f"Found nothing to read in {', '.join(map(str, paths)) or 'an empty list of paths'}."
    if options.include or options.exclude:
        hint = "Check the include and exclude patterns."
    else:
        hint = f"Epsilon reads these formats: {', '.join(formats.FORMATS)}."
        if any(result.ignored for result in left_out):
            hint += " To read other files as text, name them or include them by a pattern (*.log)."
    causes = _causes(sorted(left_out, key=lambda result: result.ignored))
    is_explained = any(not result.ignored for result in left_out)
    return EpsilonError(cause, causes if is_explained else f"{causes}\n{hint}".lstrip())


def _causes(results: Sequence[Result]) -> str:
    return "\n".join(by_cause([(result.path, result.cause) for result in results]))
