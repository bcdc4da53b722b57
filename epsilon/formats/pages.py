"""Documents for people: the glossary in Markdown, HTML or for Sphinx, and highlighted text."""

import json
import re
from collections.abc import Iterable, Mapping
from typing import IO, TYPE_CHECKING, Any

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape

from epsilon.formats.articles import Paragraph, Run, sections
from epsilon.formats.glossary import Glossary

if TYPE_CHECKING:
    from epsilon.views.annotation import AnnotatedDocument


def _markdown(text: object) -> str:
    return re.sub(r"[\\`*_{}\[\]<>&#|~$]|(?m:^[-+=])|(?<=\d)[.)](?= |$)", r"\\\g<0>", str(text))


def _within(signs: str, text: str) -> str:
    """Put signs around a text, but inside any spaces at its ends."""
    return text.replace(bare, f"{signs}{bare}{signs}", 1) if (bare := text.strip()) else text


def _markdown_run(run: Run) -> str:
    text = _markdown(run.text)
    if run.code:
        fence, gap = "`" * (run.text.count("`") + 1), " " * ("`" in run.text)
        text = f"{fence}{gap}{run.text}{gap}{fence}"
    text = _within("*" * (run.italic + 2 * run.bold), text)
    target = f"#{run.anchor}" if run.anchor else run.address and f"<{run.address}>"
    return f"[{text}]({target})" if target else text


def _markdown_paragraph(paragraph: Paragraph) -> str:
    if paragraph.kind == "listing":
        fence = "`" * max(3, paragraph.runs[0].text.count("`") + 1)
        return f"{fence}\n{paragraph.runs[0].text}\n{fence}"
    text = "".join(map(_markdown_run, paragraph.runs)).replace("![", "\\![")
    return "- " * (paragraph.kind == "item") + text


def _rst(text: str) -> str:
    escaped = re.sub(r"[\\`*_|<>]|(?<= ):(?= )|:(?=:)", r"\\\g<0>", text)
    # A sign or a number at the start could open a list, a field or a directive.
    return "\\" * bool(re.match(r"[^\w\s\\]|\w{1,4}[.)] ", escaped)) + escaped


def _rst_paragraph(paragraph: Paragraph, headwords: Mapping[str, str]) -> str:
    if paragraph.kind == "listing":
        return "::\n\n" + "\n".join(f"   {line}" for line in paragraph.runs[0].text.split("\n"))
    text, closed = "", False
    for run in paragraph.runs:
        own, bare = _rst(run.text), _rst(run.text.strip())
        if run.anchor:
            word = headwords[run.anchor]
            marked = f":term:`{bare}`" if word == run.text else f":term:`{bare} <{_rst(word)}>`"
        elif run.address:
            marked = f"`{bare} <{run.address}>`__"
        elif run.code:
            marked = f":literal:`{bare}`" if "`" in run.text else f"``{run.text.strip()}``"
        else:
            marked = _within("**" if run.bold else "*" * run.italic, bare)
        if (is_marked := marked != bare) and bare:
            own = run.text.replace(run.text.strip(), marked, 1)
        # Markup counts only between spaces or stops. An escaped space is not shown.
        after_word = is_marked and text[-1:] not in " (" and own[0] != " "
        before_word = closed and not re.match(r"\\?[ .,;:)]", own)
        text += "\\ " * (after_word or before_word) + (
            own if is_marked or not text else re.sub(r"^\\(?=[^\\`*_|<>])", "", own)
        )
        closed = is_marked and own[-1] != " "
    return "- " * (paragraph.kind == "item") + text


def _render(template: str, file: IO[bytes], **values: Any) -> None:
    environment = Environment(
        loader=PackageLoader("epsilon.formats"),
        autoescape=select_autoescape(["html"]),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "md": _markdown,
        "md_paragraph": _markdown_paragraph,
        "rst": _rst,
        "rst_paragraph": _rst_paragraph,
    }
    environment.get_template(template).stream(**values).dump(file, "utf-8")


def write_markdown(glossary: Glossary, file: IO[bytes]) -> None:
    _render("glossary.md", file, glossary=glossary, sections=sections(glossary))


def write_html(glossary: Glossary, file: IO[bytes]) -> None:
    _render("glossary.html", file, glossary=glossary, sections=sections(glossary))


def write_sphinx(glossary: Glossary, file: IO[bytes]) -> None:
    articles = [article for _, some in sections(glossary) for article in some]
    headwords = {article.anchor: article.headword for article in articles}
    _render("glossary.rst", file, glossary=glossary, articles=articles, headwords=headwords)


def write_annotated(documents: Iterable["AnnotatedDocument"], format: str, file: IO[bytes]) -> None:
    if format == "html":
        _render("annotated.html", file, documents=documents)
        return
    for document in documents:
        record = vars(document) | {"annotations": [vars(a) for a in document.annotations]}
        file.write(f"{json.dumps(record, ensure_ascii=False)}\n".encode())
