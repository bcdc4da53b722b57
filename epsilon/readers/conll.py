"""CoNLL-U, as spaCy, Stanza and the treebanks write it."""

import re
import sys
from collections.abc import Iterator
from contextlib import suppress

from conllu import Token
from conllu.exceptions import ParseException
from conllu.parser import DEFAULT_FIELDS, parse_id_value, parse_line

from epsilon.errors import EpsilonError
from epsilon.readers.file import File
from epsilon.readers.given import Word, tagged_document
from epsilon.text.document import Document

_PENN = re.compile(
    r"CC|CD|DT|EX|FW|IN|JJ[RS]?|LS|MD|NNP?S?|PDT|POS|PRP\$?|RB[RS]?|RP|SYM|TO|UH|VB[DGNPZ]?|WDT"
    r"|WP\$?|WRB|ADD|AFX|GW|HYPH|NFP|XX|_?SP|-[LR][RSC]B-|\W+"
)
"""With the tags that OntoNotes and the web treebanks added."""
_FIELD_PARSERS = {"id": lambda cells, at: parse_id_value(cells[at])}
"""The other fields stay as they are written."""


def read(file: File) -> Document:
    name, sentences = file.name, list(_sentences(file.text()))
    specific = {tag for sentence in sentences for _, tag in sentence}
    if file.options.language == "en" and all(map(_PENN.fullmatch, specific)):
        return tagged_document(
            name,
            ([Word(w.form, tag, w.line, w.after) for w, tag in sentence] for sentence in sentences),
        )
    if sentences and all(word.tag == "_" for sentence in sentences for word, _ in sentence):
        raise EpsilonError("Its words have no UPOS tags.", "Tag it, or give the plain text.")
    return tagged_document(name, ([word for word, _ in sentence] for sentence in sentences))


def _sentences(text: str) -> Iterator[list[tuple[Word, str]]]:
    """Yield each sentence's words, with their universal tags, beside their specific tags."""
    sentence: list[tuple[Word, str]] = []
    whole, after_whole, first_part, last_part = "", " ", 0, -1
    for number, line in enumerate([*text.split("\n"), ""], 1):
        if not line.strip() and sentence:
            yield sentence
            sentence, last_part = [], -1
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        token = _token(number, line.strip(" "))
        form, after = token["form"].strip(), "" if "SpaceAfter=No" in token["misc"] else " "
        match token["id"]:
            case (_, "-", last):
                whole, after_whole, first_part, last_part = form, after, len(sentence), last
            case int() if not form:  # spaCy makes a token of spare white space.
                sentence[-1:] = [(word._replace(after=" "), tag) for word, tag in sentence[-1:]]
            case int(position):
                if position == last_part:
                    after, last_part, parts = after_whole, -1, sentence[first_part:]
                    # "do" and "n't" spell their token, so they join. "de" and "el" do not.
                    if whole == "".join(word.form for word, _ in parts) + form:
                        sentence[first_part:] = [(w._replace(after=""), tag) for w, tag in parts]
                word = Word(form, sys.intern(token["upos"]), number, after)
                sentence.append((word, sys.intern(token["xpos"])))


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
