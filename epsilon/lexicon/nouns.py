"""Mass and count nouns, and partitives, from what stands around each noun and compound."""

from dataclasses import dataclass

import numpy as np

from epsilon.lexicon.chunks import MODIFIERS, NOMINAL, PREPOSITIONS, beyond
from epsilon.lexicon.entries import NOUN, Entries
from epsilon.lexicon.facts import (
    LEAST_COUNT,
    UNKNOWN,
    Fact,
    Span,
    best,
    confidence_above,
    examples_of,
    facts_of,
    graded,
    share,
)
from epsilon.text.category import VERBS, Category
from epsilon.text.measures import association_ratio
from epsilon.text.phrases import NOWHERE, step
from epsilon.text.types import Floats, Ints, Mask

LOOKED_UP = 5
"""A noun seen this often gets a verdict, if only "unknown"."""
ENOUGH_FOR_COUNTABILITY = 5
"""Uses that tell one way or the other. "The water" does not."""
MASS_LINES = (0.35, 0.65)
"""A noun is ambiguous if about a third of its telling uses, or more, go against the rest."""
DETERMINED_SHARE = 0.1
"""Names and identifiers also go without articles, but unlike mass nouns they never take one."""
UNIT_SHARE = 0.4
"""A plural that follows a number this often is a unit: "miles"."""
PORTION_SHARES = (0.03, 0.4)
"""One that sometimes follows a number and often leads to "of" is a portion: "pieces"."""
ENOUGH_FOR_PARTITIVE = 5


@dataclass(frozen=True)
class Mentions:
    """One item per occurrence of a common noun or an applied compound."""

    nouns: Ints
    starts: Ints
    lengths: Ints
    plural: Mask
    before: Ints
    after: Ints

    def examples(self, rows: Ints, chosen: Mask) -> list[tuple[Span, ...]]:
        return examples_of(rows, self.nouns[chosen], self.starts[chosen], self.lengths[chosen])


def find_mentions(entries: Entries) -> Mentions:
    corpus, terms = entries.corpus, entries.state.terms
    common = entries.of_kind(Category.NOUN) & entries.wordlike
    tokens = np.flatnonzero(common[corpus.words] & entries.fresh)
    found = entries.compounds[entries.fresh[terms.occurrence_starts[entries.compounds]]]
    heads = corpus.heads(terms.occurrence_starts[found], terms.occurrence_lengths[found])
    found, heads = found[common[corpus.words[heads]]], heads[common[corpus.words[heads]]]
    starts = np.append(tokens, terms.occurrence_starts[found])
    lengths = np.append(np.ones(len(tokens), np.int32), terms.occurrence_lengths[found])
    compounds = entries.of_terms(terms.occurrence_terms[found])
    return Mentions(
        nouns=np.append(entries.of_words[corpus.words[tokens]], compounds),
        starts=starts,
        lengths=lengths,
        plural=corpus.plural[corpus.words[np.append(tokens, heads)]],
        before=step(corpus, starts, -1),
        after=step(corpus, starts + lengths - 1, 1),
    )


def _beside(
    entries: Entries, mentions: Mentions, chosen: Mask, places: Ints, words: Mask
) -> tuple[Ints, Floats]:
    """Return how often each noun's chosen mentions have one of some words there, and the ratio."""
    nouns = mentions.nouns[chosen]
    together = entries.count(nouns[entries.holds(words, places[chosen])])
    frequency = np.array(entries.fresh_counts[words].sum())
    return together, association_ratio(together, entries.count(nouns), frequency, entries.total)


def _after_numbers(entries: Entries, mentions: Mentions) -> tuple[Ints, Floats]:
    numbers = entries.of_kind(Category.NUMBER)
    return _beside(entries, mentions, mentions.plural, mentions.before, numbers)


