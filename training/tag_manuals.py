"""Have spaCy tag sentences from software manuals, which the treebanks have none of.

python training/tag_manuals.py OUT.conllu.gz HTML_FOLDER... [--model en_core_web_sm]

The result is model-labelled, so it is used for training and never for measuring.
"""

import argparse
import gzip
from collections.abc import Iterator
from html.parser import HTMLParser
from itertools import pairwise
from pathlib import Path
from random import Random

import spacy
from spacy.tokens import Doc

from epsilon.language.english import TAGGER
from epsilon.language.shapes import is_code
from epsilon.text.document import Document

SENTENCES = 8000
"""From each manual."""
LENGTHS = range(6, 40)
"""Shorter sentences are mostly fragments, which spaCy tags badly."""


class Paragraphs(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self.inside = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.inside |= tag == "p"

    def handle_endtag(self, tag: str) -> None:
        if tag == "p":
            self.inside = False
            self.pieces.append("\n\n")

    def handle_data(self, data: str) -> None:
        if self.inside:
            self.pieces.append(data.replace("\n", " "))


def sentences(folder: Path) -> Iterator[tuple[str, ...]]:
    for path in sorted(folder.rglob("*.html")):
        if path.name.startswith(("release", "changelog")):
            continue
        page = Paragraphs()
        page.feed(path.read_text("utf-8"))
        _, text = TAGGER.cut([Document(path.name, "".join(page.pieces))])
        for low, high in pairwise(text.sentences):
            forms = tuple(text.forms[form] for form in text.ids[low:high])
            if len(forms) in LENGTHS and forms[-1] == "." and forms[0].istitle():
                yield forms


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--model", default="en_core_web_sm")
    arguments = parser.parse_args()
    nlp = spacy.load(arguments.model, enable=["tok2vec", "tagger"])
    chosen = [
        sentence
        for folder in arguments.folders
        for sentence in Random(0).sample(sorted(set(sentences(folder))), SENTENCES)
    ]
    # spaCy misreads code, and with it the words around, so it is shown a noun instead.
    shown = (Doc(nlp.vocab, ["thing" if is_code(form) else form for form in s]) for s in chosen)
    with gzip.open(arguments.out, "wt", encoding="utf-8") as out:
        for forms, tagged in zip(chosen, nlp.pipe(shown), strict=True):
            for number, (form, token) in enumerate(zip(forms, tagged, strict=True), 1):
                out.write(f"{number}\t{form}\t_\t_\t{token.tag_}\t_\t_\t_\t_\t_\n")
            out.write("\n")


if __name__ == "__main__":
    main()
