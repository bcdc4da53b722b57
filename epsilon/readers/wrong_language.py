"""Noticing that a document is plainly not in the corpus's language."""

import re
import unicodedata
from collections import Counter

from epsilon.errors import EpsilonError

SAMPLES, SAMPLE_CHARACTERS = 5, 400
"""Pieces from all through the text, so that a foreign abstract or quotation decides nothing."""
MIN_WORDS, MIN_LETTERS = 40, 150
"""A shorter text is never refused."""
MIN_SHARE, MIN_DISTINCT = 0.12, 5
"""Running prose has twice this share of the words below. Word lists and terse notes have less."""
MARGIN = 4
"""How many times the evidence for the expected language the other one must have."""

_LANGUAGES = {
    "en": ("English", "the of and to is that for it with are this be by or not from which can you"),
    "es": ("Spanish", "de la que el en y los se del las un por con una para es al como su más"),
    "fr": ("French", "de la le et les des en un du une que est pour qui dans par pas au sur sont"),
    "de": ("German", "der die und den von zu das mit sich des auf für ist im dem nicht ein eine"),
    "it": ("Italian", "di e il la che per un è del non una con le si della dei sono da nel gli"),
    "pt": ("Portuguese", "de o que e do da em um para é com não uma os se na por dos ao são"),
    "nl": ("Dutch", "de van het een en dat op te zijn voor met die niet aan er om ook als wordt"),
}
_FUNCTION_WORDS = {code: frozenset(words.split()) for code, (_, words) in _LANGUAGES.items()}
_NAMES = {code: name for code, (name, _) in _LANGUAGES.items()} | {"ja": "Japanese"}
_SCRIPTS = {"CJK": "Chinese", "HIRAGANA": "Japanese", "KATAKANA": "Japanese", "HANGUL": "Korean"}
_OTHER_SCRIPT = re.compile(r"[^\W\d\x00-\u036f\u1e00-\u1fff]")
_LATIN = re.compile("[A-Za-z]")
_KANA = re.compile("[\u3041-\u30fa]")


def check_language(text: str, language: str) -> None:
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
    words = sample.split()
    expected = _FUNCTION_WORDS.get(language, frozenset())
    own = sum(map(expected.__contains__, words))
    if len(words) < MIN_WORDS or (language == "en" and own * MARGIN > len(words) * MIN_SHARE * 2):
        return None
    counts = Counter(words)
    best = max(_FUNCTION_WORDS, key=lambda code: sum(counts[w] for w in _FUNCTION_WORDS[code]))
    other = _FUNCTION_WORDS[best] & counts.keys()
    # Words that the two languages share, as Spanish and French do "de", tell nothing.
    evidence = sum(counts[word] for word in other - expected)
    against = sum(counts[word] for word in expected - other)
    is_prose = sum(counts[word] for word in other) >= MIN_SHARE * len(words)
    if is_prose and len(other - expected) >= MIN_DISTINCT and evidence > MARGIN * against:
        return _NAMES[best]
    return None
