"""The uses of verbs in a language that has no trees, as far as word order and markers show them."""

import numpy as np

from epsilon.analysis.clauses import COMPLEMENTS
from epsilon.lexicon.chunks import NOMINAL, PREPOSITIONS, beyond, head_from, phrase_before, run_end
from epsilon.lexicon.entries import Entries
from epsilon.lexicon.facts import share
from epsilon.lexicon.uses import Taken, Uses
from epsilon.text.category import NOUNS, VERBS, Category
from epsilon.text.phrases import NOWHERE, step
from epsilon.text.types import Ints, Mask

REPORTING_SHARE = 0.04
"""A verb this often followed by a sure clause is taken to be so in doubtful cases too."""
OPENING_MARKS = frozenset({'"', "“", "‘", "`", "``", "«", "$", "£", "€"})
"""Punctuation with which a noun phrase may start."""
MARKED_PHRASES = 3
"""How many phrases before a final verb are searched for its arguments."""


def shallow_uses(entries: Entries) -> Uses:
    return _verb_last(entries) if entries.grammar.object_markers else _verb_first(entries)


def _adverbs(entries: Entries) -> Mask:
    return entries.of_kind(Category.ADVERB) | entries.spelt(entries.grammar.negations)


def _where(found: Mask, tokens: Ints) -> Ints:
    return np.where(found, tokens, NOWHERE)


def _verb_first(entries: Entries) -> Uses:
    corpus, grammar, holds = entries.corpus, entries.grammar, entries.holds
    tokens = np.flatnonzero(entries.verbal[corpus.words] & entries.unrepeated)
    verbs = entries.of_words[corpus.words[tokens]]
    before = beyond(entries, tokens, -1, _adverbs(entries))
    participle = holds(entries.of_kind(Category.PARTICIPLE), tokens)
    has_object, objects = _objects(entries, tokens, verbs, before)
    with_auxiliary = participle & holds(entries.spelt(grammar.passive_auxiliaries), before)
    reduced = participle & holds(entries.tagged(grammar.participle_tags), tokens) & ~has_object
    passive = with_auxiliary | reduced & ~holds(entries.spelt(grammar.perfect_auxiliaries), before)

    first = step(corpus, tokens, 1)
    second = step(corpus, first, 1)
    is_preposition = entries.prepositional
    # "Of" after a noun belongs to the noun.
    attaches = holds(is_preposition, second) & (
        holds(entries.of_kind(Category.ADVERB, Category.PRONOUN), first)
        | holds(entries.of_kind(*NOMINAL), first) & ~holds(entries.of_kind(Category.LINK), second)
    )
    prepositions = np.where(holds(is_preposition, first), first, _where(attaches, second))
    obliques = head_from(entries, step(corpus, prepositions, 1))
    agent = passive & holds(entries.spelt(grammar.agent_markers), prepositions)
    doer = agent & ~holds(entries.spelt(grammar.false_agents), obliques)
    subjects = _subjects(entries, tokens, passive)
    return Uses(
        tokens=tokens,
        passive=passive,
        has_object=has_object & ~passive,
        window=(first, second),
        subjects=Taken.of(tokens, np.where(passive, _where(doer, obliques), subjects)),
        objects=Taken.of(tokens, np.where(passive, subjects, objects)),
        prepositions=Taken.of(tokens, _where(~agent, prepositions)),
        obliques=Taken.of(tokens, _where(~agent, obliques), prepositions),
        complements=_complements(entries, tokens[~passive]),
    )


def _complements(entries: Entries, tokens: Ints) -> Taken:
    """Find the paper's unambiguous cases, in which the clause follows its verb at once."""
    first = step(entries.corpus, tokens, 1)
    openers = {
        "THATCOMP": _complementisers(entries),
        "TOCOMP": entries.of_kind(Category.VERB) & (entries.folds == entries.lemma_folds),
        "INGCOMP": entries.of_kind(Category.GERUND) & entries.wordlike,
    }
    tests = [entries.holds(openers[name], first) for name in COMPLEMENTS]
    kinds = np.select(tests, range(len(COMPLEMENTS)), -1)
    return Taken.of(tokens, _where(kinds >= 0, first), kinds)


