"""Abbreviations that the text spells out: "tumor necrosis factor (TNF)", or the reverse."""

import re
from collections import Counter

import numpy as np

from epsilon.text.corpus import Corpus
from epsilon.text.hashing import as_keys
from epsilon.text.shapes import Shape
from epsilon.text.terms import Terms
from epsilon.text.types import Keys

LONGEST_ABBREVIATION = 10


def abbreviates(short: str, long: str) -> bool:
    """Tell whether a short form's letters come in order in a long one, and start its first word.

    After Schwartz and Hearst (2003), but most of the long form's words must give a letter.

    >>> abbreviates("TNFs", "tumor necrosis factor"), abbreviates("TNF", "the tumor factor")
    (True, False)
    """
    letters = re.sub(r"[\W_]|s$", "", short).lower()
    words = re.findall(r"[^\W_]+", long.lower())
    if not 2 <= len(letters) <= LONGEST_ABBREVIATION or 2 * len(letters) > len(long):
        return False
    rest = iter("".join(words))
    if not words or letters[0] != words[0][0] or not all(letter in rest for letter in letters):
        return False
    initials = Counter(word[0] for word in words if word != "of")
    ends = words[-1][0] in letters[1:] or len(words) == 1
    return ends and (initials & Counter(letters)).total() >= 0.66 * initials.total()


def long_forms(corpus: Corpus, terms: Terms) -> Keys:
    """Return, for each term that is a short form, the long form most often given for it."""
    edge = np.array([{"(": 1, "（": 1, ")": 2, "）": 2}.get(f, 0) for f in corpus.forms], np.uint8)
    brackets = np.append(edge[corpus.words], np.zeros(3, np.uint8))
    short = (corpus.shapes & (Shape.UPPER | Shape.MIXED) > 0) & (corpus.shapes & Shape.SYMBOL == 0)
    shorts = np.append(short[corpus.words], np.zeros(3, bool))
    inside = (brackets[:-2] == 1) & shorts[1:-1] & (brackets[2:] == 2)
    starts = terms.occurrence_starts
    ends = starts + terms.occurrence_lengths
    following = np.flatnonzero(brackets[ends] > 0)
    before = following[inside[ends[following]]]
    within = following[(brackets[ends[following]] == 2) & (brackets[starts[following] - 1] == 1)]
    within = within[shorts[starts[within] - 2]]
    longs = np.concatenate([before, within])
    tokens = np.concatenate([ends[before] + 1, starts[within] - 2])

    long_texts = corpus.texts(starts[longs], terms.occurrence_lengths[longs])
    short_words = corpus.words[tokens]
    pairs = zip(
        corpus.stem_hashes[short_words].tolist(),
        terms.keys[terms.occurrence_terms[longs]].tolist(),
        short_words.tolist(),
        long_texts,
        strict=True,
    )
    votes: Counter[tuple[int, int, int]] = Counter()
    for (short_key, long_key, word, text), count in Counter(pairs).items():
        if short_key != long_key and abbreviates(corpus.forms[word], text):
            excess = abs(len(re.split("[ -]", text)) - len(corpus.forms[word].rstrip("s")))
            votes[short_key, long_key, excess] += count
    ordered = sorted(votes, key=lambda vote: (votes[vote], -vote[2], vote))
    best = {short_key: long_key for short_key, long_key, _ in ordered}
    rows, found = terms.rows(best), np.zeros(len(terms), np.uint64)
    found[rows[rows >= 0]] = as_keys(best.values())[rows >= 0]
    return found
