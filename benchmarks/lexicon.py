"""Set McKee and Maloney's figures beside ours, and score verb frames against gold trees.

python benchmarks/lexicon.py DATA NLTK_DATA [--only paper|news|trees] [--errors]
"""

import argparse
import gzip
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from epsilon.annotators import annotate, tagger
from epsilon.knowledge.state import State
from epsilon.language import get_language
from epsilon.lexicon import NONE, UNKNOWN, Fact, acquire, describe
from epsilon.lexicon.entries import Entries
from epsilon.progress import silent
from epsilon.text.document import Document
from epsilon.text.tokens import concatenate
from epsilon.text.types import Ints
from epsilon.vocabulary.corpus import build_corpus

FIGURE_2 = """salvador fmln government san salvadoran forces people armed national el country
    police army today attack peace president guerrillas political front cristiani killed drug radio
    liberation bogota terrorist colombian states reported"""
FIGURE_3 = {
    **dict.fromkeys(["carbonic anhydrase", "livedo reticularis", "hydrogen peroxide"], 15.7),
    **dict.fromkeys(["vena cava", "obtusa mccoy"], 15.7),
    **dict.fromkeys(["united kingdom", "emission spectrography"], 15.2),
    **dict.fromkeys(["suicidal tendencies", "thermal denaturation"], 15.1),
    "spina bifida": 14.7,
}
FIGURE_4 = "negotiate/with accept/as confront/with decide/on talk/over talk/with"
MURDER = 0.85
FIGURE_5 = {
    "know": "THATCOMP",
    "vow": "THATCOMP TOCOMP",
    "eat": NONE,
    "want": "TOCOMP",
    "resume": "INGCOMP",
}
FIGURE_6 = {
    "mass": "furniture software water sodium fat food harm money",
    "count": "dog telephone emotion computer book animal",
    "ambiguous": "cake experience feeling sound lamb iron",
}
FIGURE_7 = {
    "partitive": "mile inch pound kilogram part piece amount",
    "other": """left holder intrusion stress mediator bureau shoe syndrome dedication laundry blitz
        enough responsibility definition memo resurgence crop baseball help methane""",
}
OFTEN = 20
"""Only words seen this often are scored."""
GOLD_COUNT, GOLD_SHARE = 2, {"preposition": 0.05, "complement": 0.02}
"""A verb has a frame if the trees attach it this many times, and in this share of its uses."""

Row = list[str]
FORM, LEMMA, UPOS, XPOS, FEATURES, HEAD, RELATION = range(1, 8)


class Lexicon:
    """The facts of some raw English texts."""

    def __init__(self, texts: Iterable[str]) -> None:
        language = get_language("en")
        documents = [Document(str(number), text) for number, text in enumerate(texts)]
        tokens = concatenate(annotate(tagger(language), documents, silent))
        self.state = State(language, build_corpus(tokens, language))
        self.facts = acquire(self.state)
        self._index: defaultdict[tuple[str, str], list[Fact]] = defaultdict(list)
        for fact in self.facts:
            self._index[fact.word.lower(), fact.measure].append(fact)

    def of(self, word: str, measure: str) -> list[Fact]:
        return self._index[word, measure]

    def values(self, word: str, measure: str) -> set[str]:
        return {fact.value for fact in self.of(word, measure)}


def texts(paths: Iterable[Path]) -> list[str]:
    return [path.read_text("latin_1") for path in sorted(paths)]


def number(value: float | None) -> str:
    return "-" if value is None else f"{value:.4g}"


