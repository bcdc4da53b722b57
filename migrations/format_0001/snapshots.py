"""Read a snapshot's words and terms."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from itertools import islice, product
from typing import Any

import numpy as np

CATEGORIES = (
    *("noun", "name", "adjective", "gerund", "participle", "verb", "adverb", "link"),
    *("preposition", "determiner", "conjunction", "pronoun", "number", "code", "punctuation"),
    "other",
)
CAPITAL, ASCII = 1, 128
"""Bits of a word's shape."""
HASH_BASE = 0x9E3779B97F4A7C15
MOST_READINGS = 32


class Part:
    """One of a snapshot's four parts. Its columns are attributes, read on first use."""

    def __init__(self, digests: Mapping[str, str], read: Callable[[str], Any]) -> None:
        self.blobs, self._read = digests, read

    def __getattr__(self, name: str) -> Any:
        self.__dict__[name] = self._read(self.blobs[name])
        return self.__dict__[name]


class Corpus(Part):
    def words_in(self, start: int, length: int) -> list[int]:
        words: list[int] = self.words[start : start + length].tolist()
        return words

    def text(self, start: int, length: int) -> str:
        words = self.words_in(start, length)
        text: str = self.forms[words[0]]
        for token, before, word in zip(
            range(start + 1, start + length), words, words[1:], strict=False
        ):
            spaced = self.separator or self.shapes[before] & self.shapes[word] & ASCII
            text += " " * bool(spaced and self.gaps[token]) + self.forms[word]
        return text

    def head(self, words: list[int]) -> int:
        """Return the word that heads a phrase."""
        if self.head_first:
            return words[0]
        names = [CATEGORIES[self.categories[word]] for word in words]
        links = (n for n in range(1, len(words) - 1) if names[n] in ("link", "preposition"))
        last = (next(links, len(words)) if self.separator else len(words)) - 1
        return words[last - (names[last] == "number" and last > 0)]

    @cached_property
    def _stem_counts(self) -> np.ndarray:
        return np.bincount(self.stem_numbers, self.counts)

    @cached_property
    def _word_total(self) -> int:
        return max(int(self.counts[self.categories != CATEGORIES.index("punctuation")].sum()), 1)

    def ratio(self, word: int) -> float:
        """Return how many times as common a word is as in general language; 0 if unknown."""
        general = float(self.frequencies[word])
        share: float = self._stem_counts[self.stem_numbers[word]] / self._word_total
        return share / general if general else 0

    @cached_property
    def _stems_by_form(self) -> dict[str, list[str]]:
        stems: dict[str, list[str]] = {}
        for form, stem in dict.fromkeys(zip(self.forms, self.stems, strict=True)):
            stems.setdefault(form, []).append(stem)
        return stems

    def keys(self, text: str, verb: bool) -> list[int]:
        """Return the keys that a spelling may have had, if it is made of the corpus's words."""
        known = self._stems_by_form
        options = []
        for chunk in [] if verb else text.split():
            while chunk:
                prefixes = (chunk[:end] for end in range(len(chunk), 0, -1))
                form = next((p for p in prefixes if p in known or p.lower() in known), chunk)
                options.append(known.get(form) or known.get(form.lower(), []))
                chunk = chunk[len(form) :]
        readings = ["".join(stems) for stems in islice(product(*options), MOST_READINGS) if stems]
        return [_hash(reading) for reading in [*readings, f"{text.lower()}\0verb"]]


def _hash(text: str) -> int:
    key = 0
    for letter in text:
        key = (key * HASH_BASE + ord(letter)) % 2**64
    return key


class Terms(Part):
    """Every candidate, in order of key."""

    corpus: Corpus

    def rows(self, keys: Iterable[int]) -> list[int]:
        """Return the rows of those keys that have one."""
        wanted = np.fromiter(keys, np.uint64)
        rows = np.searchsorted(self.keys, wanted)
        inside = rows < len(self.keys)
        found: list[int] = rows[inside][self.keys[rows[inside]] == wanted[inside]].tolist()
        return found

    def span(self, row: int) -> tuple[int, int]:
        return int(self.starts[row]), int(self.lengths[row])

    def text(self, row: int) -> str:
        return self.corpus.text(*self.span(row))

    @cached_property
    def verbs(self) -> np.ndarray:
        verbs: np.ndarray = self.keys == self.corpus.verb_keys[self.corpus.words[self.starts]]
        return verbs

    def evidence(self, name: str) -> np.ndarray:
        if f"evidence_{name}" not in self.blobs:
            return np.broadcast_to(0, len(self.keys))
        column: np.ndarray = getattr(self, f"evidence_{name}")
        return column

    def occurrences(self, rows: list[int]) -> np.ndarray:
        """Return the occurrences of some terms, term by term in the order of the table."""
        wanted = np.zeros(len(self.keys), bool)
        wanted[rows] = True
        found = np.flatnonzero(wanted[self.occurrence_terms])
        return found[np.argsort(self.occurrence_terms[found], kind="stable")]


def term_id(key: int) -> str:
    """Return the id under which a term was published."""
    return f"t{key:016x}"
