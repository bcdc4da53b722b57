"""Why a term has its score, in plain words."""

import numpy as np

from epsilon.knowledge.view import Knowledge
from epsilon.stages.compound.structure import splits

MOST_REASONS = 4
FEW = 5
LEAST_MOVE = 1
"""In stored steps of a quarter of a logit. Less than this is not worth a reader's time."""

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
    "family": (
        "other phrases with its words score well",
        "other phrases with its words score poorly",
    ),
}


def term_reasons(knowledge: Knowledge, row: int) -> list[str]:
    """Return the weightiest reasons, each after "+" or "-" for the way that it moves the score."""
    table = knowledge.table
    if not table.listed[row]:
        return ["- it was never proposed: it has no term's tags, or only occurs inside another"]
    if table.by_paper_method:
        return _paper_reasons(knowledge, row)
    facts = _facts(knowledge, row)
    columns = {reason: table.evidence(reason) for reason in _PHRASES}
    moves = {reason: int(column[row]) for reason, column in columns.items() if column is not None}
    weighty = sorted(moves, key=lambda reason: -abs(moves[reason]))[:MOST_REASONS]
    reasons = [
        "+-"[moves[reason] < 0] + " " + _PHRASES[reason][moves[reason] < 0].format(**facts)
        for reason in weighty
        if abs(moves[reason]) >= LEAST_MOVE
    ]
    witnesses = table.evidence("witness")
    if witnesses is not None and witnesses[row]:
        [sibling] = knowledge.texts(table.rows([int(witnesses[row])]))
        reasons.append(f"+ it differs from {sibling!r} only by a member of the same class")
    return reasons or ["- nothing sets it apart from the typical candidate"]


def _facts(knowledge: Knowledge, row: int) -> dict[str, str]:
    corpus, table = knowledge.corpus, knowledge.table
    start, length = table.starts[row : row + 1], table.lengths[row : row + 1]
    words = corpus.words[int(start[0]) : int(start[0]) + int(length[0])].tolist()
    count = int(table.counts[row])
    facts = {
        "count": {1: "once", 2: "twice"}.get(count, f"{count:,} times"),
        "shortfall": "little to go on" if count < FEW else "in few or repeated passages",
        "tags": " ".join(corpus.tagset[corpus.tags[word]] for word in words),
    }
    roles = {
        "head": corpus.words[corpus.heads(start, length)[0]],
        "modifier": words[-corpus.head_first],
    }
    for role, word in roles.items():
        general = float(corpus.frequencies[word])
        ratio = corpus.stem_counts[word] / corpus.word_total / general if general else 0
        facts[role] = f"its {role} {corpus.forms[word]!r}" if len(words) > 1 else "it"
        facts[f"{role}_ratio"] = (
            f" ({ratio:,.0f} times as common here as in general language)" if ratio >= 3 else ""
        )
    return facts


def _paper_reasons(knowledge: Knowledge, row: int) -> list[str]:
    corpus, table = knowledge.corpus, knowledge.table
    start, cut = int(table.starts[row]), int(splits(knowledge.state, np.array([row]))[0])
    parts = (
        corpus.text(start, start + cut),
        corpus.text(start + cut, start + int(table.lengths[row])),
    )
    reasons = [
        f"+ mutual information {table.scores[row]:.1f}: together {table.counts[row]:,} times,"
        f" {parts[0]!r} {table.evidence_first_count[row]:,} times,"
        f" {parts[1]!r} {table.evidence_second_count[row]:,} times"
    ]
    if not np.isnan(specificity := table.evidence_specificity[row]):
        reasons.append(f"+ its modifier has a specificity of {specificity:.2f}")
    return reasons
