import pytest

from epsilon.stages.compound.abbreviations import abbreviates


def entry(kb, text):
    return kb.trace_term(text).entry


def candidates(kb):
    return {term.text: term for term in kb.terms(all=True)}


def test_the_known_terms_are_found_in_the_first_cycle(bakery):
    found = {term.text for term in bakery.terms(version="v1")}
    assert {"sourdough starter", "bulk fermentation", "deck oven", "rye flour", "oven"} <= found
    assert found.isdisjoint({"light hand", "morning", "first rise"})


def test_candidates_include_rare_long_and_linked_phrases(bakery):
    found = candidates(bakery)
    assert found["rice flour"].count == 1
    assert {"bulk fermentation time", "culture of wild yeast"} <= found.keys()
    assert [t.score for t in found.values()] == sorted(
        (t.score for t in found.values()), reverse=True
    )
    assert all(0 <= term.score <= 1 for term in found.values())


def test_a_nested_term_stays_but_a_fragment_goes(bakery):
    found = candidates(bakery)
    assert found["bulk fermentation"].count == 6
    assert "large mixing" not in found


def test_every_term_is_spelt_as_the_corpus_spells_it(bakery):
    text = " ".join(sentence.written("original") for sentence in bakery.show("root"))
    assert all(term in text for term in candidates(bakery))


def test_variants_share_one_entry(empty):
    text = (
        "Mount the file system. Fill the file system. Both file systems are checked."
        " The filesystem is full. A file-system"
        " check follows. Each File System has a colour map. Load the color maps. Call fgets to read"
        " data. Then fgets returns the data."
    )
    empty.add_contents({"a.txt": text})
    empty.run(cycles=1)
    found = entry(empty, "FILESYSTEMS")
    assert (found.term.text, found.term.count) == ("file system", 6)
    assert set(found.variants) == {"file systems", "filesystem", "file-system", "File System"}
    assert entry(empty, "color map").term.count == 2
    assert candidates(empty).keys() >= {"fgets", "data"}
    assert candidates(empty).keys().isdisjoint({"fget", "datum"})


def test_abbreviations_are_linked_both_ways(bakery):
    assert entry(bakery, "lactic acid bacteria").abbreviations == ("LAB",)
    assert entry(bakery, "LAB").long_form == "lactic acid bacteria"


@pytest.mark.parametrize(
    ("short", "long", "fits"),
    [
        ("DMA", "direct memory access", True),
        ("IL", "interleukin", True),
        ("DMA", "memory access", False),
        ("TN", "tumor necrosis factor", False),
    ],
)
def test_an_abbreviation_must_fit_its_long_form(short, long, fits):
    assert abbreviates(short, long) is fits


def test_a_defining_sentence_is_the_example_where_there_is_one(bakery):
    defined = entry(bakery, "oven spring")
    assert defined.defining
    assert str(defined.example).startswith("Oven spring is the sudden rise")
    assert str(defined.example.location) == "ovens.txt:9"
    assert not entry(bakery, "rack oven").defining


def test_the_broader_term_is_the_longest_that_stands(bakery):
    assert entry(bakery, "short bulk fermentation").broader == "bulk fermentation"
    bakery.reject("bulk fermentation")
    bakery.accept("fermentation")
    assert entry(bakery, "short bulk fermentation").broader == "fermentation"


def test_a_trace_gives_reasons_structure_stage_and_lines(bakery):
    bakery.accept("bulk fermentation time")
    bakery.run()
    trace = bakery.trace("bulk fermentation time")
    assert [part.text for part in trace.derivation.parts] == ["bulk fermentation", "time"]
    assert 1 <= len(trace.reasons) <= 5
    assert (trace.events[0].version.stage, trace.events[0].text) == ("compound", "fused")
    assert [line.location.number for line in trace.lines] == [15, 16, 18]


def test_repeating_a_footer_does_not_make_it_a_term(empty, folder):
    footer = "\n\nPage {} is covered by the bakery documentation licence of the guild.\n"
    pages = {
        f"page{n}.txt": f"Batch {n} uses {'rye ' * n}flour." + footer.format(n)
        for n in range(1, 40)
    }
    empty.add("bakery")
    empty.add_contents(pages)
    empty.run(cycles=1)
    found = candidates(empty)
    assert found["bakery documentation licence"].count == 39
    assert found["bakery documentation licence"].status == "candidate"


def test_a_class_lends_support_to_a_rare_compound(empty):
    empty.add("bakery", threshold=0.99)
    empty.accept("rye flour", "wheat flour")
    empty.create_class("grains", ["rye", "wheat", "rice"])
    empty.run(cycles=2)
    before, after = (empty.trace_term("rice flour", v) for v in ("v1", "v4"))
    assert after.entry.term.score > before.entry.term.score
    assert "only by a member of the same class" in after.reasons[-1]


def test_untranslated_sentences_make_no_terms(empty):
    spanish = [f"El fichero {n} está en la carpeta de {'la ' * n}obra." for n in range(1, 30)]
    english = [f"The completion of the {'very ' * n}long word is saved." for n in range(6)]
    empty.add_contents({"es.txt": "\n\n".join(spanish + english)}, language="es")
    empty.run(cycles=1)
    corpus = empty._knowledge().corpus
    assert corpus.boilerplate[corpus.sentences[-7] :].all()
    assert "completion" not in [term.text for term in empty.terms()]
