"""From documents to the tagged corpus at the root of a tree of versions."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

import numpy as np

from epsilon.language import get_language
from epsilon.language.base import Analysis, Language
from epsilon.progress import Progress
from epsilon.stages.base import Notes, State
from epsilon.stages.speller import verb_keys
from epsilon.text.arrays import group
from epsilon.text.category import VERBS, among
from epsilon.text.corpus import Corpus
from epsilon.text.document import Document
from epsilon.text.hashing import hash_strings
from epsilon.text.pseudotext import PseudoText
from epsilon.text.shapes import shapes_of
from epsilon.text.terms import tabulate
from epsilon.text.tokens import Tokens
from epsilon.workers import in_processes

BATCH_CHARACTERS = 6_000_000
"""Large enough that few words are met anew in each batch, small enough to share among cores."""


def tag(
    documents: Sequence[Document], language: Language, tagger: bytes | None, progress: Progress
) -> list[Tokens]:
    """Tag documents in batches, on every core if there are several batches."""
    batches = list(_batches(documents))
    parts = []
    progress("Tagging", 0, len(batches))
    for part in in_processes(partial(_tag_batch, language.code, tagger), batches):
        parts.append(part)
        progress("Tagging", len(parts), len(batches))
    return parts


def _tag_batch(code: str, tagger: bytes | None, documents: Sequence[Document]) -> Tokens:
    return get_language(code).tag(documents, tagger)


def _batches(documents: Sequence[Document]) -> Iterator[Sequence[Document]]:
    first = size = 0
    for number, document in enumerate(documents, 1):
        size += len(document.text)
        if size >= BATCH_CHARACTERS or number == len(documents):
            yield documents[first:number]
            first, size = number, 0


def root_state(
    tokens: Tokens,
    paths: list[str],
    digests: list[str],
    language: Language,
    revise: Callable[[Analysis], Analysis] = lambda analysis: analysis,
) -> State:
    """Make the decisions that need the whole corpus, and return it as the first pseudo-text."""
    counts = np.bincount(tokens.words, minlength=len(tokens.forms)).astype(np.int32)
    analysis = revise(language.analyse(tokens.forms, tokens.tags, counts))
    tagset = sorted(set(tokens.tags))
    tag_numbers = {name: number for number, name in enumerate(tagset)}
    stem_hashes, stem_shifts = hash_strings(analysis.stems)
    verbs = np.flatnonzero(among(analysis.categories, *VERBS))
    lemma_keys = np.zeros(len(counts), np.uint64)
    lemma_keys[verbs] = verb_keys([analysis.lemmas[word] for word in verbs.tolist()])
    stems, form_hashes = group(stem_hashes), hash_strings(tokens.forms)[0]
    corpus = Corpus(
        head_first=language.head_first,
        separator=language.separator,
        tagset=tagset,
        paths=paths,
        digests=digests,
        forms=tokens.forms,
        tags=np.array([tag_numbers[name] for name in tokens.tags], np.int16),
        lemmas=analysis.lemmas,
        stems=analysis.stems,
        categories=analysis.categories,
        plural=analysis.plural,
        agreement=analysis.agreement,
        frequencies=analysis.frequencies,
        counts=counts,
        shapes=shapes_of(tokens.forms),
        foreign=np.isin(form_hashes, hash_strings(sorted(language.foreign_words))[0]),
        stem_hashes=stem_hashes,
        stem_shifts=stem_shifts,
        stem_numbers=stems.firsts.astype(np.int32)[stems.numbers],
        form_hashes=form_hashes,
        verb_keys=lemma_keys,
        words=tokens.words,
        starts=tokens.starts,
        widths=tokens.ends - tokens.starts,
        gaps=tokens.starts != np.roll(tokens.ends, 1),
        sentences=tokens.sentences,
        documents=tokens.documents,
    )
    nothing = np.zeros(0, np.int32)
    notes = Notes(
        proposals=[],
        automatic_cycles=[],
        classes=[],
        ruled=False,
        sense_counts=[],
        abbreviations=[],
    )
    return State(language, corpus, PseudoText.plain(), tabulate(corpus, nothing, nothing), notes)
