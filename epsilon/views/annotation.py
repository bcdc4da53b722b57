"""Apply what a version knows to other text."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise

import numpy as np

from epsilon.knowledge.models import LexiconFact, Status
from epsilon.knowledge.state import State
from epsilon.language.base import Analysis
from epsilon.language.patterns import candidate_spans, fit_pattern
from epsilon.readers import Reading
from epsilon.settings import Settings
from epsilon.text.arrays import find, flags, take_or
from epsilon.text.classes import Member
from epsilon.text.corpus import Corpus
from epsilon.text.senses import Occurrences, decide
from epsilon.text.tokens import Tokens, concatenate
from epsilon.text.types import Ints
from epsilon.views.concepts import concepts
from epsilon.views.view import ACCEPTED, AUTOMATIC, DEPRECATED, Knowledge
from epsilon.vocabulary.corpus import build_corpus

_ENTRY_MEASURES = ("countability", "partitive", "transitivity", "preposition", "complement")


@dataclass(frozen=True)
class Annotation:
    start: int
    """With `end`, character offsets in `AnnotatedDocument.text`."""
    end: int
    place: int
    """The line, page or paragraph of the file."""
    text: str
    term: str
    status: Status
    """A "candidate" is here only as a member of a class."""
    classes: tuple[str, ...]
    """Ids, the innermost first."""
    sense: int
    lexicon: dict[str, list[str]]
    nested: bool
    """Whether it starts inside an annotation that is not nested itself."""
    concept: str
    """The id that the term shares with its synonyms and abbreviations."""
    preferred: str


@dataclass(frozen=True)
class AnnotatedDocument:
    path: str
    text: str
    """The file's prose."""
    annotations: tuple[Annotation, ...]
    error: str = ""
    """Why the file could not be read."""


def annotate(
    knowledge: Knowledge,
    reading: Reading,
    batches: Sequence[Tokens],
    facts: Sequence[LexiconFact],
    settings: Settings,
    accepted: bool,
) -> Iterator[AnnotatedDocument]:
    table, tokens = knowledge.table, concatenate(batches)
    new = State(knowledge.state.language, corpus_of(knowledge, tokens))
    classes: defaultdict[Member, list[str]] = defaultdict(list)
    for grouping in sorted(
        knowledge.taxonomy.groupings, key=lambda grouping: len(grouping.members)
    ):
        if not accepted or grouping.id in knowledge.matched.names:
            pinned = (pin.members for pin in knowledge.matched.pins if pin.id == grouping.id)
            members = next(pinned, frozenset()) if accepted else grouping.members
            for member in knowledge.taxonomy.with_synonyms(members):
                classes[member].append(grouping.id)
    chosen = knowledge.statuses <= (ACCEPTED if accepted else AUTOMATIC)
    chosen |= knowledge.statuses == DEPRECATED
    wanted = chosen | flags(len(table), table.rows(member.key for member in classes))
    starts, lengths, rows = term_spans(knowledge, new.corpus, np.flatnonzero(wanted))
    senses = _senses(knowledge, new, starts, rows, settings)
    used = np.unique(rows)
    terms = dict(zip(used.tolist(), knowledge.terms(used), strict=True))
    holders = concepts(knowledge, list(terms.values()), accepted_only=accepted)
    concept_of = {term.key: concept for concept in holders[::-1] for term in concept.terms}
    entries: defaultdict[str, dict[str, list[str]]] = defaultdict(dict)
    for fact in facts:
        if fact.measure in _ENTRY_MEASURES and fact.value != "unknown":
            entries[fact.word.lower()].setdefault(fact.measure, []).append(fact.value)

    columns = tokens.starts[starts], tokens.ends[starts + lengths - 1], rows, senses
    edges = np.searchsorted(starts, tokens.documents).tolist()
    for document, (low, high) in zip(reading.documents, pairwise(edges), strict=True):
        annotations, reach = [], 0
        for start, end, row, sense in zip(
            *(column[low:high].tolist() for column in columns), strict=True
        ):
            term = terms[row]
            ids = classes.get(Member(term.key)) or classes.get(Member(term.key, sense), [])
            if ids or chosen[row]:
                written, entry = document.text[start:end], entries.get(term.text.lower(), {})
                annotations.append(
                    Annotation(
                        start,
                        end,
                        document.place(start),
                        written,
                        term.text,
                        term.status,
                        tuple(ids),
                        sense,
                        entry,
                        start < reach,
                        concept_of[term.key].id,
                        concept_of[term.key].name,
                    )
                )
                reach = reach if start < reach else end
        yield AnnotatedDocument(document.path, document.text, tuple(annotations))
    yield from (
        AnnotatedDocument(skipped.path, "", (), skipped.cause) for skipped in reading.skipped
    )


