"""The one exception that front ends show without a traceback."""


class EpsilonError(Exception):
    """Something that the user can put right: the cause, and a hint at the remedy."""

    def __init__(self, cause: str, hint: str = "") -> None:
        super().__init__(cause, hint)
        self.cause = cause
        self.hint = hint

    def __str__(self) -> str:
        return f"{self.cause} {self.hint}".strip()
