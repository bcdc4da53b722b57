"""Run the stages in turn, each writing a version."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass

from epsilon.cycle import recording
from epsilon.cycle.linking import link_verdicts
from epsilon.cycle.roots import ensure_root
from epsilon.cycle.staleness import Staleness, stage_change, staleness
from epsilon.cycle.states import States
from epsilon.errors import EpsilonError
from epsilon.kb.store import Store
from epsilon.knowledge.corpus import Added
from epsilon.knowledge.lineage import Figures, Version
from epsilon.knowledge.record import Additions
from epsilon.knowledge.state import State
from epsilon.knowledge.verdicts import decide
from epsilon.phrasing import Report, counted
from epsilon.progress import Progress
from epsilon.settings import MOST_CYCLES
from epsilon.stages import STAGES, Stage, Step
from epsilon.text.document import Document
from epsilon.workers import together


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
    added: Added | None = None
    """What a run took in from the folders first."""

    def report(self) -> Report:
        stale, figures = self.replayed, self.head.figures
        details = (
            (f"Rebuilt from {stale.version.name} as a new branch: {stale.cause}.",) if stale else ()
        )
        if self.waiting:
            what = "classes" if self.waiting == "class" else "terms"
            return Report(f"The proposed {what} are ready for review.", details)
        opening = (
            "The last cycle added nothing. "
            if self.exhausted
            else "Up to date. " * (not self.written)
        )
        known = f"{counted(figures.terms, 'term')} and {counted(figures.classes, 'class')}"
        words = counted(figures.words, "word")
        return Report(f"{opening}{self.head.name} has {known} from {words}.", details)


class Driver:
    """One build, under the inputs that held when it began. The caller holds the lock."""

    def __init__(
        self, store: Store, states: States, progress: Progress, at_hand: Mapping[str, Document]
    ) -> None:
        self._store, self._states, self._progress = store, states, progress
        self._at_hand = at_hand
        position = store.position()
        self._settings = position.workspace.settings
        self._decisions = decide(position.verdicts)
        self._last_verdict = position.verdicts[-1].id if position.verdicts else 0
        self._written: list[Version] = []
        self._stale = staleness(store, states, position)
        self._chain = position.chain or [ensure_root(store, states, progress)]
        self._pause = position.tree.pause
        self._paused = self._pause is not None
        self._state: State | None = None
        """That of the chain's last version, while it is at hand."""

    def run(self, cycles: int, firm: bool = False) -> Outcome:
        """Finish any cycle under way by policy, then go on to a total of `cycles`.

        With `firm`, a pause that would open a cycle beyond the total is left waiting.
        """
        self._replay()
        while True:
            stage, cycle = self._next()
            opening = cycle > self._chain[-1].cycle
            if firm and self._paused and opening and cycle > cycles:
                return self.pause()
            if opening and not self._paused and (cycle > cycles or self._exhausted()):
                return self._outcome(None)
            self.advance(stage, cycle, automatic=True)

    def cycle(self) -> Outcome:
        """Apply what any pause accepted, and go on to the next pause or the cycle's end."""
        self._replay()
        while True:
            stage, cycle = self._next()
            if stage.queue and not self._paused:
                return self.pause()
            self.advance(stage, cycle, automatic=False)
            if self._next()[1] > cycle:
                return self._outcome(None)

    def rebuild(self) -> Outcome:
        """Bring the head up to date, and apply no further stage. A review under way goes on."""
        self._replay()
        (stage, cycle), last = self._next(), self._chain[-1]
        under_review = stage.queue and cycle == last.cycle and not last.automatic
        return self.pause() if self._paused or under_review else self._outcome(None)

    def pause(self) -> Outcome:
        """Store the next stage's proposals on the head."""
        self._replay()
        stage, cycle = self._next()
        if cycle > MOST_CYCLES:
            raise EpsilonError(f"The head has had {MOST_CYCLES} cycles.", "Roll some back.")
        if not self._pause_holds(stage):
            state = self._proposals(stage, cycle)
            self._store.add_pause(*self._describe(state, stage, cycle, automatic=False, pause=True))
        return self._outcome(stage.queue)

    def advance(self, stage: Stage, cycle: int, automatic: bool, as_head: bool = True) -> None:
        """Write the version that a stage makes of the last one."""
        activity, place = f"Cycle {cycle}", list(STAGES).index(stage.name)
        self._progress(activity, place, len(STAGES))
        step = Step(cycle, self._settings, self._decisions, automatic)
        state = stage.select(self._proposals(stage, cycle), step).apply()
        version = self._store.add_version(*self._describe(state, stage, cycle, automatic), as_head)
        self._chain.append(version)
        self._written.append(version)
        self._state, self._pause, self._paused = state, None, False
        self._progress(activity, place + 1, len(STAGES))

    def _next(self) -> tuple[Stage, int]:
        """Return the stage that follows the last version, and its cycle."""
        last, names = self._chain[-1], list(STAGES)
        if last.stage not in names[:-1]:
            return STAGES[names[0]], last.cycle + 1
        return STAGES[names[names.index(last.stage) + 1]], last.cycle

    def _replay(self) -> None:
        """Rebuild from the earliest version affected, in the stages and modes on record.

        The head moves only at the end, so an interrupted replay starts again from the same plan.
        """
        if self._stale is None or self._stale.version not in self._chain:
            return
        first = self._chain.index(self._stale.version)
        self._chain, plan = self._chain[:first], self._chain[max(first, 1) :]
        self._chain = self._chain or [
            ensure_root(self._store, self._states, self._progress, self._at_hand)
        ]
        paused, self._pause = self._paused, None
        for version in plan:
            if stage := STAGES.get(version.stage):
                self.advance(stage, version.cycle, version.automatic, as_head=False)
        self._store.move_head(self._chain[-1])
        self._paused = paused

    def _pause_holds(self, stage: Stage) -> bool:
        pause = self._pause
        return bool(pause and pause.stage == stage.name and not stage_change(pause, self._settings))

    def _proposals(self, stage: Stage, cycle: int) -> State:
        if self._pause and self._pause_holds(stage):
            return self._states.get(self._pause)
        parent = self._chain[-1]
        state = self._state or self._states.get(parent)
        return self._states.proposals(stage, cycle, self._settings, parent, state)

    def _describe(
        self, state: State, stage: Stage, cycle: int, automatic: bool, pause: bool = False
    ) -> tuple[Version, Additions]:
        parent = self._chain[-1]
        recorded = self._states.recorded(parent)
        additions, figures = together(
            lambda: recording.additions(state, recorded, stage.provides, cycle, pause),
            lambda: Figures.of(state),
        )
        version = Version(
            id=0,
            parent=parent.id,
            root=parent.root,
            cycle=cycle,
            stage=stage.name,
            method=stage.method(self._settings),
            automatic=automatic,
            created="",
            settings=asdict(self._settings),
            inputs={"last verdict": str(self._last_verdict)},
            figures=figures,
        )
        return version, additions

    def _exhausted(self) -> bool:
        """Tell whether the policy added nothing in the last cycle, and no acceptance waits."""
        last = self._chain[-1]
        if not last.cycle or self._next()[1] == last.cycle:
            return False
        before = [version for version in self._chain if version.cycle < last.cycle][-1]
        return (
            all(version.automatic for version in self._chain if version.cycle == last.cycle)
            and before.figures == last.figures
            and self._decisions.last_cycle <= last.cycle
        )

    def _outcome(self, waiting: str | None) -> Outcome:
        head = self._chain[-1]
        if self._last_verdict:
            link_verdicts(self._store, self._states.get(head), head.root)
        return Outcome(head, tuple(self._written), self._stale, waiting, self._exhausted())
