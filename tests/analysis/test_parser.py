"""The shipped parser, on raw text."""

import itertools
import json

import conllu
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import epsilon
from epsilon import corpora
from epsilon.analysis import parser
from epsilon.analysis.decoding import best_trees
from epsilon.annotators import parsing
from epsilon.language.english_verbs import verb_lemma
from epsilon.views import parses


def arcs(text):
    [sentence] = epsilon.parse(text=text)
    forms = ["", *(word.form.lower().replace(" ", "~") for word in sentence.words)]
    return {(forms[word.head], word.relation, forms[word.number]) for word in sentence.words}


def assert_tree(heads):
    assert heads.count(0) == 1
    for word in range(1, len(heads) + 1):
        for _ in heads:
            word = word and heads[word - 1]
        assert word == 0


def test_the_model_is_under_five_megabytes():
    assert parser.MODEL.stat().st_size < 5_000_000


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("The kernel loads the module.", "loads nsubj kernel, loads obj module"),
        ("THE GUERRILLAS ATTACKED THE TOWN.", "attacked nsubj guerrillas, attacked obj town"),
        ("List directory contents", "list obj contents, contents compound directory"),
        ("Table of open files", "table nmod files, files amod open"),
        ("Pass --dry-run to os.path.join() first.", "pass obj --dry-run, pass obl os.path.join()"),
        ("Run `tar -xf a` now.", "run obj `tar~-xf~a`"),
        ("It cannot read well-formed input.", "read aux cannot, input amod well-formed"),
    ],
    ids=["plain", "capitals", "imperative", "heading", "code", "backticks", "our own tokens"],
)
def test_it_reads_the_kinds_of_text_that_manuals_have(text, wanted):
    assert {tuple(arc.split()) for arc in wanted.split(", ")} <= arcs(text)


WORDS = "the of and it that , . ( ) \" Smith 3 % runs file is to by which -x 東京 May 1990 not n't"


@settings(max_examples=40)
@given(st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=80))
def test_any_words_get_a_tree_and_a_sound_analysis(words):
    for sentence in epsilon.parse(text=" ".join(words)):
        assert_tree([word.head for word in sentence.words])
        assert all((word.head == 0) == (word.relation == "root") for word in sentence.words)
        for one, other in itertools.pairwise(sentence.units):
            assert one.first <= one.head <= one.last < other.first
        phrases = [it.text for frame in sentence.frames for it in frame.arguments]
        assert all(phrase and phrase in sentence.text for phrase in phrases)
        assert all(
            (r.sentence, r.antecedent) < (sentence.number, r.word) for r in sentence.references
        )
        assert len(sentence.dependency_graph().nodes) == len(sentence.words) + 1
        assert sentence.feature_structure()["PRED"]


@given(st.integers(0, 10**6), st.lists(st.integers(1, 12), min_size=1, max_size=5))
def test_any_scores_give_trees(seed, lengths):
    scores = np.random.default_rng(seed).normal(size=(len(lengths), 12, 12)).astype(np.float32)
    for heads, length in zip(best_trees(scores, np.array(lengths)).tolist(), lengths, strict=True):
        assert_tree([0 if head == at else head + 1 for at, head in enumerate(heads[:length])])


def test_an_endless_sentence_is_parsed_in_parts():
    found = epsilon.parse(text="the file of " * 400)
    assert sum(len(sentence.words) for sentence in found) == 1200
    for sentence in found:
        assert_tree([word.head for word in sentence.words])


def test_batches_and_pieces_change_no_analysis(monkeypatch):
    def analysed():
        found = epsilon.parse(text="\n\n".join(corpora.sample().values()))
        return [(s.number, s.words, s.units, s.frames, s.references) for s in found]

    whole = analysed()
    monkeypatch.setattr(parser, "MOST_SENTENCES", 1)
    monkeypatch.setattr(parses, "SENTENCES_AT_ONCE", 7)
    assert analysed() == whole
    monkeypatch.setattr(parsing, "BATCH_TOKENS", range(100, 300))
    assert analysed() == whole


