"""The default Classify: small, sure classes first, then classes of those classes."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse

from epsilon.knowledge.state import Senses, State
from epsilon.settings import Settings
from epsilon.stages.classify import linkage
from epsilon.stages.classify.ambiguity import find_senses
from epsilon.stages.classify.limits import most_tokens
from epsilon.stages.classify.pool import Pool, pool_of
from epsilon.stages.classify.profiles import WEIGHTS, families, profiles
from epsilon.text.arrays import count_pairs, find, totals
from epsilon.text.classes import Grouping, Member, outermost
from epsilon.text.senses import Occurrences, decide
from epsilon.text.sparse import Matrix
from epsilon.text.types import Floats, Ints, Mask

CUTS = (0.22, 0.13, 0.075)
"""The least average similarity in each cycle. Below the last, classes stop making sense."""
PREDICATE_CUTS = (0.4, 0.35, 0.3)
"""For verbs and adjectives, which tags and frames make more alike than their meanings are."""
LARGE_CLASS, SMALL_CLASS_CUT = 10, 0.32
"""Few links are weak evidence, so a class of fewer terms needs this similarity, in proportion to
how many of them are doubtful."""
POOR_SCORE = 0.15
SUREST = 0.99
"""A score of 1 is kept for the specialist's classes."""
LARGEST_SHARE = 0.04
"""Of the terms in the pool, about half of which join a class."""
SMALL_CLASS = 8
"""Terms that a class may have however small the pool."""


@dataclass(frozen=True)
class Graph:
    """All that the cycles need to know of the pool. It owes nothing to any verdict."""

    members: list[Member]
    tokens: Floats
    predicates: Ints
    doubtful: Mask
    """Per entry, whether it is an everyday word or scores poorly as a term."""
    links: Matrix
    kinds: dict[int, list[int]]
    """By entry, the keys of the nouns that the text gives as its kind."""
    exemplars: Occurrences | None = None
    exemplar_senses: Ints | None = None


def propose(state: State, cycle: int, settings: Settings) -> tuple[State, list[Grouping]]:
    if max(state.classes.automatic_cycles, default=0) >= len(CUTS):
        return state, []  # The last cut has been made, and more merging would only lose precision.
    key = Graph, settings.class_threshold
    if key not in state.memo:
        state.memo[key] = graph_of(state, settings, WEIGHTS)
    graph: Graph = state.memo[key]
    if cycle == 1:
        state = _with_senses(state, graph, settings)
    return state, classes_of(state, graph, cycle)


def graph_of(state: State, settings: Settings, weights: Mapping[str, float]) -> Graph:
    pool = pool_of(state, settings)
    found, senses = find_senses(state, pool)
    exemplars = Occurrences(
        state.corpus, pool.starts[found], state.terms.keys[pool.rows[pool.entries[found]]]
    )
    pool = pool.split(found, senses)
    links = sparse.csr_array((len(pool), len(pool)), dtype=np.float32)
    if len(pool):
        links = linked(state, pool, families(state, pool), weights)
    keys = state.terms.keys[pool.rows]
    seen = state.surroundings(pool.starts, pool.ends).kind()
    rows = find(state.terms.keys, seen.features)
    kinds = defaultdict(list)
    for entry, row, _ in zip(
        *count_pairs(pool.entries[seen.owners[rows >= 0]], rows[rows >= 0]), strict=True
    ):
        kinds[int(entry)].append(int(state.terms.keys[row]))
    members = list(map(Member, keys.tolist(), pool.senses.tolist()))
    tokens = state.terms.counts[pool.rows] / np.where(pool.senses > 0, 2, 1)
    return Graph(
        members, tokens, pool.tag_sets >= 0, doubtful(state, pool), links, kinds, exemplars, senses
    )


def doubtful(state: State, pool: Pool) -> Mask:
    doubted: Mask = pool.everyday | (state.terms.priors[pool.rows] < POOR_SCORE)
    return doubted


