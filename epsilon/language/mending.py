"""Mend words that were broken at a line end."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from epsilon.language.cutting import Cut, Numbering
from epsilon.language.shapes import HYPHENS
from epsilon.text.types import Ints, Mask

SHORTEST_WORD = 3
"""Dictionaries list so many shorter strings that finding one proves nothing."""


def mend(cut: Cut, known: Callable[[Sequence[str]], Mask], coordinators: frozenset[str]) -> Cut:
    """Join "hor-" to "mone", and "command-" to "line" with its hyphen, but not "pre-" to "and".

    The document's own spelling elsewhere decides, and failing that the dictionary. Text that was
    unwrapped without mending has a space for the line end, and is mended too.
    """
    hanging = np.array([f[-1] in HYPHENS and f[-2:-1].isalnum() for f in cut.forms], bool)
    at = np.flatnonzero(hanging[cut.ids[:-1]])
    at = at[(cut.breaks[at + 1] < 2) & ~cut.code[at] & ~cut.code[at + 1]]
    at = at[np.diff(at, prepend=-2) > 1]
    pairs, pair_of = np.unique(
        np.stack([cut.ids[at], cut.ids[at + 1]]), axis=1, return_inverse=True
    )
    lefts = [cut.forms[form][:-1] for form in pairs[0].tolist()]
    rights = [cut.forms[form] for form in pairs[1].tolist()]
    if not lefts:
        return cut

    halves = list(zip(lefts, rights, strict=True))
    forms = Numbering(cut.forms)
    solid = forms.number(left + right for left, right in halves)[pair_of]
    hyphened = forms.number(f"{left}-{right}" for left, right in halves)[pair_of]
    wanted = np.stack([solid, hyphened, forms.number(lefts)[pair_of]])
    seen_solid, seen_hyphened, stands_alone = _in_same_document(cut, at, wanted, len(forms))

    is_word = known([left + right for left, right in halves])[pair_of]
    long = np.array([min(map(len, pair)) >= SHORTEST_WORD for pair in halves])
    two_words = (known(lefts) & known(rights) & long)[pair_of]
    runs_on = np.array([_runs_on(left, right) for left, right in halves])[pair_of]
    suspended = np.array([right.lower() in coordinators for right in rights])[pair_of]
    wordlike = np.array([right[0].isalnum() for right in rights])[pair_of]

    # A left half that the document uses alone is a word too.
    two_words |= stands_alone & (known(rights) & long)[pair_of]
    attested = seen_solid | is_word
    closes = runs_on & np.where(seen_solid != seen_hyphened, seen_solid, is_word | ~two_words)
    joins = wordlike & np.where(
        suspended, attested & (cut.breaks[at + 1] == 1), runs_on | (cut.breaks[at + 1] == 1)
    )
    ids, ends, kept = cut.ids.copy(), cut.ends.copy(), np.ones(len(cut.ids), bool)
    ids[at[joins]] = np.where(closes, solid, hyphened)[joins]
    ends[at[joins]] = ends[at[joins] + 1]
    kept[at[joins] + 1] = False
    return replace(
        cut,
        forms=list(forms),
        ids=ids[kept],
        starts=cut.starts[kept],
        ends=ends[kept],
        breaks=cut.breaks[kept],
        code=cut.code[kept],
    )


def _runs_on(left: str, right: str) -> bool:
    """Return whether two pieces could be one word, going by their case."""
    if not (left[-1].isalpha() and right[0].isalpha()):
        return False
    return right.isupper() if left.isupper() and len(left) > 1 else right[0].islower()


def _in_same_document(cut: Cut, tokens: Ints, wanted: Ints, size: int) -> Mask:
    """Return whether each wanted form occurs in the document of its token."""
    is_wanted = np.zeros(size, bool)
    is_wanted[wanted] = True
    found = np.flatnonzero(is_wanted[cut.ids])
    present = cut.document_of(found) * size + cut.ids[found]
    return np.isin(cut.document_of(tokens) * size + wanted, present)
