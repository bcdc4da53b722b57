"""Train the shipped parser on the treebanks and on what the teacher has parsed.

python training/parser/train.py DATA TAUGHT

TAUGHT is the folder that has the teacher's trees and its vectors of words.
"""

import argparse
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

import numpy as np
import torch
import trees
from fitting import at_heads, batches, distances, loss, targets
from torch import Tensor, nn
from trees import CODE, Tree

from epsilon.analysis import network, parser
from epsilon.analysis.features import word_features
from epsilon.language.english import TAGGER
from epsilon.language.features import mix, word_keys
from epsilon.language.model import Table
from epsilon.language.tagger import as_text
from epsilon.text.syntax import KINDS, PARTS, RELATIONS

WIDTH, LAYERS, ARC_SIZE, LABEL_SIZE = 64, (80, 80), 48, 64
EPOCHS, BATCH, RATE, DECAY, DROPOUT = 24, 3000, 6e-3, 0.05, 0.08
GOLD_COPIES = 3
"""The treebanks are small beside the teacher's trees, and have fewer faults."""
LEAST_USES = 8
"""Of a feature that gets a vector of its own."""
BLANK_WORDS, BLANK_TAGS = 0.06, 0.1
"""The shares that are hidden in training, so that neither is leant on alone."""
CASELESS, FRAGMENTS, MARKED_CODE = 0.08, 0.1, 0.3
EMBEDDING_STEPS = 24
"""What stands for 1 in a stored vector."""


@dataclass(frozen=True)
class Examples:
    keys: np.ndarray
    """By row, the keys of a word's features."""
    rows: Tensor
    """Per token."""
    wanted: Tensor
    edges: np.ndarray


def varied(data: Path, taught: Path, random: Random) -> Iterator[Tree]:
    gold = trees.gold(data)
    joined = trees.as_epsilon_cuts(gold)
    silver = [tree for path in sorted(taught.glob("*.conllu.gz")) for tree in trees.read(path)]
    for tree in [*gold * (GOLD_COPIES - 1), *joined, *filter(trees.is_tree, silver)]:
        if random.random() < CASELESS:
            yield [replace(word, form=word.form.lower()) for word in tree]
        else:
            yield tree
        if random.random() < FRAGMENTS:
            yield from trees.fragments(tree, random)


def examples(found: list[Tree], random: Random) -> Examples:
    text = as_text([[word.form for word in tree] for tree in found])
    tags, _ = TAGGER.predict(text)
    # Code that only its markup set apart reaches the parser as any word, tagged as a noun.
    for token in np.flatnonzero(text.ids == [*text.forms, CODE].index(CODE)).tolist():
        if random.random() < MARKED_CODE:
            other = text.ids[random.randrange(len(text.ids))]
            text.ids[token] = other if text.forms[other].isalpha() else text.ids[token]
    rows, keys = word_features(text, tags)
    wanted = torch.cat([targets(tree) for tree in found])
    return Examples(keys, torch.from_numpy(rows), wanted, text.sentences)


class Parser(nn.Module):
    """`epsilon.analysis.network`, in a form that can be trained."""

    def __init__(self, given: Examples, words: np.ndarray, vectors: np.ndarray) -> None:
        super().__init__()
        keys, places = np.unique(given.keys, return_inverse=True)
        uses = np.bincount(given.rows, minlength=len(given.keys)).repeat(given.keys.shape[1])
        own, known = keys[np.bincount(places.ravel(), uses) >= LEAST_USES], mix("part", words)
        self.keys = np.union1d(own, known)
        # Per key, and last for a key that is missing.
        self.own_rows = torch.from_numpy(np.append(Table(own, own).rows(self.keys), len(own)))
        self.vectors = torch.zeros(len(self.keys) + 1, vectors.shape[1])
        self.vectors[np.searchsorted(self.keys, known)] = torch.from_numpy(vectors).float()
        self.own = nn.Embedding(len(own) + 1, WIDTH, padding_idx=len(own))
        self.own.weight.data *= 0.05
        self.borrowed = nn.Linear(vectors.shape[1], WIDTH, bias=False)
        sizes = [WIDTH, *(2 * size for size in LAYERS)]
        self.layers = nn.ModuleList(
            nn.LSTM(size, LAYERS[n], bidirectional=True, batch_first=True)
            for n, size in enumerate(sizes[:-1])
        )
        self.arc_ends = nn.Linear(sizes[-1], 2 * ARC_SIZE)
        self.arc_distances = nn.Parameter(torch.zeros(2 * network.REACH + 1))
        self.label_ends = nn.Linear(sizes[-1], 2 * LABEL_SIZE)
        self.label_distances = nn.Parameter(torch.zeros(2 * network.REACH + 1, LABEL_SIZE))
        self.labels = nn.Linear(LABEL_SIZE, len(RELATIONS) + len(PARTS) + len(KINDS))

    def rows(self, keys: np.ndarray) -> Tensor:
        found = Table(self.keys, self.keys).rows(keys.ravel())
        return torch.from_numpy(found.reshape(keys.shape)).long()

    def forward(self, rows: Tensor, heads: Tensor) -> list[Tensor]:
        """Score sentences of one length, given their words' features and true heads."""
        bags = self.own_rows[rows].flatten(0, 1)
        states = nn.functional.embedding_bag(
            bags, self.own.weight, mode="sum", padding_idx=self.own.padding_idx
        )
        states = states.unflatten(0, rows.shape[:2]) + self.borrowed(self.vectors[rows[..., 0]])
        for layer in self.layers:
            states = layer(self._dropped(states))[0]
        states, length = self._dropped(states), rows.shape[1]
        pairs = self.arc_ends(states).float().unflatten(-1, (2, -1, 2))
        turns = torch.from_numpy(network.turns(length, ARC_SIZE))[:, None]
        low, high = torch.view_as_real(torch.view_as_complex(pairs) * turns).flatten(-2).unbind(2)
        apart = distances(length, network.REACH)
        arcs = (low @ high.mT).float() + self.arc_distances[apart]
        low, high = self.label_ends(states).chunk(2, -1)
        offsets = nn.functional.embedding(apart[torch.arange(length), heads], self.label_distances)
        labels = self.labels(torch.relu(low + at_heads(high, heads) + offsets))
        return [arcs, *labels.split([len(RELATIONS), len(PARTS), len(KINDS)], -1)]

    def _dropped(self, states: Tensor) -> Tensor:
        """Drop the same units all along a sentence."""
        kept = torch.rand(len(states), 1, states.shape[-1]) > DROPOUT
        return states * (kept / (1 - DROPOUT)).to(states.dtype)


