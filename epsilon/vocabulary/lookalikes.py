"""Tell acronyms, names and units from the ordinary words that they look like.

A capital is evidence only where the writer chose it: not at the start of a sentence, in a title, or
in a passage set in capitals. Such a token goes to whichever reading the rest of the corpus favours.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from epsilon.language.base import Analysis, Language
from epsilon.language.units import unit_symbol
from epsilon.text.arrays import flags, group
from epsilon.text.category import NOUNS, VERBS, Category, among
from epsilon.text.hashing import hash_strings
from epsilon.text.shapes import Shape, shapes_of
from epsilon.text.tokens import Tokens
from epsilon.text.types import Ints, Mask

LONGEST_ACRONYM = 5
"""Letters. A longer word in capitals is stressed, unless brackets give it as an abbreviation."""
NOUN_SHARE = 0.3
"""Of its uses, those where a noun would stand, from which "IT" is an acronym and "NOT" is not."""
PLACEHOLDER_SHARE = 0.1
"""Of its uses, those in a usage line, from which "FILE" only stands for a file."""
LEAST_FOR_NAMES = 2
"""One capital in mid-sentence may be a slip."""
COMMON_NOUN_SHARE = 0.25
"""Of a word's uses, those with an article, a number or a plural, from which it is no name."""
LEAST_SHARED, SHARED_SHARE = 3, 0.15
"""Two forms are one word if so many neighbours, and this share of them, are the same: "user id"."""
TAG_ODDS = 4
"""How far the tagger's choice of name or not outweighs the counts, where a capital says nothing."""
ACRONYM_FREQUENCY = 1e-5
"""General language's figure for "it" or "aid" is nearly all the ordinary word's."""
MOST_USES = 300
"""Of a word in small letters. A sample of so many tells how it is used."""
_BEFORE_NAMES = (
    *VERBS,
    Category.PREPOSITION,
    Category.LINK,
    Category.CONJUNCTION,
    Category.DETERMINER,
    Category.OTHER,
)
_MODIFIERS = (*NOUNS, Category.ADJECTIVE)


def tell_apart(tokens: Tokens, analysis: Analysis, language: Language) -> tuple[Tokens, Analysis]:
    """Give each acronym, name and unit that needs one a stem of its own."""
    text = _Text(tokens, analysis)
    readings: list[_Reading] = []
    for family in text.families(language):
        readings += family.readings()
    if not readings:
        return tokens, analysis
    tokens, analysis = _split(tokens, analysis, readings)
    return tokens, _in_hyphenated(tokens.forms, analysis, readings)


@dataclass(frozen=True)
class _Reading:
    stem: str
    """The spelling itself, which no ordinary stem can be."""
    plain: str
    """The stem that it had."""
    tokens: Ints
    usual: bool
    """Whether the corpus has this reading more often than the ordinary one."""


