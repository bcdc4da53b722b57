"""The whole analysis of some sentences, each part worked out when it is first asked for."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from epsilon.analysis import units
from epsilon.analysis.attachment import Weights, fused, weighted
from epsilon.analysis.clauses import Clauses
from epsilon.analysis.frames import Arguments, arguments
from epsilon.analysis.parsed import Parsed
from epsilon.analysis.phrases import Phrases
from epsilon.analysis.references import references
from epsilon.analysis.units import Spans
from epsilon.text.arrays import find, paired, take_or, without_overlaps
from epsilon.text.phrases import NOWHERE
from epsilon.text.types import Ints, Mask


@dataclass(frozen=True)
class Guidance:
    """What a knowledge base has to say on how sentences are read."""

    weights: Weights = field(default_factory=dict)
    partitives: Mapping[str, bool] = field(default_factory=dict)
    """Whether each of some nouns is one."""
    classes: Mapping[int, Sequence[str]] = field(default_factory=dict)
    """By a term's row, a noun for each class that holds it."""


@dataclass(frozen=True)
class TermSpans:
    """Occurrences of terms among the words of a `Parsed`. They may overlap."""

    firsts: Ints
    lengths: Ints
    rows: Ints
    binding: Mask
    """Whether the tree has to make one phrase of it."""

    @staticmethod
    def none() -> "TermSpans":
        none = np.zeros(0, int)
        return TermSpans(none, none, none, none.astype(bool))


@dataclass(frozen=True)
class Units:
    """Spans that do not overlap, in order."""

    spans: Spans
    heads: Ints
    rows: Ints
    """Of the term that each is, or -1."""


class Analysis:
    def __init__(
        self, parsed: Parsed, guidance: Guidance, terms: TermSpans, sections: Ints | None = None
    ) -> None:
        """`sections` has a number for each sentence, the same for those of one document."""
        self._guidance, self._terms = guidance, terms
        self._sections = parsed.sentences if sections is None else sections
        kept = np.flatnonzero(terms.binding & (terms.lengths > 1))
        kept = kept[_longest_first(terms.firsts[kept], terms.lengths[kept])]
        firsts, lengths = terms.firsts[kept], terms.lengths[kept]
        self.parsed = weighted(parsed, guidance.weights)
        if len(kept):
            heads = parsed.local(parsed.corpus.heads(parsed.tokens[firsts], lengths))
            self.parsed = fused(self.parsed, firsts, lengths, heads)

    @cached_property
    def clauses(self) -> Clauses:
        return Clauses(self.parsed)

    @cached_property
    def contents(self) -> Ints:
        """What each word measures out, or `NOWHERE`."""
        return units.measured(self.parsed, self._guidance.partitives)

    @cached_property
    def meant(self) -> Ints:
        """The word that gives each phrase its type: "sand" for "buckets"."""
        return np.where(self.contents == NOWHERE, self.parsed.places, self.contents)

    @cached_property
    def phrases(self) -> Phrases:
        return Phrases(self.parsed)

    @cached_property
    def arguments(self) -> Arguments:
        return arguments(self.clauses)

    @cached_property
    def units(self) -> Units:
        parsed, terms = self.parsed, self._terms
        found = [
            units.dates(parsed),
            units.quantities(parsed, self.contents),
            units.names(parsed),
            Spans.of(terms.firsts, terms.firsts + terms.lengths - 1, "term"),
        ]
        firsts, lasts, types = map(
            np.concatenate, zip(*(vars(s).values() for s in found), strict=True)
        )
        kept = np.flatnonzero(_longest_first(firsts, lasts - firsts + 1))
        kept = kept[np.argsort(firsts[kept])]
        spans = Spans(firsts[kept], lasts[kept], types[kept])
        keys = paired(terms.firsts, terms.firsts + terms.lengths - 1)
        order = np.argsort(keys, kind="stable")
        rows = take_or(terms.rows[order], find(keys[order], paired(spans.firsts, spans.lasts)), -1)
        return Units(spans, parsed.highest(spans.firsts, spans.lasts), rows)

    @cached_property
    def references(self) -> Ints:
        known, found = self._guidance.classes, self.units
        terms = zip(found.heads.tolist(), found.rows.tolist(), strict=True) if known else ()
        classes = [(head, noun) for head, row in terms for noun in known.get(row, ())]
        return references(self.clauses, self.contents, self._sections, classes)


def _longest_first(firsts: Ints, lengths: Ints) -> Mask:
    """Keep spans that do not overlap: the longer, or else the one that is listed earlier."""
    ranks = np.argsort(np.argsort(-lengths.astype(int), kind="stable"))
    return without_overlaps(firsts, lengths, ranks)
