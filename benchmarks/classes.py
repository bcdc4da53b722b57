"""Measure Classify beside word2vec and grouping by last word, cycle by cycle, and its senses.

Usage: python -m benchmarks.classes DATA [CORPUS...]

DATA/classes/NAME has texts/ and classes.tsv. Each CORPUS is only checked for runaway classes.
The peers need the `bench` extra, and are given their best cut and settings on each set.
"""

import sys
from collections import Counter
from itertools import product
from pathlib import Path

import numpy as np

from benchmarks import score_classes
from benchmarks.common import scratch, table
from benchmarks.merged_words import merge_words
from epsilon.readers import ReadOptions, read_paths

SETS = ("cancer", "wetlab", "stack")
SEEDS = (11, 12, 13)
TECHNICAL_ZIPF = 4
"""A term rarer than this in general language is taken to have one meaning."""


def scores(folder, rows):
    gold = score_classes.read(folder / "classes.tsv")
    whole, single = (
        score_classes.score(
            {score_classes.key(t): c for t, c in gold if both or " " not in t}, rows
        )
        for both in (True, False)
    )
    return whole["link_score"], single["link_score"], whole["precision"], whole["coverage"]


def listed(classes):
    return [(subject.id, member) for subject in classes for member in subject.members]


def peers(folder, kb):
    """Cluster the terms that Epsilon saw twice, so that the peers lose nothing to term finding."""
    from gensim.models import Word2Vec
    from scipy.cluster.hierarchy import fcluster, linkage

    terms = [
        t.text for t in kb.terms(all=True) if t.count > 1 and t.score >= kb.settings.class_threshold
    ]
    yield "last word", scores(folder, [(score_classes.key(t.split()[-1]), t) for t in terms])
    sentences = [
        [score_classes.key(word) for word, _ in sentence]
        for version in ("v0", "v1")
        for sentence in kb.tagged_sentences(version)
    ]
    best = []
    for skip_gram, window in product((0, 1), (2, 5)):
        vectors = Word2Vec(
            sentences, min_count=2, sg=skip_gram, window=window, epochs=15, workers=2
        ).wv

        def vector(term, vectors=vectors):
            words = (
                [score_classes.key(term)]
                if score_classes.key(term) in vectors
                else map(score_classes.key, term.split())
            )
            return vectors.get_mean_vector(list(words))

        matrix = np.array([vector(term) for term in terms])
        tree = linkage(matrix - matrix.mean(axis=0), "average", "cosine")
        for cut in np.arange(0.2, 0.95, 0.05):
            best.append(
                scores(
                    folder, list(zip(map(str, fcluster(tree, cut, "distance")), terms, strict=True))
                )
            )
    yield "word2vec", max(best)


def largest_shares(kb):
    """Return the largest class's share of the classed terms, and of the noun tokens."""
    classes = kb.classes()
    nouns = sum(tag.startswith("NN") for s in kb.tagged_sentences("root") for _, tag in s)
    replaced = Counter(
        word
        for s in kb.tagged_sentences()
        for word, _ in s
        if word.startswith("{") and len(word) > 2
    )
    members = [len(subject.members) for subject in classes]
    return max(members) / sum(members), max(replaced.values()) / nouns


def senses(folder, seed):
    """Count the merged occurrences that are told apart, and the untouched terms that split."""
    from wordfreq import zipf_frequency

    gold = {score_classes.key(t): c for t, c in score_classes.read(folder / "classes.tsv")}
    merged = merge_words(read_paths([folder / "texts"], ReadOptions()).documents, gold, seed)
    with scratch() as kb:
        for document in merged.documents:
            (kb.path.parent / Path(document.path).name).write_text(document.text, encoding="utf-8")
        files = sorted(kb.path.parent.glob("*.txt"))
        kb.run(files, cycles=1)
        tally = Counter()
        for spelling, answers in merged.answers.items():
            kb.accept(spelling)
            tally["occurrences"] += len(answers)
        found = Counter()
        paths = {Path(document.path).name: document.path for document in merged.documents}
        for document in kb.annotate(files, lexicon=False):
            for a in document.annotations:
                side = merged.answers.get(a.text, {}).get(
                    (paths[Path(document.path).name], a.start)
                )
                if side is not None and a.sense:
                    found[a.text, side == a.sense - 1] += 1
        for spelling, answers in merged.answers.items():
            one, other = found[spelling, True], found[spelling, False]
            tally["right"] += max(one, other) + (len(answers) - one - other) / 2
        for word in merged.untouched:
            kind = "technical" if zipf_frequency(word, "en") < TECHNICAL_ZIPF else "everyday"
            tally[kind] += 1
            tally[f"{kind} split"] += any(line.sense for line in kb.kwic(word))
    return tally


def main(data, *corpora):
    rows, shares, separation = [], [], []
    for folder in (Path(data, "classes", name) for name in SETS):
        with scratch() as kb:
            kb.run(folder / "texts", cycles=10)
            for version in kb.log()[3::3]:
                found = scores(folder, listed(kb.classes(version=version.id)))
                rows.append(
                    (
                        folder.name,
                        f"cycle {version.cycle}: {version.figures.classes} classes",
                        *found,
                    )
                )
            rows += [(folder.name, name, *found) for name, found in peers(folder, kb)]
            shares.append((folder.name, kb.version().cycle, *largest_shares(kb)))
        tally = sum((senses(folder, seed) for seed in SEEDS), Counter())
        split = (f"{tally[f'{kind} split']} of {tally[kind]}" for kind in ("technical", "everyday"))
        separation.append((folder.name, tally["right"] / tally["occurrences"], *split))
    for corpus in corpora:
        with scratch() as kb:
            kb.run(corpus, cycles=10)
            shares.append((Path(corpus).name, kb.version().cycle, *largest_shares(kb)))
    table(("set", "system", "link score", "single words", "precision", "coverage"), rows)
    table(("set", "cycles run of 10", "largest class: of terms", "of noun tokens"), shares)
    table(
        ("set", "occurrences separated", "technical terms split", "everyday words split"),
        separation,
    )


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(*sys.argv[1:])