class _Text:
    """What stands around tokens, by lookups that go no further than their sentences."""

    def __init__(self, tokens: Tokens, analysis: Analysis) -> None:
        self.tokens, self.analysis = tokens, analysis
        self.shapes = shapes_of(tokens.forms)
        self.stems = group(hash_strings(analysis.stems)[0]).numbers
        self.counts = np.bincount(tokens.words, minlength=len(tokens.forms))
        self.opening = flags(len(tokens.words) + 1, tokens.sentences)
        self.capital = (self.shapes & (Shape.CAPITAL | Shape.UPPER | Shape.MIXED)) > 0

    @cached_property
    def placeholders(self) -> set[str]:
        """The words that stand for the values of options: "--output=FILE"."""
        return {form.partition("=")[2] for form in self.tokens.forms if form.startswith("-")}

    @cached_property
    def in_small_letters(self) -> Mask:
        """Per token, whether any word of its sentence is written without capitals."""
        signs = among(self.analysis.categories, Category.PUNCTUATION, Category.NUMBER)
        small, sentences = (~self.capital & ~signs)[self.tokens.words], self.tokens.sentences
        return np.repeat(np.logical_or.reduceat(small, sentences[:-1]), np.diff(sentences))

    def beside(self, tokens: Ints, side: int) -> tuple[Ints, Mask]:
        """Return the word before (-1) or after (1) each token, and whether there is one."""
        there = ~self.opening[tokens + (side > 0)]
        return self.tokens.words.take(tokens + side, mode="clip"), there

    def families(self, language: Language) -> list["_Family"]:
        """Return the sets of words with one stem that a capital may tell apart."""
        forms, stems = self.tokens.forms, self.analysis.stems
        simple = (self.shapes & (Shape.DIGIT | Shape.HYPHEN | Shape.SYMBOL)) == 0
        by_stem = defaultdict(list)
        cased = flags(len(forms), self.stems[simple & self.capital])[self.stems]
        for word in np.flatnonzero(simple & cased).tolist():
            by_stem[stems[word]].append(word)
        doubtful = {
            stem: words
            for stem, words in by_stem.items()
            if len(stem) > 1 and _may_differ(stem, {forms[word] for word in words}, language)
        }
        owners = np.zeros(len(forms), np.min_scalar_type(len(doubtful)))
        for number, words in enumerate(doubtful.values(), 1):
            owners[words] = number
        steps = np.where(self.capital, 1, self.counts // MOST_USES + 1).astype(np.int32)
        sampled = self.tokens.starts % steps[self.tokens.words] == 0
        found = np.flatnonzero(sampled & (owners > 0)[self.tokens.words]).astype(np.int32)
        numbers = owners[self.tokens.words[found]]
        order = np.argsort(numbers, kind="stable")
        edges = np.searchsorted(numbers[order], np.arange(1, len(doubtful) + 1))
        uses = _Uses(self, found[order])
        spans = zip(edges.tolist(), [*edges[1:].tolist(), len(found)], strict=False)
        chosen = np.add.reduceat(uses.chosen_capital, edges, dtype=np.int32) if doubtful else ()
        return [
            _Family(uses, slice(*span), stem, words, language)
            for (stem, words), span, count in zip(doubtful.items(), spans, chosen, strict=False)
            if count
        ]


def _may_differ(stem: str, forms: set[str], language: Language) -> bool:
    if any(form.isupper() and form.lower() != stem for form in forms):
        return True
    return len(forms) > 1 and (len(stem) == 2 or bool(unit_symbol(stem)) or language.is_word(stem))


class _Uses:
    """How each of some tokens is used."""

    def __init__(self, text: _Text, tokens: Ints) -> None:
        self.text, self.tokens = text, tokens
        categories, forms = text.analysis.categories, text.tokens.forms
        self.words = words = text.tokens.words[tokens]
        (self.before, follows), (self.after, precedes) = (text.beside(tokens, s) for s in (-1, 1))
        self.left = np.where(follows, categories[self.before], Category.PUNCTUATION)
        self.right = np.where(precedes, categories[self.after], Category.PUNCTUATION)

        hashes = hash_strings(forms)[0]

        def next_to(by_word: Mask) -> tuple[Mask, Mask]:
            return follows & by_word[self.before], precedes & by_word[self.after]

        def spelt(*marks: str) -> Mask:
            return np.isin(hashes, hash_strings(marks)[0])

        upper = (text.shapes & Shape.UPPER) > 0
        label = ~follows & among(self.right, Category.PUNCTUATION, Category.NUMBER)
        shouted = ~text.in_small_letters[tokens] | np.any(next_to(upper), axis=0) | label
        after_capital, before_capital = next_to(text.capital)
        opens = (self.left == Category.PUNCTUATION) & ~next_to(spelt(","))[0]
        titled = opens | before_capital | (after_capital & ~text.opening[tokens - 1])
        inner = (text.shapes & (Shape.UPPER | Shape.MIXED))[words] > 0
        measuring = self.left == Category.NUMBER
        forced = np.where(inner, shouted & upper[words], titled & ~measuring)
        self.chosen_capital = text.capital[words] & ~forced

        self.bracketed = next_to(spelt("("))[0] & next_to(spelt(")"))[1]
        flag = np.array([len(form) > 1 and form[0] == "-" for form in forms])
        self.in_usage = next_to(flag | spelt("[", "<"))[0]
        self.noun = among(categories, *NOUNS)[words]
        self.name = (categories == Category.NAME)[words]
        self.after_number = measuring

    def nominal(self, some: Ints) -> Mask:
        governed = among(self.left[some], Category.DETERMINER, Category.PREPOSITION, Category.LINK)
        nominal: Mask = self.noun[some] | governed
        return nominal

    def like_common_noun(self, some: Ints) -> Mask:
        """Return which are the head of a phrase with an article, or are numbered: "Table 2"."""
        article = (self.left[some] == Category.DETERMINER) & ~among(self.right[some], *NOUNS)
        common: Mask = article | (self.right[some] == Category.NUMBER)
        return common

    def partners(self, some: Ints) -> Counter[int]:
        """Count the stems that make compounds with some tokens, those before them negated."""
        stems = self.text.stems
        before = self.before[some][among(self.left[some], *_MODIFIERS)]
        after = self.after[some][among(self.right[some], *NOUNS)]
        return Counter([*(-1 - stems[before]).tolist(), *stems[after].tolist()])


class _Family:
    """The words that have one stem, and their uses."""

    def __init__(
        self, uses: _Uses, span: slice, stem: str, words: Sequence[int], language: Language
    ) -> None:
        self._uses, self._stem, self._language = uses, stem, language
        self._places = np.arange(span.start, span.stop)
        self._words = uses.words[span]
        self._spellings: defaultdict[str, list[int]] = defaultdict(list)
        for word in words:
            self._spellings[_singular(uses.text.tokens.forms[word])].append(word)

    def _spelt(self, *spellings: str) -> Ints:
        words = [word for spelling in spellings for word in self._spellings.get(spelling, ())]
        places: Ints = self._places[(self._words[:, None] == words).any(axis=1)]
        return places

    @cached_property
    def _ordinary(self) -> Ints:
        return self._places[~self._uses.text.capital[self._words]]

    def readings(self) -> list[_Reading]:
        uses, readings = self._uses, []
        for spelling in (spelling for spelling in self._spellings if not spelling.islower()):
            own = self._spelt(spelling)
            chosen, forced = own[uses.chosen_capital[own]], own[~uses.chosen_capital[own]]
            if len(chosen) and (stem := self._stem_of(spelling, chosen)):
                rivals = int(uses.text.counts[self._spellings.get(spelling.lower(), [])].sum())
                by_tag = np.where(uses.name[forced], TAG_ODDS, 1 / TAG_ODDS)
                odds = len(chosen) * (1 if spelling.isupper() else by_tag)
                favoured = np.broadcast_to(odds >= rivals, len(forced))
                tokens = uses.tokens[np.append(chosen, forced[favoured])]
                readings.append(_Reading(stem, self._stem, tokens, len(chosen) >= rivals))
        return readings

    def _stem_of(self, spelling: str, chosen: Ints) -> str:
        """Return the stem of a spelling that is a word of its own, or nothing."""
        if (unit := unit_symbol(spelling)) and self._uses.after_number[chosen].any():
            others = {unit_symbol(other) for other in self._spellings}
            return unit if unit != unit_symbol(spelling.lower()) and others != {unit} else ""
        apart = self._is_acronym(spelling, chosen) if spelling.isupper() else self._is_name(chosen)
        return spelling if apart and not self._used_alike(chosen) else ""

    @cached_property
    def _has_unit(self) -> bool:
        return bool(unit_symbol(self._stem)) and self._uses.after_number[self._ordinary].any()

    def _is_acronym(self, spelling: str, chosen: Ints) -> bool:
        uses = self._uses
        if len(spelling) > LONGEST_ACRONYM and not uses.bracketed[chosen].any():
            return False
        if spelling in uses.text.placeholders or uses.in_usage[chosen].mean() > PLACEHOLDER_SHARE:
            return False
        word = self._language.is_word(self._stem)
        if spelling.lower() != self._stem:  # "AIDS" is no plural, but "URLS" and "FILES" are.
            looks_alike = word and spelling[:-1] not in uses.text.placeholders
        else:
            looks_alike = len(self._ordinary) > 0 and (word or self._has_unit)
        return looks_alike and uses.nominal(chosen).mean() >= NOUN_SHARE

    def _is_name(self, chosen: Ints) -> bool:
        uses, ordinary = self._uses, self._ordinary
        if self._has_unit:
            return True
        if len(self._stem) == 2 and self._stem.upper() in self._spellings and not len(ordinary):
            return True  # The symbol of an element: "Co" beside "CO".
        if len(chosen) < LEAST_FOR_NAMES or not len(ordinary):
            return False
        # After a flag or a noun, a capital more often starts a description: "-v Print more".
        name = (uses.name[chosen] & among(uses.left[chosen], *_BEFORE_NAMES)).mean() >= 0.5
        if not name or uses.like_common_noun(chosen).mean() >= COMMON_NOUN_SHARE:
            return False
        plural = uses.text.analysis.plural[uses.words[ordinary]]
        common = uses.like_common_noun(ordinary) | plural | ~uses.noun[ordinary]
        return self._language.is_word(self._stem) and common.mean() >= COMMON_NOUN_SHARE

    def _used_alike(self, chosen: Ints) -> bool:
        one, other = self._uses.partners(chosen), self._uses.partners(self._ordinary)
        shared, sizes = one.keys() & other.keys(), (one.total(), other.total())
        overlap = sum(min(one[stem] / sizes[0], other[stem] / sizes[1]) for stem in sorted(shared))
        return len(shared) >= LEAST_SHARED and overlap >= SHARED_SHARE


def _singular(form: str) -> str:
    """Return "LED" for "LEDs" and "BIOS" for "BIOSes", and any other form as it is."""
    for ending in ("s", "es"):
        bare = form.removesuffix(ending)
        if len(bare) > 1 and bare.isupper():
            return bare
    return form


def _split(
    tokens: Tokens, analysis: Analysis, readings: Sequence[_Reading]
) -> tuple[Tokens, Analysis]:
    """Give the tokens of each reading words of their own: new ones if other tokens remain."""
    left = np.bincount(tokens.words, minlength=len(tokens.forms))
    words, sources, changed = tokens.words.copy(), list(range(len(left))), {}
    for reading in readings:
        own = tokens.words[reading.tokens]
        for word, count in zip(*np.unique(own, return_counts=True), strict=True):
            number = int(word)
            if count < left[word]:
                number = len(sources)
                sources.append(int(word))
                words[reading.tokens[own == word]] = number
            changed[number] = reading.stem
    forms, tags, lemmas, stems = (
        [*column, *(column[word] for word in sources[len(left) :])]
        for column in (tokens.forms, tokens.tags, analysis.lemmas, analysis.stems)
    )
    categories, plural, agreement, frequencies = (
        column[sources]
        for column in (
            analysis.categories,
            analysis.plural,
            analysis.agreement,
            analysis.frequencies,
        )
    )
    for number, stem in changed.items():
        singular = _singular(forms[number])
        stems[number], lemmas[number] = stem, singular.lower()
        plural[number] = singular != forms[number]
        if categories[number] not in (*NOUNS, *[Category.ADJECTIVE] * stem.istitle()):
            categories[number] = Category.NAME if stem.istitle() else Category.NOUN
        if not stem.istitle():
            frequencies[number] = min(frequencies[number], ACRONYM_FREQUENCY)
    return (
        replace(tokens, forms=forms, tags=tags, words=words),
        Analysis(lemmas, stems, categories, plural, agreement, frequencies),
    )


def _in_hyphenated(
    forms: Sequence[str], analysis: Analysis, readings: Sequence[_Reading]
) -> Analysis:
    """Keep "AIDS-related" a variant of "AIDS related"."""
    own = {r.stem: r.plain for r in readings if r.usual or not r.stem.istitle()}
    stems = list(analysis.stems)
    for number, form in enumerate(forms):
        if "-" in form and not (form.isupper() and form.replace("-", "").isalpha()):
            first, *_, last = form.split("-")
            if first in own and stems[number].startswith(own[first]):
                stems[number] = first + stems[number].removeprefix(own[first])
            if last in own and stems[number].endswith(own[last]):
                stems[number] = stems[number].removesuffix(own[last]) + last
    return replace(analysis, stems=stems)
