"""English number and regional spelling. Rules propose; the dictionary and the corpus decide."""

import re
from collections import Counter
from collections.abc import Mapping
from unicodedata import normalize

from epsilon.language import reference
from epsilon.language.analysis import fold
from epsilon.language.word_lists import WordLists

_LISTS = WordLists("en", "stems")
_IRREGULAR = {row[0]: row[1] for row in _LISTS.rows("irregular_plurals")}
_NOT_PLURAL = _LISTS["not_plural"]
_ENDINGS = [(plural, "".join(singular)) for plural, *singular in _LISTS.rows("plural_endings")]
_ACCENTED = {form: row[0] for row in _LISTS.rows("accented") for form in row}
_SMALL_ACRONYMS = _LISTS["small_acronyms"]
_SHORTEST_SINGULAR = 3
"""Shorter ones are mostly accidents: "ls", "dns", "gas"."""
_LONGEST_ACRONYM = 5
"""Letters up to which a word mostly in capitals ("DNS", "CIFS") is taken to own its S."""
_PLURALS_PER_SINGULAR = 10
"""A supposed singular that is rarer than this is a different word: "fget" beside "fgets"."""

_BRITISH = (
    # What comes before, the British letters, what must follow, and the American letters.
    ("col|behavi|fav|flav|hon|hum|lab|neighb|tum|vap|harb|od|rum|arm|endeav|rig", "our", "", "or"),
    ("cent|met|lit|theat|fib|calib", "re", "$", "er"),
    (r"\w{2}[^\Waeiouw]", "is", "(?:e|ed|ing|er|able|ation)$", "iz"),
    (r"\w{3}l", "ys", "(?:e|ed|ing|er)$", "yz"),
    ("lic|def|off", "ence", "$", "ense"),
    ("catal|anal|dial|homol", "ogue", "$", "og"),
    ("label|model|signal|cancel|travel|tunnel|channel", "l", "(?:ed|ing|er)$", ""),
    ("program", "me", "$", ""),
    ("h|k|an|c|p", "ae", "m|di|st", "e"),
    ("^|^f", "oe", "de|s[ot]|t[au]", "e"),
    ("sul", "ph", "", "f"),
    ("^gr", "ey", "", "ay"),
)
_REGIONAL = [
    (re.compile(f"({before}){british}(?={after})"), rf"\g<1>{spelling}")
    for before, british, after, spelling in _BRITISH
]
_MAY_BE_REGIONAL = re.compile(
    "|".join(f"{british}(?:{after})" for _, british, after, _ in _BRITISH if british != "l")
    + "|ll(?:ed|ing|er)$"
)
_ALWAYS_ISE = re.compile(
    "(?:prec|conc|exerc|exc|inc|adv|dev|rev|superv|improv|prom|prem|surm|advert|expert|franch"
    "|parad|pr|desp|chast|treat)is(?:e|ed|ing|er|able|ation)$"
)


_ACCENT = re.compile("(?<=[a-z])[\u0300-\u036f]+")


def american(word: str) -> str:
    """Return a folded word in American spelling, without any accent that is optional."""
    if not word.isascii():
        word = normalize("NFC", word)
        if kept := _ACCENTED.get(word) or _ACCENTED.get(word.removesuffix("s")):
            return kept
        word = normalize("NFC", _ACCENT.sub("", normalize("NFD", word)))
    if _MAY_BE_REGIONAL.search(word) and not _ALWAYS_ISE.search(word):
        for pattern, spelling in _REGIONAL:
            word = pattern.sub(spelling, word)
    return word


def is_word(stem: str) -> bool:
    return stem not in _SMALL_ACRONYMS and reference.is_word("en", stem)


def singulars(word: str) -> list[str]:
    """Return what a folded word could be the plural of, likeliest first."""
    if word in _IRREGULAR:
        return [_IRREGULAR[word]]
    if word.endswith(("smen", "chairmen", "gunmen", "policemen")):
        return [word[:-2] + "an"]
    if not word.endswith(("s", "ae")) or word.endswith("ss") or word in _NOT_PLURAL:
        return []
    return [
        word[: -len(ending)] + singular
        for ending, singular in _ENDINGS
        if word.endswith(ending) and len(word) > len(ending) + 1
    ]


def guess(part: str) -> list[str]:
    word = fold(part)
    plural = singulars(word)
    doubtful = len(word) <= _SHORTEST_SINGULAR or word.endswith(("us", "is"))
    guesses = [word, *plural] if doubtful and not _plural_acronym(part) else [*plural, word]
    return [american(guess) for guess in guesses]


def _plural_acronym(form: str) -> bool:
    return len(form) > 2 and form[-1] == "s" and form[-2].isupper() and form[:-1].isupper()


def listed_lemma(word: str, dictionary: Mapping[str, str]) -> str | None:
    """Return the dictionary's lemma, but "fix" for "fixes", where it has the obsolete "fixe"."""
    lemma = dictionary.get(word)
    return lemma[:-1] if lemma and lemma.endswith(("ixe", "oxe")) else lemma


def choose_singulars(parts: Mapping[str, int], dictionary: Mapping[str, str]) -> dict[str, str]:
    """Return the singular of each folded word that is a plural, given a corpus's counts."""
    counts: Counter[str] = Counter()
    acronyms: Counter[str] = Counter()
    shouted: Counter[str] = Counter()
    for part, count in parts.items():
        word = fold(part)
        counts[word] = counts.get(word, 0) + count
        if part[-1] == "S":
            shouted[word] += count
        elif _plural_acronym(part):
            acronyms[word] += count

    def singular(word: str, candidates: list[str]) -> str | None:
        if word in _IRREGULAR:
            return candidates[0]
        if 2 * acronyms[word] > counts[word]:
            return word[:-1]
        candidates = [c for c in candidates if len(c) >= _SHORTEST_SINGULAR]
        lemma = listed_lemma(word, dictionary)
        if lemma in candidates:
            return lemma
        if word.endswith(("us", "is")) and not acronyms[word]:
            return None
        if 2 * shouted[word] > counts[word] and len(word) <= _LONGEST_ACRONYM:
            return None
        attested = (c for c in candidates if counts[c] * _PLURALS_PER_SINGULAR >= counts[word])
        return next(attested, None)

    found = {word: singular(word, options) for word in counts if (options := singulars(word))}
    return {word: one for word, one in found.items() if one}


def plurals(stem: str) -> tuple[str, ...]:
    """Return a stem's regular plural, if it could have one."""
    if len(stem) < _SHORTEST_SINGULAR or stem + "s" in _NOT_PLURAL:
        return ()
    if stem.endswith(("s", "x", "ch", "sh")):
        return (stem + "es",)
    return (stem[:-1] + "ies" if stem[-1] == "y" and stem[-2] not in "aeou" else stem + "s",)
