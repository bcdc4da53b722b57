"""The table of terms: every candidate that a branch has met, and where each occurs."""

from collections.abc import Iterable
from functools import cache, partial
from typing import Any

import numpy as np

from epsilon.text.arrays import best_of_groups, find, flags, group, totals
from epsilon.text.category import Category
from epsilon.text.columns import Cell, Columns
from epsilon.text.corpus import Corpus
from epsilon.text.hashing import as_keys
from epsilon.text.shapes import Shape
from epsilon.text.types import Floats, Ints, Keys, Mask

EVIDENCE = "evidence_"
"""The prefix of the further columns, one item per term, in which a method keeps its reasons."""

REASONS = (
    "frequency",
    "freedom",
    "position",
    "prose",
    "head",
    "modifier",
    "vocabulary",
    "form",
    "cohesion",
    "family",
    "introduction",
)
"""The evidence that says how far each group of measures moved a score."""
STEPS_PER_LOGIT = 4
"""Reasons are held as small integers, which is precise enough to name and order them."""

# A glossary lists the singular in small letters, unless the corpus much prefers another form.
PLURAL_WEIGHT = 0.12
CAPITAL_WEIGHT = 0.3
SHOUTED_WEIGHT = 0.15

DTYPES: dict[str, type] = {
    "keys": np.uint64,
    "starts": np.int32,
    "lengths": np.uint8,
    "counts": np.int32,
    "scores": np.float32,
    "listed": bool,
    "automatic": bool,
    "cycles": np.uint8,
    "long_forms": np.uint64,
    "occurrence_starts": np.int32,
    "occurrence_lengths": np.uint8,
    "occurrence_terms": np.int32,
    "occurrence_senses": np.uint8,
}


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
    long_forms: Keys
    """For an abbreviation, the key of the term that it stands for; else 0."""

    occurrence_starts: Ints
    occurrence_lengths: Ints
    occurrence_terms: Ints
    occurrence_senses: Ints
    """1 or 2 where the term is ambiguous, else 0."""

    @staticmethod
    def none() -> "Terms":
        return Terms(**{name: np.zeros(0, dtype) for name, dtype in DTYPES.items()})

    @staticmethod
    def unapplied(**columns: Any) -> "Terms":
        """Return a table of the columns given, in which nothing has been decided yet."""
        given = Terms(**columns)

        def zeros(name: str) -> Ints:
            return np.zeros(
                len(given.occurrence_terms if _per_occurrence(name) else given), DTYPES[name]
            )

        return given.replace(**{n: Cell(partial(zeros, n)) for n in DTYPES if n not in columns})

    def __len__(self) -> int:
        return len(self.keys)

    def rows(self, keys: Iterable[int]) -> Ints:
        """Return the row of each key, or -1."""
        return find(self.keys, as_keys(keys))

    def spans(self, rows: Ints) -> tuple[Ints, Ints]:
        """Return the start and length of the occurrence that spells each of some terms."""
        return self.starts[rows], self.lengths[rows]

    def texts(self, corpus: Corpus, rows: Ints) -> list[str]:
        return corpus.texts(*self.spans(rows))

    def occurrences(self, rows: Ints) -> Ints:
        """Return the numbers of the occurrences of some terms."""
        if len(rows) == 1:
            return np.flatnonzero(self.occurrence_terms == int(rows[0]))
        return np.flatnonzero(flags(len(self), rows)[self.occurrence_terms])

    def occurrences_in_order(self, rows: Ints) -> Ints:
        """Return `occurrences` in the order of the text, the shorter first."""
        found = self.occurrences(rows)
        return found[np.lexsort((self.occurrence_lengths[found], self.occurrence_starts[found]))]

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

    def without(self, keys: Keys) -> "Terms":
        return self.take(~np.isin(self.keys, keys))

    def sorted(self) -> "Terms":
        """Return the table with its rows in order of key."""
        if (self.keys[1:] > self.keys[:-1]).all():
            return self
        order = np.argsort(self.keys)
        columns = {n: cell.get()[order] for n, cell in self.cells.items() if not _per_occurrence(n)}
        places = np.argsort(order).astype(np.int32)
        return self.replace(**columns, occurrence_terms=places[self.occurrence_terms])

    def extended(self, other: "Terms") -> "Terms":
        """Return the table with the rows of another that it lacks. Columns are joined when used."""
        if not len(self):
            return other
        lacking = find(self.keys, other.keys) < 0
        if not lacking.any():
            return self
        added = cache(partial(other.take, lacking))
        places = np.searchsorted(self.keys, other.keys[lacking])
        theirs = (places + np.arange(len(places))).astype(np.int32)
        ours = np.flatnonzero(~flags(len(self) + len(theirs), theirs)).astype(np.int32)

        def joined(name: str) -> Any:
            if name == "occurrence_terms":
                return np.concatenate(
                    [ours[self.occurrence_terms], theirs[added().occurrence_terms]]
                )
            if _per_occurrence(name):
                return np.concatenate([getattr(self, name), getattr(added(), name)])
            sample = getattr(self if name in self.cells else other, name)
            column = np.zeros(len(ours) + len(theirs), sample.dtype)
            column[ours] = getattr(self, name, 0)
            column[theirs] = getattr(other, name)[lacking] if name in other.cells else 0
            return column

        names = sorted(self.cells.keys() | other.cells.keys())
        return Terms(**{name: Cell(partial(joined, name)) for name in names})

    def overlaid(self, other: "Terms") -> "Terms":
        """Return the table with all that another says of its terms, and the terms that it lacks.

        Which terms are applied or automatic is the other's alone to say.
        """
        table = self.extended(other)
        if table is other:
            return other
        rows = find(table.keys, other.keys)

        def column(name: str) -> Any:
            values = getattr(other, name)
            kept = name in table.cells and name not in ("automatic", "cycles")
            merged = getattr(table, name).copy() if kept else np.zeros(len(table), values.dtype)
            # In these columns, 0 stands for something that the other does not say.
            said = values != 0 if name.startswith((EVIDENCE, "long_forms")) else slice(None)
            merged[rows[said]] = values[said]
            return merged

        names = [name for name in other.cells if name != "keys" and not _per_occurrence(name)]
        return table.replace(**{name: Cell(partial(column, name)) for name in names})


