"""The function words by which Spanish shows a word's frame."""

import re

from epsilon.language.grammar import Grammar, listed

_BE = """ser es son era eran fue fueron será serán sería serían sea sean sido siendo
    estar está están estaba estaban esté estén"""
_HAVE = "haber he ha han hemos había habían habrá habrán habría haya hayan hubiera"
_MODALS = "puede pueden podrá podría pueda puedan debe deben deberá debería"

_PARTICIPLE = re.compile("(.+)([ai])d[oa]s?")
_WITH_PRONOUN = re.compile("(.+[aei]r)(?:se|l[aeo]s?)")


def _verb_bases(form: str, tag: str) -> list[str]:
    if found := _PARTICIPLE.fullmatch(form):
        return [found[1] + ending for ending in (["ar"] if found[2] == "a" else ["er", "ir"])]
    return [found[1]] if (found := _WITH_PRONOUN.fullmatch(form)) else []


GRAMMAR = Grammar(
    verb_bases=_verb_bases,
    copulas=listed(_BE),
    false_verbs=listed("debido dado pesar"),
    participle_tags=listed("VERB"),
    auxiliaries=listed(f"{_BE} {_HAVE} {_MODALS}"),
    passive_auxiliaries=listed(_BE),
    perfect_auxiliaries=listed(_HAVE),
    negations=listed("no"),
    objects_follow=True,
    agent_markers=listed("por"),
    false_agents=listed("defecto omisión ejemplo error favor"),
    subject_pronouns=listed("yo tú él ella ellos ellas nosotros usted ustedes"),
    object_clitics=listed("lo la los las"),
    relative_pronouns=listed("que"),
    time_words=listed("hoy ayer mañana lunes martes miércoles jueves viernes sábado domingo"),
    complementisers=listed("que"),
    indefinite_articles=listed("un una"),
    counting_determiners=listed("cada otro otra cualquier"),
    mass_determiners=listed("mucho mucha poco poca más menos tanto tanta"),
    fused_determiners=listed("del al"),
    modifiers_precede=False,
)
