"""The user's own picture of general language, in place of the one that ships."""

import json
from collections import Counter
from dataclasses import asdict, dataclass, replace

import numpy as np

from epsilon.language.base import Analysis, Language
from epsilon.text.category import PART_NAMES, Category
from epsilon.text.corpus import Corpus
from epsilon.text.tokens import Tokens


@dataclass(frozen=True)
class Reference:
    name: str
    tagged: bool
    shares: dict[str, float]
    """Relative frequencies by stem, or by "stem/part of speech" if tagged."""

    @staticmethod
    def of_corpus(name: str, corpus: Corpus) -> "Reference":
        counts: Counter[str] = Counter()
        words = zip(corpus.stems, corpus.categories.tolist(), corpus.counts.tolist(), strict=True)
        for stem, category, count in words:
            if category != Category.PUNCTUATION:
                counts[f"{stem}/{PART_NAMES[category]}"] += count
        return Reference(name, True, {word: n / corpus.word_total for word, n in counts.items()})

    @staticmethod
    def of_list(name: str, counts: dict[str, float], language: Language) -> "Reference":
        """Take words with counts or frequencies on any scale. Plurals join listed singulars."""
        folded = {word.lower() for word in counts}
        total = sum(counts.values())
        shares: dict[str, float] = {}
        for word, count in counts.items():
            guesses = language.guess_stems(word)
            stem = min((g for g in guesses if g in folded), key=len, default=guesses[0])
            shares[stem] = shares.get(stem, 0) + count / total
        return Reference(name, False, shares)

    def revise(self, tokens: Tokens, analysis: Analysis) -> Analysis:
        """Return an analysis with this reference's frequencies."""
        words = analysis.stems
        if self.tagged:
            pairs = zip(words, analysis.categories.tolist(), strict=True)
            words = [f"{stem}/{PART_NAMES[category]}" for stem, category in pairs]
        frequencies = np.array([self.shares.get(word, 0) for word in words], np.float32)
        return replace(analysis, frequencies=frequencies)

    def to_bytes(self) -> bytes:
        return json.dumps(asdict(self), sort_keys=True).encode()

    @staticmethod
    def from_bytes(data: bytes) -> "Reference":
        return Reference(**json.loads(data))
