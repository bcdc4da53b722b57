"""Join or part spellings, as the specialist has said."""

from collections.abc import Sequence
from difflib import SequenceMatcher

import numpy as np

from epsilon.knowledge.decisions import SpellingDecision
from epsilon.language.base import Language
from epsilon.language.lookup import Lookup
from epsilon.text.arrays import group
from epsilon.text.corpus import Corpus
from epsilon.text.hashing import hash_strings
from epsilon.text.types import Ints
from epsilon.vocabulary.corpus import stem_columns

Phrase = tuple[str, ...]
"""The forms of a run of tokens."""


def respell(corpus: Corpus, language: Language, decisions: Sequence[SpellingDecision]) -> Corpus:
    """Obey the decisions in turn. One on a single word holds in its compounds too."""
    for number, decision in enumerate(decisions, 1):
        lookup = Lookup(corpus, language)
        one, other = (_term(corpus, lookup, text) for text in (decision.one, decision.other))
        if decision.joined:
            corpus = _join(corpus, *sorted((one, other), key=_shortest, reverse=True))
        elif one.stem == other.stem:
            corpus = _part(corpus, one, decision, f"{one.stem}~{number}")
    return corpus


class _Term:
    def __init__(self, text: str, stem: str, spellings: dict[Phrase, Ints]) -> None:
        self.text, self.stem = text, stem
        self.spellings = spellings
        """The words of an occurrence of each. It has none if the corpus lacks it."""


def _term(corpus: Corpus, lookup: Lookup, text: str) -> _Term:
    found, readings = lookup.search([text]), lookup.readings(text)
    rows = found.rows(hash_strings(readings)[0].tolist())
    place = int(np.argmax(rows >= 0))
    occurrences = found.occurrences(rows[place : place + 1])
    starts, lengths = found.occurrence_starts[occurrences], found.occurrence_lengths[occurrences]
    firsts = group(corpus.spellings(starts, lengths)).firsts
    spans = zip(starts[firsts].tolist(), lengths[firsts].tolist(), strict=True)
    runs = (corpus.words[start : start + length] for start, length in spans)
    spellings = {tuple(corpus.forms[word] for word in run.tolist()): run for run in runs}
    return _Term(text, readings[place], spellings)


def _shortest(term: _Term) -> int:
    return min(map(len, term.spellings), default=0)


def _join(corpus: Corpus, kept: _Term, joining: _Term) -> Corpus:
    if not kept.spellings or kept.stem == joining.stem:
        return corpus
    return _with_stem(
        corpus, [*joining.spellings] or [tuple(joining.text.split())], joining, kept.stem
    )


def _part(corpus: Corpus, term: _Term, decision: SpellingDecision, stem: str) -> Corpus:
    """Each spelling goes with the nearer of the two that were named."""

    def nearness(spelling: Phrase, text: str) -> float:
        return SequenceMatcher(None, corpus.separator.join(spelling), text).ratio()

    # The rest of the corpus is left most alone if the shorter, or the one with capitals, moves.
    moving, staying = sorted(
        (decision.one, decision.other), key=lambda text: (len(text.split()), text.islower())
    )
    moved = [s for s in term.spellings if nearness(s, moving) > nearness(s, staying)]
    return _with_stem(corpus, moved or [tuple(moving.split())], term, stem)


def _with_stem(corpus: Corpus, spellings: Sequence[Phrase], term: _Term, stem: str) -> Corpus:
    """Give a stem to some of a term's spellings, and to any that only the specialist has used."""
    alone = {s[0] for s in spellings if len(s) == 1 and s in term.spellings}
    phrases = {"\t".join(s): stem for s in spellings if len(s) > 1 or s[0] not in alone}
    corpus = corpus.replace(phrase_stems={**corpus.phrase_stems, **phrases})
    words = [w for form in alone for w in corpus.words_spelt(form) if corpus.stems[w] == term.stem]
    if not words:
        return corpus
    stems = list(corpus.stems)
    for word in words:
        stems[word] = stem
    columns = stem_columns(stems)
    alike = columns["stem_numbers"] == columns["stem_numbers"][words[0]]
    frequencies = np.where(alike, corpus.frequencies[alike].max(), corpus.frequencies)
    return corpus.replace(**columns, frequencies=frequencies)
