"""Spanish, with universal tags."""

from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np

from epsilon.language import reference
from epsilon.language.analysis import (
    ANY_AGREEMENT,
    ENGLISH_GRAMMAR_WORDS,
    UNIVERSAL,
    UNIVERSAL_COMPATIBLE,
    Vocabulary,
    exceptions,
    fold,
    guess_stems,
    universal_symbol_tag,
)
from epsilon.language.base import Analysis, Language
from epsilon.language.cues import Cues
from epsilon.language.shapes import token_pattern
from epsilon.language.tagger import Tagger
from epsilon.language.word_lists import WordLists
from epsilon.text.category import NOUNS, Category, among
from epsilon.text.types import Ints

_TOKENS, _CATEGORIES, _STEMS = (WordLists("es", name) for name in ("tokens", "categories", "stems"))

TAGGER = Tagger(
    code="es",
    pattern=token_pattern(_TOKENS.in_order("abbreviations")),
    coordinators=_TOKENS["coordinators"],
    dangling=_TOKENS["dangling"],
    noun_tag="NOUN",
    address_tag="NOUN",
    symbol_tags=("PUNCT", "SYM"),
    symbol_tag=universal_symbol_tag,
    aliases={"INTJ": "X", "PART": "X"},
)

_BY_WORD = exceptions(
    (_CATEGORIES["links"], (Category.PREPOSITION,), Category.LINK),
    (_CATEGORIES["determiners"], (Category.ADJECTIVE,), Category.DETERMINER),
    (_CATEGORIES["set_phrase_nouns"], NOUNS, Category.OTHER),
    (_CATEGORIES["english"], (*NOUNS, Category.ADJECTIVE, Category.VERB), Category.OTHER),
    (_CATEGORIES["negations"], (Category.ADVERB,), Category.OTHER),
)

MASCULINE, FEMININE, SINGULAR, PLURAL = 0b0101, 0b1010, 0b0011, 0b1100
"""The bits are masculine singular, feminine singular, masculine plural and feminine plural."""

_FEMININE_NOUNS, _MASCULINE_NOUNS, _PARTICIPLES = (
    tuple(_STEMS[f"{kind}_endings"]) for kind in ("feminine", "masculine", "participle")
)
_EITHER_GENDER, _NOT_PLURAL = _STEMS["either_gender"], _STEMS["not_plural"]
_OPTIONAL_ACCENTS = _STEMS["optional_accents"]
_INFLECTED = frozenset({"VERB", "AUX", "ADJ", "DET"})
_SHORTEST_SINGULAR = 3
_UNACCENTED = str.maketrans("áéíóú", "aeiou")


def _unaccented(word: str) -> str:
    return word if word.isascii() else word.translate(_UNACCENTED)


def _stem(singular: str, dictionary: Mapping[str, str]) -> str:
    """Drop accents, as capitals and hasty writers do, unless that gives another word: "papá"."""
    bare = _unaccented(singular)
    if bare == singular or singular in _OPTIONAL_ACCENTS or singular not in dictionary:
        return bare
    other = dictionary.get(bare)
    # "numero" is a form of a verb, but in a term it is far more often "número" misspelt.
    is_word = other is not None and (
        not other.endswith(("ar", "er", "ir")) or other == bare or singular[-1] != bare[-1]
    )
    return singular if is_word and other != singular else bare


def _singulars(word: str) -> list[str]:
    """Return what a folded word could be the plural of, without accents, likeliest first."""
    if not word.endswith("s") or word.endswith(("ss", "is", "us", "és", "ás")):
        return []
    word = _unaccented(word)
    found = [word[:-1]]
    if word.endswith("ces"):
        found.insert(0, word[:-3] + "z")
    elif word.endswith("es"):
        found.insert(0 if word[-3:-2] in "lnrdy" and word[-4:-3] in "aeiou" else 1, word[:-2])
    return [one for one in found if len(one) >= _SHORTEST_SINGULAR and word not in _NOT_PLURAL]


