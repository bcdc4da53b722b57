"""The steps of analysing a vocabulary that are the same in every language."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from epsilon.language.cutting import Numbering
from epsilon.language.shapes import HYPHENS, is_code, is_plain, is_symbol
from epsilon.text.category import NOUNS, Category, among
from epsilon.text.types import Floats, Ints

ANY_AGREEMENT = 0xFF

UNIVERSAL = {
    "NOUN": Category.NOUN,
    "PROPN": Category.NAME,
    "ADJ": Category.ADJECTIVE,
    "VERB": Category.VERB,
    "ADV": Category.ADVERB,
    "ADP": Category.PREPOSITION,
    "DET": Category.DETERMINER,
    "CCONJ": Category.CONJUNCTION,
    "PRON": Category.PRONOUN,
    "NUM": Category.NUMBER,
    "PUNCT": Category.PUNCTUATION,
    "SYM": Category.PUNCTUATION,
}
UNIVERSAL_COMPATIBLE = (frozenset({"NOUN", "PROPN"}),)

_HYPHEN = re.compile(f"[{re.escape(HYPHENS)}]+")


def fold(form: str) -> str:
    return form.lower().replace("’", "'")


def stem_parts(form: str) -> list[str]:
    """Return the parts of a word between its hyphens, or none if it must stay as it is."""
    if form.isalnum():
        return [form]
    return [part for part in _HYPHEN.split(form) if part] if is_plain(form) else []


@dataclass(frozen=True)
class Vocabulary:
    """A corpus's words, with the distinct forms that they share."""

    forms: Sequence[str]
    tags: Sequence[str]
    counts: Ints
    folded: list[str]
    """Per word. Code and punctuation keep their case."""
    parts: dict[str, list[str]]
    """Per distinct form, its `stem_parts`."""

    @staticmethod
    def of(forms: Sequence[str], tags: Sequence[str], counts: Ints) -> "Vocabulary":
        parts = {form: stem_parts(form) for form in dict.fromkeys(forms)}
        folded = [fold(form) if parts[form] else form for form in forms]
        return Vocabulary(forms, tags, np.asarray(counts), folded, parts)

    def categories(
        self, by_tag: Mapping[str, Category], by_word: Mapping[tuple[str, Category], Category]
    ) -> Ints:
        """Return each word's category from its tag, its spelling and the language's exceptions."""
        found = [by_tag.get(tag, Category.OTHER) for tag in self.tags]
        exceptional = {word for word, _ in by_word}
        for number, (form, word) in enumerate(zip(self.forms, self.folded, strict=True)):
            if word in exceptional:
                found[number] = by_word.get((word, found[number]), found[number])
            elif self.parts[form]:
                continue
            elif found[number] in NOUNS or is_code(form):
                found[number] = Category.CODE
            elif is_symbol(form) and found[number] == Category.ADJECTIVE:
                found[number] = Category.PUNCTUATION
        return np.array(found, np.uint8)

    def favour_nouns(self, categories: Ints) -> Ints:
        """Take a verb for a noun if its form is mostly a noun in this corpus."""
        forms = Numbering().number(self.folded)
        nouns = np.bincount(forms, self.counts * among(categories, *NOUNS))
        mostly = (2 * nouns > np.bincount(forms, self.counts))[forms]
        verbs = among(categories, Category.VERB, Category.GERUND)
        return np.where(mostly & verbs, Category.NOUN, categories).astype(np.uint8)

    def stems(self, stem: Callable[[str], str]) -> list[str]:
        """Return each word's stem, given how to stem one part of a word."""
        stems = {form: "".join(map(stem, parts)) or form for form, parts in self.parts.items()}
        return [stems[form] for form in self.forms]


def shares(stems: Sequence[str], frequencies: Mapping[str, float]) -> Floats:
    return np.array([frequencies.get(stem, 0.0) for stem in stems], np.float32)


def guess_stems(form: str, guess: Callable[[str], list[str]]) -> list[str]:
    """Combine the guesses for each part of a form, likeliest first."""
    stems = [""]
    for part in stem_parts(form):
        stems = [stem + ending for stem in stems for ending in guess(part)][:MOST_GUESSES]
    return list(dict.fromkeys([*filter(None, stems)] or [form]))


MOST_GUESSES = 64
"""Guesses multiply with each hyphen, and the last are hardly ever right."""
