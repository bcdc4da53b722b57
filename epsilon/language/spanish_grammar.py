"""The function words by which Spanish shows a word's frame."""

import re

from epsilon.language.grammar import Grammar

_PARTICIPLE = re.compile("(.+)([ai])d[oa]s?")
_WITH_PRONOUN = re.compile("(.+[aei]r)(?:se|l[aeo]s?)")


def _verb_bases(form: str, tag: str) -> list[str]:
    if found := _PARTICIPLE.fullmatch(form):
        return [found[1] + ending for ending in (["ar"] if found[2] == "a" else ["er", "ir"])]
    return [found[1]] if (found := _WITH_PRONOUN.fullmatch(form)) else []


GRAMMAR = Grammar(verb_bases=_verb_bases, objects_follow=True).listing("es")