def corpus_of(knowledge: Knowledge, tokens: Tokens) -> Corpus:
    """Return new text with its words keyed as the version's are."""
    corpus = build_corpus(tokens, knowledge.state.language, partial(_as_known, knowledge))
    return corpus.replace(phrase_stems=knowledge.corpus.phrase_stems)


def _as_known(knowledge: Knowledge, tokens: Tokens, analysis: Analysis) -> Analysis:
    """Let the corpus's decisions on stems and nouns stand for the new text too."""
    corpus, guess = knowledge.corpus, knowledge.state.language.guess_stems
    # Where a form has two readings, the commoner is the one for a token that shows neither.
    order = np.argsort(corpus.counts, kind="stable").tolist()
    forms, known_stems = [*corpus.forms], [*corpus.stems]
    tags = list(map(corpus.tagset.__getitem__, corpus.tags.tolist()))
    stem_of, stems = {forms[word]: known_stems[word] for word in order}, set(known_stems)

    def stem(form: str, own: str) -> str:
        if own != own.lower() and own in stems:
            return own
        guesses = guess(form) if own == own.lower() else ()
        return stem_of.get(form) or next((s for s in (own, *guesses) if s in stems), own)

    new_stems = list(map(stem, tokens.forms, analysis.stems))
    words = {word: n for n, word in enumerate(zip(forms, tags, known_stems, strict=True))}
    new_words = zip(tokens.forms, tokens.tags, new_stems, strict=True)
    known = np.array([words.get(word, -1) for word in new_words], int)
    return replace(
        analysis,
        stems=new_stems,
        lemmas=[
            corpus.lemmas[w] if w >= 0 else own
            for w, own in zip(known.tolist(), analysis.lemmas, strict=True)
        ],
        categories=np.where(known >= 0, corpus.categories[known], analysis.categories),
        agreement=np.where(known >= 0, corpus.agreement[known], analysis.agreement),
    )


def term_spans(knowledge: Knowledge, corpus: Corpus, wanted: Ints) -> tuple[Ints, Ints, Ints]:
    """Return the starts, lengths and rows of wanted terms, in order, the longer first."""
    table, new = knowledge.table, State(knowledge.state.language, corpus)
    # A term that fits no pattern was named or fused in the corpus, and is found whatever its tags.
    untagged = wanted[~fit_pattern(knowledge.corpus, new.language, table, wanted)]
    found = new.lookup.search(knowledge.texts(untagged))
    starts, lengths = candidate_spans(new.corpus, new.language)
    tagged = np.setdiff1d(wanted, untagged)
    rows = np.concatenate(
        [
            take_or(tagged, find(table.keys[tagged], new.corpus.term_keys(starts, lengths)), -1),
            take_or(untagged, find(table.keys[untagged], found.keys[found.occurrence_terms]), -1),
        ]
    )
    starts = np.concatenate([starts, found.occurrence_starts])[rows >= 0]
    lengths = np.concatenate([lengths, found.occurrence_lengths])[rows >= 0].astype(np.int32)
    order = np.lexsort((-lengths, starts))
    return starts[order], lengths[order], rows[rows >= 0][order]


def _senses(knowledge: Knowledge, new: State, starts: Ints, rows: Ints, settings: Settings) -> Ints:
    corpus, known = knowledge.corpus, knowledge.state.senses
    senses = np.zeros(len(starts), np.uint8)
    if known.counts:
        exemplars = Occurrences(corpus, known.exemplars, known.exemplar_keys)
        keys = knowledge.table.keys[rows]
        asked = np.flatnonzero(np.isin(keys, exemplars.keys))
        senses[asked] = decide(
            Occurrences(new.corpus, starts[asked], keys[asked]),
            exemplars,
            known.exemplar_senses,
            settings,
        )
    return senses
