"""Run the stages in turn, each writing a version."""

from dataclasses import dataclass

from epsilon.cycle.roots import ensure_root
from epsilon.cycle.staleness import STAGES_BY_NAME, Staleness, changed_settings, staleness
from epsilon.errors import EpsilonError
from epsilon.kb.store import Store
from epsilon.knowledge.lineage import Version
from epsilon.knowledge.verdicts import decide
from epsilon.progress import Progress
from epsilon.settings import MOST_CYCLES
from epsilon.stages import STAGES
from epsilon.stages.base import Stage, State, Step


@dataclass(frozen=True)
class Outcome:
    head: Version
    written: tuple[Version, ...]
    replayed: Staleness | None
    """Why a branch was rebuilt, if one was."""
    waiting: str | None
    """The kind of proposal that a pause waits on: "compound" or "class"."""
    exhausted: bool
    """Whether the last cycle added nothing."""


def next_stage(version: Version) -> tuple[Stage, int]:
    """Return the stage that follows a version, and its cycle."""
    if version.parent is None or version.stage == STAGES[-1].name:
        return STAGES[0], version.cycle + 1
    return STAGES[STAGES.index(STAGES_BY_NAME[version.stage]) + 1], version.cycle


class Driver:
    """One build, under the inputs that held when it began. The caller holds the lock."""

    def __init__(self, store: Store, progress: Progress) -> None:
        self._store = store
        self._progress = progress
        position = store.position()
        self._settings = position.workspace.settings
        self._decisions = decide(position.verdicts)
        self._written: list[Version] = []
        self._stale = staleness(store, position)
        self._chain = position.chain or [ensure_root(store, progress)]
        self._pause = position.workspace.pause
        self._paused = self._pause is not None

    def run(self, cycles: int, firm: bool = False) -> Outcome:
        """Finish any cycle under way by policy, then go on to a total of `cycles`.

        With `firm`, a pause that would open a cycle beyond the total is left waiting.
        """
        self._replay()
        while True:
            stage, cycle = next_stage(self._chain[-1])
            if firm and self._paused and stage is STAGES[0] and cycle > cycles:
                return self.pause()
            starting = stage is STAGES[0] and not self._paused
            if starting and (cycle > cycles or self._exhausted()):
                return self._outcome(None)
            self._advance(automatic=True)

    def cycle(self) -> Outcome:
        """Apply what any pause accepted, and go on to the next pause or the cycle's end."""
        self._replay()
        while True:
            stage, _ = next_stage(self._chain[-1])
            if stage.queue and not self._paused:
                return self.pause()
            self._advance(automatic=False)
            if stage is STAGES[-1]:
                return self._outcome(None)

    def pause(self) -> Outcome:
        """Store the next stage's proposals on the head."""
        self._replay()
        stage, cycle = next_stage(self._chain[-1])
        if cycle > MOST_CYCLES:
            raise EpsilonError(f"The head has had {MOST_CYCLES} cycles.", "Roll some back.")
        self._store.pause(self._proposals(stage, cycle), stage.name, cycle, self._settings)
        return self._outcome(stage.queue)

    def _replay(self) -> None:
        """Rebuild from the earliest version affected, in the same stages and modes.

        The head moves only at the end, so an interrupted replay starts again from the same plan.
        """
        if self._stale is None or self._stale.version not in self._chain:
            return
        first = self._chain.index(self._stale.version)
        self._chain, plan = self._chain[:first], self._chain[max(first, 1) :]
        self._chain = self._chain or [ensure_root(self._store, self._progress)]
        paused, self._pause = self._paused, None
        for version in plan:
            self._advance(version.automatic, as_head=False)
        self._store.move_head(self._chain[-1])
        self._paused = paused

    def _proposals(self, stage: Stage, cycle: int) -> State:
        if self._pause and not changed_settings(stage, self._pause.settings, self._settings):
            return self._store.state(self._pause.snapshot)
        state = self._store.state(self._chain[-1].snapshot)
        return stage.propose(state, cycle, self._settings, self._progress)

    def _advance(self, automatic: bool, as_head: bool = True) -> None:
        stage, cycle = next_stage(self._chain[-1])
        activity = f"Cycle {cycle}"
        self._progress(activity, STAGES.index(stage), len(STAGES))
        step = Step(cycle, self._settings, self._decisions, automatic)
        selection = stage.select(self._proposals(stage, cycle), step)
        version = self._store.add_version(
            selection.apply(),
            self._chain[-1],
            stage.name,
            cycle,
            automatic,
            self._settings,
            {"selection": selection.fingerprint},
            as_head,
        )
        self._chain.append(version)
        self._written.append(version)
        self._pause, self._paused = None, False
        self._progress(activity, STAGES.index(stage) + 1, len(STAGES))

    def _exhausted(self) -> bool:
        """Tell whether the policy added nothing in the last cycle, and no acceptance waits."""
        if len(self._chain) <= len(STAGES) or self._chain[-1].stage != STAGES[-1].name:
            return False
        before, *cycle = self._chain[-1 - len(STAGES) :]
        return (
            all(version.automatic for version in cycle)
            and before.figures == cycle[-1].figures
            and self._decisions.last_cycle <= cycle[-1].cycle
        )

    def _outcome(self, waiting: str | None) -> Outcome:
        head = self._chain[-1]
        return Outcome(head, tuple(self._written), self._stale, waiting, self._exhausted())
