"""Text tagged as word/TAG, a sentence to a line."""

import sys
from collections.abc import Iterator

from epsilon.errors import EpsilonError
from epsilon.readers.file import File
from epsilon.readers.given import Word, tagged_document
from epsilon.text.document import Document


def read(file: File) -> Document:
    return tagged_document(file.name, _sentences(file.text()))


def _sentences(text: str) -> Iterator[list[Word]]:
    for number, line in enumerate(text.split("\n"), 1):
        words = []
        for item in line.split():
            form, _, tag = item.rpartition("/")
            if not (form and tag):
                raise EpsilonError(
                    f"Line {number} has {item[:40]!r} where word/TAG should be.",
                    "Tag every word, or set the format to text.",
                )
            words.append(Word(form.replace("\\/", "/"), sys.intern(tag.upper()), number))
        yield words