def fit(model: Parser, given: Examples, random: Random) -> None:
    features, lengths = model.rows(given.keys), np.diff(given.edges)
    optimiser = torch.optim.AdamW(model.parameters(), RATE, (0.9, 0.98), 1e-8, DECAY, fused=True)
    for epoch in range(EPOCHS):
        steps, total = list(batches(lengths.tolist(), BATCH, random, exact=True)), 0.0
        for step, batch in enumerate(steps):
            done = (epoch + step / len(steps)) / EPOCHS
            optimiser.param_groups[0]["lr"] = RATE * min(done / 0.02 + 0.01, 1 - done)
            tokens = torch.from_numpy(given.edges[batch, None] + np.arange(lengths[batch[0]]))
            rows, wanted = features[given.rows[tokens]], given.wanted[tokens]
            for column, share in ((0, BLANK_WORDS), (-1, BLANK_TAGS)):
                rows[..., column][torch.rand(tokens.shape) < share] = len(model.keys)
            with torch.autocast("cpu", torch.bfloat16):
                scores = model(rows, wanted[..., 0])
            mean = loss(scores, wanted)
            (mean * tokens.numel() / BATCH).backward()
            nn.utils.clip_grad_norm_(model.parameters(), 1)
            optimiser.step()
            optimiser.zero_grad()
            total += mean.item() * tokens.numel()
        print(f"epoch {epoch + 1}: loss {total / lengths.sum():.4f}", flush=True)


def _quantised(name: str, weights: Tensor) -> dict[str, np.ndarray]:
    """Return each column as bytes, and the power of two that they are to be multiplied by."""
    scale = torch.log2(weights.abs().amax(-2, keepdim=True).clamp(min=1e-9) / 127).ceil()
    return {
        name: (weights / 2**scale).round().to(torch.int8).numpy(),
        f"{name} scale": scale.to(torch.int8).numpy(),
    }


def _matrix(layer: nn.Linear, steps_in: int, steps_out: int) -> Tensor:
    return torch.cat([layer.weight.T / steps_in, layer.bias[None] / network.BIAS_INPUT]) * steps_out


def _gates(layer: nn.LSTM, steps_in: int) -> Tensor:
    directions = [
        torch.cat([own.T / network.ONE, given.T / steps_in, (one + two)[None] / network.BIAS_INPUT])
        for given, own, one, two in layer.all_weights
    ]
    admit, keep, new, emit = torch.stack(directions).chunk(4, -1)
    return torch.stack([admit / 2, keep / 2, emit / 2, new])


@torch.no_grad()
def save(model: Parser, path: Path) -> None:
    vectors = (model.own(model.own_rows) + model.borrowed(model.vectors))[:-1] * EMBEDDING_STEPS
    arrays = {
        "keys": np.diff(model.keys, prepend=np.uint32(0)),
        "embeddings": vectors.round().clamp(-127, 127).to(torch.int8).numpy(),
        "layers": np.array(len(model.layers)),
    }
    for number, layer in enumerate(model.layers):
        arrays |= _quantised(
            f"layer {number}", _gates(layer, network.ONE if number else EMBEDDING_STEPS)
        )
    for name, layer, steps in (
        ("arc ends", model.arc_ends, network.ARC_STEPS),
        ("label ends", model.label_ends, network.LABEL_STEPS),
    ):
        arrays |= _quantised(name, torch.stack(_matrix(layer, network.ONE, steps).chunk(2, -1)))
    arrays |= _quantised("arc distances", model.arc_distances[:, None])
    arrays |= _quantised("label distances", model.label_distances * network.LABEL_STEPS)
    arrays |= _quantised("labels", _matrix(model.labels, network.LABEL_STEPS, 1))
    np.savez_compressed(path, **arrays)


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    for name in ("data", "taught"):
        arguments.add_argument(name, type=Path)
    given, random = arguments.parse_args(), Random(0)
    torch.manual_seed(0)
    found = examples(list(varied(given.data, given.taught, random)), random)
    with np.load(given.taught / "vectors.npz") as stored:
        model = Parser(found, word_keys(stored["words"].tolist()), stored["vectors"])
    fit(model, found, random)
    save(model, parser.MODEL)
    print(f"{len(found.rows):,} tokens; {parser.MODEL}: {parser.MODEL.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
