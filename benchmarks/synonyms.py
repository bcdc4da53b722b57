"""Count how many of the first proposed synonyms are right.

Usage: python -m benchmarks.synonyms NAME=FOLDER...

The labels in synonyms.tsv are model-labelled. A pair that has none is listed, and counts as wrong.
"""

import sys
from pathlib import Path

from benchmarks.common import scratch, table

FIRST = 50


def main(*corpora):
    lines = Path(__file__).with_suffix(".tsv").read_text(encoding="utf-8").splitlines()[1:]
    labels = {(name, pair): label for name, pair, label in (line.split("\t") for line in lines)}
    rows = []
    for name, _, folder in (corpus.partition("=") for corpus in corpora):
        with scratch() as kb:
            kb.run(folder)
            pairs = [proposal.text for proposal in kb.queue("synonym", FIRST)]
        unlabelled = [pair for pair in pairs if (name, pair) not in labels]
        right = sum(labels.get((name, pair)) == "right" for pair in pairs)
        rows.append((name, f"{right} of {len(pairs)}", "; ".join(unlabelled)))
    table(("corpus", "right", "not labelled"), rows)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(*sys.argv[1:])
