import pytest

from epsilon import EpsilonError, KnowledgeBase


def texts(items):
    return [item.text for item in items]


def whole_text(kb):
    return " ".join(sentence.written() for sentence in kb.show())


def test_the_documented_example_works(folder):
    with KnowledgeBase("manual.db") as kb:
        kb.add("bakery/")
        proposals = kb.queue("compound", limit=10)
        for proposal in proposals:
            kb.accept(proposal)
        kb.run(cycles=2)
        assert set(texts(kb.terms(status="accepted"))) == set(texts(proposals))
        assert kb.rollback().head.cycle == 1


def test_a_cycle_pauses_twice_and_applies_only_what_was_accepted(empty):
    empty.add("bakery")
    assert empty.cycle().waiting == "compound"
    assert (len(empty.log()), empty.terms()) == (1, [])
    empty.accept("rye flour", "wheat flour")
    with KnowledgeBase(empty.path) as later:
        assert later.status().waiting == "compound"
        assert later.cycle().waiting == "class"
        assert "[rye flour]" in whole_text(later)
        assert "[deck oven]" not in whole_text(later)
        breads = next(p for p in later.queue("class", None) if "brioche" in p.subject.members)
        assert (breads.subject.status, later.classes()) == ("candidate", [])
        later.accept(breads)
        assert later.cycle().waiting is None
    [subject] = empty.classes()
    assert (subject.id, subject.status, subject.applied) == (breads.subject.id, "accepted", True)
    assert f"move the {{{subject.id}}} to" in whole_text(empty)
    assert [version.automatic for version in empty.log()[1:]] == [False] * 3


def test_an_acceptance_in_a_pause_applies_from_that_cycle(empty):
    empty.run("bakery", cycles=1)
    empty.cycle()
    empty.accept("first rise")
    assert empty.status().outdated is None
    assert empty.run(cycles=1).waiting == "compound"
    empty.run(cycles=2)
    assert (empty.version().name, empty.trace_term("first rise").entry.term.cycle) == ("v6", 2)


def test_listings_obey_a_verdict_at_once(bakery):
    bakery.reject("Deck-Ovens")
    bakery.accept("with a light hand")
    assert "deck oven" not in texts(bakery.terms(all=True))
    assert all("deck oven" not in subject.members for subject in bakery.classes())
    [named] = bakery.terms(status="accepted")
    assert (named.text, named.count, named.cycle) == ("with a light hand", 3, None)
    bakery.run()
    assert "[with a light hand]" in whole_text(bakery)


def test_a_misspelt_name_gets_the_nearest_matches_and_records_nothing(bakery):
    with pytest.raises(EpsilonError, match="Did you mean 'sourdough starter'"):
        bakery.accept("deck oven", "sourdugh starter")
    assert bakery.verdicts() == []
    bakery.accept("banneton", force=True)
    assert [(term.text, term.count) for term in bakery.terms(status="accepted")] == [
        ("banneton", 0)
    ]


def test_the_latest_verdict_stands_and_undo_restores_the_one_before(bakery):
    bakery.accept("deck oven", note="core")
    bakery.edit("deck ovens", preferred="deck-oven", definition="An oven with stone floors.")
    bakery.reject("deck oven")
    assert not bakery.terms(status="accepted")
    bakery.undo()
    [term] = bakery.terms(status="accepted")
    assert (term.preferred, term.definition, term.note) == (
        "deck-oven",
        "An oven with stone floors.",
        "core",
    )
    bakery.undo()
    bakery.undo()
    assert bakery.trace_term("deck oven").entry.term.status == "automatic"
    with pytest.raises(EpsilonError, match="no verdict to undo"):
        bakery.undo()


def test_the_queue_learns_but_scores_and_the_policy_do_not(bakery):
    def place(text):
        return texts(bakery.queue("compound", None)).index(text)

    flours, before = ["rye flour", "wheat flour", "spelt flour", "burnt flour"], place("rice flour")
    scores = {term.text: term.score for term in bakery.terms(all=True)}
    bakery.reject(*flours)
    bakery.accept("deck oven", "rack oven", "egg wash", "sugar syrup")
    assert place("rice flour") > before
    assert set(texts(bakery.queue("term", None))).isdisjoint([*flours, "deck oven"])
    assert all(scores[term.text] == term.score for term in bakery.terms(all=True))


def test_queues_are_by_kind(bakery):
    assert all(" " not in text for text in texts(bakery.queue("word", 20)))
    assert "o'clock" not in texts(bakery.queue("compound", None))
    with pytest.raises(EpsilonError, match="compound, word, term, class"):
        bakery.queue("verb")


