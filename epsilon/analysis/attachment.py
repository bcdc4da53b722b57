"""What the lexicon and the terms change in a tree, as the paper's weights do in its parser."""

from collections.abc import Mapping

import numpy as np

from epsilon.analysis.clauses import COMPLEMENTS, Clauses
from epsilon.analysis.parsed import Parsed
from epsilon.text.arrays import best_of_groups, find, flags, paired, ranges, take_or
from epsilon.text.phrases import NOWHERE
from epsilon.text.syntax import COST_UNIT, RELATIONS, labelled, tops
from epsilon.text.types import Floats, Ints

OBJECT = "OBJECT"
Weights = Mapping[tuple[str, str], float]
"""Log-odds by a verb's lemma and what it takes: a preposition, a complement or an `OBJECT`."""

_FRAMES = (*COMPLEMENTS, OBJECT)


def weighted(parsed: Parsed, weights: Weights) -> Parsed:
    """Let each rival attachment take the place of the best, if its weight makes up its cost."""
    trees = parsed.trees
    if not weights or not len(trees.rival_costs):
        return parsed
    words = np.repeat(parsed.places[:-1], trees.rival_counts)
    heads, relations = words + trees.rival_offsets, trees.rival_relations
    clauses = Clauses(parsed)
    gains = _weights(clauses, weights, words, heads, relations) - trees.rival_costs * COST_UNIT
    gains -= _weights(clauses, weights, words, parsed.heads[words], parsed.relations[words])
    # A verb that has an object cannot take another.
    taken = parsed.has(parsed.related("obj"))[heads] & labelled(relations, RELATIONS, "obj")
    gains[taken] = 0
    best = best_of_groups(words, len(parsed), gains)
    best = best[take_or(gains, best, 0) > 0]
    new_heads, new_relations = parsed.heads.copy(), parsed.relations.copy()
    new_heads[words[best]], new_relations[words[best]] = heads[best], relations[best]
    # Where changes would close a cycle, they are all taken back.
    ends = tops(new_heads, parsed.longest)
    circling = flags(len(parsed.sentences) + 1, parsed.sentence_of[new_heads[ends] != ends])
    undone = circling[parsed.sentence_of]
    return parsed.reattached(
        np.where(undone, parsed.heads, new_heads), np.where(undone, parsed.relations, new_relations)
    )


def _weights(
    clauses: Clauses, weights: Weights, words: Ints, heads: Ints, relations: Ints
) -> Floats:
    """Return the weight of hanging each word from a head by a relation."""
    parsed = clauses.parsed

    def number(taken: str) -> int:
        if taken in _FRAMES:
            return _FRAMES.index(taken)
        return len(_FRAMES) + at if (at := parsed.string_number(taken)) >= 0 else NOWHERE

    rows = [(parsed.string_number(verb), number(taken), w) for (verb, taken), w in weights.items()]
    table = np.array(sorted(row for row in rows if min(row[:2]) >= 0)).reshape(-1, 3)
    markers = clauses.markers[words]
    frames = np.select(
        [
            labelled(relations, RELATIONS, "obj"),
            labelled(relations, RELATIONS, "obl") & (markers != NOWHERE),
        ],
        [_FRAMES.index(OBJECT), len(_FRAMES) + parsed.forms[markers]],
        clauses.complement_kinds(words, relations),
    )
    keys = paired(table[:, 0].astype(int), table[:, 1].astype(int))
    found = find(keys, paired(parsed.lemmas[heads], np.maximum(frames, 0)))
    own: Floats = take_or(table[:, 2], found, 0) * ((frames >= 0) & clauses.verbs[heads])
    return own


def fused(parsed: Parsed, firsts: Ints, lengths: Ints, own_heads: Ints) -> Parsed:
    """Make each of some spans that do not overlap one phrase, under the word that is to head it."""
    spans = np.repeat(np.arange(len(firsts)), lengths)
    words = ranges(firsts, lengths)
    above = parsed.heads[words]
    leaving = (above < firsts[spans]) | (above >= (firsts + lengths)[spans]) | (above == words)
    spans, exits = spans[leaving], words[leaving]
    # The exit that is nearest the root hangs from nothing in its span, so no cycle can arise.
    merits = (exits == own_heads[spans]) - 2.0 * parsed.depths[exits]
    highest = exits[best_of_groups(spans, len(firsts), merits)]
    heads, relations = parsed.heads.copy(), parsed.relations.copy()
    heads[exits] = own_heads[spans]
    relations[exits] = np.select(
        [
            parsed.of_part("PUNCT")[exits],
            parsed.of_part("ADJ VERB")[exits],
            exits > own_heads[spans],
        ],
        [RELATIONS.index(name) for name in ("punct", "amod", "nmod")],
        RELATIONS.index("compound"),
    )
    is_root = parsed.heads[highest] == highest
    heads[own_heads] = np.where(is_root, own_heads, parsed.heads[highest])
    relations[own_heads] = parsed.relations[highest]
    return parsed.reattached(heads, relations)
