"""The English dependency parser: tagged sentences in, trees out."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

import numpy as np

from epsilon.analysis.decoding import best_trees
from epsilon.analysis.features import word_features
from epsilon.analysis.network import Network
from epsilon.language.english import TAGGER
from epsilon.language.tagger import Text
from epsilon.methods import checksum
from epsilon.text.arrays import ranges, ranks_in_runs
from epsilon.text.syntax import COST_UNIT, KINDS, PARTS, RELATIONS, Trees, labelled
from epsilon.text.tokens import Tokens
from epsilon.text.types import Floats, Ints

REVISION = 1
"""Raise it whenever a change to the code can change a tree."""
LANGUAGE = "en"
MODEL = Path(__file__).parent / "models" / "parser.npz"
MOST_SENTENCES = 192
"""In one batch, whose gates then stay within the processor's cache."""
MOST_ARCS = 1 << 19
LEAST_FILL = 0.75
"""The shortest sentence of a batch has this share of the longest one's tokens."""
CONTESTED = "obl nmod obj ccomp xcomp advcl acl"
"""The relations that the lexicon has a say in, and whose rivals are therefore kept."""
HIGHEST_COST = 6
"""In log-odds. No weight of the lexicon could promote a rival that lies further behind."""
MOST_RIVALS = 255

_ROOT = RELATIONS.index("root")
_CONTESTED = np.array([RELATIONS.index(name) for name in CONTESTED.split()], np.uint8)
_LABEL_EDGES = np.cumsum([len(RELATIONS), len(PARTS), len(KINDS)])[:-1]


@cache
def network() -> Network:
    return Network.load(MODEL)


@cache
def method() -> str:
    """Name the code and the models. The tagger's model tells how words inflect."""
    return f"parser {REVISION} {checksum(MODEL)}, tagger {TAGGER.identity}"


def parse(tokens: Tokens) -> Trees:
    text = Text(tokens.forms, tokens.words, tokens.sentences, np.zeros(len(tokens.words), bool))
    rows, keys = word_features(text, _penn_tags(text, tokens.tags))
    vectors = network().embed(keys)
    lengths = np.diff(text.sentences)
    parts, order = [], []
    for batch in _batches(lengths):
        firsts, sizes = text.sentences[batch], lengths[batch]
        padded = firsts[:, None] + np.minimum(np.arange(sizes[0]), sizes[:, None] - 1)
        parts.append(_parse_batch(vectors.take(rows[padded], axis=0), sizes))
        order.append(ranges(firsts, sizes))
    places = np.empty(len(rows), int)
    places[np.concatenate(order)] = np.arange(len(rows))
    return Trees.joined(parts).select(places)


def _penn_tags(text: Text, tags: Sequence[str]) -> Ints:
    """Return each token's tag. Ours stands in for any of another set, such as the universal."""
    numbers = {tag: number for number, tag in enumerate(TAGGER.tags)}
    given = np.array([numbers.get(TAGGER.aliases.get(tag, tag), -1) for tag in tags])[text.ids]
    return given if (given >= 0).all() else np.where(given < 0, TAGGER.predict(text)[0], given)


def _batches(lengths: Ints) -> Iterator[Ints]:
    """Yield the numbers of sentences of like length, the longest first."""
    order = np.argsort(-lengths, kind="stable")
    descending, low = -lengths[order], 0
    while low < len(order):
        longest = int(lengths[order[low]])
        alike = int(np.searchsorted(descending, -LEAST_FILL * longest, "right"))
        high = min(alike, low + MOST_SENTENCES, low + MOST_ARCS // longest**2 + 1)
        yield order[low:high]
        low = high


def _parse_batch(vectors: Floats, lengths: Ints) -> Trees:
    model, longest = network(), vectors.shape[1]
    states = model.encode(vectors, lengths)
    scores = model.arc_scores(states, longest)
    tokens = ranges(np.arange(len(lengths)) * longest, lengths)
    places = tokens % longest
    heads = best_trees(scores, lengths).ravel()[tokens]
    offsets = heads - places
    ends = model.label_vectors(states)
    labels, parts, kinds = np.split(
        model.label_scores(ends, tokens, tokens + offsets), _LABEL_EDGES, axis=1
    )
    labels[:, _ROOT] = np.where(offsets == 0, np.inf, -np.inf)
    relations = labels.argmax(axis=1)

    contested = np.flatnonzero(labelled(relations, RELATIONS, CONTESTED))
    arcs = scores.reshape(-1, longest)[tokens[contested]]
    costs = np.take_along_axis(arcs, heads[contested, None], 1) - arcs
    owners, others = np.nonzero(costs < HIGHEST_COST)
    costs, owners = costs[owners, others], contested[owners]
    others -= places[owners]
    labels = model.label_scores(ends, tokens[owners], tokens[owners] + others)[:, : len(RELATIONS)]
    costs = (costs + labels.max(axis=1))[:, None] - labels[:, _CONTESTED]
    costs[(others == offsets[owners])[:, None] & (relations[owners, None] == _CONTESTED)] = np.inf
    arc, label = np.nonzero(costs < HIGHEST_COST)
    few = ranks_in_runs(owners[arc]) < MOST_RIVALS
    arc, label = arc[few], label[few]
    return Trees(
        offsets=offsets.astype(np.int16),
        relations=relations.astype(np.uint8),
        parts=parts.argmax(axis=1).astype(np.uint8),
        kinds=kinds.argmax(axis=1).astype(np.uint8),
        rival_counts=np.bincount(owners[arc], minlength=len(tokens)).astype(np.uint8),
        rival_offsets=others[arc].astype(np.int16),
        rival_relations=_CONTESTED[label],
        rival_costs=np.ceil(np.maximum(costs[arc, label], 0) / COST_UNIT).astype(np.uint8),
    )
