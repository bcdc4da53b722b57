"""Numbers, statuses and versions in words."""

from epsilon.knowledge.lineage import Version
from epsilon.knowledge.models import Term, TermClass
from epsilon.knowledge.verdicts import Verdict

_DONE = {
    "accept": "Accepted",
    "reject": "Rejected",
    "edit": "Edited",
    "create": "Created",
    "rename": "Renamed",
    "add": "Added",
    "drop": "Dropped",
    "move": "Moved",
    "split": "Split",
    "merge": "Merged",
    "undo": "Undid",
    "forget": "Forgot",
}


def grouped(number: int) -> str:
    return f"{number:,}"


def counted(number: int, noun: str) -> str:
    plural = noun + ("es" if noun.endswith("s") else "s")
    return f"{number:,} {noun if number == 1 else plural}"


def change(now: int, before: int) -> str:
    """Write a difference as a percentage, with a true minus sign."""
    return f"{now / max(before, 1) - 1:+.1%}".replace("-", "−")


def status(subject: Term | TermClass) -> str:
    applied = subject.cycle if isinstance(subject, Term) else subject.applied
    if subject.status != "accepted" or applied:
        return subject.status
    return "accepted, not applied yet" if subject.count else "accepted, not in the corpus"


def stage(version: Version) -> str:
    if version.parent is None:
        return "Tagged text"
    return f"Cycle {version.cycle} · {version.stage.capitalize()}"


def action(verdict: Verdict) -> str:
    return _DONE.get(verdict.action, verdict.action.capitalize())


def moment(timestamp: str) -> str:
    return timestamp[:16].replace("T", " ") + " UTC"
