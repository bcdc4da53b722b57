"""Noticing that a document is plainly not in the corpus's language."""

import re
import unicodedata
from collections import Counter

from epsilon.errors import EpsilonError
from epsilon.language.reference import commonest_words
from epsilon.text.document import Document

SAMPLES, SAMPLE_CHARACTERS = 5, 400
"""Pieces from all through the text, so that a foreign abstract or quotation decides nothing."""
MIN_WORDS, MIN_LETTERS = 40, 150
"""A shorter text is never refused."""
USUAL_SHARE = 0.25
"""Prose has more than this share of its language's commonest words, and is then not compared."""
MIN_SHARE, MIN_DISTINCT = 0.15, 6
"""Of another language's commonest words. Word lists and terse notes have less."""
MARGIN = 4
"""How many times the evidence for the expected language the other one must have."""

_NAMES: dict[str, str] = dict(
    re.findall(
        r"(\w+) ([\w-]+)",
        "en English, es Spanish, ja Japanese, ca Catalan, cs Czech, da Danish, de German,"
        " fi Finnish, fil Filipino, fr French, hu Hungarian, id Indonesian, is Icelandic,"
        " it Italian, lt Lithuanian, lv Latvian, ms Malay, nb Norwegian, nl Dutch, pl Polish,"
        " pt Portuguese, ro Romanian, sh Serbo-Croatian, sk Slovak, sl Slovene, sv Swedish,"
        " tr Turkish, vi Vietnamese",
    )
)
"""Japanese, and the languages in Latin script for which wordfreq has a list."""
_WORD = re.compile(r"(?<![^\s(\"'«“„¿¡])[^\W\d_]++(?![^\s.,;:?!)\"»”])")
_SCRIPTS = {"CJK": "Chinese", "HIRAGANA": "Japanese", "KATAKANA": "Japanese", "HANGUL": "Korean"}
_OTHER_SCRIPT = re.compile(r"[^\W\d\x00-\u036f\u1e00-\u1fff]")
_LATIN = re.compile("[A-Za-z]")
_KANA = re.compile("[\u3041-\u30fa]")


def check_language(document: Document, language: str) -> None:
    text = document.text
    if len(text) < MIN_LETTERS or language not in _NAMES:
        return
    step = max(len(text) // SAMPLES, SAMPLE_CHARACTERS)
    sample = "".join([text[at : at + SAMPLE_CHARACTERS] for at in range(0, len(text), step)])
    if language == "ja" and _KANA.search(text):
        return
    found = _by_script(sample, language) or _by_words(sample, language)
    if found:
        raise EpsilonError(
            f"It seems to be in {found}, not {_NAMES[language]}.",
            "Leave it out, or set the language to match.",
        )


def _by_script(sample: str, language: str) -> str | None:
    letters = [] if sample.isascii() else _OTHER_SCRIPT.findall(sample)
    # Foreign technical prose is full of Latin names, so a majority of the letters is enough.
    if len(letters) < MIN_LETTERS or len(letters) < len(_LATIN.findall(sample)):
        return None
    if _KANA.search(sample):
        return "Japanese"
    scripts = Counter(unicodedata.name(letter, "unknown").split()[0] for letter in letters)
    script = scripts.most_common(1)[0][0]
    if language == "ja" and script == "CJK" and "。" not in sample:
        return None  # A list of Japanese terms can be all kanji.
    return _SCRIPTS.get(script, f"{script.title()} script")


def _by_words(sample: str, language: str) -> str | None:
    # A letter alone is more often a variable than a word.
    counts = Counter(word for word in _WORD.findall(sample.casefold()) if len(word) > 1)
    expected = commonest_words(language) if language != "ja" else frozenset()

    def total(words: frozenset[str]) -> int:
        return sum(counts[word] for word in counts.keys() & words)

    if counts.total() < MIN_WORDS or total(expected) > USUAL_SHARE * counts.total():
        return None
    best = max(sorted(_NAMES.keys() - {"ja"}), key=lambda code: total(commonest_words(code)))
    other = commonest_words(best)
    # Words that the two languages share, as Spanish and French do "de", tell nothing.
    is_varied = len(counts.keys() & (other - expected)) >= MIN_DISTINCT
    is_prose = total(other) >= MIN_SHARE * counts.total()
    if is_prose and is_varied and total(other - expected) > MARGIN * total(expected - other):
        return _NAMES[best]
    return None
