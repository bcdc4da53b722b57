"""Why a term has its score, in plain words."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from epsilon.knowledge.state import State
from epsilon.text.arrays import ranges
from epsilon.text.corpus import Corpus
from epsilon.text.structure import splits
from epsilon.text.terms import Terms
from epsilon.text.types import Ints

MOST_REASONS = 4
FEW = 5
LEAST_MOVE = 1
"""In stored steps of a quarter of a logit. Less than this is not worth a reader's time."""
LEAST_RATIO = 3
"""To general language. Any word may be twice as common in one text by chance."""
NEVER_PROPOSED = "- it was never proposed: it has no term's tags, or only occurs inside another"

_PHRASES = {
    "frequency": ("it occurs {count}", "it occurs {count}: {shortfall}"),
    "freedom": (
        "it stands on its own, in varied contexts",
        "it mostly occurs inside longer phrases",
    ),
    "position": (
        "it is used as the name of a thing, where nouns stand",
        "it seldom stands where the name of a thing would",
    ),
    "prose": (
        "it occurs in running prose on the corpus's subject",
        "it occurs in headings, names, lists or passages off the subject",
    ),
    "head": (
        "{head} is used like a term of this subject{head_ratio}",
        "{head} is used like an everyday or incidental word",
    ),
    "modifier": (
        "{modifier} names a kind{modifier_ratio}",
        "{modifier} describes rather than names a kind",
    ),
    "vocabulary": ("its words belong to this subject", "it has a vague or everyday word"),
    "form": (
        "its tags and spelling ({tags}) are usual for a term",
        "its tags or spelling ({tags}) are unusual for a term",
    ),
    "cohesion": (
        "its words keep together far more than chance would have it",
        "its words are as often found apart",
    ),
    "introduction": (
        "the text defines it, names it in headings or sets it apart",
        "the text never defines it or sets it apart",
    ),
    "family": (
        "other phrases with its words score well",
        "other phrases with its words score poorly",
    ),
}


def term_reasons(state: State, rows: Ints) -> list[tuple[str, ...]]:
    """Return each term's weightiest reasons, after "+" or "-" for the way that they move its score.

    They are those on record, or else those of the method that scored it.
    """
    table, recorded = state.terms, state.descriptions
    keys = table.keys[rows].tolist()
    unrecorded = np.array([key not in recorded.variants for key in keys], bool)
    explain = _paper_reasons if table.by_paper_method else _ranker_reasons
    scored = rows[unrecorded & table.listed[rows]]
    found = dict(zip(table.keys[scored].tolist(), explain(state, scored), strict=True))
    return [
        tuple(found.get(key, (NEVER_PROPOSED,)) if new else recorded.reasons(key))
        for key, new in zip(keys, unrecorded.tolist(), strict=True)
    ]


def _ranker_reasons(state: State, rows: Ints) -> Iterator[list[str]]:
    if not len(rows):
        return
    table, names = state.terms, list(_PHRASES)
    moves = np.column_stack([_evidence(table, reason, rows) for reason in names]).astype(int)
    weighty = np.argsort(-abs(moves), axis=1, kind="stable")[:, :MOST_REASONS]
    witnesses = table.rows(_evidence(table, "witness", rows).tolist())
    siblings = iter(state.texts(witnesses[witnesses >= 0]))
    for facts, own, places, witness in zip(
        _facts(state, rows), moves.tolist(), weighty.tolist(), witnesses.tolist(), strict=True
    ):
        reasons = [
            f"{'+-'[own[place] < 0]} {_PHRASES[names[place]][own[place] < 0].format_map(facts)}"
            for place in places
            if abs(own[place]) >= LEAST_MOVE
        ]
        if witness >= 0:
            sibling = next(siblings)
            reasons.append(f"+ it differs from {sibling!r} only by a member of the same class")
        yield reasons or ["- nothing sets it apart from the typical candidate"]


def _evidence(table: Terms, name: str, rows: Ints) -> Ints:
    column = table.evidence(name)
    return np.zeros(len(rows), int) if column is None else column[rows]


def _facts(state: State, rows: Ints) -> Iterator[dict[str, str]]:
    corpus, table = state.corpus, state.terms
    starts, lengths = table.spans(rows)
    tags = map(
        corpus.tagset.__getitem__, corpus.tags[corpus.words[ranges(starts, lengths)]].tolist()
    )
    roles = {
        "head": _ratios(corpus, corpus.head_words(starts, lengths)),
        "modifier": _ratios(corpus, corpus.modifier_words(starts, lengths)),
    }
    for count, length in zip(table.counts[rows].tolist(), lengths.tolist(), strict=True):
        facts = {
            "count": {1: "once", 2: "twice"}.get(count, f"{count:,} times"),
            "shortfall": "little to go on" if count < FEW else "in few or repeated passages",
            "tags": " ".join(islice(tags, length)),
        }
        for role, words in roles.items():
            form, ratio = next(words)
            facts[role] = f"its {role} {form!r}" if length > 1 else "it"
            facts[f"{role}_ratio"] = (
                f" ({ratio:,.0f} times as common here as in general language)"
                if ratio >= LEAST_RATIO
                else ""
            )
        yield facts


def _ratios(corpus: Corpus, words: Ints) -> Iterator[tuple[str, float]]:
    """Yield each word, and how many times as common it is as in general language; 0 if unknown."""
    general = corpus.frequencies[words].astype(float)
    ratios = corpus.stem_counts[words] / corpus.word_total / np.where(general, general, np.inf)
    return zip(map(corpus.forms.__getitem__, words.tolist()), ratios.tolist(), strict=True)


def _paper_reasons(state: State, rows: Ints) -> Iterator[list[str]]:
    corpus, table = state.corpus, state.terms
    (starts, lengths), cuts = table.spans(rows), splits(corpus, table, rows)
    parts = corpus.texts(starts, cuts), corpus.texts(starts + cuts, lengths - cuts)
    for row, first, second in zip(rows.tolist(), *parts, strict=True):
        reasons = [
            f"+ mutual information {table.scores[row]:.1f}: together {table.counts[row]:,} times,"
            f" {first!r} {table.evidence_first_count[row]:,} times,"
            f" {second!r} {table.evidence_second_count[row]:,} times"
        ]
        if not np.isnan(specificity := table.evidence_specificity[row]):
            reasons.append(f"+ its modifier has a specificity of {specificity:.2f}")
        yield reasons
