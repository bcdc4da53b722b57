"""A verdict reaches the subject that was meant, once, and can be taken back."""

import pytest

from epsilon import EpsilonError


def test_a_verdict_on_a_term_never_goes_to_a_class_of_that_name(bakery):
    bakery.create_class("in the morning", ["deck oven", "rack oven"])
    bakery.create_class("every morning", ["rye flour", "egg wash"])
    assert bakery.reject("every morning")[0].subject == "term"
    assert bakery.reject("in the morning", force=True)[0].subject == "term"
    assert bakery.reject("every morning", kind="class")[0].subject == "class"


def test_a_verdict_on_a_fact_follows_its_class_to_a_new_id(empty):
    lines = [
        f"{who} preheat the {kind} oven. Cooks {verb} {thing} on day {n}."
        for n, (who, kind) in enumerate(
            (w, k) for w in ("We", "They", "You") for k in ("deck", "rack", "steam")
        )
        for verb, thing in (("weigh", "flour"), ("sift", "sugar"), ("wash", "trays"))
    ]
    empty.add_contents({"a.txt": "\n\n".join(lines)})
    empty.accept("deck oven", "rack oven", "steam oven")
    empty.run(cycles=1)

    def facts(status=None):
        return [f for f in empty.lexicon("preheat", status=status) if f.value.startswith("{")]

    [fact] = facts()
    empty.reject(fact)
    empty.add_contents(
        {"b.txt": "\n\n".join(f"Bakers preheat the deck oven at {n}." for n in range(5))}
    )
    empty.create_class("ovens", ["deck oven", "rack oven", "steam oven"])
    empty.run(cycles=1)
    assert facts() == []
    assert [f.value for f in facts("rejected")] == ["{ovens.1}"] != [fact.value]


def test_the_same_verdict_twice_is_recorded_once(bakery, cli):
    first = bakery.accept("deck oven", "Deck ovens")
    assert bakery.accept("deck ovens") == first
    assert "already accepted" in cli("accept", "deck oven").stderr
    for _ in range(2):
        bakery.edit("peel", definition="A shovel.")
        bakery.accept(bakery.classes()[0])
        bakery.reject(
            bakery.lexicon("flour", measure="domain") or bakery.lexicon("flour", status="rejected")
        )
    assert len(bakery.verdicts()) == 4


def test_an_undo_that_would_change_nothing_says_so(bakery):
    first = bakery.edit("peel", definition="A shovel.")
    second = bakery.edit("peels", definition="A long shovel.")
    with pytest.raises(EpsilonError, match=f"replaced it.*Undo {second.id} first"):
        bakery.undo(first)
    bakery.undo(first, second)
    assert bakery.trace_term("peel").entry.term.definition == ""


def test_one_undo_takes_back_all_that_was_given_together(bakery):
    earlier = bakery.accept("deck oven", "rack oven")
    bakery.reject("egg wash", "peel", "oven door")
    bakery.undo()
    assert bakery.verdicts()[:-1] == earlier
    bakery.accept("rye flour")
    bakery.undo(batch=earlier[0].batch)
    assert [term.text for term in bakery.terms(status="accepted")] == ["rye flour"]


def nested(kb):
    return next(
        (outer, inner)
        for outer in kb.classes()
        for inner in outer.subclasses
        if len(inner.members) > 2
    )


def test_splitting_a_class_does_not_pull_in_its_parents_members(bakery):
    _, inner = nested(bakery)
    new = bakery.split_class(inner, inner.members[:1])
    bakery.run()
    assert bakery.get_class(new.id).members == inner.members[:1]
    assert set(bakery.rename_class(inner.id, "rest").members) == set(inner.members[1:])


def test_merging_a_class_does_not_pull_in_its_parents_members(bakery):
    _, inner = nested(bakery)
    other = bakery.create_class("cards", ["batch card", "allergen label"])
    merged = bakery.merge_classes([inner, other])
    assert set(merged.members) == {*inner.members, *other.members}


def test_a_rename_does_not_vouch_for_what_the_machine_added(bakery):
    grown = bakery.create_class("ovens", ["deck oven", "rack oven"])
    assert "convection oven" in grown.automatic_members
    assert bakery.rename_class(grown, "hot places").automatic_members == grown.automatic_members


def test_a_card_stays_with_the_members_that_were_not_split_off(bakery):
    [proposal] = [p for p in bakery.queue("class", None) if "spelt flour" in p.subject.members]
    leaving = [name for name in proposal.subject.members if name in ("flour", "rye flour")]
    bakery.split_class(proposal.subject, leaving, "Mine", accept=False)
    [standing] = bakery.standings([proposal])
    assert standing.undecided
    assert set(standing.proposal.subject.members) == set(proposal.subject.members) - set(leaving)
