"""What a tagger has learnt of one domain, and its stored form: compressed JSON and two arrays."""

import json
import zlib
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from functools import lru_cache

import numpy as np

from epsilon.errors import EpsilonError
from epsilon.language.model import Table
from epsilon.text.types import Ints

_FORMAT = 1


@dataclass(frozen=True)
class Condition:
    """Some token at one of these offsets has this tag, or is this word."""

    on_tag: bool
    offsets: tuple[int, ...]
    value: str

    def __str__(self) -> str:
        places = " or ".join(f"{offset:+d}" for offset in self.offsets)
        subject = "tag" if self.on_tag else "word"
        where = "" if self.offsets == (0,) else f" at {places}"
        value = self.value if self.on_tag else f'"{self.value}"'
        return f"the {subject}{where} is {value}"


@dataclass(frozen=True)
class Rule:
    """A Brill transformation."""

    old: str
    new: str
    conditions: tuple[Condition, ...]

    def __str__(self) -> str:
        return f"{self.old} -> {self.new} if {' and '.join(map(str, self.conditions))}"


@dataclass(frozen=True)
class Adapted:
    """Weights are added to the shipped model's; then rules apply in turn; pins outrank both."""

    language: str
    tags: tuple[str, ...]
    """The columns of `weights`."""
    weights: Table
    rules: tuple[Rule, ...] = ()
    pins: dict[str, str] = field(default_factory=dict)
    sentences: int = 0
    tokens: int = 0

    def encode(self) -> bytes:
        header = {
            "format": _FORMAT,
            "language": self.language,
            "tags": self.tags,
            "features": len(self.weights.keys),
            "rules": [asdict(rule) for rule in self.rules],
            "pins": self.pins,
            "sentences": self.sentences,
            "tokens": self.tokens,
        }
        arrays = self.weights.keys.astype("<u4"), self.weights.values.astype("<i2")
        line = json.dumps(header, sort_keys=True).encode() + b"\n"
        return zlib.compress(line + b"".join(array.tobytes() for array in arrays))

    def pinned(self, forms: Sequence[str], names: Sequence[str]) -> Ints:
        """Return each form's pinned tag, or -1. A pin in lower case holds in any case."""
        if not self.pins:
            return np.full(len(forms), -1, np.int16)
        numbers = {word: names.index(tag) for word, tag in self.pins.items()}
        return np.array([numbers.get(f, numbers.get(f.lower(), -1)) for f in forms], np.int16)


@lru_cache(maxsize=2)
def decode(data: bytes) -> Adapted:
    try:
        line, _, arrays = zlib.decompress(data).partition(b"\n")
        header = json.loads(line)
        if header["format"] != _FORMAT:
            raise ValueError(header["format"])
        keys = np.frombuffer(arrays, "<u4", header["features"])
        values = np.frombuffer(arrays[keys.nbytes :], "<i2").reshape(len(keys), len(header["tags"]))
        rules = tuple(
            Rule(
                rule["old"],
                rule["new"],
                tuple(
                    Condition(test["on_tag"], tuple(test["offsets"]), test["value"])
                    for test in rule["conditions"]
                ),
            )
            for rule in header["rules"]
        )
        return Adapted(
            header["language"],
            tuple(header["tags"]),
            Table(keys, values),
            rules,
            header["pins"],
            header["sentences"],
            header["tokens"],
        )
    except (zlib.error, ValueError, KeyError, TypeError) as error:
        raise EpsilonError(
            "The adapted tagger is damaged, or comes from a later Epsilon.", "Train it again."
        ) from error


def apply_rules(
    rules: Sequence[Rule],
    tags: Ints,
    names: Sequence[str],
    forms: Sequence[str],
    ids: Ints,
    sentences: Ints,
) -> None:
    """Change tags in place as NLTK would: each rule finds all its tokens before changing any."""
    numbers = {form: number for number, form in enumerate(forms)} if rules else {}
    for rule in rules:
        tokens = np.flatnonzero(tags == names.index(rule.old))
        for condition in rule.conditions:
            values, wanted = (
                (tags, names.index(condition.value))
                if condition.on_tag
                else (ids, numbers.get(condition.value, -1))
            )
            sentence = np.searchsorted(sentences, tokens, side="right")
            others = tokens + np.array(condition.offsets)[:, None]
            inside = (others >= sentences[sentence - 1]) & (others < sentences[sentence])
            tokens = tokens[(inside & (values.take(others, mode="clip") == wanted)).any(axis=0)]
        tags[tokens] = names.index(rule.new)
