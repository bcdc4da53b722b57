"""What the lexicon's measures need to know of a language, beyond its categories."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from importlib import import_module
from typing import Any

from epsilon.language import MODULES
from epsilon.language.base import Language
from epsilon.language.word_lists import WordLists

Words = frozenset[str]
"""Forms in small letters."""
Tags = frozenset[str]


@dataclass(frozen=True)
class Grammar:
    """The defaults describe a language of which only the categories are known."""

    # Verbs.
    verb_tags: Tags = frozenset({"VERB"})
    """These tell which words were tagged as verbs before the corpus took them for nouns."""
    plain_verb_tags: Tags = frozenset()
    """Those under which a verb has the same lemma as the noun that it looks like."""
    verb_bases: Callable[[str, str], list[str]] = lambda form, tag: []
    """The lemmas that a form and tag may have, for where the dictionary fails: "abrirlo"."""
    participle_tags: Tags = frozenset()
    """Those that make a participle passive even without an auxiliary: "files named on it"."""
    particle_tags: Tags = frozenset()
    """Those of "up" in "set up"."""
    auxiliaries: Words = frozenset()
    """All that may stand between a subject and its verb, adverbs apart."""
    passive_auxiliaries: Words = frozenset()
    perfect_auxiliaries: Words = frozenset()
    negations: Words = frozenset()
    light_verbs: Words = frozenset()
    """These make a verb of the noun before them."""
    copulas: Words = frozenset()
    """Forms of the verbs whose following noun is no object: "became"."""
    false_verbs: Words = frozenset()
    """Verb forms that serve as function words: "including"."""

    # Their arguments, where there are no trees to tell.
    objects_follow: bool = False
    """Whether the usual order is subject, verb, object."""
    subject_markers: Words = frozenset()
    """With `object_markers`, the postpositions of a language whose verbs come last."""
    object_markers: Words = frozenset()
    oblique_markers: Words = frozenset()
    agent_markers: Words = frozenset()
    false_agents: Words = frozenset()
    """Nouns that follow an agent marker in a set phrase: "by default"."""
    subject_pronouns: Words = frozenset()
    """Those that cannot be objects."""
    object_clitics: Words = frozenset()
    """Objects that stand before the verb."""
    relative_pronouns: Words = frozenset()
    time_words: Words = frozenset()
    """Nouns that follow a verb without being its object: "left yesterday"."""
    complementisers: Words = frozenset()

    # Nouns.
    indefinite_articles: Words = frozenset()
    """None if nouns have no number, or if it is not known how they show it."""
    unmarked_plurals: Words = frozenset()
    """Plurals that have no singular of their own: "people"."""
    counting_determiners: Words = frozenset()
    """Others that only a count noun takes in the singular: "each"."""
    mass_determiners: Words = frozenset()
    """Those that only a mass noun takes in the singular: "much"."""
    possessive_tags: Tags = frozenset()
    fused_determiners: Words = frozenset()
    """Prepositions with an article in them: "del"."""

    def listing(self, code: str) -> "Grammar":
        """Return the grammar with a language's lists of words and tags."""
        lists: dict[str, Any] = dict(WordLists(code, "grammar"))
        return replace(self, **lists)


def get_grammar(language: Language) -> Grammar:
    if language.code not in MODULES:
        return Grammar()
    grammar: Grammar = import_module(f"{__package__}.{MODULES[language.code]}_grammar").GRAMMAR
    return grammar
