import pytest

from epsilon.errors import EpsilonError
from epsilon.readers import ReadOptions, decode

from .looking import place, read

WESTERN = ["café", "É", "año\n", "¿Qué pasó?", "5 °C ± 2 µm", "The user’s “file”.", "==+#$%; é"]
JAPANESE = [
    "東京",
    "ファイルを開く",
    "用語,定義\n標準入力,データ\n",
    "これは日本語の文書です。" * 400,
]
ENGLISH = "The pump moves the water from the tank to the boiler, and it is driven by a belt. " * 5
SPANISH = (
    "La bomba lleva el agua del depósito a la caldera, y se mueve con una de las correas. " * 5
)
POLISH = (
    "Pompa nie jest już w tym zbiorniku, ale woda się do niego leje przez zawór, który to ma. " * 5
)
GERMAN = (
    "Die Pumpe fördert das Wasser von dem Tank zu der Heizung und ist nicht mit Öl gefüllt. " * 5
)


@pytest.mark.parametrize("encoding", ["utf_8", "utf_8_sig", "utf_16", "utf_32", "cp1252"])
@pytest.mark.parametrize("text", [*WESTERN, "x" * 9000 + " señal", "charset=cp1252 isn’t true"])
def test_western_text_is_decoded_however_short_or_odd(text: str, encoding: str) -> None:
    assert decode(text.encode(encoding), ReadOptions().encodings).text == text


@pytest.mark.parametrize("encodings", [["cp1252"], ["cp1252", "latin_1", "iso8859_15"]])
@pytest.mark.parametrize("encoding", ["latin_1", "utf_8"])
def test_spanish_is_decoded(encoding: str, encodings: list[str]) -> None:
    for text in (SPANISH, "señal", "¡Sí, el niño!"):
        assert decode(text.encode(encoding), encodings).text == text


@pytest.mark.parametrize("encoding", ["utf_8", "utf_16", "shift_jis", "euc_jp"])
@pytest.mark.parametrize("text", JAPANESE, ids=len)
def test_japanese_is_decoded(text: str, encoding: str) -> None:
    assert decode(text.encode(encoding), ["cp932", "euc_jp"]).text == text


def test_text_is_cleaned_without_moving_any_line() -> None:
    document = read(
        "a.txt", "\ufeffcafe\u0301 ﬁl\xadter\r\n \t\r\n\x0cb\x08bold\xa0\x1b[1mtype\rend"
    )
    assert document.text == "café filter\n\n bold type\nend"
    assert place(document, "end") == 4


@pytest.mark.parametrize("data", [b"\x7fELF\2\1\0\0\0\x81", b"SQLite format 3\0\x10\0"])
def test_a_binary_file_is_named_as_such(data: bytes) -> None:
    with pytest.raises(EpsilonError, match=r"a\.txt.*binary"):
        read("a.txt", data)


def test_an_encoding_that_does_not_fit_is_named_as_such() -> None:
    with pytest.raises(EpsilonError, match="not text in any of utf_8, cp1252"):
        read("a.txt", "日本語、です。".encode("shift_jis"), encodings=("cp1252",))


@pytest.mark.parametrize(
    ("text", "language", "found"),
    [
        (SPANISH, "en", "Spanish, not English"),
        (GERMAN, "en", "German, not English"),
        (POLISH, "en", "Polish, not English"),
        (ENGLISH, "es", "English, not Spanish"),
        (ENGLISH, "ja", "English, not Japanese"),
        (JAPANESE[-1], "en", "Japanese, not English"),
        ("Насос подаёт воду из бака в котёл. " * 9, "en", "Cyrillic script"),
    ],
    ids=range(7),
)
def test_a_wrong_language_is_named(text: str, language: str, found: str) -> None:
    with pytest.raises(EpsilonError, match=found):
        read("a.txt", text, language=language)


@pytest.mark.parametrize(
    ("text", "language"),
    [
        (SPANISH, "es"),
        (ENGLISH + JAPANESE[1], "ja"),
        ("La bomba de agua.", "en"),
        ("relief valve\nshaft seal\nde facto standard\n" * 50, "en"),
        ("Remove cover. Check seal. Torque bolts 12 Nm. " * 50, "en"),
        (SPANISH + ENGLISH * 6, "en"),
    ],
    ids=range(6),
)
def test_short_terse_and_mixed_texts_are_not_refused(text: str, language: str) -> None:
    assert read("a.txt", text, language=language).text == text
