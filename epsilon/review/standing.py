"""What has become of proposals since they were shown."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from epsilon.decisions.shifting import SAME_CLASS, overlap
from epsilon.knowledge.models import Proposal, Synonyms, Term, TermClass
from epsilon.views.view import Knowledge

GONE = "gone"


@dataclass(frozen=True)
class Standing:
    proposal: Proposal
    """A class has the members and the id that it has now."""
    status: str
    """That of a term, or "gone" for a class that other verdicts have dissolved."""

    @property
    def undecided(self) -> bool:
        return self.status in ("candidate", "automatic")


def standings(knowledge: Knowledge, proposals: Sequence[Proposal]) -> list[Standing]:
    shown = {frozenset(p.subject.keys) for p in proposals if isinstance(p.subject, TermClass)}
    found = []
    for proposal in proposals:
        match proposal.subject:
            case Term() as term:
                rows = knowledge.table.rows([term.key])
                now = knowledge.terms(np.asarray(rows[rows >= 0]))
                found.append(Standing(proposal, now[0].status if now else GONE))
            case Synonyms() as pair:
                found.append(Standing(proposal, _of_pair(knowledge, pair)))
            case TermClass() as subject:
                found.append(_of_class(knowledge, proposal, frozenset(subject.keys), shown))
    return found


def _of_pair(knowledge: Knowledge, pair: Synonyms) -> str:
    one, other = knowledge.keys([pair.one.text, pair.other.text])
    if other in knowledge.concepts.synonyms(one):
        return "accepted"
    distinct = (set(knowledge.keys(texts)) for texts in knowledge.decisions.distinct)
    return "rejected" if {one, other} in distinct else "candidate"


def _of_class(
    knowledge: Knowledge, proposal: Proposal, keys: frozenset[int], shown: set[frozenset[int]]
) -> Standing:
    now = knowledge.taxonomy.nearest(keys, shown - {keys})
    likeness = overlap(keys, frozenset(now.keys)) if now else 0
    if likeness < 1 and keys in knowledge.matched.bars:
        return Standing(proposal, "rejected")
    is_barred = any(len(bar) > 1 and bar <= keys for bar in knowledge.matched.bars)
    if now is None or likeness < SAME_CLASS or (is_barred and likeness < 1):
        return Standing(proposal, GONE)
    return Standing(replace(proposal, text=now.label, subject=now), now.status)
