"""How each candidate is used: what stands around its occurrences."""

import numpy as np

from epsilon.language.base import Language
from epsilon.language.introductions import Introductions
from epsilon.stages.compound.word_profiles import MODIFIERS
from epsilon.text.arrays import count_pairs, owners, run_starts, totals
from epsilon.text.category import CONTENT, NOUNS, Category, among
from epsilon.text.corpus import Corpus
from epsilon.text.document import Mark
from epsilon.text.phrases import words_like
from epsilon.text.shapes import Shape
from epsilon.text.terms import Terms
from epsilon.text.types import Floats, Ints, Mask
from epsilon.workers import in_threads

SCARCE_BELOW = np.float32(500_000)
"""In a corpus of more words than this, one occurrence is weaker evidence than in a small one."""
MOSTLY = 0.7
"""A phrase that a noun follows so often is likely the start of others: "high blood"."""
SECTION = 3000
"""Tokens: about a chapter's section, or a manual page."""


def usage(
    corpus: Corpus, terms: Terms, language: Language, profiles: dict[str, Floats]
) -> dict[str, Floats]:
    """Return measures of every term, over its occurrences outside repeated passages."""
    size = len(terms)
    starts = terms.occurrence_starts
    ends = starts + terms.occurrence_lengths
    original = ~corpus.boilerplate[starts] & ~corpus.boilerplate[ends - 1]
    starts, ends, rows = starts[original], ends[original], terms.occurrence_terms[original]
    counts = totals(rows, size)
    divisors = np.maximum(counts, 1)

    def share(chosen: Mask) -> Floats:
        measured: Floats = totals(rows[chosen], size) / divisors
        return measured

    def mean(values: Floats) -> Floats:
        measured: Floats = totals(rows, size, values) / divisors
        return measured

    left, right = in_threads(lambda at: _Side(corpus, *at), [(starts - 1, starts), (ends, ends)])
    # The side away from the head is where modifiers go.
    outer, inner = (right, left) if corpus.head_first else (left, right)
    modified = among(outer.categories, *MODIFIERS)
    loosely = modified & (
        (profiles["vague"] > 0)[outer.words]
        | among(outer.categories, Category.GERUND, Category.PARTICIPLE)
    )
    continued = among(inner.categories, *NOUNS, Category.CODE)
    free = ~continued & (loosely | ~modified)
    free_counts = totals(rows[free], size)
    shapes = corpus.shapes[corpus.words[starts]] & corpus.shapes[corpus.words[ends - 1]]
    capitals = (shapes & Shape.CAPITAL) > 0
    bracket = np.array([form in "(（" for form in corpus.forms])
    sentences = corpus.token_sentences[starts]
    passages = totals(count_pairs(rows, owners(corpus.passages(SECTION))[starts])[0], size)
    sides = (outer, "outer", modified), (inner, "inner", continued)
    varieties = in_threads(lambda side: side[0].variety(side[1], rows, counts, side[2]), sides)
    prose = _sentences(corpus, language, profiles)
    introduced = _introduced(Introductions(corpus, language, starts[free], ends[free]))
    proper = corpus.categories == Category.NAME
    return {
        "count": np.minimum(np.log(divisors), 5) / 2,
        "scarce": np.maximum(np.log10(corpus.word_total / divisors / SCARCE_BELOW), 0),
        "spread": np.minimum(np.log(np.maximum(passages, 1)), 5) / 2,
        "once": (counts < 2).astype(np.float32),
        "repeated_passage": 1 - counts / terms.counts,
        "free": share(free),
        "free_count": np.minimum(np.log(free_counts + 0.3), 4) / 2,
        "free_never": (free_counts == 0).astype(np.float32),
        "modified": share(modified & ~loosely),
        "after_noun": share(among(outer.categories, *NOUNS)),
        "continued": share(continued),
        "continued_mostly": (share(continued) > MOSTLY) * np.minimum(np.log(divisors), 2),
        **varieties[0],
        **varieties[1],
        "after_determiner": share(left.categories == Category.DETERMINER),
        "after_link": share(left.categories == Category.LINK),
        "after_preposition": share(left.categories == Category.PREPOSITION),
        "after_number": share(left.categories == Category.NUMBER),
        "after_conjunction": share(left.categories == Category.CONJUNCTION),
        "predicative": share(among(left.categories, Category.OTHER, Category.ADVERB)),
        "before_link": share(right.categories == Category.LINK),
        "before_number": share(right.categories == Category.NUMBER),
        "before_punctuation": share(right.categories == Category.PUNCTUATION),
        "before_modifier": share(among(right.categories, Category.ADJECTIVE, Category.GERUND)),
        "before_bracket": share(bracket[right.words] & right.inside),
        "in_brackets": share(bracket[left.words] & left.inside),
        "opening": share(~left.inside),
        "plural": share(corpus.plural[corpus.words[ends - 1]]),
        "title_case": share(capitals),
        "title_case_in_prose": share(
            capitals & left.inside & (prose["sentence_capitals"] < 0.4)[sentences]
        ),
        **{
            name: np.minimum(np.log1p(totals(rows[free][some], size)), 2)
            for name, some in introduced.items()
        },
        "name_beside_name": share(
            (proper[left.words] & left.inside | proper[right.words] & right.inside) & capitals
        ),
        "name_without_article": share(
            capitals & proper[corpus.words[ends - 1]] & (left.categories != Category.DETERMINER)
        ),
        **{name: mean(values[sentences]) for name, values in prose.items()},
    }


