"""What a stage is."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Flag, auto

from epsilon.knowledge.decisions import Decisions
from epsilon.knowledge.state import State
from epsilon.progress import Progress
from epsilon.settings import Settings


class Part(Flag):
    """The parts of a state that stages work on."""

    CORPUS = auto()
    TERMS = auto()
    CLASSES = auto()
    TEXT = auto()


@dataclass(frozen=True)
class Step:
    """Everything besides its parent and its method that a version is a function of."""

    cycle: int
    settings: Settings
    decisions: Decisions
    automatic: bool


@dataclass(frozen=True)
class Selection:
    """What a stage will apply, once the policy and the specialist have had their say."""

    apply: Callable[[], State]
    is_applied: Callable[[], bool]
    """Whether the state that was selected from has applied exactly this already."""


def _propose_nothing(state: State, cycle: int, settings: Settings, progress: Progress) -> State:
    return state


@dataclass(frozen=True, kw_only=True)
class Stage:
    name: str
    requires: Part
    provides: Part
    """A stage that provides terms changes nothing else as it proposes, so that can be cached."""
    method: Callable[[Settings], str]
    """Names the code and models that some settings choose. It changes whenever results can."""
    settings: tuple[str, ...] = ()
    """The settings that it reads, a change in which outdates its versions."""
    queue: str | None = None
    """The kind of proposal that it pauses for, if any."""
    propose: Callable[[State, int, Settings, Progress], State] = _propose_nothing
    """Add proposals for a cycle. It sees no verdicts, so a pause outlasts them."""
    select: Callable[[State, Step], Selection]
    """Choose among the proposals.

    It is quick, and gives the same answer on the applied state: that is how the driver tells
    whether a later verdict has outdated a version.
    """
