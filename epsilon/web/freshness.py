"""Notice when a page no longer shows what the knowledge base holds."""

import hashlib
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

from epsilon.api.surveying import Bearings
from epsilon.errors import EpsilonError
from epsilon.knowledge.models import TermClass
from epsilon.knowledge.verdicts import Verdict
from epsilon.web import asking
from epsilon.web.bench import kb

_LOOK_AGAIN = "Nothing was done. Look again, and repeat it if you still want to."


def position(bearings: Bearings) -> str:
    """Name the head and its pause."""
    return f"{bearings.head.name if bearings.head else ''}/{bearings.waiting or ''}"


def stamp(bearings: Bearings) -> str:
    """Return something that changes with the head, its pause and every verdict."""
    return f"{position(bearings)}/{bearings.last_verdict}"


def require_position() -> None:
    """Refuse a step from a head that has moved, as after a double click or a command elsewhere."""
    if asking.text("position") != position(kb().bearings()):
        raise EpsilonError("The head has moved since that page was shown.", _LOOK_AGAIN)


def reference(subject: TermClass) -> str:
    """Name a class together with its members: a rebuild may give its id to other terms."""
    return f"{_digest(subject.spellings)}:{subject.id}"


def _digest(members: Iterable[Sequence[Any]]) -> str:
    return hashlib.sha256(repr(sorted(map(tuple, members))).encode()).hexdigest()[:12]


def class_as_seen(given: str) -> TermClass:
    name = given.partition(":")[2]
    with suppress(EpsilonError):
        if reference(subject := kb().get_class(name)) == given:
            return subject
    raise EpsilonError(f"The members of {name} have changed meanwhile.", _LOOK_AGAIN)


def rejection_of(given: str) -> Verdict | None:
    """Return the verdict that rejected a class as it was seen, unless a later one accepts it."""
    digest = given.partition(":")[0]
    for verdict in reversed(kb().verdicts()):
        if any(_digest(pin["members"]) == digest for pin in verdict.details.get("pins", ())):
            break
        if any(_digest(bar) == digest for bar in verdict.details.get("bars", ())):
            return verdict
    return None
