"""Any language whose documents arrive with universal tags."""

from collections.abc import Sequence
from functools import partial

from epsilon.errors import EpsilonError
from epsilon.language import reference
from epsilon.language.analysis import (
    UNIVERSAL,
    UNIVERSAL_COMPATIBLE,
    Vocabulary,
    exceptions,
    fold,
    guess_stems,
    uninflected,
)
from epsilon.language.base import Analysis, Language
from epsilon.language.cutting import RULES_VERSION
from epsilon.language.given import refuse_adapted, tag_or_take
from epsilon.text.category import Category
from epsilon.text.document import Document
from epsilon.text.tokens import Tokens
from epsilon.text.types import Ints

_HEAD_FIRST_LINKS = {
    "ca": "de d'",
    "fr": "de d' du des",
    "gl": "de",
    "it": "di d'",
    "pt": "de",
    "ro": "de",
}
_UNSPACED = ("zh", "th")
_INFLECTED = frozenset({"NOUN", "VERB", "AUX", "ADJ"})


def generic(code: str) -> Language:
    name = f"the language {code!r}"
    links = exceptions(
        (_HEAD_FIRST_LINKS.get(code, "").split(), (Category.PREPOSITION,), Category.LINK)
    )
    head_first = code in _HEAD_FIRST_LINKS

    def refuse(documents: Sequence[Document]) -> Tokens:
        raise EpsilonError(
            f"{documents[0].path} is not tagged, and Epsilon has no tagger for {name}.",
            "Give CoNLL-U files with universal tags, or choose en, es or ja.",
        )

    def tag(documents: Sequence[Document], adapted: bytes | None = None) -> Tokens:
        refuse_adapted(adapted, name)
        return tag_or_take(documents, refuse)

    def analyse(forms: Sequence[str], tags: Sequence[str], counts: Ints) -> Analysis:
        words = Vocabulary.of(forms, tags, counts)
        dictionary = reference.dictionary(code)
        lemmas = [
            fold(dictionary.get(form) or dictionary.get(word, word)) if tag in _INFLECTED else word
            for form, word, tag in zip(forms, words.folded, tags, strict=True)
        ]
        stem = {word: word for word in words.part_words}
        stems = words.stems(stem)
        listed, listed_as = reference.wordfreq_list(code)
        shares = reference.shares(listed, stems, stem, lambda word: (), listed_as)
        return uninflected(lemmas, stems, words.categories(UNIVERSAL, links), shares)

    return Language(
        code=code,
        name=code,
        encodings=("utf_8",),
        tag=tag,
        analyse=analyse,
        guess_stems=partial(guess_stems, guess=lambda part: [fold(part)]),
        term_pattern="[AVS]|" + ("[NM][NMA]*(?:O[NM][NMA]*)?" if head_first else "[NMA]*[NM]"),
        head_first=head_first,
        separator="" if code in _UNSPACED else " ",
        compatible_tags=UNIVERSAL_COMPATIBLE,
        is_word=partial(reference.is_word, code),
        tagger_id=f"{code}-{RULES_VERSION}",
    )
