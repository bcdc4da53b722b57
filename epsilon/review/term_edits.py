"""Turn the specialist's word on terms into verdicts."""

from collections.abc import Sequence

from epsilon.errors import EpsilonError, Hint
from epsilon.knowledge.verdicts import Verdict
from epsilon.language.lookup import LONGEST_SPELLING, LONGEST_TERM
from epsilon.views.view import Knowledge

LONGEST_REMARK = 10_000
FORCE = Hint(
    "Use --force to record it all the same.",
    "To record it all the same, add it with “Even if the corpus lacks it” ticked.",
)


def clean(text: str) -> str:
    """Return a term on one line, or refuse it."""
    words = _printable_words(text)
    if not words:
        raise EpsilonError("A term cannot be empty.", "Give its words.")
    if len(words) > LONGEST_TERM or len(text) > LONGEST_SPELLING:
        hint = f"A term has at most {LONGEST_TERM} words and {LONGEST_SPELLING} characters."
        raise EpsilonError(f"{text[:40]!r}… is too long for a term.", hint)
    return " ".join(words)


def remark(text: str) -> str:
    """Return a note or definition that any file can hold. It keeps its line breaks."""
    if len(text) > LONGEST_REMARK:
        hint = f"Keep it to {LONGEST_REMARK:,} characters."
        raise EpsilonError(f"The text that starts {text[:30]!r} is too long.", hint)
    return "\n".join(" ".join(_printable_words(line)) for line in text.splitlines()).strip()


def _printable_words(text: str) -> list[str]:
    return "".join(letter if letter.isprintable() else " " for letter in text).split()


def attested_rows(knowledge: Knowledge, texts: Sequence[str]) -> tuple[list[bool], list[int]]:
    """Return whether each spelling occurs in the corpus, and the cycle that applied it, or 0."""
    lookup, table = knowledge.state.lookup, knowledge.table
    rows = lookup.rows(table, [(text, False) for text in texts])
    missing = [text for text, row in zip(texts, rows, strict=True) if row < 0]
    found = iter(
        lookup.rows(lookup.search(missing), [(t, False) for t in missing]) if missing else ()
    )
    return [row >= 0 or next(found) >= 0 for row in rows], [
        int(table.cycles[r]) if r >= 0 else 0 for r in rows
    ]


def check_preferred(knowledge: Knowledge, text: str, preferred: str) -> None:
    """Refuse a rejected term as another's preferred form, which would bring it back."""
    row = knowledge.row(preferred) if preferred else -1
    if row >= 0 and row != knowledge.row(text) and row in knowledge.matched.rejected:
        raise EpsilonError(f"{preferred!r} is a rejected term.", "Choose another form.")


def judge(
    knowledge: Knowledge,
    action: str,
    texts: Sequence[str],
    pause_cycle: int | None,
    note: str = "",
    force: bool = False,
    wording: dict[str, str] | None = None,
) -> list[Verdict]:
    """Return a verdict on each term. One that the corpus lacks takes `force`, the first time."""
    texts = [clean(text) for text in texts]
    attested, cycles = attested_rows(knowledge, texts)
    for text, occurs in zip(texts, attested, strict=True):
        if not (
            occurs or force or knowledge.state.lookup.keys(text)[0] in knowledge.matched.decided
        ):
            raise knowledge.unknown(text, FORCE)
    return [
        Verdict("term", action, text, wording or {}, remark(note), cycle or pause_cycle or 1)
        for text, cycle in zip(texts, cycles, strict=True)
    ]
