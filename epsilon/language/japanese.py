"""Japanese, cut and tagged by SudachiPy, with its tags mapped to universal ones."""

import re
from collections.abc import Sequence
from dataclasses import replace
from enum import IntEnum
from functools import cache, partial
from itertools import chain
from typing import Any
from unicodedata import normalize

import numpy as np

from epsilon.errors import EpsilonError
from epsilon.language import reference
from epsilon.language.analysis import (
    ENGLISH_GRAMMAR_WORDS,
    UNIVERSAL,
    UNIVERSAL_COMPATIBLE,
    Vocabulary,
    exceptions,
    guess_stems,
    uninflected,
    universal_symbol_tag,
)
from epsilon.language.base import Analysis, Language
from epsilon.language.cues import Cues
from epsilon.language.cutting import RULES_VERSION, cut, spread
from epsilon.language.given import refuse_adapted, tag_or_take
from epsilon.language.sentences import (
    FULL_LINE,
    WIDTH_QUANTILE,
    WRAP_WIDTHS,
    cap_sentences,
    previous,
)
from epsilon.language.shapes import is_symbol, token_pattern
from epsilon.language.word_lists import WordLists
from epsilon.text.category import NOUNS, Category
from epsilon.text.document import Document
from epsilon.text.tokens import Tokens, concatenate
from epsilon.text.types import Ints

_SCRIPT = "々-〇ぁ-ヺー-ヿ㐀-䶿一-鿿豈-﫿ｦ-ﾟ０-９Ａ-Ｚａ-ｚ\U00020000-\U0002ffff"
_RUN = re.compile(f"[{_SCRIPT}]")
_LINE_END = re.compile(
    r"(?m)^(?P<line>.*\S)(?P<gap>[^\S\n]*+\n(?P<indent>[^\S\n]*+))(?=(?P<next>\S{1,40}))"
)
_STOPS = frozenset("。．！？")
_CLOSERS = frozenset("」』）)")
_DANGLING = tuple("、，のをはがにと")
"""Commas and particles, which neither end a sentence nor start one."""

_TAGS = {
    "名詞 固有名詞": "PROPN",
    "名詞 数詞": "NUM",
    "名詞 助動詞語幹": "AUX",
    "名詞": "NOUN",
    "代名詞": "PRON",
    "動詞": "VERB",
    "形容詞": "ADJ",
    "形状詞 助動詞語幹": "AUX",
    "形状詞": "ADJ",
    "副詞": "ADV",
    "連体詞": "DET",
    "接続詞": "CCONJ",
    "助動詞": "AUX",
    "助詞 接続助詞": "SCONJ",
    "助詞 準体助詞": "SCONJ",
    "助詞 終助詞": "PART",
    "助詞": "ADP",
    "接頭辞": "NOUN",
    "接尾辞 名詞的": "NOUN",
    "接尾辞": "PART",
    "感動詞": "INTJ",
    "記号": "NOUN",
    "補助記号": "PUNCT",
}
_CATEGORIES = WordLists("ja", "categories")
_BY_WORD = exceptions(
    (_CATEGORIES["links"], (Category.PREPOSITION,), Category.LINK),
    (_CATEGORIES["formal_nouns"], NOUNS, Category.OTHER),
    (_CATEGORIES["determiners"], NOUNS, Category.DETERMINER),
    (_CATEGORIES["auxiliaries"], (Category.VERB, Category.ADJECTIVE), Category.OTHER),
)


class _Setting(IntEnum):
    """Where a run of text stands. Each distinct run is analysed once for each setting."""

    PLAIN = 0
    AFTER_NOUN = 1
    CODE = 2
    FOREIGN = 3
    """In a row of words in Latin script, which is an untranslated passage."""


@cache
def _sudachi() -> Any:
    try:
        from sudachipy import Dictionary

        dictionary = Dictionary()
    except ImportError as error:
        raise EpsilonError(
            "Japanese needs SudachiPy and its dictionary.", 'Install them: pip install ".[ja]"'
        ) from error
    # SudachiPy 0.7 renamed the method.
    return (getattr(dictionary, "tokenizer", None) or dictionary.create)("B")


def _columns(line: str) -> int:
    """Return a line's width on a terminal: in this encoding, a byte is a column."""
    return len(line.encode("shift_jis", "replace"))


def _unwrap(document: Document) -> tuple[Document, Ints]:
    """Join hard-wrapped lines. Also return the original offset of each character that is left."""
    text = document.text
    ends = list(_LINE_END.finditer(text))
    widths = sorted(_columns(end["line"]) for end in ends)
    width = widths[int(len(widths) * WIDTH_QUANTILE)] if widths else 0
    is_wrapped = WRAP_WIDTHS[0] <= width <= WRAP_WIDTHS[1]
    points = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32).copy()
    kept = np.ones(len(text), bool)
    for end in ends:
        line, following = end["line"], end["next"]
        # Formatters that break only at spaces leave a short line before a long run.
        aligned = len(line) - len(line.lstrip()) == len(end["indent"]) > 0
        overflows = aligned and _columns(line + following) >= FULL_LINE * width
        is_full = is_wrapped and (overflows or _columns(line) >= FULL_LINE * width)
        if (
            document.flowing
            or is_full
            or line.endswith(_DANGLING)
            or following.startswith(_DANGLING)
        ):
            low, high = end.span("gap")
            points[low:high] = ord(" ")
            kept[low:high] = not (_RUN.match(line[-1]) and _RUN.match(following))
    offsets = np.flatnonzero(kept)
    code = tuple((start, end) for start, end in np.searchsorted(offsets, document.code).tolist())
    joined = points[kept].tobytes().decode("utf-32-le", "surrogatepass")
    return replace(document, text=joined, code=code), offsets


