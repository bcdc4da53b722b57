"""What can be seen of each occurrence of a term that bears on whether it is being defined."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from epsilon.glossary.model import Cue, binned, crossed, flag
from epsilon.knowledge.state import State
from epsilon.language.base import Language
from epsilon.language.introductions import AFTER, BEFORE, Introductions, headings
from epsilon.text import phrases
from epsilon.text.arrays import flags, owners, paired, ranks_in_runs, run_starts
from epsilon.text.category import NOUNS, Category, among
from epsilon.text.corpus import Corpus
from epsilon.text.cue_places import cue_groups
from epsilon.text.document import Mark
from epsilon.text.shapes import Shape
from epsilon.text.terms import Terms
from epsilon.text.types import Floats, Ints, Mask

NEAR, FAR = 150, 1500
"""Tokens: about a paragraph, and about a section."""
_FEW = (0, 1, 2, 4, 8)
_SHARES = (0, 0.05, 0.15, 0.3, 0.5, 0.99)


@dataclass(frozen=True)
class Occurrences:
    """Those of some terms, term by term, and each term's in reading order."""

    corpus: Corpus
    language: Language
    terms: Terms
    rows: Ints
    starts: Ints
    ends: Ints
    places: Ints
    """The starts, were the documents in reading order."""

    @staticmethod
    def of(state: State, rows: Ints, order: Ints) -> "Occurrences":
        """`order` has the documents that may be quoted, as people read them."""
        corpus, terms = state.corpus, state.terms
        found, sizes = terms.occurrences(rows), np.diff(corpus.documents)[order]
        firsts = np.full(len(corpus.documents), -1)
        firsts[order] = np.cumsum(sizes) - sizes
        documents = owners(corpus.documents)[terms.occurrence_starts[found]]
        found, documents = (some[firsts[documents] >= 0] for some in (found, documents))
        places = terms.occurrence_starts[found] + (firsts - corpus.documents)[documents]
        ranked = np.argsort(paired(terms.occurrence_terms[found], places))
        found, starts = found[ranked], terms.occurrence_starts[found[ranked]]
        ends = starts + terms.occurrence_lengths[found]
        rows = terms.occurrence_terms[found]
        return Occurrences(corpus, state.language, terms, rows, starts, ends, places[ranked])

    @cached_property
    def around(self) -> Introductions:
        return Introductions(self.corpus, self.language, self.starts, self.ends)

    @cached_property
    def sentences(self) -> Ints:
        return self.corpus.token_sentences[self.starts]

    @cached_property
    def bound(self) -> Mask:
        """Whether it is only a part of a longer phrase."""
        corpus = self.corpus
        nouns = among(corpus.categories, *NOUNS)
        outer, inner = phrases.step(corpus, self.starts, -1), phrases.step(corpus, self.ends - 1, 1)
        outer, inner = (inner, outer) if corpus.head_first else (outer, inner)
        modifiers = nouns | among(corpus.categories, Category.ADJECTIVE, Category.CODE)
        return phrases.word_at(corpus, modifiers, outer, 0) | phrases.word_at(
            corpus, nouns, inner, 0
        )

    @cached_property
    def glossed(self) -> Mask:
        """Whether it is the term of a definition list, which the next sentence defines."""
        corpus, own = self.corpus, self.sentences
        is_term = (corpus.marks[corpus.sentences[:-1]] & 1 << Mark.TERM) > 0
        opens_document = flags(len(corpus) + 1, corpus.documents)[corpus.sentences]
        follows = ~(np.append(is_term, True) | opens_document)[own + 1]
        glossed: Mask = is_term[own] & self.around.alone & follows
        return glossed

    def is_whole(self, sentences: Ints) -> Mask:
        """Tell the sentences that end in a stop or a colon, perhaps within quotation marks."""
        stops = phrases.words_like(self.corpus, (".", "。", "!", ":", "”", '"', "」"))
        whole: Mask = stops[self.corpus.words[self.corpus.sentences[sentences + 1] - 1]]
        return whole

    def cues(self, words: Collection[str]) -> Iterator[Cue]:
        """`words` are known by their spelling, and all others by their category."""
        yield from self._phrase_cues(words)
        yield from self._sentence_cues()
        yield from self._place_cues()
        yield from term_cues(self.corpus, self.terms, self.rows)

    def _phrase_cues(self, words: Collection[str]) -> Iterator[Cue]:
        corpus, around = self.corpus, self.around
        values = ["", *(category.name for category in Category), *words]
        numbers = {word: number for number, word in enumerate(values)}
        spelt = np.array([numbers.get(form.lower(), 0) for form in corpus.forms], np.int16)
        by_word = np.where(spelt > 0, spelt, corpus.categories + 1)
        for side, tokens, direction in (("left", self.starts, -1), ("right", self.ends - 1, 1)):
            for distance in (1, 2, 3):
                tokens = phrases.step(corpus, tokens, direction)
                yield Cue(f"{side} {distance}", phrases.word_at(corpus, by_word, tokens, 0), values)
        before = Cue("before", around.cue_before, ["", *BEFORE])
        after = Cue("after", around.cue_after, ["", *AFTER])
        kinds = (corpus.categories + 1).astype(np.uint8)
        left, right = (
            Cue(name, phrases.word_at(corpus, kinds, tokens, 0), values[: len(Category) + 1])
            for name, tokens in (("left", around.left), ("right", around.right))
        )
        bound = flag("bound", self.bound)
        yield from (
            before,
            after,
            crossed(left, after),
            crossed(before, right),
            crossed(left, right),
        )
        yield from (crossed(bound, before), crossed(bound, after))
        yield flag("aside", around.right > self.ends + 1)
        yield flag("plural", corpus.plural[corpus.head_words(self.starts, self.ends - self.starts)])

    def _sentence_cues(self) -> Iterator[Cue]:
        corpus, own, groups = self.corpus, self.sentences, self.language.cues.passages
        firsts, lasts = corpus.sentences[:-1], corpus.sentences[1:] - 1

        def count(tokens: Mask) -> Ints:
            counts: Ints = np.add.reduceat(tokens[: len(corpus)], firsts, dtype=np.int16)[own]
            return counts

        def having(*categories: Category) -> Ints:
            return count(among(corpus.token_categories, *categories))

        names = ["leaning", "connectives", "personal"]
        found = cue_groups(corpus, [groups.get(name, ()) for name in names], 1)
        opening = Cue("opening", found[firsts][own], ["", *names])
        yield from (opening, crossed(opening, Cue("before", self.around.cue_before, ["", *BEFORE])))
        yield binned("personal", count(found == len(names)), (0, 1, 2))
        yield binned("offset", self.starts - firsts[own], (0, 1, 2, 4, 7, 12, 20))
        yield binned("rest", lasts[own] - self.ends, (-1, 0, 3, 7, 12, 20, 35))
        yield binned("length", (lasts - firsts)[own], (4, 8, 12, 18, 26, 36, 50, 66))
        yield binned("numbers", having(Category.NUMBER), (0, 1, 3))
        yield binned("names", having(Category.NAME), (0, 1, 3))
        yield binned("pronouns", having(Category.PRONOUN), (0, 1, 2))
        endings = {".": 1, "。": 1, "?": 2, ":": 3, ")": 4}
        ending = np.array([endings.get(form, 0) for form in corpus.forms], np.uint8)
        yield Cue("ending", ending[corpus.words[lasts]][own], ["", ".", "?", ":", ")"])
        yield flag("repeated", corpus.boilerplate[self.starts])
        yield flag("in heading", self.around.in_heading)
        titles = np.where(headings(corpus), np.arange(len(firsts)), -len(firsts))
        title = np.maximum.accumulate(titles)[own]
        since = binned("since heading", own - title, (0, 1, 2, 4, 8))
        # The latest heading names the term if one of its occurrences is in that sentence.
        named = np.isin(
            paired(self.rows, np.maximum(title, 0)), paired(self.rows, own)[title == own]
        )
        yield from (since, crossed(flag("named in heading", named), since))

    def _place_cues(self) -> Iterator[Cue]:
        """A term is defined where its use sets in, and is then used again and again."""
        documents = self.corpus.document_of(self.starts)
        within = paired(self.rows, documents)
        firsts = np.flatnonzero(run_starts(within))
        sizes = np.diff(firsts, append=len(within))
        own = np.repeat(sizes, sizes)
        most = np.zeros(len(self.terms), np.int64)
        np.maximum.at(most, self.rows[firsts], sizes)
        free = ~self.bound & ~self.around.in_heading
        passed: Ints = np.cumsum(free) - free
        earlier: Ints = passed - np.repeat(passed[firsts], sizes)
        opens = np.flatnonzero(run_starts(self.rows))
        totals = np.diff(opens, append=len(within))
        ever = binned("ever", passed - np.repeat(passed[opens], totals), (0, 1, 2, 3, 5, 9, 20))
        gone = binned("gone", ranks_in_runs(self.rows) / np.repeat(totals, totals), _SHARES)
        yield from (ever, gone)
        order = binned("order", earlier, (0, 1, 2, 3, 5, 9))
        share = binned("share", own / self.terms.counts[self.rows], _SHARES[1:])
        yield from (order, share, crossed(order, flag("busiest", own == most[self.rows])))
        yield binned("in document", own, (1, 2, 4, 8, 16))
        yield binned("place in document", ranks_in_runs(within), _FEW)
        line = paired(self.rows, self.places + FAR)
        here = np.arange(len(line))
        for name, reach in (("near", NEAR), ("far", FAR)):
            yield binned(f"{name} before", here - np.searchsorted(line, line - reach), _FEW)
            yield binned(f"{name} after", np.searchsorted(line, line + reach) - here - 1, _FEW)


def term_cues(corpus: Corpus, terms: Terms, rows: Ints) -> Iterator[Cue]:
    starts, lengths = terms.starts[rows], terms.lengths[rows]
    heads = corpus.head_words(starts, lengths)
    count = binned("count", terms.counts[rows], (1, 2, 4, 8, 16, 40, 100, 300))
    words = binned("words", lengths, (1, 2, 3))
    chances: Floats = np.minimum(terms.priors[rows], 1)
    yield binned("score", chances, (0.02, 0.05, 0.1, 0.2, 0.3, 0.45, 0.6, 0.75, 0.87, 0.95))
    yield from (count, crossed(count, words))
    yield Cue("head", corpus.categories[heads], [category.name for category in Category])
    shapes = corpus.shapes[heads]
    yield flag("capital", (shapes & Shape.CAPITAL) > 0)
    yield flag("acronym", (shapes & Shape.UPPER) > 0)
    yield crossed(words, binned("everyday", corpus.frequencies[heads], (1e-7, 1e-6, 1e-5, 1e-4)))
