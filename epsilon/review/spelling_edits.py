"""Turn the specialist's word on which spellings are one term into verdicts."""

from epsilon.errors import EpsilonError, Hint
from epsilon.knowledge.verdicts import Verdict
from epsilon.review import term_edits
from epsilon.views.view import Knowledge


def judge(
    knowledge: Knowledge, action: str, one: str, other: str, note: str, current: bool
) -> Verdict:
    """Return a verdict to "join" or "part". `current` says that earlier ones have been applied."""
    texts = sorted(map(term_edits.clean, (one, other)))
    both = f"{texts[0]!r} and {texts[1]!r}"
    if texts[0] == texts[1]:
        raise EpsilonError(f"{one!r} was given twice.", "Give two spellings.")
    attested, _ = term_edits.attested_rows(knowledge, texts)
    for text, occurs in zip(texts, attested, strict=True):
        if not occurs:
            raise knowledge.unknown(text)
    keys = knowledge.state.lookup.keys_in(knowledge.table, [(text, False) for text in texts])
    if current and (keys[0] == keys[1]) == (action == "join"):
        state = "one term" if action == "join" else "two terms"
        raise EpsilonError(
            f"{both} are {state} already.",
            Hint("`epsilon trace` shows the variants.", "A term's page shows its variants."),
        )
    decided = knowledge.matched.decided
    if {decided[key].accepted for key in keys if key in decided} == {True, False}:
        raise EpsilonError(
            f"Of {both}, one is accepted and the other rejected.", "Judge them alike first."
        )
    details = {"spellings": texts}
    return Verdict("spelling", action, " and ".join(texts), details, term_edits.remark(note))
