"""The settings that a version is built with."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any

from epsilon.errors import EpsilonError

METHODS = ("default", "paper")
MOST_CYCLES = 100
WIDEST_WINDOW = 20


@dataclass(frozen=True)
class Settings:
    language: str = "en"
    """One of en, es and ja, or any other ISO 639 code for text that is already tagged."""
    method: str = "default"
    """Either default, or paper for the method as it was published."""
    cycles: int = 3
    """How many cycles `run` brings the total to, unless one adds nothing."""
    threshold: float = 0.45
    """The score from which an unattended run accepts a term."""
    class_threshold: float = 0.03
    """The score from which a candidate may join a class."""
    specificity: float = 0.9
    """Paper method: the least specificity of an adjective or gerund modifier."""
    window: tuple[int, int] = (2, 2)
    """The symbols before and after a word that inverse KWIC compares."""
    match_width: int = 5
    """The symbols on each side that dynamic matching compares."""
    full_match: float = 3
    """The worth of the same word in both contexts."""
    partial_match: float = 1
    """The worth of the same tag in both contexts."""
    match_threshold: float = 14
    """Above the 12 of an exact [2 2] context, so that more than that must agree."""

    def __post_init__(self) -> None:
        if self.method not in METHODS:
            raise EpsilonError(
                f"There is no method {self.method!r}.", f"Choose {' or '.join(METHODS)}."
            )
        for name, (low, high) in _RANGES.items():
            value = getattr(self, name)
            kinds = (int,) if isinstance(low, int) else (int, float)
            if type(value) not in kinds or not low <= value <= high:
                wanted = "a whole number" if kinds == (int,) else "a number"
                raise EpsilonError(
                    f"The setting {name} cannot be {value!r}.",
                    f"Give {wanted} from {low:g} to {high:g}.",
                )
        sides = tuple(self.window) if isinstance(self.window, list | tuple) else ()
        fit = all(type(side) is int and 0 <= side <= WIDEST_WINDOW for side in sides)
        if len(sides) != 2 or not fit or not any(sides):
            raise EpsilonError(
                f"The setting window cannot be {self.window!r}.",
                f"Give two whole numbers from 0 to {WIDEST_WINDOW}, such as [2, 2], not both 0.",
            )
        object.__setattr__(self, "window", sides)
        object.__setattr__(self, "language", str(self.language).lower())

    @staticmethod
    def stored(values: Mapping[str, Any]) -> "Settings":
        """Return the settings that a version was built with, as far as this release has them."""
        return Settings(**{f.name: values[f.name] for f in fields(Settings) if f.name in values})

    @staticmethod
    def meanings() -> dict[str, str]:
        """Return what each setting is for, as this class says."""
        from inspect import getsource

        return dict(re.findall(r'\n    (\w+): .*\n +"""(.*)"""', getsource(Settings)))

    def updated(self, changes: Mapping[str, Any]) -> "Settings":
        """Return the settings with some changed. A value of None changes nothing."""
        names = [field.name for field in fields(self)]
        for name in changes:
            if name not in names:
                raise EpsilonError(
                    f"There is no setting {name!r}.", f"The settings are {', '.join(names)}."
                )
        return replace(self, **{k: value for k, value in changes.items() if value is not None})


_RANGES: dict[str, tuple[float, float]] = {
    "cycles": (0, MOST_CYCLES),
    "threshold": (0.0, 1.0),
    "class_threshold": (0.0, 1.0),
    "specificity": (-1000.0, 1.0),
    "match_width": (1, WIDEST_WINDOW),
    "full_match": (0.0, 1000.0),
    "partial_match": (0.0, 1000.0),
    "match_threshold": (0.0, 100000.0),
}


def read_settings(path: str | Path) -> dict[str, Any]:
    """Return the settings that a TOML file gives, checked."""
    try:
        changes = tomllib.loads(Path(path).read_text(encoding="utf-8-sig"))
        Settings().updated(changes)
    except OSError as error:
        raise EpsilonError(f"Cannot read {path}: {error.strerror}.", "Check the path.") from error
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        hint = "Save it as UTF-8, with one setting a line: cycles = 2"
        raise EpsilonError(f"{path} is not valid TOML: {error}.", hint) from error
    except EpsilonError as error:
        raise EpsilonError(f"{path}: {error.cause}", error.hint) from error
    return changes
