"""What the API hands out."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, TypeVar

from epsilon.knowledge.cells import Cells, TermStatus
from epsilon.knowledge.decisions import Spelling

Status = Literal["accepted", "automatic", "candidate", "rejected", "deprecated"]
"""The specialist's yes, the policy's yes, no decision, "not a term", and "write the other"."""
Usage = Literal["used", "unused", "deprecated only"]
"""Whether the corpus has a concept, and in a form that may be used."""
Item = TypeVar("Item")


class Listing(list[Item]):
    """A list that knows how long it would be without `limit` and `offset`."""

    def __init__(self, items: Iterable[Item], total: int) -> None:
        super().__init__(items)
        self.total = total


@dataclass(frozen=True)
class Location:
    path: str
    """The document's path, less the folder that all documents share."""
    unit: str
    number: int

    def __str__(self) -> str:
        return f"{self.path}:{self.number}" + ("" if self.unit == "line" else f" ({self.unit})")


@dataclass(frozen=True)
class Line:
    """A keyword in its context."""

    left: str
    keyword: str
    right: str
    location: Location
    sense: int = 0

    def __str__(self) -> str:
        return self.left + self.keyword + self.right


@dataclass(frozen=True)
class Term:
    text: str
    """A spelling that the corpus uses, unless `count` is 0 and the specialist supplied it."""
    count: int
    score: float
    status: Status
    kind: Literal["compound", "word"]
    cycle: int | None
    """The cycle that applied it. None for a candidate, or an acceptance that is yet to apply."""
    preferred: str = ""
    """The form that the specialist prefers, which need not occur in the corpus."""
    definition: str = ""
    note: str = ""
    key: int = field(default=0, repr=False)


@dataclass(frozen=True)
class Entry:
    """A term with all that a glossary says of it."""

    term: Term
    part_of_speech: str
    variants: tuple[str, ...]
    """Its other spellings in the corpus, commonest first."""
    abbreviations: tuple[str, ...]
    long_form: str
    broader: str
    example: Line | None
    defining: bool
    """Whether the example defines the term."""
    classes: tuple[str, ...]
    """The ids of the innermost classes that hold it."""
    senses: int
    id: str
    """It lasts through every rebuild and release, and is the one that exports publish."""


@dataclass(frozen=True)
class ConceptTerm:
    text: str
    language: str
    status: TermStatus
    count: int
    """0 in another language than the corpus's."""
    abbreviation: bool
    fields: dict[str, str]
    """What else a termbase says of it."""
    implied: bool = False
    """Whether it is here without any verdict on the concept: alone, or as an abbreviation."""
    key: int = field(default=0, repr=False)


@dataclass(frozen=True)
class Concept:
    """What a glossary entry is about. A term alone is a concept of one."""

    id: str
    name: str
    """Its preferred term."""
    status: Status
    usage: Usage
    count: int
    """The occurrences of all its terms."""
    terms: tuple[ConceptTerm, ...]
    """In any language, the leading one first."""
    definition: str = ""
    subject_field: str = ""
    note: str = ""
    fields: dict[str, str] = field(default_factory=dict)
    lead: Term | None = field(default=None, repr=False)
    """Its leading term, if that is in the corpus's language and has been seen or judged."""
    cells: Cells = field(default_factory=dict, repr=False)

    @property
    def synonyms(self) -> list[ConceptTerm]:
        """Its other terms in the corpus's language that may be used."""
        return [term for term in self.terms[1:] if term.key and term.status != "deprecated"]

    @property
    def deprecated(self) -> list[ConceptTerm]:
        return [term for term in self.terms[1:] if term.key and term.status == "deprecated"]

    @property
    def translations(self) -> list[ConceptTerm]:
        return [term for term in self.terms if not term.key]


@dataclass(frozen=True)
class Passage:
    text: str
    """In Markdown, and trimmed to read alone."""
    location: Location
    clear: bool
    """Whether it plainly defines the term. Any other is published only once it is picked."""


@dataclass(frozen=True)
class GlossaryEntry:
    concept: Concept
    score: float
    """The chance that the text's authors would put it in a glossary."""
    passages: tuple[Passage, ...]
    """Those that define it, the best first. There are none where the text does not."""

    @property
    def term(self) -> str:
        return self.concept.name

    @property
    def definition(self) -> str:
        """The specialist's, or else the best passage."""
        return self.concept.definition or next((p.text for p in self.passages), "")

    @property
    def is_doubtful(self) -> bool:
        """Whether its definition is a passage that may only mention the term."""
        return not self.concept.definition and any(not p.clear for p in self.passages[:1])

    @property
    def location(self) -> Location | None:
        """Where the text says it in these words, if it does."""
        return next((p.location for p in self.passages if p.text == self.definition), None)


@dataclass(frozen=True)
class Synonyms:
    """Two terms that may name one concept. The first would be preferred."""

    one: Term
    other: Term
    reason: str
    lines: tuple[Line, ...]

    @property
    def text(self) -> str:
        return f"{self.one.text} = {self.other.text}"


@dataclass(frozen=True)
class TermClass:
    id: str
    label: str
    members: tuple[str, ...]
    """Commonest first, with those of its subclasses."""
    count: int
    score: float
    status: Status
    cycle: int
    applied: bool
    subclasses: tuple["TermClass", ...] = ()
    senses: tuple[int, ...] = ()
    """Per member, the sense that belongs; 0 for the whole term."""
    automatic_members: tuple[str, ...] = ()
    """Of an accepted class, the members that the machine has added since."""
    spellings: tuple[Spelling, ...] = field(default=(), repr=False)
    keys: tuple[int, ...] = field(default=(), repr=False)
    nested: bool = field(default=False, repr=False, compare=False)
    """Whether it stands inside another class."""

    @property
    def direct_members(self) -> tuple[str, ...]:
        """The members that are in none of its subclasses."""
        below = {key for subclass in self.subclasses for key in subclass.keys}
        return tuple(m for m, key in zip(self.members, self.keys, strict=True) if key not in below)

    def walk(self) -> list["TermClass"]:
        """Return the class and all below it, each before its subclasses."""
        return [self, *(below for subclass in self.subclasses for below in subclass.walk())]


@dataclass(frozen=True)
class Reason:
    """Something that members of a class share."""

    text: str
    count: int
    members: int
    example: Line | None


@dataclass(frozen=True)
class Proposal:
    kind: Literal["compound", "word", "class", "synonym", "definition"]
    text: str
    """A term, a class's label, or two terms with "=" between them."""
    score: float
    """The chance that the specialist accepts it, given the verdicts so far."""
    subject: Term | TermClass | Synonyms | GlossaryEntry = field(repr=False)

    @property
    def identity(self) -> frozenset[int]:
        """The keys of its terms, which stay the same however the queue is ranked."""
        if isinstance(subject := self.subject, Synonyms):
            return frozenset((subject.one.key, subject.other.key))
        if isinstance(subject, GlossaryEntry):
            return frozenset(term.key for term in subject.concept.terms)
        return frozenset(subject.keys if isinstance(subject, TermClass) else [subject.key])


@dataclass(frozen=True)
class LexiconFact:
    word: str
    part_of_speech: str
    measure: str
    value: str
    count: int
    trials: int
    score: float
    confidence: float
    figures: dict[str, float | None]
    evidence: str
    """The counts behind it, in words."""
    status: Status
    examples: tuple[Line, ...]

    @property
    def identity(self) -> tuple[str, str, str, str]:
        return self.word, self.part_of_speech, self.measure, self.value

    def __str__(self) -> str:
        return f"{self.word} ({self.part_of_speech}): {self.measure} {self.value}"
