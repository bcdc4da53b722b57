"""Evidence from what a term is made of. Each method gives one family of it."""

import re

import numpy as np

from epsilon.knowledge.state import State
from epsilon.text.arrays import ranges
from epsilon.text.hashing import combine, hash_strings
from epsilon.text.surroundings import Sightings
from epsilon.text.types import Ints

RARE = 7e-7
"""Affixes tell what a rare word is ("-ase", "-mycin"), but nothing of a common one."""
LONGEST = 60
_PART = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\d_A-Z]+")
_OUTLINE = str.maketrans(
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789", "A" * 26 + "a" * 26 + "9" * 10
)
_RUN = re.compile(r"(.)\1+")


class Spellings:
    def __init__(self, state: State, rows: Ints) -> None:
        self._corpus = corpus = state.corpus
        starts, self._lengths = state.terms.spans(rows)
        self.heads = corpus.head_words(starts, self._lengths)
        self._scores = state.terms.priors[rows]
        self._texts = corpus.texts(starts, self._lengths)
        self._rare = corpus.frequencies[self.heads] < RARE
        pairs = zip(self.heads.tolist(), self._rare.tolist(), strict=True)
        self._rare_stems = [corpus.stems[word].lower() * rare for word, rare in pairs]

    @staticmethod
    def _several(pieces: list[list[str]]) -> Sightings:
        owners = np.repeat(np.arange(len(pieces)), list(map(len, pieces)))
        return Sightings(owners, hash_strings([piece for some in pieces for piece in some])[0])

    def parts(self) -> Sightings:
        """Its words, also those inside "ListView" or "max_depth"."""
        return self._several([" ".join(_PART.findall(t)).lower().split() for t in self._texts])

    def last_part(self) -> Sightings:
        forms = (self._corpus.forms[word] for word in self.heads.tolist())
        return self._several(
            [[p.lower().rstrip("s") for p in _PART.findall(f)[-1:]] for f in forms]
        )

    def letters(self) -> Sightings:
        """Each run of four letters, which finds "glob" in "haemoglobin" and "myoglobin"."""
        texts = [f"^{text.lower()[:LONGEST]}$" for text in self._texts]
        lengths = np.array([len(text) for text in texts])
        codes = np.frombuffer("".join(texts).encode("utf-32-le", "surrogatepass"), np.uint32)
        places = ranges(np.cumsum(lengths) - lengths, lengths - 3)
        features = combine(*(codes[places + offset] for offset in range(4)))
        return Sightings(np.repeat(np.arange(len(texts)), lengths - 3), features)

    def ending(self) -> Sightings:
        stems = self._rare_stems
        return self._several([[s[-n:] for n in (2, 3, 4, 5) if len(s) > n + 1] for s in stems])

    def beginning(self) -> Sightings:
        return self._several([[s[:n] for n in (3, 4, 5) if len(s) >= n] for s in self._rare_stems])

    def outline(self) -> Sightings:
        """Its capitals, digits and signs: "AA-9" for "IL-2"."""
        forms = (self._corpus.forms[word].translate(_OUTLINE) for word in self.heads.tolist())
        return self._several([[_RUN.sub(r"\1\1", form)] for form in forms])

    def shape(self) -> Sightings:
        features = combine(self._corpus.shapes[self.heads], self._rare, self._lengths > 1)
        return Sightings(np.arange(len(features)), features)

    def general_frequency(self) -> Sightings:
        """How well known its head is: "Firefox" is, "NSString" is not."""
        zipf = np.log10(self._corpus.frequencies[self.heads] + 1e-9) + 9
        features = combine(self._corpus.shapes[self.heads] & 7, zipf.round().astype(int))
        return Sightings(np.arange(len(features)), features)

    def term_score(self) -> Sightings:
        """Its score as a term, roughly, which keeps non-terms to themselves."""
        features = combine((self._scores * 4).astype(int), self._lengths > 1)
        return Sightings(np.arange(len(features)), features)
