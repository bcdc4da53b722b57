"""Fit the term ranker's coefficients.

Usage: python -m training.train_ranker DATA CORPORA

Only data that may be used commercially goes in. DATA/terms/genia has texts/ and gold.txt.
CORPORA/fields is what training/build-fields makes; a sample of each field's candidates is
model-labelled in training/labels.
"""

import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np

from benchmarks import score_terms
from epsilon.stages.compound.candidates import candidate_terms
from epsilon.stages.compound.features import Measures
from epsilon.stages.compound.network import Network, Ranker, ranker_to_json
from epsilon.stages.compound.ranking import first_look
from epsilon.text.document import Document
from epsilon.text.types import Floats, Mask
from training.corpora import read, state_of

LABELS = Path(__file__).parent / "labels"
FIELDS = sorted(path.stem for path in LABELS.glob("*.tsv"))
MODEL = Path(__file__).parents[1] / "epsilon/stages/compound/models/ranker.json"
BATCH = 448
"""Candidates drawn from the public set at each step."""
FIELD_BATCH = 32
"""From each field, so that a large one counts no more."""
PART_CHARACTERS = 330_000
"""About 50,000 words, the least that Epsilon is made for."""
MOST_PARTS = 8


@dataclass(frozen=True)
class Recipe:
    interactions: int
    dropout: float
    decay: float
    steps: int
    fits: int
    """From different starts, then averaged: one fit varies by more than most features add."""


FIRST_LOOK = Recipe(interactions=12, dropout=0.25, decay=2e-3, steps=1500, fits=4)
SECOND_LOOK = Recipe(interactions=4, dropout=0.0, decay=4e-3, steps=800, fits=1)


@dataclass(frozen=True)
class Example:
    measures: Measures
    accepted: Mask
    labelled: Mask


def _sizes(folder: Path) -> list[list[Document]]:
    """Return a corpus whole, then some small parts, so that the ranker suits small ones too."""
    documents = read(folder)
    ends = np.cumsum([len(document.text) for document in documents])
    numbers = (ends - 1) // PART_CHARACTERS
    parts = [
        [d for d, n in zip(documents, numbers, strict=True) if n == part]
        for part in np.unique(numbers)
    ]
    small = [part for part in parts if 0.5 < sum(len(d.text) for d in part) / PART_CHARACTERS < 1.5]
    small = small if parts[1:] else []
    return [documents, *small[:: len(small) // MOST_PARTS + 1]]


def _examples(folder: Path, label: Callable[[str], bool | None]) -> list[Example]:
    found = []
    for documents in _sizes(folder):
        state = state_of(documents)
        terms = candidate_terms(state.corpus, state.language)
        labels = list(map(label, state.corpus.texts(terms.starts, terms.lengths)))
        accepted, labelled = np.array([(bool(v), v is not None) for v in labels]).T
        found.append(Example(Measures.of(state.corpus, terms, state.language), accepted, labelled))
    return found


def public_set(folder: Path) -> list[Example]:
    gold = set(map(score_terms.normalise, score_terms.first_column(folder / "gold.txt")))
    return _examples(folder / "texts", lambda text: score_terms.normalise(text) in gold)


def labelled_field(folder: Path) -> list[Example]:
    lines = (LABELS / f"{folder.name}.tsv").read_text(encoding="utf-8").splitlines()[1:]
    rows = (line.split("\t") for line in lines)
    labels = {score_terms.normalise(text): label == "accept" for text, label in rows}
    return _examples(folder, lambda text: labels.get(score_terms.normalise(text)))


def train(public: Sequence[list[Example]], fields: Sequence[list[Example]]) -> Ranker:
    """Each corpus comes whole and in parts."""
    corpora = [*public, *fields]
    examples = [example for sizes in corpora for example in sizes]
    edges = np.cumsum([0, *map(len, corpora)])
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
            values = [np.stack([f[2] for f in some], 1).astype(np.float32) for some in features]
            accepted = [e.accepted[r] for e, r in zip(examples, rows, strict=True)]
            tables = [np.concatenate(values[low:high]) for low, high in pairwise(edges)]
            labels = [np.concatenate(accepted[low:high]) for low, high in pairwise(edges)]
            names = [name for _, name, _ in features[0]]
            fits = [fit(names, tables, labels, len(public), recipe, n) for n in range(recipe.fits)]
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
    names: list[str],
    tables: list[Floats],
    labels: list[Mask],
    public: int,
    recipe: Recipe,
    seed: int,
) -> Network:
    """Fit by Adam. Each corpus has its own bias, as some labellers are stricter than others.

    The mean of the fields' biases is the one that ships.
    """
    random = np.random.default_rng(seed)
    means = np.mean([table.mean(0) for table in tables], 0)
    rates = np.array([some.mean() for some in labels])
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
    batches = [BATCH] * public + [FIELD_BATCH] * (len(tables) - public)
    corpora = np.repeat(np.eye(len(tables), dtype=np.float32), batches, 0)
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
    live = np.abs(outputs) > 0.01
    return Network(
        names, means, weights, hidden[live], thresholds[live], outputs[live], biases[public:].mean()
    )


def examples(data: str, corpora: str) -> dict[str, list[Example]]:
    fields = {name: labelled_field(Path(corpora, "fields", name)) for name in FIELDS}
    return {"genia": public_set(Path(data, "terms", "genia")), **fields}


def train_without(found: dict[str, list[Example]], left_out: str = "") -> Ranker:
    public = [found["genia"]] * (left_out != "genia")
    return train(public, [found[name] for name in FIELDS if name != left_out])


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    MODEL.write_text(ranker_to_json(train_without(examples(*sys.argv[1:]))))
