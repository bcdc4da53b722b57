"""Other people's termbases and sheets come in whole, and nothing is read as its opposite."""

import csv
import json
from pathlib import Path

import pytest
from lxml import etree
from rdflib import SKOS, Graph, Literal

from benchmarks.termbases import statements
from epsilon import EpsilonError, KnowledgeBase

FILES = Path(__file__).with_name("imports")


@pytest.fixture
def covid(empty):
    empty.run(FILES / "covid.txt")
    return empty


def having(kb, status):
    return {term.text for term in kb.terms(status=status)}


def termbase(kb):
    return [
        (
            c.id,
            c.definition,
            c.subject_field,
            c.fields,
            [(t.language, t.text, t.status, t.fields) for t in c.terms],
        )
        for c in sorted(kb.concepts(accepted=True), key=lambda concept: concept.id)
    ]


@pytest.mark.parametrize(
    "name", ["client.tbx", "rich.tbx", "defs.tbx", "forbidden.tbx", "tbx-status.tbx"]
)
def test_a_termbase_goes_in_and_out_without_loss(covid, name):
    covid.import_(FILES / name)
    covid.export("out.tbx", accepted=True)
    assert statements(FILES / name) - statements("out.tbx") == {}
    assert statements("out.tbx", "body").total() == statements(FILES / name, "body").total()
    for path in (FILES / name, "out.tbx"):
        assert covid.import_(path).applied == []


@pytest.mark.parametrize("name", ["out.tbx", "out.v3.tbx", "out.xlsx", "out.csv"])
def test_every_format_carries_a_termbase_with_its_edits_to_another_knowledge_base(covid, name):
    covid.import_(FILES / "rich.tbx")
    covid.translate("social distancing", "pt-BR", "distanciamento; físico", status="preferred")
    covid.deprecate("social distancing", "physical distancing")
    covid.edit_concept("social distancing", subject_field="Hygiene", fields={"owner": "ward 3"})
    covid.export(name, accepted=True)
    with KnowledgeBase("other.db") as other:
        other.run(FILES / "covid.txt")
        assert other.import_(name).conflicts == []
        assert [entry[:3] for entry in termbase(other)] == [entry[:3] for entry in termbase(covid)]
        for kb, path in ((covid, "one.tbx"), (other, "two.tbx")):
            kb.export(path, accepted=True)
    assert statements("one.tbx", "body") == statements("two.tbx", "body")


@pytest.mark.parametrize("name", ["out.tbx", "out.v3.tbx", "out.xlsx", "out.csv"])
def test_every_format_carries_concepts_that_were_made_here(bakery, name):
    bakery.merge_concepts(["deck oven", "convection oven"])
    bakery.deprecate("rack oven", "deck oven")
    bakery.translate("deck oven", "fil", "hurno")
    bakery.edit_concept(
        "deck oven", definition="Hot.\nVery hot.", subject_field="Ovens", fields={"a": "b"}
    )
    bakery.export(name)
    assert bakery.import_(name).applied == []
    with KnowledgeBase("other.db") as other:
        other.run("bakery", cycles=1)
        other.import_(name)
        assert termbase(other) == termbase(bakery)


def test_a_clients_concepts_keep_ids_statuses_and_languages(covid):
    report = covid.import_(FILES / "client.tbx")
    first, second = covid.concept("C001"), covid.concept("2019-nCoV")
    assert (first.subject_field, first.translations[0].text) == (
        "Public health",
        "distanciamiento físico",
    )
    assert (second.id, second.name, having(covid, "deprecated")) == (
        "C002",
        "SARS-CoV-2",
        {"2019-nCoV"},
    )
    assert report.usage == {"used": 2}
    covid.export("out.ttl")
    graph = Graph().parse("out.ttl")
    node = graph.value(None, SKOS.notation, Literal("C002"))
    assert graph.value(node, SKOS.hiddenLabel) == Literal("2019-nCoV", lang="en")
    assert Literal("SARS-CoV-2", lang="es") in graph.objects(node, SKOS.prefLabel)


def test_a_termbases_next_edition_changes_what_the_client_changed_and_keeps_my_edits(covid):
    covid.import_(FILES / "client.tbx")
    covid.edit("SARS-CoV-2", definition="Mine.")
    covid.translate("C001", "de", "Abstand")
    text = (FILES / "client.tbx").read_text(encoding="utf-8")
    Path("next.tbx").write_text(text.replace("Public health", "Hygiene"), encoding="utf-8")
    report = covid.import_("next.tbx")
    assert [conflict.name for conflict in report.conflicts] == ["SARS-CoV-2: definition"]
    concept = covid.concept("Abstand")
    assert (concept.subject_field, covid.concept("C002").definition) == ("Hygiene", "Mine.")


def test_two_termbases_may_use_one_id(covid):
    covid.import_(FILES / "client.tbx")
    Path("b.tbx").write_text(
        '<martif><text><body><termEntry id="C001"><langSet xml:lang="en"><tig>'
        "<term>chest pain</term></tig></langSet></termEntry></body></text></martif>"
    )
    covid.import_("b.tbx")
    assert (covid.concept("C001").name, covid.concept("chest pain").id) == (
        "physical distancing",
        "C001-2",
    )
    assert covid.import_("b.tbx").applied == []


