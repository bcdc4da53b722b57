"""Classify as in sections 4.4 and 5.2 of the Epsilon paper: inverse KWIC, then dynamic matching."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from epsilon.knowledge.state import State
from epsilon.settings import Settings
from epsilon.stages.classify.limits import most_tokens
from epsilon.text.alignment import Contexts, correlations, greedy_cluster
from epsilon.text.arrays import find, group, owners, ranges, ranks_in_runs
from epsilon.text.category import CLASSABLE, among
from epsilon.text.classes import Grouping, Member
from epsilon.text.contexts import compatibility, shared_contexts
from epsilon.text.hashing import combine
from epsilon.text.pseudotext import Symbols
from epsilon.text.types import Ints

MOST_CONTEXTS = 24
"""Occurrences of one exact context that are matched: the matrix grows with the square."""


def propose(state: State, cycle: int, settings: Settings) -> list[Grouping]:
    """Propose classes, strongest first. A symbol joins only the first class that wants it."""
    corpus, terms = state.corpus, state.terms
    symbols = state.text.sequence(corpus)
    rows = find(terms.keys, corpus.term_keys(symbols.starts, symbols.lengths))
    places = np.flatnonzero(among(corpus.categories[symbols.heads], *CLASSABLE) & (rows >= 0))
    strengths: defaultdict[frozenset[Member], float] = defaultdict(float)
    for cluster, strength in _clusters(state, symbols, places, settings):
        strengths[frozenset(map(Member, terms.keys[rows[cluster]].tolist()))] += strength

    by_size = sorted(state.classes.applied, key=lambda grouping: len(grouping.members))
    units = {member: grouping.members for grouping in by_size for member in grouping.members}
    limit = most_tokens(corpus)
    taken: set[Member] = set()
    proposals = []
    for seen, strength in sorted(strengths.items(), key=lambda item: (-item[1], sorted(item[0]))):
        pieces = {units.get(member, frozenset([member])) for member in seen - taken}
        members = frozenset[Member]().union(*pieces)
        if len(pieces) > 1 and terms.counts[terms.rows(m.key for m in members)].sum() <= limit:
            taken |= members
            # Below 1, which stands for the specialist's certainty.
            score = strength / (strength + settings.match_threshold + 1)
            proposals.append(Grouping(members, cycle, round(score, 4)))
    return proposals


def _clusters(
    state: State, symbols: Symbols, places: Ints, settings: Settings
) -> Iterator[tuple[Ints, float]]:
    """Yield, for each exact context, the places whose wider contexts cluster, and how strongly."""
    tag_sets = compatibility(state.corpus, state.language.compatible_tags)
    shared = shared_contexts(symbols, places, tag_sets, settings.window)
    places, context = _sample(symbols, shared.places, owners(shared.edges))
    contexts = Contexts.around(state.corpus, symbols, places, settings.match_width)
    sizes = np.bincount(context)
    later = sizes[context] - 1 - ranks_in_runs(context)
    a = np.repeat(np.arange(len(places)), later)
    b = ranges(np.arange(len(places)) + 1, later)
    values = correlations(contexts, a, b, settings)
    # Two copies of one phrase would always be the core, and say nothing about a class.
    differ = symbols.numbers[places[a]] != symbols.numbers[places[b]]
    promising = np.unique(context[a[differ & (values > settings.match_threshold)]])
    edges = np.concatenate([[0], np.cumsum(sizes)])
    pair_edges = list(pairwise(np.searchsorted(a, edges).tolist()))
    for number in promising.tolist():
        low, size, pairs = edges[number], sizes[number], slice(*pair_edges[number])
        matrix = np.zeros((size, size), np.float32)
        matrix[a[pairs] - low, b[pairs] - low] = np.where(
            differ[pairs],
            values[pairs],
            np.minimum(values[pairs], values[pairs][differ[pairs]].max() - 1e-3),
        )
        matrix += matrix.T
        cluster = greedy_cluster(matrix, settings.match_threshold)
        yield places[low + np.array(cluster)], float(matrix.max())


def _sample(symbols: Symbols, places: Ints, context: Ints) -> tuple[Ints, Ints]:
    """Keep some occurrences of each context, taking its distinct symbols in turn."""
    alike = group(combine(context, symbols.numbers[places])).numbers
    order = np.argsort(alike, kind="stable")
    turns = np.empty(len(places), np.int64)
    turns[order] = ranks_in_runs(alike[order])
    order = np.lexsort((places, turns, context))
    kept = order[ranks_in_runs(context[order]) < MOST_CONTEXTS]
    return places[kept], context[kept]
