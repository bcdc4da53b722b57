"""Some sentences of a corpus with their trees, and the questions that analysis asks of them."""

from collections.abc import Callable, Collection
from copy import copy
from functools import cached_property

import numpy as np

from epsilon.language.analysis import fold
from epsilon.language.base import Language
from epsilon.text.arrays import best_of_groups, find, owners, ranges
from epsilon.text.corpus import Corpus
from epsilon.text.phrases import NOWHERE
from epsilon.text.syntax import KINDS, PARTS, RELATIONS, Trees, labelled
from epsilon.text.types import Ints, Mask

_NO_LABEL = 255


class Parsed:
    """Words are numbered from 0 here. Every array has one item more, which `NOWHERE` reads."""

    def __init__(self, language: Language, corpus: Corpus, trees: Trees, sentences: Ints) -> None:
        """`trees` are the whole corpus's, and `sentences` are numbers in ascending order."""
        self.language, self.corpus, self.sentences = language, corpus, sentences
        firsts = corpus.sentences[sentences]
        lengths = corpus.sentences[sentences + 1] - firsts
        self.edges = np.append([0], np.cumsum(lengths))
        self.longest = int(lengths.max(initial=1))
        self.tokens = ranges(firsts, lengths)
        """Each word's token in the corpus. Only this has no item for `NOWHERE`."""
        lemmas = getattr(trees, "lemmas", corpus.lemmas)
        trees = self.trees = trees.select(self.tokens)
        self.places = _closed(np.arange(len(self.tokens), dtype=np.int32), NOWHERE)
        self.heads = _closed(self.places[:-1] + trees.offsets, NOWHERE)
        """A root is its own head."""
        self.relations = _closed(trees.relations, _NO_LABEL)
        self.parts, self.kinds = _closed(trees.parts, _NO_LABEL), _closed(trees.kinds, _NO_LABEL)
        self._vocabulary = _Vocabulary(
            language, corpus.replace(lemmas=lemmas), corpus.words[self.tokens], self.parts[:-1]
        )

    def __len__(self) -> int:
        return len(self.tokens)

    def reattached(self, heads: Ints, relations: Ints) -> "Parsed":
        parsed = copy(self)
        parsed.heads, parsed.relations = heads, relations
        for outdated in ("depths", "subtrees"):
            vars(parsed).pop(outdated, None)
        return parsed

    def related(self, relations: str) -> Mask:
        """Return which words hang from their head by one of some relations: "obj iobj"."""
        return labelled(self.relations, RELATIONS, relations)

    def of_part(self, parts: str) -> Mask:
        return labelled(self.parts, PARTS, parts)

    def of_kind(self, kinds: str) -> Mask:
        return labelled(self.kinds, KINDS, kinds)

    def tagged(self, tags: str) -> Mask:
        wanted = np.array([tag in tags.split() for tag in self.corpus.tagset], bool)
        return _closed(wanted[self.corpus.tags[self.words[:-1]]], False)

    def spelt(self, forms: Collection[str]) -> Mask:
        """Return which words are one of some forms, in small letters or capitals."""
        return self._vocabulary.among(forms)[self.forms]

    def lemma_in(self, lemmas: Collection[str]) -> Mask:
        return self._vocabulary.among(lemmas)[self.lemmas]

    def shaped(self, test: Callable[[str], object]) -> Mask:
        """Return which words' forms, in small letters, pass a test."""
        return np.array([*(bool(test(text)) for text in self.strings), False])[self.forms]

    @property
    def words(self) -> Ints:
        """Each word's number in the corpus."""
        return self._vocabulary.words

    @property
    def forms(self) -> Ints:
        """With `lemmas`, places in `strings`."""
        return self._vocabulary.forms

    @property
    def lemmas(self) -> Ints:
        return self._vocabulary.lemmas

    @property
    def strings(self) -> list[str]:
        return self._vocabulary.strings

    def string_number(self, text: str) -> int:
        """Return a form's or lemma's place in `strings`, or `NOWHERE`."""
        return self._vocabulary.numbers.get(text, NOWHERE)

    @cached_property
    def sentence_of(self) -> Ints:
        """Per word, its sentence's place in `sentences`."""
        return _closed(owners(self.edges), NOWHERE)

    @cached_property
    def depths(self) -> Ints:
        depths: Ints = (self.heads != self.places).astype(np.int16)
        above = self.heads
        for _ in range(self.longest.bit_length()):
            depths, above = depths + depths[above], above[above]
        return depths

    def child(self, wanted: Mask) -> Ints:
        """Return each word's first dependent among some words, or `NOWHERE`."""
        dependents = np.flatnonzero(wanted & (self.heads != self.places))[::-1]
        found = np.full(len(wanted), NOWHERE, np.int32)
        found[self.heads[dependents]] = dependents
        return found

    def has(self, wanted: Mask) -> Mask:
        """Return which words have a dependent among some words."""
        found: Mask = self.child(wanted) != NOWHERE
        return found

    def extents(self, through: Mask, inner: Mask | None = None) -> tuple[Ints, Ints]:
        """Return the first and last of the words that hang from each by a chain of some words.

        A word that is `inner` widens only the phrases around its head's: "of" is no part of
        "the sand", but it is of "buckets of the sand".
        """
        firsts, lasts = self.places.copy(), self.places.copy()
        going = through & (self.heads != self.places)
        origins = np.flatnonzero(going & ~self.of_part("PUNCT")).astype(np.int32)
        links = origins
        while len(origins):
            counted = slice(None) if inner is None else ~inner[links]
            np.minimum.at(firsts, self.heads[links[counted]], origins[counted])
            np.maximum.at(lasts, self.heads[links[counted]], origins[counted])
            links = self.heads[links]
            origins, links = origins[going[links]], links[going[links]]
        return firsts, lasts

    @cached_property
    def subtrees(self) -> tuple[Ints, Ints]:
        """The first and last of all the words that hang from each."""
        return self.extents(self.places != NOWHERE)

    def highest(self, firsts: Ints, lasts: Ints) -> Ints:
        """Return the word of each span that is nearest to the root; the last on a tie."""
        lengths = lasts - firsts + 1
        words, spans = ranges(firsts, lengths), np.repeat(np.arange(len(firsts)), lengths)
        merits = words / (len(self) + 1) - self.depths[words]
        return words[best_of_groups(spans, len(firsts), merits)]

    def local(self, tokens: Ints) -> Ints:
        """Return the number here of each of the corpus's tokens, or `NOWHERE`."""
        return find(self.tokens, tokens)

    def texts(self, firsts: Ints, lasts: Ints) -> list[str]:
        return self.corpus.texts(self.tokens[firsts], lasts - firsts + 1)