def are_compounds(corpus: Corpus, starts: Ints, lengths: Ints) -> Mask:
    """Return which spans have several words, counting "T-cell" but not "--force"."""
    hyphenated = (corpus.shapes & Shape.HYPHEN > 0) & (corpus.categories != Category.CODE)
    compounds: Mask = (lengths > 1) | hyphenated[corpus.words[starts]]
    return compounds


def are_verbs(corpus: Corpus, terms: Terms, rows: Ints | int) -> Mask:
    verbs: Mask = terms.keys[rows] == corpus.verb_keys[corpus.words[terms.starts[rows]]]
    return verbs


def keys_of_spans(corpus: Corpus, starts: Ints, lengths: Ints, verbs: Mask) -> Keys:
    """Return the keys of terms that are known to be verbs or not."""
    keys = corpus.keys(starts, lengths)
    keys[verbs] = corpus.verb_keys[corpus.words[starts[verbs]]]
    return keys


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
    return Terms.unapplied(
        keys=keys[shown],
        starts=starts[shown],
        lengths=lengths[shown],
        counts=terms.sizes,
        occurrence_starts=starts,
        occurrence_lengths=lengths,
        occurrence_terms=terms.numbers,
    )


def _choose_spellings(corpus: Corpus, starts: Ints, lengths: Ints, terms: Ints) -> Ints:
    """Return, for each term, an occurrence in its best spelling."""
    spellings = group(corpus.spellings(starts, lengths) + terms.astype(np.uint64))
    firsts = spellings.firsts
    first_words = corpus.words[starts[firsts]]
    head_words = corpus.head_words(starts[firsts], lengths[firsts])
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
