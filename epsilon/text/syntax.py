"""Dependency trees over a corpus's tokens, labelled as in Universal Dependencies."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial

import numpy as np

from epsilon.text.arrays import ranges
from epsilon.text.columns import Columns
from epsilon.text.types import Ints, Mask

RELATIONS = tuple(
    """root nsubj nsubj:pass nsubj:outer csubj obj iobj ccomp xcomp obl obl:agent obl:unmarked
    advcl advcl:relcl advmod expl vocative dislocated discourse aux aux:pass cop mark nmod
    nmod:poss nmod:unmarked nmod:desc appos nummod acl acl:relcl amod det det:predet case conj cc
    cc:preconj fixed flat compound compound:prt list parataxis orphan goeswith reparandum punct
    dep clf""".split()  # noqa: SIM905
)
PARTS = tuple(
    """X NOUN PROPN PRON VERB AUX ADJ ADV ADP DET NUM CCONJ SCONJ PART INTJ PUNCT
    SYM""".split()  # noqa: SIM905
)
"""The universal parts of speech."""
KINDS = tuple(
    """abstract person organization place time event object substance animal
    plant""".split()  # noqa: SIM905
)
"""What a noun phrase can refer to."""
COST_UNIT = 1 / 16
"""The log-odds in one step of a rival's cost."""

_TOKEN_COLUMNS = ("offsets", "relations", "parts", "kinds", "rival_counts")
_RIVAL_COLUMNS = ("rival_offsets", "rival_relations", "rival_costs")


class Trees(Columns):
    """The best tree of each sentence, with the attachments that came close to it."""

    # One item per token.
    offsets: Ints
    """From the token to its head; 0 for the root (int16)."""
    relations: Ints
    parts: Ints
    kinds: Ints
    rival_counts: Ints

    # One item per rival, in the order of their tokens.
    rival_offsets: Ints
    rival_relations: Ints
    rival_costs: Ints
    """How much less likely it is than the best, in `COST_UNIT`s."""

    lemmas: Sequence[str]
    """Per word of the corpus. Only trees that came with their documents have this column."""

    @staticmethod
    def certain(offsets: Ints, relations: Ints, parts: Ints) -> "Trees":
        """Return trees that have no rivals, and say nothing of kinds."""
        return Trees(
            offsets=offsets.astype(np.int16),
            relations=relations.astype(np.uint8),
            parts=parts.astype(np.uint8),
            kinds=np.zeros(len(offsets), np.uint8),
            rival_counts=np.zeros(len(offsets), np.uint8),
            rival_offsets=np.zeros(0, np.int16),
            rival_relations=np.zeros(0, np.uint8),
            rival_costs=np.zeros(0, np.uint8),
        )

    @staticmethod
    def joined(parts: Sequence["Trees"]) -> "Trees":
        names = (*_TOKEN_COLUMNS, *_RIVAL_COLUMNS)
        return Trees(**{n: np.concatenate([getattr(part, n) for part in parts]) for n in names})

    def __reduce__(self) -> tuple[Callable[[], "Trees"], tuple[()]]:
        """Pass between processes as plain arrays."""
        return partial(Trees, **{name: cell.get() for name, cell in self.cells.items()}), ()

    @cached_property
    def _rival_ends(self) -> Ints:
        return np.cumsum(self.rival_counts, dtype=np.int32)

    def select(self, tokens: Ints) -> "Trees":
        """Return the trees of some whole sentences, given their tokens in any order."""
        counts = self.rival_counts[tokens]
        rivals = ranges(self._rival_ends[tokens] - counts, counts)
        return Trees(
            **{name: getattr(self, name)[tokens] for name in _TOKEN_COLUMNS},
            **{name: getattr(self, name)[rivals] for name in _RIVAL_COLUMNS},
        )


def labelled(labels: Ints, names: Sequence[str], wanted: str) -> Mask:
    """Return which labels are among some that are written with spaces between.

    >>> labelled(np.array([0, 1, 2]), ("root", "nsubj", "obj"), "obj root").tolist()
    [True, False, True]
    """
    table = np.zeros(256, bool)
    table[[names.index(name) for name in wanted.split()]] = True
    return table.take(labels)


def tops(heads: Ints, longest: int) -> Ints:
    """Follow heads for `longest` steps or more: to a root, which heads itself, or into a cycle.

    >>> tops(np.array([0, 0, 1, 4, 3]), 4).tolist()
    [0, 0, 0, 3, 4]
    """
    for _ in range(max(longest - 1, 0).bit_length()):
        heads = heads[heads]
    return heads
