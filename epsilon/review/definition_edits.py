"""Turn the specialist's word on definitions into verdicts."""

from epsilon.errors import EpsilonError
from epsilon.knowledge.cells import DEFINITION
from epsilon.knowledge.models import GlossaryEntry
from epsilon.knowledge.verdicts import Verdict
from epsilon.review import concept_edits, term_edits
from epsilon.views.view import Knowledge


def define(
    knowledge: Knowledge, text: str, definition: str, note: str, pause_cycle: int | None
) -> list[Verdict]:
    if not (definition := term_edits.remark(definition)):
        raise EpsilonError(f"There is no definition of {text!r} to accept.", "Write one.")
    accepting = term_edits.judge(knowledge, "accept", [text], pause_cycle, note)
    return accepting + _storing(knowledge, text, definition)


def judge(
    knowledge: Knowledge, action: str, entry: GlossaryEntry, note: str, pause_cycle: int | None
) -> list[Verdict]:
    """Accept an entry as it stands, or say that none of its passages defines it."""
    text = entry.concept.terms[0].text
    if action == "accept":
        return define(knowledge, text, entry.definition, note, pause_cycle)
    verdicts = [Verdict("definition", action, text, note=term_edits.remark(note))]
    if entry.concept.definition and entry.location:  # A passage had been picked.
        verdicts += _storing(knowledge, text, "")
    return verdicts


def _storing(knowledge: Knowledge, text: str, definition: str) -> list[Verdict]:
    [edit] = term_edits.judge(knowledge, "edit", [text], None, wording={DEFINITION: definition})
    return concept_edits.reworded(knowledge, edit)
