"""Which column or key of a file of records holds the text."""

from collections.abc import Iterable, Mapping

from epsilon.errors import EpsilonError

USUAL_NAMES = ("text", "body", "content")
SAMPLE_RECORDS = 200
"""Enough to see every field that is usually filled."""
DOMINANCE = 3
"""A field with this many times the prose of any other is plainly the text."""


def fold(name: str) -> str:
    return " ".join(name.replace("_", " ").casefold().split())


def choose_field(records: Iterable[Mapping[str, str]], wanted: str | None) -> str:
    """Return the field that was asked for, or the obvious one. Never guess between two."""
    sizes: dict[str, int] = {}
    for record in records:
        for name, value in record.items():
            # Identifiers and dates have no spaces. Nor has Japanese, but that is not ASCII.
            is_prose = " " in value or not value.isascii()
            sizes[name] = sizes.get(name, 0) + is_prose * sum(map(str.isalpha, value[:1000]))
    folded = {fold(name): name for name in sizes}
    for name in [wanted] if wanted else USUAL_NAMES:
        if name in sizes or fold(name) in folded:
            return name if name in sizes else folded[fold(name)]
    ranked = sorted(sizes, key=lambda name: -sizes[name])
    if not ranked:
        raise EpsilonError("It holds no records with text.", "Check the file's format.")
    if not wanted and all(sizes[ranked[0]] > DOMINANCE * sizes[name] for name in ranked[1:]):
        return ranked[0]
    choices = ", ".join(repr(name[:40]) for name in list(sizes)[:20])
    raise EpsilonError(
        f"It has no field called {wanted!r}." if wanted else "No one field plainly holds its text.",
        f"Set the text field to one of {choices}.",
    )
