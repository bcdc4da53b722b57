"""How long work reports its progress without knowing who is watching."""

from collections.abc import Callable

Progress = Callable[[str, int, int], None]
"""Called with what is being done, the steps finished and the steps in all."""


def silent(activity: str, done: int, total: int) -> None:
    """Report to nobody."""
