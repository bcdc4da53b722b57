"""Documents for people: the glossary in Markdown or HTML, and highlighted text."""

import json
import re
from collections.abc import Iterable
from itertools import groupby
from typing import IO, TYPE_CHECKING, Any

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape

from epsilon.formats.glossary import Glossary
from epsilon.knowledge.models import Entry

if TYPE_CHECKING:
    from epsilon.views.annotation import AnnotatedDocument


def _markdown(text: object) -> str:
    return re.sub(r"[\\`*_{}\[\]<>&#|~$!]|^[-+]|(?<=\d)[.)]", r"\\\g<0>", str(text))


def _render(template: str, file: IO[bytes], **values: Any) -> None:
    environment = Environment(
        loader=PackageLoader("epsilon.formats"),
        autoescape=select_autoescape(["html"]),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["md"] = _markdown
    environment.get_template(template).stream(**values).dump(file, "utf-8")


def _sections(glossary: Glossary) -> list[tuple[str, list[Entry]]]:
    def name(entry: Entry) -> str:
        return (entry.term.preferred or entry.term.text).casefold()

    def initial(entry: Entry) -> str:
        return name(entry)[0].upper() if name(entry)[0].isalpha() else "#"

    ordered = sorted(glossary.entries, key=lambda entry: (initial(entry), name(entry)))
    return [(letter, list(some)) for letter, some in groupby(ordered, initial)]


def write_markdown(glossary: Glossary, file: IO[bytes]) -> None:
    _render("glossary.md", file, glossary=glossary, sections=_sections(glossary))


def write_html(glossary: Glossary, file: IO[bytes]) -> None:
    ids = {entry.term.text: entry.id for entry in glossary.entries}
    _render("glossary.html", file, glossary=glossary, sections=_sections(glossary), ids=ids)


def write_annotated(documents: Iterable["AnnotatedDocument"], format: str, file: IO[bytes]) -> None:
    if format == "html":
        _render("annotated.html", file, documents=documents)
        return
    for document in documents:
        record = vars(document) | {"annotations": [vars(a) for a in document.annotations]}
        file.write(f"{json.dumps(record, ensure_ascii=False)}\n".encode())
