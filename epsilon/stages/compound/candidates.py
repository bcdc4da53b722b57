"""The table of candidates."""

import numpy as np

from epsilon.language.base import Language
from epsilon.language.patterns import candidate_spans
from epsilon.text.arrays import flags
from epsilon.text.category import Category
from epsilon.text.corpus import Corpus
from epsilon.text.terms import Terms, tabulate


def candidate_terms(corpus: Corpus, language: Language) -> Terms:
    terms = tabulate(corpus, *candidate_spans(corpus, language))
    # Most phrases around a preposition other than the linking one are mere grammar.
    single = np.flatnonzero((terms.counts == 1) & (terms.lengths > 2))
    starts, lengths = terms.spans(single)
    links = corpus.links(starts, lengths)
    loose = corpus.token_categories.take(starts + links, mode="clip") == Category.PREPOSITION
    terms = terms.take(~flags(len(terms), single[loose & (links < lengths)]))
    verbs = (terms.lengths == 1) & (corpus.token_categories[terms.starts] == Category.VERB)
    return terms.replace(listed=~verbs)