def _words(run: str, setting: int) -> list[tuple[str, str]]:
    """Cut and tag a run of Japanese script. Anything else is one token already."""
    if setting in (_Setting.CODE, _Setting.FOREIGN):
        return [(run, "NOUN" if setting == _Setting.CODE else "X")]
    if not _RUN.match(run):
        tag = universal_symbol_tag(run) if is_symbol(run) else "NUM" if run[0].isdigit() else "NOUN"
        return [(run, tag)]
    # Without the noun before it, a leading particle would be read as a conjunction.
    lead = "X" * (setting == _Setting.AFTER_NOUN and "ぁ" <= run[0] <= "ゖ")
    words = []
    for morpheme in _sudachi().tokenize(lead + run):
        kind, subkind, *_ = morpheme.part_of_speech()
        if form := run[max(morpheme.begin() - len(lead), 0) : morpheme.end() - len(lead)]:
            words.append((form, _TAGS.get(f"{kind} {subkind}") or _TAGS.get(kind, "X")))
    return words


@cache
def _pattern() -> re.Pattern[str]:
    other = token_pattern(["etc"]).removeprefix("(?x)")
    return re.compile(f"(?xa)[{_SCRIPT}]++|{other}")


def _tag(documents: Sequence[Document]) -> Tokens:
    _sudachi()
    unwrapped, offsets = zip(*map(_unwrap, documents), strict=True)
    runs = cut(unwrapped, _pattern())
    stop = np.array([form in _STOPS for form in runs.forms], bool)[runs.ids]
    closer = np.array([form in _CLOSERS for form in runs.forms], bool)[runs.ids]
    opens = (runs.breaks > 0) | (previous(stop | (closer & previous(stop))) & ~closer)
    nominal = np.array([not is_symbol(form) for form in runs.forms], bool)[runs.ids] | closer

    latin = np.array([form.isascii() and form[0].isalpha() for form in runs.forms], bool)[runs.ids]
    second = latin & previous(latin) & ~opens
    setting = np.select(
        [runs.code, second | np.roll(second, -1), previous(nominal) & ~opens],
        [_Setting.CODE, _Setting.FOREIGN, _Setting.AFTER_NOUN],
        _Setting.PLAIN,
    )
    keys, run_ids = np.unique(runs.ids * len(_Setting) + setting, return_inverse=True)
    numbers, settings = np.divmod(keys, len(_Setting))
    texts = [runs.forms[number] for number in numbers.tolist()]
    words = list(chain.from_iterable(map(_words, texts, settings.tolist())))
    forms, tags = [form for form, _ in words], [tag for _, tag in words]
    ids, starts, ends = spread(texts, run_ids, runs.starts, forms)
    ends[np.searchsorted(starts, runs.starts[runs.code])] = runs.ends[runs.code]

    gaps = np.diff(runs.origins)
    original = np.concatenate([np.resize(o, n) for o, n in zip(offsets, gaps, strict=True)])
    sentences = np.append(np.searchsorted(starts, runs.starts[opens]), [len(ids)])
    tokens = Tokens(
        forms,
        tags,
        ids,
        original[starts].astype(np.int32),
        original[ends - 1].astype(np.int32) + 1,
        cap_sentences(sentences),
        np.searchsorted(starts, runs.origins),
    )
    return concatenate([tokens])  # Which also merges the words that several runs share.


def tag(documents: Sequence[Document], adapted: bytes | None = None) -> Tokens:
    refuse_adapted(adapted, "Japanese")
    return tag_or_take(documents, _tag)


def _stem(part: str) -> str:
    """Fold width and case, and drop the optional long mark of "サーバー"."""
    word = normalize("NFKC", part).lower()
    return word.removesuffix("ー") if len(word) > len("キー") + 1 else word


def _lemma(form: str) -> str:
    first, *rest = _sudachi().tokenize(form)
    return form if rest else str(first.dictionary_form())


def analyse(forms: Sequence[str], tags: Sequence[str], counts: Ints) -> Analysis:
    words = Vocabulary.of(forms, tags, counts)
    stem = {word: _stem(word) for word in words.part_words}
    stems = words.stems(stem)
    lemmas = [
        _lemma(word) if tag in ("VERB", "ADJ", "AUX") and word.isalpha() else word
        for word, tag in zip(words.folded, tags, strict=True)
    ]
    shares = reference.shares("ja", stems, stem, lambda word: (word + "ー",))
    return uninflected(lemmas, stems, words.categories(UNIVERSAL, _BY_WORD), shares)


LANGUAGE = Language(
    code="ja",
    name="Japanese",
    encodings=("utf_8", "cp932", "euc_jp", "iso2022_jp"),
    tag=tag,
    analyse=analyse,
    guess_stems=partial(guess_stems, guess=lambda part: [_stem(part)]),
    term_pattern="[AVS]|[NMAS]*[NM]",
    head_first=False,
    separator="",
    compatible_tags=UNIVERSAL_COMPATIBLE,
    cues=Cues.of("ja"),
    foreign_words=ENGLISH_GRAMMAR_WORDS,
    tagger_id=f"ja-{RULES_VERSION}",
)
