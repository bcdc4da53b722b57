import csv
from pathlib import Path

import pytest
from openpyxl import Workbook, load_workbook

from epsilon import EpsilonError, KnowledgeBase


def decided(kb):
    return {
        t.text: t.status for status in ("accepted", "rejected") for t in kb.terms(status=status)
    }


EXPECTED = {"rye flour": "accepted", "deck oven": "accepted", "egg wash": "rejected"}
ROWS = [
    ["term", "verdict"],
    ["rye flour", "Yes"],
    ["deck oven", "x"],
    ["egg wash", "N"],
    ["peel", ""],
]


@pytest.mark.parametrize(
    ("separator", "encoding", "above"),
    [
        (",", "utf-8", ""),
        (";", "utf-8-sig", "Révision de la boulangerie;\r\n;\r\n"),
        ("\t", "utf-16", ""),
        (";", "cp1252", "sep=;\r\nRévision\r\n"),
    ],
)
def test_sheets_as_excel_saves_them_give_the_same_verdicts(bakery, separator, encoding, above):
    text = above + "".join(separator.join(row).title() + "\r\n" for row in ROWS)
    Path("queue.csv").write_bytes(text.encode(encoding))
    done = bakery.import_("queue.csv")
    assert (done.accepted, done.rejected, decided(bakery)) == (2, 1, EXPECTED)
    assert (bakery.import_("queue.csv").unchanged, len(bakery.verdicts())) == (3, 3)


def test_a_workbook_with_a_cover_sheet_and_booleans_works(bakery):
    workbook = Workbook()
    workbook.active.append(["Read me first"])
    sheet = workbook.create_sheet()
    for row in (
        ["Review"],
        [],
        ["Count", "Term", "Accept?"],
        [4, "rye flour", True],
        [7, "deck oven", 1],
        [5, "egg wash", False],
    ):
        sheet.append(row)
    workbook.save("queue.xlsx")
    bakery.import_("queue.xlsx")
    assert decided(bakery) == EXPECTED


@pytest.mark.parametrize("kind", ["term", "class"])
def test_a_queue_goes_out_and_comes_back(bakery, kind):
    first, second = bakery.queue(kind, 2)
    bakery.export_queue("queue.xlsx", kind)
    with pytest.raises(EpsilonError, match="yields no verdicts"):
        bakery.import_("queue.xlsx")
    workbook = load_workbook("queue.xlsx")
    workbook.active["B2"], workbook.active["B3"] = "accept", "reject"
    workbook.save("queue.xlsx")
    bakery.import_("queue.xlsx")
    assert {(v.action, v.text) for v in bakery.verdicts()} == {
        ("accept", first.text),
        ("reject", second.text),
    }


def test_a_flag_survives_the_guard_against_formulas(empty):
    empty.add_contents({"a.txt": "Pass --force to overwrite. Without --force it asks."})
    empty.export_queue("queue.csv", limit=None)
    rows = list(csv.reader(Path("queue.csv").read_text(encoding="utf-8-sig").splitlines()))
    [row] = [row for row in rows if row[0] == "'--force"]
    Path("queue.csv").write_text(f"term,verdict\n{row[0]},y\n")
    empty.import_("queue.csv")
    assert decided(empty) == {"--force": "accepted"}


def test_a_bare_list_must_say_what_it_is_and_reports_what_it_could_not_match(bakery):
    Path("list.txt").write_text("Egg washes\n\nbanneton\n")
    with pytest.raises(EpsilonError, match="--as accept or --as reject"):
        bakery.import_("list.txt")
    assert bakery.import_("list.txt", "reject").unmatched == ["banneton"]
    assert decided(bakery) == {"egg wash": "rejected"}