def _introduced(around: Introductions) -> dict[str, Mask]:
    """Tell the occurrences in which the text treats a term as one of its own."""
    return {
        "introduced_defined": around.defined,
        "introduced_called": around.follows("called", "term"),
        "introduced_emphasised": around.marked(Mark.BOLD, Mark.ITALIC, Mark.TERM),
        "introduced_in_heading": around.in_heading,
        "introduced_as_heading": around.in_heading & around.alone,
    }


class _Side:
    """The neighbours on one side of each occurrence."""

    def __init__(self, corpus: Corpus, tokens: Ints, gaps: Ints) -> None:
        self.inside = ~corpus.opens_sentence[gaps]
        self.words = corpus.words.take(tokens, mode="clip")
        self.categories = np.where(self.inside, corpus.categories[self.words], Category.PUNCTUATION)
        self._stems = corpus.stem_numbers

    def variety(self, name: str, rows: Ints, counts: Floats, attached: Mask) -> dict[str, Floats]:
        """Measure how many neighbours a term has, and whether one always extends it."""
        stems = self._stems[self.words] * 2 + attached
        terms, neighbours, together = count_pairs(rows, np.where(self.inside, stems + 2, 0))
        shares = together / counts[terms]
        fixed = np.zeros(len(counts), np.float32)
        edges = np.flatnonzero(run_starts(terms))
        fixed[terms[edges]] = np.maximum.reduceat((together - 1) * (neighbours & 1), edges)
        return {
            f"{name}_variety": np.minimum(totals(terms, len(counts), -shares * np.log(shares)), 4)
            / 2,
            f"{name}_fixed": fixed / np.maximum(counts, 1),
        }


def _sentences(
    corpus: Corpus, language: Language, profiles: dict[str, Floats]
) -> dict[str, Floats]:
    """Measure how much each sentence is like running prose on the corpus's subject."""

    def sums(by_word: Floats) -> Floats:
        return np.add.reduceat(by_word.astype(np.float32)[corpus.words], corpus.sentences[:-1])

    lengths = np.diff(corpus.sentences).astype(np.float32)
    content = among(corpus.categories, *CONTENT)
    signs = among(corpus.categories, Category.PUNCTUATION, Category.NUMBER, Category.CODE)
    grammar = among(corpus.categories, Category.OTHER, Category.DETERMINER, Category.VERB)
    personal = [words[0] for words in language.cues.passages.get("personal", ())]
    contents = sums(content) + 2
    return {
        "sentence_signs": sums(signs) / lengths,
        "sentence_grammar": np.minimum(sums(grammar), 3) / 3,
        "sentence_capitals": sums((corpus.shapes & Shape.CAPITAL) > 0) / lengths,
        "sentence_code": np.minimum(sums(corpus.categories == Category.CODE), 3) / 3,
        "sentence_personal": np.minimum(sums(words_like(corpus, personal)), 2) / 2,
        "sentence_pronouns": np.minimum(sums(corpus.categories == Category.PRONOUN), 2) / 2,
        "sentence_share": sums(profiles["share"] * content) / contents,
        "sentence_specific": sums(profiles["specific"] * content) / contents,
    }
