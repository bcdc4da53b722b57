"""What a token looks like: the pattern that cuts text, and the tests for code and punctuation."""

import re
from collections.abc import Iterable

HYPHENS = "-\u2010\u2011\u00ad"

SPAN_START, SPAN_REST = "\ufdd0", "\ufdd1"
"""Unicode non-characters that stand in for inline code while text is cut."""

# Repeats are possessive, and bounded where failure would rescan them, so matching is linear.
_LETTER = r"[\w\u0300-\u036f]"
_PART = rf"{_LETTER}++"
_PATH = r"[\w*~$%+@-]++(?:\.[\w*]++)*+"
_STARTS = r"(?<![\w)\]])"

_MARKUP = r":(?:[a-z]{1,12}+:){1,2}`|(?<!\w)[BCEFILSXZ]<++"
"""Markup with letters in it: reStructuredText's roles and POD's formatting codes."""

_CODE = re.compile(
    r"""(?x)
    --?[^\W\d_].* | --\w.*                     # flags
    | [$%@\\][^\W\d].*                         # variables and escapes
    | (?:~|\.{1,2})?/\.?\w.* | \.[^\W\d].*        # paths and dot files
    | (?=.*[^\W_]) (?:
        .*(?:_|::|://|->|\w@\w|\w=|\\|\s).*    # identifiers, addresses and assignments
        | [\w.+-]++(?:\((?:\d[a-z]*+)?\)|\[\w*+\])   # ls(1), read(), argv[0]
        | (?!Ph\.D).*(?:[^\W\d]\w\.[^\W\d]|\w\.[^\W\d]\w).*   # os.path and main.c, but not U.S.
        | (?=.*[a-z]{2})[^/]*+/[^/]*+/.*       # relative paths
    )"""
)
_SYMBOL = re.compile(rf"[\W_]++|{_MARKUP}")
_ADDRESS = re.compile(r"[a-z]+://|www\.|mailto:|[\w.+-]++@[\w-]++\.\w|[\w.-]+\.(?:com|org|net)$")
_PLAIN = re.compile(
    rf"[^\W_](?:[^\W_]|[\u0300-\u036f{re.escape(HYPHENS)}'’.,&+#%°])*+|[A-Z\d]++(?:/[A-Z\d]++)++"
)


def is_code(form: str) -> bool:
    """Return whether a form can only be code, whatever stands around it."""
    return not form.isalnum() and _CODE.fullmatch(form) is not None


def is_symbol(form: str) -> bool:
    """Return whether a form has neither letter nor digit, or is markup."""
    return not form.isalnum() and _SYMBOL.fullmatch(form) is not None


def is_address(form: str) -> bool:
    """Return whether a piece of code is a web or mail address."""
    return _ADDRESS.match(form) is not None


def is_plain(form: str) -> bool:
    """Return whether a form is an ordinary word, such as "IL-2", "C++" or "TCP/IP"."""
    return form.isalnum() or (_PLAIN.fullmatch(form) is not None and not is_code(form))


def token_pattern(abbreviations: Iterable[str], clitics: str = "(?!)") -> str:
    """Return a pattern whose matches cover every character of a text but its spaces.

    Abbreviations keep their full stop. Clitics, given as a pattern, come off their word.
    """
    hyphen = f"[{re.escape(HYPHENS)}]"
    clitic = rf"(?i:{clitics})(?!\w)"
    return rf"""(?x)
    [^\W_]++(?=[,;)]?[ ]) | [,;()\[\]"{{}}] | \.(?=[ ])  # most tokens, found early for speed
    | {SPAN_START}{SPAN_REST}*+
    | {_MARKUP}
    | [a-z-]{{1,20}}+::(?=[ ])
    | (?:[a-z]{{2,8}}://|www\.|mailto:)(?:[.,;:!?']{{0,4}}+[\w/\#%&=+~@$*-])++
    | (?=\w{{1,6}}\.)(?:(?:[^\W\d_]\.){{2,6}}|(?i:{"|".join(abbreviations)})\.)(?!\w)
    | (?<=\w){clitic}
    | [^\W\d_]{{1,8}}?(?={clitic})
    | (?<![/.])[^\W\d_][a-z]++(?=/[^\W\d_][a-z]++(?![\w/(-]|\.\w))    # input/output is two words
    | {_STARTS}(?<!-)--?[^\W_][\w-]*+(?:[.,]\d++)*+(?:=[\w/-]++(?:[.,:][\w/-]++)*+)?
    | {_STARTS}(?<![<*/])(?:~|\.\.?)?(?:/\.?(?=\w){_PATH})++/?
    | (?:{_STARTS}(?:[$%@\\]|(?<!\.)\.)(?=[^\W\d]))?
      (?=_{{0,4}}+[^\W_]){_PART}
      (?:
        (?: {hyphen} | [.@&] | :: | ->
          | (?<=\d)[,:](?=\d)
          | (?!{clitic})['’]
          | /\.?
          | (?:\([\w+-]{{1,6}}\)|\+){hyphen}
        ){_PART}
      )*+
      (?: \((?:\d[a-z]{{0,5}}|\d?[+-])?\) | \[[^\W\d]?0?\] | \+\+?(?!\w) | (?<=\b[CF])\#
        | {hyphen}(?=[ ,])
      )?
    | (?:_++|[-=~*`:.\#^+<>|/\\!?'])(?:(?<=_)|{_repeats()})
    | \S
    """


def _repeats() -> str:
    """Match the rest of a run of the character just read: "====", "``", "::"."""
    return "|".join(rf"(?<={mark}){mark}++" for mark in map(re.escape, "-=~*`:.#^+<>|/\\!?'"))
