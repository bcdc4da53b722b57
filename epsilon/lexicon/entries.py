"""The headwords of a version: which entry each word and compound belongs to, and its spelling."""

from functools import cached_property

import numpy as np

from epsilon.knowledge.state import State
from epsilon.language.analysis import fold
from epsilon.language.grammar import Grammar, Tags, Words, get_grammar
from epsilon.text.arrays import best_of_groups, find, flags, group, take_or
from epsilon.text.category import NOUNS, PART_NAMES, VERBS, Category, among, part_of_speech
from epsilon.text.corpus import Corpus
from epsilon.text.hashing import combine, verb_keys
from epsilon.text.phrases import word_at
from epsilon.text.shapes import Shape
from epsilon.text.terms import CAPITAL_WEIGHT
from epsilon.text.types import Floats, Ints, Mask

NOUN, VERB = part_of_speech(Category.NOUN), part_of_speech(Category.VERB)
NAME_WEIGHT = 0.3
"""Names of people are the most fixed of phrases and the least useful, so they rank lower."""
SLIP_SHARE = 0.05
"""A reading with a smaller share of a word's uses is within the tagger's rate of error."""
OPEN = (*NOUNS, *VERBS, Category.ADJECTIVE, Category.ADVERB)

_PARTS = np.array([PART_NAMES.index(name) for name in PART_NAMES], np.uint8)
"""Per category, the first with the same part of speech."""


class Entries:
    """An entry is a verb's lemma, another word's stem, or an applied compound."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.grammar = get_grammar(state.language)
        corpus = self.corpus = state.corpus
        lengths = np.diff(corpus.sentences)
        self.sentences = corpus.first_sayings(np.arange(len(lengths)))
        self.unrepeated = np.repeat(flags(len(lengths), self.sentences), lengths)
        """Per token, whether it counts. Copies would count one writer's one choice many times."""
        self.unrepeated_counts = np.bincount(
            corpus.words[self.unrepeated], minlength=len(corpus.counts)
        )
        self.total = int(self.unrepeated_counts[corpus.categories != Category.PUNCTUATION].sum())

        self._folds: dict[str, int] = {}
        folds = [fold(form) for form in corpus.forms]
        self.folds = np.array(
            [self._folds.setdefault(f, len(self._folds)) for f in folds], np.int32
        )
        """Per word, a number that its other cases and tags share."""

        corpus = self.corpus = _with_verbs(corpus, self.grammar)
        self.lemma_folds = np.array([self._folds.get(f, -1) for f in corpus.lemmas], np.int32)
        """Per word, the number of its lemma in `folds`, or -1 if that never occurs."""
        self.parts = _PARTS[corpus.categories]
        """Per word, the category that stands for its part of speech."""
        terms = state.terms
        found = terms.occurrences(np.flatnonzero(terms.cycles > 0))
        self.compounds = found[terms.occurrence_lengths[found] > 1]
        """The occurrences of the applied terms that have several tokens."""
        self._rows = np.unique(terms.occurrence_terms[self.compounds])
        keys = np.where(self.parts == _PARTS[Category.VERB], corpus.verb_keys, corpus.stem_hashes)
        nouns = np.full(len(self._rows), _PARTS[Category.NOUN])
        entries = group(
            combine(np.append(keys, terms.keys[self._rows]), np.append(self.parts, nouns))
        )
        self.size = len(entries)
        self.of_words, self._of_rows = np.split(entries.numbers, [len(keys)])

    def spelt(self, forms: Words) -> Mask:
        """Return, per word, whether it is one of some forms."""
        numbers = np.array([self._folds[form] for form in forms if form in self._folds], int)
        return flags(len(self._folds), numbers)[self.folds]

    def tagged(self, tags: Tags) -> Mask:
        """Return, per word, whether it has one of some tags."""
        return _tagged(self.corpus, tags)

    def of_kind(self, *categories: Category) -> Mask:
        """Return, per word, whether it is of one of some categories."""
        return among(self.corpus.categories, *categories)

    def holds(self, by_word: Mask, tokens: Ints) -> Mask:
        """Return whether each token is one of some words. Nowhere is none of them."""
        return word_at(self.corpus, by_word, tokens, False)

    def count(self, entries: Ints, weights: Floats | None = None) -> Ints:
        return np.bincount(entries, weights, self.size).astype(np.int64)

    def of_terms(self, rows: Ints) -> Ints:
        """Return the entry of each row of `Terms`, or -1 if it is no applied compound."""
        entries: Ints = take_or(self._of_rows, find(self._rows, rows), -1)
        return entries

    @cached_property
    def wordlike(self) -> Mask:
        """Per word, whether a dictionary might list it: not code, a lone letter or a numeral."""
        shapes = self.corpus.shapes
        letters = np.fromiter(map(len, self.corpus.forms), int, len(shapes))
        latin = shapes & Shape.ASCII > 0
        initials = latin & (letters <= np.where(self.of_kind(*NOUNS), 2, 1))
        acronyms = (shapes & Shape.UPPER > 0) & latin
        is_open, counts = self.of_kind(*OPEN), self.corpus.counts
        shares = np.bincount(self.folds, counts * is_open) / np.bincount(self.folds, counts)
        is_open &= shares[self.folds] >= SLIP_SHARE
        is_open &= ~(self.of_kind(*VERBS) & self.spelt(self.grammar.false_verbs))
        is_open &= ~(self.of_kind(*NOUNS) & self.spelt(self.grammar.auxiliaries))
        wordlike: Mask = is_open & (shapes & Shape.SYMBOL == 0) & (~initials | acronyms)
        return wordlike

    @cached_property
    def verbal(self) -> Mask:
        """Per word, whether it is a form of a verb that may have an entry."""
        verbal: Mask = self.of_kind(*VERBS) & self.wordlike
        return verbal

    @cached_property
    def prepositional(self) -> Mask:
        """Per word, whether a verb may prefer it: a preposition, a postposition or a particle."""
        prepositions = self.of_kind(Category.PREPOSITION, Category.LINK)
        if markers := self.grammar.oblique_markers:
            prepositions &= self.spelt(markers)
        found: Mask = prepositions | self.tagged(self.grammar.particle_tags)
        return found

    def at(self, tokens: Ints) -> Ints:
        """Return the entry of each token's word."""
        entries: Ints = self.of_words[self.corpus.words[tokens]]
        return entries

    @cached_property
    def shown(self) -> Ints:
        """Per entry, the word that spells it: its lemma if that occurs. -1 for a compound."""
        corpus = self.corpus
        capital = corpus.shapes & Shape.CAPITAL > 0
        merits = corpus.counts * np.where(capital, CAPITAL_WEIGHT, 1)
        # Only a noun's capital can belong to it.
        merits /= np.where(capital & ~self.of_kind(*NOUNS, Category.ADJECTIVE), len(corpus), 1)
        is_lemma = self.folds == self.lemma_folds
        own = best_of_groups(self.of_words, self.size, merits + is_lemma * len(corpus))
        lemmas = np.append(best_of_groups(self.folds, len(self._folds), merits), [-1])
        borrowed = lemmas[take_or(np.where(is_lemma, -1, self.lemma_folds), own, -1)]
        return np.where(borrowed >= 0, borrowed, own)

    @cached_property
    def _compound_spellings(self) -> dict[int, str]:
        terms = self.state.terms
        texts = self.corpus.texts(terms.starts[self._rows], terms.lengths[self._rows])
        return dict(zip(self._of_rows.tolist(), texts, strict=True))

    def spell(self, entries: Ints) -> list[str]:
        forms, compounds = self.corpus.forms, self._compound_spellings
        pairs = zip(entries.tolist(), self.shown[entries].tolist(), strict=True)
        return [compounds.get(entry) or forms[word] for entry, word in pairs]

    def spell_folds(self, numbers: Ints) -> list[str]:
        forms = list(self._folds)
        return [forms[number] for number in numbers.tolist()]


