"""Merge the concepts that an import would leave with a term in common."""

from collections.abc import Sequence

from epsilon.knowledge import cells
from epsilon.knowledge.imports import Conflict, Imported
from epsilon.knowledge.verdicts import Verdict
from epsilon.review.concept_edits import ConceptEditor
from epsilon.views.concept_index import Label, Shaped
from epsilon.views.view import Knowledge


def merge_overlaps(
    before: Knowledge, after: Knowledge, report: Imported, take: Sequence[str]
) -> list[Verdict]:
    """Only a termbase may have one term in two concepts."""
    editor, merged = ConceptEditor(after), []
    replaced: dict[str, Shaped] = {}

    def current(concept: Shaped) -> Shaped:
        while replaced.get(concept.name, concept) is not concept:
            concept = replaced[concept.name]
        return concept

    for key, holders in after.concepts.by_key.items():
        earlier = {concept.name for concept in before.concepts.by_key.get(key, ())}
        old = [concept for concept in holders if concept.name in earlier]
        for new in (concept for concept in holders if old and concept.name not in earlier):
            ours, theirs = current(old[0]), current(new)
            if ours is theirs or (_brought(ours) and _brought(theirs)):
                continue
            target, other = sorted((ours, theirs), key=lambda c: (not _brought(c), -len(c.keys)))
            whole = replaced[target.name] = replaced[other.name] = editor.absorb(target, other)
            mine, given = _label(old[0], key), _label(new, key)
            barred_here, barred_there = mine.status == "deprecated", given.status == "deprecated"
            # A term that they only described is "preferred" in a concept of its own.
            if barred_here != barred_there and (barred_there or len(new.keys) > 1):
                conflict = Conflict(mine.text, cells.STATUS, mine.status, given.status)
                alone = len(old[0].keys) == 1 and not barred_here
                kept = given if alone or report.settle(conflict, take) else mine
                editor.restate(whole, key, kept.status)
            merged.append(mine.text)
            report.applied.append(f"{mine.text}: its two concepts are merged")
    return [editor.verdict("merge", ", ".join(merged)[:200], "", None)] if merged else []


def _brought(concept: Shaped) -> bool:
    return cells.TBX in concept.cells or cells.ID in concept.cells


def _label(concept: Shaped, key: int) -> Label:
    return next(label for label in concept.labels if label.key == key)
