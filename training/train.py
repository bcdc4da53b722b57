"""Train a shipped tagger.

python training/train.py en DATA/tagging
"""

import argparse
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from random import Random

import lexicon
import numpy as np
import treebanks
from treebanks import PENN, Sentence

from epsilon.language import get_language
from epsilon.language.learning import Schedule, learn
from epsilon.language.model import Model, Table
from epsilon.language.tagger import MODELS, Tagger, as_text

_PENN_TAGS = """CC CD DT EX FW IN JJ JJR JJS LS MD NN NNP NNPS NNS PDT POS PRP PRP$ RB RBR RBS RP TO
    UH VB VBD VBG VBN VBP VBZ WDT WP WP$ WRB""".split()
_PENN_MERGES = {"ADD": "NN", "AFX": "JJ", "GW": "NN", "XX": "NN"}


def english(folder: Path, random: Random) -> Iterator[Sentence]:
    for name in ("ewt", "gum", "craft"):
        for split in treebanks.read(folder / f"en-{name}-train.conllu.gz", PENN):
            joined = treebanks.join_hyphens(split)
            if name == "craft" and random.random() < 0.5:
                continue  # So that biology does not outweigh everything else.
            variants = [joined]
            if name != "craft" and joined != split:
                variants.append(split)
            if random.random() < 0.12:
                variants.append(treebanks.caseless(joined))
            if random.random() < 0.05:
                variants.append(treebanks.with_code(joined, random, ("NN", "NNP")))
            if random.random() < 0.4:
                variants += treebanks.terse_commands(joined, random)
            for sentence in variants:
                tags = (_PENN_MERGES.get(tag, tag) for _, tag in sentence)
                yield [
                    (form, tag if tag in _PENN_TAGS else "SYM")
                    for (form, _), tag in zip(sentence, tags, strict=True)
                ]


RECIPES = {"en": (english, lexicon.english, Schedule(4, 1024, 0.15, 0.06, 0.2, 2, 2))}


def train(tagger: Tagger, sentences: list[Sentence], words: Table, schedule: Schedule) -> Model:
    tags = tuple(sorted({tag for sentence in sentences for _, tag in sentence}))
    blank = Model(tags, Table(np.zeros(0, np.uint32), np.zeros((0, len(tags)), np.int8)), words)
    layout, fixed = tagger.prepare(as_text([[form for form, _ in s] for s in sentences]), blank)
    gold = np.array([tags.index(tag) for sentence in sentences for _, tag in sentence])
    weights = learn(blank, layout, gold, tagger.merge_symbols(fixed, blank), schedule)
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
    path = MODELS / f"{arguments.language}.npz"
    model.save(path)
    print(f"{sum(map(len, sentences)):,} tokens, {len(model.weights.keys):,} features")
    print(f"{path}: {path.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
