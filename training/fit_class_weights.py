"""Fit the weights of Classify's families of evidence, and report them leave-one-set-out.

Usage: python -m training.fit_class_weights DATA   (DATA/classes/NAME has texts/ and classes.tsv)

It writes the weights fitted on all sets to the file that ships.
"""

import json
import sys
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

from benchmarks import score_classes
from epsilon.progress import silent
from epsilon.settings import Settings
from epsilon.stages.classify import clustering
from epsilon.stages.classify.pool import pool_of
from epsilon.stages.classify.profiles import WEIGHTS, families
from epsilon.stages.compound import ranking
from epsilon.text.classes import Member
from training.corpora import tagged

SETS = ("cancer", "wetlab", "stack")
MODEL = Path(__file__).parents[1] / "epsilon/stages/classify/models/weights.json"
LIGHTEST, HEAVIEST = 0.25, 4.0
"""No family is dropped: three sets cannot show that it is useless on others."""
LEAST_GAIN = 0.001

score_classes.key = cache(score_classes.key)


class Trial:
    def __init__(self, folder: Path) -> None:
        self.state = state = ranking.propose(tagged(folder / "texts"), silent)
        self.pool = pool_of(state, Settings())
        self.families = families(state, self.pool)
        rows = self.pool.rows
        keys = state.terms.keys[rows].tolist()
        texts = state.corpus.texts(state.terms.starts[rows], state.terms.lengths[rows])
        self.texts = dict(zip(keys, texts, strict=True))
        counts, predicates = state.terms.counts[rows], self.pool.tag_sets >= 0
        self.graph = clustering.Graph(
            [*map(Member, keys)],
            counts,
            predicates,
            clustering.doubtful(state, self.pool),
            None,
            {},
        )
        gold = score_classes.read(folder / "classes.tsv")
        self.golds = [
            {score_classes.key(term): label for term, label in gold if all_terms or " " not in term}
            for all_terms in (True, False)
        ]

    def scores(self, weights: dict[str, float]) -> list[float]:
        """Return the link score of the last cycle's classes: over all terms, and single words."""
        graph = replace(
            self.graph, links=clustering.linked(self.state, self.pool, self.families, weights)
        )
        classes = clustering.classes_of(self.state, graph, len(clustering.CUTS))
        rows = [(str(n), self.texts[m.key]) for n, c in enumerate(classes) for m in c.members]
        return [round(score_classes.score(gold, rows)["link_score"], 3) for gold in self.golds]


def fit(trials: Sequence[Trial]) -> dict[str, float]:
    """From equal weights, halve or double one at a time while that helps."""

    def merit(weights: dict[str, float]) -> float:
        return float(np.mean([np.dot(trial.scores(weights), (1, 0.5)) for trial in trials]))

    weights = dict.fromkeys(WEIGHTS, 1.0)
    best = merit(weights)
    for name in [*WEIGHTS, *WEIGHTS]:
        for factor in (0.5, 2, 4):
            tried = weights | {name: weights[name] * factor}
            if LIGHTEST <= tried[name] <= HEAVIEST and (found := merit(tried)) > best + LEAST_GAIN:
                weights, best = tried, found
                break
    return weights


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    sets = {name: Trial(Path(sys.argv[1], "classes", name)) for name in SETS}
    for name, held_out in sets.items():
        others = [trial for trial in sets.values() if trial is not held_out]
        print(name, "left out:", held_out.scores(fit(others)), flush=True)
    fitted = fit(list(sets.values()))
    print("fitted on all:", {name: trial.scores(fitted) for name, trial in sets.items()})
    MODEL.write_text(json.dumps(fitted, indent=1) + "\n", encoding="utf-8")
