"""Names, dates and quantities, and what each partitive measures."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from epsilon.analysis.parsed import Parsed, where
from epsilon.analysis.words import listed
from epsilon.text.category import Category
from epsilon.text.phrases import NOWHERE
from epsilon.text.syntax import KINDS
from epsilon.text.types import Ints

UNITS = ("date", "quantity", "person", "organization", "place", "name", "term")
"""Of two units that are equally long and overlap, the one of the earlier type is kept."""
LONGEST_PARTITIVE = 3
"""In measures of measures: "half of a bucket of sand"."""

_DATE = re.compile(r"(?:W,?)?(?:Do?M(?:,?Y|[DN](?!n))?|MD(?:,?Y)?|M[,o]?Y|I|m)|W|y|[DT]C|T")
"""Over a letter for each word: see `_date_letters`."""
_NUMERALS = {
    "N": r"\d\d",
    "D": r"(?:[012]?\d|3[01])(?:st|nd|rd|th)?",
    "Y": r"(?:1[0-9]|20)\d\d(?:s|[-–]\d{2,4})?",
    "I": r"\d{4}-\d\d-\d\d|\d\d?([/.-])\d\d?\1(?:19|20)\d\d|\d\d?/\d\d?/\d\d",
    "T": r"(?:[01]?\d|2[0-3]):[0-5]\d(?::\d\d)?(?:[ap]m)?",
}
_NUMBER = re.compile(r"-?\d[\d.,]*")
_AMOUNT = re.compile(r"\d[\d.,]*(\D+)")


@dataclass(frozen=True)
class Spans:
    firsts: Ints
    lasts: Ints
    types: Ints
    """Places in `UNITS`."""

    @staticmethod
    def of(firsts: Ints, lasts: Ints, unit: str) -> "Spans":
        return Spans(firsts, lasts, np.full(len(firsts), UNITS.index(unit)))


def measured(parsed: Parsed, partitives: Mapping[str, bool]) -> Ints:
    """Return what each word measures out, as "buckets" does "sand", or `NOWHERE`."""
    linked = parsed.has(parsed.related("case") & parsed.spelt(["of"]))
    contents = parsed.child(parsed.related("nmod") & linked & (parsed.places > parsed.heads))
    known = dict.fromkeys(listed(parsed, "partitives", "measures"), True) | dict(partitives)
    nouns = parsed.lemma_in([noun for noun in known if known[noun]])
    counted = parsed.has(parsed.related("nummod") | parsed.spelt(["a", "an", "several", "many"]))
    # "The number of files" is a number, and "the 90 days of the trial" are days.
    counted |= parsed.tagged("NNS") | parsed.spelt(["half", "plenty"])
    counted &= ~parsed.has(parsed.related("det") & parsed.spelt(["the"]))
    counted |= parsed.spelt(["majority"])
    sharing = parsed.of_part("NUM") | parsed.spelt(listed(parsed, "quantifiers"))
    found = where((nouns & counted | sharing) & ~parsed.of_part("NUM")[contents], contents)
    for _ in range(LONGEST_PARTITIVE):
        found = np.where(found[found] == NOWHERE, found, found[found])
    return found


def names(parsed: Parsed) -> Spans:
    """Return each run of proper nouns, with the "of" phrase of "Bank of England"."""
    proper = parsed.of_part("PROPN")
    inner = parsed.related("flat compound") & proper[parsed.heads] & parsed.of_part("PROPN ADJ NUM")
    inner |= parsed.related("amod") & proper[parsed.heads] & parsed.tagged("NNP NNPS")
    links = parsed.corpus.categories[parsed.words] == Category.LINK
    of = parsed.has(parsed.related("case") & links)
    joined = parsed.related("nmod") & proper & of & proper[parsed.heads]
    inner |= (
        joined & ~parsed.of_kind("person")[parsed.heads] & (abs(parsed.places - parsed.heads) <= 3)
    )
    firsts, lasts = parsed.extents(inner)
    heads = np.flatnonzero(proper & ~inner & ~parsed.of_kind("time") & ~parsed.related("nmod:desc"))
    types = np.array([UNITS.index(kind if kind in UNITS else "name") for kind in KINDS])
    return Spans(firsts[heads], lasts[heads], types[parsed.kinds[heads]])


def quantities(parsed: Parsed, contents: Ints) -> Spans:
    """Return each number with its unit, its currency or its partitive: "$5", "3 buckets"."""
    measures = listed(parsed, "measures", "currencies")
    units = parsed.lemma_in(measures) | parsed.spelt(measures)
    units |= (contents != NOWHERE) & parsed.of_part("NOUN")
    number = parsed.of_part("NUM") & parsed.related("nummod compound nmod conj")
    firsts, lasts = parsed.extents(number)
    fused = parsed.shaped(lambda form: (m := _AMOUNT.fullmatch(form)) and m[1] in measures)
    heads = np.flatnonzero(units & parsed.has(number & parsed.related("nummod")) | fused)
    # "37°C" is three tokens, whatever the tree makes of them.
    signs = np.flatnonzero(parsed.spelt(["°"]) & np.roll(parsed.shaped(_NUMBER.fullmatch), 1))
    signs = signs[parsed.sentence_of[signs - 1] == parsed.sentence_of[signs]]
    scale = parsed.spelt(["c", "f"])[signs + 1] & (
        parsed.sentence_of[signs + 1] == parsed.sentence_of[signs]
    )
    return Spans.of(
        np.append(firsts[heads], signs - 1), np.append(lasts[heads], signs + scale), "quantity"
    )


def dates(parsed: Parsed) -> Spans:
    letters = np.insert(_date_letters(parsed)[:-1], parsed.edges[1:], ord(" "))
    found = np.array([m.span() for m in _DATE.finditer(letters.tobytes().decode())], int)
    firsts, stops = found.reshape(-1, 2).T
    gaps = np.searchsorted(parsed.edges[1:] + np.arange(len(parsed.sentences)), firsts)
    return Spans.of(firsts - gaps, stops - gaps - 1, "date")


def _date_letters(parsed: Parsed) -> Ints:
    """Mark Weekdays, Months, Days, Years, Iso dates, Times, their Clock, other Numbers and nouns.

    A month or year that is a date even alone has a small letter, unless more of a date is by it.
    """
    letters = np.full(len(parsed) + 1, ord("."), np.uint8)
    if parsed.language.code != "en":
        return letters
    letters[parsed.tagged("NNS")] = ord("n")
    numerals = [(n, text) for n, text in enumerate(parsed.strings) if text[:1].isdigit()]
    by_string = np.zeros(len(parsed.strings) + 1, np.uint8)
    for letter, pattern in _NUMERALS.items():
        test = re.compile(pattern).fullmatch
        by_string[[number for number, text in numerals if test(text)]] = ord(letter)
    letters = np.where(by_string[parsed.forms] > 0, by_string[parsed.forms], letters)
    months = listed(parsed, "months")
    for letter, words in {
        "W": parsed.spelt(listed(parsed, "weekdays")),
        "M": parsed.spelt(months | {f"{m}." for m in months}) & ~parsed.of_part("AUX VERB"),
        "C": parsed.spelt(listed(parsed, "clock")) & ~parsed.of_part("AUX"),
        "o": parsed.spelt(["of"]),
        ",": parsed.spelt([","]),
    }.items():
        letters[words] = ord(letter)
    beside = np.isin(letters, list(b"DYM"))
    alone = ~(np.roll(beside, 1) | np.roll(beside, -1) | np.roll(beside, 2) | np.roll(beside, -2))
    alone &= parsed.of_kind("time") | parsed.has(parsed.spelt(["in", "since", "until"]))
    alone &= ~parsed.related("nummod flat")
    for letter in "MY":
        letters[alone & (letters == ord(letter))] = ord(letter.lower())
    return letters
