"""How each word of the corpus behaves, pooled over its inflections."""

import re

import numpy as np

from epsilon.language.base import Language
from epsilon.text.arrays import count_pairs, find, group, owners, totals
from epsilon.text.category import CONTENT, NOUNS, Category, among
from epsilon.text.corpus import Corpus
from epsilon.text.hashing import hash_strings
from epsilon.text.shapes import Shape
from epsilon.text.types import Floats, Ints, Mask

RAREST = 1e-8
"""The general-language frequency given to a word that the reference lacks."""
SMALLEST = 25_000
"""Words. In a shorter text, any word at all would look frequent."""
ROOT_LETTERS = 5
"""Words that start alike are pooled as a rough family: "bribe", "bribery", "bribed"."""
PASSAGE = 400
"""Tokens. A word that names a topic comes back within a passage more often than by chance."""
_DATE = re.compile(r"\d\d?(?:st|nd|rd|th)(?:-\w+)?|(?:1\d|20)?\d0s|(?:1[5-9]|20)\d\d")
MODIFIERS = (*NOUNS, Category.ADJECTIVE, Category.PARTICIPLE, Category.GERUND, Category.CODE)


def vague(corpus: Corpus, language: Language) -> Mask:
    return find(np.sort(hash_strings(sorted(language.vague_words))[0]), corpus.stem_hashes) >= 0


def word_profiles(corpus: Corpus, language: Language) -> dict[str, Floats]:
    """Return measures of every word, each scaled to run from about -1 or 0 to 1."""
    size = len(corpus.counts)
    categories = np.append(corpus.token_categories, np.uint8(Category.PUNCTUATION))
    tokens = np.flatnonzero(~corpus.boilerplate & among(corpus.token_categories, *CONTENT))
    words = corpus.words[tokens]
    stems = corpus.stem_numbers[words]
    opening = corpus.opens_sentence[tokens]
    before = np.where(opening, Category.PUNCTUATION, categories[tokens - 1])
    after = np.where(
        corpus.opens_sentence[tokens + 1], Category.PUNCTUATION, categories[tokens + 1]
    )
    word_counts = totals(words, size)

    def pooled(by_stem: Floats) -> Floats:
        return by_stem[corpus.stem_numbers]

    counts = pooled(totals(stems, size))

    def share(chosen: Mask) -> Floats:
        measured: Floats = pooled(totals(stems[chosen], size)) / (counts + 1)
        return measured

    def share_of_words(chosen: Mask) -> Floats:
        measured: Floats = pooled(totals(corpus.stem_numbers, size, word_counts * chosen)) / (
            counts + 0.5
        )
        return measured

    original_words = np.count_nonzero(
        ~corpus.boilerplate & (categories[:-1] != Category.PUNCTUATION)
    )
    general = np.log10(np.maximum(corpus.frequencies, RAREST))
    # Half an occurrence is taken off, since a word seen once is rarer than it looks.
    own = np.log10(np.maximum(counts - 0.5, 0.25) / max(original_words, SMALLEST))
    capital = (corpus.shapes[words] & Shape.CAPITAL) > 0
    inside = pooled(totals(stems[~opening], size))
    roots = group(hash_strings([stem[:ROOT_LETTERS] for stem in corpus.stems])[0]).numbers
    root = np.log10(np.bincount(roots, corpus.counts)[roots] / max(corpus.word_total, SMALLEST))
    root_general = np.bincount(
        roots, corpus.frequencies * (corpus.stem_numbers == np.arange(size))
    )[roots]
    profiles = {
        "general": (general + 5) / 2,
        "common": np.clip(general + 4, 0, 2),
        "unknown": corpus.frequencies == 0,
        "count": np.minimum(np.log1p(counts), 7) / 4,
        "share": (own + 3.5) / 1.5,
        "specific": np.clip(own - general, -1, 4) / 2,
        "unspecific": np.clip(1 - own + general, 0, 2),
        "root_share": (root + 3.5) / 1.5,
        "root_specific": np.clip(root - np.log10(root_general + RAREST), -1, 4) / 2,
        "vague": vague(corpus, language),
        "topical": pooled(_topicality(corpus, stems, tokens)),
        "before_link": share(after == Category.LINK),
        "before_preposition": share(among(after, Category.PREPOSITION, Category.OTHER)),
        "before_noun": share(among(after, *NOUNS)),
        "before_number": share(after == Category.NUMBER),
        "after_determiner": share(before == Category.DETERMINER),
        "after_modifier": share(among(before, *MODIFIERS)),
        "after_noun": share(among(before, *NOUNS)),
        "after_link": share(before == Category.LINK),
        "after_number": share(before == Category.NUMBER),
        "predicative": share(among(before, Category.OTHER, Category.ADVERB)),
        "noun": share_of_words(among(corpus.categories, *NOUNS)),
        "verb": share_of_words(among(corpus.categories, Category.VERB, Category.PARTICIPLE)),
        "plural": share_of_words(corpus.plural),
        "capital": pooled(totals(stems[capital & ~opening], size)) / (inside + 0.3),
        "proper": share_of_words(corpus.categories == Category.NAME),
        "date": np.array(
            [form[0].isdigit() and bool(_DATE.fullmatch(form)) for form in corpus.forms]
        ),
        "in_code": _in_code(corpus, word_counts) / (counts + 1),
        "letters": np.minimum(np.fromiter(map(len, corpus.stems), np.int32, size), 14) / 7 - 1,
    }
    return {name: values.astype(np.float32) for name, values in profiles.items()}


def _in_code(corpus: Corpus, counts: Floats) -> Floats:
    """Return how often each word is also written as code, as the names in an example are."""
    is_code = corpus.categories == Category.CODE
    spellings = group(hash_strings([stem.lower() for stem in corpus.stems])[0]).numbers
    in_code: Floats = totals(spellings, len(counts), counts * is_code)[spellings]
    return np.where(is_code, 0, np.minimum(in_code, 2 * corpus.stem_counts))


def _topicality(corpus: Corpus, stems: Ints, tokens: Ints) -> Floats:
    """Return how far each stem keeps to fewer passages than an even spread would."""
    edges, size = corpus.passages(PASSAGE), len(corpus.counts)
    passages = len(edges)
    seen = totals(count_pairs(stems, owners(edges)[tokens])[0], size)
    expected = passages * (1 - np.exp(-totals(stems, size) / passages))
    topicality: Floats = np.log((expected + 1) / (seen + 1)) * 2
    return topicality
