"""The evidence that the tagger weighs, as 32-bit hashes.

First-pass features belong to a unit: a form in one state of capitalisation. They are computed once
per unit, however often it occurs. Second-pass features belong to single tokens.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from zlib import crc32

import numpy as np

from epsilon.language.model import Table
from epsilon.text.types import Ints, Keys, Mask

REACH = 2
"""Tokens on each side that bear on a tag."""
OFFSETS = range(-REACH, REACH + 1)

CODE_LOOK = "\x01"
"""How all code looks to the tagger, since its spelling says nothing of grammar."""

_MIDDLE, _FIRST, _CASELESS, _TITLE = _STATES = range(4)
_TITLE_WORD = 4
"""Letters from which a word has a capital in a title."""

_SHAPES = bytes(
    ord("X" if c.isupper() else "x" if c.islower() or c > "\x7f" else "9" if c.isdigit() else c)
    for c in (chr(min(byte, 128)) for byte in range(256))
)
_QUOTES = {"’": "'", "‘": "'", "“": '"', "”": '"', "``": '"', "''": '"', "`": '"', "**": '"'}
_LAST_PART = re.compile(rb"(?m)^(?:.*-(?=.))?(.*)$")


def hashes(strings: Iterable[bytes]) -> Keys:
    return np.fromiter(map(crc32, strings), np.uint32)


def word_keys(words: Iterable[str]) -> Keys:
    """Return the keys of words in a model's lexicon."""
    return hashes(word.lower().encode(errors="replace") for word in words)


def mix(name: str, *parts: Ints) -> Keys:
    """Hash a feature's name with its values."""
    state = np.full(len(parts[0]), crc32(name.encode()), np.uint64)
    for part in parts:
        state ^= part.astype(np.uint64)
        state *= np.uint64(0x9E3779B97F4A7C15)
        state ^= state >> np.uint64(29)
    return (state >> np.uint64(32)).astype(np.uint32)


@dataclass(frozen=True)
class Layout:
    """Sentences as one row of units, with `REACH` blanks (the last unit) around each."""

    row: Ints
    places: Ints
    """Per token, its place in the row."""
    sentences: Ints
    traits: dict[str, Keys]
    """Per unit."""

    def first_features(self, offset: int) -> dict[str, Keys]:
        """Return, per unit, its evidence on the token that has it `offset` places away."""
        names = (self.traits, _NEAR, _FAR)[abs(offset)]
        return {name: mix(f"{name}{offset}", self.traits[name]) for name in names}


_NEAR = ("word", "suffix2", "suffix3", "shape", "paradigm", "hint0")
_FAR = ("word", "suffix2", "shape", "paradigm")


def lay_out(looks: Sequence[str], ids: Ints, sentences: Ints, lexicon: Table) -> Layout:
    """Describe tokens, given as numbers of `looks`, in sentences that are not empty."""
    joined = "\n".join([*looks, ""])
    for mark, plain in _QUOTES.items():
        joined = joined.replace(mark, plain)
    lowered = joined.lower().encode(errors="replace")
    words = lowered.split(b"\n")
    shapes = _shapes(joined)

    keys = ids * len(_STATES) + _states(looks, ids, sentences)
    used = np.zeros(len(words) * len(_STATES), bool)
    used[keys] = used[-1] = True
    form, state = np.divmod(np.flatnonzero(used), len(_STATES))
    unit = (np.cumsum(used, dtype=np.int32) - 1)[keys]

    sentence = np.repeat(np.arange(1, len(sentences), dtype=np.int32), np.diff(sentences))
    places = np.arange(len(ids), dtype=np.int32) + REACH * sentence
    row = np.full(len(ids) + REACH * len(sentences), len(form) - 1, np.int32)
    row[places] = unit

    word, part = hashes(words), hashes(_LAST_PART.findall(lowered))
    paradigm, *hints = lexicon.get(part).T
    traits = {"word": word, "part": part, "paradigm": mix("", paradigm, part == word)}
    traits |= {f"hint{number}": hint for number, hint in enumerate(hints)}
    traits |= {f"suffix{n}": hashes([w[-n:] for w in words]) for n in (1, 2, 3, 4)}
    traits |= {f"prefix{n}": hashes([w[:n] for w in words]) for n in (2, 4)}
    traits = {name: values[form] for name, values in traits.items()}
    caseless = hashes([shape.replace(b"X", b"x").replace(b"xx", b"x") for shape in shapes])
    shape = mix("", np.where(state == _CASELESS, caseless[form], hashes(shapes)[form]), state)
    traits["shape"] = shape
    for name in ("word", "paradigm", "suffix2"):
        traits[f"shaped {name}"] = mix("", shape, traits[name])
    traits["inflection"] = mix("", traits["paradigm"], traits["suffix2"])
    return Layout(row, places, sentences, traits)