def test_classes_can_be_made_and_reshaped_and_stay_so_through_a_replay(bakery):
    tools = bakery.create_class("tools", ["bench scraper", "piping bag", "probe thermometer"])
    bakery.add_members("Tools", ["proofing basket"])
    bakery.drop_members(tools.id, ["piping bag"])
    labels = bakery.create_class("labels", ["batch card", "allergen label"])
    bakery.merge_classes([tools.id, labels.id], name="equipment")
    paper = bakery.split_class("equipment", ["batch card"], name="paper")
    bakery.move_members("equipment", ["allergen label"], paper.id)
    bakery.add_contents({"more.txt": "Wipe the bench scraper and the piping bag."})
    bakery.run()
    pinned = {
        c.label: set(c.members) - set(c.automatic_members)
        for c in bakery.classes()
        for c in c.walk()
        if c.status == "accepted"
    }
    assert pinned == {
        "equipment": {"bench scraper", "probe thermometer", "proofing basket"},
        "paper": {"batch card", "allergen label"},
    }
    assert bakery.get_class("equipment").id == tools.id
    assert "piping bag" not in bakery.get_class("equipment").members


def test_a_pinned_member_returns_with_its_document(bakery):
    bakery.create_class("tools", ["bench scraper", "piping bag", "cooling rack"])
    bakery.remove("fillings.txt")
    bakery.run()
    bakery.rename_class("tools", "kit")
    assert "piping bag" not in bakery.get_class("kit").members
    bakery.run("bakery")
    assert "piping bag" in bakery.get_class("kit").members


def test_a_rejected_grouping_does_not_come_back(bakery):
    breads = bakery.trace_term("brioche").classes[0]
    bakery.reject(breads.id)
    bakery.run(cycles=5)
    assert all(not set(breads.members) <= set(subject.members) for subject in bakery.classes())


def test_lexicon_facts_take_verdicts_that_outlast_a_rebuild(bakery):
    fact = bakery.lexicon("flour", measure="domain")[0]
    assert fact.examples[0].keyword.lower() == "flour"
    bakery.reject(fact)
    bakery.add_contents({"more.txt": "Order more flour."})
    bakery.run()
    assert bakery.lexicon("flour", measure="domain") == []
    assert bakery.lexicon("flour", status="rejected")[0].identity == fact.identity


def test_a_class_object_from_before_an_edit_does_not_undo_it(bakery):
    spices = bakery.trace_term("ginger").classes[0]
    bakery.drop_members(spices, "ginger")
    bakery.drop_members(spices, "nutmeg")
    members = set(bakery.rename_class(spices, "spices").members)
    assert members & {"ginger", "nutmeg", "cinnamon", "cardamom"} == {"cinnamon", "cardamom"}


def test_undo_refuses_where_a_later_edit_would_hide_it(bakery):
    bakery.create_class("tools", ["bench scraper", "piping bag"])
    bakery.rename_class("tools", "kit")
    with pytest.raises(EpsilonError, match="Undo 2 first"):
        bakery.undo(1)
    bakery.undo(1, 2)
    assert bakery.status().classes["accepted"] == 0


def test_a_rejected_class_keeps_its_id_and_can_be_brought_back(bakery):
    first = bakery.create_class("tools", ["bench scraper", "piping bag"])
    [rejection] = bakery.reject(first)
    with pytest.raises(EpsilonError, match=f"epsilon undo {rejection.id}"):
        bakery.accept(first.id)
    second = bakery.create_class("tools", ["batch card", "allergen label"])
    bakery.undo(rejection)
    assert second.id != first.id
    assert bakery.get_class(first.id).members == first.members


def test_a_rejection_covers_accents_labels_and_preferred_forms(bakery):
    bakery.add_contents({"more.txt": "Whip the crème anglaise. Chill the creme anglaise."})
    bakery.edit("rack oven", preferred="deck oven")
    bakery.run()
    bakery.reject("creme anglaise", "deck oven", "spices", "blade of the peel")
    rejected = {term.text: term.count for term in bakery.terms(status="rejected")}
    assert rejected["blade of the peel"] == 2
    assert not bakery.terms(all=True, search="me anglaise", kind="compound")
    assert bakery.trace_term("rack oven").entry.term.preferred == ""
    assert "Spices" not in bakery.trace_term("ginger").classes[0].label


def test_results_and_lone_strings_serve_as_arguments(bakery):
    terms = bakery.terms(limit=2)
    assert len(bakery.accept(terms)) == 2
    assert set(bakery.create_class("best", terms).members) >= set(texts(terms))
    assert bakery.kwic(terms[0]).total == bakery.trace(terms[0]).entry.term.count
    assert bakery.entries("deck ovens")[0].term.text == "deck oven"
    assert bakery.checkout(bakery.log()[3]).name == "v3"
    with pytest.raises(EpsilonError, match="nothing to read"):
        bakery.add("bakery", include="*.md")
    with pytest.raises(EpsilonError, match="limit cannot be -1"):
        bakery.terms(limit=-1)
