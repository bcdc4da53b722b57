"""A fact of the lexicon, as it is acquired and cached."""

from dataclasses import dataclass

Span = tuple[int, int]


@dataclass(frozen=True)
class Fact:
    """One statement about a word. The first four fields identify it."""

    word: str
    part_of_speech: str
    measure: str
    value: str
    count: int
    """The cases that show it, out of `trials`."""
    trials: int
    score: float
    """The measure's own statistic: a difference, a share or an association ratio."""
    confidence: float
    figures: dict[str, float | None]
    examples: tuple[Span, ...]
    """The first token and the length of each."""