def _shapes(lines: str) -> list[bytes]:
    """Return the shape of each line: "IL-2" gives "X-9", and "Cell" gives "Xx"."""
    for accented in "ÁÉÍÓÚÑ":
        lines = lines.replace(accented, "X")
    marks = np.frombuffer(lines.encode(errors="replace").translate(_SHAPES), np.uint8)
    changes = (np.diff(marks, prepend=np.uint8(0)) != 0) | (marks == ord("\n"))
    return bytes(marks[changes]).split(b"\n")


def _states(looks: Sequence[str], ids: Ints, sentences: Ints) -> Ints:
    """Return how much each token's capitals mean: little at the start, in titles or shouting."""

    def per_sentence(test: Iterable[bool]) -> Ints:
        found = np.fromiter(test, bool, len(looks))[ids]
        return np.add.reduceat(found, sentences[:-1], dtype=np.int32)

    with_capitals = per_sentence(look != look.lower() for look in looks)
    with_small = per_sentence(look != look.upper() for look in looks)
    long_small = per_sentence(len(look) >= _TITLE_WORD and look.islower() for look in looks)
    kinds = np.select(
        [(with_capitals == 0) | (with_small == 0), (long_small == 0) & (with_capitals > 1)],
        [_CASELESS, _TITLE],
        _MIDDLE,
    )
    states = np.repeat(kinds.astype(np.int8), np.diff(sentences))
    states[sentences[:-1][kinds == _MIDDLE]] = _FIRST
    return states


def second_features(
    layout: Layout, tags: Ints, is_verb: Mask, tokens: Ints, rivals: Ints
) -> list[Keys]:
    """Return evidence on some tokens, given all first-pass tags and these tokens' runners-up."""
    places = layout.places[tokens]
    tag_row = np.full(len(layout.row), len(is_verb), np.uint8)
    tag_row[layout.places] = tags
    tag = {offset: tag_row[places + offset] for offset in OFFSETS}
    unit = {offset: layout.row[places + offset] for offset in OFFSETS}
    word = {offset: layout.traits["word"][units] for offset, units in unit.items()}
    paradigm, shape = layout.traits["paradigm"][unit[0]], layout.traits["shape"]
    choice = mix("", np.minimum(tag[0], rivals), np.maximum(tag[0], rivals))

    # The nearest verb on each side, or the edge of the sentence if that comes first.
    marks = np.flatnonzero(np.append(is_verb, [True])[tag_row])
    before = marks[np.searchsorted(marks, places) - 1]
    after = marks[np.searchsorted(marks, places, side="right")]
    verb = layout.traits["word"][layout.row[before]]
    templates = (
        (tag[-2], tag[-1]),
        (tag[-1], tag[1]),
        (tag[1], tag[2]),
        (choice, tag[-1]),
        (choice, tag[1]),
        (choice, tag[-1], tag[1]),
        (choice, tag[-2], tag[-1]),
        (choice, tag[1], tag[2]),
        (choice, word[-1]),
        (choice, word[1]),
        (choice, verb),
        (choice, tag_row[before], tag_row[after]),
        (choice, tag_row[before], tag[-1]),
        (word[0], tag[-1]),
        (word[0], tag[1]),
        (word[0], tag[1], tag[2]),
        (word[0], tag_row[before], tag_row[after]),
        (word[-1], word[0]),
        (word[0], word[1]),
        (word[-2], word[-1]),
        (paradigm, tag[-1]),
        (paradigm, tag[1]),
        (shape[unit[-1]], shape[unit[0]], shape[unit[1]]),
    )
    return [mix(f"second{number}", *parts) for number, parts in enumerate(templates)]
