"""The words by which a text says how its terms are related."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from epsilon.language.word_lists import WordLists

Phrases = tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class Cues:
    example: Phrases = ()
    """What leads from a kind to its examples: "such as"."""
    synonym: Phrases = ()
    """What leads from a term to its other name: "also called"."""
    synonym_fillers: tuple[str, ...] = ()
    """What may stand between the term and such a cue: ", which is sometimes"."""
    alternatives: tuple[str, ...] = ()
    """The words for "or"."""
    demonstratives: tuple[str, ...] = ()
    derivations: tuple[str, ...] = ()
    """Endings in which a noun and its adjective differ: "bacteri-a", "bacteri-al"."""
    before: Mapping[str, Phrases] = field(default_factory=dict, hash=False)
    """By group, what stands before a term where it is introduced: "called"."""
    after: Mapping[str, Phrases] = field(default_factory=dict, hash=False)
    """By group, what leads from a term to its definition: "is a"."""
    passages: Mapping[str, Phrases] = field(default_factory=dict, hash=False)
    """By group, what ties a sentence to those around it: "however", "this"."""

    @staticmethod
    def of(code: str) -> "Cues":
        lists = WordLists(code, "cues")
        words = ("synonym_fillers", "alternatives", "demonstratives", "derivations")
        groups = (WordLists(code, table) for table in ("before_term", "after_term", "passages"))
        before, after, passages = ({name: some.rows(name) for name in some} for some in groups)
        return Cues(
            example=lists.rows("example"),
            synonym=lists.rows("synonym"),
            **{name: tuple(lists.in_order(name)) for name in words},
            before=before,
            after=after,
            passages=passages,
        )
