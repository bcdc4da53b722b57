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
    batch: int = 0
    """Or else all that were given together with this one."""
    return_to: str = ""
    """The version that its Return button checks out."""

    @staticmethod
    def of(error: EpsilonError) -> "Notice":
        return Notice(str(error), failed=True)

    @staticmethod
    def reporting(*reports: Report) -> "Notice":
        details = tuple(line for report in reports for line in report.details)
        return Notice(" ".join(report.summary for report in reports), details=details)
