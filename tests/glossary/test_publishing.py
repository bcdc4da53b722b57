"""Every kind of page says the same, is linked, and keeps users' text as text."""

import subprocess
import sys

import docx
import pytest
from lxml import html
from markdown_it import MarkdownIt

ODD = "1. <script>x</script> & `a*b`s | snake_case_ ends: .. raw:: [1]_"


@pytest.fixture
def reviewed(manual):
    manual.define(
        "couche", "A **linen** cloth, used in place of bannetons.\n\n- [Shop](https://a.example)"
    )
    manual.define("proofer", ODD.replace("1.", "1\\."))
    manual.deprecate("proofing basket", use="banneton", force=True)
    manual.merge_concepts(["banneton", "brotform"], force=True)
    return manual


def as_html(kb, folder, ending):
    kb.export(f"index.{ending}", title="Bread & *more*")
    text = (folder / f"index.{ending}").read_text()
    if ending == "rst":
        (folder / "conf.py").write_text("nitpicky, smartquotes = True, False")
        subprocess.run([sys.executable, "-m", "sphinx", "-qW", ".", "_build"], check=True)
        return html.fromstring((folder / "_build/index.html").read_text()).find_class("body")[0]
    return html.document_fromstring(MarkdownIt().render(text) if ending == "md" else text).body


@pytest.mark.parametrize("ending", ["html", "md", "rst"])
def test_a_page_is_ready_for_readers(reviewed, folder, ending):
    page = as_html(reviewed, folder, ending)
    text = " ".join(page.text_content().replace("¶", " ").split())
    assert page.find(".//h1").text_content().startswith("Bread & *more*")
    assert "proofing basket Deprecated. See banneton." in text
    assert "brotform See banneton." in text
    assert "A banneton is a cane basket" in text
    assert ODD.replace("`", "") in text
    assert page.xpath("//b[.='linen'] | //strong[.='linen']")
    [link] = page.xpath("//a[.='bannetons']/@href")
    target = page.get_element_by_id(link[1:])
    assert "banneton" in target.xpath("string((.//text() | following::text())[normalize-space()])")
    assert page.xpath("//a[.='Shop']/@href") == ["https://a.example"]
    assert not [word for word in ("accepted", "automatic", "score", ".md:", "×") if word in text]


def test_the_word_document_has_the_same_entries_with_bookmarks(reviewed, folder):
    reviewed.export("out.docx", title="Bread")
    document = docx.Document(folder / "out.docx")
    texts = [paragraph.text for paragraph in document.paragraphs]
    assert texts[0] == "Bread"
    assert texts[texts.index("brotform") + 1] == "See banneton."
    assert ODD.replace("`", "") in texts
    [link] = [h for p in document.paragraphs for h in p.hyperlinks if h.text == "bannetons"]
    [heading] = document.element.xpath(f"//w:p[w:bookmarkStart/@w:name='{link.fragment}']")
    assert heading.text == "banneton"


def test_details_are_given_when_asked_and_drafts_are_left_out_when_asked(reviewed, cli):
    assert "shaping.md:5" in cli("export", "-", "-f", "markdown", "--details").stdout
    accepted = cli("export", "-", "-f", "markdown", "--accepted").stdout
    assert "### banneton" in accepted
    assert "cane basket" not in accepted
    assert "degassing" not in accepted


def test_a_spanish_glossary_speaks_spanish(empty, cli):
    empty.add_contents({"a.txt": "La masa madre es un cultivo de levaduras."}, language="es")
    empty.deprecate("fermento natural", use="masa madre", force=True)
    page = cli("export", "-", "-f", "markdown").stdout
    assert "# Glosario" in page
    assert "Desaconsejado. Véase [masa madre](#" in page
