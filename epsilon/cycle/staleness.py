"""Tell whether the head is still what its inputs would give."""

import json
from dataclasses import asdict, dataclass
from typing import Any

from epsilon.cycle.roots import root_inputs
from epsilon.kb.store import Position, Store
from epsilon.knowledge.lineage import Version
from epsilon.knowledge.verdicts import decide
from epsilon.settings import Settings
from epsilon.stages import STAGES
from epsilon.stages.base import Stage, Step

STAGES_BY_NAME = {stage.name: stage for stage in STAGES}


@dataclass(frozen=True)
class Staleness:
    version: Version
    """The earliest version affected."""
    cause: str


def changed_settings(stage: Stage, old: dict[str, Any], new: Settings) -> list[str]:
    values = json.loads(json.dumps([asdict(Settings(**old)), asdict(new)]))
    return [name for name in stage.settings if values[0][name] != values[1][name]]


def staleness(store: Store, position: Position) -> Staleness | None:
    if not position.chain:
        return None
    root, *later = position.chain
    inputs = root_inputs(position, store.working_documents())
    if changed := [name for name, value in inputs.items() if root.inputs[name] != value]:
        return Staleness(root, f"the {' and the '.join(changed)} changed")
    settings, decisions = position.workspace.settings, decide(position.verdicts)
    for version in later:
        stage = STAGES_BY_NAME[version.stage]
        if changed := changed_settings(stage, version.settings, settings):
            return Staleness(version, f"the setting of {' and '.join(changed)} changed")
        if position.verdicts:
            step = Step(version.cycle, settings, decisions, version.automatic)
            selection = stage.select(store.state(version.snapshot), step)
            if selection.fingerprint != version.inputs["selection"]:
                return Staleness(version, "verdicts changed what it applies")
    return None
