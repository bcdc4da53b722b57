"""Sum up how each common word inflects, as one number that the tagger takes as evidence."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping

import numpy as np
import wordfreq

from epsilon.language.features import word_keys
from epsilon.language.model import Table
from epsilon.language.reference import dictionary

Describe = Callable[[str, Mapping[str, str], Mapping[str, set[str]], Mapping[str, float]], object]

RARE_PARADIGM = 20
"""Words that a paradigm needs for the tagger to learn anything from it."""


def build(code: str, describe: Describe) -> Table:
    lemmas = dict(dictionary(code))
    forms: defaultdict[str, set[str]] = defaultdict(set)
    for form, lemma in lemmas.items():
        forms[lemma].add(form)
    frequency = wordfreq.get_frequency_dict(code, "large")
    words = [word for word in frequency if word in lemmas or word.capitalize() in lemmas]
    paradigms = [describe(word, lemmas, forms, frequency) for word in words]
    common = [paradigm for paradigm, n in Counter(paradigms).items() if n >= RARE_PARADIGM]
    numbers = {paradigm: number for number, paradigm in enumerate(common, 2)}
    keys, first = np.unique(word_keys(words), return_index=True)
    return Table(keys, np.array([numbers.get(p, 1) for p in paradigms], np.uint16)[first])


def _band(part: float, whole: float, edges: tuple[float, ...]) -> int:
    return sum(part > edge * whole for edge in edges)


def english(
    word: str,
    lemmas: Mapping[str, str],
    forms: Mapping[str, set[str]],
    frequency: Mapping[str, float],
) -> object:
    """Say which form of its lemma a word is, and how much the lemma's other forms are used."""
    if word not in lemmas:
        return "name"
    lemma = lemmas[word]
    family = forms.get(lemma, set()) | {lemma}
    whole = sum(frequency.get(form, 0) for form in family)

    def share(*endings: str) -> float:
        return sum(frequency.get(f, 0) for f in family if f != lemma and f.endswith(endings))

    endings = ("s", "ing", "ed", "er", "est")
    inflection = word != lemma and next((e for e in endings if word.endswith(e)), "irregular")
    adverbs = (word + "ly", word[:-1] + "ily", word + "ally", word[:-1] + "y" * word.endswith("le"))
    adverb = sum(frequency.get(form, 0) for form in adverbs if form.endswith("ly"))
    return (
        inflection,
        _band(share("ing", "ed"), whole, (0.002, 0.1, 0.4)),
        _band(share("s"), whole, (0.01, 0.15)),
        adverb > 0.005 * whole or share("est") > 0,
        word.capitalize() in lemmas or lemma[0].isupper(),
    )
