"""Each use of a verb, with its voice and what it takes."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from epsilon.text.phrases import NOWHERE
from epsilon.text.types import Ints, Mask


@dataclass(frozen=True)
class Taken:
    """One item for each phrase or word of some kind that a verb takes."""

    verbs: Ints
    """The verb's token."""
    tokens: Ints
    marks: Ints
    """The token of a phrase's preposition, or a clause's place in `COMPLEMENTS`."""

    @staticmethod
    def of(verbs: Ints, tokens: Ints, marks: Ints | None = None) -> "Taken":
        """Keep the items whose token is somewhere."""
        kept = tokens != NOWHERE
        return Taken(verbs[kept], tokens[kept], (tokens if marks is None else marks)[kept])

    @staticmethod
    def joined(parts: Sequence["Taken"]) -> "Taken":
        return Taken(*map(np.concatenate, zip(*(vars(p).values() for p in parts), strict=True)))


@dataclass(frozen=True)
class Uses:
    # One item per use.
    tokens: Ints
    passive: Mask
    has_object: Mask
    """Pronouns count here, though they may have no place in `objects`."""
    window: tuple[Ints, Ints]
    """The two tokens at which the paper looks for a preposition."""

    subjects: Taken
    """The head of the doer, which in a passive is the agent."""
    objects: Taken
    """The head of what is acted on, which in a passive is the subject."""
    prepositions: Taken
    """With particles."""
    obliques: Taken
    """The head of each preposition's object."""
    complements: Taken
    """Of active verbs, the token that shows each."""


def spans_between(tokens: Ints, others: Ints) -> tuple[Ints, Ints]:
    """Return the start and length of the span from each token to another, if there is one."""
    others = np.where(others == NOWHERE, tokens, others)
    return np.minimum(tokens, others), np.abs(tokens - others) + 1
