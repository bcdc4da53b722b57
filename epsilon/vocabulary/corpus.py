"""From tagged tokens to the corpus at the root of a tree of versions."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from epsilon.language.base import Analysis, Language
from epsilon.text.arrays import group
from epsilon.text.category import VERBS, among
from epsilon.text.corpus import Corpus
from epsilon.text.hashing import hash_strings, verb_keys
from epsilon.text.shapes import shapes_of
from epsilon.text.tokens import Tokens
from epsilon.text.types import Ints
from epsilon.vocabulary.lookalikes import tell_apart


def build_corpus(
    tokens: Tokens,
    language: Language,
    revise: Callable[[Tokens, Analysis], Analysis] = lambda tokens, analysis: analysis,
) -> Corpus:
    """Make the decisions that need the whole corpus. It has no paths or digests yet."""
    counts = np.bincount(tokens.words, minlength=len(tokens.forms))
    analysis = language.analyse(tokens.forms, tokens.tags, counts)
    tokens, analysis = tell_apart(tokens, analysis, language)
    counts = np.bincount(tokens.words, minlength=len(tokens.forms)).astype(np.int32)
    return Corpus(
        **word_columns(language, tokens.forms, tokens.tags, counts, revise(tokens, analysis)),
        phrase_stems={},
        words=tokens.words,
        starts=tokens.starts,
        widths=tokens.ends - tokens.starts,
        gaps=tokens.starts != np.roll(tokens.ends, 1),
        marks=tokens.marks if len(tokens.marks) else np.zeros(len(tokens.words), np.uint8),
        sentences=tokens.sentences,
        documents=tokens.documents,
    )


def word_columns(
    language: Language, forms: list[str], tags: Sequence[str], counts: Ints, analysis: Analysis
) -> dict[str, Any]:
    """Return all that a corpus holds of its words, from the little that the record keeps."""
    tagset = sorted(set(tags))
    tag_numbers = {name: number for number, name in enumerate(tagset)}
    verbs = np.flatnonzero(among(analysis.categories, *VERBS))
    lemma_keys = np.zeros(len(counts), np.uint64)
    lemma_keys[verbs] = verb_keys([analysis.lemmas[word] for word in verbs.tolist()])
    form_hashes = hash_strings(forms)[0]
    return {
        "head_first": language.head_first,
        "separator": language.separator,
        "tagset": tagset,
        "forms": forms,
        "tags": np.array([tag_numbers[name] for name in tags], np.int16),
        "lemmas": analysis.lemmas,
        "categories": analysis.categories,
        "plural": analysis.plural,
        "agreement": analysis.agreement,
        "frequencies": analysis.frequencies,
        "counts": counts,
        "shapes": shapes_of(forms),
        "foreign": np.isin(form_hashes, hash_strings(sorted(language.foreign_words))[0]),
        "form_hashes": form_hashes,
        "form_order": np.argsort(form_hashes).astype(np.int32),
        "verb_keys": lemma_keys,
        **stem_columns(analysis.stems),
    }


def stem_columns(stems: list[str]) -> dict[str, Any]:
    hashes, shifts = hash_strings(stems)
    alike = group(hashes)
    return {
        "stems": stems,
        "stem_hashes": hashes,
        "stem_shifts": shifts,
        "stem_numbers": alike.firsts.astype(np.int32)[alike.numbers],
    }
