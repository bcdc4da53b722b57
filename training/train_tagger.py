"""Train a shipped tagger.

python training/train_tagger.py en DATA/tagging
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from random import Random

import lexicon
import numpy as np
import treebanks
from treebanks import PENN, UNIVERSAL, Sentence

from epsilon.language import get_language
from epsilon.language.learning import Schedule, learn
from epsilon.language.model import Model, Table
from epsilon.language.tagger import Tagger, as_text

COMMANDS = """print list show display set use sort force ignore specify limit mark copy report skip
    check count dump exit trace run write read open add place mix wash transfer spin"""
"""Verbs that often start instructions, though most are commoner as nouns in running text."""
POSSESSIVES = ("su", "sus", "mi", "mis", "tu", "tus")
"""Determiners in Spanish GSD, whose convention is followed, but pronouns in PUD."""
RARE_TAG = 50
"""Tags seen less often are slips in a treebank."""


def english(folder: Path, random: Random) -> Iterator[Sentence]:
    for name in ("ewt", "gum", "craft", "manuals"):
        sentences = treebanks.read(folder / f"en-{name}-train.conllu.gz", PENN)
        counts = Counter(form for sentence in sentences for form, tag in sentence if tag == "VB")
        verbs = [verb for verb in counts if counts[verb] > 2 and verb.islower()]
        verbs += COMMANDS.split() * (len(verbs) // len(COMMANDS.split()))
        for split in sentences:
            if name == "craft" and random.random() < 0.5:
                continue  # So that biology does not outweigh everything else.
            joined = treebanks.join_hyphens(split)
            yield joined
            if name != "craft" and joined != split:
                yield split
            if random.random() < 0.12:
                yield treebanks.caseless(joined)
            if random.random() < 0.05:
                yield treebanks.with_code(joined, random, ("NN", "NNP"))
            if name == "manuals" or random.random() < 0.3:
                yield from treebanks.terse_commands(joined, random, verbs)
            if random.random() < (0.5 if name == "manuals" else 0.1):
                yield from treebanks.headings(joined, random)


def spanish(folder: Path, random: Random) -> Iterator[Sentence]:
    for name in ("gsd", "pud"):
        path = folder / f"es-{name}-train.conllu.gz"
        whole = treebanks.read(path, UNIVERSAL, contractions=True)
        for pair in zip(whole, treebanks.read(path, UNIVERSAL), strict=True):
            joined, split = (
                [(form, "DET" if form.lower() in POSSESSIVES else tag) for form, tag in sentence]
                for sentence in pair
            )
            yield from (joined, split)
            if random.random() < 0.15:
                yield treebanks.caseless(joined)
            if random.random() < 0.15:
                yield treebanks.with_code(joined, random, ("NOUN", "PROPN"))
            yield from treebanks.without_subject(joined, random)


RECIPES = {
    "en": (english, lexicon.english, Schedule(8, 1024, 0.05, 0.05, 0.2, 2, 1)),
    "es": (spanish, lexicon.spanish, Schedule(8, 256, 0.08, 0.04, 0.35, 2, 1)),
}


def train(tagger: Tagger, sentences: list[Sentence], words: Table, schedule: Schedule) -> Model:
    merged = dict.fromkeys(tagger.symbol_tags, tagger.symbol_tags[0])
    merged[tagger.address_tag] = tagger.noun_tag
    named = (tagger.aliases.get(tag, tag) for sentence in sentences for _, tag in sentence)
    gold = [merged.get(tag, tag) for tag in named]
    counts = Counter(gold)
    tags = tuple(sorted(tag for tag in counts if counts[tag] >= RARE_TAG))
    numbers = {tag: number for number, tag in enumerate(tags)}
    blank = Model(tags, Table.empty(len(tags)), words)
    tagger = tagger.using(blank)
    layout, fixed = tagger.prepare(as_text([[form for form, _ in s] for s in sentences]), blank)
    correct = np.array([numbers.get(tag, numbers[tagger.noun_tag]) for tag in gold])
    weights = learn(blank, layout, correct, tagger.coarse(fixed), schedule)
    return replace(blank, weights=Table(weights.keys, weights.values.clip(-127, 127).astype("i1")))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language", choices=RECIPES)
    parser.add_argument(
        "folder", type=Path, help="holds the treebanks that docs/languages.md lists"
    )
    arguments = parser.parse_args()
    read, describe, schedule = RECIPES[arguments.language]
    tagger = get_language(arguments.language).tagger
    assert tagger is not None
    sentences = list(read(arguments.folder, Random(0)))
    model = train(tagger, sentences, lexicon.build(arguments.language, describe), schedule)
    path = tagger.path
    model.save(path)
    print(f"{sum(map(len, sentences)):,} tokens, {len(model.weights.keys):,} features")
    print(f"{path}: {path.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
