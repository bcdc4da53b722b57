"""What follows a verb: its prepositions, its clausal complements, and how often an object."""

import numpy as np

from epsilon.analysis.clauses import COMPLEMENTS
from epsilon.knowledge.facts import Fact
from epsilon.lexicon.entries import VERB, Entries
from epsilon.lexicon.facts import (
    LEAST_COUNT,
    NONE,
    best,
    confidence_above,
    examples_of,
    facts_of,
    graded,
    share,
)
from epsilon.lexicon.uses import Uses, spans_between
from epsilon.text.arrays import best_of_groups, find, flags, group, paired, take_or
from epsilon.text.measures import association_ratio, wilson_interval
from epsilon.text.phrases import NOWHERE
from epsilon.text.types import Ints

PREPOSITION_RATIO = 2.0
"""The paper's threshold."""
PREPOSITION_SHARE = 0.03
"""A rare preposition passes the ratio on a few strays, so the sample must also support this."""
FEWEST, POSSIBLE_SHARE = 2, 0.07
"""The cases that a verb's first preposition needs, and a share that they must not rule out."""
COMPLEMENT_SHARES = {"THATCOMP": 0.015, "TOCOMP": 0.06, "INGCOMP": 0.025}
"""The share of active uses that the sample must support: above what any verb gets by accident.

Infinitives of purpose ("stopped to look") are the commonest accident.
"""
ENOUGH_FOR_NONE = 20
"""In fewer uses, a frame that a verb takes one time in ten could well fail to show."""
TRANSITIVITY_LINES = (0.2, 0.6)
"""Objects that are understood ("mix well") go unseen, so the upper line is low."""
ENOUGH_FOR_TRANSITIVITY = 5


def prepositions(entries: Entries, uses: Uses) -> list[Fact]:
    """Put the paper's test to the prepositions that hang from each verb.

    The paper counts those within two words. Where trees attach more, the ratio counts those.
    """
    folds = entries.folds[entries.corpus.words[uses.prepositions.tokens]]
    # A use counts once, however many of its phrases have the same preposition.
    once = group(paired(uses.prepositions.verbs, folds)).firsts
    tokens, places, folds = (
        uses.prepositions.verbs[once],
        uses.prepositions.tokens[once],
        folds[once],
    )
    pairs = group(paired(entries.at(tokens), folds))
    verbs, folds, counts = entries.at(tokens)[pairs.firsts], folds[pairs.firsts], pairs.sizes
    trials = entries.count(entries.at(uses.tokens))[verbs]
    in_window = _in_window(entries, uses, paired(verbs, folds))
    overall = np.bincount(entries.folds, entries.unrepeated_counts * entries.prepositional)[folds]
    together = np.clip(in_window, counts, trials)
    ratios = association_ratio(together, trials, np.maximum(overall, together), entries.total)
    least = wilson_interval(counts, trials)[0]
    kept = (ratios > PREPOSITION_RATIO) & (counts >= LEAST_COUNT) & (least >= PREPOSITION_SHARE)
    # However seldom a verb has it, the one that does best in the paper's own test is listed.
    plain = association_ratio(in_window, trials, np.maximum(overall, together), entries.total)
    passed = (plain > PREPOSITION_RATIO) & (np.minimum(in_window, counts) >= FEWEST)
    near = np.flatnonzero(
        passed & (kept | (wilson_interval(together, trials)[1] >= POSSIBLE_SHARE))
    )
    firsts = best_of_groups(verbs[near], entries.size, plain[near] * in_window[near])
    kept[near[firsts[firsts >= 0]]] = True
    rows = best(least * np.log1p(counts), kept & (overall > 0))
    passing = share(together, trials) * 2 ** (PREPOSITION_RATIO - ratios)
    facts = facts_of(
        "preposition",
        words=entries.spell(verbs[rows]),
        parts=VERB,
        values=entries.spell_folds(folds[rows]),
        counts=counts[rows],
        trials=trials[rows],
        scores=ratios[rows],
        confidences=confidence_above(counts, trials, np.maximum(passing, PREPOSITION_SHARE))[rows],
        figures={"ratio": ratios[rows], "in_window": in_window[rows]},
        examples=examples_of(rows, pairs.numbers, *spans_between(tokens, places)),
    )
    return facts + _without("preposition", entries, uses.tokens, verbs[rows])


