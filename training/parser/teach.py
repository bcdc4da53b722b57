"""Fit a large, slow parser, and have it parse texts for the shipped one to learn from.

python training/parser/teach.py fit DATA TEACHER.pt
python training/parser/teach.py label TEACHER.pt OUT.conllu.gz FOLDER [--tokens N]
python training/parser/teach.py vectors TEACHER.pt OUT.npz

The trees are model-labelled, so they are used for training and never for measuring.
"""

import argparse
import re
from collections.abc import Iterator
from itertools import accumulate, pairwise, takewhile
from pathlib import Path
from random import Random

import numpy as np
import torch
import trees
import wordfreq
from fitting import at_heads, batches, distances, loss, padded, targets
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer
from trees import CODE, Tree, Word

from epsilon.language.english import TAGGER
from epsilon.language.shapes import is_code
from epsilon.readers import ReadOptions, read_paths
from epsilon.text.syntax import KINDS, PARTS, RELATIONS

ENCODER = "FacebookAI/roberta-base"
LAYERS = 8
"""Of the encoder's twelve. Syntax lies in the middle ones."""
EPOCHS, BATCH, RATE, HEAD_RATE = 4, 900, 1e-4, 1.5e-3
WIDTH, REACH = 256, 20
MOST_PIECES = 4
"""Of one word. The rest of a long one says nothing more of its grammar."""
LENGTHS = range(2, 61)
SHOWN_CODE = "foo"
"""What the teacher sees in place of code."""
WORDS, WORD_LAYERS, WORD_SIZE = 45_000, 3, 128
"""How many of the commonest words get a vector, from which layer, and of what size."""
SPLIT_SHARE = 0.3
"""Of sentences, whose hyphenated words are cut up as treebanks have them."""