def countability(entries: Entries, mentions: Mentions) -> list[Fact]:
    """Weigh the uses that only a mass noun has against those that only a count noun has."""
    nouns, plural = mentions.nouns, mentions.plural
    stacked = ~plural & entries.holds(entries.of_kind(*NOMINAL), mentions.after)
    # Where the head comes first, a noun that follows it changes nothing.
    final = ~plural & (~stacked | entries.corpus.head_first)
    counted, bare, determined = _singular_uses(entries, mentions, final)
    singulars, plurals, stacks, finals, counteds, bares, determineds = (
        entries.count(nouns[chosen])
        for chosen in (~plural, plural, stacked, final, counted, bare, determined)
    )
    rows = np.flatnonzero(singulars + plurals >= LOOKED_UP)
    namelike = (determineds < DETERMINED_SHARE * finals) & (plurals + counteds < bares)
    hits, trials = bares[rows], (bares + plurals + counteds)[rows]
    labels = ("count", "ambiguous", "mass")
    values, confidences = graded(
        hits, trials * ~namelike[rows], MASS_LINES, labels, ENOUGH_FOR_COUNTABILITY
    )
    articles = entries.spelt(entries.grammar.indefinite_articles)
    with np.errstate(divide="ignore", invalid="ignore"):
        figures = {
            "singular": singulars,
            "plural": plurals,
            "ratio": singulars / plurals,
            "before_noun": stacks,
            "adjusted_ratio": (singulars - stacks) / plurals,
            "rating_with_article": _beside(entries, mentions, ~plural, mentions.before, articles)[
                1
            ],
            "rating_with_number": _after_numbers(entries, mentions)[1],
            "bare_singular": bares,
            "counted_singular": counteds,
        }
    verdicts = np.full(entries.size, -1, np.int8)
    verdicts[rows] = [labels.index(value) if value in labels else -1 for value in values]
    verdict = verdicts[nouns]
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


def _singular_uses(entries: Entries, mentions: Mentions, final: Mask) -> Mask:
    """Return which singulars are counted ("a big file"), bare ("of water") and determined."""
    corpus, grammar, holds = entries.corpus, entries.grammar, entries.holds
    starts, after = mentions.starts[final], mentions.after[final]
    inner = entries.of_kind(Category.ADJECTIVE)
    if not corpus.head_first:
        inner |= entries.of_kind(*NOMINAL)
    opener = beyond(entries, starts, -1, inner)
    # A participle between an article and its noun is a modifier, not a verb with a bare object.
    outer = step(corpus, opener, -1)
    determiners = entries.of_kind(Category.DETERMINER) | entries.tagged(grammar.possessive_tags)
    determiners |= entries.spelt(grammar.fused_determiners)
    modified = holds(entries.of_kind(*MODIFIERS), opener) & holds(determiners, outer)
    opener = np.where(modified, outer, opener)

    counted = holds(
        entries.spelt(grammar.indefinite_articles | grammar.counting_determiners), opener
    )
    governor = entries.of_kind(*PREPOSITIONS, *VERBS) & ~determiners
    # Headings and terse commands drop articles, so a bare noun counts only inside a sentence.
    commanded = holds(entries.of_kind(*VERBS), opener) & (outer == NOWHERE)
    bare = holds(governor, opener) & ~commanded | holds(
        entries.spelt(grammar.mass_determiners), opener
    )
    bare &= ~holds(entries.of_kind(Category.NUMBER, Category.CONJUNCTION), after)
    uses = np.zeros((3, len(final)), bool)
    uses[:, final] = counted, bare, holds(determiners, opener)
    return uses


def partitives(entries: Entries, mentions: Mentions) -> list[Fact]:
    """Find the nouns whose plurals follow numbers, or do so at times and often lead to "of"."""
    links = entries.of_kind(Category.LINK)
    plurals = entries.count(mentions.nouns[mentions.plural])
    numbered, number_ratios = _after_numbers(entries, mentions)
    linked, link_ratios = _beside(entries, mentions, mentions.plural, mentions.after, links)
    marked = entries.holds(entries.of_kind(Category.NUMBER), mentions.before)
    marked = mentions.plural & (marked | entries.holds(links, mentions.after))
    counts = entries.count(mentions.nouns[marked])
    unit = share(numbered, plurals) >= UNIT_SHARE
    portion = share(numbered, plurals) >= PORTION_SHARES[0]
    portion &= share(linked, plurals) >= PORTION_SHARES[1]
    confidences = np.maximum(
        confidence_above(numbered, plurals, UNIT_SHARE),
        np.minimum(
            confidence_above(numbered, plurals, PORTION_SHARES[0]),
            confidence_above(linked, plurals, PORTION_SHARES[1]),
        ),
    )
    enough = counts >= ENOUGH_FOR_PARTITIVE
    confidences *= enough
    rows = best(confidences, (unit | portion) & (counts >= LEAST_COUNT))
    return facts_of(
        "partitive",
        words=entries.spell(rows),
        parts=NOUN,
        values=np.where(enough[rows], "partitive", UNKNOWN).tolist(),
        counts=counts[rows],
        trials=plurals[rows],
        scores=share(counts, plurals)[rows],
        confidences=confidences[rows],
        figures={
            "rating_with_number": number_ratios[rows],
            "rating_with_of": link_ratios[rows],
            "after_number": numbered[rows],
            "before_of": linked[rows],
        },
        examples=mentions.examples(rows, marked),
    )
