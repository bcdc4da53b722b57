"""The table of terms: every candidate that a branch has met, and where each occurs."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from epsilon.text.arrays import best_of_groups, find, flags, group, totals
from epsilon.text.category import Category
from epsilon.text.columns import Columns
from epsilon.text.corpus import Corpus
from epsilon.text.hashing import as_keys
from epsilon.text.shapes import Shape
from epsilon.text.types import Floats, Ints, Keys, Mask

EVIDENCE = "evidence_"
"""The prefix of the further columns, one item per term, in which a method keeps its reasons."""

# A glossary lists the singular in small letters, unless the corpus much prefers another form.
PLURAL_WEIGHT = 0.12
CAPITAL_WEIGHT = 0.3
SHOUTED_WEIGHT = 0.15


class Terms(Columns):
    """Rows are in ascending order of key. Occurrences are spans that may nest or overlap."""

    keys: Keys
    starts: Ints
    """With `lengths`, an occurrence in the spelling that is shown."""
    lengths: Ints
    counts: Ints
    scores: Floats
    listed: Mask
    """Whether the row is a candidate term, rather than a word that only classes may use."""
    automatic: Mask
    """Whether the unattended policy accepted the term, whatever the specialist said."""
    cycles: Ints
    """The cycle that applied the term, or 0."""

    occurrence_starts: Ints
    occurrence_lengths: Ints
    occurrence_terms: Ints
    occurrence_senses: Ints
    """1 or 2 where the term is ambiguous, else 0."""

    def __len__(self) -> int:
        return len(self.keys)

    def rows(self, keys: Iterable[int]) -> Ints:
        """Return the row of each key, or -1."""
        return find(self.keys, as_keys(keys))

    def occurrences(self, rows: Ints) -> Ints:
        """Return the numbers of the occurrences of some terms."""
        if len(rows) == 1:
            return np.flatnonzero(self.occurrence_terms == int(rows[0]))
        return np.flatnonzero(flags(len(self), rows)[self.occurrence_terms])

    def at(self, corpus: Corpus, starts: Ints, lengths: Ints) -> Ints:
        """Return the row that occurs exactly at each span, or -1. `starts` may be several rows."""
        rows = np.full(starts.shape, -1, np.int32)
        for length in range(1, int(lengths.max(initial=0)) + 1):
            occurring = self.occurrence_lengths == length
            grid = np.full(len(corpus), -1, np.int32)
            grid[self.occurrence_starts[occurring]] = self.occurrence_terms[occurring]
            asked = np.flatnonzero(lengths == length)
            rows[..., asked] = grid[starts[..., asked]]
        return rows

    def evidence(self, name: str) -> Floats | None:
        cell = self.cells.get(EVIDENCE + name)
        return None if cell is None else cell.get()

    @property
    def by_paper_method(self) -> bool:
        """Only the papers' method records how often a compound's first part occurs."""
        return self.evidence("first_count") is not None

    @property
    def priors(self) -> Floats:
        """The scores of the first cycle, before classes lent any support."""
        priors = self.evidence("prior")
        return self.scores if priors is None else priors

    def with_evidence(self, **columns: Floats) -> "Terms":
        return self.replace(**{EVIDENCE + name: values for name, values in columns.items()})

    def ranked(self, rows: Ints, limit: int | None = None) -> Ints:
        """Return the best rows in order: by score, then count, then key."""
        if limit is not None and 0 < limit < len(rows):
            scores = self.scores[rows]
            rows = rows[scores >= np.partition(scores, -limit)[-limit]]
        return rows[np.lexsort((rows, -self.counts[rows], -self.scores[rows]))][:limit]

    def take(self, kept: Mask) -> "Terms":
        """Return the table with only some of its rows."""
        occurring = kept[self.occurrence_terms]
        columns = {
            name: cell.get()[occurring if _per_occurrence(name) else kept]
            for name, cell in self.cells.items()
        }
        renumbered = np.cumsum(kept, dtype=np.int32) - 1
        return Terms(**columns).replace(occurrence_terms=renumbered[columns["occurrence_terms"]])

    def extended(self, other: "Terms") -> "Terms":
        """Return the table with the rows of another that it lacks."""
        if not len(self):
            return other
        other = other.take(find(self.keys, other.keys) < 0)
        if not len(other):
            return self
        places = np.searchsorted(self.keys, other.keys)
        theirs = (places + np.arange(len(other))).astype(np.int32)
        ours = np.flatnonzero(~flags(len(self) + len(other), theirs)).astype(np.int32)
        columns: dict[str, Any] = {}
        for name in sorted(self.cells.keys() | other.cells.keys()):
            if _per_occurrence(name):
                columns[name] = np.concatenate([getattr(self, name), getattr(other, name)])
                continue
            sample = getattr(self if name in self.cells else other, name)
            columns[name] = np.zeros(len(ours) + len(theirs), sample.dtype)
            columns[name][ours] = getattr(self, name, 0)
            columns[name][theirs] = getattr(other, name, 0)
        columns["occurrence_terms"] = np.concatenate(
            [ours[self.occurrence_terms], theirs[other.occurrence_terms]]
        )
        return Terms(**columns)


def are_compounds(corpus: Corpus, starts: Ints, lengths: Ints) -> Mask:
    """Return which spans have several words, counting "T-cell" but not "--force"."""
    hyphenated = (corpus.shapes & Shape.HYPHEN > 0) & (corpus.categories != Category.CODE)
    compounds: Mask = (lengths > 1) | hyphenated[corpus.words[starts]]
    return compounds


def are_verbs(corpus: Corpus, terms: Terms, rows: Ints | int) -> Mask:
    verbs: Mask = terms.keys[rows] == corpus.verb_keys[corpus.words[terms.starts[rows]]]
    return verbs


def _per_occurrence(column: str) -> bool:
    return column.startswith("occurrence_")


def tabulate(corpus: Corpus, starts: Ints, lengths: Ints, keys: Keys | None = None) -> Terms:
    """Gather spans into terms, as yet unscored, and choose the spelling to show for each."""
    starts, lengths = starts.astype(np.int32), lengths.astype(np.uint8)
    keys = corpus.term_keys(starts, lengths) if keys is None else keys
    terms = group(keys)
    shown = terms.firsts
    varied = np.flatnonzero(terms.sizes[terms.numbers] > 1)
    chosen = _choose_spellings(corpus, starts[varied], lengths[varied], terms.numbers[varied])
    shown[terms.numbers[varied[chosen]]] = varied[chosen]
    return Terms(
        keys=keys[shown],
        starts=starts[shown],
        lengths=lengths[shown],
        counts=terms.sizes,
        scores=np.zeros(len(terms), np.float32),
        listed=np.zeros(len(terms), bool),
        automatic=np.zeros(len(terms), bool),
        cycles=np.zeros(len(terms), np.uint8),
        occurrence_starts=starts,
        occurrence_lengths=lengths,
        occurrence_terms=terms.numbers,
        occurrence_senses=np.zeros(len(starts), np.uint8),
    )


def _choose_spellings(corpus: Corpus, starts: Ints, lengths: Ints, terms: Ints) -> Ints:
    """Return, for each term, an occurrence in its best spelling."""
    spellings = group(corpus.spellings(starts, lengths) + terms.astype(np.uint64))
    firsts = spellings.firsts
    first_words = corpus.words[starts[firsts]]
    head_words = corpus.words[corpus.heads(starts[firsts], lengths[firsts])]
    shapes = corpus.shapes[first_words] | corpus.shapes[head_words]
    # A capital that opens a sentence says nothing about the term.
    inside = totals(spellings.numbers[~corpus.opens_sentence[starts]], len(spellings))
    capital = (shapes & Shape.CAPITAL) > 0
    merits = np.where(capital, (inside + 0.1 * spellings.sizes) * CAPITAL_WEIGHT, spellings.sizes)
    merits[((shapes & Shape.UPPER) > 0) & (lengths[firsts] > 1)] *= SHOUTED_WEIGHT / CAPITAL_WEIGHT
    merits[corpus.plural[head_words]] *= PLURAL_WEIGHT
    verbs = np.flatnonzero(corpus.categories[head_words] == Category.VERB)
    inflected = [corpus.forms[w].lower() != corpus.lemmas[w] for w in head_words[verbs].tolist()]
    merits[verbs[np.array(inflected, bool)]] *= PLURAL_WEIGHT**2
    best = best_of_groups(terms[firsts], int(terms.max(initial=0)) + 1, merits)
    return firsts[best[best >= 0]]