def _tagged(corpus: Corpus, tags: Tags) -> Mask:
    tagged: Mask = np.array([tag in tags for tag in corpus.tagset], bool)[corpus.tags]
    return tagged


def _with_verbs(corpus: Corpus, grammar: Grammar) -> Corpus:
    """Return the corpus with all the forms of each verb under one lemma.

    Term finding takes "returns" for the noun that it mostly is. Here it is a verb where it was
    tagged so, provided that some other form shows that there is such a verb.
    """
    categories, keys, lemmas = corpus.categories.copy(), corpus.verb_keys.copy(), [*corpus.lemmas]
    verbs = np.flatnonzero(among(categories, *VERBS)).tolist()
    plain = _tagged(corpus, grammar.plain_verb_tags)
    attested = {lemmas[word] for word in verbs}
    for word in np.flatnonzero(plain & (categories == Category.NOUN)).tolist():
        if lemmas[word] in attested:
            categories[word] = Category.VERB
            verbs.append(word)
    forms = [corpus.forms[word].lower() for word in verbs]
    uninflected = attested.intersection(forms)
    for word, form in zip(verbs, forms, strict=True):
        if lemmas[word] == form or lemmas[word] not in uninflected:
            known = attested if lemmas[word] == form else uninflected
            bases = grammar.verb_bases(form, corpus.tagset[corpus.tags[word]])
            lemmas[word] = next((b for b in bases if b in known and b != form), lemmas[word])
    keys[verbs] = verb_keys([lemmas[word] for word in verbs])
    return corpus.replace(categories=categories, verb_keys=keys, lemmas=lemmas)


def part_names(categories: Ints) -> list[str]:
    return [PART_NAMES[category] for category in categories.tolist()]


def parts_of(categories: Ints) -> Ints:
    """Return one category for all those of a part of speech."""
    parts: Ints = _PARTS[categories]
    return parts
