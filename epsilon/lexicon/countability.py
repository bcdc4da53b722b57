"""Mass and count nouns, from the uses that only one kind has."""

import numpy as np

from epsilon.knowledge.facts import Fact
from epsilon.lexicon.chunks import NOMINAL, PREPOSITIONS
from epsilon.lexicon.entries import NOUN, Entries
from epsilon.lexicon.facts import facts_of, graded, share
from epsilon.lexicon.mentions import Mentions, determiner_words
from epsilon.text.category import VERBS, Category
from epsilon.text.phrases import NOWHERE, step
from epsilon.text.types import Mask

LABELS = ("count", "ambiguous", "mass")
LOOKED_UP = 5
"""A noun seen this often gets a verdict, if only "unknown"."""
ENOUGH = 5
"""Uses that tell one way or the other. "The water" does not."""
MASS_LINES = (0.35, 0.65)
"""A noun is ambiguous if about a third of its telling uses, or more, go against the rest."""
QUALIFIED_SHARE = 0.15
"""Names also go without articles, but unlike mass nouns they seldom take one or an adjective."""


def countability(entries: Entries, mentions: Mentions) -> list[Fact]:
    """Weigh bare singulars ("of water") against plurals and counted singulars ("a big file")."""
    grammar, holds, plural = entries.grammar, entries.holds, mentions.plural
    stacked = ~plural & holds(entries.of_kind(*NOMINAL), mentions.after)
    # Where the head comes first, a noun that follows it changes nothing.
    final = ~plural & (~stacked | entries.corpus.head_first)
    articles = entries.spelt(grammar.indefinite_articles)
    counted = final & holds(
        articles | entries.spelt(grammar.counting_determiners), mentions.openers
    )
    bare = final & _bare(entries, mentions)
    qualified = holds(determiner_words(entries), mentions.openers) | (mentions.lengths > 1)
    qualified |= holds(entries.of_kind(Category.ADJECTIVE), mentions.before)
    singulars, plurals, stacks, counteds = map(mentions.count, (~plural, plural, stacked, counted))
    bares = mentions.count_varied(bare, mentions.before[bare])

    rows = np.flatnonzero(singulars + plurals >= LOOKED_UP)
    namelike = mentions.count(final & qualified) < QUALIFIED_SHARE * mentions.count(final)
    hits = np.where(namelike & (plurals + counteds < bares), 0, bares)[rows]
    trials = np.where(hits == bares[rows], hits + (plurals + counteds)[rows], 0)
    values, confidences = graded(hits, trials, MASS_LINES, LABELS, ENOUGH)
    with np.errstate(divide="ignore", invalid="ignore"):
        figures = {
            "singular": singulars,
            "plural": plurals,
            "ratio": singulars / plurals,
            "before_noun": stacks,
            "adjusted_ratio": (singulars - stacks) / plurals,
            "rating_with_article": mentions.rating(~plural, mentions.before, articles),
            "rating_with_number": mentions.rating_with_number(),
            "bare_singular": mentions.count(bare),
            "counted_singular": counteds,
        }
    verdicts = np.full(entries.size, -1, np.int8)
    verdicts[rows] = [LABELS.index(value) if value in LABELS else -1 for value in values]
    verdict = verdicts[mentions.nouns]
    telling = (verdict < 0) | bare & (verdict > 0) | (plural | counted) & (verdict < 2)
    facts = facts_of(
        "countability",
        words=entries.spell(rows),
        parts=NOUN,
        values=values,
        counts=np.where(verdicts[rows] == 0, trials - hits, hits),
        trials=trials,
        scores=share(hits, trials),
        confidences=confidences,
        figures={name: column[rows] for name, column in figures.items()},
        examples=mentions.examples(rows, telling),
    )
    return sorted(facts, key=lambda fact: (-fact.confidence, -fact.trials))


def _bare(entries: Entries, mentions: Mentions) -> Mask:
    """Return the uses with no article, where a singular count noun would need one.

    Headings and terse commands drop articles, so only objects inside a sentence count, and
    subjects with an auxiliary.
    """
    grammar, holds, openers = entries.grammar, entries.holds, mentions.openers
    inside = step(entries.corpus, openers, -1) != NOWHERE
    bare = holds(entries.of_kind(*PREPOSITIONS) & ~determiner_words(entries), openers)
    bare |= holds(entries.of_kind(*VERBS), openers) & inside
    bare |= (openers == NOWHERE) & holds(entries.spelt(grammar.auxiliaries), mentions.after)
    bare |= holds(entries.spelt(grammar.mass_determiners), openers)
    # "On line 3" is a label, and in "of input and output files" the head is yet to come.
    return bare & ~holds(entries.of_kind(Category.NUMBER, Category.CONJUNCTION), mentions.after)
