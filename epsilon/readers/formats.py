"""Which reader a file goes to."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib import import_module

from epsilon.errors import EpsilonError
from epsilon.readers.file import File
from epsilon.readers.options import ReadOptions
from epsilon.text.document import Document

Reader = Callable[[File], Document]


@dataclass(frozen=True)
class Format:
    module: str
    endings: str
    cost: int
    """Roughly the time that a byte takes, where plain text is 1."""


_FORMATS = {
    "text": Format("plain", "txt text pod org", 1),
    "asciidoc": Format("asciidoc", "adoc asciidoc asc", 20),
    "markdown": Format("markdown", "md markdown mdown mkd mdx qmd rmd", 100),
    "rst": Format("rst", "rst rest rst.txt", 6),
    "html": Format("html", "html htm xhtml", 15),
    "pdf": Format("pdf", "pdf", 100),
    "docx": Format("docx", "docx docm", 100),
    "man": Format("man", "man mdoc", 30),
    "jsonl": Format("jsonl", "jsonl ndjson", 5),
    "csv": Format("tables", "csv tsv tab", 5),
    "tmx": Format("bilingual", "tmx", 10),
    "xliff": Format("bilingual", "xlf xliff sdlxliff mqxliff mxliff", 10),
    "po": Format("po", "po pot", 30),
    "conllu": Format("conll", "conllu", 40),
    "tagged": Format("tagged", "pos tagged", 40),
}
FORMATS = tuple(_FORMATS)

_BY_ENDING = {end: name for name, entry in _FORMATS.items() for end in entry.endings.split()}
_UNSUPPORTED = re.compile("doc|odt|rtf|epub|pages|pptx?|odp|xlsx?|ods|dita|tex|ipynb")
# Digits alone, or words after a full stop, are part of the name: "minutes.2024", "1. Scope".
_ENDING = re.compile(r"\.(rst\.txt|[a-z][a-z0-9+_-]{0,11}~?|7z)$")
_MANUAL = re.compile(rb"^[.'] ?(?:TH|Dd|SH|Sh|so) ", re.MULTILINE)
_CATALOGUE = re.compile(rb'^msgid ""\r?\nmsgstr ""', re.MULTILINE)
_HTML = re.compile(rb"<!doctype html|<html[ >]", re.IGNORECASE)
_MARKUP = re.compile(
    rb'(?:\xef\xbb\xbf)?\s*+(?:<\?xml|<!DOCTYPE|<[\w:-]++\s[^<>]*xmlns|\{\\rtf|%!PS|\[?\s*+\{\s*+"[^"\n]*+"\s*:)'
)
_WORD_AND_TAG = re.compile(rb"/[A-Z$.,:()`'#-][A-Z$+*`'-]{0,8}$")
_SNIFFED_BYTES = 16384
"""A manual page can open with a long licence and many macro definitions."""


def ending(name: str) -> str:
    """Return the part of a file's name that tells its type: "md" for "Notes.MD.gz"."""
    found = _ENDING.search(name[-20:].lower().removesuffix(".gz"))
    return found[1] if found else ""


def may_be_document(name: str) -> bool:
    end = ending(name)
    return not end or end in _BY_ENDING or bool(_UNSUPPORTED.fullmatch(end))


def cost(name: str, options: ReadOptions) -> int:
    return _FORMATS[options.format or _BY_ENDING.get(ending(name), "man")].cost


def check_format(options: ReadOptions) -> None:
    if options.format is not None and options.format not in _FORMATS:
        raise EpsilonError(
            f"There is no input format called {options.format!r}.",
            f"Choose from {', '.join(FORMATS)}.",
        )


def refuse_unsupported(name: str, options: ReadOptions) -> None:
    if not options.format and _UNSUPPORTED.fullmatch(end := ending(name)):
        raise EpsilonError(
            f"Epsilon does not read .{end} files.", "Save it as DOCX, PDF, CSV or plain text."
        )


def choose_reader(name: str, data: bytes, options: ReadOptions) -> Reader:
    refuse_unsupported(name, options)
    if options.format:
        return _load(options.format)
    chosen = _BY_ENDING.get(ending(name)) or _sniff(data[:_SNIFFED_BYTES])
    if chosen == "text" and _MARKUP.match(data):
        raise EpsilonError(
            "It is markup that Epsilon does not read, such as XML, JSON or RTF.",
            "Convert it to HTML or plain text, for example with pandoc.",
        )
    return _load("tagged" if chosen == "text" and _is_tagged(data) else chosen)


def _sniff(head: bytes) -> str:
    """Tell the format of standard input, or of a file whose name does not."""
    start = head.removeprefix(b"\xef\xbb\xbf").lstrip()
    if start.startswith(b"%PDF-"):
        return "pdf"
    if start.startswith(b"PK\3\4") and b"word/" in head:
        return "docx"
    if start.startswith(b"<"):
        for root in ("tmx", "xliff"):
            if f"<{root}".encode() in head:
                return root
        if _HTML.search(head):
            return "html"
    if _CATALOGUE.search(head):
        return "po"
    return "man" if start.startswith((b".", b"'")) and _MANUAL.search(head) else "text"


def _is_tagged(data: bytes) -> bool:
    """Whether the first few words all look like "word/TAG"."""
    words = data[:300].split(maxsplit=12)[:-1]
    return len(words) >= 3 and all(map(_WORD_AND_TAG.search, words))


@cache
def _load(name: str) -> Reader:
    # A format's libraries cost nothing until a file needs them.
    reader: Reader = import_module(f"epsilon.readers.{_FORMATS[name].module}").read
    return reader
