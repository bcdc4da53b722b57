"""Evidence from what stands around a term. Each method gives one family of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from epsilon.text import phrases
from epsilon.text.category import CONTENT, NOUNS, Category, among
from epsilon.text.corpus import Corpus
from epsilon.text.hashing import hash_strings, short_hashes
from epsilon.text.phrases import NOWHERE, step, word_at
from epsilon.text.types import Ints, Keys

NEAR = 6
"""Tokens on each side that count as a term's neighbourhood."""
TOPIC = 3000
"""Tokens: about as long as a text stays on one topic."""
_BITS = 30
"""Of a word's hash, so that two make one feature."""


@dataclass(frozen=True)
class Sightings:
    """Pieces of evidence of one family."""

    owners: Ints
    """The occurrence, or for evidence from spelling the term, that each was seen with."""
    features: Keys
    tokens: tuple[Ints, ...] = ()
    """The tokens that show each piece."""


class Surroundings:
    def __init__(
        self, corpus: Corpus, cues: Sequence[Sequence[str]], starts: Ints, ends: Ints
    ) -> None:
        """`cues` lead from a kind to its examples."""
        self.corpus, self._cues = corpus, cues
        self.starts, self.ends = starts, ends
        self.everyone = np.arange(len(starts), dtype=np.int32)
        numeric = self.corpus.categories == Category.NUMBER
        self.stems = short_hashes(self.corpus.stem_hashes * ~numeric, _BITS)
        self._tags = short_hashes(hash_strings(corpus.tagset)[0], _BITS)[corpus.tags]
        self.before, self.after = step(self.corpus, starts, -1), step(self.corpus, ends - 1, 1)

    def _seen(self, *tokens: Ints, by_word: Ints | None = None) -> Sightings:
        features = np.zeros(len(self.starts), np.int64)
        for some in tokens:
            features <<= _BITS + 1
            features |= word_at(self.corpus, self.stems if by_word is None else by_word, some) + 1
        return Sightings(self.everyone, features, tokens)

    def _some(self, tokens: Ints, *categories: Category) -> Sightings:
        owners = np.flatnonzero(
            word_at(self.corpus, among(self.corpus.categories, *categories), tokens, 0)
        )
        return Sightings(owners, self.stems[self.corpus.words[tokens[owners]]], (tokens[owners],))

    @cached_property
    def _phrase_before(self) -> Ints:
        return phrases.skip(self.corpus, self.before, -1, phrases.IN_PHRASE)

    @cached_property
    def _phrase_after(self) -> Ints:
        return phrases.skip(self.corpus, self.after, 1, (*NOUNS, Category.CODE))

    def frame(self) -> Sightings:
        return self._seen(self.before, self.after)

    def left_pair(self) -> Sightings:
        return self._seen(step(self.corpus, self.before, -1), self.before)

    def right_pair(self) -> Sightings:
        return self._seen(self.after, step(self.corpus, self.after, 1))

    def left(self) -> Sightings:
        return self._seen(self.before)

    def right(self) -> Sightings:
        return self._seen(self.after)

    def left_tag(self) -> Sightings:
        return self._seen(self.before, by_word=self._tags)

    def right_tag(self) -> Sightings:
        return self._seen(self.after, by_word=self._tags)

    def own_tag(self) -> Sightings:
        return self._seen(self.ends - 1, by_word=self._tags)

    def governor(self) -> Sightings:
        """The word before the whole noun phrase: "open" in "open the first input file"."""
        return self._seen(self._phrase_before)

    def governing_pair(self) -> Sightings:
        """The word that leads to the phrase, with its preposition: "write to" a file."""
        passed = (Category.PREPOSITION, Category.LINK, Category.OTHER, Category.ADVERB)
        return self._seen(
            phrases.skip(self.corpus, self._phrase_before, -1, passed), self._phrase_before
        )

    def predicate(self) -> Sightings:
        """The word that the phrase leads to: "closed" in "file descriptors are then closed"."""
        passed = (Category.OTHER, Category.ADVERB)
        return self._seen(phrases.skip(self.corpus, self._phrase_after, 1, passed))

    def modified(self) -> Sightings:
        """The noun that the term modifies: "cell" for "HeLa" in "HeLa tumour cells"."""
        ending = (self._phrase_after != self.after) & (self._phrase_after != NOWHERE)
        return self._some(np.where(ending, self._phrase_after - 1, NOWHERE), *NOUNS)

    def modifier(self) -> Sightings:
        return self._some(self.before, *NOUNS, Category.ADJECTIVE, Category.PARTICIPLE)

    def near(self) -> Sightings:
        found = []
        for direction, here in ((-1, self.before), (1, self.after)):
            for _ in range(NEAR):
                found.append(self._some(here, *CONTENT))
                here = step(self.corpus, here, direction)
        columns = zip(*((s.owners, s.features, s.tokens[0]) for s in found), strict=True)
        owners, features, tokens = map(np.concatenate, columns)
        return Sightings(owners, features, (tokens,))

    def topic(self) -> Sightings:
        edges = self.corpus.passages(TOPIC)
        passages = np.searchsorted(edges, self.starts, "right") - 1
        return Sightings(self.everyone, self.corpus.places(edges[:-1])[passages])

    def partner(self) -> Sightings:
        """Two terms listed together each count as evidence for both."""
        firsts, seconds = phrases.listed_pairs(self.corpus, self.starts, self.ends)
        owners = np.concatenate([firsts, firsts, seconds, seconds])
        named = np.concatenate([firsts, seconds, firsts, seconds])
        return Sightings(
            owners, self.corpus.keys(self.starts[named], (self.ends - self.starts)[named])
        )

    def kind(self) -> Sightings:
        """The noun before "such as" or its like."""
        owners, kinds = phrases.examples_of_kinds(self.corpus, self._cues, self.starts, self.ends)
        return Sightings(owners, self.corpus.stem_hashes[self.corpus.words[kinds]], (kinds,))
