"""The parser's network: bidirectional LSTMs, a score for each head, and labels for each arc.

Whatever is multiplied by a matrix is a whole number, and each column of weights is whole numbers
times one power of two. Sums are therefore exact in any order, so a sentence gets the same tree
whatever it is batched with.
"""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from epsilon.language.model import Table
from epsilon.text.types import Floats, Ints, Keys

ONE = 128
"""What stands for 1 in the network's states."""
BIAS_INPUT = 2 * ONE
"""The constant input by which the last row of each matrix is its bias."""
ARC_STEPS, LABEL_STEPS = 32, 32
"""What stands for 1 in the vectors that score arcs, and in those that label them."""
REACH = 12
"""Heads further off than this all have one bias, and one vector for their distance."""
SLOWEST_TURN = 1 / 200
"""In radians a token, of the rotations by which an arc's score depends on its length."""


def turns(length: int, size: int) -> Floats:
    """Return, per place and pair of dimensions, the rotary embedding (Su and others, 2021)."""
    speeds = np.geomspace(1, SLOWEST_TURN, size // 2)
    rotations: Floats = np.exp(1j * np.outer(np.arange(length), speeds)).astype(np.complex64)
    return rotations


def distance_rows(offsets: Ints) -> Ints:
    rows: Ints = np.clip(offsets, -REACH, REACH) + REACH
    return rows


@dataclass(frozen=True, eq=False)
class Network:
    embeddings: Table
    layers: tuple[Floats, ...]
    """Each by gate (input, forget, output, cell), direction, input and unit."""
    arc_ends: Floats
    """From a state to its vector as a dependent, and as a head."""
    arc_distances: Floats
    label_ends: Floats
    label_distances: Floats
    labels: Floats
    """From an arc to its scores for each relation, then each part of speech, then each kind."""

    @staticmethod
    def load(path: Path) -> "Network":
        with np.load(path, allow_pickle=False) as stored:

            def weights(name: str) -> Floats:
                scaled: Floats = np.ldexp(stored[name].astype(np.float32), stored[f"{name} scale"])
                return scaled

            return Network(
                Table(np.cumsum(stored["keys"], dtype=np.uint32), stored["embeddings"]),
                tuple(weights(f"layer {number}") for number in range(int(stored["layers"]))),
                weights("arc ends"),
                weights("arc distances"),
                weights("label ends"),
                weights("label distances"),
                weights("labels"),
            )

    def embed(self, keys: Keys) -> Floats:
        """Sum the vectors of each row's features."""
        vectors = self.embeddings.get(keys.T.ravel()).reshape(*keys.T.shape, -1)
        sums: Floats = vectors.sum(axis=0, dtype=np.int16).astype(np.float32)
        return sums

    def encode(self, vectors: Floats, lengths: Ints) -> Floats:
        """Return each token's state in its sentence. Vectors are by sentence, place and size."""
        count, longest, _ = vectors.shape
        places, sentences = np.arange(longest)[:, None], np.arange(count)
        mirrored = np.where(places < lengths, lengths - 1 - places, places)
        # By step, direction and sentence, the row that is read.
        order = np.stack([np.broadcast_to(places, mirrored.shape), mirrored], 1)
        order += sentences * longest
        states = _with_bias(vectors.reshape(count * longest, -1))
        for weights in self.layers:
            states = _lstm(weights, states, order)
        return states

    def arc_scores(self, states: Floats, longest: int) -> Floats:
        """Return scores by sentence, dependent and head. A root is its own head."""
        size = self.arc_ends.shape[-1]
        ends = (states @ self.arc_ends).reshape(2, -1, longest, size)
        rotated = ends.view(np.complex64)
        rotated *= turns(longest, size)
        dependents, heads = np.rint(ends, out=ends)
        scores: Floats = dependents @ heads.transpose(0, 2, 1)
        scores *= np.float32(1 / ARC_STEPS**2)
        places = np.arange(longest)
        scores += self.arc_distances[distance_rows(places - places[:, None]), 0]
        return scores

    def label_vectors(self, states: Floats) -> Floats:
        """Return each token's vector as a dependent, and as a head."""
        vectors: Floats = states @ self.label_ends
        return vectors

    def label_scores(self, vectors: Floats, tokens: Ints, heads: Ints) -> Floats:
        arcs = vectors[0].take(tokens, axis=0)
        arcs += vectors[1].take(heads, axis=0)
        arcs += self.label_distances.take(distance_rows(heads - tokens), axis=0)
        np.rint(np.maximum(arcs, np.float32(0), out=arcs), out=arcs)
        scores: Floats = _with_bias(arcs) @ self.labels
        return scores


def _with_bias(rows: Floats) -> Floats:
    return np.concatenate([rows, np.full((len(rows), 1), BIAS_INPUT, np.float32)], axis=1)


def _lstm(weights: Floats, inputs: Floats, order: Ints) -> Floats:
    """Run both directions at once, and return their states side by side, with a bias input.

    The logistic function is (1 + tanh(x / 2)) / 2, and the gates' weights are halved already.
    """
    size, count = weights.shape[-1], order.shape[-1]
    outputs = np.empty((len(inputs), 2 * size + 1), np.float32)
    outputs[:, -1] = BIAS_INPUT
    given = np.zeros((2, count, weights.shape[-2]), np.float32)
    gates = np.empty((4, 2, count, size), np.float32)
    admit, keep, emit, new = gates
    cell, state = np.zeros((2, 2, count, size), np.float32)
    for rows in order:
        given[..., size:] = inputs[rows]
        np.tanh(np.matmul(given, weights, out=gates), out=gates)
        gates[:3] += 1
        cell *= keep
        new *= admit
        cell += new
        cell *= 0.5
        np.tanh(cell, out=state)
        state *= emit
        state *= ONE // 2
        given[..., :size] = np.rint(state, out=state)
        outputs[rows[0], :size], outputs[rows[1], size:-1] = state
    return outputs
