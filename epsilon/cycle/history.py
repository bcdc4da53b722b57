"""Going back: rollback, and clearing away abandoned branches."""

from dataclasses import dataclass

from epsilon.errors import EpsilonError, Hint
from epsilon.kb.store import Position, Store
from epsilon.knowledge.lineage import Version
from epsilon.knowledge.verdicts import Verdict, in_force, retraction
from epsilon.phrasing import Report, counted

PAUSE_DISCARDED = "The paused proposals were put away; the next cycle makes them again."


@dataclass(frozen=True)
class Rollback:
    left: Version
    """The old head: checking it out undoes the rollback."""
    head: Version
    undone: tuple[Version, ...]
    discarded_pause: bool
    forgetting: Verdict | None
    """The retraction that `forget` recorded, which can itself be undone."""

    def report(self) -> Report:
        said = [f"The head stays at {self.head.name}."]
        if self.undone:
            was, now = self.left.figures, self.head.figures
            span = " to ".join(dict.fromkeys((self.undone[0].name, self.left.name)))
            terms, classes = was.terms - now.terms, was.classes - now.classes
            said = [
                f"Undid {span}: {counted(terms, 'term')} and {counted(classes, 'class')}.",
                f"The head is {self.head.name}, in cycle {self.head.cycle}.",
            ]
        if self.discarded_pause:
            said.append(PAUSE_DISCARDED)
        if self.forgetting:
            said.append(f"Forgot {counted(len(self.forgetting.details['retracts']), 'verdict')}.")
        return Report(" ".join(said))


def target_of(position: Position, cycles: int) -> Version:
    """Return the version at the end of the cycle so many back. A partial cycle counts as one."""
    if not 1 <= cycles <= position.cycle:
        hint = f"Give a number from 1 to {position.cycle}." if position.cycle else "None has run."
        raise EpsilonError(f"Cannot roll back {cycles} cycle{'s' * (cycles != 1)}.", hint)
    return [version for version in position.chain if version.cycle <= position.cycle - cycles][-1]


def roll_back(store: Store, position: Position, target: Version, forget: bool) -> Rollback:
    chain = position.chain
    if target not in chain:
        raise EpsilonError(
            f"{target.name} does not lead to the head, {chain[-1].name}.",
            Hint(
                f"Use `epsilon checkout {target.name}` to move to another branch.",
                "To move to another branch, choose “Make head”.",
            ),
        )
    doomed = [
        verdict
        for verdict in in_force(position.verdicts)
        if forget
        and target.cycle < verdict.cycle <= position.cycle
        and verdict.subject != "verdict"
    ]
    recorded = store.move_head(target, [retraction(doomed, "forget")] if doomed else [])
    undone = tuple(chain[chain.index(target) + 1 :])
    paused = position.tree.pause is not None
    return Rollback(chain[-1], target, undone, paused, next(iter(recorded), None))


def abandoned(position: Position) -> list[Version]:
    """Return the versions that do not lead to the head."""
    kept = {version.id for version in position.chain}
    return [version for version in position.tree if version.id not in kept]


def forgotten(position: Position) -> list[Verdict]:
    """Return the rollbacks' standing retractions of verdicts that bear on the head."""
    cycles = {verdict.id: verdict.cycle for verdict in position.verdicts}
    return [
        verdict
        for verdict in in_force(position.verdicts)
        if verdict.action == "forget"
        and any(cycles.get(id, 0) <= position.cycle + 1 for id in verdict.details["retracts"])
    ]
