"""Sum up how each common word inflects, as one number that the tagger takes as evidence."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping

import numpy as np
import wordfreq

from epsilon.language.features import word_keys
from epsilon.language.model import Table
from epsilon.language.reference import dictionary

Describe = Callable[[str, Mapping[str, str], Mapping[str, set[str]], Mapping[str, float]], tuple]

RARE_PARADIGM = 20
"""Words that a paradigm needs for the tagger to learn anything from it."""


def build(code: str, describe: Describe) -> Table:
    lemmas = dict(dictionary(code))
    forms: defaultdict[str, set[str]] = defaultdict(set)
    for form, lemma in lemmas.items():
        forms[lemma].add(form)
    frequency = wordfreq.get_frequency_dict(code, "large")
    words = [word for word in frequency if word in lemmas or word.capitalize() in lemmas]
    described = [describe(word, lemmas, forms, frequency) for word in words]
    keys, first = np.unique(word_keys(words), return_index=True)
    columns = [_numbered(column) for column in zip(*described, strict=True)]
    return Table(keys, np.array(columns, np.uint16).T[first])


def _numbered(values: tuple) -> list[int]:
    """Number common values from 2. Rare ones are 1, and 0 is left for words not listed."""
    common = [value for value, count in Counter(values).items() if count >= RARE_PARADIGM]
    numbers = {value: number for number, value in enumerate(common, 2)}
    return [numbers.get(value, 1) for value in values]


_BANDS = (0.001, 0.02, 0.1, 0.3, 0.7, 3)


def _commonness(word: str, frequency: Mapping[str, float]) -> int:
    return _band(frequency[word], 1, (1e-7, 1e-6, 1e-5, 1e-4))


def _band(part: float, whole: float, edges: tuple[float, ...]) -> int:
    return sum(part > edge * whole for edge in edges)


def english(
    word: str,
    lemmas: Mapping[str, str],
    forms: Mapping[str, set[str]],
    frequency: Mapping[str, float],
) -> tuple:
    """Say which form of its lemma a word is, and how much the lemma's other forms are used."""
    if word not in lemmas:
        return "name", "name", _commonness(word, frequency), "name"
    lemma = lemmas[word]
    family = forms.get(lemma, set()) | {lemma}
    whole = sum(frequency.get(form, 0) for form in family)

    def share(*endings: str) -> float:
        return sum(frequency.get(f, 0) for f in family if f != lemma and f.endswith(endings))

    endings = ("s", "ing", "ed", "er", "est")
    inflection = word != lemma and next((e for e in endings if word.endswith(e)), "irregular")
    adverbs = (word + "ly", word[:-1] + "ily", word + "ally", word[:-1] + "y" * word.endswith("le"))
    adverb = sum(frequency.get(form, 0) for form in adverbs if form.endswith("ly"))
    verbal = _band(share("ing", "ed"), whole, (0.002, 0.1, 0.4))
    plural = _band(share("s"), whole, (0.01, 0.15))
    adjectival = adverb > 0.005 * whole or share("est") > 0
    is_name = word.capitalize() in lemmas or lemma[0].isupper()
    return (
        (inflection, verbal, plural, adjectival, is_name),
        (inflection, _band(share("ing", "ed"), whole, _BANDS)),
        (
            _commonness(word, frequency),
            is_name,
            _band(frequency.get(word + "'s", 0), whole, _BANDS),
        ),
        (inflection, _band(adverb, whole, _BANDS), _band(frequency[word], whole, (0.3, 0.6, 0.9))),
    )


def spanish(
    word: str,
    lemmas: Mapping[str, str],
    forms: Mapping[str, set[str]],
    frequency: Mapping[str, float],
) -> tuple:
    """Say whether a word has a plural, another gender, an adverb or a verb, and how common."""
    lemma = lemmas.get(word, "")
    own = frequency[word]
    plain = word.translate(str.maketrans("áéíóú", "aeiou"))
    is_plural = word.endswith("s") and (word[:-1] in lemmas or word[:-2] in lemmas or lemma != word)
    singular = word
    if is_plural:
        singular = max(
            word[:-1], word[:-2], lemma, key=lambda w: frequency.get(w, 0) * (w in lemmas)
        )
        singular = word[:-1] if word[-2:-1] in "ao" else singular
    plurals = (singular,) if is_plural else (word + "s", plain + "es", word[:-1] + "ces")
    root = singular[:-1] if singular.endswith(("a", "o", "e")) else singular
    gender = root + ("o" if singular.endswith("a") else "a")

    def band(*others: str) -> int:
        return _band(sum(frequency.get(other, 0) for other in others), own, _BANDS)

    is_verb = lemma.endswith(("ar", "er", "ir", "ír")) and len(forms.get(lemma, ())) > 20
    number, genders = band(*plurals), band(gender + "s")
    adverb = band(root + "amente", singular + "mente")
    verb = band(lemma) if is_verb else band(root + "ar", root + "er", root + "ir")
    is_name = word.capitalize() in lemmas
    ending = singular[-1:] if singular[-1:] in "aoe" else ""
    return (
        (bool(lemma), is_verb, lemma == word, is_plural, number > 1, genders > 1, adverb > 0),
        (is_verb, number, is_plural),
        (_commonness(word, frequency), is_name, bool(lemma)),
        (genders, ending, is_verb),
        (adverb,),
        (verb, is_verb, ending, lemma == word),
    )
