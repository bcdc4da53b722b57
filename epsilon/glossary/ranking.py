"""Rate each occurrence as a definition, and each term as an entry."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from epsilon.glossary.cues import FAR, Occurrences, term_cues
from epsilon.glossary.model import Cue, Model, binned, log_odds
from epsilon.knowledge.state import State
from epsilon.text.arrays import flags, run_starts
from epsilon.text.category import Category
from epsilon.text.document import Mark
from epsilon.text.measures import logistic
from epsilon.text.types import Floats, Ints

CANDIDATES = 30_000
"""The best terms. Others are looked at if they are marked, or have a verdict."""
EMPHASIS, MARKED_TERM = 2.0, 4.0
"""What markup adds to the log odds. It is set by hand, as the textbooks are plain text."""
DEFINED = 1.5
"""For "A pipe is a ...", which reads alone better than the sentence that introduces a term."""
STATED = 0.5
"""What such a sentence adds for the entry, which is then ready to publish."""
FRAGMENT = -2.0
"""The same for a cell, an item or a line of an index."""
IDENTIFIER = -2.0
"""The same for a term with code in it, which a manual introduces as it does its concepts."""


@dataclass(frozen=True)
class Ratings:
    occurrences: Occurrences
    merits: Floats
    """Per occurrence, how good a definition its sentence is."""
    rows: Ints
    """Those that occur, ascending."""
    chances: Floats
    """For each of `rows`, that the authors would put the term in a glossary."""


def candidates(state: State) -> Ints:
    table, marks = state.terms, state.corpus.marks
    marked = marks[table.occurrence_starts] > 1 << Mark.HEADING
    set_apart = flags(len(table), table.occurrence_terms[marked]) & table.listed
    best = table.ranked(np.flatnonzero(table.listed), CANDIDATES)
    return np.union1d(best, np.flatnonzero(set_apart))


def rate(occurrences: Occurrences, model: Model) -> Ratings:
    if not len(occurrences.rows):
        return Ratings(occurrences, np.zeros(0), occurrences.rows, np.zeros(0))
    known = list(model["words"][""])
    introduces, defines = log_odds(occurrences.cues(known), model["introduces"], model["defines"])
    markup = _markup(occurrences)
    [entry] = log_odds(entry_cues(occurrences, introduces + markup), model["entry"])
    firsts = np.flatnonzero(run_starts(occurrences.rows))
    rows, corpus = occurrences.rows[firsts], occurrences.corpus
    starts, lengths = occurrences.terms.spans(rows)
    ends = corpus.token_categories[[starts, starts + lengths - 1]]
    entry = entry + IDENTIFIER * (ends == Category.CODE).any(axis=0)
    merits = introduces + defines + 2 * markup + DEFINED * occurrences.around.defined
    stated = occurrences.around.defined & (merits > -2)
    entry += STATED * np.logical_or.reduceat(stated, firsts)
    return Ratings(occurrences, merits, rows, logistic(entry))


def _markup(occurrences: Occurrences) -> Floats:
    around, rows = occurrences.around, occurrences.rows
    running = occurrences.is_whole(occurrences.sentences) & ~around.in_heading
    term = around.marked(Mark.TERM) & (running | occurrences.glossed)
    emphasised = around.marked(Mark.BOLD, Mark.ITALIC) & running & ~around.alone
    markup = np.maximum(EMPHASIS * emphasised, MARKED_TERM * term)
    # A term is introduced once or twice. What is marked every time is a parameter or a button.
    times = np.bincount(rows, markup > 0)[rows]
    shared: Floats = markup * np.minimum(2 / np.maximum(times, 1), 1)
    return np.where(running | around.in_heading | occurrences.glossed, shared, FRAGMENT)


def entry_cues(occurrences: Occurrences, introduces: Floats) -> Iterator[Cue]:
    """Yield the cues of each term that occurs, given how likely each occurrence introduces it."""
    firsts, around = np.flatnonzero(run_starts(occurrences.rows)), occurrences.around
    chances = logistic(introduces)
    yield from term_cues(occurrences.corpus, occurrences.terms, occurrences.rows[firsts])
    for name, reduce in (("sum", np.add), ("best", np.maximum)):
        yield Cue(name, np.log(reduce.reduceat(chances, firsts) + 1e-5), ())
    yield binned("headings", np.add.reduceat(1 * around.in_heading, firsts), (0, 1, 3))
    yield binned("titles", np.add.reduceat(1 * (around.in_heading & around.alone), firsts), (0, 1))
    shares = np.add.reduceat(1 * run_starts(occurrences.places // FAR), firsts)
    yield Cue("spread", np.log((shares + 1) / np.diff(firsts, append=len(chances))), ())
    free = np.add.reduceat(1 * ~occurrences.bound, firsts) / np.diff(firsts, append=len(chances))
    yield binned("free", free, (0, 0.15, 0.3, 0.5, 0.7, 0.9))
