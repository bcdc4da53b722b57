"""Classify: propose classes, and mark the occurrences that belong to those accepted."""

from dataclasses import replace

from epsilon.progress import Progress
from epsilon.settings import Settings
from epsilon.stages.base import Selection, Stage, State, Step, fingerprint
from epsilon.stages.classify.marking import mark
from epsilon.stages.classify.settling import settle
from epsilon.stages.decisions import Decisions
from epsilon.stages.rulings import rule
from epsilon.text.classes import to_json


def _propose(state: State, cycle: int, settings: Settings, progress: Progress) -> State:
    progress("Classify", 0, 1)
    if settings.method == "paper":
        from epsilon.stages.classify import paper

        proposals = paper.propose(state, cycle, settings)
    else:
        from epsilon.stages.classify import clustering

        state, proposals = clustering.propose(state, cycle, settings)
    progress("Classify", 1, 1)
    notes = state.notes.replace(proposals=state.notes.proposals + to_json(proposals))
    return replace(state, notes=notes)


def _select(state: State, step: Step) -> Selection:
    rulings = rule(state, step.decisions, step.cycle)
    automatic = sorted({*state.notes.automatic_cycles, *[step.cycle] * step.automatic})
    proposals = [p for p in state.notes.proposed if p.cycle in automatic]
    classes = settle(state, proposals, rulings)

    def apply() -> State:
        ruled = step.decisions != Decisions()
        notes = state.notes.replace(
            automatic_cycles=automatic, classes=to_json(classes), ruled=ruled
        )
        settled = replace(state, terms=rulings.terms, notes=notes)
        return replace(settled, text=mark(settled, classes))

    return Selection(fingerprint([[c.id, sorted(c.members)] for c in classes]), apply)


CLASSIFY = Stage(
    "classify",
    (
        "method",
        "class_threshold",
        "window",
        "match_width",
        "full_match",
        "partial_match",
        "match_threshold",
    ),
    "class",
    _propose,
    _select,
)
