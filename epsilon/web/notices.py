"""What the next page says about the last thing done."""

from dataclasses import dataclass

from epsilon.errors import EpsilonError


@dataclass(frozen=True)
class Notice:
    text: str
    failed: bool = False
    details: tuple[str, ...] = ()
    """What was left out, a line each."""
    verdicts: tuple[int, ...] = ()
    """The verdicts that its Undo button retracts."""
    return_to: str = ""
    """The version that its Return button checks out."""

    @staticmethod
    def of(error: EpsilonError) -> "Notice":
        return Notice(str(error), failed=True)
