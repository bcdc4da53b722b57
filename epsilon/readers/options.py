"""What the user can say about how files are read."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ReadOptions:
    language: str = "en"
    encodings: tuple[str, ...] = ("utf_8", "cp1252", "latin_1")
    """The encodings to consider. The UTF ones always are."""
    include: tuple[str, ...] = ()
    """Shell patterns. If there are any, a file in a folder must match one."""
    exclude: tuple[str, ...] = ()
    """Shell patterns for files and folders to leave out of a folder."""
    field: str | None = None
    """The column or key that holds the text in CSV and JSON Lines."""
    format: str | None = None
    """One of `FORMATS`, whatever the ending of the file's name says."""
