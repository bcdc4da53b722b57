import random
import subprocess
import sys
import time
import unicodedata
from contextlib import suppress
from itertools import chain
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from epsilon.errors import EpsilonError
from epsilon.text.document import Document

from .looking import blocks, line_of, place, read
from .writers import WRITERS

PROSE = [
    "Priming the pump",
    "The relief valve opens when the line pressure is too high, and the café’s boiler then drains"
    " through a well-sealed return pipe into the overflow tank.",
    'Check the "impeller" & the shaft seal; replace both if either is worn.',
]
MARKUP = {
    "a.rst": ".. |note::|code::|function::|::|`|``|*|**|:ref:`|:func:`~a.|<|>|_|\\|- |=== ==="
    "|+--+|[1]_|:param a: |>>> |-v  |deprecated:: 1 |===",
    "a.md": "`|```|*|[|](|)|<code>|</code>|<div>|<!--|> |- |---|!!! a|$$|{{|&#1;|&#3;"
    "|<a:b>|import |from ",
    "a.html": "<p>|</p>|<code>|</code>|<br>|<a href=x>|<!--|-->|<pre>|&#2;|&#3;|&#13;|<td>|<|>|<?x",
    "a.man": "\n.B |\n.BR |\n.SH |\n.TP|\n.TS|\n.TE|T{|T}|."
    '|\\fB|\\fC|\\fP|\\|\\c|\\*(|\\[u0003]|"|\n.if n '
    "|\\{|\\}|\n.ds |\n.It |\n.Op Fl |Ns |\n.Nm |\n.IP |\n.UR |\n.el "
    "|\n.de X|\n..|\n.X |\n.nr a |\\$1|\n.nf",
    "a.mdx": '<A |b={|}|>|/>|</A>|{|{/*|*/}|import |export |=== "a"|:::|```{note}|{term}`|`|$|"',
    "a.adoc": "== |----|[source]|::|* |`|*|_|+|((|(((|<<|link:|[|]|{a}|:a: |\\|^|ifdef::a[|[[|//",
    "a.po": 'msgid "|"|msgstr "|#|%s|<b>|{|&|\\n|_',
    "a.csv": 'text|,|;|"|\t|sep=',
    "a.jsonl": '{"text":"|"}|[|]|{|\\u0003|\\ud800|\\n|1|"',
    "a.conllu": "1\t|1-2\t|2\t|_\t|a\t_\t_\t_\t_\t_\t_\t_\t_|#|NN\t",
    "a.pos": "/|a/NN |\\/",
    "a.txt": "\r|\x1b[1m|\x08|\x0c|\xad|e\u0301|\t",
}
COMMON = ["\n", "\n\n", " ", "   ", "word", "é", "|", "\u3000"]


@pytest.mark.parametrize("name", WRITERS)
def test_the_same_prose_gives_the_same_words_and_boundaries(name: str) -> None:
    assert blocks(read(name, WRITERS[name](PROSE))) == PROSE


@pytest.mark.parametrize("name", [n for n in WRITERS if not n.endswith(("pdf", "docx", "gz"))])
@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
def test_a_word_leads_back_to_its_line(name: str, line_end: bytes) -> None:
    data = WRITERS[name](PROSE).replace(b"\r\n", b"\n")
    document = read(name, data.replace(b"\n", line_end))
    for word in ("Priming", "overflow", "worn"):
        assert place(document, word) == line_of(data.decode(), word)


@pytest.mark.parametrize(
    "name", ["page.html", "print.pdf", "word.docx", "packed.1.gz", "memory.tmx", "words.pos"]
)
def test_content_tells_the_format_when_the_name_does_not(name: str) -> None:
    assert blocks(read("<stdin>", WRITERS[name](PROSE))) == PROSE


def assert_well_formed(document: Document) -> None:
    text = document.text
    assert not [c for c in text if c != "\n" and unicodedata.category(c) in ("Cc", "Cs")]
    offsets = [offset for offset, _ in document.places]
    assert offsets == sorted(set(offsets))
    assert offsets[0] == 0
    bounds = [0, *chain.from_iterable(document.code), len(text)]
    assert bounds == sorted(bounds)
    for start, end, *_ in (*document.code, *document.marks):
        assert text[start:end] == text[start:end].strip() != ""
        assert "\n\n" not in text[start:end]


@pytest.mark.parametrize("name", MARKUP)
@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.data())
def test_any_markup_is_read_or_refused_with_a_cause(name: str, data: st.DataObject) -> None:
    pieces = st.sampled_from(MARKUP[name].split("|") + COMMON)
    source = "".join(data.draw(st.lists(pieces, min_size=5, max_size=40)))
    with suppress(EpsilonError):
        assert_well_formed(read(name, source))


@pytest.mark.parametrize("name", WRITERS)
def test_a_damaged_file_is_read_or_refused_with_a_cause(name: str) -> None:
    chance, whole = random.Random(1), WRITERS[name](PROSE)
    for _ in range(40):
        damaged = bytearray(whole[: chance.choice([len(whole), chance.randrange(1, len(whole))])])
        for _ in range(3):
            damaged[chance.randrange(len(damaged))] = chance.randrange(256)
        with suppress(EpsilonError):
            assert_well_formed(read(name, bytes(damaged)))


@pytest.mark.parametrize("name", ["a.rst", "a.man", "a.adoc", "a.csv", "a.txt"])
def test_markup_that_never_closes_takes_no_longer_than_its_length(name: str) -> None:
    for piece in MARKUP[name].split("|"):
        started = time.process_time()
        with suppress(EpsilonError):
            read(name, f"{piece}a " * 20_000)
        assert time.process_time() - started < 2, piece


def test_plain_text_loads_no_other_formats_library(tmp_path: Path) -> None:
    (tmp_path / "a.txt").write_text("The pump.")
    script = (
        "import sys; from epsilon.readers import *; read_paths(sys.argv[1:], ReadOptions());"
        "assert not {'lxml', 'markdown_it', 'pypdfium2', 'multiprocessing'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script, tmp_path], check=True)
