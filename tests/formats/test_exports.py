import csv
import json
from pathlib import Path

import pytest
from lxml import html
from markdown_it import MarkdownIt
from nltk.tag import str2tuple
from openpyxl import load_workbook
from rdflib import SKOS, Graph, Literal
from translate.storage.tbx import tbxfile

from epsilon import EpsilonError
from epsilon.formats import EXPORTS, pipelines

HOSTILE = ["=SUM(A1)", "--force", "<b>bold</b> & [link](x)", "a, b => c"]


def read(name):
    return Path(name).read_text(encoding="utf-8-sig")


@pytest.fixture
def hostile(bakery):
    bakery.accept(*HOSTILE, force=True)
    return bakery


def test_spreadsheets_keep_terms_as_text(hostile):
    hostile.export("out.xlsx")
    hostile.export("out.csv")
    workbook = load_workbook("out.xlsx")
    cells = {cell.value: cell.data_type for cell in workbook["Terms"]["A"]}
    assert all(cells[text] == "s" for text in HOSTILE)
    assert workbook.sheetnames == ["Terms", "Classes", "Lexicon"]
    assert Path("out.csv").read_bytes().startswith(b"\xef\xbb\xbfterm,")
    assert {"'=SUM(A1)", "'--force", "deck oven"} <= {
        row[0] for row in csv.reader(read("out.csv").splitlines())
    }


@pytest.mark.parametrize("name", ["out.html", "out.md"])
def test_glossaries_keep_terms_as_text_and_show_examples(hostile, name):
    hostile.export(name)
    page = html.fromstring(MarkdownIt().render(read(name)) if name.endswith("md") else read(name))
    assert all(text in page.text_content() for text in HOSTILE)
    assert not page.xpath("//b[.='bold'] | //a[@href='x']")
    assert "Oven spring is the sudden rise" in page.text_content()
    assert "ovens.txt:9" in page.text_content()


def test_json_has_everything_with_provenance(bakery):
    bakery.reject("egg wash", note="obvious")
    bakery.export("out.json")
    everything = json.loads(read("out.json"))
    assert [term["term"] for term in everything["terms"]] == [term.text for term in bakery.terms()]
    assert {term["status"] for term in everything["terms"]} == {"automatic"}
    assert everything["verdicts"][0]["note"] == "obvious"
    assert [version["version"] for version in everything["versions"]] == [
        f"v{n}" for n in range(10)
    ]
    assert any(subject["reasons"] for subject in everything["classes"])
    assert everything["lexicon"][0]["location"]


def test_a_translation_tool_reads_the_tbx(hostile):
    hostile.accept("lactic acid bacteria")
    hostile.export("out.tbx", accepted=True)
    units = tbxfile.parsestring(Path("out.tbx").read_bytes()).units
    assert {unit.source for unit in units} == {*HOSTILE, "lactic acid bacteria"}
    assert "<term>LAB</term>" in read("out.tbx")


def test_skos_has_the_taxonomy_under_ids_that_last(bakery):
    def concept(graph, label):
        return graph.value(None, SKOS.prefLabel, Literal(label, lang="en"))

    bakery.create_class("ovens", ["deck oven", "rack oven"])
    bakery.export("one.ttl")
    bakery.remove("fillings.txt")
    bakery.run()
    bakery.export("two.ttl")
    one, two = Graph().parse("one.ttl"), Graph().parse("two.ttl")
    for label in ("deck oven", "ovens"):
        assert concept(one, label) == concept(two, label) is not None
    assert concept(two, "ovens") in two.transitive_objects(concept(two, "deck oven"), SKOS.broader)


def test_only_variants_and_abbreviations_are_synonyms(bakery):
    bakery.accept("lactic acid bacteria", "proofing basket")
    bakery.edit("deck oven", preferred="oven, deck")
    bakery.export("synonyms.txt")
    lines = read("synonyms.txt").splitlines()
    assert {
        "lactic acid bacteria, LAB",
        "proofing basket, proofing baskets",
        r"oven\, deck, deck oven",
    } <= {*lines, *map(str.lower, lines)}
    assert not any("rack oven" in line and "deck" in line for line in lines)


def test_patterns_say_what_was_only_accepted_automatically(bakery):
    bakery.accept("deck oven")
    bakery.export("patterns.jsonl")
    labels = {
        p["pattern"]: p["label"] for p in map(json.loads, read("patterns.jsonl").splitlines())
    }
    assert (labels["deck oven"], labels["Deck oven"], labels["rack oven"]) == (
        "TERM",
        "TERM",
        "AUTOMATIC_TERM",
    )


@pytest.mark.parametrize("version", ["v0", "v2", "v9"])
def test_a_pseudo_text_exports_as_the_api_gives_it(bakery, version):
    bakery.export("out.pos", version=version)
    bakery.export("out.txt", version=version)
    sentences = list(bakery.tagged_sentences(version))
    assert [[*map(str2tuple, line.split())] for line in read("out.pos").splitlines()] == sentences
    assert read("out.txt").split() == [word for sentence in sentences for word, _ in sentence]


@pytest.mark.parametrize("format", sorted(EXPORTS.keys() - {"text", "tagged", "xlsx", "solr"}))
def test_an_export_can_be_limited_to_what_the_specialist_accepted(bakery, format):
    bakery.accept("gluten network")
    bakery.export("out", format, accepted=True)
    assert "gluten network" in read("out")
    assert "deck oven" not in read("out")


def test_an_export_never_overwrites_unasked_nor_leaves_half_a_file(bakery, folder, monkeypatch):
    Path("out.txt").write_text("mine")
    with pytest.raises(EpsilonError, match="--overwrite"):
        bakery.export("out.txt")
    with pytest.raises(EpsilonError, match="database"):
        bakery.export("epsilon.db", "csv", overwrite=True)

    def failing(glossary, file):
        file.write(b"half")
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(pipelines, "write_text", failing)
    before = set(folder.iterdir())
    with pytest.raises(EpsilonError, match="No space left"):
        bakery.export("out.txt", overwrite=True)
    assert (read("out.txt"), set(folder.iterdir())) == ("mine", before)