def linked(
    state: State, pool: Pool, found: Mapping[str, Matrix], weights: Mapping[str, float]
) -> Matrix:
    """Link neighbours, but not pieces of one phrase, and part each word's senses for good."""
    corpus, terms = state.corpus, state.terms
    starts, lengths = terms.spans(pool.rows)
    heads = corpus.stem_numbers[corpus.head_words(starts, lengths)]
    modifiers = corpus.stem_numbers[corpus.modifier_words(starts, lengths)]
    whole = ~pool.fragments()

    def allowed(a: Ints, b: Ints) -> Mask:
        # "dough" is no kind of "dough temperature", nor "packet filter" of "filter rule".
        chained = (heads[a] != heads[b]) & ((heads[a] == modifiers[b]) | (heads[b] == modifiers[a]))
        compatible: Mask = (pool.tag_sets[a] == pool.tag_sets[b]) & whole[a] & whole[b] & ~chained
        return compatible

    links = linkage.neighbours(*profiles(found, weights), allowed, pool.everyday)
    twins = np.flatnonzero(pool.senses == 1), np.flatnonzero(pool.senses == 2)
    parted = sparse.csr_array((np.full(len(twins[0]), linkage.NEVER), twins), shape=links.shape)
    return links + parted + parted.T


def classes_of(state: State, graph: Graph, cycle: int) -> list[Grouping]:
    """Merge the classes that stand, and the terms outside them, down to this cycle's cut."""
    size = len(graph.members)
    entries = {member: entry for entry, member in enumerate(graph.members)}
    units = np.arange(size)
    applied: dict[int, frozenset[Member]] = {}
    for grouping in outermost(state.classes.applied):
        if known := sorted(entries[m] for m in grouping.members if m in entries):
            units[known] = known[0]
            applied[known[0]] = grouping.members
    level = min(cycle, len(CUTS)) - 1
    limits = linkage.Limits(
        np.where(graph.predicates, PREDICATE_CUTS[level], CUTS[level]),
        max(LARGEST_SHARE * size, SMALL_CLASS),
        graph.tokens,
        most_tokens(state.corpus),
    )
    classes = linkage.link(graph.links, units, limits)
    strengths = np.minimum(linkage.cohesion(graph.links, units, classes), SUREST)
    sizes = np.maximum(totals(classes, size), 1)
    doubts = totals(classes, size, graph.doubtful) / sizes * (sizes < LARGE_CLASS)
    sound = strengths > SMALL_CLASS_CUT * doubts
    grown = defaultdict(list)
    for entry in np.flatnonzero(sound[classes]).tolist():
        grown[int(classes[entry])].append(entry)
    proposals = []
    for number, held in grown.items():
        members = {graph.members[entry] for entry in held}
        members.update(*(applied.get(entry, ()) for entry in held))
        votes = Counter(kind for entry in held for kind in graph.kinds.get(entry, ()))
        kind, named = max(votes.items(), key=lambda vote: vote[::-1], default=(0, 0))
        kind = kind if named > 1 and 3 * named >= len(held) else 0
        proposals.append(
            Grouping(frozenset(members), cycle, round(float(strengths[number]), 4), kind=kind)
        )
    return proposals


def _with_senses(state: State, graph: Graph, settings: Settings) -> State:
    corpus, terms = state.corpus, state.terms
    rows = terms.rows(sorted({member.key for member in graph.members if member.sense}))
    if not len(rows) or graph.exemplars is None or graph.exemplar_senses is None:
        return state
    found = terms.occurrences(rows)
    owners = terms.occurrence_terms[found]
    asked = Occurrences(corpus, terms.occurrence_starts[found], terms.keys[owners])
    senses = np.zeros(len(terms.occurrence_terms), np.uint8)
    senses[found] = decide(asked, graph.exemplars, graph.exemplar_senses, settings)
    counts = np.bincount(
        np.searchsorted(rows, owners) * 2 + senses[found] - 1, minlength=2 * len(rows)
    )
    pairs = zip(terms.keys[rows].tolist(), counts.reshape(-1, 2).tolist(), strict=True)
    known = Senses(
        counts=dict(pairs),
        exemplars=graph.exemplars.tokens,
        exemplar_keys=graph.exemplars.keys,
        exemplar_senses=graph.exemplar_senses,
    )
    return replace(state, terms=terms.replace(occurrence_senses=senses), senses=known)
