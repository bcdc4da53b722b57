import pytest
from nltk.metrics import BigramAssocMeasures

from epsilon import EpsilonError


def tagged(empty, *sentences, cycles=1, **settings):
    empty.add_contents({"text.pos": "\n".join(sentences)}, method="paper", **settings)
    empty.run(cycles=cycles)
    return empty


def texts(terms):
    return {term.text for term in terms}


def groupings(kb):
    return {frozenset(c.members) for outer in kb.classes() for c in outer.walk()}


def test_compounds_are_repeated_pairs_ranked_by_mutual_information(empty):
    empty.run("bakery", method="paper", cycles=1)
    terms = {term.text: term for term in empty.terms()}
    assert {"rye flour", "proofing basket", "egg wash"} <= terms.keys()
    assert "rice flour" not in terms, "it occurs only once"
    parts = empty.kwic("rye").total, empty.kwic("flour").total
    words = empty.version().figures.words
    assert terms["rye flour"].score == pytest.approx(
        BigramAssocMeasures.pmi(4, parts, words), abs=0.1
    )
    scores = [term.score for term in terms.values()]
    assert scores == sorted(scores, reverse=True)


def test_an_everyday_adjective_makes_no_compound(empty):
    filler = [f"We/PRP saw/VBD {n}/CD of/IN them/PRP there/RB ./." for n in range(150)]
    pairs = ["A/DT new/JJ kernel/NN runs/VBZ ./.", "A/DT monolithic/JJ kernel/NN runs/VBZ ./."]
    kb = tagged(empty, *filler, *pairs * 2)
    assert texts(kb.terms()) == {"monolithic kernel"}
    kb.run(cycles=1, specificity=-5)
    assert texts(kb.terms()) == {"monolithic kernel", "new kernel"}


def test_longer_compounds_form_in_later_cycles(empty):
    empty.run("bakery", method="paper", cycles=1)
    assert "bulk fermentation time" not in texts(empty.terms())
    empty.run(cycles=2)
    trace = empty.trace("bulk fermentation time")
    assert trace.entry.term.cycle == 2
    assert str(trace.derivation.tree()) == "(NN (NN (NN bulk) (NN fermentation)) (NN time))"


@pytest.mark.parametrize(
    ("commoner", "fused"),
    [("data/NN input/NN", "[data input] file"), ("input/NN file/NN", "data [input file]")],
)
def test_an_overlap_goes_to_the_better_attested_pair(empty, commoner, fused):
    overlap = "Read/VB the/DT data/NN input/NN file/NN ./."
    kb = tagged(empty, overlap, overlap, *[f"Close/VB the/DT {commoner} now/RB ./."] * 6)
    assert fused in kb.show("v1")[0].written()
    assert texts(kb.terms()) == {"data input", "input file"}, "losing an overlap changes no status"


def test_words_in_matching_contexts_form_classes(empty):
    empty.run("bakery", method="paper", cycles=1)
    assert {"rye flour", "wheat flour", "spelt flour"} in groupings(empty)
    assert {"baguette", "brioche", "ciabatta"} in groupings(empty)


def test_dynamic_matching_filters_what_only_the_exact_context_joins(empty):
    kb = tagged(
        empty,
        "Quickly/RB ,/, open/VB the/DT valve/NN at/IN once/RB or/CC leave/VB ./.",
        "They/PRP will/MD open/VB the/DT shop/NN at/IN once/RB today/NN",
    )
    assert [c.words for c in kb.ciwk(version="v0")] == [("valve", "shop")]
    assert not kb.classes()
    kb.run(cycles=1, match_threshold=11)
    assert groupings(kb) == {frozenset({"valve", "shop"})}


def test_only_compatible_tags_share_a_context(empty):
    frame = "We/PRP know/VBP that/IN they/PRP like/VBP {} a/DT lot/NN in/IN spring/NN ./."
    kb = tagged(empty, *map(frame.format, ["tea/NN", "cakes/NNS", "sweet/JJ"]))
    assert groupings(kb) == {frozenset({"tea", "cakes"})}


def test_the_window_is_settable(empty):
    empty.add("bakery")
    assert empty.ciwk(window=(1, 1)).total > empty.ciwk().total > empty.ciwk(window=(6, 6)).total
    with pytest.raises(EpsilonError, match="window"):
        empty.ciwk(window=(0, 0))


def test_each_stage_writes_a_version_and_replacement_simplifies(empty):
    empty.run("bakery", method="paper", cycles=1)
    assert [version.stage for version in empty.log()] == [
        "root",
        "compound",
        "classify",
        "replacement",
    ]
    shown = [" ".join(s.written() for s in empty.show(n, place="dough.txt")) for n in range(4)]
    assert "Store the rye flour in" in shown[0]
    assert "Store the [rye flour] in" in shown[1]
    assert "Store the [rye flour]{rye-flour.1} in" in shown[2]
    assert "Store the {rye-flour.1} in" in shown[3]


def test_the_run_stops_when_a_cycle_adds_nothing(empty):
    outcome = empty.run("bakery", method="paper", cycles=20)
    assert outcome.exhausted
    assert outcome.head.cycle < 20
    assert empty.run(cycles=20).written == ()
