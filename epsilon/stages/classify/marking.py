"""Write classes into the pseudo-text, occurrence by occurrence."""

from collections.abc import Sequence

import numpy as np

from epsilon.knowledge.state import State
from epsilon.text.arrays import find, take_or
from epsilon.text.classes import Grouping, memberships, outermost
from epsilon.text.pseudotext import Kind, PseudoText, PseudoWords


def mark(state: State, classes: Sequence[Grouping]) -> PseudoText:
    """Mark with its outermost class each member that stands as whole symbols."""
    corpus, terms = state.corpus, state.terms
    outer = outermost(classes)
    text, numbers = state.text.with_class_ids([grouping.id for grouping in outer])
    found, places = memberships(terms, outer)
    starts, lengths = terms.occurrence_starts[found], terms.occurrence_lengths[found]
    whole = text.aligned(corpus, starts, lengths)
    found, starts, lengths = found[whole], starts[whole], lengths[whole]
    new = numbers[places[whole]]

    # An occurrence that an earlier cycle replaced is marked as its class, not as its word.
    alive = {grouping.id for grouping in classes}
    survives = np.array([name in alive for name in text.class_ids])
    earlier = take_or(text.classes * survives[text.classes], text.at(corpus, starts, lengths), 0)
    plain = earlier == 0
    wanted = PseudoWords.of(
        Kind.MEMBER,
        len(found),
        kinds=np.where(earlier == new, Kind.CLASS, Kind.MEMBER),
        terms=terms.keys[terms.occurrence_terms[found]] * plain,
        classes=new,
        subclasses=earlier * (earlier != new),
        senses=terms.occurrence_senses[found] * plain,
    )
    text, symbols = _without_classes(state, text).intern(wanted)
    return text.rewritten(corpus, starts, lengths, symbols, 255 - lengths)


def _without_classes(state: State, text: PseudoText) -> PseudoText:
    """Put compounds and words back in place of classes, which a verdict may have broken up."""
    classed = text.kinds[text.symbols] != Kind.COMPOUND
    longer = np.flatnonzero(classed & (text.lengths > 1))
    keys = state.corpus.keys(text.starts[longer], text.lengths[longer])
    applied = find(state.terms.keys[state.terms.cycles > 0], keys) >= 0
    text, numbers = text.intern(
        PseudoWords.of(Kind.COMPOUND, int(applied.sum()), terms=keys[applied])
    )
    symbols, kept = text.symbols.copy(), ~classed
    symbols[longer[applied]] = numbers
    kept[longer[applied]] = True
    return text.replace(starts=text.starts[kept], lengths=text.lengths[kept], symbols=symbols[kept])
