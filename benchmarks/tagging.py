"""Measure the taggers: accuracy on gold tokens, adaptation, and speed from raw text.

python benchmarks/tagging.py accuracy DATA/tagging [--dev]
python benchmarks/tagging.py adaptation DATA/tagging
python benchmarks/tagging.py speed CORPUS [--nltk]
"""

import argparse
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from epsilon.language import adaptation, english, get_language, spanish
from epsilon.language.tagger import Tagger, as_text
from epsilon.text.document import Document
from epsilon.text.tokens import concatenate

sys.path.insert(0, str(Path(__file__).parents[1] / "training"))
from treebanks import PENN, UNIVERSAL, Sentence, read

BATCH = 2_000_000
"""Characters tagged at a time."""
ADAPT_TOKENS = 20_000
NLTK_SAMPLE = 20
"""NLTK is timed on one file in this many, as the whole corpus would take it minutes."""


def normalise(tag: str, names_are_nouns: bool) -> str:
    """Merge what treebanks disagree on: "to", punctuation and, for GENIA, proper nouns."""
    if not tag[:1].isalpha() or tag in ("HYPH", "NFP", "SYM"):
        return "PUNCT"
    if tag == "TO":
        return "IN"
    return tag.replace("NNP", "NN") if names_are_nouns else tag


def score(
    tagger: Tagger, gold: list[Sentence], genia: bool = False, adapted: bytes | None = None
) -> float:
    tags, _ = tagger.predict(as_text([[form for form, _ in s] for s in gold]), adapted)
    names = tagger.tags
    found = [names[tag] for tag in tags.tolist()]
    pairs = zip(found, (tag for sentence in gold for _, tag in sentence), strict=True)
    if tagger.code == "en":
        return 100 * float(np.mean([normalise(a, genia) == normalise(b, genia) for a, b in pairs]))
    return 100 * float(np.mean([a == b for a, b in pairs]))


def accuracy(folder: Path, dev: bool) -> None:
    names = ("ewt-dev", "genia-adapt") if dev else ("ewt-test", "pud-test", "genia-test")
    for name in names:
        gold = read(folder / f"en-{name}.conllu.gz", PENN)
        print(f"en-{name}: {score(english.TAGGER, gold, 'genia' in name):.2f}")
    if not dev:
        for contractions, label in ((False, "de el"), (True, "del")):
            gold = read(folder / "es-gsd-test.conllu.gz", UNIVERSAL, contractions)
            print(f'es-gsd-test, with "{label}": {score(spanish.TAGGER, gold):.2f}')


def adapt(folder: Path, dev: bool) -> None:
    known = {*english.TAGGER.tags, *english.TAGGER.aliases}
    pool = read(folder / "en-genia-adapt.conllu.gz", PENN)
    test = pool[-2000:] if dev else read(folder / "en-genia-test.conllu.gz", PENN)
    usable = [sentence for sentence in pool if all(tag in known for _, tag in sentence)]
    sample = usable[: np.searchsorted(np.cumsum([len(s) for s in usable]), ADAPT_TOKENS, "right")]
    print(f"shipped: {score(english.TAGGER, test, genia=True):.2f}")
    for method in (adaptation.train, adaptation.learn_rules):
        start = time.process_time()
        adapted = method(english.LANGUAGE, sample)
        seconds = time.process_time() - start
        print(
            f"{method.__name__} on {sum(map(len, sample)):,} tokens:",
            f"{score(english.TAGGER, test, True, adapted):.2f}",
            f"({seconds:.1f} s, {len(adapted):,} bytes)",
        )


def batches(documents: list[Document]) -> Iterator[list[Document]]:
    batch: list[Document] = []
    size = 0
    for document in documents:
        batch.append(document)
        size += len(document.text)
        if size >= BATCH:
            yield batch
            batch, size = [], 0
    yield batch


def speed(folder: Path, with_nltk: bool) -> None:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    documents = [Document(str(p), p.read_text("utf-8", errors="replace")) for p in paths]
    start = time.process_time()
    language = get_language("en")
    parts = [language.tag(batch, None) for batch in batches(documents)]
    tagging = time.process_time() - start
    tokens = concatenate(parts)
    counts = np.bincount(tokens.words)
    start = time.process_time()
    language.analyse(tokens.forms, tokens.tags, counts)
    print(f"tag: {len(tokens.words):,} tokens in {tagging:.2f} s of CPU, loading included")
    print(f"analyse: {len(tokens.forms):,} words in {time.process_time() - start:.2f} s")
    if with_nltk:
        import nltk

        peer, splitter = nltk.PerceptronTagger(), nltk.PunktSentenceTokenizer()
        sample = [document.text for document in documents[::NLTK_SAMPLE]]
        start = time.process_time()
        for text in sample:
            for sentence in splitter.tokenize(text):
                peer.tag(nltk.word_tokenize(sentence, preserve_line=True))
        theirs = sum(map(len, sample)) / (time.process_time() - start)
        ours = sum(len(document.text) for document in documents) / tagging
        print(f"characters a second: {ours:,.0f}; NLTK {theirs:,.0f}; {ours / theirs:.1f} times")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=("accuracy", "adaptation", "speed"))
    parser.add_argument("folder", type=Path)
    parser.add_argument("--dev", action="store_true", help="use the sets that are for tuning")
    parser.add_argument("--nltk", action="store_true", help="compare with NLTK (set NLTK_DATA)")
    arguments = parser.parse_args()
    if arguments.measure == "accuracy":
        accuracy(arguments.folder, arguments.dev)
    elif arguments.measure == "adaptation":
        adapt(arguments.folder, arguments.dev)
    else:
        speed(arguments.folder, arguments.nltk)


if __name__ == "__main__":
    main()
