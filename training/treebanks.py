"""Read treebanks, and vary their sentences to look like the text that Epsilon meets."""

import gzip
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path
from random import Random

Sentence = list[tuple[str, str]]

UNIVERSAL, PENN = 3, 4
"""CoNLL-U columns."""

_BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}


def read(path: Path, column: int, contractions: bool = False) -> list[Sentence]:
    """Read gzipped CoNLL-U. With `contractions`, "del" stays whole, tagged as its first word."""
    sentences = []
    for block in gzip.decompress(path.read_bytes()).decode().split("\n\n"):
        rows = [line.split("\t") for line in block.split("\n") if line[:1].isdigit()]
        sentence, covered = [], 0
        for number, row in enumerate(rows):
            if contractions and "-" in row[0]:
                covered = int(row[0].split("-")[1])
                sentence.append((row[1], rows[number + 1][column]))
            elif row[0].isdigit() and int(row[0]) > covered:
                sentence.append((_BRACKETS.get(row[1], row[1]), row[column]))
        if sentence:
            sentences.append(sentence)
    return sentences


def join_hyphens(sentence: Sentence) -> Sentence:
    """Put back together the hyphenated words that a Penn-tagged treebank has split."""
    joined: Sentence = []
    at = 0
    while at < len(sentence):
        end = at + 1
        while (
            end + 1 < len(sentence)
            and sentence[end] == ("-", "HYPH")
            and sentence[end - 1][0][-1].isalnum()
            and sentence[end + 1][0][0].isalnum()
            and sentence[end + 1][1] != "CC"
        ):
            end += 2
        forms, tags = zip(*sentence[at:end], strict=True)
        modifies = end < len(sentence) and sentence[end][1].startswith(("NN", "JJ"))
        joined.append(("".join(forms), _joined_tag(tags, modifies)))
        at = end
    return joined


def _joined_tag(tags: tuple[str, ...], modifies: bool) -> str:
    first, last = tags[0], tags[-1]
    if len(tags) == 1 or (first == "AFX" and not modifies):
        return last
    if last == "CD":
        return first if first in ("CD", "NNP") else "NN"
    if last.startswith("NN"):
        return "JJ" if modifies and last == "NN" and not first.startswith("NN") else last
    if last in ("RP", "IN", "RB") and not modifies:
        return "NN" if first.startswith(("NN", "VB")) else "RB"
    return "JJ"


def terse_commands(sentence: Sentence, random: Random, verbs: list[str]) -> Iterator[Sentence]:
    """Make "List directory contents" of "... to list the directory contents, ...".

    Some verbs with an object give way to one of `verbs`, so that rarer ones are seen too.
    """
    for at, (form, tag) in enumerate(sentence[:-1]):
        if tag != "VB" or form.lower() in ("be", "have"):
            continue
        if sentence[at + 1][1] in ("DT", "JJ", "NN", "NNS") and random.random() < 0.4:
            form = random.choice(verbs)
        command = [(form.capitalize() if random.random() < 0.6 else form, tag)]
        terse, short = random.random() < 0.7, random.random() < 0.5
        for word, word_tag in sentence[at + 1 :]:
            if word_tag in (",", ".", ":", "-RRB-", "''"):
                break
            if short and command[-1][1].startswith("NN") and not word_tag.startswith("NN"):
                break
            if not (terse and word.lower() in ("the", "a", "an", "their", "its", "your")):
                command.append((word, word_tag))
        if len(command) > 1:
            yield command + [(".", ".")] * (random.random() < 0.5)


def headings(sentence: Sentence, random: Random) -> Iterator[Sentence]:
    """Make "File descriptor table" of "... the file descriptor table ...", to balance commands."""
    for at, (_, tag) in enumerate(sentence):
        if tag not in ("DT", "IN"):
            continue
        phrase = list(takewhile(lambda word: word[1] in ("JJ", "NN", "NNS"), sentence[at + 1 :]))
        rest = sentence[at + 1 + len(phrase) :]
        if not phrase or phrase[-1][1] == "JJ":
            continue
        if rest and rest[0][1] == "IN" and random.random() < 0.5:
            phrase += takewhile(lambda word: word[1].startswith(("IN", "DT", "JJ", "NN")), rest)
        if len(phrase) > 1 and phrase[-1][1].startswith("NN"):
            form, first = phrase[0]
            yield [
                (form[0].upper() + form[1:] if random.random() < 0.6 else form, first),
                *phrase[1:],
            ]


def without_subject(sentence: Sentence, random: Random) -> Iterator[Sentence]:
    """Start a Spanish sentence at a verb, as manuals do: "Muestra la versión"."""
    for at, (form, tag) in enumerate(sentence[:-2]):
        if tag == "VERB" and form.endswith(("a", "e", "r")) and random.random() < 0.3:
            yield [
                (form.capitalize() if random.random() < 0.6 else form, tag),
                *sentence[at + 1 :][:6],
            ]


def with_code(sentence: Sentence, random: Random, nouns: tuple[str, ...]) -> Sentence:
    """Put code in place of some nouns, for the tagger to learn what stands around it."""
    return [
        ("--code", nouns[0]) if tag in nouns and random.random() < 0.3 else (form, tag)
        for form, tag in sentence
    ]


def caseless(sentence: Sentence) -> Sentence:
    return [(form.lower(), tag) for form, tag in sentence]
