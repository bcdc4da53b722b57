"""Pseudo-texts: the corpus with some spans of tokens standing as pseudo-words."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from epsilon.text.arrays import find, flags, group, ranges, take_or, without_overlaps
from epsilon.text.columns import Columns
from epsilon.text.corpus import Corpus
from epsilon.text.hashing import combine
from epsilon.text.types import Ints, Keys, Mask


class Kind(IntEnum):
    COMPOUND = 0
    MEMBER = 1
    """A term, a sense of one, or a smaller class, marked with the class that it belongs to."""
    CLASS = 2


@dataclass(frozen=True)
class PseudoWords:
    """A description of pseudo-words, one item each. What does not apply is 0."""

    kinds: Ints
    terms: Keys
    classes: Ints
    """A place in `PseudoText.class_ids`."""
    subclasses: Ints
    senses: Ints

    @staticmethod
    def of(kind: Kind, size: int, **given: Ints) -> "PseudoWords":
        columns: dict[str, Ints] = {name: np.zeros(size, dtype) for name, dtype in _DTYPES.items()}
        for name, values in {"kinds": np.array(kind), **given}.items():
            columns[name][:] = values
        return PseudoWords(**columns)

    def identities(self) -> Keys:
        return combine(*(getattr(self, name) for name in _DTYPES))


_DTYPES: dict[str, type] = {
    "kinds": np.uint8,
    "terms": np.uint64,
    "classes": np.int32,
    "subclasses": np.int32,
    "senses": np.uint8,
}


@dataclass(frozen=True)
class Symbols:
    """A pseudo-text written out in full, one item per symbol."""

    numbers: Ints
    """A word's stem number, or a pseudo-word's number plus the number of words."""
    starts: Ints
    lengths: Ints
    heads: Ints
    """The word that gives the symbol its tag."""
    sentences: Ints


class PseudoText(Columns):
    """Only the pseudo-words are held: any token outside their spans stands as itself."""

    # Per pseudo-word in the text, in order.
    starts: Ints
    lengths: Ints
    symbols: Ints

    # Per distinct pseudo-word, as in `PseudoWords`. Numbers never change along a branch.
    kinds: Ints
    terms: Keys
    classes: Ints
    subclasses: Ints
    senses: Ints
    class_ids: Sequence[str]

    @staticmethod
    def plain() -> "PseudoText":
        nothing = np.zeros(0, np.int32)
        table = vars(PseudoWords.of(Kind.COMPOUND, 0))
        return PseudoText(
            starts=nothing,
            lengths=nothing.astype(np.uint8),
            symbols=nothing,
            class_ids=[""],
            **table,
        )

    def size(self, corpus: Corpus) -> int:
        return len(corpus) - int(self.lengths.sum(dtype=np.int64)) + len(self.lengths)

    def variety(self, corpus: Corpus) -> int:
        """Return the number of distinct symbols."""
        hidden = corpus.words[ranges(self.starts, self.lengths)]
        visible = corpus.counts > np.bincount(hidden, minlength=len(corpus.counts))
        return int(visible.sum() + np.count_nonzero(np.bincount(self.symbols)))

    def sequence(self, corpus: Corpus, start: int = 0, stop: int | None = None) -> Symbols:
        """Write out the symbols between two sentence boundaries."""
        stop = len(corpus) if stop is None else stop
        within = slice(*np.searchsorted(self.starts, [start, stop]))
        inner = ranges(self.starts[within] + 1 - start, self.lengths[within] - 1)
        starts = (np.flatnonzero(~flags(stop - start, inner)) + start).astype(np.int32)
        heads = corpus.words[starts]
        numbers = corpus.stem_numbers[heads]
        places = np.searchsorted(starts, self.starts[within])
        numbers[places] = self.symbols[within] + len(corpus.counts)
        heads[places] = corpus.head_words(self.starts[within], self.lengths[within])
        sentences = np.searchsorted(corpus.sentences, starts, "right").astype(np.int32) - 1
        return Symbols(numbers, starts, np.diff(starts, append=stop), heads, sentences)

    def aligned(self, corpus: Corpus, starts: Ints, lengths: Ints) -> Mask:
        """Return which spans consist of whole symbols."""
        inner = flags(len(corpus) + 1, ranges(self.starts + 1, self.lengths - 1))
        whole: Mask = ~inner[starts] & ~inner[starts + lengths]
        return whole

    def at(self, corpus: Corpus, starts: Ints, lengths: Ints) -> Ints:
        """Return the pseudo-word that covers exactly each span, or -1."""
        places = np.full(len(corpus), -1, np.int32)
        places[self.starts] = np.arange(len(self.starts))
        places = places[starts]
        exact = take_or(self.lengths, places, 0) == lengths
        return np.where(exact, take_or(self.symbols, places, -1), -1)

    def intern(self, wanted: PseudoWords) -> tuple["PseudoText", Ints]:
        """Number pseudo-words, adding those that are new in the order given."""
        known = PseudoWords(**{name: getattr(self, name) for name in _DTYPES}).identities()
        order = np.argsort(known)
        identities = wanted.identities()
        distinct = group(identities)
        numbers = take_or(order, find(known[order], identities[distinct.firsts]), -1)
        new = np.flatnonzero(numbers < 0)
        new = new[np.argsort(distinct.firsts[new])]
        numbers[new] = len(known) + np.arange(len(new))
        added = {
            name: np.concatenate([getattr(self, name), getattr(wanted, name)[distinct.firsts[new]]])
            for name in _DTYPES
        }
        return self.replace(**added), numbers[distinct.numbers].astype(np.int32)

    def with_class_ids(self, ids: list[str]) -> tuple["PseudoText", Ints]:
        """Number class ids, adding those that are new."""
        places = {name: place for place, name in enumerate(dict.fromkeys([*self.class_ids, *ids]))}
        numbers = np.array([places[name] for name in ids], np.int32)
        return self.replace(class_ids=list(places)), numbers

    def rewritten(
        self, corpus: Corpus, starts: Ints, lengths: Ints, symbols: Ints, ranks: Ints
    ) -> "PseudoText":
        """Put pseudo-words over spans of whole symbols. Of two that overlap, the lower rank wins.

        Equal ranks go from left to right, two at a time, so that a long run takes few rounds.
        """
        order = (ranks.astype(np.int64) << 33) | ((starts // lengths % 2).astype(np.int64) << 32)
        kept = without_overlaps(starts, lengths, order | starts)
        covered = flags(len(corpus), ranges(starts[kept], lengths[kept]))
        staying = ~covered[self.starts]
        merged = np.concatenate([self.starts[staying], starts[kept]])
        places = np.argsort(merged)
        return self.replace(
            starts=merged[places],
            lengths=np.concatenate([self.lengths[staying], lengths[kept]])[places],
            symbols=np.concatenate([self.symbols[staying], symbols[kept]])[places],
        )
