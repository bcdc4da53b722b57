"""What one version has that another lacks."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from epsilon.knowledge.models import Location
from epsilon.knowledge.state import State
from epsilon.text.arrays import find
from epsilon.text.classes import Grouping
from epsilon.text.hashing import combine, hash_strings
from epsilon.text.types import Ints, Keys
from epsilon.views.rendering import join, pieces
from epsilon.views.sources import Sources

if TYPE_CHECKING:
    from epsilon.views.concept_changes import ConceptChange

SAMPLE_SENTENCES = 5
READABLE_SENTENCE = range(6, 40)


@dataclass(frozen=True)
class TermChange:
    term: str
    before: int | None
    """Its count, or None in a version that does not have it."""
    after: int | None


@dataclass(frozen=True)
class ClassChange:
    id: str
    change: str
    """One of "gained", "lost" and "changed"."""
    added: tuple[str, ...]
    dropped: tuple[str, ...]


@dataclass(frozen=True)
class SentenceChange:
    location: Location
    before: str
    after: str


@dataclass(frozen=True)
class Difference:
    terms_gained: tuple[TermChange, ...]
    terms_lost: tuple[TermChange, ...]
    terms_changed: tuple[TermChange, ...]
    classes: tuple[ClassChange, ...]
    sentences: tuple[SentenceChange, ...]
    concepts: tuple["ConceptChange", ...] = ()
    """Where the documents differ, what that means for the glossary."""


def difference(before: State, after: State, sources: Sources) -> Difference:
    """Compare what two versions applied. `sources` are those of the second."""
    old, new = _applied(before), _applied(after)
    return Difference(
        tuple(TermChange(text, None, n) for key, (text, n) in new.items() if key not in old),
        tuple(TermChange(text, n, None) for key, (text, n) in old.items() if key not in new),
        tuple(
            TermChange(text, old[key][1], n)
            for key, (text, n) in new.items()
            if key in old and old[key][1] != n
        ),
        tuple(_class_changes(before, after)),
        tuple(_sentence_changes(before, after, sources)),
    )


def _applied(state: State) -> dict[int, tuple[str, int]]:
    return _described(state, state.terms.ranked(np.flatnonzero(state.terms.cycles)))


def _described(state: State, rows: Ints) -> dict[int, tuple[str, int]]:
    terms = state.terms
    texts = state.texts(rows)
    pairs = zip(texts, terms.counts[rows].tolist(), strict=True)
    return dict(zip(terms.keys[rows].tolist(), pairs, strict=True))


def _class_changes(before: State, after: State) -> list[ClassChange]:
    def keys(grouping: Grouping) -> frozenset[int]:
        return frozenset(member.key for member in grouping.members)

    old, new = ({c.id: keys(c) for c in state.classes.applied} for state in (before, after))
    names: dict[int, tuple[str, int]] = {}
    for state, classes in ((before, old), (after, new)):
        names |= _described(state, state.terms.rows(frozenset().union(*classes.values())))

    def listed(members: frozenset[int]) -> tuple[str, ...]:
        return tuple(
            text for text, _ in sorted(map(names.__getitem__, members), key=lambda p: (-p[1], p[0]))
        )

    # A class whose commonest member changed has a new id, but is the same class.
    shared = set(old.values()) & set(new.values())
    changes = []
    for name in sorted(old.keys() | new.keys()):
        was, now = (side.get(name, frozenset()) for side in (old, new))
        was, now = (frozenset() if members in shared else members for members in (was, now))
        if was != now:
            change = "changed" if was and now else "gained" if now else "lost"
            changes.append(ClassChange(name, change, listed(now - was), listed(was - now)))
    return changes


def _fingerprints(state: State) -> tuple[Keys, Keys]:
    """Return what identifies each sentence across roots, and a hash of its pseudo-words."""
    corpus, text = state.corpus, state.text
    firsts = corpus.sentences[:-1]
    places = combine(
        hash_strings(corpus.digests)[0][corpus.document_of(firsts)], corpus.starts[firsts]
    )
    ids = hash_strings(text.class_ids)[0]
    symbols = combine(text.kinds, ids[text.classes], text.senses)[text.symbols]
    sums = np.zeros(len(text.starts) + 1, np.uint64)
    np.cumsum(combine(symbols, corpus.starts[text.starts], text.lengths), out=sums[1:])
    return places, np.diff(sums[np.searchsorted(text.starts, corpus.sentences)])


def _sentence_changes(before: State, after: State, sources: Sources) -> list[SentenceChange]:
    (old_places, old_hashes), (new_places, new_hashes) = _fingerprints(before), _fingerprints(after)
    order = np.argsort(old_places)
    found = find(old_places[order], new_places)
    changed = np.flatnonzero((found >= 0) & (old_hashes[order[found]] != new_hashes))
    lengths = np.diff(after.corpus.sentences)[changed]
    readable = changed[(lengths >= READABLE_SENTENCE.start) & (lengths < READABLE_SENTENCE.stop)]
    changed = readable if len(readable) else changed
    new = changed[np.linspace(0, len(changed) - 1, min(SAMPLE_SENTENCES, len(changed))).astype(int)]
    sides = [
        map(
            join,
            pieces(state, state.corpus.sentences[numbers], state.corpus.sentences[numbers + 1]),
        )
        for state, numbers in ((before, order[found[new]]), (after, new))
    ]
    return list(map(SentenceChange, sources.locate(after.corpus.sentences[new]), *sides))
