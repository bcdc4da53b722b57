"""Replacement: each marked occurrence gives way to its class."""

from dataclasses import replace

import numpy as np

from epsilon.knowledge.state import State
from epsilon.stages.base import Part, Selection, Stage, Step
from epsilon.text.pseudotext import Kind, PseudoWords

REVISION = 1
"""Raise it whenever a change to this code can change a result."""


def _apply(state: State) -> State:
    members = np.flatnonzero(state.text.kinds == Kind.MEMBER)
    classes = PseudoWords.of(Kind.CLASS, len(members), classes=state.text.classes[members])
    text, numbers = state.text.intern(classes)
    successors = np.arange(len(text.kinds), dtype=np.int32)
    successors[members] = numbers
    return replace(state, text=text.replace(symbols=successors[text.symbols]))


def _select(state: State, step: Step) -> Selection:
    return Selection(apply=lambda: _apply(state), is_applied=lambda: True)


REPLACEMENT = Stage(
    name="replacement",
    requires=Part.CLASSES,
    provides=Part.TEXT,
    method=lambda settings: f"replacement {REVISION}",
    select=_select,
)
