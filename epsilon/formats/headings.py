"""What the headings and the status words of other people's files mean."""

import re
import tomllib
from functools import lru_cache
from pathlib import Path

_WORDS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
COLUMNS: dict[str, list[str]] = _WORDS["columns"]
VERDICTS, _STATUSES, _LANGUAGES = (
    {word: meaning for meaning, words in _WORDS[table].items() for word in words.split()}
    for table in ("verdicts", "statuses", "languages")
)


def plain(heading: str) -> str:
    return re.sub(r"[\s_]+", " ", heading.casefold()).strip(" ?:*")


@lru_cache(1000)
def term_status(word: str) -> str | None:
    """Return "preferred", "admitted" or "deprecated", if a word is known to mean one.

    >>> term_status("supersededTerm-admn-sts"), term_status("Not recommended"), term_status("new")
    ('deprecated', 'deprecated', None)
    """
    return _STATUSES.get(re.sub(r"(term)?(admnsts)?$", "", re.sub(r"[\W_]", "", word.casefold())))


@lru_cache(1000)
def language_of(heading: str) -> str | None:
    """Return the language that a column is in.

    >>> [language_of(heading) for heading in ("pt_BR", "Spanish term", "term (fil)", "pos")]
    ['pt-BR', 'es', 'fil', None]
    """
    heading = heading.strip()
    if given := re.fullmatch(r"(?i)term \(([a-z]{2,3}(?:[-_][a-z0-9]{2,8})*)\)", heading):
        return given[1]
    name = re.sub(r"(?i)^terms?[ _]+|[ _]+terms?$", "", heading).strip("()")
    if tag := re.fullmatch(r"([A-Za-z]{2})((?:[-_][A-Za-z0-9]{2,4})*)", name):
        known = tag[1].lower() in _WORDS["languages"]
        return tag[1].lower() + tag[2].replace("_", "-") if known else None
    return _LANGUAGES.get(name.casefold())


def language_heading(tag: str) -> str:
    return tag if language_of(tag) == tag else f"term ({tag})"
