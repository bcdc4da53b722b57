"""Members leave and join classes that nobody has accepted."""

import pytest

from epsilon import EpsilonError, KnowledgeBase


def holders(kb, member):
    return [c.id for top in kb.classes() for c in top.walk() if member in c.members]


def test_a_dropped_member_stays_out_through_a_rebuild_and_an_acceptance(bakery, cli):
    cli("class", "drop", "oven.1", "rack oven", "--no-accept")
    for step in (list, bakery.rebuild, lambda: bakery.accept("oven.1"), bakery.rebuild):
        step()
        assert "rack oven" not in bakery.get_class("oven.1").members
        assert "deck oven" in bakery.get_class("oven.1").members
    assert bakery.outdated() is None


def test_a_member_moves_there_and_back_and_accepts_nothing(bakery):
    bakery.move_members("flour.1", "rye flour", "oven.1", accept=False)
    bakery.rebuild()
    assert "oven.1" in holders(bakery, "rye flour") and "flour.1" not in holders(
        bakery, "rye flour"
    )
    bakery.move_members("oven.1", "rye flour", "flour.1", accept=False)
    assert "flour.1" in holders(bakery, "rye flour") and "oven.1" not in holders(
        bakery, "rye flour"
    )
    assert bakery.status().classes["accepted"] == 0
    bakery.undo()
    assert "oven.1" in holders(bakery, "rye flour")
    assert bakery.check() == []


def test_a_class_that_took_a_member_can_still_be_rejected(bakery):
    bakery.move_members("flour.1", "rye flour", "oven.1", accept=False)
    bakery.reject("oven.1")
    assert not set(holders(bakery, "deck oven")) & set(holders(bakery, "rye flour"))


def test_a_split_accepts_only_the_new_class(bakery):
    part = bakery.split_class("oven.1", ["deck oven", "rack oven"], "Big ovens", accept=False)
    assert (part.label, bakery.status().classes["accepted"]) == ("Big ovens", 1)
    assert holders(bakery, "deck oven") == [part.id]


def test_a_class_is_not_left_with_one_member(bakery):
    pair = next(p.subject for p in bakery.queue("class", None) if len(p.subject.members) == 2)
    with pytest.raises(EpsilonError, match="one member"):
        bakery.drop_members(pair, pair.members[0], accept=False)


def test_the_edit_travels_in_an_import(bakery, folder, finished_file):
    bakery.drop_members("oven.1", "rack oven", accept=False)
    (folder / "other.db").write_bytes(finished_file.read_bytes())
    with KnowledgeBase(folder / "other.db") as other:
        other.import_(bakery.path)
        assert "rack oven" not in other.get_class("oven.1").members
