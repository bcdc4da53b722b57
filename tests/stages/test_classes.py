from dataclasses import replace

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from epsilon.stages.classify import linkage
from epsilon.stages.classify.marking import mark
from epsilon.text.classes import Grouping, Member
from epsilon.views import rendering


def first_cycle(kb):
    return {frozenset(subject.members): subject for subject in kb.classes(version="v3")}


def holding(kb, member):
    return next(subject for members, subject in first_cycle(kb).items() if member in members)


def test_the_known_classes_are_found_in_the_first_cycle(bakery):
    assert {"rye flour", "wheat flour", "spelt flour"} <= set(holding(bakery, "rye flour").members)
    assert {"deck oven", "rack oven", "convection oven"} <= set(
        holding(bakery, "deck oven").members
    )
    assert set(holding(bakery, "brioche").members) == {"baguette", "brioche", "ciabatta"}
    assert {"walnuts", "hazelnuts"} <= set(holding(bakery, "walnuts").members)


def test_pieces_of_one_phrase_make_no_class(bakery):
    members = {member for subject in bakery.classes() for member in subject.members}
    assert members.isdisjoint({"bench", "scraper", "gluten", "network"})


def test_a_class_has_a_label_and_reasons_with_counts_and_lines(bakery):
    ovens, breads = holding(bakery, "deck oven"), holding(bakery, "brioche")
    assert ovens.label.startswith("oven: deck, ")
    [reasons] = bakery.reasons([breads], 5)
    assert any(reason.text.startswith("listed together") for reason in reasons)
    assert all(
        2 <= reason.members <= 3 and reason.example.keyword in breads.members for reason in reasons
    )
    [reasons] = bakery.reasons([holding(bakery, "walnuts")], 5)
    assert "named as examples of “Nuts”" in [reason.text for reason in reasons]


def test_later_cycles_make_classes_of_classes(bakery):
    nested = [subject for subject in bakery.classes() if subject.subclasses]
    assert nested
    for subject in nested:
        assert all(below.cycle < subject.cycle for below in subject.subclasses)
        assert all(set(below.members) < set(subject.members) for below in subject.subclasses)


def test_an_ambiguous_word_has_two_senses_with_their_own_contexts(bakery):
    files = [{line.location.path for line in bakery.kwic("peel", sense=sense)} for sense in (1, 2)]
    assert sorted(map(sorted, files)) == [["fillings.txt"], ["ovens.txt"]]


def test_replacement_touches_only_the_sense_that_belongs(bakery):
    [tool] = {line.sense for line in bakery.kwic("peel") if line.location.path == "ovens.txt"}
    state = bakery._knowledge().state
    peel, loaf = (bakery.trace_term(text).entry.term.key for text in ("peel", "loaf"))
    text = mark(state, [Grouping(frozenset({Member(peel, tool), Member(loaf)}), 1, 0.5, "tools.1")])
    shown = rendering.sentences(replace(state, text=text), range(bakery.show().total))
    marked = [piece.start for s in shown for piece in s if piece.text == "peel" and piece.class_id]
    files = {place.path for place in bakery._knowledge().sources.locate(np.array(marked))}
    assert files == {"ovens.txt"}


@given(
    st.lists(st.tuples(st.integers(0, 11), st.integers(0, 11), st.floats(0.01, 1)), max_size=60),
    st.integers(2, 6),
)
def test_linkage_joins_only_linked_terms_and_keeps_to_its_limits(edges, most):
    dense = np.zeros((12, 12))
    for a, b, value in edges:
        dense[a, b] = dense[b, a] = value * (a != b)
    dense[0, 1] = dense[1, 0] = linkage.NEVER
    limits = linkage.Limits(np.full(12, 0.2), most, np.ones(12), 100)
    classes = linkage.link(sparse.csr_array(dense), np.arange(12), limits)
    assert classes[0] != classes[1]
    assert np.bincount(classes).max() <= most
    for term in range(12):
        mates = classes == classes[term]
        assert mates.sum() == 1 or dense[term, mates].max() > 0
    alone = np.bincount(classes)[classes] == 1
    assert dense[np.ix_(alone, alone)].max(initial=0) <= 0.2 + 1e-7
