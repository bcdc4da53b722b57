import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from epsilon import EpsilonError
from tests.helpers import sql


def statuses(concept):
    return {term.text: term.status for term in concept.terms}


def test_synonyms_merge_into_one_entry_and_split_again(bakery):
    known = bakery.trace_term("deck oven").entry.id
    merged = bakery.merge_concepts(["deck ovens", "rack oven"])
    assert statuses(merged) == {"deck oven": "preferred", "rack oven": "admitted"}
    assert (merged.id, merged.count, merged.status) == (known, 11, "accepted")
    assert (bakery.kwic("rack oven").total, bakery.kwic("rack oven", synonyms=False).total) == (
        11,
        4,
    )
    assert [c.name for c in bakery.concepts("rack ov")] == ["deck oven"]
    assert bakery.split_concept("rack oven").count == 4
    assert statuses(bakery.concept("deck oven")) == {"deck oven": "preferred"}
    bakery.undo()
    assert bakery.concept("rack oven") == merged
    assert [verdict.action for verdict in bakery.concept_history(merged)] == ["merge"]


def test_a_synonym_inside_another_is_counted_once(bakery):
    concept = bakery.merge_concepts(["sourdough starter", "starter"])
    assert (
        concept.count
        == bakery.kwic("starter").total
        == bakery.kwic("starter", synonyms=False).total
    )


def test_a_deprecated_term_is_a_term_but_never_an_accepted_one(bakery):
    concept = bakery.deprecate("rack oven", "deck oven")
    bakery.run()
    assert statuses(concept) == {"deck oven": "preferred", "rack oven": "deprecated"}
    assert "rack oven" not in [term.text for term in bakery.terms(all=True)]
    [term] = bakery.terms(status="deprecated")
    assert (term.text, term.preferred) == ("rack oven", "deck oven")
    assert sql("SELECT term FROM head_terms WHERE status = 'deprecated'") == [("rack oven",)]
    assert bakery.accept("rack oven")[0].action == "admit"
    assert statuses(bakery.prefer("rack oven")) == {
        "rack oven": "preferred",
        "deck oven": "admitted",
    }


def test_an_entry_says_whether_the_corpus_uses_it(bakery):
    assert bakery.deprecate("egg wash", "dorure", force=True).usage == "deprecated only"
    assert bakery.deprecate("banneton", force=True).usage == "unused"
    assert [c.name for c in bakery.concepts(usage="deprecated only")] == ["dorure"]


def test_one_spelling_of_a_term_can_be_deprecated(empty):
    empty.add_contents(
        {"a.txt": "Send an e-mail. E-mails are slow. Read the email. Save the email."}
    )
    empty.run(cycles=1)
    concept = empty.deprecate("e-mail", "email")
    assert [(t.text, t.status, t.count) for t in concept.terms] == [
        ("email", "preferred", 2),
        ("e-mail", "deprecated", 2),
    ]
    assert empty.terms(status="deprecated") == []


def test_a_concept_keeps_translations_and_fields_through_a_rebuild_and_a_merge(bakery):
    bakery.edit("rack oven", definition="An oven that takes a rack.")
    bakery.translate("rack oven", "es", "horno de carro", status="preferred")
    bakery.translate("deck oven", "es", "horno de solera", status="preferred")
    bakery.edit_concept("deck oven", subject_field="Ovens", fields={"owner": "night shift"})
    bakery.merge_concepts(["deck oven", "rack oven"])
    bakery.remove("dough.txt")
    bakery.run()
    concept = bakery.concept("horno de carro")
    assert (concept.name, concept.definition) == ("deck oven", "An oven that takes a rack.")
    assert (concept.subject_field, concept.fields) == ("Ovens", {"owner": "night shift"})
    assert [t.status for t in concept.translations] == ["preferred", "admitted"]
    bakery.edit("rack oven", definition="Hot.")
    assert bakery.trace_term("deck oven").entry.term.definition == "Hot."
    assert len(bakery.translate("deck oven", "es", "horno de carro", status=None).translations) == 1
    with closing(sqlite3.connect(bakery.path)) as connection:
        query = "SELECT term FROM concept_terms WHERE language = 'es'"
        assert connection.execute(query).fetchall() == [("horno de solera",)]


def test_search_finds_an_entry_by_any_of_its_forms(bakery):
    bakery.edit("rack oven", preferred="trolley oven")
    bakery.translate("deck oven", "es", "horno de solera")
    for query, term in (
        ("trolley", "rack oven"),
        ("solera", "deck oven"),
        ("proofing baskets", "proofing basket"),
        ("Rye-Flour", "rye flour"),
        ("LAB", "lactic acid bacteria"),
    ):
        assert term in [found.text for found in bakery.terms(all=True, search=query)]


