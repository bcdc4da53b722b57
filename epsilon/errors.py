"""The one exception that front ends show without a traceback."""

from collections.abc import Collection


class EpsilonError(Exception):
    """Something that the user can put right: the cause, and a hint at the remedy."""

    def __init__(self, cause: str, hint: str = "") -> None:
        super().__init__(cause, hint)
        self.cause = cause
        self.hint = hint

    def __str__(self) -> str:
        return f"{self.cause} {self.hint}".strip()


def check_choice(what: str, given: str | None, choices: Collection[str]) -> None:
    if given is not None and given not in choices:
        raise EpsilonError(f"There is no {what} {given!r}.", f"Choose from {', '.join(choices)}.")