def test_names_dates_and_quantities_are_units():
    text = (
        "President Maria Lopez flew to San Salvador on 10 January 1990. The World Bank paid"
        " $5 million in March 2021 for 3 buckets of sand and 20 kg of salt at 37°C. You may march."
    )
    assert [(unit.type, unit.text) for s in epsilon.parse(text=text) for unit in s.units] == [
        ("person", "Maria Lopez"),
        ("place", "San Salvador"),
        ("date", "10 January 1990"),
        ("organization", "World Bank"),
        ("quantity", "$5 million"),
        ("date", "March 2021"),
        ("quantity", "3 buckets"),
        ("quantity", "20 kg"),
        ("quantity", "37°C"),
    ]


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("The baker lit the ovens. They were cold.", {"They": "the ovens"}),
        ("Mrs. Smith bought a car. She drives it daily.", {"She": "Smith", "it": "a car"}),
        ("The parser keeps its state.", {"its": "The parser"}),
        ("Bread is sold here. He did not bake.", {}),
        ("The dough rests. It is important to cover the bowl.", {}),
    ],
    ids=["number", "class", "possessive", "no person", "empty it"],
)
def test_pronouns_are_resolved(text, wanted):
    found = [it for sentence in epsilon.parse(text=text) for it in sentence.references]
    assert {it.text: it.antecedent_text.removeprefix("Mrs. ") for it in found} == wanted


def test_the_roles_that_the_manual_shows():
    text = """Send Ann the file. It became hard. Cut it with a knife. Move it from the tray into the
        oven. If it is cold, wait until noon to save fuel. Look at the flour."""
    found = {
        (a.role, a.text) for s in epsilon.parse(text=text) for f in s.frames for a in f.arguments
    }
    assert found >= {
        ("recipient", "Ann"),
        ("attribute", "hard"),
        ("instrument", "a knife"),
        ("source", "the tray"),
        ("goal", "the oven"),
        ("condition", "it is cold"),
        ("time", "noon"),
        ("purpose", "save fuel"),
        ("patient", "the flour"),
    }


def test_nltk_gets_the_same_tree():
    [sentence] = epsilon.parse(text="The kernel loads the module.")
    assert str(sentence.dependency_graph().tree()) == "(loads (kernel The) (module the) .)"
    assert sentence.feature_structure()["PATIENT"]["PRED"] == "module"


LEMMAS = """playing/play developed/develop gone/go thought/think relying/rely cancelled/cancel
    fixes/fix caches/cache reaches/reach needed/need agreed/agree added/add rewritten/rewrite
    copied/copy serialized/serialize"""


def test_verbs_have_their_usual_lemmas():
    wanted = dict(pair.split("/") for pair in LEMMAS.split())
    assert {form: verb_lemma(form, "VBN") for form in wanted} == wanted


def test_the_command_needs_no_knowledge_base(cli, folder):
    text = "The baker lit the ovens. They were cold."
    assert cli("parse", "--text", text).stdout == cli("parse", text).stdout
    assert cli("parse", "-t", "The baker lit the ovens.").stdout == (
        "text:1  The baker lit the ovens.\n\n"
        "     ┌─ The  det\n"
        "  ┌─ baker   nsubj\n"
        "  lit        root\n"
        "  │  ┌─ the  det\n"
        "  ├─ ovens   obj\n"
        "  └─ .       punct\n\n"
        "  light: agent “The baker”, patient “the ovens”\n"
    )
    first, second = conllu.parse(cli("parse", "-t", text, "--format", "conllu").stdout)
    assert first[4]["misc"] == {"Roles": "3:patient", "SpaceAfter": "No"}
    assert second[0]["misc"]["Refers"] == "1:5"
    cli("parse", "bakery/dough.txt", "--output", "dough.json")
    records = json.loads((folder / "dough.json").read_text(encoding="utf-8"))
    assert records[2]["location"] == "dough.txt:3"
    assert records[2]["frames"][0]["verb"] == "feed"
    assert not (folder / "epsilon.db").exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "nothing to parse"),
        (["my notes.txt"], "my notes.txt"),
        (["-t", " "], "no words"),
        (["bakery", "-t", "Hello."], "Both files and a text"),
        (["-t", "Hola.", "--language", "es"], "no parser for Spanish"),
        (["-t", "Hello.", "--kb", "typo.db"], "typo.db"),
        (["bakery/dough.txt", "-o", "bakery/dough.txt", "--overwrite"], "dough.txt"),
    ],
)
def test_what_cannot_be_parsed_is_explained(cli, folder, arguments, message):
    assert message in cli("parse", *arguments, status=1).stderr
    assert (folder / "bakery/dough.txt").read_text("utf-8") == corpora.sample()["dough.txt"]


