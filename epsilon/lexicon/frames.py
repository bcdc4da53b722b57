"""What follows a verb: its prepositions, its clausal complements, and how often an object."""

from dataclasses import dataclass

import numpy as np

from epsilon.knowledge.facts import Fact
from epsilon.lexicon.chunks import NOMINAL, beyond
from epsilon.lexicon.clauses import (
    Clauses,
    complementiser_words,
    modifies,
    preposition_words,
    spans_between,
)
from epsilon.lexicon.entries import VERB, Entries
from epsilon.lexicon.facts import (
    LEAST_COUNT,
    NONE,
    UNKNOWN,
    best,
    confidence_above,
    examples_of,
    facts_of,
    graded,
    share,
)
from epsilon.text.arrays import count_pairs, find, flags, paired
from epsilon.text.category import Category
from epsilon.text.measures import association_ratio, wilson_interval
from epsilon.text.phrases import NOWHERE, step
from epsilon.text.types import Floats, Ints, Mask

PREPOSITION_RATIO = 2.0
"""The paper's threshold."""
PREPOSITION_SHARE = 0.025
"""A rare preposition passes the ratio on a few strays, so the sample must also support this."""
COMPLEMENT_SHARES = {"THATCOMP": 0.015, "TOCOMP": 0.06, "INGCOMP": 0.025}
"""The share of active uses that the sample must support: above what any verb gets by accident.

Infinitives of purpose ("stopped to look") are the commonest accident.
"""
MODIFIER_SHARE = 0.1
"""A gerund that is plainly a modifier this often ("the trailing blanks") may be one anywhere."""
ENOUGH_FOR_NONE = 20
"""In fewer uses, a frame that a verb takes one time in ten could well fail to show."""
TRANSITIVITY_LINES = (0.2, 0.6)
"""Objects that have moved ("the file that it reads") go unseen, so the upper line is low."""
ENOUGH_FOR_TRANSITIVITY = 5


@dataclass(frozen=True)
class Associations:
    """The paper's raw figures for every verb and preposition that meet, in ascending order."""

    verbs: Ints
    prepositions: Ints
    """Numbers in `Entries.folds`."""
    counts: Ints
    ratios: Floats


def associations(entries: Entries, clauses: Clauses) -> Associations:
    words, is_preposition = entries.corpus.words, preposition_words(entries)
    places, verbs = np.concatenate(clauses.window), np.tile(clauses.verbs, len(clauses.window))
    found = entries.holds(is_preposition, places)
    verbs, folds, counts = count_pairs(verbs[found], entries.folds[words[places[found]]])
    frequencies = np.bincount(entries.folds, entries.unrepeated_counts * is_preposition)
    uses = entries.count(clauses.verbs)[verbs]
    ratios = association_ratio(counts, uses, np.maximum(frequencies[folds], 1), entries.total)
    return Associations(verbs, folds, counts, ratios)


def prepositions(entries: Entries, clauses: Clauses) -> list[Fact]:
    table = associations(entries, clauses)
    uses = np.flatnonzero(clauses.prepositions != NOWHERE)
    folds = entries.folds[entries.corpus.words[clauses.prepositions[uses]]]
    pairs = find(
        paired(table.verbs, table.prepositions),
        paired(clauses.verbs[uses], folds),
    )
    uses, pairs = uses[pairs >= 0], pairs[pairs >= 0]
    counts = np.bincount(pairs, minlength=len(table.verbs))
    trials = entries.count(clauses.verbs)[table.verbs]
    least = wilson_interval(counts, trials)[0]
    kept = (table.ratios > PREPOSITION_RATIO) & (counts >= LEAST_COUNT)
    rows = best(least * np.log1p(counts), kept & (least >= PREPOSITION_SHARE))
    passing = share(table.counts, trials) * 2 ** (PREPOSITION_RATIO - table.ratios)
    spans = spans_between(clauses.tokens[uses], clauses.prepositions[uses])
    facts = facts_of(
        "preposition",
        words=entries.spell(table.verbs[rows]),
        parts=VERB,
        values=entries.spell_folds(table.prepositions[rows]),
        counts=counts[rows],
        trials=trials[rows],
        scores=table.ratios[rows],
        confidences=confidence_above(counts, trials, np.maximum(passing, PREPOSITION_SHARE))[rows],
        figures={"ratio": table.ratios[rows], "in_window": table.counts[rows]},
        examples=examples_of(rows, pairs, *spans),
    )
    return facts + _without(
        "preposition", entries, clauses.verbs, clauses.tokens, table.verbs[rows]
    )


