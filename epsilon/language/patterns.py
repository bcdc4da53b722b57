"""Every span whose categories fit the language's pattern for a term."""

import re

import numpy as np

from epsilon.language.base import Language
from epsilon.text.category import LETTERS, Category, among
from epsilon.text.corpus import Corpus
from epsilon.text.terms import Terms
from epsilon.text.types import Ints, Mask

LONGEST_CANDIDATE = 6
_ALWAYS_ALONE = (Category.ADJECTIVE, Category.VERB, Category.CODE)
"""Lone words of these categories get rows in any language, for Classify to use."""


def candidate_spans(corpus: Corpus, language: Language) -> tuple[Ints, Ints]:
    """Return starts and lengths, shortest first. Each distinct sequence is matched once."""
    pattern = re.compile(language.term_pattern)
    letters = [letter for letter in LETTERS if letter in language.term_pattern]
    digits = np.array([letters.index(x) if x in letters else -1 for x in LETTERS], np.int8)
    token_digits = np.append(digits[corpus.token_categories], np.int8(-1))
    continues = (token_digits >= 0) & ~corpus.opens_sentence & _agreeing(corpus)

    alone = [bool(pattern.fullmatch(x)) or c in _ALWAYS_ALONE for c, x in enumerate(LETTERS)]
    found = [np.flatnonzero(np.array(alone)[corpus.token_categories]).astype(np.int32)]
    starts = np.flatnonzero(token_digits >= 0).astype(np.int32)
    codes = token_digits[starts].astype(np.int32)
    for length in range(2, LONGEST_CANDIDATE + 1):
        going = continues[starts + length - 1]
        starts = starts[going]
        codes = codes[going] * len(letters) + token_digits[starts + length - 1]
        counts = np.bincount(codes)
        seen = np.flatnonzero(counts)
        spelt = np.array(letters)[np.stack(np.unravel_index(seen, [len(letters)] * length), 1)]
        fits = np.zeros(len(counts), bool)
        fits[seen] = [bool(pattern.fullmatch("".join(row))) for row in spelt.tolist()]
        found.append(starts[fits[codes]])
    lengths = np.arange(1, LONGEST_CANDIDATE + 1, dtype=np.uint8)
    return np.concatenate(found), np.repeat(lengths, [len(part) for part in found])


def fit_pattern(corpus: Corpus, language: Language, terms: Terms, rows: Ints) -> Mask:
    """Return which terms `candidate_spans` would find, rather than a person or a later cycle."""
    pattern = re.compile(language.term_pattern)
    spans = zip(terms.starts[rows].tolist(), terms.lengths[rows].tolist(), strict=True)
    categories = (corpus.token_categories[start : start + n].tolist() for start, n in spans)
    spelt = ("".join(LETTERS[category] for category in some) for some in categories)
    fits = [len(s) == 1 or (len(s) <= LONGEST_CANDIDATE and pattern.fullmatch(s)) for s in spelt]
    named = terms.evidence("named")
    fitting: Mask = np.array(list(map(bool, fits)), bool) & (named is None or ~named[rows])
    return fitting


def _agreeing(corpus: Corpus) -> Mask:
    """Return whether each token, if it qualifies the noun before it, agrees with that noun."""
    agreeing = np.ones(len(corpus) + 1, bool)
    if corpus.head_first:
        bits = corpus.agreement[corpus.words]
        qualifies = among(corpus.token_categories[1:], Category.ADJECTIVE, Category.PARTICIPLE)
        # After "de" and a noun, an adjective may agree with the head instead.
        linked = np.append([False], corpus.token_categories[:-2] == Category.LINK)[: len(qualifies)]
        agreeing[1:-1] = ~qualifies | linked | ((bits[1:] & bits[:-1]) > 0)
    return agreeing
