"""Draft a glossary: the concepts that a text treats as its own, and where it defines them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from epsilon.glossary.cues import Occurrences
from epsilon.glossary.model import shipped_model
from epsilon.glossary.passages import Trimmer
from epsilon.glossary.ranking import Ratings, candidates, rate
from epsilon.knowledge.models import Concept, GlossaryEntry, Listing, Passage
from epsilon.text.arrays import ranges, ranks_in_runs
from epsilon.text.category import Category
from epsilon.text.phrases import words_like
from epsilon.text.types import Floats, Ints, Mask
from epsilon.views.concepts import concepts, leading_keys
from epsilon.views.view import ACCEPTED, DEPRECATED, REJECTED, Knowledge

LIKELY = 0.25
"""The chance from which a concept is in the draft."""
LEAST_MERIT = -13.0
"""A sentence below this only mentions the term."""
CLEAR_MERIT = -2.5
"""From this, a passage that reads alone is published without having been picked."""
TIED, LEANING = 2.5, 1.0
"""What a sentence loses by speaking of its own page, and by needing the one before."""
LONGEST_PAIR = 45
"""Words in a passage that takes in the sentence before."""
PASSAGES = 3
LONGEST_PASSAGE = 80
"""Tokens."""
SHORTEST_PASSAGE = 5


class Draft:
    def __init__(self, knowledge: Knowledge, also: Sequence[int] = ()) -> None:
        """The terms with the keys in `also` are rated however unlikely they are."""
        self._also = knowledge.table.rows(also)
        self._knowledge, self._table, self._corpus = knowledge, knowledge.table, knowledge.corpus
        self._trimmer = Trimmer(knowledge.state.language.cues)

    def entries(
        self, all: bool = False, search: str = "", limit: int | None = None, offset: int = 0
    ) -> Listing[GlossaryEntry]:
        """Return the likely concepts and the accepted ones, or `all`, the likeliest first."""
        rows = self.ranked(all)
        if search.strip():
            statuses = ("accepted", "automatic", "candidate", "deprecated")
            rows = rows[np.isin(rows, self._knowledge.rows(statuses, None, search))]
        leads = np.array(leading_keys(self._knowledge, self._table.keys[rows].tolist()), np.uint64)
        rows = rows[np.sort(np.unique(leads, return_index=True)[1])]
        return Listing(self.at(rows[offset:][:limit]), len(rows))

    def undecided(self, limit: int | None) -> list[GlossaryEntry]:
        """Return the entries that wait for a definition, those of accepted terms first."""
        knowledge, rows = self._knowledge, self.ranked(False)
        rows = rows[np.argsort(knowledge.statuses[rows] != ACCEPTED, kind="stable")]
        settled = self._undefined | {
            key for key, said in knowledge.matched.decided.items() if said.definition
        }
        rows = rows[np.array([key not in settled for key in self._table.keys[rows].tolist()], bool)]
        found: dict[str, GlossaryEntry] = {}
        step = max(2 * (limit or len(rows)), 1)
        for start in range(0, len(rows), step):
            for entry in self.at(rows[start : start + step]):
                if not entry.concept.definition and settled.isdisjoint(
                    t.key for t in entry.concept.terms
                ):
                    found.setdefault(entry.concept.id, entry)
            if limit is not None and len(found) >= limit:
                break
        return [*found.values()][:limit]

    def at(self, rows: Ints) -> list[GlossaryEntry]:
        return self.of(concepts(self._knowledge, self._knowledge.terms(rows)))

    def ranked(self, all: bool) -> Ints:
        statuses, chances = self._knowledge.statuses, self._chances
        wanted = (chances > 0) & (statuses < REJECTED) & (all | (chances >= LIKELY))
        rows = np.flatnonzero(wanted | (statuses == ACCEPTED) | ((statuses == DEPRECATED) & all))
        return rows[np.lexsort((self._table.keys[rows], -chances[rows]))]

    def of(self, found: Sequence[Concept], most: int = PASSAGES) -> list[GlossaryEntry]:
        keys = [{term.key for term in concept.terms if term.key} for concept in found]
        owners = np.repeat(np.arange(len(found)), [len(some) for some in keys])
        rows = self._table.rows(key for some in keys for key in some)
        owners, rows = owners[rows >= 0], rows[rows >= 0]
        chances = np.zeros(len(found))
        np.maximum.at(chances, owners, self._chances[rows])
        passages = self._passages(owners, rows, most)
        undefined = self._undefined
        return [
            GlossaryEntry(concept, chance, tuple(passages[n]) if undefined.isdisjoint(own) else ())
            for n, (concept, chance, own) in enumerate(
                zip(found, chances.round(4).tolist(), keys, strict=True)
            )
        ]

    @cached_property
    def _undefined(self) -> set[int]:
        return set(self._knowledge.keys(self._knowledge.decisions.undefined))

    @cached_property
    def _parts(self) -> list[Ratings]:
        """The ratings of the usual candidates, which verdicts do not change, and of any others."""
        knowledge, state = self._knowledge, self._knowledge.state
        order, known = knowledge.sources.order, state.memo.get(Draft)
        if known is None or known[0] is not self._table.keys or not np.array_equal(known[1], order):
            rows = candidates(state)
            usual = rate(Occurrences.of(state, rows, order), shipped_model())
            known = state.memo[Draft] = self._table.keys, order, rows, usual
        others = np.setdiff1d(
            np.union1d(np.flatnonzero(knowledge.statuses == ACCEPTED), self._also[self._also >= 0]),
            known[2],
        )
        return [known[3], rate(Occurrences.of(state, others, order), shipped_model())]

    @cached_property
    def _chances(self) -> Floats:
        chances = np.zeros(len(self._table))
        for part in self._parts:
            chances[part.rows] = part.chances
        return chances

    def _passages(self, owners: Ints, rows: Ints, most: int) -> dict[int, list[Passage]]:
        columns = zip(*(self._defining(part, owners, rows) for part in self._parts), strict=True)
        owners, merits, starts, ends, sentences, glossed = map(np.concatenate, columns)
        order = np.lexsort((-merits, owners))
        # A few more than are wanted, as some will be the same sentence.
        order = order[ranks_in_runs(owners[order]) < 2 * most]
        owners, starts, sentences = owners[order], starts[order], (sentences + glossed)[order]
        corpus, trimmer = self._corpus, self._trimmer
        terms = corpus.texts(starts, ends[order] - starts)
        quoted = zip(
            owners.tolist(),
            merits[order].tolist(),
            map(trimmer.trim, self._quoted(sentences), terms),
            sentences.tolist(),
            self._knowledge.sources.locate(starts),
            strict=True,
        )
        rated = [
            (
                owner,
                merit - TIED * trimmer.is_tied(text) - LEANING * trimmer.refers_back(text),
                text,
                sentence,
                place,
            )
            for owner, merit, text, sentence, place in quoted
        ]
        found: defaultdict[int, dict[int, Passage]] = defaultdict(dict)
        for owner, merit, text, sentence, place in sorted(rated, key=lambda row: -row[1]):
            if len(own := found[owner]) < most and all(text not in p.text for p in own.values()):
                whole = self._with_antecedent(text, sentence) if trimmer.leans(text) else text
                own.setdefault(
                    sentence,
                    Passage(
                        whole,
                        place,
                        merit >= CLEAR_MERIT
                        and not (trimmer.is_tied(whole) or trimmer.refers_back(whole)),
                    ),
                )
        return defaultdict(list, {owner: [*own.values()] for owner, own in found.items()})

    def _with_antecedent(self, text: str, sentence: int) -> str:
        """Put the sentence before in front, if it is in the same paragraph and short enough."""
        corpus, first = self._corpus, self._corpus.sentences[sentence]
        gap = (
            int(corpus.starts[first])
            - int(corpus.starts[first - 1])
            - int(corpus.widths[first - 1])
        )
        if not first or gap not in (0, 1):
            return text
        [before] = self._quoted(np.array([sentence - 1]))
        both = self._trimmer.trim(before, "") + corpus.separator + text
        fits = len(both.split()) <= LONGEST_PAIR and not self._trimmer.leans(both)
        return both if fits and not self._trimmer.is_tied(both) else text

    def _defining(self, part: Ratings, owners: Ints, rows: Ints) -> tuple[Ints | Floats, ...]:
        """Return the occurrences of some rows whose sentences, or the next, may define them."""
        found = part.occurrences
        lows = np.searchsorted(found.rows, rows)
        sizes = np.searchsorted(found.rows, rows, "right") - lows
        at, owners = ranges(lows, sizes), np.repeat(owners, sizes)
        # The likelier the entry, the likelier that its best sentence is meant as a definition.
        merits = part.merits[at] + np.log(self._chances[found.rows[at]])
        owners, at, merits = (some[merits >= LEAST_MERIT] for some in (owners, at, merits))
        if not len(at):
            return owners, merits, at, at, at, at
        sentences, starts, ends = found.sentences[at], found.starts[at], found.ends[at]
        glossed = found.glossed[at]
        kept = self._is_statement(sentences + glossed) & (glossed | ~found.around.in_heading[at])
        columns = owners, merits, starts, ends, sentences, 1 * glossed
        return tuple(column[kept] for column in columns)

    def _is_statement(self, sentences: Ints) -> Mask:
        corpus = self._corpus
        lengths = np.diff(corpus.sentences)[sentences]
        asks = words_like(corpus, ("?", "？"))
        fits: Mask = (lengths >= SHORTEST_PASSAGE) & (lengths <= LONGEST_PASSAGE)
        return np.where(asks[corpus.words[corpus.sentences[sentences + 1] - 1]], False, fits)

    def _quoted(self, sentences: Ints) -> Iterable[str]:
        """Yield sentences as Markdown, in which code stays code and other signs stay signs."""
        corpus = self._corpus
        starts, lengths = corpus.sentences[sentences], np.diff(corpus.sentences)[sentences]
        tokens = ranges(starts, lengths)
        spaced = corpus.spaced(tokens).tolist()
        words, numbers = np.unique(corpus.words[tokens], return_inverse=True)
        is_code = (corpus.categories[words] == Category.CODE).tolist()
        forms = [
            _as_markdown(corpus.forms[w], code)
            for w, code in zip(words.tolist(), is_code, strict=True)
        ]
        pieces = [" " * space + forms[n] for space, n in zip(spaced, numbers.tolist(), strict=True)]
        for end, length in zip(np.cumsum(lengths).tolist(), lengths.tolist(), strict=True):
            yield "".join(pieces[end - length : end]).strip().replace("``", "")


def _as_markdown(form: str, is_code: bool) -> str:
    if is_code and "`" not in form:
        return f"`{form}`"
    return form.replace("\\", "\\\\").replace("*", "\\*").replace("`", "'")
