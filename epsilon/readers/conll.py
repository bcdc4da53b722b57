"""CoNLL-U, as spaCy, Stanza and the treebanks write it."""

import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from conllu import Token
from conllu.exceptions import ParseException
from conllu.parser import DEFAULT_FIELDS, parse_id_value, parse_line

from epsilon.errors import EpsilonError
from epsilon.language import get_language
from epsilon.readers.file import File
from epsilon.readers.given import Word, tagged_document
from epsilon.text.document import UNTAGGED, Document

_PENN = re.compile(
    r"CC|CD|DT|EX|FW|IN|JJ[RS]?|LS|MD|NNP?S?|PDT|POS|PRP\$?|RB[RS]?|RP|SYM|TO|UH|VB[DGNPZ]?|WDT"
    r"|WP\$?|WRB|ADD|AFX|GW|HYPH|NFP|XX|_?SP|-[LR][RSC]B-|\W+"
)
"""With the tags that OntoNotes and the web treebanks added."""
_NEW_DOCUMENT = re.compile(r"\s*#\s*newdoc\b(?:\s*id\s*=\s*(.*\S))?")
_FIELD_PARSERS = {"id": lambda cells, at: parse_id_value(cells[at])}
"""The other fields stay as they are written."""


class _Row(NamedTuple):
    word: Word
    """With its universal tag."""
    specific: str
    id: int
    head: str
    relation: str
    lemma: str


def read(file: File) -> Document:
    sentences, language = list(_sentences(file.text())), get_language(file.options.language)
    rows = [row for sentence in sentences for row in sentence]
    if language.code == "en" and all(map(_PENN.fullmatch, {row.specific for row in rows})):
        penn = ([row.word._replace(tag=row.specific) for row in rows] for rows in sentences)
        return tagged_document(file.name, penn)
    if rows and all(row.word.tag == UNTAGGED for row in rows) and not language.tagger:
        raise EpsilonError("Its words have no UPOS tags.", "Tag it, or give the plain text.")
    if language.code == "en":
        return tagged_document(file.name, ([row.word for row in rows] for rows in sentences))
    return tagged_document(file.name, map(_with_tree, sentences))


def _with_tree(sentence: list[_Row]) -> list[Word]:
    places = {str(row.id): place for place, row in enumerate(sentence)}
    return [
        row.word._replace(
            offset=places.get(row.head, place) - place, relation=row.relation, lemma=row.lemma
        )
        if row.head.isdecimal()
        else row.word
        for place, row in enumerate(sentence)
    ]


def _sentences(text: str) -> Iterator[list[_Row]]:
    sentence: list[_Row] = []
    whole, after_whole, first_part, last_part = "", " ", 0, -1
    opening: str | None = None
    for number, line in enumerate([*text.split("\n"), ""], 1):
        if not line.strip() and sentence:
            yield sentence
            sentence, last_part = [], -1
        if not line.strip() or line.lstrip().startswith("#"):
            if new := _NEW_DOCUMENT.match(line):
                opening = new[1] or ""
            continue
        token = _token(number, line.strip(" "))
        form, after = token["form"].strip(), "" if "SpaceAfter=No" in token["misc"] else " "
        match token["id"]:
            case (_, "-", last):
                whole, after_whole, first_part, last_part = form, after, len(sentence), last
            case int() if not form:  # spaCy makes a token of spare white space.
                sentence[-1:] = _followed_by(" ", sentence[-1:])
            case int(position):
                if position == last_part:
                    after, last_part, parts = after_whole, -1, sentence[first_part:]
                    # "do" and "n't" spell their token, so they join. "de" and "el" do not.
                    if whole == "".join(row.word.form for row in parts) + form:
                        sentence[first_part:] = _followed_by("", parts)
                upos, xpos, relation = (sys.intern(token[n]) for n in ("upos", "xpos", "deprel"))
                word, opening = Word(form, upos, number, after, None if sentence else opening), None
                sentence.append(_Row(word, xpos, position, token["head"], relation, token["lemma"]))


def _followed_by(gap: str, rows: list[_Row]) -> list[_Row]:
    return [row._replace(word=row.word._replace(after=gap)) for row in rows]


def _token(number: int, line: str) -> Token:
    with suppress(ParseException, ValueError):
        columns = line if "\t" in line else "\t".join(line.split())
        token = parse_line(columns, DEFAULT_FIELDS, _FIELD_PARSERS)
        if len(token) == len(DEFAULT_FIELDS) and token["id"] is not None:
            return token
    raise EpsilonError(
        f"Line {number} is not a CoNLL-U word line.",
        f"It needs {len(DEFAULT_FIELDS)} columns with tabs between them, the first a number.",
    )
