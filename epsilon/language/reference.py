"""General language: wordfreq's frequencies and simplemma's dictionaries."""

import gzip
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from importlib.util import find_spec
from itertools import chain, islice
from pathlib import Path

import numpy as np

from epsilon.text.types import Floats

COMMONEST = 150
"""So many words make up about half of any text, and are nearly all function words."""
_SIMPLEMMA_CODES = dict.fromkeys(("bs", "hr", "sh", "sr"), "hbs") | {"no": "nb", "fil": "tl"}


def _bands(code: str, sizes: Sequence[str]) -> Iterator[list[str]]:
    """Yield the words at each centibel below 1, if wordfreq has a list with this very code.

    This reads the list in its documented format. Importing wordfreq itself would take longer than
    tagging a manual.
    """
    import msgpack  # type: ignore[import-untyped]

    spec = find_spec("wordfreq")
    folder = Path(spec.origin if spec and spec.origin else "").parent / "data"
    if path := next(filter(Path.exists, (folder / f"{s}_{code}.msgpack.gz" for s in sizes)), None):
        with gzip.open(path) as file:
            unpacker = msgpack.Unpacker(file, read_size=1 << 14)
            size = unpacker.read_array_header()
            unpacker.skip()
            yield from islice(unpacker, size - 1)


@cache
def commonest_words(code: str) -> frozenset[str]:
    return frozenset(islice(chain.from_iterable(_bands(code, ["small"])), COMMONEST))


@cache
def common_words(code: str) -> Mapping[str, int]:
    """Return the rank of each word that occurs at least once in a million."""
    return {word: rank for rank, word in enumerate(chain.from_iterable(_bands(code, ["small"])))}


def frequencies(
    code: str, words: Iterable[str], listed_as: Callable[[str], str] = str.casefold
) -> dict[str, float]:
    """Return the share of general language that each word makes up, where it is known."""
    spellings = {word: listed_as(word) for word in words}
    wanted = set(spellings.values())
    found = {
        word: 10 ** (-centibels / 100)
        for centibels, band in enumerate(_bands(code, ["large", "small"]))
        for word in wanted.intersection(band)
    }
    return {word: found[spelling] for word, spelling in spellings.items() if spelling in found}


def wordfreq_list(code: str) -> tuple[str, Callable[[str], str]]:
    """Return the code of wordfreq's list for any language, and how that list spells a word.

    >>> code, listed_as = wordfreq_list("sr")
    >>> code, listed_as("Кућа")
    ('sh', 'kuća')
    """
    import langcodes
    from wordfreq import available_languages
    from wordfreq.preprocess import preprocess_text

    # Further off, the match is merely a language that its speakers also know.
    nearest = langcodes.closest_supported_match(code, list(available_languages()), max_distance=10)
    return nearest or code, lambda word: preprocess_text(word, langcodes.get(code))


def shares(
    code: str,
    stems: Sequence[str],
    stem_of: Mapping[str, str],
    inflect: Callable[[str], Iterable[str]],
    listed_as: Callable[[str], str] = str.casefold,
) -> Floats:
    """Return the share of general language that each stem's words make up.

    Those are the corpus's own words with that stem, the stem itself, and its inflections.
    """
    plain = [stem for stem in dict.fromkeys(stems) if stem.isalpha()]
    owners = {word: stem for stem in plain for word in inflect(stem)}
    owners.update(zip(plain, plain, strict=True))
    owners.update(stem_of)
    totals: dict[str, float] = {}
    for word, share in frequencies(code, owners, listed_as).items():
        totals[owners[word]] = totals.get(owners[word], 0.0) + share
    return np.array([totals.get(stem, 0.0) for stem in stems], np.float32)


@cache
def dictionary(code: str) -> Mapping[str, str]:
    """Return the lemma of each form that simplemma lists, or nothing if it lacks the language."""
    from simplemma.strategies.dictionaries import DefaultDictionaryFactory

    try:
        return DefaultDictionaryFactory().get_dictionary(_SIMPLEMMA_CODES.get(code, code))
    except ValueError:
        return {}


def is_word(code: str, form: str) -> bool:
    """Tell whether the dictionary has a form in small letters as an ordinary word."""
    return dictionary(code).get(form, "").islower()
