"""Compound as in section 4.3 of the Epsilon paper: repeated pairs, by mutual information."""

import numpy as np

from epsilon.knowledge.state import State
from epsilon.language.lookup import LONGEST_TERM
from epsilon.settings import Settings
from epsilon.text.arrays import find, group
from epsilon.text.category import CLASSABLE, NOUNS, Category, among
from epsilon.text.measures import association_ratio, specificity
from epsilon.text.terms import Terms, tabulate

QUALIFIERS = (Category.ADJECTIVE, Category.GERUND)


def propose(state: State, settings: Settings) -> Terms:
    """Add the pairs of neighbouring symbols, so that longer compounds form in later cycles."""
    corpus = state.corpus
    symbols = state.text.sequence(corpus)
    categories = corpus.categories[symbols.heads]
    lefts = np.flatnonzero(symbols.sentences[:-1] == symbols.sentences[1:])
    modifier, head = (1, 0) if corpus.head_first else (0, 1)
    lefts = lefts[among(categories[lefts + head], *NOUNS)]
    lefts = lefts[among(categories[lefts + modifier], *NOUNS, *QUALIFIERS)]

    words = symbols.heads[lefts + modifier]
    specific = specificity(corpus.stem_counts[words] / corpus.word_total, corpus.frequencies[words])
    filtered = among(categories[lefts + modifier], *QUALIFIERS)
    lengths = symbols.lengths[lefts] + symbols.lengths[lefts + 1]
    kept = (~filtered | (specific >= settings.specificity)) & (lengths <= LONGEST_TERM)
    lefts, lengths, specific = (
        lefts[kept],
        lengths[kept],
        np.where(filtered, specific, np.nan)[kept],
    )

    keys = corpus.keys(symbols.starts[lefts], lengths)
    pairs = group(keys)
    repeated = pairs.sizes[pairs.numbers] > 1
    # Lone words are no candidates here, but Classify needs their rows.
    lone = np.flatnonzero(among(corpus.token_categories, *CLASSABLE) & (not len(state.terms)))
    terms = tabulate(
        corpus,
        np.concatenate([symbols.starts[lefts[repeated]], lone]),
        np.concatenate([lengths[repeated], np.ones(len(lone), int)]),
    )

    # Parts are counted as attested words, not as the classes that may have replaced them.
    parts = group(corpus.keys(symbols.starts, symbols.lengths))
    examples = pairs.firsts[pairs.sizes > 1]
    first, second = (parts.sizes[parts.numbers[lefts[examples] + side]] for side in (0, 1))
    total = int(np.count_nonzero(categories != Category.PUNCTUATION))
    rows = find(terms.keys, keys[examples])

    def column(values: np.ndarray) -> np.ndarray:
        filled = np.zeros(len(terms), values.dtype)
        filled[rows] = values
        return filled

    information = association_ratio(pairs.sizes[pairs.sizes > 1], first, second, total)
    terms = terms.replace(
        scores=column(information.astype(np.float32)), listed=column(np.ones(len(rows), bool))
    ).with_evidence(
        first_count=column(first),
        second_count=column(second),
        specificity=column(specific[examples].astype(np.float32)),
        split=column(symbols.lengths[lefts[examples]].astype(np.uint8)),
    )
    return state.terms.extended(terms)
