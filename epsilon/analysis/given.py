"""The trees that came with a document, for the languages that the parser does not know."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

import numpy as np

from epsilon.language.analysis import fold
from epsilon.text.arrays import best_of_groups, owners
from epsilon.text.corpus import Corpus
from epsilon.text.document import GivenTokens
from epsilon.text.syntax import PARTS, RELATIONS, Trees, tops

_RELATIONS = {name: number for number, name in enumerate(RELATIONS)}
_PARTS = {name: number for number, name in enumerate(PARTS)}


def given_trees(corpus: Corpus, given: Sequence[GivenTokens]) -> Trees:
    """Return the trees of a corpus's documents. Whatever misses its root is hung from it."""
    offsets = np.concatenate([tokens.offsets for tokens in given]).astype(int)
    relations = np.array([_relation(name) for tokens in given for name in tokens.relations])
    parts = np.array([_PARTS.get(tag, 0) for tag in corpus.tagset])[corpus.tags[corpus.words]]
    places, sentences = np.arange(len(offsets)), owners(corpus.sentences)
    heads = np.clip(places + offsets, 0, len(offsets) - 1)
    heads = np.where(sentences[heads] == sentences, heads, places)
    merits = (heads == places) + 1.0 * (relations == _RELATIONS["root"])
    roots = best_of_groups(sentences, len(corpus.sentences) - 1, merits)[sentences]
    heads[roots] = roots
    ends = tops(heads, int(np.diff(corpus.sentences).max()))
    strays = ends[ends != roots]
    heads[strays] = roots[strays]
    relations[np.append(strays, np.flatnonzero(relations == _RELATIONS["root"]))] = _relation("dep")
    relations[roots] = _RELATIONS["root"]
    said = zip(corpus.words.tolist(), chain(*(tokens.lemmas for tokens in given)), strict=True)
    lemmas = list(corpus.lemmas)
    for (word, lemma), _ in reversed(Counter(said).most_common()):
        lemmas[word] = lemmas[word] if lemma == "_" else fold(lemma)
    return Trees.certain(heads - places, relations, parts).replace(lemmas=lemmas)


def _relation(name: str) -> int:
    """Return the number of a relation, less its subtype if that is not known here."""
    name = name.lower()
    return _RELATIONS.get(name, _RELATIONS.get(name.partition(":")[0], _RELATIONS["dep"]))
