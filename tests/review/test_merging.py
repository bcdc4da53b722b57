"""Whatever a reviewer changes in an export, and whatever I decide meanwhile, neither is lost."""

import csv
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from epsilon import KnowledgeBase

TERMS = ["deck oven", "rye flour", "egg wash"]
VALUES = {
    "status": ["accepted", "rejected", "automatic"],
    "definition": ["", "One.", "=Two; 2"],
    "note": ["", "check", "done"],
    "preferred": ["", "first form", "second form"],
    "subject_field": ["", "Ovens", "Flours"],
    "es": ["", "uno", "dos"],
}
CELLS = [(term, column) for term in TERMS for column in VALUES]
edits = st.dictionaries(st.sampled_from(CELLS), st.integers(0, 2), max_size=6).map(
    lambda chosen: {cell: VALUES[cell[1]][number] for cell, number in chosen.items()}
)


def decide(kb, changes):
    """Make changes as a user would, the verdicts last, as a rejected term takes no others."""
    for (term, column), value in sorted(
        changes.items(), key=lambda change: change[0][1] == "status"
    ):
        if column == "status":
            if value != "automatic":
                (kb.accept if value == "accepted" else kb.reject)(term)
        elif column == "es":
            for old in kb.concept(term).translations:
                kb.translate(term, "es", old.text, status=None)
            if value:
                kb.translate(term, "es", value)
        elif column == "subject_field":
            if value != kb.concept(term).subject_field:
                kb.edit_concept(term, subject_field=value)
        else:
            kb.edit(term, **{column: value})


def cells(kb):
    """Return what each term has. A rejection hides its concept, so look behind that."""
    found = {(term, "status"): kb.trace_term(term).entry.term.status for term in TERMS}
    with TemporaryDirectory() as folder, KnowledgeBase(shutil.copy(kb.path, folder)) as copy:
        copy.accept(TERMS)
        for term in TERMS:
            concept = copy.concept(term)
            values = {
                "definition": concept.definition,
                "note": concept.note,
                "preferred": concept.lead.preferred,
                "subject_field": concept.subject_field,
                "es": "; ".join(sorted(other.text for other in concept.translations)),
            }
            found |= {(term, column): value for column, value in values.items()}
    return found


def edit_sheet(path, changes, sheet="Terms"):
    """Set cells by their row's first cell and their heading, adding rows and columns as needed."""
    if path.suffix == ".xlsx":
        workbook = load_workbook(path)
        rows = [list(row) for row in workbook[sheet].values]
    else:
        rows = list(csv.reader(path.read_text(encoding="utf-8-sig").splitlines()))
    for (first, column), value in changes.items():
        if column not in rows[0]:
            rows = [[*row, None if number else column] for number, row in enumerate(rows)]
        if first not in [row[0] for row in rows]:
            rows.append([first, *[None] * (len(rows[0]) - 1)])
        next(row for row in rows if row[0] == first)[rows[0].index(column)] = value
    if path.suffix == ".xlsx":
        for number, row in enumerate(rows, 1):
            for place, value in enumerate(row, 1):
                cell = workbook[sheet].cell(number, place)
                cell.value = value
                cell.data_type = "s" if isinstance(value, str) else cell.data_type
        workbook.save(path)
    else:
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, delimiter=";").writerows([rows[0], *rows[:0:-1]])


@settings(max_examples=40)
@given(edits, edits, edits, st.sampled_from(["csv", "xlsx"]))
def test_export_edits_verdicts_and_import_lose_no_ones_change(
    finished_file, earlier, theirs, mine, format
):
    with TemporaryDirectory() as folder, KnowledgeBase(shutil.copy(finished_file, folder)) as kb:
        decide(kb, {cell: value for cell, value in earlier.items() if value != "rejected"})
        path = Path(folder, f"sheet.{format}")
        kb.export(path)
        base = cells(kb)
        edit_sheet(path, theirs)
        decide(kb, mine)
        ours = cells(kb)
        report = kb.import_(path)
        now, listed = cells(kb), {conflict.subject for conflict in report.conflicts}
        for cell, then in base.items():
            here, there = ours[cell], theirs.get(cell, then)
            if there in (then, here):
                assert now[cell] == here
            elif here == then:
                assert now[cell] == there or (
                    cell[0] in listed and ours[cell[0], "status"] == "rejected"
                )
            elif cell[1] == "es" and cell[0] not in listed:
                assert set(now[cell].split("; ")) - {""} == {here, there} - {""}
            else:
                assert (now[cell], cell[0] in listed) == (here, True)
        assert kb.import_(path).applied == []
        if report.batch:
            kb.undo()
            assert cells(kb) == ours


def test_a_stale_sheet_does_not_accept_again_what_i_rejected(bakery):
    terms = ["deck oven", "rack oven", "rye flour", "egg wash"]
    bakery.accept(terms)
    bakery.export("out.xlsx")
    bakery.reject(terms)
    edit_sheet(Path("out.xlsx"), {("wheat flour", "definition"): "White."})
    assert bakery.import_("out.xlsx").applied == ["wheat flour: definition"]
    assert bakery.terms(status="rejected").total == 4


