"""The lasting id of each term, which it keeps through new documents, methods and releases."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from epsilon.knowledge.record import TermId
from epsilon.knowledge.state import State
from epsilon.knowledge.verdicts import Verdict, spellings_in
from epsilon.text.terms import are_verbs
from epsilon.text.types import Ints
from epsilon.views.variants import variants


class Named(NamedTuple):
    """A term of one state, whether or not the corpus has it."""

    key: int
    text: str
    verb: bool = False


def term_ids(state: State, terms: Sequence[Named]) -> list[TermId]:
    """Return the id that each term has, or would be given if it were recorded now.

    An id belongs to the spelling that it was first given to, and so to whichever term has that
    spelling. A new one starts from the term's key, so that two knowledge bases mostly agree.
    """
    recorded = state.descriptions.ids
    new = {term.key: term for term in terms if term.key not in recorded}
    found = _find_or_give(state, list(new.values())) if new else {}
    return [TermId(recorded.get(t.key) or found[t.key], t.text, t.verb) for t in terms]


def ids_of_rows(state: State, rows: Ints) -> list[TermId]:
    columns = state.terms.keys[rows].tolist(), state.texts(rows)
    verbs = are_verbs(state.corpus, state.terms, rows).tolist()
    return term_ids(state, list(map(Named, *columns, verbs)))


def ids_in_verdicts(state: State, verdicts: Sequence[Verdict]) -> list[list[TermId]]:
    """Return the ids of the terms that each verdict names."""
    named = [spellings_in(verdict) for verdict in verdicts]
    spellings = [(s.text, s.verb) for some in named for s in some]
    keys = state.lookup.keys_in(state.terms, spellings)
    rows = state.terms.rows(keys)
    shown = iter(ids_of_rows(state, rows[rows >= 0]))
    absent = [Named(key, *s) for key, s, row in zip(keys, spellings, rows, strict=True) if row < 0]
    others = iter(term_ids(state, absent))
    ids = (next(shown if row >= 0 else others) for row in rows.tolist())
    return [[next(ids) for _ in some] for some in named]


def _find_or_give(state: State, terms: Sequence[Named]) -> dict[int, str]:
    given = state.descriptions.given_ids()
    by_id = {known.id: known for known in given}
    by_spelling = {(known.text, known.verb): known for known in reversed(given)}
    taken = set(state.descriptions.ids.values())
    found: dict[int, str] = {}
    for term in terms:
        if (known := by_spelling.get((term.text, term.verb))) and known.id not in taken:
            found[term.key] = known.id
            taken.add(known.id)

    def is_its_own(known: TermId, term: Named) -> bool:
        if known.id in taken:
            return False
        return state.lookup.keys_in(state.terms, [(known.text, known.verb)]) == [term.key]

    rest = [term for term in terms if term.key not in found]
    unclaimed = not taken.issuperset(by_id)
    for term, others in zip(rest, _other_spellings(state, rest, unclaimed), strict=True):
        options = [by_id.get(next(_new_ids(term)))]
        options += [by_spelling.get((text, term.verb)) for text in others]
        own = (known.id for known in options if known and is_its_own(known, term))
        free = (id for id in _new_ids(term) if id not in by_id and id not in taken)
        found[term.key] = next(own, None) or next(free)
        taken.add(found[term.key])
    return found


def _other_spellings(state: State, terms: Sequence[Named], wanted: bool) -> Iterator[list[str]]:
    rows = state.terms.rows(term.key for term in terms)
    found = iter(variants(state, rows[rows >= 0]) if wanted else ())
    for term, row in zip(terms, rows.tolist(), strict=True):
        spellings = [term.text, *(next(found) if row >= 0 else ())] if wanted else []
        yield [*spellings, *(text[0].upper() + text[1:] for text in spellings)]


def _new_ids(term: Named) -> Iterator[str]:
    return (f"t{number % 2**64:016x}" for number in count(term.key))
