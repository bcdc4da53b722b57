"""Tell whether the head is still what its inputs and today's methods would give."""

from dataclasses import dataclass

from epsilon.cycle.roots import root_inputs, root_method
from epsilon.cycle.states import States
from epsilon.kb.store import Position, Store
from epsilon.knowledge.lineage import Version
from epsilon.knowledge.verdicts import decide
from epsilon.settings import Settings
from epsilon.stages import STAGES, Step

NEWER_METHOD = "this release has a newer method"
_PARTS_OF_METHOD = ("shipped tagger", "dictionaries")


@dataclass(frozen=True)
class Staleness:
    version: Version
    """The earliest version affected."""
    cause: str


def staleness(store: Store, states: States, position: Position) -> Staleness | None:
    if not position.chain:
        return None
    root, *later = position.chain
    if cause := _root_change(store, position, root):
        return Staleness(root, cause)
    settings, decisions = position.workspace.settings, decide(position.verdicts)
    for version in later:
        if cause := stage_change(version, settings):
            return Staleness(version, cause)
        if position.verdicts:
            step = Step(version.cycle, settings, decisions, version.automatic)
            if not STAGES[version.stage].select(states.get(version), step).is_applied():
                return Staleness(version, "verdicts changed what it applies")
    return None


def stage_change(version: Version, settings: Settings) -> str:
    """Say how a stage's settings or method differ from those that made a version, if they do."""
    stage, then = STAGES.get(version.stage), Settings.stored(version.settings)
    if stage is None:
        return NEWER_METHOD
    if changed := [n for n in stage.settings if getattr(then, n) != getattr(settings, n)]:
        return f"the setting of {' and '.join(changed)} changed"
    return NEWER_METHOD * (version.method != stage.method(settings))


def _root_change(store: Store, position: Position, root: Version) -> str:
    inputs = root_inputs(position, store.working_documents())
    changed = [name for name, value in inputs.items() if root.inputs.get(name, "") != value]
    newer = root.method != root_method(root.inputs["language"])
    if newer or "language" in changed:
        changed = [name for name in changed if name not in _PARTS_OF_METHOD]
    causes = [f"the {' and the '.join(changed)} changed"] * bool(changed) + [NEWER_METHOD] * newer
    return ", and ".join(causes)
