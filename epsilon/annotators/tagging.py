"""The annotator that cuts documents into sentences and tagged tokens."""

from collections.abc import Sequence
from functools import partial

from epsilon.annotators.base import Annotator
from epsilon.language import Language, get_language
from epsilon.text.document import Document
from epsilon.text.tokens import Tokens


def tagger(language: Language, adapted: bytes | None = None) -> Annotator[Tokens]:
    return Annotator(
        activity="Tagging",
        method=language.tagger_id,
        annotate=partial(_tag, language.code, adapted),
    )


def _tag(code: str, adapted: bytes | None, documents: Sequence[Document]) -> Tokens:
    return get_language(code).tag(documents, adapted).marked(documents)
