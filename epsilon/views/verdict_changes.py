"""What each edit changed, in words."""

from collections.abc import Iterator, Sequence

from epsilon.knowledge import cells
from epsilon.knowledge.verdicts import Verdict

_WORDINGS = {"preferred": "preferred form", "definition": "definition", "note": "note"}
_Part = tuple[str, str]


def verdict_changes(record: Sequence[Verdict]) -> dict[int, list[str]]:
    """Return, by id, each value that a verdict changed, beside the one that stood at the time."""
    earlier: dict[_Part, list[tuple[int, str]]] = {}
    taken_back: dict[int, Sequence[int]] = {}
    retracted: set[int] = set()
    changes: dict[int, list[str]] = {}

    def retract(ids: Sequence[int]) -> None:
        for id in ids:
            retracted.symmetric_difference_update([id])
            retract(taken_back.get(id, ()))

    for verdict in record:
        taken_back[verdict.id] = verdict.details.get("retracts", ())
        retract(taken_back[verdict.id])
        for part, value in _values(verdict):
            history = earlier.setdefault(part, [])
            before = next((old for id, old in reversed(history) if id not in retracted), "")
            history.append((verdict.id, value))
            if value != before:
                changes.setdefault(verdict.id, []).append(_in_words(part[1], before, value))
    return changes


def _values(verdict: Verdict) -> Iterator[tuple[_Part, str]]:
    if verdict.subject == "term":
        for name in _WORDINGS:
            if name in verdict.details:
                yield (verdict.text.casefold(), _WORDINGS[name]), verdict.details[name] or ""
    for concept, changed in verdict.details.get("changes", {}).items():
        for cell, value in changed.items() if concept != cells.TERMBASE else ():
            if cell not in (cells.TBX, cells.ID):
                yield (concept, cells.cell_in_words(cell)), value or ""


def _in_words(part: str, before: str, after: str) -> str:
    if not after:
        return f"{part}: “{before}” was taken away"
    return f"{part}: “{before}” → “{after}”" if before else f"{part}: “{after}”"
