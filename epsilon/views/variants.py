"""The other spellings of terms."""

import numpy as np

from epsilon.knowledge.state import State
from epsilon.text.arrays import group
from epsilon.text.shapes import Shape
from epsilon.text.types import Ints


def variants(state: State, rows: Ints) -> list[tuple[str, ...]]:
    """Return each term's other spellings, commonest first: as recorded, or else as they occur."""
    recorded = state.descriptions.variants
    keys = state.terms.keys[rows].tolist()
    others = np.unique(rows[np.array([key not in recorded for key in keys], bool)])
    found = dict(zip(state.terms.keys[others].tolist(), _occurring(state, others), strict=True))
    return [found[key] if key in found else recorded[key] for key in keys]


def _occurring(state: State, rows: Ints) -> list[tuple[str, ...]]:
    """Leave out the spellings that differ only by opening a sentence. The rows ascend."""
    if not len(rows):
        return []
    corpus, terms = state.corpus, state.terms
    occurrences = terms.occurrences(rows)
    starts, lengths = terms.occurrence_starts[occurrences], terms.occurrence_lengths[occurrences]
    owners = np.searchsorted(rows, terms.occurrence_terms[occurrences])
    spellings = group(corpus.spellings(starts, lengths) + owners.astype(np.uint64))
    capital = (corpus.shapes[corpus.words[starts]] & Shape.CAPITAL) > 0
    telling = ~(capital & corpus.opens_sentence[starts])
    counts = np.bincount(spellings.numbers[telling], minlength=len(spellings))
    order = np.lexsort((spellings.firsts, -counts))
    firsts = spellings.firsts[order]
    found = [[own] for own in state.texts(rows)]
    texts = corpus.texts(starts[firsts], lengths[firsts])
    for owner, text, count in zip(
        owners[firsts].tolist(), texts, counts[order].tolist(), strict=True
    ):
        known = found[owner] if count else [other[0].upper() + other[1:] for other in found[owner]]
        if text not in known:
            found[owner].append(text)
    return [tuple(texts[1:]) for texts in found]
