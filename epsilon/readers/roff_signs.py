"""The characters that roff calls by name."""

import unicodedata
from contextlib import suppress

_NAMES = (
    "aq dq lq rq oq cq em en hy mi bu co rg tm de mu di +- <= >= != -> <- ga aa ha ti rs sl ba or"
    " ul pl eq ss mc sc lB rB lC rC la ra at sh Do Eu eu Po Fo Fc fo fc Bq bq r? r! ae AE oe OE /o"
    " /O /l /L -D Sd TP Tp .i 12 14 34 S1 S2 S3 ct Ye ps dg dd fm sd if sr ap ~~ ~= == <> lA rA ua"
    " da ** pc md no mo pd is ts br bv ru a~ a^ a- ci sq OK %0"
)
_CHARACTERS = (
    "'\"“”‘’—–--•©®™°×÷±≤≥≠→←`´^~\\/||_+=ßµ§[]{}<>@#$€€£«»‹›„‚¿¡æÆœŒø"
    "ØłŁÐðÞþı½¼¾¹²³¢¥¶†‡′″∞√∼≈≈≡↔⇐⇒↑↓*·⋅¬∈∂∫ς||_~^¯○□✓‰"
)
_GREEK = dict(zip("abgdezyhiklmncoprstufxqw", "αβγδεζηθικλμνξοπρστυφχψω", strict=True))
_SIGNS = (
    dict(zip(_NAMES.split(), _CHARACTERS, strict=True))
    | {f"*{name}": letter for name, letter in _GREEK.items()}
    | {f"*{name.upper()}": letter.upper() for name, letter in _GREEK.items()}
    | {"fi": "fi", "fl": "fl", "ff": "ff", "Fi": "ffi", "Fl": "ffl", "IJ": "IJ", "ij": "ij"}
)
_ACCENTS = dict(zip("'`^~:,ov", "\u0301\u0300\u0302\u0303\u0308\u0327\u030a\u030c", strict=True))


def sign(name: str) -> str:
    """Return the character with a name, or nothing if there is none.

    >>> [sign(name) for name in ("*a", "'e", "char233", "u00E9")]
    ['α', 'é', 'é', 'é']
    """
    if name in _SIGNS:
        return _SIGNS[name]
    if len(name) == 2 and name[0] in _ACCENTS:
        return unicodedata.normalize("NFC", name[1] + _ACCENTS[name[0]])
    text = ""
    with suppress(ValueError, OverflowError):
        if name.startswith("u"):
            text = "".join(chr(int(point, 16)) for point in name[1:].split("_"))
        elif name.startswith("char"):
            text = chr(int(name[4:]))
    return text if text.isprintable() else " "
