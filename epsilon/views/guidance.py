"""What a version and its verdicts have to say on how sentences are read."""

from collections import defaultdict
from collections.abc import Callable, Sequence

import numpy as np

from epsilon.analysis.analyser import Guidance, TermSpans
from epsilon.analysis.attachment import OBJECT
from epsilon.analysis.parsed import Parsed
from epsilon.knowledge.facts import Fact
from epsilon.knowledge.verdicts import Verdict, in_force
from epsilon.language.analysis import fold
from epsilon.lexicon import NONE
from epsilon.text.arrays import ranges
from epsilon.text.category import VERBS
from epsilon.text.types import Ints
from epsilon.views.view import ACCEPTED, AUTOMATIC, DEPRECATED, Knowledge

VERDICT_WEIGHT = 3.0
"""In log-odds, for a fact that the specialist accepted and against one that they rejected."""
ACQUIRED_WEIGHTS = {"preposition": 0.5}
"""The weight of an unjudged fact that is certain. No other measure's made any tree better."""
BINDING = (ACCEPTED,)
"""The statuses of the terms that a tree has to keep whole."""
SURE = 0.8
"""The confidence from which an unjudged fact makes a noun a partitive."""
_PARTITIVE = "partitive"
_SIGNS = {"accept": 1, "reject": -1, "transitive": 1, "intransitive": -1}


def guidance(
    knowledge: Knowledge, facts: Callable[[str], Sequence[Fact]], verdicts: Sequence[Verdict]
) -> Guidance:
    """`facts` gives those of a measure."""
    said = [
        (fact.word, measure, fact.value, weight * fact.confidence)
        for measure, weight in ACQUIRED_WEIGHTS.items()
        for fact in facts(measure)
    ]
    said += [(f.word, f.measure, f.value, 1) for f in facts(_PARTITIVE) if f.confidence >= SURE]
    for verdict in in_force(verdicts):
        if verdict.subject == "fact":
            word, _, measure, value = verdict.details["fact"]
            said.append((word, measure, value, VERDICT_WEIGHT * _SIGNS.get(verdict.action, 0)))
    weights, partitives = {}, {}
    for word, measure, value, weight in said:
        if measure == "transitivity":
            weights[_lemma(knowledge, word, True), OBJECT] = weight * _SIGNS.get(value, 0)
        elif measure in ("preposition", "complement") and value != NONE:
            weights[_lemma(knowledge, word, True), value] = weight
        elif value == _PARTITIVE:
            partitives[_lemma(knowledge, word, False)] = weight > 0
    return Guidance(weights, partitives, _class_nouns(knowledge))


def _lemma(knowledge: Knowledge, word: str, verb: bool) -> str:
    """Return the lemma of a headword, which is inflected if the corpus has it only so."""
    corpus, verb_lemma = knowledge.corpus, knowledge.state.language.verb_lemma
    own = [w for w in corpus.words_spelt(word) if (corpus.categories[w] in VERBS) == verb]
    if not own:
        return fold(word)
    commonest = max(own, key=corpus.counts.__getitem__)
    if verb and verb_lemma:
        return verb_lemma(fold(word), corpus.tagset[corpus.tags[commonest]])
    return corpus.lemmas[commonest]


def _class_nouns(knowledge: Knowledge) -> dict[int, list[str]]:
    """Return, by row, the last word of the name of each class that the specialist has named."""
    nouns = defaultdict(list)
    names = knowledge.matched.names
    for grouping in knowledge.taxonomy.groupings if names else ():
        if words := (names.get(grouping.id) or "").split():
            members = knowledge.taxonomy.with_synonyms(grouping.members)
            for row in knowledge.table.rows(member.key for member in members).tolist():
                nouns[row].append(_lemma(knowledge, words[-1].lower(), verb=False))
    return {row: own for row, own in nouns.items() if row >= 0}


class TermPlaces:
    """Where the terms that analysis knows occur in some corpus."""

    def __init__(self, knowledge: Knowledge, starts: Ints, lengths: Ints, rows: Ints) -> None:
        order = np.argsort(starts)
        self._starts, self._lengths, self._rows = starts[order], lengths[order], rows[order]
        self._binding = np.isin(knowledge.statuses, BINDING)

    @staticmethod
    def in_own_corpus(knowledge: Knowledge) -> "TermPlaces":
        table = knowledge.table
        found = table.occurrences(known_rows(knowledge))
        columns = table.occurrence_starts, table.occurrence_lengths, table.occurrence_terms
        return TermPlaces(knowledge, *(column[found] for column in columns))

    def among(self, parsed: Parsed) -> TermSpans:
        low, high = (
            np.searchsorted(self._starts, parsed.corpus.sentences[parsed.sentences + offset])
            for offset in (0, 1)
        )
        found = ranges(low, high - low)
        firsts, rows = parsed.local(self._starts[found]), self._rows[found]
        lengths = self._lengths[found].astype(int)
        whole = firsts + lengths <= parsed.edges[parsed.sentence_of[firsts] + 1]
        return TermSpans(firsts[whole], lengths[whole], rows[whole], self._binding[rows[whole]])


def known_rows(knowledge: Knowledge) -> Ints:
    """Return the terms that stand, with the members of the classes that the specialist named."""
    standing = np.flatnonzero(np.isin(knowledge.statuses, (ACCEPTED, AUTOMATIC, DEPRECATED)))
    return np.union1d(standing, np.array(list(_class_nouns(knowledge)), int))
