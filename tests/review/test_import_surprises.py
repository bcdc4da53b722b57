"""Imports that could leave a term in two concepts, or lift a verdict without a word."""

import csv
import shutil

import pytest
from lxml import etree
from openpyxl import Workbook

from epsilon import EpsilonError, KnowledgeBase

TERMBASE = """<martif type="TBX-Basic" xml:lang="en"><martifHeader><fileDesc><sourceDesc>
<p>A client</p></sourceDesc></fileDesc></martifHeader><text><body><termEntry id="c1">
<descrip type="definition">Glaze</descrip><langSet xml:lang="en"><tig><term>egg wash</term></tig>
</langSet></termEntry></body></text></martif>"""


@pytest.fixture
def kb(bakery):
    bakery.merge_concepts(["deck oven", "rack oven"])
    bakery.deprecate("convection oven", use="deck oven")
    bakery.accept("rye flour", "wheat flour")
    return bakery


@pytest.fixture
def colleague(kb, tmp_path):
    with KnowledgeBase(shutil.copy(kb.path, tmp_path / "theirs.db")) as copy:
        yield copy


def statuses(kb, name):
    return {term.text: term.status for term in kb.concept(name).terms}


def holders(kb, text):
    return [c for c in kb.concepts() if text in [term.text for term in c.terms]]


def edited(kb, folder, row_of, without=(), **changes):
    kb.export(path := folder / "out.csv")
    rows = list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))
    with path.open("w", newline="", encoding="utf-8") as file:
        names = [name for name in rows[0] | changes if name not in without]
        writer = csv.DictWriter(file, names, extrasaction="ignore")
        writer.writeheader()
        writer.writerows(row | changes for row in rows if row["term"] in row_of)
    return path


def written(folder, text, name="in.csv"):
    (folder / name).write_text(text, "utf-8")
    return folder / name


@pytest.mark.parametrize(("take", "status"), [((), "deprecated"), ("all", "admitted")])
def test_their_merge_does_not_lift_my_deprecation(kb, colleague, take, status):
    colleague.merge_concepts(["rye flour", "wheat flour"])
    kb.deprecate("wheat flour")
    report = kb.import_(colleague.path, take=take)
    assert [c.name for c in report.conflicts] == ["wheat flour: status"] * (not take)
    assert statuses(kb, "wheat flour") == {"rye flour": "preferred", "wheat flour": status}
    assert len(holders(kb, "wheat flour")) == 1


def test_their_edit_follows_a_term_that_i_have_merged(kb, colleague):
    colleague.edit_concept("rye flour", definition="Rye.")
    colleague.translate("rye flour", "de", "Roggenmehl")
    kb.deprecate("rye flour", use="wheat flour")
    assert not kb.import_(colleague.path).conflicts
    [concept] = holders(kb, "rye flour")
    assert (concept.name, concept.definition) == ("wheat flour", "Rye.")
    assert statuses(kb, "rye flour")["rye flour"] == "deprecated"
    assert [term.text for term in concept.translations] == ["Roggenmehl"]
    assert not kb.import_(colleague.path).applied


def test_my_preferred_term_stays_when_theirs_is_turned_down(kb, colleague):
    colleague.prefer("rack oven")
    kb.deprecate("rack oven")
    assert kb.import_(colleague.path, take="no such").not_understood
    assert statuses(kb, "deck oven")["deck oven"] == "preferred"


def test_a_new_synonym_brings_its_concept_along(kb, tmp_path):
    kb.edit_concept("rye flour", definition="Rye.")
    kb.import_(edited(kb, tmp_path, ["deck oven"], synonyms="rack oven; rye flour"))
    [concept] = holders(kb, "rye flour")
    assert (concept.name, concept.definition) == ("deck oven", "Rye.")


@pytest.mark.parametrize(
    ("term", "column", "status"),
    [("rack oven", "synonyms", "admitted"), ("convection oven", "deprecated", "deprecated")],
)
def test_two_terms_of_a_row_can_change_places(kb, tmp_path, term, column, status):
    report = kb.import_(edited(kb, tmp_path, ["deck oven"], term=term, **{column: "deck oven"}))
    found = statuses(kb, "deck oven")
    assert (found[term], found["deck oven"], report.conflicts) == ("preferred", status, [])