class _Vocabulary:
    """Numbers for the forms and lemmas in use, worked out once for each distinct word."""

    def __init__(self, language: Language, corpus: Corpus, words: Ints, parts: Ints) -> None:
        self.words = _closed(words, NOWHERE)
        readings = 2 * words.astype(np.int64) + labelled(parts, PARTS, "VERB AUX")
        distinct, places = np.unique(readings, return_inverse=True)
        self.numbers: dict[str, int] = {}
        forms, lemmas = [], []
        own = (distinct // 2).tolist()
        for word, tag, verb in zip(own, corpus.tags[own].tolist(), distinct % 2, strict=True):
            form, lemma = fold(corpus.forms[word]), corpus.lemmas[word]
            if verb and language.verb_lemma:
                lemma = language.verb_lemma(form, corpus.tagset[tag])
            forms.append(self.numbers.setdefault(form, len(self.numbers)))
            lemmas.append(self.numbers.setdefault(lemma, len(self.numbers)))
        self.strings = list(self.numbers)
        self.forms = _closed(np.array(forms, np.int32)[places], NOWHERE)
        self.lemmas = _closed(np.array(lemmas, np.int32)[places], NOWHERE)

    def among(self, strings: Collection[str]) -> Mask:
        wanted = np.zeros(len(self.strings) + 1, bool)
        wanted[[self.numbers[text] for text in strings if text in self.numbers]] = True
        return wanted


def _closed(values: Ints, last: int) -> Ints:
    return np.append(values, np.array([last], values.dtype))


def first_of(*choices: Ints) -> Ints:
    """Return, place by place, the first of some words that is somewhere.

    >>> first_of(np.array([-1, 4]), np.array([7, 8])).tolist()
    [7, 4]
    """
    found = choices[0]
    for other in choices[1:]:
        found = np.where(found == NOWHERE, other, found)
    return found


def where(kept: Mask, words: Ints) -> Ints:
    return np.where(kept, words, NOWHERE)
