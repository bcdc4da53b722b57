"""Lexicon facts with their source lines, as the verdicts so far leave them."""

from collections.abc import Sequence
from itertools import islice

import numpy as np

from epsilon.knowledge.models import LexiconFact, Status
from epsilon.knowledge.verdicts import Verdict, in_force
from epsilon.lexicon import Fact, describe
from epsilon.views.concordance import Hits, lines
from epsilon.views.view import Knowledge

MOST_SPELLINGS = 200


def headwords(knowledge: Knowledge, word: str) -> list[str]:
    """Return the spellings under which a word's facts may be filed: "printed" is under "print"."""
    corpus, lookup = knowledge.corpus, knowledge.state.lookup
    keys = np.array(lookup.keys(word), np.uint64)
    rows = knowledge.table.rows(keys.tolist())
    alike = np.isin(corpus.stem_hashes, keys) | np.isin(corpus.verb_keys, keys)
    alike |= np.isin(corpus.verb_keys, corpus.verb_keys[alike & (corpus.verb_keys > 0)])
    forms = [corpus.forms[number] for number in np.flatnonzero(alike).tolist()]
    spellings = [word, *knowledge.texts(rows[rows >= 0]), *forms]
    return list(dict.fromkeys([*spellings, *(s.lower() for s in spellings)]))[:MOST_SPELLINGS]


def judged(
    knowledge: Knowledge,
    facts: Sequence[Fact],
    verdicts: Sequence[Verdict],
    statuses: Sequence[str],
) -> list[tuple[Fact, Status]]:
    """Return the facts that have one of the statuses, less those on rejected terms."""
    decided: dict[tuple[str, ...], Status] = {
        tuple(map(str.casefold, v.details["fact"])): "accepted"
        if v.action == "accept"
        else "rejected"
        for v in in_force(verdicts)
        if v.subject == "fact"
    }
    rejected = {
        text.casefold() for text in knowledge.texts(knowledge.matched.rejected) if " " in text
    }
    result = []
    for fact in facts:
        word, value = fact.word.casefold(), fact.value.casefold()
        status = decided.get((word, fact.part_of_speech, fact.measure, value), "automatic")
        if status in statuses and (status == "accepted" or rejected.isdisjoint((word, value))):
            result.append((fact, status))
    return result


def present(
    knowledge: Knowledge, facts: Sequence[tuple[Fact, Status]], examples: int
) -> list[LexiconFact]:
    spans = np.array([span for fact, _ in facts for span in fact.examples[:examples]], int).reshape(
        -1, 2
    )
    found = iter(lines(knowledge, Hits(spans[:, 0], spans[:, 1], np.zeros(len(spans), int))))
    return [
        LexiconFact(
            **{**vars(fact), "examples": tuple(islice(found, min(examples, len(fact.examples))))},
            evidence=describe(fact),
            status=status,
        )
        for fact, status in facts
    ]
