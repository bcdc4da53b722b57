"""Bounds far above real use, so that a stray or hostile file is refused at once."""

from typing import IO

from epsilon.errors import EpsilonError

MEGABYTE = 2**20
MAX_FILE_BYTES = 512 * MEGABYTE
"""A file is held in memory several times over while it is read."""
MAX_UNPACKED_BYTES = 256 * MEGABYTE
"""For gzip and DOCX, where a small file can unpack to any size."""
MAX_NESTING = 200
"""Folders, elements or lists within each other. Real documents stay under 50."""


def check_size(size: int, *, unpacked: bool = False) -> None:
    limit = MAX_UNPACKED_BYTES if unpacked else MAX_FILE_BYTES
    if size > limit:
        verb = "unpacks to" if unpacked else "holds"
        raise EpsilonError(
            f"It {verb} more than the limit of {limit // MEGABYTE} MB.",
            "Split it into smaller files.",
        )


def read_within_limit(stream: IO[bytes], *, unpacked: bool = False) -> bytes:
    """Read a stream of unknown length, giving up as soon as it proves too long."""
    chunks, size = [], 0
    while chunk := stream.read(MEGABYTE):
        size += len(chunk)
        check_size(size, unpacked=unpacked)
        chunks.append(chunk)
    return b"".join(chunks)


def too_deep(limit: int = MAX_NESTING) -> EpsilonError:
    return EpsilonError(f"It is nested more than {limit} levels deep.", "Save it as plain text.")
