"""Multi-words: adjacent pairs that make a noun phrase far more often than chance would have."""

import numpy as np

from epsilon.knowledge.facts import Fact
from epsilon.lexicon.entries import NOUN, Entries
from epsilon.lexicon.facts import LEAST_COUNT, best, confidence_above, examples_of, facts_of
from epsilon.lexicon.runs import LEAST_RATIO, Runs, is_noun_phrase, neighbours, run_keys
from epsilon.text.arrays import find, flags
from epsilon.text.category import NOUNS, Category
from epsilon.text.measures import association_ratio
from epsilon.text.phrases import OPENING_BRACKETS, step
from epsilon.text.types import Ints, Mask

LEAST_PAIRS = 2
"""Figure 3 lists pairs seen twice. So rare a pair must hold half the uses of both its words."""
MOST_MULTIWORDS = 5000


def multiwords(entries: Entries) -> list[Fact]:
    """Rate pairs of forms over the whole corpus, as the paper does; repeats add no confidence."""
    corpus = entries.corpus
    singles = np.bincount(entries.folds, corpus.counts)[entries.folds]
    usable = (entries.wordlike & (singles >= LEAST_PAIRS))[corpus.words]
    pairs = Runs.at(entries, neighbours(entries, usable), 2)
    starts, original = pairs.starts, ~corpus.boilerplate[pairs.starts]
    bracketed, original_bracketed = _across_brackets(entries, pairs, usable)
    counts, original_counts = pairs.counts + bracketed, pairs.tally(original) + original_bracketed
    first, second = singles[corpus.words[[pairs.firsts, pairs.firsts + 1]]]
    ratios = association_ratio(counts, first, second, corpus.word_total)

    exclusive = (original_counts >= LEAST_PAIRS) & (2 * counts >= np.maximum(first, second))
    kept = ((pairs.tally(original) >= LEAST_COUNT) | exclusive) & (ratios >= LEAST_RATIO)
    nominal = np.array([[is_noun_phrase(entries, [a, b]) for b in Category] for a in Category])
    as_noun = nominal[corpus.token_categories[starts], corpus.token_categories[starts + 1]]
    kept &= (2 * pairs.tally(as_noun) > pairs.counts) & (pairs.tally(original) > 0)
    kept &= corpus.token_stems[pairs.firsts] != corpus.token_stems[pairs.firsts + 1]

    # The ratio alone would put the rarest pairs first, and pieces of longer names among them.
    nouns = entries.of_kind(*NOUNS)
    inside = entries.holds(nouns, step(corpus, starts + 1, 1))
    inside |= entries.holds(nouns, step(corpus, starts, -1))
    merits = ratios * np.log1p(pairs.tally(original & ~inside)) * pairs.weights()
    rows = best(merits, flags(len(kept), pairs.one_per_term(np.flatnonzero(kept))), MOST_MULTIWORDS)
    rarer, commoner = np.minimum(first, second)[rows], np.maximum(first, second)[rows]
    passing = commoner / corpus.word_total * 2**LEAST_RATIO
    original_trials = rarer * original_counts[rows] / counts[rows]
    return facts_of(
        "multiword",
        words=pairs.spell(rows),
        parts=NOUN,
        values="multi-word",
        counts=counts[rows],
        trials=rarer,
        scores=ratios[rows],
        confidences=confidence_above(original_counts[rows], original_trials, passing),
        figures={"ratio": ratios[rows], "first_word": first[rows], "second_word": second[rows]},
        examples=examples_of(rows, pairs.numbers[original], starts[original], 2),
    )


def _across_brackets(entries: Entries, pairs: Runs, usable: Mask) -> tuple[Ints, Ints]:
    """Count each pair where a bracket parts it, in all and outside repeats: "obtusa (McCoy)".

    The paper drops all punctuation, which would also join the items of a list.
    """
    corpus = entries.corpus
    brackets = entries.spelt(frozenset(OPENING_BRACKETS))[corpus.words]
    within = ~corpus.opens_sentence[1:-2] & ~corpus.opens_sentence[2:-1]
    starts = np.flatnonzero(usable[:-2] & brackets[1:-1] & usable[2:] & within)
    rows = find(pairs.keys, run_keys(entries, [starts, starts + 2]))
    original = ~corpus.boilerplate[starts[rows >= 0]]
    rows, size = rows[rows >= 0], len(pairs.counts)
    return np.bincount(rows, minlength=size), np.bincount(rows[original], minlength=size)
