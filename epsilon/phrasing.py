"""Wording that the command line and the workbench share."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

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