@pytest.mark.parametrize("verdict", [None, "accept"])
def test_a_forbidden_term_is_never_accepted(bakery, verdict):
    for name in ("tbx-status.tbx", "forbidden.tbx", "defs.tbx"):
        bakery.import_(FILES / name, verdict)
    assert having(bakery, "accepted") == {
        "deck oven",
        "rye flour",
        "function object",
        "mutable object",
        "replacement field",
    }
    assert len(having(bakery, "deprecated")) == 12
    assert (
        bakery.concept("function object").definition == bakery.concept("rye flour").definition == ""
    )
    assert bakery.concept("function object").terms[1].fields == {"definition": "Of the second."}
    assert bakery.concept("formal parameter").definition == "Concept def."


def test_an_unknown_status_is_named_and_accepts_nothing(bakery):
    text = (FILES / "tbx-status.tbx").read_text().replace(">preferred<", ">gesperrt<")
    Path("in.tbx").write_text(text)
    Path("in.csv").write_text("term,status\nspelt flour,gesperrt\nwheat flour,admitted\n")
    for name in ("in.tbx", "in.csv"):
        assert "'gesperrt'" in bakery.import_(name, "accept").not_understood[0]
    assert having(bakery, "accepted") == {"rye flour", "wheat flour"}


def test_a_termbase_does_not_overrule_a_verdict_on_a_term(covid):
    covid.reject("social distancing")
    covid.accept("2019-nCoV")
    assert len(covid.import_(FILES / "client.tbx").conflicts) == 2
    assert (having(covid, "rejected"), having(covid, "deprecated")) == (
        {"social distancing"},
        set(),
    )
    covid.import_(FILES / "client.tbx", take="all")
    assert (having(covid, "rejected"), having(covid, "deprecated")) == (set(), {"2019-nCoV"})


def test_a_column_in_another_language_holds_translations(covid):
    covid.import_(FILES / "bilingual.csv")
    concept = covid.concept("dolor de pecho")
    assert (concept.name, concept.status, concept.definition) == (
        "chest pain",
        "accepted",
        "Pain in the chest.",
    )


def test_the_column_of_terms_is_found_or_asked_for(covid):
    report = covid.import_(FILES / "client_ids.csv", "accept")
    assert having(covid, "accepted") == {"Chest pain", "social distancing"}
    assert report.not_understood == ["the column 'targetString', which is kept as a field"]
    covid.export("out.tbx")
    assert "c1" in etree.parse("out.tbx").xpath("//termEntry/@id")
    assert covid.import_("out.tbx").applied == []
    Path("in.csv").write_text("Nr,Benennung\n1,virus\n")
    with pytest.raises(EpsilonError, match="--term-column"):
        covid.import_("in.csv", "accept")
    assert covid.import_("in.csv", "accept", term_column="Benennung").accepted == 1


def test_the_rows_of_one_concept_share_its_id(bakery):
    Path("in.csv").write_text(
        "ID,Term,Status\n7,deck oven,preferred\n7,rack oven,forbidden\n8,banneton,admitted\n"
    )
    bakery.import_("in.csv")
    assert [(t.text, t.status) for t in bakery.concept("7").terms] == [
        ("deck oven", "preferred"),
        ("rack oven", "deprecated"),
    ]
    assert bakery.concept("8").usage == "unused"
    assert bakery.import_("in.csv").applied == []


@pytest.mark.parametrize(
    ("name", "verdict", "accepted", "rejected"),
    [
        ("approved-column.csv", None, {"deck oven"}, {"oven door"}),
        ("twocol.csv", None, {"deck oven"}, {"oven door"}),
        ("two-sheets.xlsx", None, {"deck oven", "rye flour"}, {"rice flour"}),
        ("list.txt", "accept", {"deck oven", "term", "rye flour"}, set()),
    ],
)
def test_every_verdict_in_a_sheet_counts(bakery, name, verdict, accepted, rejected):
    bakery.import_(FILES / name, verdict, force=True)
    assert (having(bakery, "accepted"), having(bakery, "rejected")) == (accepted, rejected)


def test_an_unknown_column_of_yes_and_no_is_not_passed_over(bakery):
    Path("in.csv").write_text("term,definition,Freigabe\ndeck oven,Hot,ja\noven door,A door,nein\n")
    with pytest.raises(EpsilonError, match="'Freigabe' may hold verdicts"):
        bakery.import_("in.csv")


def test_a_line_break_in_a_cell_is_a_line_break(bakery):
    bakery.import_(FILES / "cr.xlsx")
    assert bakery.concept("stack frame").definition == "Line one.\nLine two."


def test_a_conflict_keeps_mine_is_listed_and_can_be_settled_either_way(bakery, cli):
    bakery.edit("deck oven", definition="MINE")
    before = bakery.verdicts()
    said = cli("import", FILES / "glossary-def.csv", "--dry-run").stderr
    assert "deck oven: definition is 'MINE' here, and 'THEIRS' in the file" in said
    assert bakery.verdicts() == before
    cli("import", FILES / "glossary-def.csv", "--author", "the client")
    assert (bakery.concept("deck oven").definition, bakery.verdicts()[-1].author) == (
        "MINE",
        "the client",
    )
    report = json.loads(
        cli(
            "import", FILES / "glossary-def.csv", "--take", "deck oven: definition", "--json"
        ).stdout
    )
    assert (report["reversed"], bakery.concept("deck oven").definition) == (
        ["deck oven: definition"],
        "THEIRS",
    )


def test_a_long_list_is_cut_with_its_total_and_one_undo_takes_back_an_import(bakery, cli):
    with Path("in.csv").open("w", newline="") as file:
        csv.writer(file).writerows(
            [("term", "definition"), *((f"oven {n}x", "Hot.") for n in range(50))]
        )
    said = cli("import", "in.csv").stderr
    assert "Applied (50)" in said
    assert "and 30 more" in said
    cli("undo")
    assert having(bakery, "accepted") == set()
