import re

import numpy as np
import pytest

from epsilon.analysis.analyser import Guidance
from epsilon.language import get_language
from epsilon.readers.given import Word, tagged_document
from epsilon.text.syntax import KINDS, PARTS, RELATIONS, Trees
from epsilon.views.parses import ParsedText, Parses
from epsilon.views.sources import Sources
from epsilon.vocabulary.corpus import build_corpus

PART_OF_TAG = {
    "NNP": "PROPN",
    "NN": "NOUN",
    "VB": "VERB",
    "MD": "AUX",
    "PRP": "PRON",
    "WDT": "PRON",
    "DT": "DET",
    "IN": "ADP",
    "RP": "ADP",
    "TO": "PART",
    "JJ": "ADJ",
    "RB": "ADV",
    "CC": "CCONJ",
    "CD": "NUM",
    "$": "SYM",
}


@pytest.fixture
def drawn():
    """Analyse trees that are written out, so that no test of a rule depends on the parser.

    A word is form/TAG/head/relation, and may go on with /kind.
    """

    def analyse(*sentences, **guidance):
        cells = [[[*w.split("/"), "abstract"][:5] for w in s.split()] for s in sentences]
        document = tagged_document("drawn", ([Word(*w[:2], 1) for w in s] for s in cells))
        language = get_language("en")
        corpus = build_corpus(language.tag([document], None), language)
        corpus = corpus.replace(paths=["drawn"], digests=["drawn"])
        words = [(n, *w) for s in cells for n, w in enumerate(s, 1)]
        trees = Trees.certain(
            np.array([(int(head) or n) - n for n, _, _, head, _, _ in words]),
            np.array([RELATIONS.index(word[4]) for word in words]),
            np.array([PARTS.index(part(tag, relation)) for _, _, tag, _, relation, _ in words]),
        ).replace(kinds=np.array([KINDS.index(word[5]) for word in words], np.uint8))
        sources = Sources(corpus, lambda *_: [document])
        text = ParsedText(language, corpus, trees, sources, Guidance(**guidance))
        return Parses(text, np.arange(len(sentences)))

    return analyse


def part(tag, relation):
    if re.match("aux|cop", relation):
        return "AUX"
    return next((own for start, own in PART_OF_TAG.items() if tag.startswith(start)), "PUNCT")
