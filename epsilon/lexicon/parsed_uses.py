"""The uses of verbs, read from trees that no lexicon has weighted."""

from collections import defaultdict
from itertools import pairwise

import numpy as np

from epsilon.analysis import links
from epsilon.analysis.analyser import Analysis, Guidance, TermSpans
from epsilon.analysis.parsed import Parsed, first_of
from epsilon.lexicon.entries import Entries
from epsilon.lexicon.uses import Taken, Uses
from epsilon.text.phrases import NOWHERE, step
from epsilon.text.syntax import Trees
from epsilon.text.types import Mask

SENTENCES_AT_ONCE = 40_000
"""This bounds the memory that analysis takes, however large the corpus."""


def parsed_uses(entries: Entries, trees: Trees) -> Uses:
    corpus, sentences = entries.state.corpus, entries.sentences
    verbs, passive, has_object = [], [], []
    taken: defaultdict[str, list[Taken]] = defaultdict(list)
    for low, high in pairwise([*range(0, len(sentences), SENTENCES_AT_ONCE), len(sentences)]):
        parsed = Parsed(entries.state.language, corpus, trees, sentences[low:high])
        analysis = Analysis(parsed, Guidance(), TermSpans.none())
        clauses = analysis.clauses
        # A participle inside a noun phrase is no use of its verb.
        used = clauses.verbs & entries.verbal[parsed.words] & ~parsed.related("amod compound")
        words = np.flatnonzero(used)
        objects = first_of(clauses.objects, clauses.recipients)
        verbs.append(parsed.tokens[words])
        passive.append(clauses.passive[words])
        has_object.append((objects[words] != NOWHERE) & ~passive[-1])
        for name, found in _taken(analysis, used).items():
            taken[name].append(found)
    tokens = np.concatenate(verbs)
    first = step(corpus, tokens, 1)
    return Uses(
        tokens,
        np.concatenate(passive),
        np.concatenate(has_object),
        (first, step(corpus, first, 1)),
        **{name: Taken.joined(parts) for name, parts in taken.items()},
    )


def _taken(analysis: Analysis, used: Mask) -> dict[str, Taken]:
    parsed, clauses, tokens = analysis.parsed, analysis.clauses, analysis.parsed.tokens

    def in_corpus(found: links.Links) -> Taken:
        kept = used[found.heads]
        return Taken(*(tokens[column[kept]] for column in vars(found).values()))

    obliques = in_corpus(links.obliques(analysis))
    particles = np.flatnonzero(parsed.related("compound:prt") & used[parsed.heads])
    below = np.flatnonzero((used & ~clauses.passive)[parsed.heads] & parsed.related("ccomp xcomp"))
    kinds = clauses.complement_kinds(below, parsed.relations[below])
    below, kinds = below[kinds >= 0], kinds[kinds >= 0]
    return {
        "subjects": in_corpus(links.subjects(analysis)),
        "objects": in_corpus(links.objects(analysis)),
        "obliques": obliques,
        "prepositions": Taken.of(
            np.append(obliques.verbs, tokens[parsed.heads[particles]]),
            np.append(obliques.marks, tokens[particles]),
        ),
        "complements": Taken(tokens[parsed.heads[below]], tokens[below], kinds),
    }
