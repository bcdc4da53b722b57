"""What a language supplies, so that no stage has to name one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from epsilon.language.cues import Cues
from epsilon.text.document import Document
from epsilon.text.tokens import Tokens
from epsilon.text.types import Floats, Ints, Mask

if TYPE_CHECKING:
    from epsilon.language.tagger import Tagger


@dataclass(frozen=True)
class Analysis:
    """What the whole corpus says of each word. Every field has one item per word."""

    lemmas: list[str]
    """The dictionary form under the word's tag, folded in case."""
    stems: list[str]
    """What the word adds to a term's key, whatever its tag. Look-alikes are parted later.

    Case, number, hyphens and regional spelling are gone ("Colour-Maps" gives "colormap"), but
    participles keep their endings, and code keeps its case and dashes ("-L"). Stems concatenate:
    those of "T" and "cells" make that of "T-cell". None is empty.
    """
    categories: Ints
    """A `Category` (uint8). A word that is mostly a noun here is one where tagged as a verb."""
    plural: Mask
    agreement: Ints
    """A bit for each gender and number that the word can take (uint8); all bits if any will do."""
    frequencies: Floats
    """The share of general language that the stem's words make up; 0 if unknown (float32)."""


@dataclass(frozen=True)
class Language:
    code: str
    name: str
    encodings: tuple[str, ...]
    """The encodings that files in this language are usually saved in."""
    tag: Callable[[Sequence[Document], bytes | None], Tokens]
    """Cut and tag documents, with an adapted tagger or the shipped one.

    A document's tokens depend on nothing but that document and the tagger.
    """
    analyse: Callable[[Sequence[str], Sequence[str], Ints], Analysis]
    """Analyse words, given their forms, tags and counts."""
    guess_stems: Callable[[str], list[str]]
    """The stems that a form could have in some corpus, likeliest first."""
    term_pattern: str
    """A regular expression over `LETTERS` that the categories of a candidate term match."""
    head_first: bool
    """Whether a noun phrase starts with its head. Before a link, the first phrase holds it."""
    separator: str
    """What stands between words."""
    compatible_tags: tuple[frozenset[str], ...]
    """Sets of tags that can replace each other without harm to the sentence."""
    tagger_id: str
    """Changes whenever the shipped tagger or the tokeniser changes what it produces."""
    tagger: "Tagger | None" = None
    """The trainable tagger behind `tag`, if there is one."""
    is_word: Callable[[str], bool] = lambda stem: False
    """Whether a stem is an ordinary word, which a name or an acronym may only look like."""
    plurals: Callable[[str], tuple[str, ...]] = lambda noun: ()
    """The plurals that a noun could have, the regular one first."""
    verb_lemma: Callable[[str, str], str] | None = None
    """The lemma of a folded form that is used as a verb, given its tag, whatever the corpus."""
    cues: Cues = field(default_factory=Cues)
    vague_words: frozenset[str] = frozenset()
    """Stems that any subject uses and that seldom belong in a term: "various", "example"."""
    foreign_words: frozenset[str] = frozenset()
    """Forms that give away a sentence left untranslated, which is no evidence for terms."""
