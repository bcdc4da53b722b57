"""Score `glossary --all` against the glossaries that four textbooks' authors wrote.

Usage: python -m benchmarks.glossary DATA CORPORA

Each book is left out of both fits, the term ranker's and the glossary's. DATA and CORPORA are as
in training/train_glossary.py.
"""

import sys
from pathlib import Path
from unittest.mock import patch

from benchmarks import score_glossary
from benchmarks.common import scratch, table
from epsilon.stages.compound import ranking
from epsilon.views import definitions
from training import train_glossary
from training.train_glossary import BOOKS


def measure(folder, ranker, model):
    gold = score_glossary.read(folder / "glossary.tsv")
    with (
        patch.object(ranking, "shipped_ranker", lambda: ranker),
        patch.object(definitions, "shipped_model", lambda: model),
        scratch() as kb,
    ):
        kb.run(folder / "texts")
        entries = kb.glossary(all=True)
    first = score_glossary.score(gold, [(e.term, e.definition) for e in entries])
    plain = score_glossary.score(
        gold, [(e.term, e.definition * (not e.is_doubtful)) for e in entries]
    )
    return {
        "Entries": first["entries"],
        "Definitions": first["definitions"],
        "Definitions, without the doubtful": plain["definitions"],
        "Of those, the share that is right": plain["definition_precision"],
    }


def main(data, corpora):
    rankers = train_glossary.rankers(data, corpora)
    folders = {name: Path(data, "glossaries", name) for name in BOOKS}
    books = {name: train_glossary.book(folders[name], rankers[name]) for name in BOOKS}
    columns = [
        measure(
            folders[name],
            rankers[name],
            train_glossary.train([books[b] for b in BOOKS if b != name]),
        )
        for name in BOOKS
    ]
    table(("", *BOOKS), [(name, *(column[name] for column in columns)) for name in columns[0]])


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
