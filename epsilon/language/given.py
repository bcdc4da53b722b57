"""Documents that arrive with their own tokens and tags."""

from collections.abc import Callable, Sequence
from itertools import groupby

import numpy as np

from epsilon.errors import EpsilonError
from epsilon.language.sentences import cap_sentences
from epsilon.text.document import Document, GivenTokens
from epsilon.text.tokens import Tokens, concatenate


def tag_or_take(
    documents: Sequence[Document], tag: Callable[[Sequence[Document]], Tokens]
) -> Tokens:
    """Take the tokens of the documents that have them, and tag the others."""
    parts = []
    for untagged, run in groupby(documents, key=lambda document: document.given is None):
        if untagged:
            parts.append(tag(list(run)))
        else:
            parts += [take(document.text, document.given) for document in run if document.given]
    if not parts:
        return take("", GivenTokens((), (), (), ())).select(np.zeros(0, int))
    return parts[0] if len(parts) == 1 else concatenate(parts)


def refuse_adapted(adapted: bytes | None, language: str) -> None:
    if adapted is not None:
        raise EpsilonError(
            f"An adapted tagger cannot be used for {language}.", "Only en and es can be adapted."
        )


def take(text: str, given: GivenTokens) -> Tokens:
    """Return one document's tokens."""
    numbers: dict[tuple[str, str], int] = {}
    words = [
        numbers.setdefault((" ".join(text[start:end].split()) or "_", tag), len(numbers))
        for start, end, tag in zip(given.starts, given.ends, given.tags, strict=True)
    ]
    return Tokens(
        [form for form, _ in numbers],
        [tag for _, tag in numbers],
        np.array(words, np.int32),
        np.array(given.starts, np.int32),
        np.array(given.ends, np.int32),
        cap_sentences(np.unique([0, *given.sentence_starts, len(words)])),
        np.array([0, len(words)], np.int32),
    )
