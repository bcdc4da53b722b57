"""Replacement: each marked occurrence gives way to its class."""

from dataclasses import replace

import numpy as np

from epsilon.stages.base import Selection, Stage, State, Step
from epsilon.text.pseudotext import Kind, PseudoWords


def _apply(state: State) -> State:
    members = np.flatnonzero(state.text.kinds == Kind.MEMBER)
    classes = PseudoWords.of(Kind.CLASS, len(members), classes=state.text.classes[members])
    text, numbers = state.text.intern(classes)
    successors = np.arange(len(text.kinds), dtype=np.int32)
    successors[members] = numbers
    return replace(state, text=text.replace(symbols=successors[text.symbols]))


def _select(state: State, step: Step) -> Selection:
    return Selection("", lambda: _apply(state))


REPLACEMENT = Stage("replacement", (), None, lambda state, *_: state, _select)