def complements(entries: Entries, clauses: Clauses) -> list[Fact]:
    """Count the paper's unambiguous cases. After a passive, a clause mostly gives a purpose."""
    tokens, verbs = clauses.tokens[~clauses.passive], clauses.verbs[~clauses.passive]
    ends = _complement_ends(entries, tokens)
    kinds, uses = np.nonzero(ends != NOWHERE)
    frames = verbs[uses] * len(ends) + kinds
    found, counts = np.unique(frames, return_counts=True)
    owners, found_kinds = np.divmod(found, len(ends))
    trials = entries.count(verbs)[owners]
    lines = np.array(list(COMPLEMENT_SHARES.values()))[found_kinds]
    least = wilson_interval(counts, trials)[0]
    rows = best(least * np.log1p(counts), (counts >= LEAST_COUNT) & (least >= lines))
    overall = np.bincount(kinds, minlength=len(ends))[found_kinds]
    facts = facts_of(
        "complement",
        words=entries.spell(owners[rows]),
        parts=VERB,
        values=np.array(list(COMPLEMENT_SHARES))[found_kinds[rows]].tolist(),
        counts=counts[rows],
        trials=trials[rows],
        scores=share(counts, trials)[rows],
        confidences=confidence_above(counts, trials, lines)[rows],
        figures={"ratio": association_ratio(counts, trials, overall, len(tokens))[rows]},
        examples=examples_of(found[rows], frames, *spans_between(tokens[uses], ends[kinds, uses])),
    )
    return facts + _without("complement", entries, verbs, tokens, owners[rows])


def _complement_ends(entries: Entries, tokens: Ints) -> Ints:
    """Return, for each kind of complement and each verb, the token that proves it."""
    corpus, grammar, holds = entries.corpus, entries.grammar, entries.holds
    first = step(corpus, tokens, 1)
    infinitive = entries.of_kind(Category.VERB) & (entries.folds == entries.lemma_folds)
    that, verb = holds(complementiser_words(entries), first), first
    if grammar.infinitive_markers:
        infinitive |= entries.spelt(grammar.auxiliaries)
        marked = holds(entries.spelt(grammar.infinitive_markers), first)
        verb = np.where(
            marked, beyond(entries, first, 1, entries.of_kind(Category.ADVERB)), NOWHERE
        )
    gerund = holds(entries.of_kind(Category.GERUND) & entries.wordlike, first)
    nominal = holds(entries.of_kind(*NOMINAL, Category.ADJECTIVE), step(corpus, first, 1))
    gerund &= ~(nominal & holds(_modifying_gerunds(entries), first))
    return np.where([that, holds(infinitive, verb), gerund], [first, verb, first], NOWHERE)


def _modifying_gerunds(entries: Entries) -> Mask:
    """Return, per word, whether it is a gerund like that in "removes trailing blanks"."""
    words = entries.corpus.words
    gerunds = np.flatnonzero(entries.of_kind(Category.GERUND)[words] & entries.unrepeated)
    inside = np.bincount(words[gerunds[modifies(entries, gerunds)]], minlength=len(entries.folds))
    return share(inside, entries.unrepeated_counts) >= MODIFIER_SHARE


def _without(measure: str, entries: Entries, verbs: Ints, tokens: Ints, framed: Ints) -> list[Fact]:
    """Say of every other verb that it has no frame, or that too little is known of it."""
    uses = entries.count(verbs)
    rows = best(uses, (uses >= LEAST_COUNT) & ~flags(entries.size, framed))
    uses = uses[rows]
    enough = uses >= ENOUGH_FOR_NONE
    return facts_of(
        measure,
        words=entries.spell(rows),
        parts=VERB,
        values=np.where(enough, NONE, UNKNOWN).tolist(),
        counts=np.zeros(len(rows)),
        trials=uses,
        scores=np.zeros(len(rows)),
        confidences=enough * uses / (uses + ENOUGH_FOR_NONE),
        figures={},
        examples=examples_of(rows, verbs, tokens),
    )


def transitivity(entries: Entries, clauses: Clauses) -> list[Fact]:
    """Rate each verb by the share of its uses that have an object or are passive."""
    uses = entries.count(clauses.verbs)
    rows = np.flatnonzero(uses >= LEAST_COUNT)
    objects = entries.count(clauses.verbs, clauses.has_object)[rows]
    passives = entries.count(clauses.verbs, clauses.passive)[rows]
    counts, uses = objects + passives, uses[rows]
    labels = ("intransitive", "ambitransitive", "transitive")
    values, confidences = graded(counts, uses, TRANSITIVITY_LINES, labels, ENOUGH_FOR_TRANSITIVITY)
    # A verb's examples should show what its label says.
    wanted = np.full(entries.size, -1)
    wanted[rows] = [{labels[0]: 0, labels[2]: 1}.get(value, -1) for value in values]
    telling = wanted[clauses.verbs] != ~(clauses.has_object | clauses.passive)
    spans = spans_between(clauses.tokens[telling], clauses.objects[telling])
    facts = facts_of(
        "transitivity",
        words=entries.spell(rows),
        parts=VERB,
        values=values,
        counts=counts,
        trials=uses,
        scores=share(counts, uses),
        confidences=confidences,
        figures={"with_object": objects, "passive": passives},
        examples=examples_of(rows, clauses.verbs[telling], *spans),
    )
    return sorted(facts, key=lambda fact: (-fact.confidence, -fact.trials))
