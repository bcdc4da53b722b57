import io

import docx
import pytest

from epsilon.errors import EpsilonError

from .looking import blocks, code, place, read
from .writers import PdfLine, pdf_of

LONG = "The relief valve opens when the pressure in the line is higher than the"


def test_a_pdf_loses_running_lines_and_keeps_sentences_across_pages() -> None:
    bodies: list[list[PdfLine]] = [
        [
            (700, "Priming . . . . . . . . 2"),
            (600, LONG),
            (588, "limit that is set on the back of the return"),
        ],
        [(700, "pipe."), (670, "pump --prime", "Code"), (640, "shaft seal|small bore")],
        [
            (700, "Turn the impel-"),
            (688, "ler of a well-sealed pump until it is well-"),
            (676, "sealed."),
        ],
    ]
    pages = [
        [(760, f"Chapter {title} {number + 10}"), *body, (50, "Acme Pumps"), (35, f"- {number} -")]
        for number, (title, body) in enumerate(zip("ABC", bodies, strict=True), 1)
    ]
    document = read("a.pdf", pdf_of(pages))
    assert blocks(document) == [
        f"{LONG} limit that is set on the back of the return pipe.",
        *("shaft seal", "small bore"),
        "Turn the impeller of a well-sealed pump until it is well-sealed.",
    ]
    assert document.unit == "page"
    assert [place(document, word) for word in ("return", "pipe", "impeller")] == [1, 2, 3]


def test_a_line_that_ends_pages_far_apart_is_not_a_footer() -> None:
    pages: list[list[PdfLine]] = [[(90, "Drain it.")] if n % 10 == 0 else [] for n in range(30)]
    assert blocks(read("a.pdf", pdf_of(pages))) == ["Drain it."] * 3


def test_a_pdf_that_is_all_typewritten_is_prose() -> None:
    document = read("a.pdf", pdf_of([[(700, LONG, "Code")]]))
    assert (document.text, document.code) == (LONG, ())


def test_a_scanned_pdf_is_named_as_such() -> None:
    with pytest.raises(EpsilonError, match=r"scanned.*OCR"):
        read("a.pdf", pdf_of([[], []]))


def test_passwords_are_named_as_such() -> None:
    key = f"<{'ab' * 32}>"
    lock = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O{key}/U{key}>>/ID[{key}{key}]"
    with pytest.raises(EpsilonError, match="password"):
        read("a.pdf", pdf_of([[(700, LONG)]], lock))
    with pytest.raises(EpsilonError, match="password"):
        read("a.docx", b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"))


def test_a_word_document_gives_only_its_prose() -> None:
    word, out = docx.Document(), io.BytesIO()
    word.sections[0].header.paragraphs[0].text = "hidden"
    word.add_heading("Pump care")
    paragraph = word.add_paragraph("Open the val")
    paragraph.add_run("ve\twith ").bold = True
    paragraph.add_run("hidden").font.hidden = True
    for piece in ("valve", "ctl"):
        paragraph.add_run(piece).font.name = "Consolas"
    word.add_paragraph().add_run("hidden --all").font.name = "Courier New"
    word.add_paragraph("hidden(); hidden()", style="macro")
    left, right = word.add_table(1, 2).rows[0].cells
    left.text, right.text = "shaft seal", "small"
    word.save(out)
    document = read("a.docx", out.getvalue())
    assert blocks(document) == ["Pump care", "Open the valve with valvectl", "shaft seal", "small"]
    assert code(document) == ["valvectl"]
    assert (document.unit, place(document, "shaft")) == ("paragraph", 5)
