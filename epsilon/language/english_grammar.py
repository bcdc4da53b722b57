"""The function words and tags by which English shows a word's frame."""

from epsilon.language.grammar import Grammar, listed

_BE = "be am is are was were been being 's 're 'm"
_HAVE = "have has had having 've 'd"
_MODALS = "do does did can cannot ca could may might must shall should will wo would 'll"

GRAMMAR = Grammar(
    verb_tags=listed("VB VBD VBG VBN VBP VBZ VERB"),
    plain_verb_tags=listed("VB VBP VBZ"),
    participle_tags=listed("VBN"),
    particle_tags=listed("RP"),
    auxiliaries=listed(f"{_BE} {_HAVE} {_MODALS}"),
    passive_auxiliaries=listed(f"{_BE} get gets got gotten getting"),
    perfect_auxiliaries=listed(_HAVE),
    negations=listed("not n't"),
    false_verbs=listed("according including regarding concerning following depending excluding"),
    objects_follow=True,
    agent_markers=listed("by"),
    subject_pronouns=listed("i he she we they there"),
    relative_pronouns=listed("that which who"),
    time_words=listed(
        """today yesterday tomorrow tonight morning night week weekend month year monday tuesday
        wednesday thursday friday saturday sunday"""
    ),
    complementisers=listed("that"),
    infinitive_markers=listed("to"),
    indefinite_articles=listed("a an"),
    counting_determiners=listed("each every another one either"),
    mass_determiners=listed("much less more enough"),
    possessive_tags=listed("POS"),
)
