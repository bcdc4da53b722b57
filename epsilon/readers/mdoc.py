"""The inline macros of BSD's manual pages, which call each other along a line."""

import re

from epsilon.readers.prose import code

_CODE = re.compile("Fl|Cm|Ic|Li|Pa|Ev|Dv|Er|Va|Vt|Fa|Ft|Fn|Fo|Fd|Xr|Nm|In|Cd|Ad|Lk|Mt")
_TEXT = re.compile("Ar|Em|Sy|No|Tn|Sx|An|Ms|It|Nd|Ta|Xo|Xc|St|Lb")
_SYSTEMS = {"Ux": "UNIX", "Bx": "BSD", "Ox": "OpenBSD", "Nx": "NetBSD", "Fx": "FreeBSD"}
_SYSTEMS |= {"Dx": "DragonFly", "At": "AT&T UNIX"}
_PAIRS = {"D": "“”", "Q": '""', "S": "‘’", "P": "()", "B": "[]", "A": "<>", "Br": "{}", "O": "[]"}
_AROUND_LINE = {f"{name}q": pair for name, pair in _PAIRS.items()} | {"Op": "[]", "Ql": "‘’"}
_OPENERS = {f"{name}o": pair[0] for name, pair in _PAIRS.items()} | {"(": "(", "[": "["}
_CLOSERS = {f"{name}c": pair[1] for name, pair in _PAIRS.items()} | {c: c for c in ".,;:?!)]"}


def is_macro(word: str) -> bool:
    if len(word) not in (2, 3):
        return False
    tables = (_SYSTEMS, _AROUND_LINE, _OPENERS, _CLOSERS, ("Ns", "Ap", "Pf"))
    return bool(_CODE.fullmatch(word) or _TEXT.fullmatch(word)) or any(word in t for t in tables)


def render(words: list[str], page_name: str) -> str:
    """Return the text of a line of macros and their arguments."""
    end = len(words)
    while end and len(words[end - 1]) == 1 and words[end - 1] in _CLOSERS:
        end -= 1
    parts: list[str] = []
    closers: list[str] = []
    macro, space = "", ""
    for at, word in enumerate(words[:end]):
        following = words[at + 1] if at + 1 < end else "."
        has_argument = not is_macro(following) and following not in _CLOSERS
        if word in _AROUND_LINE:
            parts.append(space + _AROUND_LINE[word][0])
            closers.append(_AROUND_LINE[word][1])
            macro, space = "Li" if word == "Ql" else "", ""
        elif word in _OPENERS:
            parts.append(space + _OPENERS[word])
            space = ""
        elif word in _CLOSERS:
            parts.append(_CLOSERS[word])
            space = " "
        elif word in ("Ns", "Ap"):
            parts.append("'" * (word == "Ap"))
            macro, space = "", ""
        elif is_macro(word) and word not in _SYSTEMS:
            macro = word
            if word == "Nm" and not has_argument:
                parts.append(space + code(page_name))
                space = " "
        elif macro != "St" and not (macro == "Xr" and word[:1].isdigit()):
            text = "-" + word if macro == "Fl" else _SYSTEMS.get(word, word)
            parts.append(space + (code(text) if _CODE.fullmatch(macro) else text))
            space = "" if macro == "Pf" else " "
    return "".join(parts + closers[::-1] + words[end:])
