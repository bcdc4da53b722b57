"""Fit the glossary's regressions on textbooks whose authors wrote one.

Usage: python -m training.train_glossary DATA CORPORA

DATA/glossaries/BOOK has texts/ and glossary.tsv: term, meaning, introducing sentence. Each book's
terms are scored by a ranker that has not seen it, as a user's are.
"""

import json
import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from benchmarks import score_glossary
from benchmarks.score_terms import normalise
from epsilon.glossary.cues import Occurrences
from epsilon.glossary.model import Cue, Model, Weights, log_odds
from epsilon.glossary.ranking import candidates, entry_cues
from epsilon.stages.compound.candidates import candidate_terms
from epsilon.stages.compound.features import Measures
from epsilon.stages.compound.network import Ranker
from epsilon.stages.compound.ranking import rank
from epsilon.text.types import Mask
from training import train_ranker
from training.corpora import read, state_of

BOOKS = ("astronomy", "chemistry", "finance", "psychology")
MODEL = Path(__file__).parents[1] / "epsilon/glossary/models/glossary.json"
COMMON = 25
"""A word is a cue if every book has it so often, which keeps any one field's words out."""


@dataclass(frozen=True)
class Book:
    occurrences: Occurrences
    listed: Mask
    """Per occurrence, whether the authors' glossary has the term."""
    introduces: Mask
    defines: Mask


def book(folder: Path, ranker: Ranker) -> Book:
    documents = sorted(read(folder / "texts"), key=lambda document: document.text)
    state = state_of(documents)
    corpus = state.corpus
    terms = rank(
        Measures.of(corpus, candidate_terms(corpus, state.language), state.language), ranker
    )
    state = replace(state, terms=terms)
    found = Occurrences.of(state, candidates(state), np.argsort([d.path for d in documents]))
    gold = {normalise(term): texts for term, *texts in score_glossary.read(folder / "glossary.tsv")}
    names = np.array([*map(normalise, corpus.texts(terms.starts, terms.lengths))])[found.rows]
    listed = np.isin(names, list(gold))
    sentences = corpus.texts(corpus.sentences[:-1], np.diff(corpus.sentences))
    introduces, defines = np.zeros((2, len(names)), bool)
    for at in np.flatnonzero(listed):
        sentence, name = sentences[found.sentences[at]], names[at]
        introduces[at] = score_glossary.agrees(sentence, gold[name][1], "")
        defines[at] = len(sentence.split()) <= score_glossary.MOST_WORDS and any(
            score_glossary.agrees(sentence, text, name) for text in gold[name]
        )
    return Book(found, listed, introduces, defines)


def _fit(
    cues: Iterable[list[Cue]], labels: Sequence[Mask], chosen: Sequence[Mask], c: float
) -> Weights:
    def columns(cue: Cue, some: Mask) -> sparse.spmatrix:
        if not cue.values:
            return sparse.csr_matrix(cue.codes[some, None])
        return sparse.identity(len(cue.values), np.float32, "csr")[cue.codes[some].astype(int)]

    tables = []
    for own, some in zip(cues, chosen, strict=True):
        tables.append(sparse.hstack([columns(cue, some) for cue in own], "csr"))
    wanted = np.concatenate([y[some] for y, some in zip(labels, chosen, strict=True)])
    fitted = LogisticRegression(C=c, solver="liblinear", random_state=0).fit(
        sparse.vstack(tables), wanted
    )
    weights = iter(fitted.coef_[0].round(3).tolist())
    named = {cue.name: {value: next(weights) for value in cue.values or [""]} for cue in own}
    kept = {name: {v: w for v, w in some.items() if abs(w) >= 0.01} for name, some in named.items()}
    return {"bias": {"": round(fitted.intercept_[0], 3)}} | kept


def train(books: Sequence[Book]) -> Model:
    counts: list[Counter[str]] = [Counter() for _ in books]
    for own, corpus in zip(counts, (b.occurrences.corpus for b in books), strict=True):
        for form, count in zip(corpus.forms, corpus.counts.tolist(), strict=True):
            own[form.lower()] += count
    words = sorted(word for word in counts[0] if all(own[word] >= COMMON for own in counts))
    cues = [list(b.occurrences.cues(words)) for b in books]
    every = [np.ones(len(b.listed), bool) for b in books]
    introduces = _fit(cues, [b.introduces for b in books], every, 0.1)
    defines = _fit(cues, [b.defines for b in books], [b.listed for b in books], 0.1)
    of_terms = [
        list(entry_cues(b.occurrences, *log_odds(own, introduces)))
        for b, own in zip(books, cues, strict=True)
    ]
    listed = [b.listed[np.unique(b.occurrences.rows, return_index=True)[1]] for b in books]
    entry = _fit(of_terms, listed, [np.ones_like(some) for some in listed], 0.3)
    known = {"": dict.fromkeys(words, 0.0)}
    return {"introduces": introduces, "defines": defines, "entry": entry, "words": known}


def rankers(data: str, corpora: str) -> dict[str, Ranker]:
    """Return for each book a term ranker that was fitted without it."""
    examples = train_ranker.examples(data, corpora)
    return {name: train_ranker.train_without(examples, name) for name in BOOKS}


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    unseen = rankers(*sys.argv[1:])
    model = train([book(Path(sys.argv[1], "glossaries", name), unseen[name]) for name in BOOKS])
    MODEL.write_text(json.dumps(model, ensure_ascii=False, separators=(",", ":")) + "\n")
