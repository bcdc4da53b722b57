import re
import subprocess
import sys

import numpy as np
import pytest
import wordfreq

from epsilon.language import Analysis, get_language, reference
from epsilon.language.english import TAGGER
from epsilon.text.category import LETTERS, Category
from epsilon.text.document import Document

ENGLISH = get_language("en")


def tags(text: str) -> str:
    tokens = ENGLISH.tag([Document("a", text)], None)
    return " ".join(tokens.tags[word] for word in tokens.words)


def analyse(tagged: str, counts: list[int] | None = None) -> Analysis:
    forms, names = zip(*(word.split("|") for word in tagged.split()), strict=True)
    return ENGLISH.analyse(forms, names, np.array(counts or [1] * len(forms)))


def stems(forms: str) -> list[str]:
    return analyse(" ".join(f"{form}|NN" for form in forms.split())).stems


@pytest.mark.parametrize("case", [str, str.upper, str.lower])
def test_tags_do_not_depend_on_capitals(case: type[str]) -> None:
    text = "The old pump sends water into large tanks."
    assert tags(case(text)) == "DT JJ NN VBZ NN IN JJ NNS ."


def test_terse_commands_start_with_verbs_and_headings_do_not() -> None:
    assert tags("List directory contents") == "VB NN NNS"
    assert tags("Print version") == "VB NN"
    assert tags("File descriptor table") == "NN NN NN"


@pytest.mark.parametrize(
    ("variants", "stem"),
    [
        ("inodes inode", "inode"),
        ("Syscalls syscall", "syscall"),
        ("APIs", "api"),
        ("directories", "directory"),
        ("processes process", "process"),
        ("caches", "cache"),
        ("indices indexes", "index"),
        ("Colour-Maps colormap", "colormap"),
        ("tokenisers tokenizer tokeniser", "tokenizer"),
        ("haemoglobin hemoglobin", "hemoglobin"),
        ("centres center", "center"),
        ("T-cells T‐cell", "tcell"),
    ],
)
def test_variants_share_a_stem_that_can_be_guessed(variants: str, stem: str) -> None:
    assert set(stems(variants)) == {stem}
    assert all(stem in ENGLISH.guess_stems(form) for form in variants.split())


def test_words_that_only_look_plural_or_british_stay() -> None:
    kept = "fgets ls DNS news https data status basis sorted precise four"
    assert stems(f"{kept} l DN new http datum")[:-5] == kept.lower().split()


def test_code_keeps_its_case_and_dashes() -> None:
    assert stems("-L -l --no-colours O_RDONLY") == ["-L", "-l", "--no-colours", "O_RDONLY"]


def test_lemmas_follow_tags() -> None:
    found = analyse("Mice|NNS ran|VBD running|VBG running|JJ data|NNS T-cells|NNS")
    assert found.lemmas == ["mouse", "run", "run", "running", "data", "t-cell"]
    assert found.plural.tolist() == [True, False, False, False, False, True]


@pytest.mark.parametrize(
    ("tagged", "letters"),
    [
        ("of|IN in|IN other|JJ red|JJ has|VBZ being|VBG and|CC", "OIDAXXC"),
        ("====|SYM ::|SYM a_b|NN os.path|NN a/b|NN argv[0]|NN TCP/IP|NN IL-2|NN", "ZZSSSSNN"),
        ("cat|NOUN of|ADP is|AUX sorted|VERB sorting|VERB sort|VERB x|NONSENSE", "NOXPGVX"),
    ],
)
def test_categories_come_from_penn_or_universal_tags(tagged: str, letters: str) -> None:
    assert "".join(LETTERS[category] for category in analyse(tagged).categories) == letters


def test_a_word_that_is_mostly_a_noun_is_always_one() -> None:
    assert analyse("file|NN file|VB", [9, 1]).categories[1] == Category.NOUN
    assert analyse("file|NN file|VB", [1, 9]).categories[1] == Category.VERB


def test_frequencies_add_up_a_stems_words() -> None:
    listed = wordfreq.get_frequency_dict("en", "large")
    assert reference.frequencies("en", ["the", "pump"]) == {w: listed[w] for w in ("the", "pump")}
    found = analyse("Pumps|NNS xqzzy|NN").frequencies
    assert found.tolist() == pytest.approx([listed["pump"] + listed["pumps"], 0])


def test_term_pattern_takes_noun_phrases() -> None:
    assert all(re.fullmatch(ENGLISH.term_pattern, p) for p in ("N", "AN", "NUN", "PNG", "NOAN"))
    assert not any(re.fullmatch(ENGLISH.term_pattern, p) for p in ("DN", "NA", "NO", "UN", "VN"))


def test_the_model_is_small() -> None:
    assert TAGGER.path.stat().st_size < 5_000_000


def test_getting_a_language_loads_nothing_heavy() -> None:
    script = """
import sys
from epsilon.language import get_language
for code in ("en", "es", "ja", "de"):
    language = get_language(code)
    assert language.guess_stems("files") and language.tagger_id
    assert language.tagger is None or "model" not in vars(language.tagger)
assert not {"simplemma", "wordfreq", "nltk", "scipy", "sudachipy"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)
