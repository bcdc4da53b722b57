"""Score trees, roles and references, test the lexicon's weights, and time the parser.

python -m benchmarks.parsing accuracy DATA [--dev]
python -m benchmarks.parsing weighting GOLD.conllu.gz TEXT...
python -m benchmarks.parsing speed FOLDER --spacy PYTHON
python -m benchmarks.parsing memory FOLDER
"""

import argparse
import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import epsilon
from benchmarks import score_parse
from benchmarks.common import scratch, table
from benchmarks.speed import measured
from epsilon.readers import ReadOptions, read_paths
from epsilon.views import guidance
from epsilon.views.view import ACCEPTED, AUTOMATIC

SETS = {
    "EWT test": "tagging/en-ewt-test.conllu.gz",
    "PUD": "tagging/en-pud-test.conllu.gz",
    "CTeTex": "tagging/en-ctetex-test.conllu.gz",
}
DEVELOPMENT = {
    "roles-dev": "parses/roles-dev.conllu",
    "references-dev": "parses/references-dev.conllu",
}
ATTACHMENTS = {"prepositions": ("obl", "nmod"), "clauses": ("ccomp", "xcomp", "advcl", "acl")}
WEIGHTINGS = {
    "Prepositions, as shipped": ("ACQUIRED_WEIGHTS", guidance.ACQUIRED_WEIGHTS),
    "… and complements": ("ACQUIRED_WEIGHTS", guidance.ACQUIRED_WEIGHTS | {"complement": 1}),
    "… and transitivity": ("ACQUIRED_WEIGHTS", guidance.ACQUIRED_WEIGHTS | {"transitivity": 1}),
    "… and automatic terms": ("BINDING", (ACCEPTED, AUTOMATIC)),
}
ROUNDS = 3
SPACY = """
import sys, time, spacy
paragraphs = open(sys.argv[1], encoding="utf-8").read().split("\\n\\n")
parts = sys.argv[2:]
nlp = spacy.load("en_core_web_sm", **({"enable": parts} if parts else {}))
list(nlp.pipe(paragraphs[:20]))
began = time.perf_counter()
for document in nlp.pipe(paragraphs):
    document.to_array(["HEAD", "DEP"])
print(time.perf_counter() - began)
"""


def analysed(gold, kb, **options):
    """Return the command's CoNLL-U for the gold's words, which it is given without any tags."""
    with TemporaryDirectory() as folder:
        bare, output = Path(folder, "bare.conllu"), Path(folder, "output.conllu")
        bare.write_text(words_alone(gold), encoding="utf-8")
        kb.write_parses(kb.parse(bare, **options), output)
        return score_parse.documents(output)


def words_alone(gold):
    def rows(sentence):
        for word in sentence:
            joined = "SpaceAfter=No" if "SpaceAfter=No" in word[9] else "_"
            yield "\t".join([*word[:2], *"_______", joined]) + "\n"

    return "".join("# newdoc\n" + "".join("".join(rows(s)) + "\n" for s in d) for d in gold)


def accuracy(data, dev):
    names = ("uas", "las", "roles", "pronouns", "pronoun_precision")
    rows = []
    with scratch() as kb:
        for name, path in (DEVELOPMENT if dev else SETS | DEVELOPMENT).items():
            gold = score_parse.documents(data / path)
            system = analysed(gold, kb)
            figures = score_parse.score(gold, system)
            rows.append([name, *(figures.get(name, "") for name in names)])
            if "pronouns" in figures:
                definite = definite_phrases(gold, system)
    table(["Set", *names], rows)
    print(f"Definite phrases: {definite[0]} right of {definite[1]} resolved")


def definite_phrases(gold, system):
    """Count the nouns whose `Refers` leads to their own entity, and all that have one."""
    right = []
    for wanted, found in zip(gold, system, strict=True):
        entities = score_parse.entities(wanted)
        for number, sentence in enumerate(found, 1):
            for word in sentence:
                if (link := score_parse.misc(word, "Refers")) and word[3] == "NOUN":
                    target = entities.get(tuple(map(int, link.split(":"))), "none")
                    right.append(entities.get((number, int(word[0]))) == target)
    return sum(right), len(right)


