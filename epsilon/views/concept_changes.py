"""What a change of documents means for the concepts that were accepted."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np

from epsilon.views import synonym_clues
from epsilon.views.concepts import listed_concepts
from epsilon.views.definitions import Draft
from epsilon.views.view import ACCEPTED, Knowledge

Change = Literal["no longer used", "replaced", "source changed", "new and likely"]
COMPARED_PASSAGES = 20


@dataclass(frozen=True)
class ConceptChange:
    concept: str
    change: Change
    before: str
    after: str
    """The term that took its place, or the passage that now defines it, if any does."""

    @property
    def detail(self) -> str:
        if self.change == "replaced":
            return f"by {self.after}"
        if self.change == "source changed":
            return f"“{self.before}” → " + (f"“{self.after}”" if self.after else "not defined")
        return self.after or self.before


def concept_changes(before: Knowledge, after: Knowledge) -> list[ConceptChange]:
    """Both views have today's verdicts."""
    drafts = Draft(before), Draft(after)
    changes = [*_of_accepted(before, after, *drafts), *_new(before, after, drafts[1])]
    return sorted(changes, key=lambda change: get_args(Change).index(change.change))


def _of_accepted(
    before: Knowledge, after: Knowledge, old: Draft, new: Draft
) -> Iterator[ConceptChange]:
    was = {concept.id: concept for concept in listed_concepts(before, True) if concept.count}
    now = [concept for concept in listed_concepts(after, True) if concept.id in was]
    if not now:
        return
    clues = sorted(synonym_clues.replaced(before.state, after.state), key=lambda c: c.chance)
    successors = {clue.other: clue.one for clue in clues}
    earlier = old.of([was[concept.id] for concept in now], COMPARED_PASSAGES)
    for then, entry in zip(earlier, new.of(now, COMPARED_PASSAGES), strict=True):
        concept, keys = entry.concept, [term.key for term in entry.concept.terms]
        others = [
            successors[key] for key in keys if key in successors and successors[key] not in keys
        ]
        if others:
            [text] = after.texts(after.table.rows(others[:1]))
            yield ConceptChange(concept.name, "replaced", concept.name, text)
        elif not concept.count:
            yield ConceptChange(concept.name, "no longer used", f"was {then.concept.count:,}×", "")
        elif then.passages and (concept.definition or then.passages[0].clear):
            # A definition that was rewritten has the best passage for its source.
            source = then.definition if then.location else then.passages[0].text
            texts = [passage.text for passage in entry.passages]
            if source not in texts:
                fresh = [text for text in texts if text not in [p.text for p in then.passages]]
                yield ConceptChange(
                    concept.name, "source changed", source, "".join([*fresh, *texts][:1])
                )


def _new(before: Knowledge, after: Knowledge, draft: Draft) -> Iterator[ConceptChange]:
    rows = draft.ranked(False)
    rows = rows[after.statuses[rows] != ACCEPTED]
    unseen = before.table.rows(after.table.keys[rows].tolist()) < 0
    for entry in draft.at(rows[np.flatnonzero(unseen)]):
        yield ConceptChange(entry.term, "new and likely", "", entry.definition)
