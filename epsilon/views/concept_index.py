"""The concepts that verdicts have shaped, matched to the terms of one state."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from epsilon.decisions.matching import MatchedDecisions
from epsilon.knowledge.cells import DEFINITION, ID, TBX, TERMBASE, Cells, base_language, parse_term
from epsilon.knowledge.decisions import Decisions
from epsilon.knowledge.state import State

_LEADING = {"preferred": 0, "listed": 1, "admitted": 1, "undecided": 2, "deprecated": 3}


class Label(NamedTuple):
    """One term of a concept."""

    cell: str
    language: str
    text: str
    status: str
    key: int
    """0 in another language than the corpus's."""


@dataclass(frozen=True)
class Shaped:
    name: str
    """What verdicts call it, which need not be the id that it is published under."""
    cells: Cells
    labels: tuple[Label, ...]
    """The leading one first, and none that has been rejected."""

    @property
    def id(self) -> str:
        return self.cells.get(ID) or self.name

    @property
    def keys(self) -> list[int]:
        return list(dict.fromkeys(label.key for label in self.labels if label.key))


class ConceptIndex:
    def __init__(self, state: State, matched: MatchedDecisions, decisions: Decisions) -> None:
        self._decided = matched.decided
        self.by_name: dict[str, Shaped] = {}
        self.by_key: defaultdict[int, list[Shaped]] = defaultdict(list)
        """A termbase may give one spelling several concepts. The corpus counts for the first."""
        self.rejected: dict[int, Shaped] = {}
        """By key, the concepts that are in no listing because all their terms are rejected."""
        terms = {
            name: [
                (cell, *term, status)
                for cell, status in cells.items()
                if (term := parse_term(cell))
            ]
            for name, cells in decisions.concepts.items()
        }
        code = state.language.code
        own = sorted(
            {t for some in terms.values() for _, tag, t, _ in some if base_language(tag) == code}
        )
        found = state.lookup.keys_in(matched.terms, [(text, False) for text in own])
        keys = dict(zip(own, found, strict=True))
        rejected = {key for key, said in matched.decided.items() if said.accepted is False}
        for name, some in terms.items():
            labels = (Label(*t, keys[t[2]] if base_language(t[1]) == code else 0) for t in some)
            judged = [self._as_judged(label, TBX in decisions.concepts[name]) for label in labels]
            kept = [label for label in judged if label.key not in rejected]
            if any(label.key for label in judged) and not any(label.key for label in kept):
                whole = tuple(sorted(judged, key=lambda label: not label.key))
                hidden = Shaped(name, decisions.concepts[name], whole)
                self.rejected |= dict.fromkeys(hidden.keys, hidden)
                continue
            kept.sort(key=lambda label: (not label.key, _LEADING[label.status] * bool(label.key)))
            if kept and name != TERMBASE:
                concept = self.by_name[name] = Shaped(name, decisions.concepts[name], tuple(kept))
                for key in concept.keys:
                    self.by_key[key].append(concept)
        self.by_id = {concept.id: concept for concept in self.by_name.values()}
        labelled = [label for c in self.by_name.values() for label in c.labels if label.key]
        allowed = {
            label.key for label in labelled if label.status not in ("deprecated", "undecided")
        }
        self.deprecated = {t.key for t in labelled if t.status == "deprecated"} - allowed

    def _as_judged(self, label: Label, brought: bool) -> Label:
        """Follow a later verdict on the term itself."""
        if not label.key:
            return label
        if not (said := self._decided.get(label.key)) or not said.accepted:
            return label._replace(status="undecided")
        return (
            label._replace(status="admitted" if brought else "preferred")
            if label.status == "undecided"
            else label
        )

    def of(self, key: int) -> Shaped | None:
        return self.by_key[key][0] if key in self.by_key else None

    def synonyms(self, key: int) -> list[int]:
        """Return the keys of a term and of the others in its concept."""
        concept = self.of(key)
        return list(dict.fromkeys([key, *(concept.keys if concept else ())]))

    def definition(self, concept: Shaped) -> str:
        """Return a concept's own definition, or else one that a term had before it joined."""
        earlier = (self._decided[key].definition for key in concept.keys if key in self._decided)
        return concept.cells.get(DEFINITION, next(filter(None, earlier), ""))
