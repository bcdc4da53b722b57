"""Fixed phrases, grown from pairs a word at a time (after Smadja and McKeown)."""

import numpy as np

from epsilon.knowledge.facts import Fact
from epsilon.lexicon.chunks import NOMINAL, PREPOSITIONS
from epsilon.lexicon.entries import NOUN, OPEN, Entries
from epsilon.lexicon.facts import LEAST_COUNT, best, confidence_above, examples_of, facts_of
from epsilon.lexicon.runs import LEAST_RATIO, Runs, is_noun_phrase, neighbours
from epsilon.text.arrays import flags
from epsilon.text.category import NOUNS, VERBS, Category, among
from epsilon.text.phrases import step
from epsilon.text.shapes import Shape
from epsilon.text.types import Floats, Ints, Mask

MOST_PHRASES = 2000
LONGEST_PHRASE = 7
FIXED_SHARE = 0.2
"""A fixed phrase holds at least this share of the uses of its rarest word."""
FRAGMENT_SHARE = 0.6
"""A phrase that goes on in the same way this often is only a piece of a longer one."""
LEAST_CONFIDENCE = 0.5
"""Below it, most are free combinations that happen to hold a rare word."""


def phrases(entries: Entries) -> list[Fact]:
    corpus = entries.corpus
    # Any pasted passage would pass for a string of phrases, even within sentences that differ.
    counts = np.bincount(corpus.words[~corpus.boilerplate], minlength=len(entries.folds))
    singles = np.bincount(entries.folds, counts)[entries.folds]
    closed = ~entries.of_kind(*OPEN, Category.CODE, Category.NUMBER, Category.PUNCTUATION)
    usable = (entries.wordlike | closed) & (singles >= LEAST_COUNT)
    usable &= corpus.shapes & Shape.DIGIT == 0
    runs = Runs.at(entries, neighbours(entries, usable[corpus.words] & ~corpus.boilerplate), 2)
    joined = flags(len(corpus), runs.starts)
    found: list[tuple[float, Fact]] = []
    for length in range(2, LONGEST_PHRASE + 1):
        rows = np.flatnonzero(runs.counts >= LEAST_COUNT)
        rarest = singles[runs.words(rows)].min(axis=1)
        fixed = flags(len(runs.counts), rows[runs.counts[rows] >= FIXED_SHARE * rarest])
        chosen = np.flatnonzero(fixed[runs.numbers])
        starts, numbers = runs.starts[chosen], runs.numbers[chosen]
        left, right = joined[starts - 1], joined[starts + length - 1]
        grown = flags(len(corpus), np.append(starts[left] - 1, starts[right]))
        longer = Runs.at(entries, np.flatnonzero(grown), length + 1)
        if length > 2:
            longer_counts = np.zeros(len(corpus), np.int32)
            longer_counts[longer.starts] = longer.counts[longer.numbers]
            # An article before a phrase is no part of it.
            left &= corpus.token_categories[starts - 1] != Category.DETERMINER
            going_on = np.maximum(longer_counts[starts - 1] * left, longer_counts[starts] * right)
            fixed[numbers[going_on >= FRAGMENT_SHARE * runs.counts[numbers]]] = False
            rows = np.flatnonzero(fixed)
            found += _facts(runs, runs.one_per_term(rows[_well_formed(runs, rows)]), singles)
        runs = longer
    found.sort(key=lambda item: -item[0])
    return [fact for _, fact in found[:MOST_PHRASES]]


def _well_formed(runs: Runs, rows: Ints) -> Mask:
    """Return which runs are whole phrases, rather than clauses or the start of something."""
    entries, words = runs.entries, runs.words(rows)
    categories = entries.corpus.categories[words]
    first, last = categories[:, 0], categories[:, -1]
    formed = among(first, *OPEN, Category.PREPOSITION) & among(last, *OPEN, *PREPOSITIONS)
    clausal = entries.spelt(entries.grammar.auxiliaries | entries.grammar.relative_pronouns)
    formed &= ~(clausal | entries.of_kind(Category.VERB))[words[:, 1:]].any(axis=1)
    # "With respect to" and "take care of" are phrases; "exit status of" is a noun and its sequel.
    leads_on = among(last, *PREPOSITIONS)
    formed &= ~leads_on | among(first, *PREPOSITIONS, Category.ADVERB, Category.VERB)
    after = step(entries.corpus, runs.starts + runs.length - 1, 1)
    unfinished = runs.tally(entries.holds(entries.of_kind(*NOMINAL), after))[rows]
    formed &= leads_on | (unfinished < FRAGMENT_SHARE * runs.counts[rows])
    formed &= (categories[:, -2] != Category.DETERMINER) | among(last, *NOUNS)
    named = (categories == Category.NAME).any(axis=1)
    formed &= ~(named & (leads_on | among(first, *PREPOSITIONS, *VERBS)))
    return formed


def _facts(runs: Runs, rows: Ints, singles: Floats) -> list[tuple[float, Fact]]:
    """Return the merit and the fact of those runs whose words belong together."""
    entries, words = runs.entries, runs.words(rows)
    counts, rarest = runs.counts[rows], singles[words].min(axis=1)
    # The association ratio of all the words, for each joint between two.
    expected = np.log2(singles[words] / entries.total).sum(axis=1) + np.log2(entries.total)
    ratios = (np.log2(counts) - expected) / (runs.length - 1)
    confidences = confidence_above(counts, rarest, FIXED_SHARE)
    merits = np.sqrt(np.abs(ratios) * counts / rarest) * np.log(counts) * runs.weights()[rows]
    kept = best(merits, (ratios >= LEAST_RATIO) & (confidences >= LEAST_CONFIDENCE), MOST_PHRASES)
    categories = entries.corpus.categories[words[kept]].tolist()
    facts = facts_of(
        "phrase",
        words=runs.spell(rows[kept]),
        parts=[NOUN if is_noun_phrase(entries, row) else "phrase" for row in categories],
        values="fixed phrase",
        counts=counts[kept],
        trials=rarest[kept],
        scores=ratios[kept],
        confidences=confidences[kept],
        figures={"ratio": ratios[kept]},
        examples=examples_of(rows[kept], runs.numbers, runs.starts, runs.length),
    )
    return list(zip(merits[kept].tolist(), facts, strict=True))
