"""Fit the weights by which pronouns are resolved, on GUM as the shipped parser reads it.

python training/parser/train_pronouns.py DATA [--folds N]
"""

import argparse
import json
from collections import defaultdict
from pathlib import Path

import numpy as np
import trees
from scipy import optimize, sparse

from epsilon.analysis import pronouns, units
from epsilon.analysis.clauses import Clauses
from epsilon.analysis.parsed import Parsed
from epsilon.annotators.parsing import parse_tokens
from epsilon.language import get_language
from epsilon.progress import silent
from epsilon.readers.given import Word, tagged_document
from epsilon.text.arrays import best_of_groups, group
from epsilon.text.document import UNTAGGED
from epsilon.text.phrases import NOWHERE
from epsilon.vocabulary.corpus import build_corpus

PENALTY = 2.0
"""On the squared weights."""


def read(data: Path) -> tuple[Parsed, np.ndarray, np.ndarray]:
    """Return the parsed text, each sentence's document, and each word's entity or -1."""
    measured = {name for name, _ in trees.blocks(data / "parses/references-dev.conllu")}
    documents, entities, numbers = defaultdict(list), [], {}
    for name, rows in trees.blocks(data / "tagging/en-gum-train.conllu.gz", measured):
        words = [Word(row[1], UNTAGGED, 1) for row in rows if row[0].isdigit()]
        documents[name].append(words)
        own = [set() for _ in words]
        for head, entity, _ in trees.mentions(rows):
            own[head].add(numbers.setdefault((name, entity), len(numbers)))
        entities += own
    language = get_language("en")
    tokens = language.tag([tagged_document(*item) for item in documents.items()], None)
    corpus = build_corpus(tokens, language)
    sentences = np.arange(len(corpus.sentences) - 1)
    parsed = Parsed(language, corpus, parse_tokens(tokens, silent), sentences)
    return parsed, corpus.document_of(corpus.sentences[:-1]), np.array([*entities, set()])


def fit(cues: sparse.csr_array, owners: np.ndarray, right: np.ndarray) -> np.ndarray:
    """Maximise the chance that each pronoun picks any of its right choices."""

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = np.exp(cues @ weights)
        every, good = np.bincount(owners, odds), np.bincount(owners, odds * right)
        slope = cues.T @ (odds / every[owners] - odds * right / good[owners])
        value = np.log(every[every > 0] / good[every > 0]).sum()
        return value + PENALTY * weights @ weights / 2, slope + PENALTY * weights

    return optimize.minimize(loss, np.zeros(cues.shape[1]), jac=True, method="L-BFGS-B").x


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("data", type=Path)
    arguments.add_argument("--folds", type=int, default=0, help="also score unseen documents")
    given = arguments.parse_args()
    parsed, sections, entities = read(given.data)
    found = pronouns.choices(Clauses(parsed), units.measured(parsed, {}), sections)
    owners = group(found.pronouns).numbers
    right = (entities[found.pronouns] & entities[found.mentions]).astype(bool)
    right |= (found.mentions == NOWHERE) & (np.bincount(owners, right) == 0)[owners]
    blocks = [sparse.eye_array(found.sizes[n] + 1, found.sizes[n]) for n in found.cues]
    pairs = zip(blocks, found.cues.values(), strict=True)
    cues = sparse.hstack([block.tocsr()[values] for block, values in pairs]).tocsr()

    if given.folds:
        folds = sections[parsed.sentence_of[found.pronouns]] % given.folds
        scores = np.zeros(len(folds))
        for fold in range(given.folds):
            rest = folds != fold
            scores[~rest] = cues[~rest] @ fit(cues[rest], owners[rest], right[rest])
        chosen = right[best_of_groups(owners, owners.max() + 1, scores)]
        print(f"{chosen.mean():.3f} of {len(chosen):,} pronouns get a right choice")
    weights = np.split(fit(cues, owners, right), np.cumsum(list(found.sizes.values()))[:-1])
    stored = {name: own.round(2).tolist() for name, own in zip(found.cues, weights, strict=True)}
    pronouns.MODEL.write_text(json.dumps(stored) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
