"""Notice when a page no longer shows what the knowledge base holds."""

import hashlib

from epsilon.api.surveying import Bearings
from epsilon.errors import EpsilonError
from epsilon.knowledge.models import TermClass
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
    digest = hashlib.sha256(repr(sorted(subject.keys)).encode()).hexdigest()
    return f"{digest[:12]}:{subject.id}"


def class_as_seen(given: str) -> TermClass:
    subject = kb().get_class(given.partition(":")[2])
    if reference(subject) != given:
        raise EpsilonError(f"The members of {subject.id} have changed meanwhile.", _LOOK_AGAIN)
    return subject