def _objects(entries: Entries, tokens: Ints, verbs: Ints, before: Ints) -> tuple[Mask, Ints]:
    """Return which verbs have an object, and its head."""
    grammar, holds = entries.grammar, entries.holds
    opening = entries.of_kind(Category.ADVERB)
    starts = beyond(entries, tokens, 1, opening | entries.spelt(OPENING_MARKS))
    heads = head_from(entries, starts)
    lone = holds(entries.of_kind(Category.PRONOUN, Category.DETERMINER, Category.NUMBER), starts)
    found = ((heads != NOWHERE) | lone) & ~holds(entries.of_kind(*VERBS), starts)
    found &= ~holds(entries.spelt(grammar.time_words), heads)
    found &= ~holds(entries.spelt(grammar.copulas), tokens)

    # In "thinks the disk is full", the noun phrase is the subject of a clause.
    subject = holds(entries.spelt(grammar.subject_pronouns), starts)
    sure = subject | holds(_complementisers(entries), starts)
    reports = share(entries.count(verbs, sure), entries.count(verbs))[verbs] >= REPORTING_SHARE
    following = beyond(entries, np.where(heads == NOWHERE, starts, heads), 1, _adverbs(entries))
    finite = entries.of_kind(Category.VERB) | entries.spelt(grammar.auxiliaries)
    found &= ~subject & ~(reports & holds(finite, following))
    clitic = entries.spelt(grammar.object_clitics) & entries.of_kind(Category.PRONOUN)
    return found | holds(clitic, before), _where(found, heads)


def _complementisers(entries: Entries) -> Mask:
    return entries.spelt(entries.grammar.complementisers) & entries.of_kind(Category.OTHER)


def _subjects(entries: Entries, tokens: Ints, passive: Mask) -> Ints:
    """Return the head of the noun phrase before each verb, unless something else governs it."""
    corpus, grammar, holds = entries.corpus, entries.grammar, entries.holds
    auxiliaries = entries.spelt(grammar.auxiliaries)
    firsts = run_end(entries, tokens, -1, auxiliaries | _adverbs(entries))
    lasts = step(corpus, firsts, -1)
    relative = holds(entries.spelt(grammar.relative_pronouns), lasts)
    heads, outside = phrase_before(entries, np.where(relative, step(corpus, lasts, -1), lasts))
    tensed = holds(entries.of_kind(Category.VERB), tokens) | holds(auxiliaries, firsts)
    governed = holds(entries.of_kind(*PREPOSITIONS, *VERBS), outside)
    # A relative clause or a bare participle is about the nearest noun, whatever governs that.
    return _where(tensed & (relative | ~governed) | passive & ~tensed, heads)


def _verb_last(entries: Entries) -> Uses:
    """Read each verb's arguments from the postpositions of the phrases that lead up to it."""
    corpus, grammar, holds = entries.corpus, entries.grammar, entries.holds
    verbal, nouns = entries.verbal, entries.of_kind(*NOUNS) & entries.wordlike
    light = entries.spelt(grammar.light_verbs)
    tokens = np.flatnonzero((verbal | nouns)[corpus.words] & entries.unrepeated)
    tokens = tokens[holds(verbal, tokens) | holds(light, step(corpus, tokens, 1))]
    passive = holds(entries.spelt(grammar.passive_auxiliaries), beyond(entries, tokens, 1, light))

    inner = entries.of_kind(
        *NOMINAL,
        Category.LINK,
        Category.NUMBER,
        Category.DETERMINER,
        Category.PRONOUN,
        Category.ADJECTIVE,
        Category.ADVERB,
    )
    postposition = entries.of_kind(Category.PREPOSITION)
    markers, place = [], tokens
    for _ in range(MARKED_PHRASES):
        place = beyond(entries, place, -1, inner)
        place = _where(holds(postposition, place), place)
        markers.append(place)

    def nearest(wanted: Mask) -> Ints:
        return np.select([holds(wanted, place) for place in markers], markers, NOWHERE)

    subjects = step(corpus, nearest(entries.spelt(grammar.subject_markers)), -1)
    objects = step(corpus, nearest(entries.spelt(grammar.object_markers)), -1)
    prepositions = nearest(entries.prepositional)
    return Uses(
        tokens=tokens,
        passive=passive,
        has_object=(objects != NOWHERE) & ~passive,
        window=(markers[0], markers[1]),
        subjects=Taken.of(tokens, _where(~passive, subjects)),
        objects=Taken.of(tokens, np.where(passive, subjects, objects)),
        prepositions=Taken.of(tokens, prepositions),
        obliques=Taken.of(tokens, step(corpus, prepositions, -1), prepositions),
        complements=Taken.of(tokens[:0], tokens[:0]),
    )
