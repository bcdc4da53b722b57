"""Numbers, statuses and versions in words."""

from epsilon.knowledge.lineage import Version
from epsilon.knowledge.models import Term, TermClass
from epsilon.knowledge.verdicts import Verdict
from epsilon.phrasing import status_in_words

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
    "join": "Joined",
    "part": "Parted",
    "deprecate": "Deprecated",
    "prefer": "Preferred",
    "admit": "Admitted",
    "translate": "Translated",
    "import": "Imported",
    "revise": "Revised",
    "reopen": "Reopened",
    "retract": "Retracted",
    "undo": "Undid",
    "forget": "Forgot",
}


def grouped(number: int) -> str:
    return f"{number:,}"


def change(now: int, before: int) -> str:
    """Write a difference as a percentage, with a true minus sign."""
    return f"{now / max(before, 1) - 1:+.1%}".replace("-", "−")


def status(subject: Term | TermClass) -> str:
    applied = subject.cycle if isinstance(subject, Term) else subject.applied
    return status_in_words(subject.status, bool(applied), subject.count)


def stage(version: Version) -> str:
    if version.parent is None:
        return "Tagged text"
    return f"Cycle {version.cycle} · {version.stage.capitalize()}"


def action(verdict: Verdict) -> str:
    return _DONE.get(verdict.action, verdict.action.capitalize())


def moment(timestamp: str) -> str:
    return timestamp[:16].replace("T", " ") + " UTC"