class Teacher(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.tokenizer = AutoTokenizer.from_pretrained(ENCODER, add_prefix_space=True)
        self.encoder = AutoModel.from_pretrained(
            ENCODER, num_hidden_layers=LAYERS, add_pooling_layer=False
        )
        self.encoder.config.attention_probs_dropout_prob = 0
        self.encoder.embeddings.requires_grad_(False)
        size = self.encoder.config.hidden_size
        self.ends = nn.Linear(size, 4 * WIDTH)
        self.arcs = nn.Linear(WIDTH, WIDTH)
        self.distance = nn.Parameter(torch.zeros(2 * REACH + 1))
        self.relations = nn.Linear(2 * WIDTH, len(RELATIONS))
        self.parts, self.kinds = nn.Linear(size, len(PARTS)), nn.Linear(size, len(KINDS))

    def pieces(self, forms: list[str]) -> tuple[Tensor, Tensor]:
        """Return a sentence's word pieces, and the place of each word's first."""
        shown = [SHOWN_CODE if form == CODE else form for form in forms]
        cut = self.tokenizer([" " + form for form in shown], add_special_tokens=False)["input_ids"]
        words = [pieces[:MOST_PIECES] for pieces in cut]
        ids = [self.tokenizer.bos_token_id, *(i for w in words for i in w)]
        firsts = list(accumulate(map(len, words[:-1]), initial=1))
        return torch.tensor([*ids, self.tokenizer.eos_token_id]), torch.tensor(firsts)

    def forward(self, batch: list[tuple[Tensor, Tensor]], heads: Tensor | None = None) -> list:
        blank = self.tokenizer.pad_token_id
        ids, firsts = padded([b[0] for b in batch], blank), padded([b[1] for b in batch], 0)
        states = at_heads(self.encoder(ids, ids != blank).last_hidden_state, firsts)
        low, high, low_label, high_label = nn.functional.gelu(self.ends(states)).chunk(4, -1)
        arcs = (self.arcs(low) @ high.mT).float() / 4
        arcs = arcs + self.distance[distances(firsts.shape[1], REACH)] * 4
        arcs = arcs.masked_fill(firsts[:, None, :] == 0, -1e4)
        above = at_heads(high_label, arcs.argmax(-1) if heads is None else heads)
        pairs = torch.cat([low_label + above, low_label * above], -1)
        return [arcs, self.relations(pairs), self.parts(states), self.kinds(states)]


def parse(teacher: Teacher, sentences: list[list[str]]) -> list[Tree]:
    cut = [teacher.pieces(forms) for forms in sentences]
    found: list[Tree] = [[] for _ in sentences]
    for batch in batches([len(ids) for ids, _ in cut], 2 * BATCH, Random(0)):
        with torch.no_grad(), torch.autocast("cpu", torch.bfloat16):
            best = torch.stack([s.argmax(-1) for s in teacher([cut[n] for n in batch])], -1)
        for number, rows in zip(batch, best.tolist(), strict=True):
            found[number] = [
                Word(
                    form,
                    PARTS[part],
                    0 if head == at else head + 1,
                    RELATIONS[relation],
                    KINDS[kind] if PARTS[part] in ("NOUN", "PROPN", "PRON") else "",
                )
                for at, (form, (head, relation, part, kind)) in enumerate(
                    zip(sentences[number], rows, strict=False)
                )
            ]
    return found


def _examples(gold: list[Tree], joined: list[Tree], random: Random) -> Iterator[Tree]:
    for pair in zip(gold, joined, strict=True):
        tree = random.choice(pair)
        yield tree
        if random.random() < 0.15:
            yield from trees.fragments(tree, random)


def fit(data: Path, out: Path) -> None:
    torch.manual_seed(0)
    teacher, random = Teacher(), Random(0)
    gold = trees.gold(data)
    joined, dev = trees.as_epsilon_cuts(gold), trees.read(data / "tagging/en-ewt-dev.conllu.gz")
    own = [p for name, p in teacher.named_parameters() if not name.startswith("encoder")]
    groups = [{"params": teacher.encoder.encoder.parameters()}, {"params": own}]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
    for epoch in range(EPOCHS):
        examples = list(_examples(gold, joined, random))
        cut = [teacher.pieces([word.form for word in tree]) for tree in examples]
        steps = list(batches([len(ids) for ids, _ in cut], BATCH, random))
        teacher.train()
        for step, batch in enumerate(steps):
            done = (epoch + step / len(steps)) / EPOCHS
            for group, rate in zip(optimiser.param_groups, (RATE, HEAD_RATE), strict=True):
                group["lr"] = rate * min(done / 0.04 + 0.01, 1 - done)
            wanted = padded([targets(examples[number]) for number in batch])
            with torch.autocast("cpu", torch.bfloat16):
                scores = teacher([cut[number] for number in batch], wanted[..., 0])
            loss(scores, wanted).backward()
            nn.utils.clip_grad_norm_(teacher.parameters(), 1)
            optimiser.step()
            optimiser.zero_grad()
        found = parse(teacher.eval(), [[word.form for word in tree] for tree in dev])
        pairs = [p for g, s in zip(dev, found, strict=True) for p in zip(g, s, strict=True)]
        right = sum((g.head, g.relation) == (s.head, s.relation) for g, s in pairs)
        print(f"epoch {epoch + 1}: LAS {right / len(pairs):.4f} on EWT dev", flush=True)
        torch.save(teacher.state_dict(), out)


def sentences_of(folder: Path, most_tokens: int, random: Random) -> list[list[str]]:
    """Return some of a folder's distinct sentences of prose, headings and fragments included."""
    _, text = TAGGER.cut(read_paths([folder], ReadOptions()).documents)
    looks = [CODE if is_code(form) else form for form in text.forms]
    forms = [CODE if code else looks[n] for n, code in zip(text.ids, text.code, strict=True)]
    distinct = sorted({tuple(forms[low:high]) for low, high in pairwise(text.sentences)})
    prose = [s for s in distinct if len(s) in LENGTHS and 2 * sum(map(str.isalpha, s)) > len(s)]
    random.shuffle(prose)
    totals = takewhile(lambda total: total <= most_tokens, accumulate(map(len, prose)))
    return [
        [piece for form in sentence for piece in re.split(r"(?<=\w)(-)(?=\w)", form)]
        if random.random() < SPLIT_SHARE
        else list(sentence)
        for sentence, _ in zip(prose, totals, strict=False)
    ]


def _fitted(path: Path) -> Teacher:
    teacher = Teacher()
    teacher.load_state_dict(torch.load(path))
    teacher.encoder.bfloat16()
    return teacher.eval()


@torch.no_grad()
def vectors(path: Path, out: Path) -> None:
    """Save what the teacher makes of each common word alone, with and without a capital."""
    teacher = _fitted(path)
    del teacher.encoder.encoder.layer[WORD_LAYERS:]
    words = [w for w in wordfreq.top_n_list("en", WORDS, "large") if w.isalpha()]
    cut = [teacher.pieces([form])[0] for w in words for form in (w, w.capitalize())]
    found = torch.zeros(len(cut), teacher.encoder.config.hidden_size)
    for batch in batches([len(ids) for ids in cut], 2 * BATCH, Random(0), exact=True):
        states = teacher.encoder(torch.stack([cut[n] for n in batch])).last_hidden_state
        found[batch] = states[:, 1:-1].float().mean(1)
    found = found.reshape(len(words), -1)
    found = (found - found.mean(0)) / found.std(0)
    axes, weights, _ = torch.pca_lowrank(found, WORD_SIZE, niter=4)
    reduced = axes * weights.sqrt()
    np.savez(out, words=words, vectors=(reduced / reduced.std()).numpy())


def label(path: Path, out: Path, folder: Path, most_tokens: int) -> None:
    found = parse(_fitted(path), sentences_of(folder, most_tokens, Random(0)))
    trees.write(found, out)
    print(f"{out}: {sum(map(len, found)):,} tokens")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    for command, paths in {
        "fit": ("data", "teacher"),
        "label": ("teacher", "out", "folder"),
        "vectors": ("teacher", "out"),
    }.items():
        own = commands.add_parser(command)
        for name in paths:
            own.add_argument(name, type=Path)
    commands.choices["label"].add_argument("--tokens", type=int, default=500_000)
    given = parser.parse_args()
    if given.command == "fit":
        fit(given.data, given.teacher)
    elif given.command == "vectors":
        vectors(given.teacher, given.out)
    else:
        label(given.teacher, given.out, given.folder, given.tokens)


if __name__ == "__main__":
    main()