def rows(*sentences):
    def row(number, word):
        form, part, head, relation = [*word.split("/"), "_", "_", "_"][:4]
        return f"{number}\t{form}\t_\t{part}\t_\t_\t{head}\t{relation}\t_\t_\n"

    return "".join(
        s + "\n" if s[0] == "#" else "".join(map(row, itertools.count(1), s.split())) + "\n"
        for s in sentences
    )


def test_conllu_keeps_its_tokens_and_documents_and_needs_no_tags(cli, folder):
    text = rows("# newdoc id = d1", "Ovens are well - made", "They last", "# newdoc", "They last")
    (folder / "bare.conllu").write_text(text, encoding="utf-8")
    found = conllu.parse(cli("parse", "bare.conllu", "-f", "conllu").stdout)
    assert [token["xpos"] for token in found[0]][:2] == ["NNS", "VBP"]
    assert [len(sentence) for sentence in found] == [5, 2, 2]
    assert [sentence.metadata.get("newdoc id") for sentence in found] == ["d1", None, "bare.conllu"]
    piped = cli("parse", "-", "--input-format", "conllu", "-f", "conllu", input=text).stdout
    assert conllu.parse(piped)[:2] == found[:2]
    assert [(sentence[0]["misc"] or {}).get("Refers") for sentence in found[1:]] == ["1:1", None]


GERMAN = "Der/DET/2/det {}/NOUN/3/nsubj backt/VERB/0/root das/DET/5/det Brot/NOUN/3/obj"


def test_other_languages_use_the_trees_in_their_conllu(empty):
    bakers = ["Koch", "Mann", "Vater", "Onkel", "Lehrling", "Meister"]
    empty.add_contents({"a.conllu": rows(*map(GERMAN.format, bakers))}, language="de")
    [frame] = empty.parses()[0].frames
    assert [(it.role, it.text) for it in frame.arguments] == [
        ("agent", "Der Koch"),
        ("patient", "das Brot"),
    ]
    assert [f.value for f in empty.lexicon("backt", measure="transitivity")] == ["transitive"]
    assert [(it.relation, it.count) for it in empty.sketch("Brot")] == [("undergoes", 6)]

    empty.add_contents({"b.conllu": rows("Das/DET Brot/NOUN")})
    assert "transitivity" in empty.unavailable_measures()
    with pytest.raises(epsilon.EpsilonError, match="no parser for the language 'de'"):
        empty.parses()


def test_a_given_tree_with_a_cycle_or_two_roots_is_mended(folder):
    text = rows("a/NOUN/2/nmod b/NOUN/1/nmod c/VERB/0/root d/VERB/0/root e/NOUN/9/odd:one")
    (folder / "a.conllu").write_text(text, encoding="utf-8")
    [sentence] = epsilon.parse("a.conllu", language="de")
    assert_tree([word.head for word in sentence.words])
    assert [word.relation for word in sentence.words][2:] == ["root", "dep", "dep"]


def test_a_clause_that_reaches_across_its_verb_is_quoted_from_its_own_side():
    [sentence] = epsilon.parse(text="The file that tar tried to read was deleted.")
    assert [it.text for it in sentence.frames[0].arguments] == ["tar", "read"]


def test_japanese_trees_give_their_lemmas_passives_and_postpositions(cli, folder):
    pytest.importorskip("sudachipy")
    words = "式 式 NOUN 5 nsubj,は は ADP 1 case,庭 庭 NOUN 5 obl,"
    words += "で で ADP 3 case,行わ 行う VERB 0 root,れ れる AUX 5 aux"
    lines = (
        "{}\t{}\t{}\t{}\t_\t_\t{}\t{}\t_\tSpaceAfter=No\n".format(number, *word.split())
        for number, word in enumerate(words.split(","), 1)
    )
    (folder / "ja.conllu").write_text("".join(lines), encoding="utf-8")
    assert (
        "行う: patient “式”, other “庭で”" in cli("parse", "ja.conllu", "--language", "ja").stdout
    )
