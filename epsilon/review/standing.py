"""What has become of proposals since they were shown."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from epsilon.decisions.shifting import SAME_CLASS, overlap
from epsilon.knowledge.models import GlossaryEntry, Proposal, Synonyms, Term, TermClass
from epsilon.views.concepts import concept_named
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
            case GlossaryEntry() as entry:
                found.append(_of_entry(knowledge, proposal, entry))
            case TermClass() as subject:
                found.append(_of_class(knowledge, proposal, frozenset(subject.keys), shown))
    return found


def _of_pair(knowledge: Knowledge, pair: Synonyms) -> str:
    one, other = knowledge.keys([pair.one.text, pair.other.text])
    if other in knowledge.concepts.synonyms(one):
        return "accepted"
    distinct = (set(knowledge.keys(texts)) for texts in knowledge.decisions.distinct)
    return "rejected" if {one, other} in distinct else "candidate"


def _of_entry(knowledge: Knowledge, proposal: Proposal, entry: GlossaryEntry) -> Standing:
    lead = entry.concept.terms[0]
    concept = concept_named(knowledge, lead.text)
    now = replace(proposal, subject=replace(entry, concept=concept))
    if concept.status == "rejected":
        return Standing(now, GONE)
    undefined = lead.key in knowledge.keys(knowledge.decisions.undefined)
    return Standing(
        now, "accepted" if concept.definition else "rejected" if undefined else "candidate"
    )


def _of_class(
    knowledge: Knowledge, proposal: Proposal, keys: frozenset[int], shown: set[frozenset[int]]
) -> Standing:
    now = knowledge.taxonomy.nearest(keys, shown - {keys})
    if now and now.status == "accepted" and frozenset(now.keys) < keys:
        # Members that were split off are an accepted class. The card stays with the rest.
        rest = keys - frozenset(now.keys)
        left = knowledge.taxonomy.nearest(rest, {frozenset(now.keys)})
        now, keys = (left, rest) if left and rest == frozenset(left.keys) else (now, keys)
    likeness = overlap(keys, frozenset(now.keys)) if now else 0
    if likeness < 1 and keys in knowledge.matched.bars:
        return Standing(proposal, "rejected")
    is_barred = any(len(bar) > 1 and bar <= keys for bar in knowledge.matched.bars)
    if now is None or likeness < SAME_CLASS or (is_barred and likeness < 1):
        return Standing(proposal, GONE)
    return Standing(replace(proposal, text=now.label, subject=now), now.status)
