"""Sentences, tokens, tags, lemmas and general-language frequencies, language by language."""

from importlib import import_module

from epsilon.errors import EpsilonError
from epsilon.language.base import Analysis, Language

__all__ = ["Analysis", "Language", "get_language"]

MODULES = {"en": "english"}


def get_language(code: str) -> Language:
    """Return a language by its ISO 639 code. Nothing heavy is loaded until it is used."""
    if code in MODULES:
        language: Language = import_module(f"{__name__}.{MODULES[code]}").LANGUAGE
        return language
    raise EpsilonError(f"There is no language {code!r}.", f"Choose from {', '.join(MODULES)}.")
