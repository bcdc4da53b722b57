"""Turn a folder of domain text into reviewed terms, semantic classes and a lexicon."""

from typing import TYPE_CHECKING, Any

from epsilon.errors import EpsilonError
from epsilon.settings import Settings

if TYPE_CHECKING:
    from epsilon.api import KnowledgeBase
    from epsilon.api.arguments import Paths
    from epsilon.views.parses import Parses

__all__ = ["EpsilonError", "KnowledgeBase", "Settings", "parse"]


def parse(paths: "Paths" = (), *, text: str | None = None, language: str = "en") -> "Parses":
    """Analyse files, folders or a `text` without any knowledge base."""
    from epsilon.api import KnowledgeBase

    return KnowledgeBase().parse(paths, text=text, knowledge=False, language=language)


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that `epsilon --help` need not wait for numpy and SQLAlchemy.
    if name != "KnowledgeBase":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from epsilon.api import KnowledgeBase

    return KnowledgeBase