def test_new_rows_and_synonyms_count_and_other_changes_are_named(bakery):
    bakery.export("out.csv")
    changes = {
        ("light hand", "note"): "new",
        ("deck oven", "synonyms"): "convection oven",
        ("deck oven", "deprecated"): "hearth",
        ("rye flour", "variants"): "ryeflour",
    }
    edit_sheet(Path("out.csv"), changes)
    [unread] = bakery.import_("out.csv").not_understood
    assert "a column that Epsilon works out" in unread
    assert bakery.concept("light hand").status == "accepted"
    assert [t.text for t in bakery.concept("hearth").terms] == [
        "deck oven",
        "convection oven",
        "hearth",
    ]


def test_the_sheets_of_classes_and_facts_are_merged_too(bakery):
    flours, ovens, nuts = (
        bakery.trace_term(term).classes[0] for term in ("rye flour", "deck oven", "walnuts")
    )
    bakery.accept(nuts)
    bakery.export("out.xlsx")
    bakery.drop_members(ovens, "rack oven")
    members = "; ".join([*ovens.members, "light hand"])
    changes = {
        (flours.id, "status"): "rejected",
        (ovens.id, "label"): "ovens",
        (ovens.id, "members"): members,
        (nuts.id, "status"): "",
        ("new", "label"): "cards",
        ("new", "members"): "batch card; allergen label",
    }
    edit_sheet(Path("out.xlsx"), changes, "Classes")
    fact = bakery.lexicon()[0]
    edit_sheet(Path("out.xlsx"), {(fact.word, "status"): "rejected"}, "Lexicon")
    report = bakery.import_("out.xlsx")
    assert (report.conflicts, report.unmatched, len(report.applied)) == ([], [], 5)
    assert set(bakery.get_class("ovens").members) == {*ovens.members, "light hand"} - {"rack oven"}
    assert bakery.get_class("cards").status == "accepted"
    assert bakery.trace_term("walnuts").classes[0].status == "automatic"
    assert flours.members not in [c.members for c in bakery.trace_term("rye flour").classes]
    assert [f.identity for f in bakery.lexicon(status="rejected")] == [fact.identity]
    assert bakery.import_("out.xlsx").applied == []


def test_a_queue_that_comes_back_late_does_not_reverse_me(bakery):
    first = bakery.queue("term", 1)[0].text
    bakery.export_queue("queue.csv")
    bakery.reject(first)
    edit_sheet(Path("queue.csv"), {(first, "verdict"): "yes"})
    assert [conflict.name for conflict in bakery.import_("queue.csv").conflicts] == [
        f"{first}: status"
    ]


def test_an_edited_tbx_export_is_merged_in_the_same_way(bakery):
    bakery.accept("deck oven", "rack oven")
    bakery.edit("rye flour", definition="Dark.")
    bakery.export("out.tbx")
    bakery.reject("rack oven")
    text = Path("out.tbx").read_text(encoding="utf-8")
    Path("out.tbx").write_text(text.replace(">Dark.<", ">Very dark.<"), encoding="utf-8")
    assert bakery.import_("out.tbx").applied == ["rye flour: definition"]
    assert [term.text for term in bakery.terms(status="accepted")] == ["deck oven"]


@pytest.fixture
def colleague(bakery):
    bakery.accept("deck oven")
    bakery.accept("rack oven")
    bakery.accept("peel")
    bakery.edit("rye flour", definition="Old.")
    with KnowledgeBase(shutil.copy(bakery.path, "copy.db")) as copy:
        yield copy


def test_a_colleagues_copy_brings_their_changes_and_undoes_none_of_mine(bakery, colleague):
    colleague.undo(3)
    colleague.edit("rye flour", definition="Theirs.", preferred="ryeflour")
    colleague.accept("egg wash")
    colleague.translate("wheat flour", "es", "harina")
    bakery.undo(2)
    bakery.reject("deck oven", "egg wash")
    bakery.edit("rye flour", definition="Mine.")
    report = bakery.import_("copy.db")
    names = {"rye flour: definition", "egg wash: status", "rack oven: status"}
    assert {conflict.name for conflict in report.conflicts} == names
    assert {t.text for t in bakery.terms(status="accepted")} == {"wheat flour"}
    concept = bakery.concept("rye flour")
    assert (concept.definition, concept.name) == ("Mine.", "ryeflour")
    assert bakery.import_("copy.db").applied == []
    report = bakery.import_("copy.db", take=["rye flour", "rack oven: status"])
    assert [conflict.name for conflict in report.conflicts] == ["egg wash: status"]
    assert (bakery.concept("rye flour").definition, bakery.concept("rack oven").status) == (
        "Theirs.",
        "accepted",
    )
