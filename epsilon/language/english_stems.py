"""English number and regional spelling. Rules propose; the dictionary and the corpus decide."""

import re
from collections import Counter
from collections.abc import Mapping

from epsilon.language.analysis import fold

_IRREGULAR = {
    "children": "child",
    "feet": "foot",
    "teeth": "tooth",
    "geese": "goose",
    "mice": "mouse",
    "lice": "louse",
    "criteria": "criterion",
    "phenomena": "phenomenon",
    "automata": "automaton",
    "corpora": "corpus",
    "genera": "genus",
    "bacteria": "bacterium",
    "mitochondria": "mitochondrion",
    "spectra": "spectrum",
    "strata": "stratum",
    "sera": "serum",
    "maxima": "maximum",
    "minima": "minimum",
    "nuclei": "nucleus",
    "stimuli": "stimulus",
    "loci": "locus",
    "foci": "focus",
    "fungi": "fungus",
    "radii": "radius",
    "indices": "index",
    "vertices": "vertex",
    "matrices": "matrix",
    "appendices": "appendix",
    "analyses": "analysis",
    "axes": "axis",
    "men": "man",
    "women": "woman",
}
_NOT_PLURAL = frozenset(
    """as is was has does his its this thus us yes ours yours hers theirs news series species means
    https always perhaps towards besides sometimes whereas lens bias alias atlas canvas gas plus
    physics economics mathematics politics ethics""".split()
)
_ENDINGS = (
    ("ies", "y"),
    ("sses", "ss"),
    ("shes", "sh"),
    ("xes", "x"),
    ("s", ""),
    ("ses", "s"),
    ("ches", "ch"),
    ("zes", "z"),
    ("oes", "o"),
    ("ses", "sis"),
    ("ves", "f"),
    ("ves", "fe"),
    ("ae", "a"),
)
_SHORTEST_SINGULAR = 3
"""Shorter ones are mostly accidents: "ls", "dns", "gas"."""

_REGIONAL = {
    r"(?:(?<=col)|(?<=behavi)|(?<=fav)|(?<=flav)|(?<=hon)|(?<=hum)|(?<=lab)|(?<=neighb)|(?<=tum)"
    r"|(?<=vap)|(?<=harb)|(?<=od)|(?<=rum)|(?<=arm)|(?<=endeav)|(?<=rig)|(?<=vig))our": "or",
    r"(?:(?<=cent)|(?<=met)|(?<=lit)|(?<=theat))re(?=s?$)": "er",
    r"(?:(?<=fib)|(?<=calib))re(?=s?$)": "er",
    r"(?<=\w\w[^aeiouwvc])(?<!pr)(?<!prom)(?<!prem)(?<!advert)(?<!expert)(?<!franch)(?<!parad)"
    r"(?<!treat)(?<!ar)(?<!desp)(?<!pract)(?<!cr)is(?=(?:e|es|ed|ing|ers?|able|ations?)$)": "iz",
    r"(?:(?<=ar)|(?<=ic))(?<=\w{5})is(?=(?:e|es|ed|ing|ers?|ations?)$)": "iz",
    r"(?<=\w{3}l)ys(?=(?:e|ed|ing|ers?)$)": "yz",
    r"(?:(?<=lic)|(?<=def)|(?<=off))ence(?=s?$)": "ense",
    r"(?:(?<=catal)|(?<=anal)|(?<=dial)|(?<=homol))ogue(?=s?$)": "og",
    r"(?:(?<=label)|(?<=model)|(?<=signal)|(?<=cancel)|(?<=travel)|(?<=tunnel)|(?<=channel))"
    r"l(?=(?:ed|ing|ers?)$)": "",
    r"(?<=program)me(?=s?$)": "",
    r"(?:(?<=h)|(?<=k)|(?<=an)|(?<=c))ae(?=m)|(?<=p)ae(?=d)|^oe(?=[ds])|(?<=f)oe(?=t[au])": "e",
    r"(?<=sul)ph": "f",
    r"^grey": "gray",
}
_MAY_BE_REGIONAL = re.compile(r"our|[tb]re|[iy]s[eia]|ence|ogue|ll[ei]|mme|[ao]e|lph|grey")


def american(word: str) -> str:
    """Return a folded word in American spelling."""
    if _MAY_BE_REGIONAL.search(word):
        for pattern, spelling in _REGIONAL.items():
            word = re.sub(pattern, spelling, word)
    return word


def singulars(word: str) -> list[str]:
    """Return what a folded word could be the plural of, likeliest first."""
    if word in _IRREGULAR:
        return [_IRREGULAR[word]]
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


def choose_singulars(
    parts: Mapping[str, int], dictionary: Mapping[str, str], frequency: Mapping[str, float]
) -> dict[str, str]:
    """Return the singular of each folded word that is a plural, given a corpus's counts."""
    counts: Counter[str] = Counter()
    acronyms: Counter[str] = Counter()
    shouted: Counter[str] = Counter()
    for part, count in parts.items():
        word = fold(part)
        counts[word] += count
        if part.endswith("S"):
            shouted[word] += count
        elif _plural_acronym(part):
            acronyms[word] += count

    def singular(word: str, candidates: list[str]) -> str | None:
        if word in _IRREGULAR:
            return candidates[0]
        if 2 * acronyms[word] > counts[word]:
            return word[:-1]
        candidates = [c for c in candidates if len(c) >= _SHORTEST_SINGULAR]
        lemma = dictionary.get(word)
        if lemma in candidates:
            return lemma
        if word.endswith(("us", "is")) and not acronyms[word]:
            return None
        if 2 * shouted[word] > counts[word] and len(word) <= _LONGEST_ACRONYM:
            return None
        for candidate in candidates:
            # A listed word, such as "windows", must be much like a plural in general use too.
            plausible = lemma is None or frequency.get(candidate, 0) >= frequency.get(word, 0)
            if plausible and counts[candidate] * _PLURALS_PER_SINGULAR >= counts[word]:
                return candidate
        return None

    found = {word: singular(word, options) for word in counts if (options := singulars(word))}
    return {word: one for word, one in found.items() if one}


_LONGEST_ACRONYM = 5
"""Letters up to which a word mostly in capitals ("DNS", "CIFS") is taken to own its S."""
_PLURALS_PER_SINGULAR = 10
"""A supposed singular that is rarer than this is a different word: "fget" beside "fgets"."""


def spellings(stem: str) -> tuple[str, ...]:
    """Return a stem and its regular plural."""
    if stem.endswith(("s", "x", "ch", "sh")):
        return stem, stem + "es"
    return stem, stem[:-1] + "ies" if stem[-1] == "y" and stem[-2:-1] not in "aeou" else stem + "s"