def attachments(gold, system):
    """Return the share of phrases and of clauses that hang from the right word, and LAS."""
    right = {name: [] for name in ATTACHMENTS}
    sentences = ([s for document in side for s in document] for side in (gold, system))
    for wanted, found in zip(*sentences, strict=True):
        marked = {word[6] for word in wanted if word[7] == "case" and word[3] == "ADP"}
        for true, own in zip(wanted, found, strict=True):
            for name, relations in ATTACHMENTS.items():
                if true[7].split(":")[0] in relations and (name == "clauses" or true[0] in marked):
                    right[name].append(true[6] == own[6])
    shares = (f"{sum(own)} of {len(own)}" for own in right.values())
    return [*shares, f"{score_parse.score(gold, system)['las']:.4f}"]


def weighting(path, texts):
    """Acquire a lexicon from the set's own raw text and more of its kind, and parse with it."""
    gold = score_parse.documents(path)
    with scratch() as kb:
        own = "\n\n".join(" ".join(word[1] for word in s) for d in gold for s in d)
        kb.add_contents({"own.txt": own})
        kb.run(texts)
        rows = [["No lexicon", *attachments(gold, analysed(gold, kb, knowledge=False))]]
        for name, (constant, value) in WEIGHTINGS.items():
            with patch.object(guidance, constant, value):
                rows.append([name, *attachments(gold, analysed(gold, kb))])
    table([path.name, *ATTACHMENTS, "LAS"], rows)


def speed(folder, python):
    """Time each from raw text to trees on one core, its models loaded, at its best of some runs."""
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    text = "\n\n".join(d.text for d in read_paths([folder], ReadOptions()).documents)
    tokens = sum(len(sentence.words) for sentence in epsilon.parse(text=text))

    def ours(*parts):
        began = time.perf_counter()
        for sentence in epsilon.parse(text=text):
            for part in parts:
                getattr(sentence, part)
        return time.perf_counter() - began

    with TemporaryDirectory() as temporary:
        (path := Path(temporary, "text.txt")).write_text(text, encoding="utf-8")

        def theirs(*parts):
            command = [python, "-c", SPACY, path, *parts]
            return float(subprocess.run(command, capture_output=True, check=True).stdout)

        runs = {
            "spaCy, tagger and parser": lambda: theirs("tok2vec", "tagger", "parser"),
            "spaCy, as it comes": theirs,
            "Epsilon, trees": lambda: ours("words"),
            "Epsilon, all": lambda: ours("words", "units", "frames", "references"),
        }
        seconds = {name: min(run() for _ in range(ROUNDS)) for name, run in runs.items()}
    first = next(iter(seconds.values()))
    rows = ([n, s, f"{tokens / s:,.0f}", f"{first / s:.1f}"] for n, s in seconds.items())
    table([f"{tokens:,} tokens", "Seconds", "Tokens a second", "Times the first"], rows)


def memory(folder):
    with TemporaryDirectory() as temporary:
        program = [sys.executable, "-m", "epsilon", "--kb", Path(temporary, "epsilon.db")]
        commands = {
            "parse FOLDER --format conllu": ["parse", "--no-knowledge", folder, "-f", "conllu"],
            "run FOLDER": ["run", folder],
            "parse": ["parse"],
            "parse, again": ["parse"],
            "parse --format conllu": ["parse", "--format", "conllu"],
        }
        rows = [[name, *measured([*program, *command], True)] for name, command in commands.items()]
    table(["Command", "Seconds", "MB, all processes"], rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["accuracy", "weighting", "speed", "memory"])
    parser.add_argument("paths", type=Path, nargs="+")
    parser.add_argument("--dev", action="store_true", help="leave the test sets alone")
    parser.add_argument("--spacy", default=sys.executable, help="a Python that has en_core_web_sm")
    given = parser.parse_args()
    first, *others = given.paths
    {
        "accuracy": lambda: accuracy(first, given.dev),
        "weighting": lambda: weighting(first, others),
        "speed": lambda: speed(first, given.spacy),
        "memory": lambda: memory(first),
    }[given.part]()


if __name__ == "__main__":
    main()