def test_a_glossary_brings_its_definitions(bakery):
    Path("glossary.csv").write_text('English,Definition\nrye flour,"Dark, ground rye."\n')
    bakery.import_("glossary.csv")
    assert [(t.text, t.definition) for t in bakery.terms(status="accepted")] == [
        ("rye flour", "Dark, ground rye.")
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (
            b"term,verdict\nrye flour,y\ndeck oven,perhaps not\n",
            "Row 3 has the verdict 'perhaps not'",
        ),
        (b"term,verdict\ndeck oven,y\ndeck ovens,n\n", "both accepts and rejects"),
        (b"", "yields no verdicts"),
        (b"PK\x03\x04broken", "not a sound XLSX"),
        (bytes(range(256)) * 8, "binary"),
    ],
)
def test_a_bad_file_is_named_and_changes_nothing(bakery, content, message):
    Path("bad.csv").write_bytes(content)
    with pytest.raises(EpsilonError, match=message) as error:
        bakery.import_("bad.csv")
    assert "bad.csv" in str(error.value)
    assert bakery.verdicts() == []


def test_another_knowledge_bases_verdicts_come_with_their_authors(bakery, monkeypatch):
    monkeypatch.setenv("EPSILON_AUTHOR", "night shift")
    bakery.accept("rye flour", "deck oven")
    bakery.accept("peel")
    bakery.undo()
    bakery.reject("egg wash")
    bakery.create_class("cards", ["batch card", "allergen label"])
    monkeypatch.delenv("EPSILON_AUTHOR")
    with KnowledgeBase("other.db") as other:
        other.run("bakery", cycles=1)
        other.import_("epsilon.db")
        assert (decided(other), other.get_class("cards").status) == (EXPECTED, "accepted")
        assert {verdict.author for verdict in other.verdicts()} == {"night shift"}
        assert other.import_("epsilon.db").unchanged == 4


@pytest.mark.parametrize("name", ["out.tbx", "out.v3.tbx", "out.csv", "out.xlsx"])
def test_an_export_imports_as_the_specialists_verdicts_alone(bakery, name):
    bakery.accept("deck oven")
    bakery.edit("deck oven", definition="An oven with stone floors.")
    bakery.export(name)
    with KnowledgeBase("other.db") as other:
        other.run("bakery", cycles=1)
        other.import_(name)
        assert [(t.text, t.definition) for t in other.terms(status="accepted")] == [
            ("deck oven", "An oven with stone floors.")
        ]


def test_only_an_explicit_verdict_reverses_yours_and_the_report_says_so(bakery):
    bakery.reject("deck oven")
    Path("glossary.csv").write_text("term,definition\ndeck oven,An oven\n")
    assert [c.name for c in bakery.import_("glossary.csv").conflicts] == ["deck oven: status"]
    assert decided(bakery) == {"deck oven": "rejected"}
    assert bakery.import_("glossary.csv", "accept").reversed == ["deck oven"]
    assert decided(bakery) == {"deck oven": "accepted"}


def test_another_knowledge_base_never_overrules_this_one(bakery):
    with KnowledgeBase("other.db") as other:
        other.run("bakery", cycles=1)
        other.create_class("tools", ["bench scraper", "piping bag"])
        other.accept("deck oven", "rye flour")
    tools = bakery.create_class("tools", ["batch card", "probe thermometer"])
    bakery.reject("deck oven")
    assert len(bakery.import_("other.db").conflicts) == 2
    assert bakery.get_class("tools").members == tools.members
    assert decided(bakery) == {"rye flour": "accepted", "deck oven": "rejected"}


def test_a_tbx_round_trip_keeps_preferred_forms_and_invents_nothing(bakery):
    bakery.accept("rack oven", "lactic acid bacteria")
    bakery.edit("rack oven", preferred="rack-oven unit")
    bakery.export("out.tbx")
    with KnowledgeBase("other.db") as other:
        other.run("bakery", cycles=1)
        assert other.import_("out.tbx").unmatched == []
        accepted = {term.text: term.preferred for term in other.terms(status="accepted")}
    assert accepted == {"rack oven": "rack-oven unit", "lactic acid bacteria": ""}
