"""Arguments in the forms that a Python user would naturally pass."""

import os
from collections.abc import Iterable
from glob import glob
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from epsilon.errors import EpsilonError
from epsilon.knowledge.models import Proposal, Term
from epsilon.language import Language

if TYPE_CHECKING:
    from epsilon.readers import ReadOptions

Item = TypeVar("Item")

Paths = str | Path | Iterable[str | Path]
TermName = str | Term | Proposal
"""A term in any spelling, or as the API returned it."""
TermNames = TermName | Iterable[TermName]


def several(given: Item | Iterable[Item]) -> list[Item]:
    """Return one thing, or several, as a list. A string is one thing."""
    return [given] if isinstance(given, str) or not isinstance(given, Iterable) else list(given)


def as_paths(paths: Paths) -> list[str | Path]:
    found: list[str | Path] = several(paths)
    if "" in found:
        raise EpsilonError("A path is empty.", 'Give "." for the working folder.')
    return [match for path in found for match in _expanded(path)]


def _expanded(path: str | Path) -> list[str | Path]:
    """Expand a pattern such as "docs/*.md", which Windows' shells leave to the program."""
    is_pattern = isinstance(path, str) and "*" in path and not os.path.lexists(path)
    matches = sorted(glob(os.path.expanduser(path))) if is_pattern else []  # noqa: PTH111, PTH207
    return [*matches] or [path]


def read_options(language: Language) -> "ReadOptions":
    """Return how to read files that are looked at and not added."""
    from epsilon.readers import ReadOptions

    return ReadOptions(language.code, language.encodings)


def spelling(term: TermName) -> str:
    return term if isinstance(term, str) else term.text


def spellings(terms: TermNames) -> list[str]:
    given: list[TermName] = several(terms)
    return [spelling(term) for term in given]


def check_sizes(**sizes: int | None) -> None:
    for name, size in sizes.items():
        if size is not None and size < 0:
            raise EpsilonError(f"The {name} cannot be {size}.", "Give 0 or more.")
