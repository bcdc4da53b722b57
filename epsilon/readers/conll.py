"""CoNLL-U, as spaCy, Stanza and the treebanks write it."""

import re
import sys
from collections.abc import Iterator

from epsilon.errors import EpsilonError
from epsilon.readers.decoding import decode
from epsilon.readers.given import Word, tagged_document
from epsilon.readers.options import ReadOptions
from epsilon.text.document import Document

COLUMNS = 10
_PENN = re.compile(
    r"CC|CD|DT|EX|FW|IN|JJ[RS]?|LS|MD|NNP?S?|PDT|POS|PRP\$?|RB[RS]?|RP|SYM|TO|UH|VB[DGNPZ]?|WDT"
    r"|WP\$?|WRB|ADD|AFX|GW|HYPH|NFP|XX|_?SP|-[LR][RSC]B-|\W+"
)
"""With the tags that OntoNotes and the web treebanks added."""
_ID = re.compile(r"[0-9]{1,9}(?:([-.])([0-9]{1,9}))?")


def read(name: str, data: bytes, options: ReadOptions) -> Document:
    sentences = list(_sentences(decode(data, options.encodings)))
    specific = {tag for sentence in sentences for _, tag in sentence}
    if options.language == "en" and all(map(_PENN.fullmatch, specific)):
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
        line = line.strip()
        if not line and sentence:
            yield sentence
            sentence, last_part = [], -1
        if not line or line[0] == "#":
            continue
        cells = line.split("\t")
        cells = cells if len(cells) == COLUMNS else line.split()
        identifier = _ID.fullmatch(cells[0])
        if len(cells) != COLUMNS or identifier is None or not cells[1].strip():
            raise EpsilonError(
                f"Line {number} is not a CoNLL-U word line.",
                f"It needs {COLUMNS} columns with tabs between them, the first a number.",
            )
        form, after = cells[1].strip(), "" if "SpaceAfter=No" in cells[9] else " "
        if identifier[1] == "-":
            whole, after_whole = form, after
            first_part, last_part = len(sentence), int(identifier[2])
        elif identifier[1] is None:
            if int(cells[0]) == last_part:
                after, last_part, parts = after_whole, -1, sentence[first_part:]
                # "do" and "n't" spell their token, so they join. "de" and "el" do not spell "del".
                if whole == "".join(word.form for word, _ in parts) + form:
                    sentence[first_part:] = [(word._replace(after=""), tag) for word, tag in parts]
            word = Word(form, sys.intern(cells[3]), number, after)
            sentence.append((word, sys.intern(cells[4])))
