"""The ranker's coefficients: a logistic regression with a few rectified interactions."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, fields
from functools import cache
from importlib.resources import files

import numpy as np

from epsilon.stages.compound.features import Feature
from epsilon.text.types import Floats


@dataclass(frozen=True)
class Network:
    names: list[str]
    means: Floats
    weights: Floats
    hidden: Floats
    """Of shape (interactions, features)."""
    thresholds: Floats
    outputs: Floats
    bias: Floats

    def judge(self, features: Iterable[Feature]) -> tuple[Floats, dict[str, Floats]]:
        """Return log odds, and how far each reason moves them from those of a typical candidate."""
        reasons, names, columns = zip(*features, strict=True)
        if list(names) != self.names:
            raise ValueError("The ranker was trained on other features: train it again.")
        values = np.stack(columns, dtype=np.float32, casting="unsafe")
        values -= self.means[:, None]
        active = np.maximum(self.hidden @ values + self.thresholds[:, None], 0)
        logits = self.weights @ values + self.outputs @ active + self.bias
        values *= (self.hidden.T * self.outputs) @ np.sign(active) + self.weights[:, None]
        distinct = list(dict.fromkeys(reasons))
        filing = np.array([[r == reason for r in reasons] for reason in distinct], np.float32)
        return logits, dict(zip(distinct, filing @ values, strict=True))


Ranker = dict[str, Network]
"""Networks for "word" and "compound", and for the second look at each: "word family"."""


def ranker_to_json(ranker: Ranker) -> str:
    def plain(network: Network) -> dict[str, object]:
        arrays = {f.name: getattr(network, f.name) for f in fields(network)[1:]}
        rounded = {name: array.astype(float).round(3).tolist() for name, array in arrays.items()}
        return {"names": network.names, **rounded}

    return json.dumps({name: plain(network) for name, network in ranker.items()}) + "\n"


@cache
def shipped_ranker() -> Ranker:
    stored = json.loads((files(__package__) / "models" / "ranker.json").read_bytes())
    return {
        name: Network(
            values.pop("names"), **{k: np.array(v, np.float32) for k, v in values.items()}
        )
        for name, values in stored.items()
    }
