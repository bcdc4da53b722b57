"""The record of verdicts, which only ever grows."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from sqlalchemy import Connection, func, select

from epsilon.kb.schema import term_ids, verdict_terms, verdicts
from epsilon.knowledge.verdicts import Verdict


def since(connection: Connection, last: int = 0) -> list[Verdict]:
    query = select(verdicts).where(verdicts.c.id > last).order_by(verdicts.c.id)
    return [Verdict(**row) for row in connection.execute(query).mappings()]


def append(connection: Connection, new: Iterable[Verdict]) -> list[Verdict]:
    last = connection.scalar(select(func.max(verdicts.c.id))) or 0
    numbered = [replace(v, id=number, batch=last + 1) for number, v in enumerate(new, last + 1)]
    if numbered:
        connection.execute(verdicts.insert(), [vars(verdict) for verdict in numbered])
    return numbered


def linked(connection: Connection, root: int) -> set[int]:
    """Return the verdicts whose terms are known in a root."""
    query = select(verdict_terms.c.verdict).where(verdict_terms.c.root == root)
    return set(connection.scalars(query))


def named_terms(connection: Connection, root: int) -> dict[str, str]:
    """Return the term that each verdict's text names in a root, where it is spelt otherwise."""
    query = (
        select(verdicts.c.text, term_ids.c.term)
        .select_from(verdict_terms.join(verdicts).join(term_ids))
        .where(verdict_terms.c.root == root, verdicts.c.text != term_ids.c.term)
    )
    return {row.text: row.term for row in connection.execute(query)}


def link(connection: Connection, root: int, terms: Mapping[int, str]) -> None:
    """Say which term each of some verdicts names in a root."""
    if rows := [{"verdict": n, "root": root, "term_id": term} for n, term in terms.items()]:
        connection.execute(verdict_terms.insert().prefix_with("OR IGNORE"), rows)
