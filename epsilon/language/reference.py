"""General language: wordfreq's frequencies and simplemma's dictionaries."""

import gzip
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from epsilon.text.types import Floats


def frequencies(code: str, words: Iterable[str]) -> dict[str, float]:
    """Return the share of general language that each folded word makes up, where it is known.

    This reads wordfreq's list in its documented format: a header, then the words at each
    centibel below 1. Importing wordfreq itself would take longer than tagging a manual.
    """
    import msgpack  # type: ignore[import-untyped]

    spec = find_spec("wordfreq")
    folder = Path(spec.origin if spec and spec.origin else "").parent / "data"
    lists = [folder / f"{size}_{code}.msgpack.gz" for size in ("large", "small")]
    path = next(filter(Path.exists, lists), None)
    if path is None:
        return {}
    wanted = set(words)
    _header, *bands = msgpack.unpackb(gzip.decompress(path.read_bytes()))
    return {
        word: 10 ** (-centibels / 100)
        for centibels, band in enumerate(bands)
        for word in wanted.intersection(band)
    }


def shares(
    code: str,
    stems: Sequence[str],
    stem_of: Mapping[str, str],
    inflect: Callable[[str], Iterable[str]],
) -> Floats:
    """Return the share of general language that each stem's words make up.

    Those are the corpus's own words with that stem, the stem itself, and its inflections.
    """
    plain = [stem for stem in dict.fromkeys(stems) if stem.isalpha()]
    owners = {word: stem for stem in plain for word in inflect(stem)}
    owners.update(zip(plain, plain, strict=True))
    owners.update(stem_of)
    totals: dict[str, float] = {}
    for word, share in frequencies(code, owners).items():
        totals[owners[word]] = totals.get(owners[word], 0.0) + share
    return np.array([totals.get(stem, 0.0) for stem in stems], np.float32)


@cache
def dictionary(code: str) -> Mapping[str, str]:
    """Return the lemma of each form that simplemma lists, or nothing if it lacks the language."""
    from simplemma.strategies.dictionaries import DefaultDictionaryFactory

    try:
        return DefaultDictionaryFactory().get_dictionary(code)
    except ValueError:
        return {}


def is_word(code: str, form: str) -> bool:
    """Tell whether the dictionary has a form in small letters as an ordinary word."""
    return dictionary(code).get(form, "").islower()
