"""Short ways to read a sample and look at the result."""

from typing import Any

from epsilon.readers import Account, ReadOptions, read_bytes
from epsilon.readers.reading import unreadable
from epsilon.text.document import Document, Mark


def read(name: str, content: str | bytes, **options: Any) -> Document:
    data = content.encode() if isinstance(content, str) else content
    result = read_bytes(name, data, ReadOptions(**options))
    if result.document is None:
        raise unreadable([result])
    return result.document


def account(name: str, content: str | bytes, **options: Any) -> Account:
    data = content.encode() if isinstance(content, str) else content
    return read_bytes(name, data, ReadOptions(**options)).account


def marks(document: Document) -> list[tuple[str, str]]:
    return [(Mark(kind).name.lower(), document.text[a:b]) for a, b, kind in document.marks]


def blocks(document: Document) -> list[str]:
    return [" ".join(block.split()) for block in document.text.strip().split("\n\n")]


def code(document: Document) -> list[str]:
    return [document.text[start:end] for start, end in document.code]


def place(document: Document, words: str) -> int:
    return document.place(document.text.index(words))


def line_of(source: str, words: str) -> int:
    return source.count("\n", 0, source.index(words)) + 1
