"""A batch of proposals, which holds still through verdicts, reloads and Back."""

from dataclasses import dataclass

from epsilon.api import KnowledgeBase
from epsilon.knowledge.models import Proposal
from epsilon.review.standing import Standing

SIZE = 12
"""Verdicts re-rank the next batch, not this one."""


@dataclass
class Batch:
    kind: str
    position: str
    """The head and the pause that its proposals belong to."""
    proposals: list[Proposal]
    skipped: tuple[Proposal, ...]
    """Those of earlier batches that were passed over."""

    @staticmethod
    def first(kb: KnowledgeBase, kind: str, position: str) -> "Batch":
        return Batch(kind, position, kb.proposals(kind, SIZE), ())

    def standings(self, kb: KnowledgeBase) -> list[Standing]:
        found = kb.standings(self.proposals)
        # A class is followed from edit to edit, so it is remembered as it was last seen.
        self.proposals = [standing.proposal for standing in found]
        return found

    def following(self, kb: KnowledgeBase) -> "Batch":
        skipped = (*self.skipped, *(s.proposal for s in self.standings(kb) if s.undecided))
        return Batch(self.kind, self.position, kb.proposals(self.kind, SIZE, skipped), skipped)
