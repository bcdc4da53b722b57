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
    section: str | None = None
    """The id, which may be empty, of a document that starts with it."""
    offset: int = 0
    """To its head, if it has a `relation`."""
    relation: str = ""
    lemma: str = ""


def tagged_document(name: str, sentences: Iterable[list[Word]]) -> Document:
    parts: list[str] = []
    starts: list[int] = []
    ends, tags, firsts = [], [], []
    sections: dict[int, str] = {}
    trees = []
    places: list[tuple[int, int]] = []
    size = 0
    for sentence in filter(None, sentences):
        firsts.append(len(starts))
        for word in sentence:
            if not places or places[-1][1] != word.line:
                places.append((size, word.line))
            if word.section is not None:
                sections[len(starts)] = word.section
            if word.relation:
                trees.append((word.offset, word.relation, word.lemma))
            starts.append(size)
            ends.append(size + len(word.form))
            tags.append(word.tag)
            parts += word.form, word.after
            size = ends[-1] + len(word.after)
        parts[-1] = "\n\n"
        size = ends[-1] + len(parts[-1])
    given = GivenTokens(tuple(starts), tuple(ends), tuple(tags), tuple(firsts))
    given = replace(given, sections=tuple(sections), section_names=tuple(sections.values()))
    if trees and len(trees) == len(starts):
        offsets, relations, lemmas = zip(*trees, strict=True)
        given = replace(given, offsets=offsets, relations=relations, lemmas=lemmas)
    return Document(name, "".join(parts[:-1]), places=tuple(places) or ((0, 1),), given=given)
