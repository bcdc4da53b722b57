"""What the next page says about the last thing done."""

from dataclasses import dataclass

from epsilon.errors import EpsilonError
from epsilon.phrasing import Report


@dataclass(frozen=True)
class Notice:
    text: str
    failed: bool = False
    details: tuple[str, ...] = ()
    """What was left out, a line each."""
    verdicts: tuple[int, ...] = ()
    """The verdicts that its Undo button retracts."""
    undoing: str = "Undo"
    """The label of that button."""
    batch: int = 0
    """Or else all that were given together with this one."""
    return_to: str = ""
    """The version that its Return button checks out."""

    @staticmethod
    def of(error: EpsilonError) -> "Notice":
        first, *rest = error.hint_on_page.split("\n")
        hint, details = ("", (first, *rest)) if rest else (first, ())
        return Notice(f"{error.cause} {hint}".strip(), failed=True, details=details)

    @staticmethod
    def reporting(report: Report) -> "Notice":
        return Notice(report.summary, details=report.details)
