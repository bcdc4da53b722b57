"""A term is what a person would call one term."""

from pathlib import Path

import pytest

from epsilon import EpsilonError, KnowledgeBase, corpora
from tests.helpers import listings

INPUTS = Path(__file__).with_name("spellings")


def hits(kb, query):
    return sorted(line.keyword for line in kb.kwic(query))


def test_accepting_an_acronym_and_rejecting_its_look_alike_are_two_verdicts(empty):
    empty.run(INPUTS / "AIDS.txt")
    empty.accept("AIDS")
    empty.reject("aid")
    empty.run()
    assert [term.text for term in empty.terms(status="accepted")] == ["AIDS"]
    assert [term.text for term in empty.terms(status="rejected")] == ["aid"]
    assert set(hits(empty, "AIDS")) == {"AIDS"}


def test_an_acronym_is_not_the_pronoun_that_it_looks_like(empty):
    empty.run(INPUTS / "IT.txt")
    empty.accept("IT")
    assert hits(empty, "IT") == ["IT"] * 6
    assert empty.trace_term("IT").entry.term.count == 6


def test_an_accent_parts_two_words_but_not_a_word_from_its_plural(empty):
    empty.run(INPUTS / "es-accents.txt", language="es")

    def key(text):
        return empty.trace_term(text).entry.term.key

    assert key("papa") != key("papá")
    assert key("sábana") != key("sabana")
    assert key("régimen") == key("regímenes")


def are_one_term(kb, text, spellings):
    kb.add_contents({"a.txt": text})
    kb.run(cycles=1)
    return len({kb.trace_term(spelling).entry.term.key for spelling in spellings.split("/")}) == 1


@pytest.mark.parametrize(
    ("spellings", "text"),
    [
        (
            "BIOS/bio",
            "The BIOS starts it. Update the BIOS first. Each bio has pages. Submit the bio.",
        ),
        ("LED/led", "The LED is red. Watch the LED. The path led there, and it led home."),
        ("WHO/who", "The WHO reports it. Ask the WHO. A man who knows is a man who reads."),
        ("mW/MW", "It takes 5 mW at rest. The plant gives 40 MW at noon, or 30 MW."),
        (
            "Turkey/turkey",
            "We flew to Turkey. Life in Turkey is good. Roast the turkey. We ate a turkey.",
        ),
    ],
)
def test_look_alikes_stay_apart(empty, spellings, text):
    assert not are_one_term(empty, text, spellings)


@pytest.mark.parametrize(
    ("spellings", "text"),
    [
        ("LED/LEDs", "The LED is red. Both LEDs are lit. The path led there."),
        ("Ovens/oven", "Ovens are hot. Clean the oven. The ovens are old."),
        ("OVENS/oven", "Clean the oven daily.\n\nTHE OVENS ARE HOT. DO NOT TOUCH THE OVEN."),
        ("NOT/not", "Do NOT open the door. It is NOT safe, and not cold."),
        ("FILE/file", "Give --output=FILE to write it. The FILE is then a file on the disk."),
        ("filesystem/file system/file-system", "A file system, filesystem or file-system is full."),
        ("Print/print", "-v Print more. -q Print less. We print a page, and they print it too."),
        ("café/cafe", "The café is shut. We met in the cafe."),
    ],
)
def test_true_variants_stay_together(empty, spellings, text):
    assert are_one_term(empty, text, spellings)


def test_text_in_capitals_gives_the_terms_of_ordinary_text(empty):
    empty.add_contents({name: text.upper() for name, text in corpora.sample().items()})
    empty.run(cycles=1)
    assert set(hits(empty, "deck oven")) == {"DECK OVEN"}
    assert empty.trace_term("OVENS").entry.term.key == empty.trace_term("oven").entry.term.key


@pytest.mark.parametrize("threshold", [0.05, 0.2, None])
def test_a_name_is_fused_whole_or_not_at_all(empty, threshold):
    empty.run(INPUTS / "new-york.txt", threshold=threshold, cycles=1)
    empty.accept("New York")
    empty.run(cycles=1)
    text = " ".join(sentence.written() for sentence in empty.show("head~2"))
    assert "[New York] City" not in text
    assert "[New York City]" in text


