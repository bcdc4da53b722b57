"""Analysis of a knowledge base's own corpus, and of new text under its guidance."""

import json

import conllu
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from epsilon import KnowledgeBase, corpora
from epsilon.analysis.attachment import OBJECT, fused, weighted
from epsilon.analysis.parsed import Parsed
from epsilon.annotators.parsing import parse_tokens
from epsilon.cycle import parses
from epsilon.language import get_language
from epsilon.progress import silent
from epsilon.text.document import Document
from epsilon.text.syntax import tops
from epsilon.vocabulary.corpus import build_corpus
from tests.helpers import sql


def everything(found):
    return [(s.text, s.words, s.units, s.frames, s.references) for s in found]


def head_of(sentence, form):
    word = next(word for word in sentence.words if word.form == form)
    return sentence.words[word.head - 1].form


@pytest.fixture
def counted(monkeypatch):
    """The number of tokens in each call of the parser."""
    sizes = []

    def counting(tokens, progress):
        sizes.append(len(tokens.words))
        return parse_tokens(tokens, progress)

    monkeypatch.setattr(parses, "parse_tokens", counting)
    return sizes


def test_a_corpus_is_parsed_once_with_progress_and_a_new_document_alone(bakery, counted):
    steps, size = [], bakery.unparsed()
    with KnowledgeBase(bakery.path, lambda *step: steps.append(step)) as kb:
        kb.lexicon()
    assert ("Parsing", 1, 1) in steps
    assert (bakery.unparsed(), len(bakery.parses()) > 50, counted) == (0, True, [size])

    bakery.add_contents({"bakery/new.txt": "The peel hangs by the oven."})
    bakery.run()
    assert bakery.unparsed() == 7
    reused = everything(bakery.parses())
    assert counted == [size, 7]
    sql("DELETE FROM cache", bakery.path)
    with KnowledgeBase(bakery.path) as kb:
        assert everything(kb.parses()) == reused
    assert counted == [size, 7, size + 7]


def test_a_run_parses_nothing(empty, counted):
    empty.run("bakery")
    assert counted == []


def test_a_verdict_on_a_preposition_changes_the_parse(empty):
    things = ["dough", "loaf", "cake", "crust", "tray", "bun", "roll", "pie"]
    text = " ".join(f"The baker tests the {thing} carefully with a fork." for thing in things)
    filler = "\n\n".join(corpora.sample().values())
    empty.add_contents({"a.txt": text, "b.txt": filler, "c.txt": "We test the bread with seeds."})
    [fact] = [f for f in empty.lexicon("test", measure="preposition") if f.value == "with"]

    def heads():
        own, new = empty.parses("c.txt"), empty.parse(text="We test the bread with seeds.")
        return head_of(own[0], "seeds"), head_of(new[0], "seeds")

    empty.accept(fact)
    assert heads() == ("test", "test")
    empty.reject(fact)
    assert heads() == ("bread", "bread")


def test_an_accepted_term_is_one_phrase_and_a_unit(bakery):
    text = "Check the cool water supply valve."
    assert head_of(bakery.parse(text=text)[0], "cool") != "water"
    bakery.accept("cool water")
    [sentence] = bakery.parse(text=text)
    assert head_of(sentence, "cool") == "water"
    assert [(unit.type, unit.term) for unit in sentence.units] == [("term", "cool water")]
    assert not bakery.parse(text=text, knowledge=False)[0].units


def test_the_name_of_a_class_refers_to_its_member(bakery):
    text = "Sift the rye flour twice. The powder keeps well."
    assert not bakery.parse(text=text)[1].references
    bakery.create_class("Baking powder", ["rye flour", "wheat flour"])
    [reference] = bakery.parse(text=text)[1].references
    assert (reference.text, reference.antecedent_text) == ("The powder", "the rye flour")


@pytest.fixture(scope="module")
def sample():
    language = get_language("en")
    tokens = language.tag([Document(*item) for item in corpora.sample().items()], None)
    corpus, trees = build_corpus(tokens, language), parse_tokens(tokens, silent)
    return Parsed(language, corpus, trees, np.arange(len(corpus.sentences) - 1))


