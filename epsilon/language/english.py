"""English, with Penn Treebank tags."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from epsilon.language import english_stems, reference
from epsilon.language.analysis import (
    ANY_AGREEMENT,
    UNIVERSAL,
    UNIVERSAL_COMPATIBLE,
    Vocabulary,
    exceptions,
    guess_stems,
)
from epsilon.language.base import Analysis, Language
from epsilon.language.cues import Cues
from epsilon.language.english_verbs import verb_lemma
from epsilon.language.shapes import token_pattern
from epsilon.language.tagger import Tagger
from epsilon.language.word_lists import WordLists
from epsilon.text.category import NOUNS, VERBS, Category, among
from epsilon.text.types import Ints

_TOKENS, _CATEGORIES = (WordLists("en", name) for name in ("tokens", "categories"))

_SYMBOLS = {
    "SYM": "",
    ".": ". ! ?",
    ",": ",",
    ":": ": ; - -- --- – — ... …",
    "-LRB-": "( [ {",
    "-RRB-": ") ] }",
    "``": "“ ‘ ` ``",
    "''": "” \" ''",
    "$": "$ £ € ¥",
}
_SYMBOL_TAGS: dict[str, str | None] = {
    **{form: tag for tag, forms in _SYMBOLS.items() for form in forms.split()},
    **dict.fromkeys("&%'’"),
}

TAGGER = Tagger(
    code="en",
    pattern=token_pattern(_TOKENS.in_order("abbreviations"), r"n['’]t|['’](?:s|re|ve|ll|d|m)"),
    coordinators=_TOKENS["coordinators"],
    dangling=_TOKENS["dangling"],
    noun_tag="NN",
    address_tag="ADD",
    symbol_tags=tuple(_SYMBOLS),
    symbol_tag=lambda form: _SYMBOL_TAGS.get(form, "SYM"),
    aliases={
        **{"(": "-LRB-", ")": "-RRB-", "HYPH": ":", "NFP": "SYM", "#": "SYM", '"': "''"},
        **{"AFX": "JJ", "GW": "NN", "XX": "NN"},
    },
)

_PENN = {
    Category.NOUN: "NN NNS",
    Category.NAME: "NNP NNPS",
    Category.ADJECTIVE: "JJ JJR JJS AFX",
    Category.GERUND: "VBG",
    Category.PARTICIPLE: "VBN",
    Category.VERB: "VB VBD VBP VBZ",
    Category.ADVERB: "RB RBR RBS",
    Category.PREPOSITION: "IN",
    Category.DETERMINER: "DT PDT WDT PRP$ WP$",
    Category.CONJUNCTION: "CC",
    Category.PRONOUN: "PRP WP EX",
    Category.NUMBER: "CD",
    Category.CODE: "ADD",
    Category.PUNCTUATION: " ".join([*_SYMBOLS, "HYPH NFP ( ) #"]),
}
_BY_TAG = UNIVERSAL | {tag: category for category, tags in _PENN.items() for tag in tags.split()}

_BY_WORD = exceptions(
    (["of"], (Category.PREPOSITION,), Category.LINK),
    (_CATEGORIES["auxiliaries"], VERBS, Category.OTHER),
    (_CATEGORIES["quantifiers"], (Category.ADJECTIVE,), Category.DETERMINER),
    (_CATEGORIES["subordinators"], (Category.PREPOSITION,), Category.OTHER),
    (_CATEGORIES["negations"], (Category.ADVERB,), Category.OTHER),
    (_CATEGORIES["asides"], tuple(Category), Category.OTHER),
    (["%"], NOUNS, Category.PUNCTUATION),
    (_CATEGORIES["pronouns"], NOUNS, Category.PRONOUN),
)
_INFLECTED_TAGS = {"VBD", "VBG", "VBN", "VBP", "VBZ", "JJR", "JJS", "RBR", "RBS", "VERB", "AUX"}


def analyse(forms: Sequence[str], tags: Sequence[str], counts: Ints) -> Analysis:
    words = Vocabulary.of(forms, tags, counts)
    dictionary = reference.dictionary("en")
    singular = english_stems.choose_singulars(words.parts, dictionary)
    stem = {word: english_stems.american(singular.get(word, word)) for word in words.part_words}
    stems = words.stems(stem)
    categories = words.categories(_BY_TAG, _BY_WORD)
    categories = words.favour_nouns(words.with_participles(categories, ("ing",), ("ed",)))

    lemmas = list(words.folded)
    plural = np.zeros(len(forms), bool)
    nouns = among(categories, *NOUNS)
    verbal = np.array([tag in _INFLECTED_TAGS for tag in tags], bool)
    for number in np.flatnonzero(nouns | verbal).tolist():
        start, hyphen, last = lemmas[number].rpartition("-")
        if not nouns[number] and tags[number][0] in "VA":
            lemmas[number] = verb_lemma(lemmas[number], tags[number])
        elif not nouns[number]:
            lemma = english_stems.listed_lemma(last, dictionary) or singular.get(last, last)
            lemmas[number] = start + hyphen + lemma.lower()
        elif last in singular:
            lemmas[number], plural[number] = start + hyphen + singular[last], True

    shares = reference.shares("en", stems, stem, english_stems.plurals)
    agreement = np.full(len(forms), ANY_AGREEMENT, np.uint8)
    return Analysis(lemmas, stems, categories, plural, agreement, shares)


_PHRASE = "(?:[NMAGPS][NMAGPSU]*)?[NMG]|[NMAGP]*[NM][US]"

LANGUAGE = Language(
    code="en",
    name="English",
    encodings=("utf_8", "cp1252", "latin_1"),
    tag=TAGGER.tag,
    analyse=analyse,
    verb_lemma=verb_lemma,
    plurals=english_stems.plurals,
    guess_stems=partial(guess_stems, guess=english_stems.guess),
    term_pattern=f"[AVS]|(?:{_PHRASE})(?:O(?:{_PHRASE}))?|NI[AN]?N",
    head_first=False,
    separator=" ",
    compatible_tags=(
        frozenset({"NN", "NNS", "NNP", "NNPS", "ADD"}),
        frozenset({"JJ", "JJR", "JJS"}),
        frozenset({"VB", "VBP", "VBZ", "VBD"}),
        frozenset({"RB", "RBR", "RBS"}),
        *UNIVERSAL_COMPATIBLE,
    ),
    cues=Cues.of("en"),
    tagger_id=TAGGER.identity,
    tagger=TAGGER,
    is_word=english_stems.is_word,
    vague_words=frozenset().union(*WordLists("en", "vague").values()),
)
