import csv
import io
import json
import re
import resource
import subprocess
import sys
import zipfile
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

WHOLE_TEXTS = ("text", "tagged", "conllu")


def read(name):
    if zipfile.is_zipfile(name):
        with zipfile.ZipFile(name) as archive:
            return "".join(archive.read(n).decode(errors="replace") for n in archive.namelist())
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
    hostile.export(name, details=True)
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
    hostile.accept("lactic acid bacteria", "LAB")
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


@pytest.mark.parametrize("format", sorted(EXPORTS.keys() - {*WHOLE_TEXTS, "xlsx", "solr"}))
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


@pytest.mark.parametrize("format", sorted(EXPORTS.keys() - {*WHOLE_TEXTS, "xlsx"}))
def test_what_only_the_machine_chose_is_not_among_the_accepted(bakery, format):
    bakery.accept("lactic acid bacteria")
    Path("in.csv").write_text("class,members,verdict\n,rye flour; spelt flour,yes\n")
    bakery.import_("in.csv")
    assert bakery.trace_term("rye flour").classes[0].automatic_members
    bakery.export("out", format, accepted=True)
    text = re.sub(r"\(LAB\)|the LAB", "", read("out"))
    if format == "json":
        classes = json.loads(text)["classes"]
        assert ("flour: rye, spelt", 7) in [(c["label"], c["count"]) for c in classes]
    assert "LAB" not in text
    assert "rye, wheat" not in text


@pytest.mark.parametrize(
    "format", ["csv", "json", "tbx", "skos", "html", "markdown", "spacy", "solr"]
)
def test_an_abbreviation_and_its_long_form_are_one_entry(bakery, format):
    bakery.accept("lactic acid bacteria", "LAB")
    bakery.edit("LAB", definition="They sour the dough.")
    short = bakery.trace_term("LAB").entry.id
    bakery.export("out", format, accepted=True)
    text = json.dumps(json.loads(read("out"))["concepts"]) if format == "json" else read("out")
    assert "LAB" in text
    assert short not in text
    assert not re.search("(?m)^(### )?LAB(?!\n\nSee )", text)


def test_patterns_carry_the_name_of_an_accepted_class(bakery):
    bakery.create_class("TOOL", ["bench scraper", "light hand"])
    bakery.deprecate("rack oven", "deck oven")
    bakery.export("out.jsonl", accepted=True)
    labels = {p["pattern"]: p["label"] for p in map(json.loads, read("out.jsonl").splitlines())}
    assert [labels[text] for text in ("light hand", "rack oven", "deck oven")] == [
        "TOOL",
        "DEPRECATED_TERM",
        "TERM",
    ]


@pytest.mark.parametrize("format", sorted(EXPORTS))
def test_an_outdated_export_says_so_and_quotes_no_removed_document(bakery, cli, format):
    bakery.remove("ovens.txt")
    assert "out of date" in cli("export", "out", "--format", format, "--details").stderr
    if format == "xlsx":
        workbook = load_workbook(io.BytesIO(Path("out").read_bytes()))
        text = workbook.properties.description + str([list(sheet.values) for sheet in workbook])
    else:
        text = read("out")
    assert "ovens.txt:" not in text
    assert "sudden" not in text
    assert "Out of date" in text or format in ("csv", "tsv", "spacy", "text", "tagged", "vale")


def test_no_output_replaces_a_document_or_an_input(bakery, cli):
    Path("new.txt").write_text("The deck oven is hot.")
    Path("link.txt").symlink_to("bakery/ovens.txt")
    for command in (
        ["export", "bakery/ovens.txt"],
        ["export", "link.txt"],
        ["annotate", "new.txt", "--output", "new.txt"],
        ["annotate", ".", "--output", "new.txt"],
    ):
        assert "one of the documents" in cli(*command, "--overwrite", status=1).stderr


def test_overwriting_keeps_a_files_permissions(bakery):
    Path("out.csv").touch(0o600)
    bakery.export("out.csv", overwrite=True)
    assert Path("out.csv").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("size", [2_000, 20_000])
def test_a_full_disk_during_an_excel_export_gets_the_usual_message(bakery, size):
    done = subprocess.run(
        [sys.executable, "-m", "epsilon", "export", "out.xlsx"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 1
    assert done.stderr.startswith("Error: Cannot write out.xlsx")
    assert len(done.stderr.splitlines()) == 2


@pytest.mark.parametrize("format", WHOLE_TEXTS)
def test_a_whole_text_cannot_be_limited_to_what_was_accepted(bakery, format):
    with pytest.raises(EpsilonError, match="cannot be limited"):
        bakery.export("out", format, accepted=True)
