"""The annotator that cuts documents into sentences and tagged tokens."""

from collections.abc import Iterator, Sequence
from functools import partial

from epsilon.annotators.base import Annotator
from epsilon.language import Language, get_language
from epsilon.text.document import Document
from epsilon.text.tokens import Tokens

BATCH_CHARACTERS = 6_000_000
"""Large enough that few words are met anew in each batch, small enough to share among cores."""


def tagger(
    language: Language, adapted: bytes | None = None
) -> Annotator[Sequence[Document], Tokens]:
    return Annotator(
        activity="Tagging",
        method=language.tagger_id,
        batches=_batches,
        annotate=partial(_tag, language.code, adapted),
    )


def _tag(code: str, adapted: bytes | None, documents: Sequence[Document]) -> Tokens:
    return get_language(code).tag(documents, adapted).marked(documents)


def _batches(documents: Sequence[Document]) -> Iterator[Sequence[Document]]:
    first = size = 0
    for number, document in enumerate(documents, 1):
        size += len(document.text)
        if size >= BATCH_CHARACTERS or number == len(documents):
            yield documents[first:number]
            first, size = number, 0