def test_an_export_without_its_memory_does_not_accept_what_i_rejected(kb, tmp_path):
    path = edited(kb, tmp_path, ["deck oven", "rye flour"], without=["exported"])
    kb.reject("rye flour")
    report = kb.import_(path)
    assert ([c.name for c in report.conflicts], report.applied) == (["rye flour: status"], [])
    assert kb.concept("rye flour").status == "rejected"


def test_a_rejected_row_names_all_its_terms(kb, tmp_path):
    report = kb.import_(edited(kb, tmp_path, ["deck oven"], status="rejected"))
    assert report.applied == ["deck oven: rejected, with convection oven, rack oven"]


def test_a_split_keeps_a_deprecation(kb):
    kb.split_concept("convection oven")
    assert statuses(kb, "convection oven") == {"convection oven": "deprecated"}


def test_a_clients_columns_are_not_taken_for_those_that_epsilon_works_out(kb, tmp_path):
    with pytest.raises(EpsilonError, match="'Usage' may hold verdicts"):
        kb.import_(written(tmp_path, "English,German,Usage\negg wash,Ei,forbidden\n"))
    kb.import_(written(tmp_path, "term,definition,Example\negg wash,A glaze.,Brush it on.\n"))
    assert kb.concept("egg wash").fields == {"Example": "Brush it on."}
    assert kb.import_(edited(kb, tmp_path, ["deck oven"], usage="forbidden")).not_understood


@pytest.mark.parametrize("name", ["Forbidden terms", "Do not use"])
def test_a_sheet_of_forbidden_terms_is_not_accepted(kb, tmp_path, name):
    book = Workbook()
    book.active.title = name
    book.active.append(["Term", "Definition"])
    book.active.append(["egg wash", "An old name."])
    book.save(tmp_path / "in.xlsx")
    kb.import_(tmp_path / "in.xlsx")
    assert statuses(kb, "egg wash") == {"egg wash": "deprecated"}


def test_a_sheet_of_forbidden_terms_may_give_their_replacements(kb, tmp_path):
    book = Workbook()
    book.active.title = "Forbidden terms"
    book.active.append(["Term", "Forbidden", "Definition"])
    book.active.append(["egg wash", "egg glaze", "A glaze."])
    book.save(tmp_path / "in.xlsx")
    kb.import_(tmp_path / "in.xlsx")
    assert statuses(kb, "egg wash") == {"egg wash": "preferred", "egg glaze": "deprecated"}


def test_a_translation_can_be_marked_as_forbidden(kb, tmp_path):
    kb.import_(edited(kb, tmp_path, ["rye flour"], es="centeno (Forbidden); harina (fina)"))
    found = {term.text: term.status for term in kb.concept("rye flour").translations}
    assert found == {"centeno": "deprecated", "harina (fina)": "listed"}


def test_homonyms_need_ids_and_are_not_mixed(kb, tmp_path):
    path = written(tmp_path, "term,definition,es\npeel,A shovel,pala\npeel,A skin,piel\n")
    assert "give each an id" in kb.import_(path).not_understood[0]
    assert [term.text for term in kb.concept("peel").translations] == ["pala"]
    kb.undo()
    kb.import_(written(tmp_path, "id,term,definition\n1,peel,A shovel\n2,peel,A skin\n"))
    assert {c.definition for c in holders(kb, "peel")} == {"A shovel", "A skin"}


def test_a_termbases_definition_is_gone_once_it_is_edited(kb, tmp_path):
    kb.import_(written(tmp_path, TERMBASE, "in.tbx"))
    kb.edit_concept("egg wash", definition="Mine")
    assert (kb.concept("c1").definition, kb.concept("c1").fields) == ("Mine", {})


def test_a_termbases_header_keeps_its_one_source(kb, tmp_path):
    kb.import_(written(tmp_path, TERMBASE, "in.tbx"))
    for _ in range(2):
        kb.export(path := tmp_path / "out.v3.tbx", overwrite=True)
        [source] = etree.parse(path).iter("{*}sourceDesc")
        assert (source[0].text, len(source)) == ("A client", 3)
        kb.import_(path)
