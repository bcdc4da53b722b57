"""The lists of `words.toml`. Other languages have none, and are analysed by their trees alone."""

import tomllib
from pathlib import Path

from epsilon.analysis.parsed import Parsed

LISTS = Path(__file__).parent / "words.toml"
_WORDS = {
    name: frozenset(words.split())
    for table in tomllib.loads(LISTS.read_text(encoding="utf-8")).values()
    for name, words in table.items()
}


def listed(parsed: Parsed, *names: str) -> frozenset[str]:
    english = parsed.language.code == "en"
    return frozenset().union(*(_WORDS[name] for name in names if english))
