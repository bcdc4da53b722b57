"""The function words and tags by which English shows a word's frame."""

import re

from epsilon.language.grammar import Grammar
from epsilon.language.word_lists import WordLists

_IRREGULAR = {row[0]: row[1] for row in WordLists("en", "stems").rows("irregular_verbs")}
_WOULD_DOUBLE = re.compile("[^aeiou]*[aeiou][^aeiouwxy]")
"""A root like "hop" gives "hopped", so "hoped" is none of its forms."""
_ENDINGS = {"VBG": "ing", "VBD": "ed", "VBN": "ed", "VBZ": "s"}


def _verb_bases(form: str, tag: str) -> list[str]:
    ending = _ENDINGS.get(tag)
    if ending == "ed" and form in _IRREGULAR:
        return [_IRREGULAR[form]]
    if not ending or not form.endswith(ending) or form.endswith("eed"):
        return []
    root = form.removesuffix(ending)
    if ending == "s":
        return [root, root.removesuffix("e")] if root.endswith(("xe", "se", "he")) else [root]
    undoubled = [root[:-1]] if root[-1:] == root[-2:-1] else []
    return [root + "e"] if _WOULD_DOUBLE.fullmatch(root) else [root + "e", root, *undoubled]


GRAMMAR = Grammar(verb_bases=_verb_bases, objects_follow=True).listing("en")
