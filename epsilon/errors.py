"""The one exception that front ends show without a traceback."""

from collections.abc import Collection


class Hint(str):
    """A remedy in the command line's terms, with the same in the workbench's."""

    on_page: str

    def __new__(cls, command_line: str, on_page: str = "") -> "Hint":
        hint = super().__new__(cls, command_line)
        hint.on_page = on_page
        return hint

    def after(self, text: str) -> "Hint":
        return Hint(f"{text} {self}".strip(), f"{text} {self.on_page}".strip())


class EpsilonError(Exception):
    """Something that the user can put right: the cause, and a hint at the remedy."""

    def __init__(self, cause: str, hint: str = "") -> None:
        super().__init__(cause, hint)
        self.cause = cause
        self.hint = hint

    def __str__(self) -> str:
        return f"{self.cause} {self.hint}".strip()

    @property
    def hint_on_page(self) -> str:
        return self.hint.on_page if isinstance(self.hint, Hint) else self.hint


def check_choice(what: str, given: str | None, choices: Collection[str]) -> None:
    if given is not None and given not in choices:
        raise EpsilonError(f"There is no {what} {given!r}.", f"Choose from {', '.join(choices)}.")
