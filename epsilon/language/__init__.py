"""Sentences, tokens, tags, lemmas and general-language frequencies, language by language."""

import re
from importlib import import_module

from epsilon.errors import EpsilonError
from epsilon.language.base import Analysis, Language

__all__ = ["Analysis", "Language", "get_language"]

MODULES = {"en": "english", "es": "spanish", "ja": "japanese"}


def get_language(code: str) -> Language:
    """Return a language by its ISO 639 code. Nothing heavy is loaded until it is used."""
    if code in MODULES:
        language: Language = import_module(f"{__name__}.{MODULES[code]}").LANGUAGE
        return language
    if re.fullmatch("[a-z]{2,3}", code):
        from epsilon.language.generic import generic

        return generic(code)
    raise EpsilonError(
        f"There is no language {code!r}.",
        f"Choose from {', '.join(MODULES)}, or give another ISO 639 code for tagged CoNLL-U files.",
    )
