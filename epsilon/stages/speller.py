"""From what a person types to the terms and places in a corpus that it names."""

import unicodedata
from collections.abc import Sequence
from functools import cached_property
from itertools import islice, product

import numpy as np

from epsilon.language.base import Language
from epsilon.text.arrays import find
from epsilon.text.category import Category
from epsilon.text.corpus import Corpus
from epsilon.text.hashing import hash_strings
from epsilon.text.terms import Terms, tabulate
from epsilon.text.types import Ints, Keys

LONGEST_TERM = 16
"""In tokens. Far above any real term; it bounds the search for one."""
LONGEST_SPELLING = 300
MOST_READINGS = 32
"""Each unseen word may have several stems, and their combinations multiply."""
_VERB_MARK = "\0verb"


def verb_keys(lemmas: Sequence[str]) -> Keys:
    hashes, _ = hash_strings(lemmas)
    mark, shift = hash_strings([_VERB_MARK])
    keys: Keys = hashes * shift + mark
    return keys


class Speller:
    def __init__(self, corpus: Corpus, language: Language) -> None:
        self._corpus = corpus
        self._language = language
        self._keys: dict[tuple[str, bool], list[int]] = {}
        self._found: dict[tuple[str, ...], Terms] = {}
        self._extended: tuple[Terms, tuple[str, ...], Terms] | None = None

    @cached_property
    def _stems(self) -> Keys:
        return np.sort(self._corpus.stem_hashes)

    def readings(self, text: str) -> list[str]:
        """Return the stems, run together, that a spelling may stand for, likeliest first."""
        chunks = unicodedata.normalize("NFC", text[:LONGEST_SPELLING]).split()
        options = product(*map(self._stems_of, chunks))
        return ["".join(stems) for stems in islice(options, MOST_READINGS)]

    def _stems_of(self, chunk: str) -> list[str]:
        corpus = self._corpus
        # A flag's case is its meaning.
        for form in (chunk,) if chunk.startswith("-") else (chunk, chunk.lower()):
            if words := corpus.words_spelt(form):
                return [corpus.stems[words[0]]]
        guesses = self._language.guess_stems(chunk)
        unseen = (find(self._stems, hash_strings(guesses)[0]) < 0).tolist()
        return [guess for _, guess in sorted(zip(unseen, guesses, strict=True), key=lambda p: p[0])]

    def keys(self, text: str, verb: bool = False) -> list[int]:
        """Return the keys that a spelling may have, likeliest first, a verb's last."""
        if (text, verb) not in self._keys:
            keys = [] if verb else hash_strings(self.readings(text))[0].tolist()
            if len(text.split()) == 1:
                keys.append(self._verb_key(text.strip()))
            self._keys[text, verb] = keys
        return self._keys[text, verb]

    def _verb_key(self, form: str) -> int:
        corpus = self._corpus
        for word in corpus.words_spelt(form):
            if corpus.categories[word] == Category.VERB:
                return int(corpus.verb_keys[word])
        return int(verb_keys([form.lower()])[0])

    def rows(self, terms: Terms, spellings: Sequence[tuple[str, bool]]) -> list[int]:
        """Return the row that each (text, is a verb) names, or -1."""
        options = [self.keys(*spelling) for spelling in spellings]
        found = iter(terms.rows(key for keys in options for key in keys).tolist())
        answers = [[row for row in islice(found, len(keys)) if row >= 0] for keys in options]
        return [rows[0] if rows else -1 for rows in answers]

    def search(self, texts: Sequence[str]) -> Terms:
        """Return a table of those spellings that occur, whatever their tags."""
        wanted = tuple(sorted(set(texts)))
        if wanted not in self._found:
            starts, lengths = self._spans([r for text in wanted for r in self.readings(text)])
            keys = self._corpus.keys(starts, lengths)
            table = tabulate(self._corpus, starts, lengths, keys)
            self._found = {wanted: table.with_evidence(named=np.ones(len(table), bool))}
        return self._found[wanted]

    def _spans(self, readings: list[str]) -> tuple[Ints, Ints]:
        corpus = self._corpus
        whole = np.unique(hash_strings(readings)[0])
        beginnings = {reading[: end + 1] for reading in readings for end in range(len(reading))}
        prefixes = np.unique(hash_strings(list(beginnings))[0])
        starts = np.flatnonzero((find(prefixes, corpus.stem_hashes) >= 0)[corpus.words])
        found = []
        for length in range(1, LONGEST_TERM + 1):
            keys = corpus.keys(starts, np.full(len(starts), length))
            found.append(starts[find(whole, keys) >= 0])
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
