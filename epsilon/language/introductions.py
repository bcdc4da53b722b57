"""How a text introduces its own terms: by the words around them, and by markup."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from epsilon.language.base import Language
from epsilon.text import phrases
from epsilon.text.category import Category, among
from epsilon.text.corpus import Corpus
from epsilon.text.cue_places import cue_groups
from epsilon.text.document import Mark
from epsilon.text.types import Ints, Mask

BEFORE = ("called", "term", "copula", "example")
AFTER = ("is_a", "is", "defined", "refers", "when", "does", "which", "apposition", "dash")
"""The groups of cues in each language's lists. A cue's number is its group's place, from 1."""
LONGEST_HEADING = 12
"""Tokens. In plain text, a line so short with no verb and no stop is taken for a heading."""
_QUOTES = ('"', "'", "“", "”", "‘", "’", "«", "»", "「", "」")
_LONGEST_ASIDE = 8


@dataclass(frozen=True)
class Introductions:
    """What stands around some spans."""

    corpus: Corpus
    language: Language
    starts: Ints
    ends: Ints

    @cached_property
    def _quotes(self) -> Mask:
        return phrases.words_like(self.corpus, _QUOTES)

    def _past(self, tokens: Ints, direction: int, by_word: Mask) -> Ints:
        over = np.flatnonzero(phrases.word_at(self.corpus, by_word, tokens, 0))
        tokens[over] = phrases.step(self.corpus, tokens[over], direction)
        return tokens

    @cached_property
    def left(self) -> Ints:
        """The token before each span and its quotation mark and article, or `NOWHERE`."""
        before = self._past(phrases.step(self.corpus, self.starts, -1), -1, self._quotes)
        return self._past(before, -1, self.corpus.categories == Category.DETERMINER)

    @cached_property
    def right(self) -> Ints:
        """The token after each span and its quotation mark, and after a short aside in brackets."""
        corpus = self.corpus
        after = self._past(phrases.step(corpus, self.ends - 1, 1), 1, self._quotes)
        opens, closes = (phrases.words_like(corpus, s) for s in (("(", "（"), (")", "）")))
        asides = np.flatnonzero(phrases.word_at(corpus, opens, after, 0))
        here = after[asides]
        for _ in range(_LONGEST_ASIDE):
            here = phrases.step(corpus, here, 1)
            closed = phrases.word_at(corpus, closes, here, 0)
            after[asides[closed]] = phrases.step(corpus, here[closed], 1)
            asides, here = asides[~closed], here[~closed]
        return after

    @cached_property
    def cue_before(self) -> Ints:
        groups = [self.language.cues.before.get(name, ()) for name in BEFORE]
        return cue_groups(self.corpus, groups, -1)[self.left]

    @cached_property
    def cue_after(self) -> Ints:
        groups = [self.language.cues.after.get(name, ()) for name in AFTER]
        return cue_groups(self.corpus, groups, 1)[self.right]

    def follows(self, *groups: str) -> Mask:
        return np.array([False, *(name in groups for name in BEFORE)])[self.cue_before]

    def precedes(self, *groups: str) -> Mask:
        return np.array([False, *(name in groups for name in AFTER)])[self.cue_after]

    @cached_property
    def defined(self) -> Mask:
        """Whether it opens a sentence that says what it is: "A pipe is a ..."."""
        opening: Mask = self.left == phrases.NOWHERE
        return opening & self.precedes("is_a", "defined", "refers", "when")

    @cached_property
    def in_heading(self) -> Mask:
        return headings(self.corpus)[self.corpus.token_sentences[self.starts]]

    @cached_property
    def alone(self) -> Mask:
        """Whether it is the whole of its sentence, heading or item."""
        alone: Mask = (self.left == phrases.NOWHERE) & (self.right == phrases.NOWHERE)
        return alone

    def marked(self, *marks: Mark) -> Mask:
        """Return whether each span, and no word next to it, has one of some marks."""
        corpus, bits = self.corpus, sum(1 << mark for mark in marks)
        exact: Mask = (corpus.marks[self.starts] & corpus.marks[self.ends - 1] & bits) > 0
        some = np.flatnonzero(exact)
        inert = among(corpus.categories, Category.PUNCTUATION, Category.DETERMINER)
        for tokens, direction in ((self.starts[some], -1), (self.ends[some] - 1, 1)):
            beside = phrases.step(corpus, tokens, direction)
            is_word = ~phrases.word_at(corpus, inert, beside, 1)
            exact[some[is_word & (corpus.marks[beside] & bits > 0)]] = False
        return exact


def headings(corpus: Corpus) -> Mask:
    """Return which sentences are headings, by their markup or else by their look."""
    firsts, lengths = corpus.sentences[:-1], np.diff(corpus.sentences)
    marked = (corpus.marks[firsts] & (1 << Mark.HEADING)) > 0
    verbal = among(corpus.token_categories, Category.VERB, Category.OTHER, Category.CODE)
    bare = corpus.token_categories[firsts + lengths - 1] != Category.PUNCTUATION
    capital = np.array([not form[0].islower() for form in corpus.forms])[corpus.words[firsts]]
    looks = bare & capital & (lengths <= LONGEST_HEADING) & ~np.logical_or.reduceat(verbal, firsts)
    # Where a document's headings are marked, its other short lines are cells and items.
    documents = corpus.document_of(firsts)
    has_markup = np.bincount(documents[marked], minlength=len(corpus.documents)) > 0
    found: Mask = np.where(has_markup[documents], marked, looks)
    return found
