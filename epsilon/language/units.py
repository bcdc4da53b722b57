"""The symbols of units, whose case is their meaning."""

from functools import cache

from epsilon.language.word_lists import EVERY_LANGUAGE, WordLists

_LISTS = WordLists(EVERY_LANGUAGE, "units")


def unit_symbol(form: str) -> str:
    """Return the standard spelling of a unit with a prefix, or nothing for any other form.

    >>> [unit_symbol(form) for form in ("uL", "KB", "Mb", "Ghz", "mug")]
    ['µL', 'kB', 'Mb', 'GHz', '']
    """
    prefixes, symbols = _spellings()
    symbol = symbols.get(form[1:]) or symbols.get(form[1:].lower() * (len(form) > 2))
    return prefixes[form[0]] + symbol if symbol and form[0] in prefixes else ""


@cache
def _spellings() -> tuple[dict[str, str], dict[str, str]]:
    prefixes, symbols = (
        {row[0]: row[-1] for row in _LISTS.rows(name)} for name in ("prefixes", "symbols")
    )
    return prefixes, {s.lower(): s for s in symbols if len(s) > 1} | symbols
