"""Record verdicts with the ids of their terms, which keeps those ids and lets SQL join them."""

from collections.abc import Sequence

from epsilon.kb.store import Store
from epsilon.knowledge.state import State
from epsilon.knowledge.verdicts import Verdict
from epsilon.views.ids import ids_in_verdicts


def record_verdicts(store: Store, head: State, new: Sequence[Verdict]) -> list[Verdict]:
    position = store.position()
    named = ids_in_verdicts(head, new)
    return store.add_verdicts(new, position.cycle, position.chain[0].id, named)


def link_verdicts(store: Store, state: State, root: int) -> None:
    """Link the verdicts that were given under other roots to their terms in this one."""
    linked = store.linked_verdicts(root)
    given = store.position().verdicts
    if others := [v for v in given if v.subject == "term" and v.id not in linked]:
        store.link_verdicts(others, root, ids_in_verdicts(state, others))
