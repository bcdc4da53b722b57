"""Wording that the command line and the workbench share."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

MOST_DETAILS = 20
"""Of one kind. The result that a report is made from has them all."""


@dataclass(frozen=True)
class Report:
    """What a verb did, in words. A front end adds only its own commands or buttons."""

    summary: str
    details: tuple[str, ...] = ()
    """What was left out or needs a look, a line each."""


def counted(number: int, noun: str) -> str:
    plural = noun + ("es" if noun.endswith("s") else "s")
    return f"{number:,} {noun if number == 1 else plural}"


def status_in_words(status: str, applied: bool, count: int) -> str:
    if status != "accepted" or applied:
        return status
    return "accepted, not applied yet" if count else "accepted, not in the corpus"


def counts_in_words(counts: Mapping[str, int]) -> str:
    """List the counts that are not zero.

    >>> counts_in_words({"accepted": 1200, "edited": 0, "rejected": 2})
    '1,200 accepted, 2 rejected'
    """
    return ", ".join(f"{number:,} {what}" for what, number in counts.items() if number)


def first_few(items: Sequence[str]) -> list[str]:
    rest = len(items) - MOST_DETAILS
    return [*items[:MOST_DETAILS], *[f"and {rest:,} more"] * (rest > 0)]


def ranges_in_words(numbers: Sequence[int]) -> str:
    """List ascending numbers.

    >>> ranges_in_words([2, 3, 4, 9])
    '2–4, 9'
    """
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda p: p[1] - p[0])]
    return ", ".join(f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs)


def named_few(names: Sequence[str], most: int = MOST_DETAILS) -> str:
    rest = len(names) - most
    return ", ".join(names[:most]) + f" and {rest:,} more" * (rest > 0)


def by_cause(files: Iterable[tuple[str, str]], most: int = MOST_DETAILS) -> list[str]:
    """Name files, a line for each cause.

    >>> by_cause([("a.md", "It is empty."), ("b.png", "It is an image."), ("c.md", "It is empty.")])
    ['a.md, c.md: It is empty.', 'b.png: It is an image.']
    """
    names: dict[str, list[str]] = {}
    for name, cause in files:
        names.setdefault(cause, []).append(name)
    return [f"{named_few(some, most)}: {cause}" for cause, some in names.items()]
