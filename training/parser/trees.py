"""Read and write dependency trees, and vary them to look like the text that Epsilon meets."""

import gzip
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

from epsilon.language.english import TAGGER
from epsilon.text.document import Document

CODE = "--code"
"""How any code is written in the teacher's trees."""
RARE_RELATIONS = {"csubj:pass": "csubj", "csubj:outer": "csubj"}
_MENTION_EDGE = re.compile(r"\((\d+)-(\w+)[^()]*(\)?)|(\d+)\)")


@dataclass(frozen=True)
class Word:
    form: str
    part: str
    """Its universal part of speech."""
    head: int
    """From 1, or 0 for the root."""
    relation: str
    kind: str = ""
    """What the phrase that it heads refers to, such as a person, where the treebank says."""
    spaced: bool = True


Tree = list[Word]


def blocks(path: Path, left_out: Collection[str] = ()) -> Iterator[tuple[str, list[list[str]]]]:
    """Yield each sentence's document and rows."""
    data = path.read_bytes()
    document = ""
    for block in (gzip.decompress(data) if path.suffix == ".gz" else data).decode().split("\n\n"):
        if opening := re.search(r"# newdoc id = (.*)", block):
            document = opening[1]
        rows = [line.split("\t") for line in block.split("\n") if re.match(r"[\d-]+\t", line)]
        if rows and document not in left_out:
            yield document, rows


def mentions(rows: list[list[str]]) -> Iterator[tuple[int, str, str]]:
    """Yield the head word, entity and kind of each mention that CorefUD's `Entity` marks."""
    words = [row for row in rows if row[0].isdigit()]
    opened: dict[str, list[tuple[int, str]]] = {}
    for at, row in enumerate(words):
        marks = re.search(r"(?:^|\|)Entity=([^|]*)", row[9])
        for entity, kind, closed, closing in _MENTION_EDGE.findall(marks[1] if marks else ""):
            if entity:
                opened.setdefault(entity, []).append((at, kind))
            if (closed or closing) and opened.get(entity or closing):
                first, kind = opened[entity or closing].pop()
                inside = range(first, at + 1)
                head = next(w for w in inside if int(words[w][6]) - 1 not in inside)
                yield head, entity or closing, kind


def read(path: Path, left_out: Collection[str] = ()) -> list[Tree]:
    return [tree_of(rows) for _, rows in blocks(path, left_out)]


def tree_of(rows: list[list[str]]) -> Tree:
    # A list's first item heads the list too. The shorter mention, which closes first, is its own.
    kinds = {head: kind for head, _, kind in reversed(list(mentions(rows)))}
    unspaced = set()
    for row in rows:
        first, *_, last = map(int, (row[0] + "-" + row[0]).split("-"))
        unspaced.update(range(first, last + ("SpaceAfter=No" in row[9])))
    return [
        Word(
            row[1],
            row[3],
            int(row[6]),
            RARE_RELATIONS.get(row[7], row[7]),
            kinds.get(at, row[9].partition("Kind=")[2]),
            at + 1 not in unspaced,
        )
        for at, row in enumerate(row for row in rows if row[0].isdigit())
    ]


def write(trees: Iterable[Tree], path: Path) -> None:
    with gzip.open(path, "wt", encoding="utf-8") as file:
        for tree in trees:
            for number, w in enumerate(tree, 1):
                cells = (number, w.form, "_", w.part, "_", "_", w.head, w.relation, "_")
                print(*cells, f"Kind={w.kind}" if w.kind else "_", sep="\t", file=file)
            print(file=file)


def is_tree(tree: Tree) -> bool:
    """Tell whether every word leads to one root. The teacher takes each word's best head."""
    heads = [0, *(word.head for word in tree)]
    roots = heads.count(0) - 1
    for _ in range(len(tree).bit_length()):
        heads = [heads[head] for head in heads]
    return roots == 1 and not any(heads)


def _depth(tree: Tree, at: int) -> int:
    return 1 + _depth(tree, tree[at].head - 1) if tree[at].head else 0


def as_epsilon_cuts(trees: list[Tree]) -> list[Tree]:
    """Join the words that Epsilon takes as one token: "well-known", "cannot"."""
    texts = ["".join(word.form + " " * word.spaced for word in tree) for tree in trees]
    tokens, _ = TAGGER.cut([Document("", text) for text in texts])
    starts = set(tokens.starts.tolist())
    joined = []
    for tree, offset in zip(trees, tokens.origins.tolist(), strict=False):
        groups: list[list[int]] = []
        for at, word in enumerate(tree):
            if offset in starts or not groups or tree[at - 1].spaced:
                groups.append([])
            groups[-1].append(at)
            offset += len(word.form) + word.spaced
        joined.append(_joined(tree, groups))
    return joined


def _joined(tree: Tree, groups: list[list[int]]) -> Tree:
    numbers = {at + 1: number for number, group in enumerate(groups, 1) for at in group} | {0: 0}
    words = []
    for group in groups:
        top = tree[min(group, key=lambda at: (tree[at].part == "PUNCT", _depth(tree, at)))]
        highest = tree[min(group, key=lambda at: _depth(tree, at))]
        words.append(
            replace(
                top,
                form="".join(tree[at].form for at in group),
                part="ADJ" if len(group) > 1 and top.relation == "amod" else top.part,
                head=numbers[highest.head],
            )
        )
    return words


def _subtree(tree: Tree, top: int, dropped: Collection[str], terse: bool) -> Tree:
    """Return a word and what depends on it, less its own `dropped` dependents."""

    def is_kept(at: int) -> bool:
        word = tree[at]
        if at == top or not word.head:
            return at == top
        if word.head == top + 1 and word.relation.split(":")[0] in dropped:
            return False
        return not (terse and word.form.lower() in ("the", "a", "an")) and is_kept(word.head - 1)

    kept = [at for at in range(len(tree)) if is_kept(at)]
    numbers = {at + 1: number for number, at in enumerate(kept, 1)}
    return [
        replace(tree[at], head=numbers[tree[at].head])
        if at != top
        else replace(tree[at], head=0, relation="root")
        for at in kept
    ]


_FRAMING = ("mark", "punct", "cc", "case", "det", "advcl", "conj", "parataxis", "appos")


def fragments(tree: Tree, random: Random) -> Iterator[Tree]:
    """Make the command "List directory contents", and the heading "Table of open files"."""
    for at, word in enumerate(tree):
        own = {(other.relation, other.form) for other in tree if other.head == at + 1}
        relations = {relation for relation, _ in own}
        command = word.part == "VERB" and ("mark", "to") in own and "obj" in relations
        heading = word.part == "NOUN" and "compound" in relations and random.random() < 0.3
        if (command or heading) and not relations & {"nsubj", "cop", "aux", "aux:pass"}:
            part = _subtree(tree, at, _FRAMING, terse=random.random() < 0.7)
            if len(part) <= 14:
                first = part[0].form
                capital = first[0].upper() + first[1:] if random.random() < 0.6 else first
                yield [replace(part[0], form=capital), *part[1:]]


def gold(data: Path) -> list[Tree]:
    """Return the trees to train on. The documents on which references are measured stay out."""
    measured = {document for document, _ in blocks(data / "parses/references-dev.conllu")}
    return [
        tree
        for name in ("ewt", "gum")
        for tree in read(data / f"tagging/en-{name}-train.conllu.gz", measured)
    ]
