"""What only the whole corpus can say of its words, which turns tagged tokens into a root."""

from epsilon.language import Language
from epsilon.language.word_lists import lists_identity
from epsilon.text.hashing import hash_identity

REVISION = 4
"""Raise it whenever a change to stems, lemmas, categories or look-alikes can change a result."""


def vocabulary_method(language: Language) -> str:
    lists = lists_identity(language.code)
    return f"vocabulary {REVISION}, word lists {lists}, hash {hash_identity()[:8]}"
