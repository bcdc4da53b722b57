"""Files to documents: only the prose, with the way back to its line or page."""

from epsilon.readers.decoding import decode
from epsilon.readers.file import Account
from epsilon.readers.formats import FORMATS
from epsilon.readers.options import ReadOptions
from epsilon.readers.reading import Reading, read_bytes, read_paths
from epsilon.readers.rows import Row, delimited_rows
from epsilon.readers.walk import STDIN, Skipped

__all__ = [
    "FORMATS",
    "STDIN",
    "Account",
    "ReadOptions",
    "Reading",
    "Row",
    "Skipped",
    "decode",
    "delimited_rows",
    "read_bytes",
    "read_paths",
]
