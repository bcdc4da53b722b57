import time
from dataclasses import fields
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from epsilon.language import get_language
from epsilon.language.sentences import LONGEST_SENTENCE
from epsilon.text.document import Document, GivenTokens
from epsilon.text.tokens import Tokens, concatenate

ENGLISH = get_language("en")


def sentences(text: str, code: tuple[tuple[int, int], ...] = ()) -> list[list[str]]:
    tokens = ENGLISH.tag([Document("a", text, code=code)], None)
    forms = [tokens.forms[word] for word in tokens.words]
    return [forms[low:high] for low, high in pairwise(tokens.sentences)]


def words(text: str) -> list[str]:
    return [form for sentence in sentences(text) for form in sentence]


WHOLE = """--force -L --color=auto /etc/passwd ~/.bashrc ../src/main.c https://example.org/a?b=1
    ann@example.org ls(1) read() IL-2 command-line os.path O_RDONLY $HOME C++ TCP/IP 3.14 1,000
    Ca(2+)-dependent std::vector e.g. U.S. ===="""


@pytest.mark.parametrize("token", WHOLE.split())
def test_technical_tokens_stay_whole(token: str) -> None:
    assert words(f"See ({token}), or {token} now") == f"See ( {token} ) , or {token} now".split()


def test_clitics_and_alternatives_come_apart() -> None:
    assert words("Don't use the user's input/output") == (
        ["Do", "n't", "use", "the", "user", "'s", "input", "/", "output"]
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("growth hor-\nmone", "growth hormone"),
        ("growth hor- mone", "growth hormone"),
        ("GROWTH HOR-\r\n  MONE", "GROWTH HORMONE"),
        ("the command-\nline", "the command-line"),
        ("pre- and post-war", "pre- and post-war"),
        ("pre-\nand post-war", "pre- and post-war"),
        ("the IL-\n2 gene", "the IL-2 gene"),
        ("a data-base or data-\nbase", "a data-base or data-base"),
        ("a textfile or text-\nfile", "a textfile or textfile"),
        ("uefa- values, uefa and more", "uefa-values , uefa and more"),
        ("hor-\n\nmone", "hor- mone"),
    ],
)
def test_words_broken_at_line_ends_are_mended(text: str, expected: str) -> None:
    assert words(text) == expected.split()


def test_sentences_end_at_stops_but_not_abbreviations() -> None:
    found = sentences('Dr. Lee met John F. Smith, e.g. here. "Did he?" Yes. grep reads it.')
    assert [sentence[0] for sentence in found] == ["Dr.", '"', "Yes", "grep"]


@pytest.mark.parametrize("case", [str, str.upper, str.lower])
def test_wrapped_prose_runs_over_line_ends(case: type[str]) -> None:
    text = (
        "Pumps\nThe pump draws water from a well and sends\n"
        "it through the filter into the storage\ntank behind the house."
    )
    assert [len(sentence) for sentence in sentences(case(text))] == [1, 21]


def test_text_with_one_sentence_a_line_breaks_at_line_ends() -> None:
    lines = ["Wash the cells twice in cold buffer", "Spin for five minutes at low speed", "Drain"]
    assert sentences("\n".join(lines)) == [line.split() for line in lines]


def test_an_option_is_apart_from_its_description() -> None:
    found = sentences("-a, --all\nshow hidden entries\n\n-l  use a long format")
    assert [sentence[0] for sentence in found] == ["-a", "show", "-l", "use"]


def test_inline_code_is_one_noun() -> None:
    tokens = ENGLISH.tag(
        [Document("a", "Run (git log\n-p) or if.", code=((5, 15), (20, 22)))], None
    )
    found = [(tokens.forms[word], tokens.tags[word]) for word in tokens.words]
    assert (found[2], found[5]) == (("git log -p", "NN"), ("if", "NN"))
    assert (tokens.starts[2], tokens.ends[2]) == (5, 15)


def test_given_tokens_are_taken_as_they_are() -> None:
    tagged = Document("a", "it is. odd", given=GivenTokens((0, 7), (6, 10), ("Q", "ADJ"), (0, 1)))
    tokens = ENGLISH.tag([Document("b", "Hello"), tagged], None)
    assert (tokens.forms[1:], tokens.tags[1:]) == (["it is.", "odd"], ["Q", "ADJ"])
    assert tokens.sentences.tolist() == [0, 1, 2, 3]


@pytest.mark.parametrize("unit", ["word ", "word\n", "a", "a.", "a-", "a- ", "/a", "_", "(a", ":a"])
def test_endless_text_is_cut_into_bounded_sentences_quickly(unit: str) -> None:
    start = time.process_time()
    tokens = ENGLISH.tag([Document("a", unit * 100_000)], None)
    ENGLISH.analyse(tokens.forms, tokens.tags, np.bincount(tokens.words))
    assert np.diff(tokens.sentences).max() <= LONGEST_SENTENCE
    assert time.process_time() - start < 10


PIECES = [
    *"\n\n  .,-'/(`_:",
    "the",
    "hor-",
    "mone",
    "List",
    "FILES",
    "--x",
    "の",
    "出力",
    "。",
    "é",
]
TEXTS = st.lists(st.sampled_from(PIECES) | st.characters(), max_size=40).map("".join)


@st.composite
def documents(draw: st.DrawFn) -> Document:
    text = draw(TEXTS)
    edges = sorted(draw(st.lists(st.integers(0, len(text)), max_size=4)))
    return Document("a", text, code=tuple(zip(edges[::2], edges[1::2], strict=False)))


def plain(tokens: Tokens) -> list[list[object]]:
    return [list(getattr(tokens, field.name)) for field in fields(tokens)]


@pytest.mark.parametrize("code", ["en", "es", "ja"])
@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(st.lists(documents(), min_size=1, max_size=4))
def test_tokens_match_their_text_whatever_the_batch(code: str, batch: list[Document]) -> None:
    if code == "ja":
        pytest.importorskip("sudachipy")
    language = get_language(code)
    singly = [language.tag([document], None) for document in batch]
    together = concatenate([language.tag(batch, None)])
    assert plain(together) == plain(concatenate(singly))
    assert np.all(np.diff(together.sentences) > 0)
    assert set(together.documents) <= set(together.sentences)

    def bare(text: str) -> str:
        return "".join(c for c in text if c.isalnum())

    for document, tokens in zip(batch, singly, strict=True):
        forms = [tokens.forms[word] for word in tokens.words]
        spans = [document.text[a:b] for a, b in zip(tokens.starts, tokens.ends, strict=True)]
        assert list(map(bare, forms)) == list(map(bare, spans))
        assert bare("".join(forms)) == bare(document.text)
        assert not any("\n" in form for form in forms)
    analysis = language.analyse(together.forms, together.tags, np.bincount(together.words))
    for form, stem in zip(together.forms, analysis.stems, strict=True):
        assert stem
        assert stem in language.guess_stems(form)
