"""Analysed sentences as people and programs read them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, Any, TypeVar, overload

import numpy as np

from epsilon.analysis.analyser import Analysis, Guidance, TermSpans
from epsilon.analysis.frames import ROLES, frame_verbs
from epsilon.analysis.parsed import Parsed
from epsilon.analysis.references import CONTEXT
from epsilon.analysis.units import UNITS
from epsilon.knowledge.analyses import Argument, Frame, Reference, Unit, Word
from epsilon.knowledge.models import Location, Term
from epsilon.language.base import Language
from epsilon.text.arrays import ranges, run_starts
from epsilon.text.corpus import Corpus
from epsilon.text.phrases import NOWHERE
from epsilon.text.syntax import PARTS, RELATIONS, Trees
from epsilon.text.types import Ints
from epsilon.views.sources import Sources

if TYPE_CHECKING:
    from nltk import DependencyGraph, FeatStruct

    from epsilon.readers import Skipped

Item = TypeVar("Item")
SENTENCES_AT_ONCE = 4000
"""Enough to make numpy's overhead small, and few enough for the first to come at once."""


@dataclass(frozen=True)
class ParsedText:
    """A corpus with its trees, and all that bears on their analysis."""

    language: Language
    corpus: Corpus
    trees: Trees
    sources: Sources
    guidance: Guidance
    terms: Callable[[Parsed], TermSpans] = lambda parsed: TermSpans.none()
    describe: Callable[[Ints], list[Term]] = lambda rows: []
    """Gives the terms in some rows."""

    def analysis(self, sentences: Ints, sections: Ints | None = None) -> Analysis:
        parsed = Parsed(self.language, self.corpus, self.trees, sentences)
        return Analysis(parsed, self.guidance, self.terms(parsed), sections)


class ParsedSentence:
    """A sentence with its tree, units, frames and references."""

    def __init__(self, piece: "_Piece", place: int) -> None:
        self._piece, self._place = piece, place

    def __repr__(self) -> str:
        return f"ParsedSentence({self.text!r})"

    @property
    def text(self) -> str:
        """As it was written, on one line."""
        return self._piece.texts[self._place]

    @property
    def location(self) -> Location:
        return self._piece.locations[self._place]

    @property
    def document(self) -> str:
        """Its file, or in CoNLL-U the id of its document there."""
        return self._piece.documents[self._place] or self.location.path

    @property
    def number(self) -> int:
        """Its place in its document, from 1, which is how references name it."""
        return self._piece.numbers[self._place]

    @property
    def words(self) -> tuple[Word, ...]:
        return self._piece.words[self._place]

    @property
    def units(self) -> tuple[Unit, ...]:
        return self._piece.units[self._place]

    @property
    def frames(self) -> tuple[Frame, ...]:
        return self._piece.frames[self._place]

    @property
    def references(self) -> tuple[Reference, ...]:
        return self._piece.references[self._place]

    def dependency_graph(self) -> "DependencyGraph":
        """Return the tree as NLTK has it."""
        from epsilon.views.nltk_forms import dependency_graph

        return dependency_graph(self.words)

    def feature_structure(self) -> "FeatStruct":
        """Return the frames as NLTK's feature structure, in which shared arguments are one."""
        from epsilon.views.nltk_forms import feature_structure

        return feature_structure(self.words, self.units, self.frames, self.references)


class Parses(Sequence[ParsedSentence]):
    """Sentences in reading order. They are analysed as they are read, some thousands at a time."""

    def __init__(
        self, text: ParsedText, sentences: Ints, skipped: Sequence["Skipped"] = ()
    ) -> None:
        self._text, self._sentences = text, sentences
        self.skipped = skipped
        """The files that could not be read."""
        self._latest: tuple[int, list[ParsedSentence]] = (-1, [])

    @property
    def paths(self) -> Sequence[str]:
        """The files that were read."""
        return self._text.corpus.paths

    def __len__(self) -> int:
        return len(self._sentences)

    def __repr__(self) -> str:
        return f"Parses({len(self)} sentences)"

    def __iter__(self) -> Iterator[ParsedSentence]:
        for low in range(0, len(self), SENTENCES_AT_ONCE):
            yield from self._from(low)

    @overload
    def __getitem__(self, place: int) -> ParsedSentence: ...
    @overload
    def __getitem__(self, place: slice) -> "Parses": ...
    def __getitem__(self, place: int | slice) -> "ParsedSentence | Parses":
        if isinstance(place, slice):
            return Parses(self._text, self._sentences[place], self.skipped)
        piece, offset = divmod(range(len(self))[place], SENTENCES_AT_ONCE)
        return self._from(piece * SENTENCES_AT_ONCE)[offset]

    def _from(self, low: int) -> list[ParsedSentence]:
        if (latest := self._latest)[0] != low:
            wanted = self._sentences[low : low + SENTENCES_AT_ONCE]
            piece = _Piece(self._text, wanted)
            places = np.searchsorted(piece.parsed.sentences, wanted).tolist()
            latest = self._latest = low, [ParsedSentence(piece, place) for place in places]
        return latest[1]