def _in_window(entries: Entries, uses: Uses, pairs: Ints) -> Ints:
    """Count each of some ascending pairs of a verb and a preposition as the paper does."""
    places, tokens = np.concatenate(uses.window), np.tile(uses.tokens, len(uses.window))
    near = entries.holds(entries.prepositional, places)
    folds = entries.folds[entries.corpus.words[places[near]]]
    found = find(pairs, paired(entries.at(tokens[near]), folds))
    return np.bincount(found[found >= 0], minlength=len(pairs))


def complements(entries: Entries, uses: Uses) -> list[Fact]:
    """Count the clauses of active verbs. After a passive, a clause mostly gives a purpose."""
    active, clauses = uses.tokens[~uses.passive], uses.complements
    once = group(paired(clauses.verbs, clauses.marks)).firsts
    tokens, ends, kinds = clauses.verbs[once], clauses.tokens[once], clauses.marks[once]
    frames = group(paired(entries.at(tokens), kinds))
    owners, own_kinds, counts = (
        entries.at(tokens)[frames.firsts],
        kinds[frames.firsts],
        frames.sizes,
    )
    trials = entries.count(entries.at(active))[owners]
    lines = np.array([COMPLEMENT_SHARES[name] for name in COMPLEMENTS])[own_kinds]
    least = wilson_interval(counts, trials)[0]
    rows = best(least * np.log1p(counts), (counts >= LEAST_COUNT) & (least >= lines))
    overall = np.bincount(kinds, minlength=len(COMPLEMENTS))[own_kinds]
    facts = facts_of(
        "complement",
        words=entries.spell(owners[rows]),
        parts=VERB,
        values=np.array(COMPLEMENTS)[own_kinds[rows]].tolist(),
        counts=counts[rows],
        trials=trials[rows],
        scores=share(counts, trials)[rows],
        confidences=confidence_above(counts, trials, lines)[rows],
        figures={"ratio": association_ratio(counts, trials, overall, len(active))[rows]},
        examples=examples_of(rows, frames.numbers, *spans_between(tokens, ends)),
    )
    return facts + _without("complement", entries, active, owners[rows])


def _without(measure: str, entries: Entries, tokens: Ints, framed: Ints) -> list[Fact]:
    """Say of every other well-attested verb that it has no frame."""
    verbs = entries.at(tokens)
    uses = entries.count(verbs)
    rows = best(uses, (uses >= ENOUGH_FOR_NONE) & ~flags(entries.size, framed))
    uses = uses[rows]
    return facts_of(
        measure,
        words=entries.spell(rows),
        parts=VERB,
        values=NONE,
        counts=np.zeros(len(rows)),
        trials=uses,
        scores=np.zeros(len(rows)),
        confidences=uses / (uses + ENOUGH_FOR_NONE),
        figures={},
        examples=examples_of(rows, verbs, tokens),
    )


def transitivity(entries: Entries, clauses: Uses) -> list[Fact]:
    """Rate each verb by the share of its uses that have an object or are passive."""
    verbs = entries.at(clauses.tokens)
    uses = entries.count(verbs)
    rows = np.flatnonzero(uses >= LEAST_COUNT)
    objects = entries.count(verbs, clauses.has_object)[rows]
    passives = entries.count(verbs, clauses.passive)[rows]
    counts, uses = objects + passives, uses[rows]
    labels = ("intransitive", "ambitransitive", "transitive")
    values, confidences = graded(counts, uses, TRANSITIVITY_LINES, labels, ENOUGH_FOR_TRANSITIVITY)
    # A verb's examples should show what its label says.
    wanted = np.full(entries.size, -1)
    wanted[rows] = [{labels[0]: 0, labels[2]: 1}.get(value, -1) for value in values]
    telling = wanted[verbs] != ~(clauses.has_object | clauses.passive)
    objected, firsts = np.unique(clauses.objects.verbs, return_index=True)
    tokens = clauses.tokens[telling]
    ends = take_or(clauses.objects.tokens[firsts], find(objected, tokens), NOWHERE)
    spans = spans_between(tokens, ends)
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
        examples=examples_of(rows, verbs[telling], *spans),
    )
    return sorted(facts, key=lambda fact: (-fact.confidence, -fact.trials))
