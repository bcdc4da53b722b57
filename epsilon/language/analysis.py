"""The steps of analysing a vocabulary that are the same in every language."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from unicodedata import category as unicode_category

import numpy as np

from epsilon.language.base import Analysis
from epsilon.language.cutting import Numbering
from epsilon.language.shapes import HYPHENS, is_code, is_plain, is_symbol
from epsilon.language.word_lists import EVERY_LANGUAGE, WordLists
from epsilon.text.category import NOUNS, Category, among
from epsilon.text.types import Floats, Ints

ANY_AGREEMENT = 0xFF
MOST_GUESSES = 64
"""Guesses multiply with each hyphen, and the last are hardly ever right."""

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


Exceptions = Mapping[str, Mapping[Category, Category]]
"""For some words, the category that is meant by the one that their tag gives."""


def exceptions(*rows: tuple[Iterable[str], Sequence[Category], Category]) -> Exceptions:
    """Build exceptions from rows of: words, the categories they are tagged with, the one meant."""
    table: dict[str, dict[Category, Category]] = {}
    for words, tagged, meant in rows:
        for word in words:
            table.setdefault(word, {}).update(dict.fromkeys(tagged, meant))
    return table


def universal_symbol_tag(form: str) -> str:
    return "PUNCT" if unicode_category(form[0])[0] == "P" and form not in "%#&*@" else "SYM"


def fold(form: str) -> str:
    return form.lower().replace("’", "'")


def stem_parts(form: str) -> list[str]:
    """Return the parts of a word between its hyphens, or none if it must stay as it is."""
    if form.isalnum():
        return [form]
    return [part for part in _HYPHEN.split(form) if part] if is_plain(form) else []


@dataclass(frozen=True)
class Vocabulary:
    """A corpus's words, and the parts that they are made of."""

    forms: Sequence[str]
    tags: Sequence[str]
    counts: Ints
    folded: list[str]
    """Per word. Code and punctuation keep their case."""
    unusual: dict[str, list[str]]
    """The `stem_parts` of each form that has more in it than letters and digits."""

    @staticmethod
    def of(forms: Sequence[str], tags: Sequence[str], counts: Ints) -> "Vocabulary":
        unusual = {form: stem_parts(form) for form in forms if not form.isalnum()}
        folded = [fold(form) if unusual.get(form, True) else form for form in forms]
        return Vocabulary(forms, tags, np.asarray(counts), folded, unusual)

    @cached_property
    def parts(self) -> Counter[str]:
        """How often each simple word occurs, alone or between hyphens, in each of its cases."""
        found: dict[str, int] = {}
        for form, count in zip(self.forms, self.counts.tolist(), strict=True):
            for part in self.unusual.get(form, (form,)):
                found[part] = found.get(part, 0) + count
        return Counter(found)

    @cached_property
    def part_words(self) -> list[str]:
        """The distinct parts, folded."""
        return list(dict.fromkeys(map(fold, self.parts)))

    def categories(self, by_tag: Mapping[str, Category], by_word: Exceptions) -> Ints:
        """Return each word's category from its tag, its spelling and the language's exceptions."""
        found = [by_tag.get(tag, Category.OTHER) for tag in self.tags]
        for number, (form, word) in enumerate(zip(self.forms, self.folded, strict=True)):
            tagged = found[number]
            if word in by_word and tagged in by_word[word]:
                found[number] = by_word[word][tagged]
            elif self.unusual.get(form, True):
                continue
            elif tagged in NOUNS or is_code(form):
                found[number] = Category.CODE
            elif tagged != Category.CONJUNCTION and is_symbol(form):
                found[number] = Category.PUNCTUATION
        return np.array(found, np.uint8)

    def with_participles(
        self, categories: Ints, gerunds: tuple[str, ...], participles: tuple[str, ...]
    ) -> Ints:
        """Tell these from other verbs by their endings, as universal tags do not."""
        found = categories.copy()
        for number in np.flatnonzero(categories == Category.VERB).tolist():
            word = self.folded[number] if self.tags[number] == "VERB" else ""
            if word.endswith(gerunds):
                found[number] = Category.GERUND
            elif word.endswith(participles):
                found[number] = Category.PARTICIPLE
        return found

    def favour_nouns(self, categories: Ints) -> Ints:
        """Take a verb for a noun if its form is mostly a noun in this corpus."""
        forms = Numbering().number(self.folded)
        nouns = np.bincount(forms, self.counts * among(categories, *NOUNS))
        mostly = (2 * nouns > np.bincount(forms, self.counts))[forms]
        verbs = among(categories, Category.VERB, Category.GERUND)
        return np.where(mostly & verbs, Category.NOUN, categories).astype(np.uint8)

    def stems(self, stem_of: Mapping[str, str]) -> list[str]:
        """Return each word's stem, given those of the `part_words`."""
        joined = {
            form: "".join([stem_of[fold(part)] for part in parts]) if parts else form
            for form, parts in self.unusual.items()
        }
        pairs = zip(self.forms, self.folded, strict=True)
        return [joined.get(form) or stem_of[word] for form, word in pairs]


def uninflected(lemmas: list[str], stems: list[str], categories: Ints, shares: Floats) -> Analysis:
    """Return an analysis in which no word is plural and all words agree."""
    agreement = np.full(len(stems), ANY_AGREEMENT, np.uint8)
    return Analysis(lemmas, stems, categories, np.zeros(len(stems), bool), agreement, shares)


def guess_stems(form: str, guess: Callable[[str], list[str]]) -> list[str]:
    """Combine the guesses for each part of a form, likeliest first."""
    stems = [""]
    for part in stem_parts(form):
        stems = [stem + ending for stem in stems for ending in guess(part)][:MOST_GUESSES]
    return list(dict.fromkeys([*filter(None, stems)] or [form]))


ENGLISH_GRAMMAR_WORDS = WordLists(EVERY_LANGUAGE, "foreign")["english"]