@settings(max_examples=25)
@given(st.integers(0, 10**6))
def test_no_weights_or_terms_can_break_a_tree(sample, seed):
    random = np.random.default_rng(seed)
    taken = [OBJECT, "TOCOMP", "in", "with", "of", "on", "for"]
    weights = {(verb, it): random.normal() * 6 for verb in sample.strings for it in taken}
    changed = weighted(sample, weights)
    assert (changed.heads != sample.heads).any()
    firsts = np.arange(random.integers(3), len(sample) - 3, 3)
    firsts = firsts[sample.sentence_of[firsts] == sample.sentence_of[firsts + 2]]
    changed = fused(changed, firsts, np.full(len(firsts), 3), firsts + random.integers(3))
    roots = tops(changed.heads, sample.longest)[:-1]
    assert (changed.heads[roots] == roots).all()
    assert sample.sentence_of[np.unique(roots)].tolist() == list(range(len(sample.sentences)))


def test_a_sketch_says_what_a_term_does_and_each_word_leads_to_its_lines(bakery, cli):
    found = {(it.relation, it.word): it for it in bakery.sketch("gluten network", limit=None)}
    assert {
        ("does", "trap"),
        ("undergoes", "tighten"),
        ("undergoes", "build"),
        ("modifiers", "strong"),
    } <= set(found)
    assert ("companions", "wheat flour") in {
        (it.relation, it.word) for it in bakery.sketch("rye flour")
    }
    for term in ("dough", "rye flour", "sift"):
        for it in bakery.sketch(term):
            lines = bakery.sketch_lines(term, it.relation, it.word)
            assert len(lines) == it.count
            assert it.example in lines
    assert "rye flour" in {it.word for it in bakery.sketch("sift") if it.relation == "objects"}

    assert "trap 1" in cli("sketch", "gluten network").stdout
    assert "gluten network traps" in cli("sketch", "gluten network", "does", "trap").stdout
    records = json.loads(cli("sketch", "gluten network", "-f", "json").stdout)
    assert (records[0]["word"], records[0]["location"]) == ("trap", "dough.txt:20")
    assert "does not occur" in cli("sketch", "zeppelin", status=1).stderr


def test_a_word_is_sketched_as_what_it_mostly_is(empty):
    nouns = [f"The clerk opens the {it} file." for it in ("old", "new", "red", "big", "thin")]
    empty.add_contents({"a.txt": " ".join([*nouns, "The clerk filed the report."])})
    assert ("undergoes", "open") in {(it.relation, it.word) for it in empty.sketch("file")}
    assert {it.word for it in empty.sketch("file", verb=True)} == {"clerk", "report"}


def test_the_corpus_is_exported_with_its_trees_and_not_read_back(empty, cli, folder):
    empty.run("bakery")
    cli("export", "bakery/trees.conllu")
    written = (folder / "bakery/trees.conllu").read_text(encoding="utf-8")
    assert written == cli("parse", "-f", "conllu").stdout
    assert len(conllu.parse(written)) == len(empty.parses())
    assert "Unit=B-term" in written
    empty.run()
    assert len(empty.documents()) == 3
    assert "10 of" in cli("parse").stderr
    assert cli("parse", "--place", "dough.txt:1").stdout.startswith("dough.txt:1  Mixing and")


def test_no_fact_is_listed_without_evidence(bakery):
    facts = bakery.lexicon()
    assert len(facts) > 50
    assert [f for f in facts if not f.trials or (f.value == "unknown" and not f.count)] == []


def test_a_fact_that_the_lexicon_lacks_can_be_judged_by_force(bakery, cli):
    text = "We test the bread with seeds. We use 3 buckets of sand."
    assert "--force" in cli("reject", "dough", "--fact", "partitive", status=1).stderr
    cli("reject", "test", "--fact", "preposition=with", "--force")
    cli("reject", "bucket", "--fact", "partitive", "--force")
    first, second = bakery.parse(text=text)
    assert head_of(first, "seeds") == "bread"
    assert not second.units
    assert "never a verb" in cli("sketch", "dough", "--verb", status=1).stderr
    assert "for new text" in cli("parse", "--no-knowledge", status=1).stderr