def test_an_abbreviation_is_under_its_long_form_until_it_is_split_off(bakery):
    bakery.accept("lactic acid bacteria", "LAB")
    assert statuses(bakery.concept("LAB")) == {
        "lactic acid bacteria": "preferred",
        "LAB": "admitted",
    }
    bakery.split_concept("LAB")
    assert {"LAB", "lactic acid bacteria"} <= {concept.name for concept in bakery.concepts()}


def test_classes_and_annotation_go_by_concept(bakery):
    tools = bakery.create_class("tools", ["bench scraper", "piping bag"])
    concept = bakery.merge_concepts(["bench scraper", "light hand"])
    assert bakery.get_class("tools").count == bakery.kwic(tools.id).total == tools.count + 3
    assert bakery.trace_term("light hand").classes[0].id == tools.id
    Path("new.txt").write_text("Use a light hand.")
    [document] = bakery.annotate("new.txt", accepted=True)
    [found] = document.annotations
    assert (found.concept, found.preferred, found.classes) == (
        concept.id,
        "bench scraper",
        (tools.id,),
    )


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda kb: kb.merge_concepts(["deck oven", "Deck ovens"]), "one concept already"),
        (lambda kb: kb.merge_concepts(["deck oven", "dek oven"]), "does not occur"),
        (lambda kb: kb.merge_concepts(["deck oven", "egg wash"]), "rejected"),
        (lambda kb: kb.split_concept("deck oven"), "No term would be left"),
        (lambda kb: kb.deprecate("deck oven", "deck oven"), "cannot replace itself"),
        (lambda kb: kb.translate("deck oven", "Spanish", "horno"), "no language code"),
        (lambda kb: kb.translate("deck oven", "en-GB", "stove"), "own language"),
    ],
)
def test_an_edit_that_makes_no_sense_is_refused(bakery, edit, message):
    bakery.reject("egg wash")
    with pytest.raises(EpsilonError, match=message):
        edit(bakery)
    assert len(bakery.verdicts()) == 1


def test_the_commands_shape_and_show_a_concept(bakery, cli):
    cli("concept", "merge", "deck oven", "convection oven")
    cli("concept", "deprecate", "rack oven", "--use", "deck oven")
    cli("concept", "translate", "deck oven", "es", "horno")
    cli("concept", "edit", "deck oven", "--subject-field", "Ovens", "--field", "owner=me")
    cli("concept", "prefer", "convection oven")
    cli("concept", "split", "deck oven")
    assert "deprecated" in cli("concept", "show", "horno").stdout
    [found] = json.loads(cli("concepts", "horno", "-f", "json").stdout)
    assert [term["text"] for term in found["terms"]] == ["convection oven", "rack oven", "horno"]
    assert (found["subject_field"], found["fields"]) == ("Ovens", {"owner": "me"})


SAYINGS = """
The proofing basket, also called a banneton, holds the loaf. Flour the banneton.

Cool it in the cold store, or walk-in fridge, overnight. Watch the temperature of dough.
The dough temperature matters, and the temperature of dough must be logged.

Use the deck oven, the rack oven, or the convection oven, as you like.
"""


def test_synonyms_are_proposed_from_the_text_and_never_merged_unattended(bakery, cli):
    bakery.add_contents({"more.txt": SAYINGS})
    bakery.run()
    found = {frozenset(p.text.split(" = ")): p for p in bakery.queue("synonym", None)}
    named = found[frozenset({"proofing basket", "banneton"})]
    assert "also called" in named.subject.reason
    assert frozenset({"cold store", "walk-in fridge"}) in found
    assert frozenset({"dough temperature", "temperature of dough"}) in found
    assert frozenset({"rack oven", "convection oven"}) not in found
    assert not any(concept.cells for concept in bakery.concepts())
    bakery.accept(named)
    cli("reject", "--kind", "synonym", "walk-in fridge", "cold store")
    assert bakery.concept("banneton").name == "proofing basket"
    assert len(json.loads(cli("queue", "synonym", "-f", "json").stdout)) == len(found) - 2


def test_a_term_that_replaced_another_is_proposed_as_its_synonym(bakery, folder):
    bakery.add("bakery")
    for path in (folder / "bakery").iterdir():
        path.write_text(path.read_text().replace("deck oven", "hearth oven"))
    bakery.run("bakery")
    best = bakery.queue("synonym", 1)[0]
    assert best.text == "hearth oven = deck oven"
    bakery.accept(best)
    assert [term.count for term in bakery.concept("deck oven").terms] == [7, 0]
