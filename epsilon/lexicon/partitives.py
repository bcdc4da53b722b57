"""Partitives: the nouns that measure something out."""

import numpy as np

from epsilon.knowledge.facts import Fact
from epsilon.lexicon.chunks import head_from
from epsilon.lexicon.entries import NOUN, Entries
from epsilon.lexicon.facts import (
    LEAST_COUNT,
    UNKNOWN,
    best,
    confidence_above,
    facts_of,
    share,
)
from epsilon.lexicon.mentions import Mentions
from epsilon.text.category import Category
from epsilon.text.phrases import NOWHERE, step
from epsilon.text.types import Ints

UNIT_SHARE = 0.25
"""A plural that follows a number this often is a unit: "miles". Other nouns seldom pass a tenth."""
AMOUNT_SHARE = 0.1
"""The share of a noun's uses that are like "a piece of paper" or "3 buckets of sand"."""
PART_SHARES = (0.05, 0.4)
"""A plural that sometimes follows a number and often leads to "of" may be a part of a whole."""
PART_WEIGHT = 0.5
"""That is the weakest sign, for "two versions of" looks just like "two parts of"."""
ENOUGH = 8
"""With fewer cases, one table or one paragraph could account for them all."""


def partitives(entries: Entries, mentions: Mentions) -> list[Fact]:
    links, single = entries.of_kind(Category.LINK), mentions.lengths == 1
    plural = single & mentions.plural
    after_number = plural & entries.holds(entries.of_kind(Category.NUMBER), mentions.before)
    before_link = plural & entries.holds(links, mentions.after)
    measured = _measured(entries, mentions)
    measuring = single & (measured != NOWHERE)
    uses, plurals, numbered, linked = map(
        mentions.count, (single, plural, after_number, before_link)
    )
    amounts = mentions.count_varied(measuring, measured[measuring])
    # A row for each sign: its cases, out of how many, and the share that they must reach.
    hits, trials = np.array([numbered, amounts, linked]), np.array([plurals, uses, plurals])
    lines = np.array([[UNIT_SHARE], [AMOUNT_SHARE], [PART_SHARES[1]]])
    shown = (share(hits, trials) >= lines) & (hits >= LEAST_COUNT)
    shown[2] &= (share(numbered, plurals) >= PART_SHARES[0]) & (numbered >= LEAST_COUNT)
    rows = np.flatnonzero(shown.any(axis=0))
    sure = confidence_above(hits[:, rows], trials[:, rows], lines) * shown[:, rows]
    sure[2] *= PART_WEIGHT
    signs = sure.argmax(axis=0)
    enough = hits[signs, rows] >= ENOUGH
    confidences = sure.max(axis=0) * enough
    order = best(confidences, np.ones(len(rows), bool))
    rows, signs = rows[order], signs[order]
    sign = np.zeros(entries.size, np.int8)
    sign[rows] = signs
    telling = np.choose(sign[mentions.nouns], [after_number, measuring, before_link])
    return facts_of(
        "partitive",
        words=entries.spell(rows),
        parts=NOUN,
        values=np.where(enough[order], "partitive", UNKNOWN).tolist(),
        counts=hits[signs, rows],
        trials=trials[signs, rows],
        scores=share(hits[signs, rows], trials[signs, rows]),
        confidences=confidences[order],
        figures={
            "rating_with_number": mentions.rating_with_number()[rows],
            "rating_with_of": mentions.rating(plural, mentions.after, links)[rows],
            "plural": plurals[rows],
            "after_number": numbered[rows],
            "before_of": linked[rows],
            "measuring": amounts[rows],
        },
        examples=mentions.examples(rows, telling),
    )


def _measured(entries: Entries, mentions: Mentions) -> Ints:
    """Return the bare noun after "of", for each use that has "a" or a number before it."""
    holds = entries.holds
    counting = entries.of_kind(Category.NUMBER) | entries.spelt(entries.grammar.indefinite_articles)
    framed = holds(counting, mentions.openers)
    framed &= holds(entries.of_kind(Category.LINK), mentions.after)
    starts = step(entries.corpus, mentions.after[framed], 1)
    heads = head_from(entries, starts)
    bare = holds(entries.of_kind(Category.NOUN, Category.ADJECTIVE), starts)
    bare &= holds(entries.of_kind(Category.NOUN) & entries.wordlike, heads)
    measured = np.full(len(framed), NOWHERE)
    measured[framed] = np.where(bare, heads, NOWHERE)
    return measured
