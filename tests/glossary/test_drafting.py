"""The draft quotes what defines a term, and the specialist has the last word."""

import json

import pytest

from epsilon import EpsilonError
from epsilon.glossary.passages import Trimmer
from epsilon.language import get_language

BANNETON = "A banneton is a cane basket that holds the dough while it rises."


def test_what_the_text_introduces_comes_first_with_passages_that_read_alone(manual, cli):
    found = {e["term"]: e for e in json.loads(cli("glossary", "-f", "json", "-n", 12).stdout)}
    assert [(found[t]["definition"], found[t]["location"]) for t in ("banneton", "couche")] == [
        (BANNETON, "shaping.md:5"),
        ("A linen cloth that keeps long loaves apart.", "shaping.md:11"),
    ]
    assert found["degassing"]["definition"] == (
        "Bakers press the dough flat and fold it in thirds. This step is called degassing."
    )


def test_a_term_that_is_only_used_has_no_definition(manual, cli):
    manual.accept("sun", "oven peel brush", force=True)
    assert "Not clearly defined." in cli("glossary", "sun").stdout
    assert "in the sun" not in cli("export", "-", "-f", "markdown").stdout
    manual.accept("shaping")
    manual.reject(manual.glossary_entry("shaping"))
    assert "The text does not define it." in cli("glossary", "shaping").stdout
    with pytest.raises(EpsilonError, match="no definition of 'oven peel brush'"):
        manual.accept(manual.glossary_entry("oven peel brush"))


@pytest.mark.parametrize(
    ("sentence", "trimmed"),
    [
        ("Note that a peel, however, is flat [12].", "A peel is flat."),
        ("A peel is a shovel, which we will meet in Chapter 3.", "A peel is a shovel."),
        (
            "Thus, `f()` is a peel (a shovel) of two kinds:",
            "`f()` is a peel (a shovel) of two kinds.",
        ),
        (
            "So, pH is what a peel lacks (table salt has one).",
            "pH is what a peel lacks (table salt has one).",
        ),
    ],
)
def test_a_passage_loses_only_what_ties_it_to_its_page(sentence, trimmed):
    assert Trimmer(get_language("en").cues).trim(sentence, "peel") == trimmed


def test_picking_rewriting_and_rejecting_each_leave_the_queue_and_are_undone_whole(manual):
    def waiting():
        return {proposal.text for proposal in manual.queue("definition", None)}

    terms = {"banneton", "couche", "degassing"}
    assert terms <= waiting()
    manual.accept(manual.glossary_entry("banneton"))
    manual.define("couche", "A *linen* cloth.")
    manual.reject(manual.glossary_entry("degassing"))
    manual.rebuild()
    assert not terms & waiting()
    assert [manual.glossary_entry(term).definition for term in sorted(terms)] == [
        BANNETON,
        "A *linen* cloth.",
        "",
    ]
    assert {term.text for term in manual.terms(status="accepted")} == {"banneton", "couche"}
    for _ in terms:
        manual.undo()
    assert terms <= waiting()
    assert not manual.terms(status="accepted")


def test_a_removed_document_is_not_quoted(manual):
    manual.remove(["shaping.md"])
    assert "cane basket" not in str([entry.passages for entry in manual.glossary(all=True)])


def test_diff_opens_with_what_changed_for_accepted_concepts(manual, folder, cli):
    manual.accept(manual.glossary_entry("banneton"), "couche", "degassing")
    manual.rebuild()
    before, page = manual.version().name, folder / "bakery/shaping.md"
    text = page.read_text().replace("cane basket", "wicker bowl").replace("couche", "cloche")
    text = text[: text.index("Bakers press")] + text[text.index("cloche") :]
    page.write_text(
        f"{text}\nA **lame** is a razor that cuts the skin. Hold the lame. Dry the lame."
    )
    manual.run()
    changes = {(c.concept, c.change, c.after) for c in manual.diff(before).concepts}
    assert {
        ("degassing", "no longer used", ""),
        ("couche", "replaced", "cloche"),
        ("banneton", "source changed", BANNETON.replace("cane basket", "wicker bowl")),
        ("lame", "new and likely", "A lame is a razor that cuts the skin."),
    } <= changes
    assert cli("diff", before).stdout.startswith("Concepts, no longer used: 1\n  degassing")
