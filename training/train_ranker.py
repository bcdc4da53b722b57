"""Fit the term ranker's coefficients.

Usage: python -m training.train_ranker DATA CORPORA

DATA/terms/NAME has texts/ and gold.txt. CORPORA is what training/build-manuals makes; a sample of
its candidates is model-labelled in training/labels, since no public set covers software manuals.
"""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from benchmarks import score_terms
from epsilon.stages.compound.candidates import candidate_terms
from epsilon.stages.compound.features import Feature, Measures
from epsilon.stages.compound.network import Network, Ranker, ranker_to_json
from epsilon.stages.compound.ranking import first_look
from epsilon.text.types import Mask
from training.corpora import tagged

SETS = ("corp", "wind", "rdtec", "genia")
MANUALS = ("manuals", "pages")
LABELS = Path(__file__).parent / "labels"
MODEL = Path(__file__).parents[1] / "epsilon/stages/compound/models/ranker.json"
BATCH = 128
"""Candidates drawn from each corpus at each step, so that a large one counts no more."""
MANUAL_BATCH = 24
"""Fewer, since the manuals have few labels, and those from among the better candidates."""


@dataclass(frozen=True)
class Recipe:
    interactions: int
    dropout: float
    decay: float
    steps: int
    fits: int
    """From different starts, then averaged: one fit varies by more than most features add."""


FIRST_LOOK = Recipe(interactions=12, dropout=0.15, decay=1e-3, steps=1500, fits=4)
SECOND_LOOK = Recipe(interactions=4, dropout=0.0, decay=4e-3, steps=800, fits=1)


@dataclass(frozen=True)
class Example:
    measures: Measures
    accepted: Mask
    labelled: Mask


def _candidates(folder: Path) -> tuple[Measures, list[str]]:
    state = tagged(folder)
    corpus, language = state.corpus, state.language
    terms = candidate_terms(corpus, language)
    return Measures.of(corpus, terms, language), corpus.texts(terms.starts, terms.lengths)


def public_set(folder: Path) -> Example:
    measures, texts = _candidates(folder / "texts")
    gold = set(map(score_terms.normalise, score_terms.first_column(folder / "gold.txt")))
    accepted = np.array([score_terms.normalise(text) in gold for text in texts])
    return Example(measures, accepted, np.ones(len(texts), bool))


def manual(folder: Path) -> Example:
    measures, texts = _candidates(folder)
    lines = (LABELS / f"{folder.name}.tsv").read_text(encoding="utf-8").splitlines()[1:]
    labels = dict(line.split("\t") for line in lines)
    accepted = np.array([labels.get(text) == "accept" for text in texts])
    return Example(measures, accepted, np.array([text in labels for text in texts]))


def train(public: Sequence[Example], manuals: Sequence[Example]) -> Ranker:
    examples = [*public, *manuals]
    ranker: Ranker = {}
    looks = [e.measures.features for e in examples]
    for look, recipe in (("", FIRST_LOOK), (" family", SECOND_LOOK)):
        if look:
            looks = [
                e.measures.family_features(first_look(e.measures, ranker, {})) for e in examples
            ]
        for kind in ("word", "compound"):
            rows = [(r := e.measures.rows_by_kind()[kind])[e.labelled[r]] for e in examples]
            features = [list(f(r, kind)) for f, r in zip(looks, rows, strict=True)]
            labels = [e.accepted[r] for e, r in zip(examples, rows, strict=True)]
            fits = [fit(features, labels, len(public), recipe, n) for n in range(recipe.fits)]
            ranker[kind + look] = average(fits)
    return ranker


def average(fits: Sequence[Network]) -> Network:
    """Return the one network whose log odds are the mean of several."""
    return Network(
        fits[0].names,
        fits[0].means,
        np.mean([network.weights for network in fits], 0),
        np.concatenate([network.hidden for network in fits]),
        np.concatenate([network.thresholds for network in fits]),
        np.concatenate([network.outputs for network in fits]) / len(fits),
        np.mean([network.bias for network in fits]),
    )


def fit(
    features: list[list[Feature]], labels: list[Mask], public: int, recipe: Recipe, seed: int
) -> Network:
    """Fit by Adam. Each public set has its own bias, as some specialists are stricter than others.

    The manuals share the mean of those biases, which is the one that ships.
    """
    random = np.random.default_rng(seed)
    tables = [np.stack([f[2] for f in some], 1).astype(np.float32) for some in features]
    means = np.mean([table.mean(0) for table in tables[:public]], 0)
    rates = np.array([some.mean() for some in labels[:public]])
    size, width = len(means), recipe.interactions
    parameters = [
        values.astype(np.float32)
        for values in (
            np.zeros(size),
            random.normal(0, 0.1, (width, size)),
            np.zeros(width),
            random.normal(0, 0.1, width),
            np.log(rates / (1 - rates)) - 0.5,
        )
    ]
    weights, hidden, thresholds, outputs, biases = parameters
    moments = [(np.zeros_like(p), np.zeros_like(p)) for p in parameters]
    batches = [BATCH] * public + [MANUAL_BATCH] * (len(tables) - public)
    shared = np.full((len(tables) - public, public), 1 / public)
    corpora = np.repeat(np.vstack([np.eye(public), shared]), batches, 0).astype(np.float32)
    for step in range(1, recipe.steps + 1):
        drawn = [
            random.integers(len(table), size=n) for table, n in zip(tables, batches, strict=True)
        ]
        x = np.concatenate([table[rows] for table, rows in zip(tables, drawn, strict=True)]) - means
        y = np.concatenate([some[rows] for some, rows in zip(labels, drawn, strict=True)])
        x *= (random.random(x.shape, np.float32) >= recipe.dropout) / np.float32(1 - recipe.dropout)
        active = np.maximum(x @ hidden.T + thresholds, 0)
        errors = (1 / (1 + np.exp(-x @ weights - active @ outputs - corpora @ biases)) - y) / len(y)
        inner = np.outer(errors, outputs) * (active > 0)
        gradients = (
            errors @ x + recipe.decay * weights,
            inner.T @ x + recipe.decay * hidden,
            inner.sum(0),
            errors @ active + recipe.decay * outputs,
            errors @ corpora,
        )
        rate = 0.01 * (1 - step / recipe.steps) * np.sqrt(1 - 0.99**step) / (1 - 0.9**step)
        for values, (mean, square), gradient in zip(parameters, moments, gradients, strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            values -= rate * mean / (np.sqrt(square) + 1e-7)
    names = [name for _, name, _ in features[0]]
    live = np.abs(outputs) > 0.01
    return Network(
        names, means, weights, hidden[live], thresholds[live], outputs[live], biases.mean()
    )


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    sets = [public_set(Path(sys.argv[1], "terms", name)) for name in SETS]
    MODEL.write_text(ranker_to_json(train(sets, [manual(Path(sys.argv[2], m)) for m in MANUALS])))
