import re
import sys

import numpy as np
import pytest

from epsilon.errors import EpsilonError
from epsilon.language import get_language, japanese
from epsilon.text.category import LETTERS
from epsilon.text.document import Document, GivenTokens


def read(code: str, document: Document) -> tuple[list[str], str]:
    language = get_language(code)
    tokens = language.tag([document], None)
    categories = language.analyse(tokens.forms, tokens.tags, np.bincount(tokens.words)).categories
    letters = "".join(LETTERS[category] for category in categories[tokens.words])
    return [tokens.forms[word] for word in tokens.words], letters


def test_spanish_terms_are_head_first() -> None:
    _, letters = read(
        "es", Document("a", "Muestra los enlaces simbólicos del sistema de archivos.")
    )
    assert letters == "VDNAONONZ"
    assert re.fullmatch(get_language("es").term_pattern, "NAONON")
    assert not re.fullmatch(get_language("es").term_pattern, "AN")


def test_spanish_plurals_share_stems_and_adjectives_agree() -> None:
    forms = ["opciones", "opción", "órdenes", "orden", "largas", "largo", "sistema"]
    found = get_language("es").analyse(
        forms, ["NOUN"] * 4 + ["ADJ"] * 2 + ["NOUN"], np.ones(7, int)
    )
    assert found.stems[:4] == ["opcion", "opcion", "orden", "orden"]
    assert found.lemmas[0] == "opción"
    options, option, _, _, long_plural, long, system = found.agreement
    assert options & long_plural
    assert system & long
    assert not option & (long | long_plural)


def test_japanese_lines_join_and_keep_their_offsets() -> None:
    pytest.importorskip("sudachipy")
    text = "この命令は標準入力から一行ずつ読み、ファ\n  イルの名前を --all で表示する。次の文。"
    forms, letters = read("ja", Document("a", text))
    at = forms.index("ファイル")
    assert forms[at : at + 5] == ["ファイル", "の", "名前", "を", "--all"]
    assert letters[at : at + 5] == "NONIS"
    tokens = get_language("ja").tag([Document("a", text)], None)
    assert text[tokens.starts[at] : tokens.ends[at]] == "ファ\n  イル"
    assert len(tokens.sentences) == 3


def test_english_passages_in_japanese_make_no_terms() -> None:
    pytest.importorskip("sudachipy")
    assert read("ja", Document("a", "This is free. RCS ファイル"))[1] == "XXXZNN"


def test_japanese_without_its_extra_says_how_to_install(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setitem(sys.modules, "sudachipy", None)
    japanese._sudachi.cache_clear()
    with pytest.raises(EpsilonError, match=re.escape('pip install ".[ja]"')):
        get_language("ja").tag([Document("a", "本")], None)


def test_other_languages_work_from_given_tags_only() -> None:
    given = GivenTokens((0, 4, 10), (3, 9, 16), ("DET", "ADJ", "NOUN"), (0,))
    assert read("de", Document("a", "die alten Pumpen", given=given))[1] == "DAN"
    with pytest.raises(EpsilonError, match=r"a\.txt is not tagged.*CoNLL-U"):
        get_language("de").tag([Document("a.txt", "die alten Pumpen")], None)


def test_an_unknown_language_lists_the_choices() -> None:
    with pytest.raises(EpsilonError, match="en, es, ja"):
        get_language("English")


@pytest.mark.parametrize(
    ("code", "word"), [("de", "Straße"), ("hr", "kuća"), ("no", "hus"), ("el", "δρόμος")]
)
def test_everyday_words_are_known_however_wordfreq_files_them(code, word):
    analysis = get_language(code).analyse([word], ["NOUN"], np.array([1]))
    assert analysis.frequencies[0] > 1e-5
