"""Clues that two terms are synonyms: what the text says, their words, and what replaced what."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations

import numpy as np

from epsilon.knowledge.state import State
from epsilon.text import phrases
from epsilon.text.arrays import find, flags, group, outermost_spans
from epsilon.text.category import NOUNS, Category, among
from epsilon.text.hashing import combine
from epsilon.text.phrases import NOWHERE, step, word_at
from epsilon.text.shapes import Shape
from epsilon.text.types import Floats, Ints, Mask
from epsilon.views.synonyms import Clue

# Rough chances that each kind of clue is right for two good terms. They only order the queue.
NAMED, SET_OFF, BRACKETED = 0.9, 0.55, 0.3
PERMUTED, DERIVED, REPLACED = 0.75, 0.6, 0.85
SAME_HEAD = 0.5
"""The share of the doubt that goes if two compounds have one head."""
GOOD_SCORE = 0.35
"""From this score on a candidate counts fully as a term; below it, a clue counts for less."""
LEAST_SCORE = 0.12
"""Of the better of two terms that are compared by their words alone."""
LEAST_REPLACEMENTS = 2
ROOT_LETTERS = 4
_NOT_WORDS = Shape.UPPER | Shape.MIXED | Shape.SYMBOL | Shape.SHORT | Shape.DIGIT


def stated(state: State) -> list[Clue]:
    """Find "X, also called Y", "X, or Y," and "X (Y)"."""
    if not state.terms.listed.any() or not state.language.cues.synonym:
        return []
    text = _Text(state)
    return [*text.named(), *text.apposed()]


class _Text:
    def __init__(self, state: State) -> None:
        self._state, self._corpus = state, state.corpus
        corpus, terms = state.corpus, state.terms
        found = np.flatnonzero(terms.listed[terms.occurrence_terms])
        starts, lengths = terms.occurrence_starts[found], terms.occurrence_lengths[found]
        rows = terms.occurrence_terms[found]
        # Of the phrases that end or start at a token, the whole is meant unless it is poor.
        merits = np.minimum(terms.priors[rows], GOOD_SCORE) + 0.06 * lengths
        merits -= (
            0.3 * (corpus.links(starts, lengths) < lengths) * (terms.priors[rows] < GOOD_SCORE)
        )
        self._starts, self._ends, self._rows = starts, starts + lengths, rows
        order = np.argsort(np.round(merits * 1000).astype(np.int16), kind="stable")
        self._ending, self._starting = np.full((2, len(corpus) + 1), -1, np.int32)
        self._ending[self._ends[order] - 1] = self._starting[starts[order]] = order
        self._quotes = phrases.words_like(
            corpus, ('"', "“", "”", "'", "‘", "’", "``", "''", "*", "「", "」")
        )

    def _past(self, tokens: Ints, direction: int, by_word: Mask) -> Ints:
        for _ in range(3):
            tokens = np.where(
                word_at(self._corpus, by_word, tokens, 0),
                step(self._corpus, tokens, direction),
                tokens,
            )
        return tokens

    def _is(self, tokens: Ints, *forms: str) -> Mask:
        found: Mask = word_at(self._corpus, phrases.words_like(self._corpus, forms), tokens, 0)
        return found

    def _among(self, tokens: Ints, *categories: Category) -> Mask:
        found: Mask = word_at(self._corpus, among(self._corpus.categories, *categories), tokens, 0)
        return found

    def _after(self, tokens: Ints) -> Ints:
        """Return the occurrence that follows each token, past any article or quotation mark."""
        articles = self._quotes | (self._corpus.categories == Category.DETERMINER)
        return self._starting[self._past(step(self._corpus, tokens, 1), 1, articles)]

    def _beyond(self, occurrences: Ints) -> Ints:
        return self._past(step(self._corpus, self._ends[occurrences] - 1, 1), 1, self._quotes)

    def named(self) -> Iterator[Clue]:
        corpus = self._corpus
        fillers = self._quotes | phrases.words_like(
            corpus, self._state.language.cues.synonym_fillers
        )
        for cue in self._state.language.cues.synonym:
            spelt = flags(len(corpus.counts), np.array(corpus.words_spelt(cue[0]), int))
            firsts = np.flatnonzero(spelt[corpus.words])
            lasts = phrases.cue_ends(corpus, [cue], firsts, 1)
            firsts, lasts = firsts[lasts != NOWHERE], lasts[lasts != NOWHERE]
            ones = self._ending[
                self._past(self._past(step(corpus, firsts, -1), -1, fillers), -1, fillers)
            ]
            yield from self._clues(
                ones, self._after(lasts), NAMED, f"the text says “{' '.join(cue)}”"
            )

    def apposed(self) -> Iterator[Clue]:
        corpus = self._corpus
        marks = np.flatnonzero(phrases.words_like(corpus, ("(", "（", ","))[corpus.words])
        bracket, following = ~self._is(marks, ","), step(corpus, marks, 1)
        either = self._is(following, *self._state.language.cues.alternatives)
        marks, bracket, either, following = (
            a[bracket | either] for a in (marks, bracket, either, following)
        )
        ones = self._ending[self._past(step(corpus, marks, -1), -1, self._quotes)]
        others = self._after(np.where(either, following, marks))
        beyond = self._beyond(others)
        closed = np.where(bracket, self._is(beyond, ")", "）"), self._is(beyond, ","))
        # In "A, B, or C," the last two are items of a list.
        ahead = step(corpus, self._starts[ones], -1)
        for _ in range(3):
            ahead = np.where(self._among(ahead, *phrases.IN_PHRASE), step(corpus, ahead, -1), ahead)
        closed &= bracket | ~self._is(ahead, ",")
        for kept, chance, reason in (
            (closed & either, SET_OFF, "the text gives one as an alternative name"),
            (closed & ~either, BRACKETED, "the text gives one in brackets after the other"),
        ):
            yield from self._clues(ones[kept], others[kept], chance, reason)

    def _clues(self, ones: Ints, others: Ints, chance: float, reason: str) -> Iterator[Clue]:
        corpus, terms = self._corpus, self._state.terms
        kept = (ones >= 0) & (others >= 0) & (self._rows[ones] != self._rows[others])
        kept &= ~corpus.boilerplate[self._starts[ones]]
        ones, others = ones[kept], others[kept]
        rows = self._rows[ones], self._rows[others]
        heads = [corpus.head_words(*terms.spans(side)) for side in rows]
        compounds = [terms.lengths[side] > 1 for side in rows]
        chances = chance * _worth(self._state, *rows) * self._doubts(ones, others)
        same_head = corpus.stem_numbers[heads[0]] == corpus.stem_numbers[heads[1]]
        chances += chances * (1 - chances) * SAME_HEAD * (same_head & compounds[0] & compounds[1])
        for side, head, compound in zip(rows, heads, compounds, strict=True):
            # Abbreviations are linked without a verdict, and code in brackets is an example.
            plain = compound | (corpus.shapes[head] & _NOT_WORDS == 0)
            chances *= plain | ((chance == NAMED) & (terms.long_forms[side] == 0))
        starts = self._starts[ones]
        columns = (
            terms.keys[rows[0]],
            terms.keys[rows[1]],
            chances,
            starts,
            self._ends[others] - starts,
        )
        for one, other, weight, *span in zip(
            *(c[chances > 0].tolist() for c in columns), strict=True
        ):
            yield Clue(one, other, weight, reason, (span[0], span[1]))

    def _doubts(self, ones: Ints, others: Ints) -> Floats:
        """Return how much of a clue is left by the signs that other words are meant."""
        corpus, terms = self._corpus, self._state.terms
        beside = step(corpus, self._starts[ones], -1)
        before = phrases.skip(corpus, beside, -1, phrases.IN_PHRASE)
        owned = self._among(before, Category.LINK, Category.PREPOSITION)
        owned &= self._among(step(corpus, before, -1), *NOUNS)
        lasts = corpus.words[self._ends[ones] - 1], corpus.words[self._ends[others] - 1]
        edges = [
            corpus.token_stems[[self._starts[side], self._ends[side] - 1]]
            for side in (ones, others)
        ]
        alone = (terms.lengths[self._rows[ones]] == 1) | (terms.lengths[self._rows[others]] == 1)
        going_on = (*NOUNS, Category.ADJECTIVE, Category.LINK, Category.CODE)
        signs = (
            (owned, 0.6),  # "the top of the oven, also called the deck"
            (
                self._is(beside, *self._state.language.cues.demonstratives),
                0.3,
            ),  # "this part, also called"
            (self._among(beside, *NOUNS, Category.ADJECTIVE), 0.7),
            (self._among(self._beyond(others), *going_on), 0.5),
            (corpus.plural[lasts[0]] != corpus.plural[lasts[1]], 0.7),
            (alone & (edges[0] == edges[1]).any(axis=0), 0.6),  # "blood" and "blood sugar"
        )
        left: Floats = np.prod([np.where(sign, share, 1) for sign, share in signs], axis=0)
        return left


def _worth(state: State, ones: Ints, others: Ints) -> Floats:
    """Return how far a clue counts, by how much the two phrases are like terms."""
    scores = np.minimum(
        np.stack([state.terms.priors[ones], state.terms.priors[others]]) / GOOD_SCORE, 1
    )
    worth: Floats = 0.3 + 0.4 * scores.max(axis=0, initial=0) + 0.3 * scores.min(axis=0, initial=1)
    return worth


def rearranged(state: State) -> list[Clue]:
    """Find "rate of change" beside "change rate", and "bacterial cell" beside "bacteria cell"."""
    corpus, terms = state.corpus, state.terms
    rows = np.flatnonzero(
        terms.listed & (terms.lengths > 1) & (terms.counts > 1) & (terms.priors > LEAST_SCORE / 3)
    )
    endings = sorted(state.language.cues.derivations, key=len, reverse=True)
    stems, categories = list(corpus.stems), corpus.categories.tolist()
    families = defaultdict(list)
    for row, start, length in zip(
        rows.tolist(), *(a.tolist() for a in terms.spans(rows)), strict=True
    ):
        words = corpus.words[start : start + length].tolist()
        kinds = [categories[word] for word in words]
        if Category.PREPOSITION in kinds or kinds.count(Category.LINK) > 1:
            continue
        if linked := Category.LINK in kinds:
            cut = kinds.index(Category.LINK)
            words = (
                words[:cut] + words[cut + 1 :]
                if corpus.head_first or not corpus.separator
                else words[cut + 1 :] + words[:cut]
            )
        own = [stems[word] for word in words]
        head = own.pop(0 if corpus.head_first else -1)
        families[head, *(_root(stem, endings) for stem in own)].append((row, linked, own))
    found = [
        (one[0], other[0], one[2] == other[2])
        for family in families.values()
        for one, other in combinations(family, 2)
        if one[1] != other[1] or one[2] != other[2]
    ]
    ones, others, permuted = np.array(found, int).reshape(-1, 3).T
    chances = np.where(permuted, PERMUTED, DERIVED) * _worth(state, ones, others)
    # A phrase that is seen often is less likely a chance of grammar.
    chances *= 1 - 0.5 / np.minimum(terms.counts[ones], terms.counts[others])
    reasons = (
        "one has a word derived from the other's",
        "they have the same words in another order",
    )
    kept = np.maximum(terms.priors[ones], terms.priors[others]) >= LEAST_SCORE
    columns = terms.keys[ones], terms.keys[others], chances, permuted
    return [
        Clue(a, b, chance, reasons[same])
        for a, b, chance, same in zip(*(c[kept].tolist() for c in columns), strict=True)
    ]


def _root(stem: str, endings: list[str]) -> str:
    ending = next(
        (e for e in endings if stem.endswith(e) and len(stem) - len(e) >= ROOT_LETTERS), ""
    )
    return stem.removesuffix(ending)


def replaced(before: State, after: State) -> list[Clue]:
    """Find terms that stand, after the documents have changed, just where another term stood."""
    (old_frames, old_keys, _), (frames, keys, spans) = (
        _frames(before, after),
        _frames(after, before),
    )
    order = np.argsort(old_frames)
    places = find(old_frames[order], frames)
    gone = old_keys[order][places[places >= 0]]
    pairs = list(zip(gone.tolist(), keys[places >= 0].tolist(), strict=True))
    counts = Counter(pair for pair in pairs if pair[0] != pair[1])
    examples = dict(zip(pairs, map(tuple, spans[places >= 0].tolist()), strict=True))
    clues = []
    for (old, new), count in counts.items():
        [was], [row] = before.terms.rows([old]), after.terms.rows([old])
        lost = int(before.terms.counts[was]) - (int(after.terms.counts[row]) if row >= 0 else 0)
        if count >= LEAST_REPLACEMENTS and lost > 0:
            reason = f"one has replaced the other in {count:,} places"
            chance = REPLACED * min(count / lost, 1) ** 0.3
            clues.append(
                Clue(new, old, chance, reason, examples[old, new], before.texts(np.array([was]))[0])
            )
    return clues


def _frames(state: State, other: State) -> tuple[Ints, Ints, Ints]:
    """Return the three words on each side of every good term in the documents that only one has."""
    corpus, terms = state.corpus, state.terms
    changed = ~np.isin(np.array(corpus.digests), np.array(other.corpus.digests))
    found = terms.occurrences(
        np.flatnonzero((terms.cycles > 0) | (terms.listed & (terms.priors >= LEAST_SCORE)))
    )
    found = found[changed[corpus.document_of(terms.occurrence_starts[found])]]
    found = found[outermost_spans(terms.occurrence_starts[found], terms.occurrence_lengths[found])]
    starts, lengths = terms.occurrence_starts[found], terms.occurrence_lengths[found]
    around = (
        starts - 3,
        starts - 2,
        starts - 1,
        starts + lengths,
        starts + lengths + 1,
        starts + lengths + 2,
    )
    frames = combine(
        *(corpus.stem_hashes[corpus.words.take(tokens, mode="clip")] for tokens in around)
    )
    alike = group(frames)
    unique = alike.sizes[alike.numbers] == 1
    return (
        frames[unique],
        terms.keys[terms.occurrence_terms[found[unique]]],
        np.stack([starts, lengths], 1)[unique],
    )