def test_a_wrapped_line_that_starts_with_a_number_goes_on_with_its_sentence(empty):
    empty.add(INPUTS / "wrap.md")
    assert " 6 " in empty.show()[0].written()


def test_two_spellings_are_parted_judged_apart_and_joined_again(cli, empty):
    cli("run", INPUTS / "newtype.md")
    together = empty.kwic("newtype").total
    assert "new type" in cli("part", "newtype", "new type").stdout
    assert {hit.lower().rstrip("s") for hit in hits(empty, "newtype")} == {"newtype"}
    assert empty.kwic("newtype").total + empty.kwic("new type").total == together
    empty.accept("newtype")
    empty.reject("new type")
    empty.add_contents({"more.txt": "A newtype is not just any new type."})
    empty.run()
    assert [term.text for term in empty.terms(status="accepted")] == ["newtype"]
    assert [verdict.action for verdict in empty.trace_term("newtype").verdicts] == [
        "part",
        "accept",
    ]
    assert "Judge them alike" in cli("join", "newtype", "new type", status=1).stderr
    empty.undo()
    cli("join", "newtype", "new type")
    assert empty.kwic("newtype").total == together + 2
    assert "out of date" in cli("undo").stderr
    assert empty.check() == []


def test_joined_words_are_one_in_compounds_exports_and_imports(bakery):
    bakery.add_contents({"more.txt": "Clean the deck stove. Light the stove."})
    bakery.run()
    known = bakery.trace_term("deck oven").entry.id
    bakery.join_spellings("stove", "oven")
    entry = bakery.trace_term("deck stove").entry
    assert (entry.term.text, entry.term.count, entry.id) == ("deck oven", 8, known)
    bakery.export("synonyms.txt")
    assert "deck stove" in Path("synonyms.txt").read_text(encoding="utf-8")
    Path("new.txt").write_text("The deck stove is hot.", encoding="utf-8")
    [document] = bakery.annotate("new.txt")
    assert "deck oven" in [found.term for found in document.annotations]
    with KnowledgeBase("other.db") as other:
        other.add_contents({"a.txt": "The stove is hot. The oven is hot."})
        other.import_(bakery.path)
        other.run()
        assert other.kwic("oven").total == 2


@pytest.mark.parametrize(
    ("verb", "one", "other", "message"),
    [
        ("join", "deck oven", "Deck ovens", "one term already"),
        ("part", "deck oven", "rack oven", "two terms already"),
        ("join", "deck oven", "deck oven", "given twice"),
        ("join", "deck oven", "dek oven", "does not occur"),
    ],
)
def test_a_verdict_on_spellings_that_could_do_nothing_is_refused(bakery, verb, one, other, message):
    with pytest.raises(EpsilonError, match=message):
        getattr(bakery, f"{verb}_spellings")(one, other)
    assert bakery.verdicts() == []


def test_spellings_can_wait_for_one_rebuild_which_keeps_a_pause(empty):
    empty.add("bakery")
    empty.cycle()
    empty.part_spellings("oven", "ovens", rebuild=False)
    assert empty.status().outdated.cause == "the spellings changed"
    empty.join_spellings("rye flour", "spelt flour")
    assert (empty.status().outdated, empty.status().waiting) == (None, "compound")
    assert set(map(str.lower, hits(empty, "ovens"))) == {"ovens"}
    assert empty.kwic("rye flour").total == 7


def test_the_names_of_files_have_no_say(empty):
    results = []
    for order in (1, -1):
        with KnowledgeBase(f"{order}.db") as kb:
            texts = [text for _, text in sorted(corpora.sample().items())][::order]
            kb.add_contents({f"{number}.txt": text for number, text in enumerate(texts)})
            kb.run()
            terms, _, classes, *_ = listings(kb)
            results.append((terms, classes, kb.queue("term"), sorted(kb.tagged_sentences())))
    assert results[0] == results[1]