def paper(data: Path) -> None:
    muc = Lexicon(texts((data / "tables/muc4").iterdir()))
    entries = Entries(muc.state)

    def entry(form: str) -> Ints:
        """Return the entry under which most uses of a form are listed."""
        counts = entries.corpus.counts * entries.spelt(frozenset([form]))
        return np.array([entries.count(entries.of_words, counts).argmax()])

    top = [fact.word.lower() for fact in muc.facts if fact.measure == "domain"][:30]
    missed = [word for word in FIGURE_2.split() if entries.spell(entry(word))[0].lower() not in top]
    print(f"Figure 2: {30 - len(missed)} of 30 (target 24); missed {', '.join(missed)}")
    print("  ours:", ", ".join(top))

    med = Lexicon(texts((data / "tables/med").iterdir()))
    ours = {pair: [fact.score for fact in med.of(pair, "multiword")] for pair in FIGURE_3}
    close = sum(abs(score - FIGURE_3[pair]) <= 0.15 for pair in ours for score in ours[pair])
    print(f"Figure 3: {close} of 10 within 0.15 (target 10)")
    for pair, theirs in FIGURE_3.items():
        print(f"  {pair:24} paper {theirs}  ours {number(next(iter(ours[pair]), None))}")

    pairs = [pair.split("/") for pair in FIGURE_4.split()]
    found = [[f for f in muc.of(verb, "preposition") if f.value == value] for verb, value in pairs]
    print(f"Figure 4: {sum(map(bool, found))} of 6 are facts (target 6)")
    for pair, facts in zip(FIGURE_4.split(), found, strict=True):
        print(f"  {pair:24}", *(describe(fact) for fact in facts))
    for fact in muc.of("murder", "transitivity"):
        print(f"murder: paper {MURDER}, ours {fact.score:.2f} of {fact.trials} (target 0.75)")


def news(nltk_data: Path) -> None:
    reuters = texts((nltk_data / "corpora/reuters").glob("t*/*"))
    brown = texts((nltk_data / "corpora/brown").glob("c[a-r][0-9][0-9]"))
    lexicon = Lexicon(reuters + [re.sub(r"/[^/\s]+(?=\s|$)", "", text) for text in brown])
    agreed: defaultdict[int, list[bool]] = defaultdict(list)

    def report(
        figure: int, word: str, theirs: str, ours: str, seen: int, same: bool | None
    ) -> None:
        scored = seen >= OFTEN and same is not None
        agreed[figure] += [bool(same)] * scored
        mark = "same" if scored and same else "DIFFERS" if scored else "unscored"
        print(f"  {figure} {word:15}{mark:9}seen {seen:<6}paper {theirs:16}ours {ours}")

    def uses(noun: str) -> int:
        figures = [fact.figures for fact in lexicon.of(noun, "countability")]
        return int(sum((row["singular"] or 0) + (row["plural"] or 0) for row in figures))

    def columns(facts: list[Fact]) -> str:
        return " ".join(number(value) for fact in facts for value in fact.figures.values())

    for verb, theirs in FIGURE_5.items():
        facts = lexicon.of(verb, "complement")
        ours = " ".join(f"{fact.value} {fact.count}/{fact.trials}" for fact in facts)
        seen = sum(fact.trials for fact in lexicon.of(verb, "transitivity"))
        report(5, verb, theirs, ours, seen, {fact.value for fact in facts} == set(theirs.split()))
    for theirs, nouns in FIGURE_6.items():
        for noun in nouns.split():
            facts = lexicon.of(noun, "countability")
            sides = {"mass" if f.score > 0.5 else "count" for f in facts if f.value != UNKNOWN}
            ours = "".join(f"{f.value} {f.score:.2f} " for f in facts) + f"[{columns(facts)}]"
            same = None if theirs == "ambiguous" else sides == {theirs}
            report(6, noun, theirs, ours, uses(noun), same)
    for theirs, nouns in FIGURE_7.items():
        for noun in nouns.split():
            facts = lexicon.of(noun, "partitive")
            ours = "partitive" if any(fact.value == "partitive" for fact in facts) else "other"
            report(7, noun, theirs, f"{ours} [{columns(facts)}]", uses(noun), ours == theirs)
    for figure, results in agreed.items():
        print(f"Figure {figure}: {sum(results)} of {len(results)} agree")
    every = [same for results in agreed.values() for same in results]
    print(f"Figures 5 to 7: {sum(every)} of {len(every)}, {np.mean(every):.2f} (target 0.90)")


def sentences(paths: Iterable[Path]) -> Iterator[tuple[str, list[Row]]]:
    """Yield each sentence's raw text, with a blank line if it opens a paragraph, and its tree."""
    for path in paths:
        for block in gzip.decompress(path.read_bytes()).decode().strip().split("\n\n"):
            rows = [line.split("\t") for line in block.split("\n")]
            text = re.findall(r"(?m)^# text = (.*)", block)[0]
            gap = "\n\n" if "# newpar" in block or "# newdoc" in block else " "
            yield gap + text, [row for row in rows if row[0].isdigit()]


