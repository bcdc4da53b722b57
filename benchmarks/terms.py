"""Measure Compound and the review queue, beside NLTK and jate.

Usage: python -m benchmarks.terms DATA CORPORA [JATE_PYTHON]

DATA/terms/NAME has texts/ and gold.txt. The shipped ranker never saw the first three sets. For
genia one is trained without it, for which CORPORA is as in training/train_ranker.py. JATE_PYTHON
is an interpreter that has jate.
"""

import random
import subprocess
import sys
from collections import Counter
from pathlib import Path
from unittest.mock import patch

from benchmarks import score_terms
from benchmarks.common import scratch, table
from epsilon.stages.compound import ranking
from training import train_ranker

TEST_SETS = ("corp", "wind", "rdtec")
DECISIONS = 500
WRONG_SHARE = 0.1


def average_precision(ranked, gold):
    return score_terms.score(ranked, gold)["ap"]


def f1(found, gold):
    found, gold = set(map(score_terms.normalise, found)), set(map(score_terms.normalise, gold))
    return 2 * len(found & gold) / (len(found) + len(gold))


def queue_yield(texts, gold, wrong_share):
    """Answer the queue from the gold list, and count the distinct gold terms that it offered."""
    gold, slips, offered, decisions = (
        set(map(score_terms.normalise, gold)),
        random.Random(0),
        set(),
        0,
    )
    with scratch() as kb:
        kb.add(texts)
        while decisions < DECISIONS:
            for proposal in kb.queue("compound", limit=10):
                term = score_terms.normalise(proposal.text)
                accepted = (term in gold) != (slips.random() < wrong_share)
                (kb.accept if accepted else kb.reject)(proposal)
                offered.add(term)
                decisions += 1
    return len(offered & gold)


def nltk_ranking(kb):
    """Rank by frequency the noun phrases that NLTK's chunker finds in Epsilon's tags."""
    from nltk import RegexpParser

    chunker = RegexpParser("NP: {<JJ|NN.*>+<NN.*>}")
    phrases = Counter(
        " ".join(word.lower() for word, _ in chunk.leaves())
        for sentence in kb.tagged_sentences("root")
        for chunk in chunker.parse(sentence).subtrees(lambda tree: tree.label() == "NP")
    )
    return [phrase for phrase, _ in phrases.most_common()]


def jate_ranking(python, texts):
    peer = Path(__file__).with_name("jate_peer.py")
    return subprocess.run(
        [python, peer, texts], capture_output=True, text=True, check=True
    ).stdout.splitlines()


def measure(folder, jate_python):
    texts, gold = folder / "texts", score_terms.first_column(folder / "gold.txt")
    figures = {}
    with scratch() as kb:
        kb.run(texts)
        for version in kb.log()[1::3]:
            ranked = [term.text for term in kb.terms(all=True, version=version.id)]
            figures[f"Average precision, cycle {version.cycle}"] = average_precision(ranked, gold)
            figures[f"Terms accepted by cycle {version.cycle}"] = version.figures.terms
        figures["F1 of an unattended run"] = f1([term.text for term in kb.terms()], gold)
        figures["NLTK chunks by frequency"] = average_precision(nltk_ranking(kb), gold)
        kb.run(method="paper")
        figures["`--method paper`"] = average_precision([term.text for term in kb.terms()], gold)
    if jate_python:
        figures["jate, `basic`"] = average_precision(jate_ranking(jate_python, texts), gold)
    figures["Gold terms in 500 decisions"] = queue_yield(texts, gold, 0)
    figures["The same, 10% answered wrongly"] = queue_yield(texts, gold, WRONG_SHARE)
    return figures


def main(data, corpora, jate_python=None):
    columns = [measure(Path(data, "terms", name), jate_python) for name in TEST_SETS]
    ranker = train_ranker.train_without(train_ranker.examples(data, corpora), "genia")
    with patch.object(ranking, "shipped_ranker", lambda: ranker):
        columns.append(measure(Path(data, "terms", "genia"), jate_python))
    rows = [(name, *(column.get(name, "") for column in columns)) for name in columns[0]]
    table(("", *TEST_SETS, "genia"), rows)


if __name__ == "__main__":
    if len(sys.argv) not in (3, 4):
        sys.exit(__doc__)
    main(*sys.argv[1:])