class _Piece:
    """Some sentences with those before them. Each list has an item for every sentence."""

    def __init__(self, text: ParsedText, wanted: Ints) -> None:
        self._text, wanted = text, np.unique(wanted)
        openings, names = _openings(text, wanted)
        firsts = wanted[run_starts(wanted - np.arange(len(wanted)))]
        own = openings[np.searchsorted(openings, firsts, "right") - 1]
        before = np.minimum(firsts - own, CONTEXT)
        sentences = np.union1d(wanted, ranges(firsts - before, before))
        sections = np.searchsorted(openings, sentences, "right") - 1
        self.numbers: list[int] = (sentences - openings[sections] + 1).tolist()
        self.documents: list[str] = _named(names, sections)
        self._analysis = text.analysis(sentences, sections)
        parsed = self.parsed = self._analysis.parsed
        self._numbered = parsed.places - parsed.edges[parsed.sentence_of] + 1
        """Per word, its number in its sentence."""
        self._numbered[NOWHERE] = 0

    def _by_sentence(self, words: Ints, items: Sequence[Item]) -> list[tuple[Item, ...]]:
        """Part some items, given a word of each, in ascending order."""
        edges = np.searchsorted(words, self.parsed.edges).tolist()
        return [tuple(items[low:high]) for low, high in pairwise(edges)]

    def _numbers(self, words: Ints) -> list[int]:
        numbers: list[int] = self._numbered[words].tolist()
        return numbers

    @cached_property
    def texts(self) -> list[str]:
        return self.parsed.texts(self.parsed.edges[:-1], self.parsed.edges[1:] - 1)

    @cached_property
    def locations(self) -> list[Location]:
        return self._text.sources.locate(self.parsed.tokens[self.parsed.edges[:-1]])

    @cached_property
    def words(self) -> list[tuple[Word, ...]]:
        parsed, corpus = self.parsed, self.parsed.corpus
        words, places = parsed.words[:-1], parsed.places[:-1]
        used, order = np.unique(words, return_inverse=True)
        forms = _named([corpus.forms[word] for word in used.tolist()], order)
        lemmas = _named(parsed.strings, parsed.lemmas[:-1])
        for name in np.flatnonzero(parsed.of_part("PROPN") & (parsed.forms == parsed.lemmas)):
            lemmas[name] = forms[name]
        spaced = np.append(corpus.spaced(parsed.tokens[1:]), True)
        spaced[parsed.edges[1:] - 1] = True
        rows = zip(
            self._numbers(places),
            forms,
            lemmas,
            _named(PARTS, parsed.parts[:-1]),
            _named(corpus.tagset, corpus.tags[words]),
            self._numbers(np.where(parsed.heads[:-1] == places, NOWHERE, parsed.heads[:-1])),
            _named(RELATIONS, parsed.relations[:-1]),
            spaced.tolist(),
            strict=True,
        )
        return self._by_sentence(places, list(map(Word._make, rows)))

    @cached_property
    def units(self) -> list[tuple[Unit, ...]]:
        found = self._analysis.units
        firsts, lasts, types = vars(found.spans).values()
        used, order = np.unique(np.append([-1], found.rows), return_inverse=True)
        terms = self._text.describe(used[1:])
        measuring = types == UNITS.index("quantity")
        units = map(
            Unit,
            _named(UNITS, types),
            self.parsed.texts(firsts, lasts),
            *map(self._numbers, (firsts, lasts, found.heads)),
            _named(["", *(term.text for term in terms)], order[1:]),
            _named(["", *(term.status for term in terms)], order[1:]),
            self._numbers(np.where(measuring, self._analysis.contents[found.heads], NOWHERE)),
        )
        return self._by_sentence(firsts, list(units))

    @cached_property
    def frames(self) -> list[tuple[Frame, ...]]:
        analysis, parsed = self._analysis, self.parsed
        found, clauses, strings = analysis.arguments, analysis.clauses, [*parsed.strings, ""]
        arguments = list(
            map(
                Argument,
                _named(ROLES, found.roles),
                parsed.texts(*analysis.phrases.of_arguments(found)),
                self._numbers(found.heads),
                self._numbers(analysis.meant[found.heads]),
                clauses.marker_texts(found.markers),
            )
        )
        verbs = np.flatnonzero(frame_verbs(clauses))
        lows, highs = (np.searchsorted(found.verbs, verbs + n).tolist() for n in (0, 1))
        lemmas = _named(strings, parsed.lemmas[verbs])
        particles = _named(strings, parsed.forms[clauses.particles[verbs]])
        frames = map(
            Frame,
            [
                f"{lemma} {particle}".strip()
                for lemma, particle in zip(lemmas, particles, strict=True)
            ],
            self._numbers(verbs),
            [tuple(arguments[low:high]) for low, high in zip(lows, highs, strict=True)],
            clauses.passive[verbs].tolist(),
            clauses.negated[verbs].tolist(),
            _named(strings, parsed.lemmas[clauses.modals[verbs]]),
        )
        return self._by_sentence(verbs, list(frames))

    @cached_property
    def references(self) -> list[tuple[Reference, ...]]:
        parsed, links = self.parsed, self._analysis.references
        words = np.flatnonzero(links != NOWHERE)
        firsts, lasts = self._analysis.phrases.of_nouns
        found = map(
            Reference,
            self._numbers(words),
            parsed.texts(firsts[words], lasts[words]),
            np.array(self.numbers)[parsed.sentence_of[links[words]]].tolist(),
            self._numbers(links[words]),
            parsed.texts(firsts[links[words]], lasts[links[words]]),
        )
        return self._by_sentence(words, list(found))


def _named(names: Sequence[str], numbers: Ints) -> list[Any]:
    chosen: list[Any] = np.array(names, object)[numbers].tolist()
    return chosen


def _openings(text: ParsedText, sentences: Ints) -> tuple[Ints, list[str]]:
    """Return the first sentence and any id of each document in the files that hold some."""
    corpus = text.corpus
    numbers = np.unique(corpus.document_of(corpus.sentences[sentences])).tolist()
    names = {}
    for number, document in zip(numbers, text.sources.documents(numbers), strict=True):
        first, given = int(corpus.documents[number]), document.given
        names[first] = ""
        if given:
            names |= zip((first + n for n in given.sections), given.section_names, strict=True)
    return np.searchsorted(corpus.sentences, list(names)), list(names.values())
