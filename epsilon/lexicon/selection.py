"""Selectional restrictions: the terms and classes that are typical of a verb's arguments."""

import numpy as np

from epsilon.knowledge.facts import Fact
from epsilon.lexicon.entries import NAME_WEIGHT, VERB, Entries
from epsilon.lexicon.facts import LEAST_COUNT, best, confidence_above, examples_of, facts_of
from epsilon.lexicon.uses import Taken, spans_between
from epsilon.text.arrays import (
    best_of_groups,
    count_pairs,
    find,
    group,
    paired,
    ranges,
    ranks_in_runs,
)
from epsilon.text.category import NOUNS, Category
from epsilon.text.measures import association_ratio
from epsilon.text.types import Ints

LEAST_RATIO = 1.0
"""A typical argument is at least twice as common with this verb as with verbs at large."""
ONE_MEMBER_SHARE = 0.8
"""A class that owes more of its cases to one member says nothing that the member does not."""
MOST_FILLERS = 6
"""Of terms, and again of classes, for one verb and role: what a line of an entry can hold."""


class Arguments:
    """What each token stands for in a version, when it heads an argument."""

    def __init__(self, entries: Entries) -> None:
        self._entries = entries
        corpus, text, terms = entries.corpus, entries.state.text, entries.state.terms
        self._symbols = np.full(len(corpus), -1, np.int32)
        self._symbols[ranges(text.starts, text.lengths)] = np.repeat(
            np.arange(len(text.starts)), text.lengths
        )
        longer = np.flatnonzero(text.lengths > 1)
        rows = find(terms.keys, corpus.keys(text.starts[longer], text.lengths[longer]))
        # Per pseudo-word, and last for a token that is in none.
        self._compounds = np.full(len(text.starts) + 1, -1)
        self._compounds[longer] = entries.of_terms(rows)
        self._classes = np.append(text.classes[text.symbols], [0])
        self._starts = np.append(text.starts, [len(corpus)])
        self._lasts = np.append(text.starts + text.lengths - 1, [-1])

    def facts(self, measure: str, taken: Taken, marked: bool = False) -> list[Fact]:
        """List the typical fillers of a role, each with its preposition if it is `marked`."""
        entries, corpus, heads = self._entries, self._entries.corpus, taken.tokens
        uses = np.flatnonzero(entries.holds(entries.of_kind(*NOUNS) & entries.wordlike, heads))
        heads, tokens = heads[uses], taken.verbs[uses]
        symbols = self._symbols[heads]
        # A verb that is part of a compound has no arguments in it.
        symbols[symbols == self._symbols[tokens]] = -1
        compounds = self._compounds[symbols]
        terms = np.where(compounds >= 0, compounds, entries.of_words[corpus.words[heads]])
        firsts, lasts = (
            np.minimum(self._starts[symbols], heads),
            np.maximum(self._lasts[symbols], heads),
        )
        starts, lengths = spans_between(tokens, np.where(heads < tokens, firsts, lasts))
        verbs = entries.at(tokens)
        markers = np.zeros(len(uses), int)
        if marked:
            markers = entries.folds[corpus.words[taken.marks[uses]]]
        slots = group(paired(verbs, markers))

        # Each argument counts for its term, and again for its class if it has one.
        classes = self._classes[symbols]
        cases = np.append(np.arange(len(uses)), np.flatnonzero(classes))
        fillers = np.append(terms, entries.size + classes[classes > 0])
        pairs = group(paired(slots.numbers[cases], fillers))
        first, filler = cases[pairs.firsts], fillers[pairs.firsts]
        counts, trials = pairs.sizes, slots.sizes[slots.numbers[first]]
        overall = np.bincount(fillers)[filler]
        ratios = association_ratio(counts, trials, overall, len(uses))
        owners, _, member_counts = count_pairs(pairs.numbers, terms[cases])
        members = np.bincount(owners, minlength=len(pairs))
        commonest = member_counts[best_of_groups(owners, len(pairs), member_counts.astype(float))]
        is_class = filler >= entries.size
        kept = (counts >= LEAST_COUNT) & (ratios >= LEAST_RATIO)
        kept &= ~is_class | (commonest <= ONE_MEMBER_SHARE * counts)
        names = entries.holds(entries.of_kind(Category.NAME), heads[cases])
        # Sentences made from one template say little of what is typical.
        weights = np.where(names, NAME_WEIGHT, 1) * ~corpus.boilerplate[heads[cases]]
        merits = np.bincount(pairs.numbers, weights) * ratios
        rows = _leading(best(merits, kept), verbs[first] * 2 + is_class)
        chance = overall[rows] / max(len(uses), 1)
        values = self._names(filler[rows])
        if marked:
            values = self._marked(values, markers[first[rows]])
        return facts_of(
            measure,
            words=entries.spell(verbs[first[rows]]),
            parts=VERB,
            values=values,
            counts=counts[rows],
            trials=trials[rows],
            scores=ratios[rows],
            confidences=confidence_above(counts[rows], trials[rows], chance * 2**LEAST_RATIO),
            figures={"ratio": ratios[rows], "terms": members[rows]},
            examples=examples_of(rows, pairs.numbers, starts[cases], lengths[cases]),
        )

    def _names(self, fillers: Ints) -> list[str]:
        size, ids = self._entries.size, self._entries.state.text.class_ids
        terms = iter(self._entries.spell(fillers[fillers < size]))
        return [next(terms) if f < size else f"{{{ids[f - size]}}}" for f in fillers.tolist()]

    def _marked(self, names: list[str], markers: Ints) -> list[str]:
        """Put each name with its preposition or postposition."""
        order = -1 if self._entries.grammar.oblique_markers else 1
        pairs = zip(self._entries.spell_folds(markers), names, strict=True)
        return [self._entries.corpus.separator.join(pair[::order]) for pair in pairs]


def _leading(rows: Ints, lists: Ints) -> Ints:
    """Keep, in their order, the first `MOST_FILLERS` rows of each list."""
    order = np.argsort(lists[rows], kind="stable")
    return rows[np.sort(order[ranks_in_runs(lists[rows][order]) < MOST_FILLERS])]
