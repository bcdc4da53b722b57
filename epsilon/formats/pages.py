"""Documents for people: the glossary in Markdown or HTML, and highlighted text."""

import json
import re
from collections.abc import Iterable
from itertools import groupby
from typing import IO, TYPE_CHECKING, Any

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape

from epsilon.formats.glossary import Glossary
from epsilon.knowledge.models import Concept, Entry

if TYPE_CHECKING:
    from epsilon.views.annotation import AnnotatedDocument


def _markdown(text: object) -> str:
    return re.sub(r"[\\`*_{}\[\]<>&#|~$!]|(?m:^[-+=])|(?<=\d)[.)]", r"\\\g<0>", str(text))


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


def _sections(glossary: Glossary) -> list[tuple[str, list[tuple[Concept, Entry | None]]]]:
    def place(described: tuple[Concept, Entry | None]) -> tuple[str, str]:
        name = described[0].name.casefold()
        return name[0].upper() if name[0].isalpha() else "#", name

    ordered = sorted(glossary.described, key=place)
    return [(letter, list(some)) for letter, some in groupby(ordered, lambda each: place(each)[0])]


def write_markdown(glossary: Glossary, file: IO[bytes]) -> None:
    _render("glossary.md", file, glossary=glossary, sections=_sections(glossary))


def write_html(glossary: Glossary, file: IO[bytes]) -> None:
    _render(
        "glossary.html", file, glossary=glossary, sections=_sections(glossary), ids=glossary.ids
    )


def write_annotated(documents: Iterable["AnnotatedDocument"], format: str, file: IO[bytes]) -> None:
    if format == "html":
        _render("annotated.html", file, documents=documents)
        return
    for document in documents:
        record = vars(document) | {"annotations": [vars(a) for a in document.annotations]}
        file.write(f"{json.dumps(record, ensure_ascii=False)}\n".encode())
