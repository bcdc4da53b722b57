"""Sentences that arrived tagged, to a document that keeps their tokens."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from epsilon.text.document import Document, GivenTokens


class Word(NamedTuple):
    form: str
    tag: str
    line: int
    after: str = " "
    opens_section: bool = False
    offset: int = 0
    """To its head, if it has a `relation`."""
    relation: str = ""


def tagged_document(name: str, sentences: Iterable[list[Word]]) -> Document:
    parts: list[str] = []
    starts: list[int] = []
    ends, tags, firsts = [], [], []
    sections, offsets, relations = [], [], []
    places: list[tuple[int, int]] = []
    size = 0
    for sentence in filter(None, sentences):
        firsts.append(len(starts))
        for word in sentence:
            if not places or places[-1][1] != word.line:
                places.append((size, word.line))
            if word.opens_section and starts:
                sections.append(len(starts))
            if word.relation:
                offsets.append(word.offset)
                relations.append(word.relation)
            starts.append(size)
            ends.append(size + len(word.form))
            tags.append(word.tag)
            parts += word.form, word.after
            size = ends[-1] + len(word.after)
        parts[-1] = "\n\n"
        size = ends[-1] + len(parts[-1])
    given = GivenTokens(tuple(starts), tuple(ends), tuple(tags), tuple(firsts), tuple(sections))
    if len(relations) == len(starts):
        given = replace(given, offsets=tuple(offsets), relations=tuple(relations))
    return Document(name, "".join(parts[:-1]), places=tuple(places) or ((0, 1),), given=given)
