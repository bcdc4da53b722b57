"""The same paragraphs saved in every format, for the tests and the benchmark."""

import csv
import gzip
import io
import json
import textwrap
from collections.abc import Callable, Sequence
from html import escape

Paragraphs = Sequence[str]
PdfLine = tuple[int, str] | tuple[int, str, str]
"""A height on the page, text, and perhaps a font: "Body" or "Code"."""


def pdf_of(pages: Sequence[Sequence[PdfLine]], trailer: str = "") -> bytes:
    """Write a PDF in which "|" in a line stands for a wide gap."""
    font = "<</Type/Font/Subtype/Type1/Encoding/WinAnsiEncoding/BaseFont/{}>>".format
    resources = f"/Resources<</Font<</Body {font('Helvetica')}/Code {font('Courier')}>>>>"
    kids = " ".join(f"{3 + 2 * at} 0 R" for at in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for lines in pages:
        stream = "\n".join(
            f"BT/{face[0] if face else 'Body'} 10 Tf 72 {y} Td"
            f"[({text.replace('|', ')-9000(')})]TJ ET"
            for y, text, *face in lines
        )
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]{resources}"
            f"/Contents {len(objects) + 2} 0 R>>",
            f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream",
        ]
    out, table = io.StringIO(), ["0000000000 65535 f \n"]
    out.write("%PDF-1.4\n")
    for number, body in enumerate(objects, 1):
        table.append(f"{out.tell():010} 00000 n \n")
        out.write(f"{number} 0 obj\n{body}\nendobj\n")
    start = out.tell()
    out.write(f"xref\n0 {len(table)}\n{''.join(table)}trailer\n<</Size {len(table)}/Root 1 0 R")
    out.write(f"{trailer}>>\nstartxref\n{start}\n%%EOF\n")
    return out.getvalue().encode("cp1252")


def _pdf(paragraphs: Paragraphs) -> bytes:
    pages: list[list[PdfLine]] = []
    y = 0
    for paragraph in paragraphs:
        if y < 150:
            pages.append([])
            y = 720
        for line in _wrap(paragraph).split("\n"):
            pages[-1].append((y, line))
            y -= 12
        y -= 10
    return pdf_of(pages)


def _docx(paragraphs: Paragraphs) -> bytes:
    import docx

    document, out = docx.Document(), io.BytesIO()
    last = document.add_paragraph()
    for paragraph in paragraphs:
        last.insert_paragraph_before(paragraph)
    document.save(out)
    return out.getvalue()


def _csv(paragraphs: Paragraphs, delimiter: str = ",") -> bytes:
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter).writerows([("id", "text"), *enumerate(paragraphs)])
    return out.getvalue().encode()


def _conllu(paragraph: str) -> str:
    words = enumerate(paragraph.split(), 1)
    return "".join(f"{at}\t{word}\t_\tNOUN\tNN\t_\t_\t_\t_\t_\n" for at, word in words)


def _wrap(paragraph: str) -> str:
    return textwrap.fill(paragraph, 70, break_on_hyphens=False)


def _each(
    template: str, prepare: Callable[[str], str] = _wrap, around: str = "{}"
) -> Callable[[Paragraphs], bytes]:
    return lambda paragraphs: around.format(
        "".join(template.format(prepare(paragraph)) for paragraph in paragraphs)
    ).encode()


_man = _each(".PP\n{}\n", around=".TH PUMP 1\n.SH DESCRIPTION\n{}")

WRITERS: dict[str, Callable[[Paragraphs], bytes]] = {
    "plain.txt": _each("{}\n\n"),
    "markdown.md": _each("{}\n\n", around="---\ntitle: Hidden\n---\n{}"),
    "sphinx.rst": _each("{}\n\n", around=".. _label:\n\n{}"),
    "book.adoc": _each("{}\n\n", around=":hidden: Hidden\n\n{}"),
    "site.mdx": _each("<Note>\n{}\n</Note>\n\n", around="import Note from 'hidden'\n\n{}"),
    "messages.po": _each(
        'msgid {}\nmsgstr "Pumpe"\n\n', lambda t: json.dumps(t, ensure_ascii=False)
    ),
    "page.html": _each("<p>{}</p>\n", escape, "<html><title>Hidden</title><body>{}</body></html>"),
    "print.pdf": _pdf,
    "word.docx": _docx,
    "man.1": _man,
    "packed.1.gz": lambda paragraphs: gzip.compress(_man(paragraphs)),
    "mdoc.8": _each(".Pp\n{}\n", around=".Dd May 1, 2020\n.Dt PUMP 8\n.Sh DESCRIPTION\n{}"),
    "records.jsonl": _each('{{"id": "a1", "text": {}}}\n', json.dumps),
    "commas.csv": _csv,
    "tabs.tsv": lambda paragraphs: _csv(paragraphs, "\t"),
    "memory.tmx": _each(
        '<tu><tuv xml:lang="de"><seg>Pumpe</seg></tuv>'
        '<tuv xml:lang="en"><seg>{}</seg></tuv></tu>\n',
        escape,
        '<tmx version="1.4"><header srclang="en-GB"/><body>\n{}</body></tmx>',
    ),
    "one.xlf": _each(
        "<trans-unit><source>{}</source><target>Pumpe</target></trans-unit>\n",
        escape,
        '<xliff xmlns="urn:oasis:names:tc:xliff:document:1.2"><file><body>{}</body></file></xliff>',
    ),
    "two.xliff": _each(
        "<unit><segment><source>{}</source><target>Pumpe</target></segment></unit>\n",
        escape,
        '<xliff xmlns="urn:oasis:names:tc:xliff:document:2.0"><file>{}</file></xliff>',
    ),
    "parsed.conllu": _each("{}\n", _conllu),
    "words.pos": _each("{}\n", lambda text: " ".join(f"{word}/NN" for word in text.split())),
}
