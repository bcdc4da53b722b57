"""The tagged corpus: the tokens that every pseudo-text is laid over."""

from collections.abc import Mapping, Sequence
from functools import cached_property, reduce

import numpy as np

from epsilon.text.arrays import find, flags, group, owners, ranges, ranks_in_runs
from epsilon.text.category import Category
from epsilon.text.columns import Columns
from epsilon.text.hashing import combine, hash_strings, scramble
from epsilon.text.shapes import Shape
from epsilon.text.tokens import Tokens
from epsilon.text.types import Floats, Ints, Keys, Mask

FOREIGN_SHARE = 0.08
"""Of a sentence's tokens. Fewer foreign words than this are a quoted name or title."""
BOILERPLATE_RUN = 10
"""A run of this many tokens that comes again was pasted, not written twice."""


class Corpus(Columns):
    head_first: bool
    separator: str
    tagset: Sequence[str]

    # One item per document.
    paths: Sequence[str]
    digests: Sequence[str]

    # One item per word; `Analysis` describes most of them.
    forms: Sequence[str]
    tags: Ints
    lemmas: Sequence[str]
    stems: Sequence[str]
    categories: Ints
    plural: Mask
    agreement: Ints
    frequencies: Floats
    counts: Ints
    shapes: Ints
    """The `Shape` bits of the form."""
    foreign: Mask
    """Whether it is one of the language's `foreign_words`."""
    stem_hashes: Keys
    stem_shifts: Keys
    stem_numbers: Ints
    """Equal for words of one stem, and below the number of words."""
    form_hashes: Keys
    form_order: Ints
    """The words in ascending order of `form_hashes`."""
    verb_keys: Keys
    """The key of a verb's lemma, apart from that of any noun."""

    phrase_stems: Mapping[str, str]
    """The phrases that the specialist joined or parted, by their forms with tabs between."""

    # One item per token.
    words: Ints
    starts: Ints
    widths: Ints
    gaps: Mask
    """Whether anything stands between the token and the one before."""
    marks: Ints
    """A bit for each `Mark` of the markup that it lies in."""

    # The first token of each, then the number of tokens.
    sentences: Ints
    documents: Ints

    def __len__(self) -> int:
        return int(self.documents[-1])

    def tokens(self) -> Tokens:
        tags = [self.tagset[tag] for tag in self.tags.tolist()]
        ends = self.starts + self.widths
        return Tokens(
            [*self.forms],
            tags,
            self.words,
            self.starts,
            ends,
            self.sentences,
            self.documents,
            self.marks,
        )

    def words_spelt(self, form: str) -> list[int]:
        """Return the words that have exactly this form, one for each of its tags."""
        return self.words_of_forms([form])[0]

    def words_of_forms(self, forms: Sequence[str]) -> list[list[int]]:
        wanted, _ = hash_strings(forms)
        lows = self._sorted_forms.searchsorted(wanted).tolist()
        highs = self._sorted_forms.searchsorted(wanted, "right").tolist()
        spans = zip(lows, highs, strict=True)
        return [
            sorted(self.form_order[low:high].tolist()) if low < high else [] for low, high in spans
        ]

    @cached_property
    def _sorted_forms(self) -> Keys:
        return self.form_hashes[self.form_order]

    @cached_property
    def token_categories(self) -> Ints:
        return self.categories[self.words]

    @cached_property
    def token_stems(self) -> Ints:
        return self.stem_numbers[self.words]

    @cached_property
    def token_sentences(self) -> Ints:
        return owners(self.sentences)

    @cached_property
    def opens_sentence(self) -> Mask:
        """Per token, and for the place after the last."""
        return flags(len(self) + 1, self.sentences)

    @cached_property
    def word_total(self) -> int:
        """The number of tokens that are not punctuation."""
        return max(int(self.counts[self.categories != Category.PUNCTUATION].sum()), 1)

    @cached_property
    def stem_counts(self) -> Ints:
        """Per word, how often its stem occurs."""
        return np.bincount(self.stem_numbers, self.counts).astype(np.int64)[self.stem_numbers]

    @cached_property
    def verb_counts(self) -> Ints:
        """Per word, how often any form of its verb occurs; 0 for other words."""
        verbs = group(self.verb_keys).numbers
        return np.bincount(verbs, self.counts * (self.verb_keys > 0)).astype(np.int64)[verbs]

    def first_sayings(self, sentences: Ints) -> Ints:
        """Return those of some ascending sentences that repeat no earlier one word for word.

        `boilerplate` is too eager for counting frames: it drops sentences of one pattern too.
        """
        firsts = self.sentences[sentences]
        lengths = self.sentences[sentences + 1] - firsts
        places = scramble(np.arange(lengths.max(initial=0))) | np.uint64(1)
        values = scramble(self.form_hashes)[self.words[ranges(firsts, lengths)]]
        values *= places[ranges(np.zeros(len(lengths), int), lengths)]
        sums = np.add.reduceat(values, np.cumsum(lengths) - lengths)
        distinct: Ints = sentences[np.sort(group(sums).firsts)]
        return distinct

    @cached_property
    def boilerplate(self) -> Mask:
        """Per token, whether it is in a repeat of an earlier sentence or long passage.

        A sentence in another language counts as boilerplate too.
        Numbers all count as one word, so that "Page 2 of 9" repeats "Page 1 of 9".
        """
        numeric = self.categories == Category.NUMBER
        values = scramble(self.stem_hashes * ~numeric)[self.words]
        # Each word is mixed with the next in its sentence, so that sums depend on word order.
        values[:-1] *= (values[1:] >> np.uint64(7)) * ~self.opens_sentence[1:-1] | np.uint64(1)
        sums = np.zeros(len(self) + 1, np.uint64)
        np.cumsum(values, out=sums[1:])
        sentences = group(np.diff(sums[self.sentences]))
        lengths = np.diff(self.sentences)
        foreign = np.add.reduceat(self.foreign[self.words], self.sentences[:-1], dtype=np.int32)
        native = (foreign < 2) | (foreign < FOREIGN_SHARE * lengths)
        original = np.repeat(flags(len(lengths), sentences.firsts) & native, lengths)
        # A quarter of the runs, chosen by their words, find a pasted passage as well as all would.
        runs = sums[BOILERPLATE_RUN:] - sums[:-BOILERPLATE_RUN]
        starts = np.flatnonzero((runs < np.uint64(1 << 62)) & original[: len(runs)])
        copies = starts[~flags(len(starts), group(runs[starts]).firsts)]
        original[ranges(copies, np.full(len(copies), BOILERPLATE_RUN))] = False
        return ~original

    @cached_property
    def _phrase_keys(self) -> tuple[Keys, Keys]:
        """The `spellings` of `phrase_stems` in ascending order, and the key of each."""
        forms = (hash_strings(phrase.split("\t"))[0][:, None] for phrase in self.phrase_stems)
        spellings = np.concatenate([reduce(combine, hashes) for hashes in forms])
        order = np.argsort(spellings)
        return spellings[order], hash_strings(list(self.phrase_stems.values()))[0][order]

    def keys(self, starts: Ints, lengths: Ints) -> Keys:
        """Return the key that each span shares with the other spellings of its term."""
        keys = self.stem_keys(starts, lengths)
        if self.phrase_stems:
            spellings, own = self._phrase_keys
            places = find(spellings, self.spellings(starts, lengths))
            keys[places >= 0] = own[places[places >= 0]]
        return keys

    def stem_keys(self, starts: Ints, lengths: Ints) -> Keys:
        """Return the hash of each span's stems, run together."""
        keys = self.stem_hashes[self.words[starts]]
        longer = np.flatnonzero(lengths > 1)
        for offset in range(1, int(lengths.max(initial=0))):
            words = self.words[starts[longer] + offset]
            keys[longer] = keys[longer] * self.stem_shifts[words] + self.stem_hashes[words]
            longer = longer[lengths[longer] > offset + 1]
        return keys

    def term_keys(self, starts: Ints, lengths: Ints) -> Keys:
        """Return `keys`, but with a lone verb under its lemma."""
        keys = self.keys(starts, lengths)
        verbs = np.flatnonzero((lengths == 1) & (self.token_categories[starts] == Category.VERB))
        keys[verbs] = self.verb_keys[self.words[starts[verbs]]]
        return keys

    def spellings(self, starts: Ints, lengths: Ints) -> Keys:
        """Return the hash of each span's exact forms."""
        forms = self.form_hashes
        keys = forms[self.words[starts]]
        longer = np.flatnonzero(lengths > 1)
        for offset in range(1, int(lengths.max(initial=0))):
            keys[longer] = combine(keys[longer], forms[self.words[starts[longer] + offset]])
            longer = longer[lengths[longer] > offset + 1]
        return keys

    def links(self, starts: Ints, lengths: Ints) -> Ints:
        """Return the offset of each span's first preposition, or its length if it has none."""
        links = lengths.astype(np.int32)
        for offset in range(int(lengths.max(initial=0)) - 2, 0, -1):
            longer = np.flatnonzero(lengths > offset + 1)
            found = self.categories[self.words[starts[longer] + offset]]
            links[longer[(found == Category.LINK) | (found == Category.PREPOSITION)]] = offset
        return links

    def heads(self, starts: Ints, lengths: Ints) -> Ints:
        """Return the token that heads each span: "rate" in "error rate" and "rate of change"."""
        if self.head_first:
            return starts
        heads: Ints = starts + (self.links(starts, lengths) if self.separator else lengths) - 1
        heads -= (self.categories[self.words[heads]] == Category.NUMBER) & (heads > starts)
        return heads

    def head_words(self, starts: Ints, lengths: Ints) -> Ints:
        return self.words[self.heads(starts, lengths)]

    def modifier_words(self, starts: Ints, lengths: Ints) -> Ints:
        """Return the word of each span that is furthest from its head."""
        words: Ints = self.words[starts + (lengths - 1) * self.head_first]
        return words

    def text(self, start: int, stop: int, gap: str = " ") -> str:
        """Return tokens as they were written, on one line."""
        return self.texts(np.array([start]), np.array([stop - start]), gap)[0]

    def texts(self, starts: Ints, lengths: Ints, gap: str = " ") -> list[str]:
        """Return each span as it was written, on one line."""
        tokens = ranges(starts, lengths)
        words = self.words[tokens].tolist()
        # For many words, a list is quicker to index than strings that are still packed.
        forms = map(
            (self.forms if 10 * len(words) < len(self.forms) else [*self.forms]).__getitem__, words
        )
        ends = np.cumsum(lengths, dtype=np.int64)
        spaced = self.spaced(tokens)
        spaced[(ends - lengths)[lengths > 0]] = False
        pieces = [gap + f if space else f for f, space in zip(forms, spaced.tolist(), strict=True)]
        spans = zip((ends - lengths).tolist(), ends.tolist(), strict=True)
        return ["".join(pieces[low:high]) for low, high in spans]

    def spaced(self, tokens: Ints) -> Mask:
        """Return whether a space stands before each token."""
        spaced = self.gaps[tokens]
        if not self.separator:
            # Here a gap is a wrapped line, unless it parts two words in Latin letters.
            latin = (self.shapes[self.words[[tokens - 1, tokens]]] & Shape.ASCII) > 0
            spaced &= latin.all(axis=0)
        return spaced

    def sentence_of(self, token: int) -> tuple[int, int]:
        number = int(np.searchsorted(self.sentences, token, "right"))
        return int(self.sentences[number - 1]), int(self.sentences[number])

    def document_of(self, tokens: Ints) -> Ints:
        return np.searchsorted(self.documents, tokens, "right") - 1

    def places(self, tokens: Ints) -> Keys:
        """Return a hash of each token's place, which no other document has any say in."""
        documents = self.document_of(tokens)
        return combine(self._document_hashes[documents], tokens - self.documents[documents])

    @cached_property
    def _document_hashes(self) -> Keys:
        sums = np.zeros(len(self) + 1, np.uint64)
        np.cumsum(scramble(self.stem_hashes)[self.words], out=sums[1:])
        return np.diff(sums[self.documents])

    def passages(self, size: int) -> Ints:
        """Cut each document into equal passages of about `size` tokens, and return their edges."""
        lengths = np.diff(self.documents).astype(np.int64)
        counts = np.maximum((lengths + size // 2) // size, lengths > 0)
        documents = np.repeat(np.arange(len(counts)), counts)
        offsets = ranks_in_runs(documents) * lengths[documents] // counts[documents]
        return np.append(self.documents[documents] + offsets, len(self))
