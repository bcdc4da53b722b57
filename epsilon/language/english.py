"""English, with Penn Treebank tags."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

import numpy as np

from epsilon.language import english_stems, reference
from epsilon.language.analysis import (
    ANY_AGREEMENT,
    UNIVERSAL,
    UNIVERSAL_COMPATIBLE,
    Vocabulary,
    fold,
    guess_stems,
    shares,
)
from epsilon.language.base import Analysis, Language
from epsilon.language.english_vague import VAGUE_WORDS
from epsilon.language.shapes import token_pattern
from epsilon.language.tagger import Tagger
from epsilon.text.category import NOUNS, VERBS, Category, among
from epsilon.text.types import Ints

_ABBREVIATIONS = """mr mrs ms dr prof st jr sr gen gov sen col lt sgt capt inc ltd corp co dept vs cf
    al etc approx fig figs eq vol pp viz resp ca jan feb aug sept oct nov""".split()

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
    pattern=token_pattern(_ABBREVIATIONS, r"n['’]t|['’](?:s|re|ve|ll|d|m)"),
    coordinators=frozenset({"and", "or", "to", "nor", "but", "versus", "vs."}),
    dangling=frozenset(", the an of and or to with by for from that is are be as in".split()),
    noun_tag="NN",
    symbol_tags=tuple(_SYMBOLS),
    symbol_tag=lambda form: _SYMBOL_TAGS.get(form, "SYM"),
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

_AUXILIARIES = """be am is are was were been being 's 're 'm have has had having 've 'd do does did
    doing done cannot"""
_QUANTIFIERS = """other such many several same more most less least few fewer much own various
    certain another enough former latter only"""
_SUBORDINATORS = "that if whether because although though while unless whereas so"
_EXCEPTIONS = (
    ("of", (Category.PREPOSITION,), Category.LINK),
    (_AUXILIARIES, VERBS, Category.OTHER),
    (_QUANTIFIERS, (Category.ADJECTIVE,), Category.DETERMINER),
    (_SUBORDINATORS, (Category.PREPOSITION,), Category.OTHER),
    ("not n't", (Category.ADVERB,), Category.OTHER),
    ("e.g. i.e. etc. etc cf. vs. al.", tuple(Category), Category.OTHER),
    ("%", NOUNS, Category.PUNCTUATION),
    (
        "something anything nothing everything someone anyone everyone none others",
        NOUNS,
        Category.PRONOUN,
    ),
)
_BY_WORD = {
    (word, tagged): meant
    for words, categories, meant in _EXCEPTIONS
    for word in words.split()
    for tagged in categories
}
_PLURAL_TAGS = frozenset({"NNS", "NNPS", "NOUN", "VBZ"})
_INFLECTED_TAGS = frozenset("VBD VBG VBN VBP VBZ JJR JJS RBR RBS VERB AUX".split())


def analyse(forms: Sequence[str], tags: Sequence[str], counts: Ints) -> Analysis:
    words = Vocabulary.of(forms, tags, counts)
    parts: Counter[str] = Counter()
    for form, count in zip(forms, words.counts.tolist(), strict=True):
        for part in words.parts[form]:
            parts[part] += count
    folded = {part: fold(part) for part in parts}
    dictionary = reference.dictionary("en")
    singular = english_stems.choose_singulars(parts, dictionary, {})
    stem = {word: english_stems.american(singular.get(word, word)) for word in folded.values()}
    stems = words.stems(lambda part: stem[folded[part]])

    categories = words.categories(_BY_TAG, _BY_WORD)
    for number in np.flatnonzero(categories == Category.VERB).tolist():
        # Universal tags do not tell participles from other verbs.
        if tags[number] == "VERB" and words.folded[number].endswith(("ing", "ed")):
            is_gerund = words.folded[number].endswith("ing")
            categories[number] = Category.GERUND if is_gerund else Category.PARTICIPLE
    categories = words.favour_nouns(categories)

    lemmas = list(words.folded)
    plural = np.zeros(len(forms), bool)
    nouns = among(categories, *NOUNS).tolist()
    for number, (form, tag) in enumerate(zip(forms, tags, strict=True)):
        if not words.parts[form]:
            continue
        word, last = lemmas[number], folded[words.parts[form][-1]]
        if nouns[number] and last in singular and word.endswith(last):
            lemmas[number], plural[number] = word.removesuffix(last) + singular[last], True
        elif tag in _INFLECTED_TAGS and not nouns[number] and word.endswith(last):
            lemma = dictionary.get(last) or singular.get(last, last)
            lemmas[number] = word.removesuffix(last) + lemma.lower()

    spellings = {stem: english_stems.spellings(stem) for stem in set(stems) if stem.isalpha()}
    known = reference.frequencies("en", (w for ws in spellings.values() for w in ws))
    totals = {stem: sum(known.get(w, 0.0) for w in ws) for stem, ws in spellings.items()}
    agreement = np.full(len(forms), ANY_AGREEMENT, np.uint8)
    return Analysis(lemmas, stems, categories, plural, agreement, shares(stems, totals))


_PHRASE = "(?:[NMAGPS][NMAGPSU]*)?[NMG]|[NMAGP]*[NM][US]"

LANGUAGE = Language(
    code="en",
    name="English",
    encodings=("utf_8", "cp1252", "latin_1"),
    tag=TAGGER.tag,
    analyse=analyse,
    guess_stems=partial(guess_stems, guess=english_stems.guess),
    term_pattern=f"[AVS]|(?:{_PHRASE})(?:O(?:{_PHRASE}))?",
    head_first=False,
    separator=" ",
    compatible_tags=(
        frozenset({"NN", "NNS", "NNP", "NNPS"}),
        frozenset({"JJ", "JJR", "JJS"}),
        frozenset({"VB", "VBP", "VBZ", "VBD"}),
        frozenset({"RB", "RBR", "RBS"}),
        *UNIVERSAL_COMPATIBLE,
    ),
    example_cues=(("such", "as"), ("including",), ("especially",), ("e.g.",), ("for", "example")),
    definition_cues=(
        ("is", "a"),
        ("is", "an"),
        ("is", "the"),
        ("is", "defined", "as"),
        ("are", "defined", "as"),
        ("refers", "to"),
        ("means",),
    ),
    tagger_id="en-1",
    tagger=TAGGER,
    vague_words=VAGUE_WORDS,
)
