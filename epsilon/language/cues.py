"""The words by which a text says how its terms are related."""

from dataclasses import dataclass

from epsilon.language.word_lists import WordLists

Phrases = tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class Cues:
    example: Phrases = ()
    """What leads from a kind to its examples: "such as"."""
    definition: Phrases = ()
    """What leads from a term to its definition: "is a"."""
    synonym: Phrases = ()
    """What leads from a term to its other name: "also called"."""
    synonym_fillers: tuple[str, ...] = ()
    """What may stand between the term and such a cue: ", which is sometimes"."""
    alternatives: tuple[str, ...] = ()
    """The words for "or"."""
    demonstratives: tuple[str, ...] = ()
    derivations: tuple[str, ...] = ()
    """Endings in which a noun and its adjective differ: "bacteri-a", "bacteri-al"."""

    @staticmethod
    def of(code: str) -> "Cues":
        lists = WordLists(code, "cues")
        words = ("synonym_fillers", "alternatives", "demonstratives", "derivations")
        return Cues(
            lists.rows("example"),
            lists.rows("definition"),
            lists.rows("synonym"),
            *(tuple(lists.in_order(name)) for name in words),
        )
