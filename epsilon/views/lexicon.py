"""Lexicon facts with their source lines, as the verdicts so far leave them."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import islice
from typing import Any

import numpy as np

from epsilon.knowledge.models import LexiconFact, Status, TermClass
from epsilon.knowledge.verdicts import Verdict, in_force
from epsilon.lexicon import Fact, describe
from epsilon.views.concordance import Hits, lines
from epsilon.views.view import Knowledge

MOST_SPELLINGS = 200
_CLASS = re.compile(r"\{(\S+)\}")
_STATUSES: dict[str, Status] = {"accept": "accepted", "reject": "rejected"}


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


def following(facts: list[Fact], identity: Sequence[str]) -> list[Fact]:
    """Return the facts after one, or all if it is not among them."""
    identities = ((f.word, f.part_of_speech, f.measure, f.value) for f in facts)
    return facts[next((n for n, own in enumerate(identities, 1) if own == tuple(identity)), 0) :]


def judged(
    knowledge: Knowledge,
    facts: Sequence[Fact],
    verdicts: Sequence[Verdict],
    statuses: Sequence[str],
) -> list[tuple[Fact, Status]]:
    """Return the facts that have one of the statuses, less those on rejected terms."""
    decided = defaultdict(list)
    for verdict in reversed(in_force(verdicts)):
        if verdict.subject == "fact":
            decided[_identity(*verdict.details["fact"])].append(verdict)
    rejected = {
        text.casefold() for text in knowledge.texts(knowledge.matched.rejected) if " " in text
    }
    result = []
    for fact in facts:
        word, value = fact.word.casefold(), fact.value.casefold()
        said = decided.get(_identity(fact.word, fact.part_of_speech, fact.measure, fact.value), ())
        action = next((v.action for v in said if _same_class(knowledge, v, fact.value)), "")
        status = _STATUSES.get(action, "automatic")
        if status in statuses and (status == "accepted" or rejected.isdisjoint((word, value))):
            result.append((fact, status))
    return result


def fact_verdict(knowledge: Knowledge, action: str, fact: Sequence[str], note: str) -> Verdict:
    """Judge a fact. A class in it is known by its members, since its id may change."""
    word, part, measure, value = fact
    details: dict[str, Any] = {"fact": list(fact)}
    if subject := _class_in(knowledge, value):
        details["members"] = subject.spellings
    return Verdict("fact", action, f"{word} ({part}): {measure} {value}", details, note)


def _identity(*fact: str) -> tuple[str, ...]:
    return tuple(_CLASS.sub("{}", part).casefold() for part in fact)


def _class_in(knowledge: Knowledge, value: str) -> TermClass | None:
    named = _CLASS.search(value)
    return knowledge.taxonomy.get(named[1]) if named else None


def _same_class(knowledge: Knowledge, verdict: Verdict, value: str) -> bool:
    """Tell whether a fact's class, if it has one, holds most of those that a verdict was about."""
    subject = _class_in(knowledge, value) if "members" in verdict.details else None
    if subject is None:
        return bool(verdict.details["fact"][3].casefold() == value.casefold())
    spellings = [(text, verb) for text, verb, _ in verdict.details["members"]]
    keys = set(knowledge.state.lookup.keys_in(knowledge.table, spellings))
    return 2 * len(keys.intersection(subject.keys)) > min(len(keys), len(subject.keys))


def present(
    knowledge: Knowledge, facts: Sequence[tuple[Fact, Status]], examples: int
) -> list[LexiconFact]:
    owners = np.repeat(np.arange(len(facts)), [len(fact.examples[:examples]) for fact, _ in facts])
    spans = np.array([s for fact, _ in facts for s in fact.examples[:examples]], int).reshape(-1, 2)
    quotable = knowledge.sources.quotable(spans[:, 0])
    spans, sizes = spans[quotable], np.bincount(owners[quotable], minlength=len(facts)).tolist()
    found = iter(lines(knowledge, Hits(spans[:, 0], spans[:, 1], np.zeros(len(spans), int))))
    return [
        LexiconFact(
            **{**vars(fact), "examples": tuple(islice(found, size))},
            evidence=describe(fact),
            status=status,
        )
        for (fact, status), size in zip(facts, sizes, strict=True)
    ]
