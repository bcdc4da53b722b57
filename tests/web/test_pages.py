"""Pages show what the API holds."""

from collections.abc import Callable
from typing import Any

import pytest
from flask.testing import FlaskClient

from epsilon import KnowledgeBase
from epsilon.formats import EXPORTS
from epsilon.web import documents, plots, terms

Get = Callable[..., Any]


def texts(page: Any, path: str) -> list[str]:
    return [" ".join(node.text_content().split()) for node in page.xpath(path)]


def test_the_overview_plots_each_cycle_in_both_themes(
    kb: KnowledgeBase, get: Get, client: FlaskClient
) -> None:
    counts = [
        v.figures.compound_occurrences for v in kb.log() if v.stage in ("root", "replacement")
    ]
    [image] = get("/").xpath("//img[contains(@src, 'compound_occurrences')]")
    assert image.get("alt").endswith("; ".join(map(str, counts)))
    for theme, address in (
        ("light", image.get("src")),
        ("dark", image.xpath("string(ancestor::picture//@srcset)")),
    ):
        drawn = client.get(address).text
        assert f">{counts[-1]}</text>" in drawn
        assert plots.THEMES[theme]["ink"] in drawn


@pytest.mark.parametrize("order", ["score", "count", "term"])
def test_paging_visits_every_term_once_in_order(
    kb: KnowledgeBase, get: Get, order: str, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setattr(terms, "TERMS_A_PAGE", 4)
    shown, onward = [], [f"/terms?status=all&q=OVEN&order={order}"]
    while onward:
        page = get(onward[0])
        shown += texts(page, "//tbody//a")
        onward = page.xpath("//a[.='Next']/@href")
    assert len(shown) > 4
    assert shown == [term.text for term in kb.terms(all=True, search="oven", order=order)]


def test_a_term_shows_its_derivation_and_leads_to_every_occurrence(
    kb: KnowledgeBase, get: Get
) -> None:
    page, lines = get("/term", text="Deck Ovens"), kb.kwic("deck oven")
    assert [node.split(" NN")[0] for node in texts(page, "//*[@class='node']")] == [
        "deck oven",
        "deck",
        "oven",
    ]
    places = page.xpath("//*[@id='occurrences']//a[@class='place']")
    assert [place.text_content() for place in places] == [str(line.location) for line in lines]
    source = get(places[-1].get("href").split("#")[0] + "&at=root")
    assert "deck oven" in " ".join(texts(source, "//li[@class='wanted']"))


def test_the_taxonomy_nests_subclasses_and_finds_a_member(kb: KnowledgeBase, get: Get) -> None:
    kb.create_class("Kit", ["cooling rack", "batch card", "oven door"])
    kb.create_class("Furniture", ["cooling rack", "oven door"])
    page = get("/classes", q="oven DOOR")
    assert "Furniture" in texts(page, "//details[summary/a='Kit']//details/summary/a")
    assert not get("/classes", q="no such member").xpath("//*[@class='branch']")


def test_a_line_opens_on_its_own_page_of_the_document(
    kb: KnowledgeBase, get: Get, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setattr(documents, "SENTENCES_A_PAGE", 3)
    last = kb.show(place="ovens.txt")[-1].location
    page = get("/document", name="ovens.txt", line=last.number, at="root")
    first = kb.show("root", place=str(last))[0]
    assert texts(page, "//*[@id='wanted']/p") == [first.written("original")]


def test_a_version_marks_only_what_it_changed(kb: KnowledgeBase, get: Get) -> None:
    def fresh(version: str) -> set[str]:
        page = get("/document", name="ovens.txt", at=version)
        return {
            kinds.split()[1] for kinds in page.xpath("//ol//a[contains(@class,'fresh')]/@class")
        }

    assert [fresh(f"v{n}") for n in range(4)] == [set(), {"compound"}, {"member"}, {"class"}]


def test_an_abandoned_branch_is_drawn_and_can_be_stepped_through(
    kb: KnowledgeBase, get: Get
) -> None:
    old = [version.name for version in kb.log()]
    kb.rollback(to="root")
    kb.run(cycles=1)
    page = get("/versions")
    assert texts(page, "//li[contains(@class, 'aside')]//strong") == old[1:]
    assert texts(page, "//li[contains(@class, 'head')]//strong") == [kb.version().name]
    assert texts(get("/document", name="ovens.txt", at="v2"), "//*[@id='steps']//strong") == old


def test_a_difference_lists_gains_and_marks_changed_words(kb: KnowledgeBase, get: Get) -> None:
    gained = [change.term for change in kb.diff("v0", "v1").terms_gained]
    page = get("/diff", before="v0", after="v1")
    assert texts(page, "//*[@class='chip']/a") == gained[:60]
    assert all("[" in added for added in texts(page, "//ins")) and page.xpath("//ins")
    assert texts(get("/diff", before="v1", after="v0"), "//*[@class='chip']/a") == gained[:60]


def test_an_alignment_joins_the_symbols_that_match(kb: KnowledgeBase, get: Get) -> None:
    match = kb.match("deck oven", "rack oven", version="v1")
    [drawing] = get("/match", word=["deck oven", "rack oven"]).xpath("//*[@class='alignment']")
    boxes = {box.get("transform"): box.findtext("text") for box in drawing.xpath("g")}
    joined = [
        (boxes[f"translate({line.get('x1')} 2)"], boxes[f"translate({line.get('x2')} 146)"])
        for line in drawing.xpath("line[@class='link full']")
    ]
    assert len(joined) == sum(full for _, _, full in match.links) > 0
    assert all(top.lower() == bottom.lower() for top, bottom in joined)


@pytest.mark.parametrize("format", EXPORTS)
def test_every_export_downloads(kb: KnowledgeBase, client: FlaskClient, format: str) -> None:
    response = client.get("/download", query_string={"format": format, "at": "v1"})
    assert response.headers["Content-Disposition"].endswith(EXPORTS[format].endings[0])
    expected = dict.fromkeys(("xlsx", "docx", "vale"), b"PK") | {"solr": b"# Terms"}
    assert expected.get(format, b"oven") in response.data


def test_pages_follow_changes_made_elsewhere(
    kb: KnowledgeBase, get: Get, client: FlaskClient
) -> None:
    before = get("/terms")
    assert "deck oven" in texts(before, "//tbody//a")
    assert client.get("/pulse").get_json()["stamp"] == before.body.get("data-stamp")
    kb.reject("deck oven")
    assert client.get("/pulse").get_json()["stamp"] != before.body.get("data-stamp")
    assert "deck oven" not in texts(get("/terms"), "//tbody//a")
    assert "out of date" in get("/outdated").text_content()
