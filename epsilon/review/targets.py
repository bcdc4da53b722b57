"""Find the concept of ours that each entry of a file is about."""

from dataclasses import dataclass, field
from itertools import count

from epsilon.knowledge import cells
from epsilon.knowledge.cells import Cells, parse_term, terms_in
from epsilon.knowledge.imports import ImportedEntry
from epsilon.views.concept_index import Shaped
from epsilon.views.view import Knowledge


@dataclass
class Target:
    """One of our concepts, or a new one, as the entries so far have left it."""

    shaped: Shaped | None
    name: str = ""
    """Empty until a verdict shapes it."""
    cells: Cells = field(default_factory=dict)
    pending: Cells = field(default_factory=dict)
    """What earlier entries of the file have changed, in the file's terms."""


class Targets:
    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge, self._index = knowledge, knowledge.concepts
        self._targets: dict[tuple[str, object], Target] = {}
        self._names = {*knowledge.decisions.concepts, *self._index.by_id}
        foreign = (concept for concept in self._index.by_name.values() if not concept.keys)
        self._by_foreign_term = {label.cell: c for c in foreign for label in c.labels}

    def of(self, entry: ImportedEntry) -> Target:
        if shaped := self._shaped(entry):
            known = Target(shaped, shaped.name, dict(shaped.cells))
            return self._targets.setdefault(("concept", shaped.name), known)
        if cells.TBX in entry.cells or not entry.text:
            return Target(None)
        if entry.id and entry.kind == "row" and not entry.exported:
            return self._targets.setdefault(("id", entry.id), Target(None))
        return self._targets.setdefault(("term", self._knowledge.key(entry.text)), Target(None))

    def name(self, target: Target, wanted: str) -> None:
        """Give a new concept a name that no other has."""
        options = (wanted + f"-{number}" * (number > 1) for number in count(1))
        target.name = next(name for name in options if name not in self._names)
        self._names.add(target.name)

    def _shaped(self, entry: ImportedEntry) -> Shaped | None:
        whole, terms = cells.TBX in entry.cells, list(filter(parse_term, entry.cells))
        own = terms_in(entry.cells, self._knowledge.state.language.code).values()
        keys = [self._knowledge.key(text) for text in (entry.text, *(own if whole else ())) if text]
        found = [concept for key in keys for concept in self._index.by_key.get(key, ())]
        found += [self._index.rejected[key] for key in keys if key in self._index.rejected]
        if not keys:
            found = [self._by_foreign_term[t] for t in terms if t in self._by_foreign_term]
        # Two termbases may both have an entry "c1", but hardly one with the same term.
        if (named := self._index.by_id.get(entry.id)) and (
            named in found or not named.cells.keys().isdisjoint(terms)
        ):
            return named
        if whole:
            # A termbase may have a word twice, for two concepts.
            found = [c for c in found if ("concept", c.name) not in self._targets]
            found = [c for c in found if not entry.id or cells.ID not in c.cells]
        return next(iter(found), None)
