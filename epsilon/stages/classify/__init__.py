"""Classify: propose classes, and mark the occurrences that belong to those accepted."""

from dataclasses import replace
from importlib.resources import files

from epsilon.decisions.matching import match_decisions
from epsilon.decisions.settling import settle
from epsilon.knowledge.decisions import Decisions
from epsilon.knowledge.state import State
from epsilon.methods import checksum
from epsilon.progress import Progress
from epsilon.settings import Settings
from epsilon.stages.base import Part, Selection, Stage, Step
from epsilon.stages.classify.marking import mark

REVISIONS = {"default": 3, "paper": 2}
"""Raise a method's number whenever a change to its code can change a result."""


def _method(settings: Settings) -> str:
    name = f"{settings.method} classify {REVISIONS[settings.method]}"
    if settings.method == "paper":
        return name
    return f"{name}, weights {checksum(files(__name__) / 'models' / 'weights.json')}"


def _propose(state: State, cycle: int, settings: Settings, progress: Progress) -> State:
    progress("Classify", 0, 1)
    if settings.method == "paper":
        from epsilon.stages.classify import paper

        proposals = paper.propose(state, cycle, settings)
    else:
        from epsilon.stages.classify import clustering

        state, proposals = clustering.propose(state, cycle, settings)
    progress("Classify", 1, 1)
    return replace(
        state, classes=state.classes.replace(proposed=state.classes.proposed + proposals)
    )


def _select(state: State, step: Step) -> Selection:
    matched = match_decisions(state, step.decisions, step.cycle)
    automatic = sorted({*state.classes.automatic_cycles, *[step.cycle] * step.automatic})
    proposals = [p for p in state.classes.proposed if p.cycle in automatic]
    classes = settle(state, proposals, matched)

    def apply() -> State:
        decided = step.decisions != Decisions()
        known = state.classes.replace(automatic_cycles=automatic, applied=classes, decided=decided)
        settled = replace(state, terms=matched.terms, classes=known)
        return replace(settled, text=mark(settled, classes))

    def is_applied() -> bool:
        return {c.id: c.members for c in classes} == {
            c.id: c.members for c in state.classes.applied
        }

    return Selection(apply, is_applied)


CLASSIFY = Stage(
    name="classify",
    requires=Part.TERMS,
    provides=Part.CLASSES | Part.TEXT,
    method=_method,
    settings=(
        "method",
        "class_threshold",
        "window",
        "match_width",
        "full_match",
        "partial_match",
        "match_threshold",
    ),
    queue="class",
    propose=_propose,
    select=_select,
)
