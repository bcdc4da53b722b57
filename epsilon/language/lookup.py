"""From what a person types to the terms and places in a corpus that it names."""

import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, cached_property
from itertools import islice, product

import numpy as np

from epsilon.language.base import Language
from epsilon.text.arrays import find
from epsilon.text.category import CONTENT, Category, among
from epsilon.text.corpus import Corpus
from epsilon.text.hashing import hash_strings, verb_keys
from epsilon.text.terms import Terms, tabulate
from epsilon.text.types import Ints

LONGEST_TERM = 16
"""In tokens. Far above any real term; it bounds the search for one."""
LONGEST_SPELLING = 300
SEARCHES_KEPT = 4
MOST_READINGS = 32
"""Each unseen word may have several stems, and their combinations multiply."""


def _chunks(text: str) -> list[str]:
    return unicodedata.normalize("NFC", text[:LONGEST_SPELLING]).split()


class Lookup:
    def __init__(
        self, corpus: Corpus, language: Language, named: Callable[[], Mapping[str, str]] = dict
    ) -> None:
        """`named` gives the term that each verdict's text was taken for, by any stemmer."""
        self._named = cache(named)
        self._corpus = corpus
        self._language = language
        self._keys: dict[tuple[str, bool], list[int]] = {}
        self._words: dict[str, list[int]] = {}
        self.readings = cache(self._readings)
        """Gives the stems, run together, that a spelling may stand for, likeliest first."""
        self._found: dict[tuple[str, ...], Terms] = {}
        self._extended: tuple[Terms, tuple[str, ...], Terms] | None = None

    @cached_property
    def _stems(self) -> frozenset[str]:
        return frozenset(self._corpus.stems)

    def _look_up(self, texts: Iterable[str]) -> None:
        """Find the words of many spellings in each case at once, which is far quicker."""
        chunks = {chunk for text in texts for chunk in _chunks(text)}
        cases = {form for c in chunks for form in (c, c.lower(), c.upper(), c.capitalize())}
        if forms := [form for form in cases if form not in self._words]:
            self._words |= zip(forms, self._corpus.words_of_forms(forms), strict=True)

    def _words_of(self, form: str) -> list[int]:
        return self._words[form] if form in self._words else self._corpus.words_spelt(form)

    def _readings(self, text: str) -> list[str]:
        chunks = _chunks(text)
        options = product(*(self._stems_of(chunk, len(chunks) > 1) for chunk in chunks))
        readings = ["".join(stems) for stems in islice(options, MOST_READINGS)]
        if not self._corpus.phrase_stems:
            return readings
        exact, alike = self._phrases
        own = [exact[key]] if (key := self._corpus.separator.join(chunks)) in exact else []
        return [*own, *readings, *(alike[reading] for reading in readings if reading in alike)]

    @cached_property
    def _phrases(self) -> tuple[dict[str, str], dict[str, str]]:
        """The stems that the specialist gave phrases: by their text, and by their words' stems."""
        exact, alike = {}, {}
        for phrase, stem in self._corpus.phrase_stems.items():
            forms = phrase.split("\t")
            exact[self._corpus.separator.join(forms)] = stem
            alike["".join(self._stems_of(form, False)[0] for form in forms)] = stem
        return exact, alike

    def _stems_of(self, chunk: str, in_phrase: bool) -> list[str]:
        """Return the stems of a word as it is typed, and only then those of its other cases."""
        if chunk.startswith("-"):  # A flag's case is its meaning.
            return self._spelt(chunk) or self._guessed(chunk)
        own, small = self._spelt(chunk), self._spelt(chunk.lower())
        if not own and chunk.isupper() and self._is_function_word(chunk.lower()):
            # In a corpus without the acronym, "IT" or "WHO" names nothing.
            return [chunk, *small] if in_phrase else [chunk]
        found = own or small
        if found and not in_phrase:
            return found
        others = [*small, *self._spelt(chunk.upper()), *self._spelt(chunk.capitalize())]
        return list(dict.fromkeys([*found, *others] if found else self._guessed(chunk, others)))

    def _spelt(self, form: str) -> list[str]:
        """Return the stems that a form has in the corpus, that of a name or an acronym first."""
        stems = {self._corpus.stems[word] for word in self._words_of(form)}
        return sorted(stems, key=lambda stem: (stem == stem.lower(), stem))

    def _is_function_word(self, form: str) -> bool:
        words = self._words_of(form)
        content = among(self._corpus.categories[words], *CONTENT, Category.NUMBER)
        return bool(2 * self._corpus.counts[words] @ content < self._corpus.counts[words].sum())

    def _guessed(self, chunk: str, others: Sequence[str] = ()) -> list[str]:
        guesses = [*others, *self._language.guess_stems(chunk)]
        return sorted(guesses, key=lambda guess: guess not in self._stems)

    def keys(self, text: str, verb: bool = False) -> list[int]:
        """Return the keys that a spelling may have, likeliest first, a verb's last."""
        self._find_keys([(text, verb)])
        return self._keys[text, verb]

    def _find_keys(self, spellings: Iterable[tuple[str, bool]]) -> None:
        new = [spelling for spelling in dict.fromkeys(spellings) if spelling not in self._keys]
        if not new:
            return
        self._look_up(text for text, _ in new)
        named = self._named()
        forms = [() if verb else dict.fromkeys([text, named.get(text, text)]) for text, verb in new]
        readings = [[r for form in some for r in self.readings(form)] for some in forms]
        keys = iter(hash_strings([reading for some in readings for reading in some])[0].tolist())
        lemmas = verb_keys([text.strip().lower() for text, _ in new]).tolist()
        for (text, verb), some, lemma in zip(new, readings, lemmas, strict=True):
            alone = [self._verb_key(text.strip()) or lemma] if len(text.split()) == 1 else []
            self._keys[text, verb] = [*islice(keys, len(some)), *alone]

    def _verb_key(self, form: str) -> int:
        corpus = self._corpus
        verbs = (word for word in self._words_of(form) if corpus.categories[word] == Category.VERB)
        return next((int(corpus.verb_keys[word]) for word in verbs), 0)

    def rows(self, terms: Terms, spellings: Sequence[tuple[str, bool]]) -> list[int]:
        """Return the row that each (text, is a verb) names, or -1."""
        self._find_keys(spellings)
        options = [self._keys[spelling] for spelling in spellings]
        found = iter(terms.rows(key for keys in options for key in keys).tolist())
        answers = [[row for row in islice(found, len(keys)) if row >= 0] for keys in options]
        return [rows[0] if rows else -1 for rows in answers]

    def keys_in(self, terms: Terms, spellings: Sequence[tuple[str, bool]]) -> list[int]:
        """Return the key of the row that each spelling names, or else its likeliest."""
        pairs = zip(self.rows(terms, spellings), spellings, strict=True)
        return [int(terms.keys[row]) if row >= 0 else self.keys(*given)[0] for row, given in pairs]

    def search(self, texts: Sequence[str]) -> Terms:
        """Return a table of those spellings that occur, whatever their tags."""
        wanted = tuple(sorted(set(texts)))
        if wanted not in self._found:
            starts, lengths = self._spans([r for text in wanted for r in self.readings(text)])
            keys = self._corpus.keys(starts, lengths)
            table = tabulate(self._corpus, starts, lengths, keys)
            recent = dict(list(self._found.items())[-SEARCHES_KEPT:])
            self._found = recent | {wanted: table.with_evidence(named=np.ones(len(table), bool))}
        return self._found[wanted]

    def _spans(self, readings: list[str]) -> tuple[Ints, Ints]:
        corpus = self._corpus
        whole = np.unique(hash_strings(readings)[0])
        _, alike = self._phrases
        sought = [*readings, *(own for own, stem in alike.items() if stem in readings)]
        beginnings = {reading[: end + 1] for reading in sought for end in range(len(reading))}
        prefixes = np.unique(hash_strings(list(beginnings))[0])
        starts = np.flatnonzero((find(prefixes, corpus.stem_hashes) >= 0)[corpus.words])
        found = []
        for length in range(1, LONGEST_TERM + 1):
            lengths = np.full(len(starts), length)
            keys = corpus.stem_keys(starts, lengths)
            own = corpus.keys(starts, lengths) if corpus.phrase_stems else keys
            found.append(starts[find(whole, own) >= 0])
            starts = starts[(find(prefixes, keys) >= 0) & ~corpus.opens_sentence[starts + length]]
        lengths = np.repeat(np.arange(1, LONGEST_TERM + 1), [len(part) for part in found])
        return np.concatenate(found), lengths

    def including(self, terms: Terms, texts: Sequence[str]) -> Terms:
        """Return the table with a row for each of the spellings that occurs in the corpus."""
        rows = self.rows(terms, [(text, False) for text in texts])
        missing = tuple(sorted({text for text, row in zip(texts, rows, strict=True) if row < 0}))
        if not missing:
            return terms
        cached = self._extended
        if cached is None or cached[0] is not terms or cached[1] != missing:
            cached = self._extended = terms, missing, terms.extended(self.search(missing))
        return cached[2]