def gold_frames(verb: Row, tree: list[Row]) -> set[tuple[str, str]]:
    """Return the measure and value of all that a tree attaches to one use of a verb."""
    frames = {("transitivity", "")} if "Voice=Pass" in verb[FEATURES] else set()
    for child in (row for row in tree if row[HEAD] == verb[0]):
        relation = child[RELATION]
        below = [row for row in tree if row[HEAD] == child[0]]
        marks = {row[FORM].lower() for row in below if row[RELATION] in ("mark", "case")}
        forms = {row[XPOS] for row in below if row[RELATION] in ("cop", "aux:pass")} or {
            child[XPOS]
        }
        if relation in ("obj", "iobj", "nsubj:pass", "aux:pass"):
            frames.add(("transitivity", ""))
        elif relation == "compound:prt":
            frames.add(("preposition", child[FORM].lower()))
        elif relation == "obl" or (relation == "advcl" and "VBG" in forms):
            frames |= {("preposition", mark) for mark in marks}
        elif relation == "ccomp" and "that" in marks:
            frames.add(("complement", "THATCOMP"))
        elif relation == "xcomp" and "to" in marks:
            frames.add(("complement", "TOCOMP"))
        elif relation == "xcomp" and "VBG" in forms and not marks:
            frames.add(("complement", "INGCOMP"))
    return frames


def trees(name: str, paths: list[Path], errors: bool) -> None:
    raw, parsed = zip(*sentences(paths), strict=True)
    lexicon = Lexicon(["".join(raw)])
    uses: Counter[str] = Counter()
    gold: Counter[tuple[str, str, str]] = Counter()
    for tree in parsed:
        # A participle that modifies a noun, or serves as a preposition, heads no clause.
        for row in tree:
            if row[UPOS] == "VERB" and row[RELATION] not in ("amod", "case", "compound", "mark"):
                uses[row[LEMMA].lower()] += 1
                gold.update((row[LEMMA].lower(), *frame) for frame in gold_frames(row, tree))
    verbs = sorted(verb for verb, count in uses.items() if count >= OFTEN)
    rated = {
        verb: (fact.score, gold[verb, "transitivity", ""] / uses[verb])
        for verb in verbs
        for fact in lexicon.of(verb, "transitivity")
    }
    unrated = ", ".join(verb for verb in verbs if verb not in rated)
    correlation = np.corrcoef(np.array(list(rated.values())).T)[0, 1]
    print(f"{name}: {len(verbs)} verbs")
    print(f"  transitivity: r = {correlation:.3f} (target 0.85); no rating for {unrated}")
    if errors:
        worst = sorted(rated.items(), key=lambda item: -abs(item[1][0] - item[1][1]))[:20]
        print("   ", ", ".join(f"{verb} {ours:.2f} for {true:.2f}" for verb, (ours, true) in worst))
    for measure, least in GOLD_SHARE.items():
        ours = {(v, f) for v in verbs for f in lexicon.values(v, measure) - {NONE, UNKNOWN}}
        true = {
            (verb, value)
            for (verb, kind, value), count in gold.items()
            if kind == measure and verb in verbs and count >= max(GOLD_COUNT, least * uses[verb])
        }
        right = len(ours & true)
        print(
            f"  {measure}: precision {right / len(ours):.3f} of {len(ours)} (target 0.90), "
            f"recall {right / len(true):.3f} of {len(true)}"
        )
        for title, pairs in [("wrong", ours - true), ("missed", true - ours)] * errors:
            shown = (f"{v}/{f} {gold[v, measure, f]}/{uses[v]}" for v, f in sorted(pairs))
            print(f"    {title}:", ", ".join(shown))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("nltk_data", type=Path)
    parser.add_argument("--only", choices=["paper", "news", "trees"])
    parser.add_argument("--errors", action="store_true", help="list those on EWT's training part")
    arguments = parser.parse_args()
    if arguments.only in (None, "paper"):
        paper(arguments.data)
    if arguments.only in (None, "news"):
        news(arguments.nltk_data)
    if arguments.only in (None, "trees"):
        train, dev, test = (
            arguments.data / f"tagging/en-ewt-{part}.conllu.gz" for part in ("train", "dev", "test")
        )
        trees("EWT train", [train], arguments.errors)
        trees("EWT dev and test, which no model was trained on", [dev, test], False)
        trees("All of EWT", [train, dev, test], False)


if __name__ == "__main__":
    main()
