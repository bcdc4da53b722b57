"""The annotator that gives tagged English sentences their trees."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from threadpoolctl import threadpool_limits

from epsilon.analysis import parser
from epsilon.annotators.base import Annotator, annotate
from epsilon.progress import Progress
from epsilon.text.syntax import Trees
from epsilon.text.tokens import Tokens
from epsilon.workers import cores

BATCH_TOKENS = range(20_000, 150_000)
"""Fewer are not worth a process. More would fill the parser's own batches no better."""


def parsing() -> Annotator[Tokens, Trees]:
    return Annotator(activity="Parsing", method=parser.method(), batches=_batches, annotate=_parse)


def parse_tokens(tokens: Tokens, progress: Progress) -> Trees:
    return Trees.joined(annotate(parsing(), tokens, progress))


def _batches(tokens: Tokens) -> Iterator[Tokens]:
    """Cut between sentences, since the parser reads each alone, and keep only what it reads."""
    total, unused = len(tokens.words), np.zeros(0, np.int32)
    count = cores() * -(-total // (cores() * BATCH_TOKENS.stop))
    count = max(min(count, total // BATCH_TOKENS.start), 1)
    cuts = np.unique(np.searchsorted(tokens.sentences, np.linspace(0, total, count + 1).round()))
    for first, last in pairwise(cuts.tolist()):
        edges = tokens.sentences[first : last + 1]
        used, words = np.unique(tokens.words[edges[0] : edges[-1]], return_inverse=True)
        forms, tags = ([names[w] for w in used.tolist()] for names in (tokens.forms, tokens.tags))
        yield Tokens(forms, tags, words.astype(np.int32), unused, unused, edges - edges[0], unused)


def _parse(tokens: Tokens) -> Trees:
    # The matrices are too small to share among threads, and each core has a process already.
    with threadpool_limits(1):
        return parser.parse(tokens)
