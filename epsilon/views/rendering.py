"""Pseudo-texts written out for people and for other programs."""

from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np

from epsilon.errors import check_choice
from epsilon.knowledge.state import State
from epsilon.text.arrays import group, ranges
from epsilon.text.hashing import combine
from epsilon.text.pseudotext import Kind
from epsilon.text.types import Ints
from epsilon.views.sources import Sources

SENTENCES_AT_ONCE = 5000
SYMBOLS_AT_ONCE = 1_000_000
_KINDS: tuple[Literal["compound", "member", "class", "word"], ...] = (
    "compound",
    "member",
    "class",
    "word",
)


class Piece(NamedTuple):
    """One symbol of a pseudo-text."""

    text: str
    """The words that it covers, as they were written."""
    kind: Literal["word", "compound", "member", "class"]
    tag: str
    spaced: bool
    start: int
    length: int
    number: int
    """Of the compound or the class, as in the paper's `Compound56`."""
    class_id: str
    subclass_id: str
    sense: int


def pieces(state: State, lows: Ints, highs: Ints) -> list[list[Piece]]:
    """Return the symbols that cover each stretch of tokens."""
    corpus, text = state.corpus, state.text
    tokens = ranges(lows, highs - lows)
    stretches = np.repeat(np.arange(len(lows)), highs - lows)
    starts, lengths = tokens.copy(), np.ones(len(tokens), np.int64)
    symbols = np.full(len(tokens), -1)
    if len(text.starts):
        places = np.maximum(np.searchsorted(text.starts, tokens.astype(np.int32), "right") - 1, 0)
        offsets = tokens - text.starts[places]
        covered = (offsets >= 0) & (offsets < text.lengths[places])
        places = places[covered]
        starts[covered], lengths[covered] = text.starts[places], text.lengths[places]
        symbols[covered] = text.symbols[places]
    kept = (starts == tokens) | (tokens == lows[stretches])
    starts, lengths, symbols = starts[kept], lengths[kept], symbols[kept]

    def column(values: Ints, otherwise: int = 0) -> Ints:
        found = np.full(len(symbols), otherwise)
        found[symbols >= 0] = values[symbols[symbols >= 0]]
        return found

    kinds, classes = column(text.kinds, len(Kind)), column(text.classes)
    tags = corpus.tags[corpus.head_words(starts, lengths)]
    rows = zip(
        corpus.texts(starts, lengths),
        map(_KINDS.__getitem__, kinds.tolist()),
        map(corpus.tagset.__getitem__, tags.tolist()),
        corpus.spaced(starts).tolist(),
        starts.tolist(),
        lengths.tolist(),
        np.where(classes > 0, classes, symbols + 1).tolist(),
        map(text.class_ids.__getitem__, classes.tolist()),
        map(text.class_ids.__getitem__, column(text.subclasses).tolist()),
        column(text.senses).tolist(),
        strict=True,
    )
    flat = list(map(Piece._make, rows))
    edges = np.searchsorted(stretches[kept], np.arange(len(lows) + 1)).tolist()
    return [flat[low:high] for low, high in pairwise(edges)]


def sentences(state: State, numbers: range | Ints) -> Iterator[list[Piece]]:
    edges = state.corpus.sentences
    for low in range(0, len(numbers), SENTENCES_AT_ONCE):
        some = np.array(numbers[low : low + SENTENCES_AT_ONCE], int)
        yield from pieces(state, edges[some], edges[some + 1])


def original(piece: Piece) -> str:
    return piece.text


def readable(piece: Piece) -> str:
    """Write "[standard input]", "field{field.1}" once marked, and "{field.1}" once replaced."""
    if piece.kind == "class":
        return f"{{{piece.class_id}}}"
    name = f"[{piece.text}]" if piece.length > 1 else piece.text
    if piece.kind != "member":
        return name
    name = f"{{{piece.subclass_id}}}" if piece.subclass_id else name
    return f"{name}{f'#{piece.sense}' if piece.sense else ''}{{{piece.class_id}}}"


def token(piece: Piece) -> str:
    """Write a symbol as one token without spaces: "standard_input", "{field.1}"."""
    return readable(piece._replace(text="_".join(piece.text.split()), length=1))


def tagged(piece: Piece) -> str:
    return f"{token(piece)}/{piece.tag}"


def paper(piece: Piece) -> str:
    """Write "Compound56/NN", "field:Class7/NN" once marked, and "Class7/NN" once replaced."""
    word = "_".join(piece.text.split())
    names = {
        "word": word,
        "compound": f"Compound{piece.number}",
        "member": f"{word}:Class{piece.number}",
        "class": f"Class{piece.number}",
    }
    return f"{names[piece.kind]}/{piece.tag}"


Style = Callable[[Piece], str]
STYLES: dict[str, Style] = {
    style.__name__: style for style in (readable, original, paper, token, tagged)
}


def style_named(name: str) -> Style:
    check_choice("style", name, STYLES)
    return STYLES[name]


def join(sentence: Iterable[Piece], style: Style = readable) -> str:
    """Write symbols on one line: spaced as in the source if for reading, else one space apart."""
    if style in (readable, original):
        return "".join(" " * piece.spaced + style(piece) for piece in sentence).lstrip(" ")
    return " ".join(map(style, sentence))


def token_lines(state: State, sources: Sources, style: Style) -> Iterator[str]:
    """Yield the whole text, a sentence a line, writing each distinct symbol only once."""
    corpus = state.corpus
    symbols = state.text.sequence(corpus)
    distinct = group(
        combine(symbols.numbers, corpus.spellings(symbols.starts, symbols.lengths), symbols.heads)
    )
    firsts = symbols.starts[distinct.firsts]
    names = [style(piece) for [piece] in pieces(state, firsts, firsts + 1)]
    endings = np.array([f"{name}{end}" for name in names for end in " \n"], object)
    last = corpus.opens_sentence[symbols.starts + symbols.lengths]
    order = sources.by_name(np.searchsorted(symbols.starts, corpus.documents))
    for low in range(0, len(order), SYMBOLS_AT_ONCE):
        some = order[low : low + SYMBOLS_AT_ONCE]
        yield "".join(endings[2 * distinct.numbers[some] + last[some]].tolist())
