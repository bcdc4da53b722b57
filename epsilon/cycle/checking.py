"""Check a knowledge base from the pages of the file up to the meaning of its versions."""

from collections.abc import Iterator

import numpy as np
import zstandard

from epsilon.errors import EpsilonError
from epsilon.kb.store import Store
from epsilon.knowledge.lineage import Figures, Version
from epsilon.progress import Progress
from epsilon.stages.base import State
from epsilon.text.arrays import find
from epsilon.text.hashing import combine, hash_strings
from epsilon.text.pseudotext import Kind


def faults(store: Store, progress: Progress) -> list[str]:
    found = store.integrity_faults()
    versions = list(store.position().tree)
    for done, version in enumerate(versions, 1):
        try:
            found += [f"{version.name}: {fault}" for fault in _version_faults(store, version)]
        except (EpsilonError, zstandard.ZstdError) as error:
            found.append(f"{version.name}: {getattr(error, 'cause', error)}")
        progress("Checking", done, len(versions))
    return found


def _version_faults(store: Store, version: Version) -> Iterator[str]:
    state = store.state(version.snapshot)
    for part in (state.corpus, state.text, state.terms, state.notes):
        for cell in part.cells.values():
            cell.get()
    if version.parent is None:
        yield from _token_faults(store, state)
    yield from text_faults(state)
    if Figures.of(state) != version.figures:
        yield "its figures differ from those recorded"


def _token_faults(store: Store, state: State) -> Iterator[str]:
    """Every token must start with the character that its document has at that offset."""
    corpus = state.corpus
    initials = hash_strings([form[0] for form in corpus.forms])[0]
    for number, document in enumerate(store.documents(corpus.paths, corpus.digests)):
        tokens = slice(*corpus.documents[number : number + 2])
        letters = np.frombuffer(document.text.encode("utf-32-le", "surrogatepass"), np.uint32)
        starts = corpus.starts[tokens]
        inside = (starts + corpus.widths[tokens] <= len(letters)).all()
        if not inside or (letters[starts] != initials[corpus.words[tokens]]).any():
            yield f"the tokens of {document.path} do not match its text"


def text_faults(state: State) -> Iterator[str]:
    """Every pseudo-word must stand over tokens that it can expand to."""
    corpus, text = state.corpus, state.text
    ends = text.starts + text.lengths
    if (ends[:-1] > text.starts[1:]).any() or ends.max(initial=0) > len(corpus):
        yield "pseudo-words overlap"
        return
    if (corpus.token_sentences[text.starts] != corpus.token_sentences[ends - 1]).any():
        yield "a pseudo-word crosses a sentence boundary"
    numbers = {name: number for number, name in enumerate(text.class_ids)}
    pairs = [(numbers.get(c.id, 0), m.key) for c in state.notes.applied for m in c.members]
    memberships = np.sort(combine(*np.array(pairs, np.uint64).reshape(-1, 2).T))
    compound = text.kinds[text.symbols] == Kind.COMPOUND
    sound = np.zeros(len(text.starts), bool)
    for keys in (
        corpus.keys(text.starts, text.lengths),
        corpus.term_keys(text.starts, text.lengths),
    ):
        member = find(memberships, combine(text.classes[text.symbols], keys)) >= 0
        sound |= np.where(compound, keys == text.terms[text.symbols], member)
    if not sound.all():
        yield f"{np.count_nonzero(~sound)} pseudo-words stand over words that are not theirs"
