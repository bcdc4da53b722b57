from collections import Counter
from pathlib import Path

import pytest
from lxml import html


@pytest.mark.parametrize("method", ["default", "paper"])
def test_on_the_corpus_it_agrees_with_the_head(empty, method):
    empty.add("bakery", method=method)
    empty.accept("with a light hand")
    empty.run()
    found = [a for document in empty.annotate("bakery") for a in document.annotations]
    terms = {term.text: term.count for term in empty.terms()}
    assert Counter(a.term for a in found if a.status != "candidate") == terms
    for subject in empty.classes():
        assert sum(subject.id in a.classes for a in found) == subject.count
    assert [a.sense for a in found if a.term == "peel"] == [
        line.sense for line in empty.kwic("peel")
    ]


def test_new_text_gets_offsets_classes_senses_and_entries_and_changes_nothing(bakery):
    bakery.accept("peel")
    bakery.create_class("ovens", ["deck oven", "rack oven"])
    Path("tool.txt").write_text("Slide the loaf into the\nDeck Ovens with the wooden peel.")
    Path("rind.txt").write_text("Soak the chopped orange peel in sugar syrup with raisins.")
    before = bakery.path.read_bytes()
    rind, tool = bakery.annotate(["tool.txt", "rind.txt"])
    assert all(tool.text[a.start : a.end] == a.text for a in tool.annotations)
    [oven] = [a for a in tool.annotations if a.term == "deck oven"]
    assert (oven.text, oven.place, oven.nested) == ("Deck Ovens", 2, False)
    assert bakery.get_class("ovens").id in oven.classes
    senses = {line.location.path: line.sense for line in bakery.kwic("peel")}
    found = [a.sense for document in (tool, rind) for a in document.annotations if a.term == "peel"]
    assert found == [senses["ovens.txt"], senses["fillings.txt"]]
    assert bakery.path.read_bytes() == before


def test_highlighted_html_is_the_same_text(bakery, cli):
    text = "The <script>deck oven</script> holds\nrye flour & heat.\n"
    Path("new.txt").write_text(text)
    cli("annotate", "new.txt", "--output", "new.html")
    page = html.parse("new.html").getroot()
    [body] = page.find_class("text")
    assert body.text_content().strip() == text.strip()
    assert "deck oven" in [mark.text for mark in body.iter("mark")]
    assert not page.xpath("//script")
