"""The function words and tags by which English shows a word's frame."""

import re

from epsilon.language.grammar import Grammar, listed

_BE = "be am is are was were been being 's 're 'm"
_HAVE = "have has had having 've 'd"
_MODALS = "do does did can cannot ca could may might must shall should will wo would 'll"

_IRREGULAR = {
    "bound": "bind",
    "broke": "break",
    "felt": "feel",
    "fell": "fall",
    "found": "find",
    "left": "leave",
    "rose": "rise",
    "saw": "see",
    "shot": "shoot",
    "spoke": "speak",
    "thought": "think",
}
"""Past forms that are also words in their own right."""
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


GRAMMAR = Grammar(
    verb_tags=listed("VB VBD VBG VBN VBP VBZ VERB"),
    plain_verb_tags=listed("VB VBP VBZ"),
    verb_bases=_verb_bases,
    participle_tags=listed("VBN"),
    particle_tags=listed("RP"),
    auxiliaries=listed(f"{_BE} {_HAVE} {_MODALS}"),
    passive_auxiliaries=listed(f"{_BE} get gets got gotten getting"),
    perfect_auxiliaries=listed(_HAVE),
    negations=listed("not n't"),
    copulas=listed("become becomes became becoming remain remains remained seem seems seemed"),
    false_verbs=listed("according including regarding concerning following depending excluding"),
    objects_follow=True,
    agent_markers=listed("by"),
    false_agents=listed("default hand chance accident mistake design convention definition"),
    subject_pronouns=listed("i he she we they there"),
    relative_pronouns=listed("that which who whose"),
    time_words=listed(
        """today yesterday tomorrow tonight morning night week weekend month year monday tuesday
        wednesday thursday friday saturday sunday"""
    ),
    complementisers=listed("that"),
    infinitive_markers=listed("to"),
    indefinite_articles=listed("a an"),
    unmarked_plurals=listed("people police cattle personnel"),
    counting_determiners=listed("each every another one either"),
    mass_determiners=listed("much less more enough"),
    possessive_tags=listed("POS"),
)