def _guess(part: str) -> list[str]:
    word = fold(part)
    accented = [word.removesuffix("s"), word] if not word.isascii() else []
    return [*accented, *_singulars(word), _unaccented(word)]


def _agreement(singular: str, plural: bool, category: int) -> int:
    """Return what an ending proves. Nouns in -a prove nothing: "el sistema", "el día"."""
    number = PLURAL if plural else ANY_AGREEMENT if singular.endswith("s") else SINGULAR
    if category == Category.NOUN:
        if singular not in _EITHER_GENDER and singular.endswith(_FEMININE_NOUNS):
            return number & FEMININE
        is_masculine = singular not in _EITHER_GENDER and singular.endswith(_MASCULINE_NOUNS)
        return number & MASCULINE if is_masculine else number
    if category not in (Category.ADJECTIVE, Category.PARTICIPLE) or singular == "estándar":
        return ANY_AGREEMENT
    if singular.endswith("o"):
        return number & MASCULINE
    return number & FEMININE if singular.endswith("a") and not singular.endswith("ista") else number


def analyse(forms: Sequence[str], tags: Sequence[str], counts: Ints) -> Analysis:
    words = Vocabulary.of(forms, tags, counts)
    dictionary = reference.dictionary("es")
    attested = {_unaccented(word): word for word in sorted(words.part_words, reverse=True)}
    singular: dict[str, str] = {}
    for word in words.part_words:
        options = _singulars(word)
        lemma = dictionary.get(word, "") if options else ""
        found = [lemma for one in options if one == _unaccented(lemma)]
        found += [
            word[:-1] if one == _unaccented(word[:-1]) else one
            for one in options
            if lemma and dictionary.get(one) == lemma
        ]
        found += [word[:-1]] if options and word[:-1] in words.parts and not word.isascii() else []
        found += [attested[one] for one in options if one in attested]
        found += [word[:-1]] if lemma and lemma != word and word[-2] in "ao" else []
        found += (
            [word[:-1]] if word[-2:] in ("ás", "és") and dictionary.get(word) == word[:-1] else []
        )
        if found:
            singular[word] = found[0]
    stem = {word: _stem(singular.get(word, word), dictionary) for word in words.part_words}

    categories = words.categories(UNIVERSAL, _BY_WORD)
    categories = words.with_participles(categories, ("ndo",), _PARTICIPLES)
    categories = words.favour_nouns(categories)
    declines = among(categories, *NOUNS, Category.ADJECTIVE, Category.PARTICIPLE)
    plural = declines & np.array([word in singular for word in words.folded], bool)
    singulars = [singular.get(word, word) for word in words.folded]
    lemmas = [
        one if is_noun else dictionary.get(word, word).lower() if tag in _INFLECTED else word
        for word, one, tag, is_noun in zip(
            words.folded, singulars, tags, among(categories, *NOUNS), strict=True
        )
    ]
    agreement = np.array(list(map(_agreement, singulars, plural, categories.tolist())), np.uint8)
    stems = words.stems(stem)
    shares = reference.shares("es", stems, stem, lambda word: (word + "s", word + "es"))
    return Analysis(lemmas, stems, categories, plural, agreement, shares)


_PHRASE = "[NM][NMAPS]*U?"

LANGUAGE = Language(
    code="es",
    name="Spanish",
    encodings=("utf_8", "cp1252", "iso8859_15"),
    tag=TAGGER.tag,
    analyse=analyse,
    plurals=lambda noun: (noun + ("s" if noun[-1:] in "aeiouáé" else "es"),),
    guess_stems=partial(guess_stems, guess=_guess),
    term_pattern=f"[AVS]|{_PHRASE}(?:O{_PHRASE}){{0,2}}",
    head_first=True,
    separator=" ",
    compatible_tags=UNIVERSAL_COMPATIBLE,
    cues=Cues.of("es"),
    foreign_words=ENGLISH_GRAMMAR_WORDS,
    tagger_id=TAGGER.identity,
    tagger=TAGGER,
    is_word=partial(reference.is_word, "es"),
)
