"""Where groups of short phrases stand in a corpus, found in one pass."""

from collections.abc import Sequence

import numpy as np

from epsilon.text.arrays import find
from epsilon.text.corpus import Corpus
from epsilon.text.types import Ints

Group = Sequence[Sequence[str]]
"""Phrases, as their words in small letters."""


def cue_groups(corpus: Corpus, groups: Sequence[Group], direction: int) -> Ints:
    """Return, per token, the group of the longest cue that starts (1) or ends (-1) there.

    Groups count from 1. The array has one more item, a 0, for the token `NOWHERE`.
    """
    cues = {tuple(cue[::direction]): n for n, group in enumerate(groups, 1) for cue in group if cue}
    numbers = {word: n for n, word in enumerate(sorted({w for cue in cues for w in cue}), 1)}
    by_word = np.zeros(len(corpus.counts), np.int16)
    cases = [(n, form) for word, n in numbers.items() for form in (word, word.capitalize())]
    for (number, _), words in zip(cases, corpus.words_of_forms([f for _, f in cases]), strict=True):
        by_word[words] = number
    digits, base = by_word[corpus.words], len(numbers) + 1
    found = np.zeros(len(corpus) + 1, np.uint8)
    opens = np.isin(np.arange(base), [numbers[cue[0]] for cue in cues])
    firsts = np.flatnonzero(opens[digits])
    codes = np.zeros(len(firsts), np.int64)
    for length in range(1, max(map(len, cues), default=0) + 1):
        here = firsts + direction * (length - 1)
        codes = codes * base + digits[here]
        whole: dict[int, int] = {}
        for cue, group in cues.items():
            if len(cue) >= length:
                code = sum(numbers[w] * base**n for n, w in enumerate(cue[length - 1 :: -1]))
                whole[code] = group if len(cue) == length else whole.get(code, 0)
        known = np.array(sorted(whole))
        places = find(known, codes)
        firsts, codes, here = firsts[places >= 0], codes[places >= 0], here[places >= 0]
        ended = np.array([whole[code] for code in known.tolist()], np.uint8)[places[places >= 0]]
        found[firsts[ended > 0]] = ended[ended > 0]
        going = ~corpus.opens_sentence[here + (direction > 0)]
        firsts, codes = firsts[going], codes[going]
    return found
