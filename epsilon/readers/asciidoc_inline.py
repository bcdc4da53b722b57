"""AsciiDoc's inline markup."""

import html
import re
from collections.abc import Mapping
from functools import partial

from epsilon.readers.decoding import clean
from epsilon.readers.prose import BREAK, code, marked
from epsilon.readers.typography import before_raised
from epsilon.text.document import Mark

MAX_ATTRIBUTE = 200
"""A name or a short phrase. A longer one, used often, would multiply the text."""

_BUILT_IN = dict.fromkeys(("empty", "blank", "zwsp", "wj"), "") | {
    "sp": " ", "nbsp": " ", "apos": "'", "quot": '"', "plus": "+", "amp": "&", "lt": "<", "gt": ">",
    "startsb": "[", "endsb": "]", "vbar": "|", "caret": "^", "asterisk": "*", "tilde": "~",
    "backslash": "\\", "backtick": "`", "deg": "°", "cpp": "C++", "two-colons": "::",
}  # fmt: skip
_QUOTES = {"*": Mark.BOLD, "_": Mark.ITALIC}
_UNSEEN_MACROS = frozenset({"image", "icon", "anchor", "indexterm", "footnoteref"})
_CODE_MACROS = frozenset({"kbd", "stem", "latexmath", "asciimath"})

# Each branch ends at its own mark or a bound, which keeps the time linear.
_INLINE = re.compile(
    rf"""
      \\(?P<escaped>[*_`\#+^~{{\[<|']|\(\()
    | \(\(\((?P<index>[^{BREAK}]{{1,300}}?)\)\)\)
    | \(\((?!\()(?P<shown>[^(){BREAK}]{{1,300}}+)\)\)
    | \[\[\[?(?P<anchor>[\w:.-]++(?:,[^\]{BREAK}]{{0,200}}+)?)\]\]\]?
    | <<(?P<label>[^<>,{BREAK}]{{1,200}}+)(?:,(?P<title>[^>{BREAK}]{{0,400}}+))?>>
    | (?:(?<![a-z])(?P<macro>[a-z][a-z0-9]{{1,15}}+)|(?P<noted>footnote)):(?!:)
        (?P<target>[^\s\[{BREAK}]{{0,400}}+)\[(?P<text>[^\]{BREAK}]{{0,2000}}+)\]
    | (?P<quote>["'])`(?P<quoted>[^{BREAK}]{{1,400}}?)`(?P=quote)
    | (?:\[[\w.\#\ -]{{1,40}}\])?(?:
        (?P<double>\*\*|__|``|\#\#|(?<![Cg])\+\+\+?)(?P<tight>[^{BREAK}]{{1,400}}?)(?P=double)
      | (?<![\w;:}}+])(?P<single>[*_`\#+])(?P<loose>\S[^{BREAK}]{{0,400}}?)(?<!\s)(?P=single)(?!\w)
      )
    | (?P<script>[\^~])(?P<small>[^\s^~{BREAK}]{{1,40}}+)(?P=script)
    | \{{(?P<attribute>[\w-]{{1,60}}+)\}}
    | (?P<entity>&\#?\w{{2,8}};)
    """,
    re.VERBOSE,
)


def strip_inline(text: str, attributes: Mapping[str, str]) -> str:
    return _INLINE.sub(partial(_replace, attributes), text)


def _replace(attributes: Mapping[str, str], found: re.Match[str]) -> str:
    text = _shown(attributes, found)
    return text + "\n" * (found[0].count("\n") - text.count("\n"))


def _shown(attributes: Mapping[str, str], found: re.Match[str]) -> str:
    inner = partial(strip_inline, attributes=attributes)
    match found.lastgroup:
        case "escaped" | "shown" as group:
            return found[group]
        case "title":
            return inner(found["title"].strip(' "'))
        case "label":
            return found["label"] if " " in found["label"] else code(found["label"])
        case "text":
            return _macro(found["macro"] or found["noted"], found["target"], inner(found["text"]))
        case "quoted":
            return f"“{inner(found['quoted'])}”"
        case "tight" | "loose" as group:
            sign = (found["double"] or found["single"])[0]
            if sign in "`+":
                return code(found[group].strip("+") or found[group])
            text = inner(found[group])
            return marked(_QUOTES[sign], text) if sign in _QUOTES else text
        case "small":
            before = found.string[max(found.start() - 8, 0) : found.start()]
            sign = before_raised(before, found["small"]) if found["script"] == "^" else ""
            return sign + found["small"]
        case "attribute":
            name = found["attribute"].lower()
            if name in attributes:
                return strip_inline(attributes[name][:MAX_ATTRIBUTE], {})
            return _BUILT_IN.get(name, code(found[0]))
        case "entity":
            return clean(html.unescape(found[0])).replace("\n", " ")
    return ""


def _macro(name: str, target: str, text: str) -> str:
    if name in _UNSEEN_MACROS:
        return ""
    if name in _CODE_MACROS:
        return code(text)
    if name == "footnote":
        return f" ({text})" if text else ""
    if name == "menu":
        return f"{target} > {text}"
    # A manual page is cited by its name, with its section for the text.
    if not text or (len(text) <= 2 and text[0].isdigit()):
        return code(target.lstrip("/"))
    return re.sub(r'^"|"?(?:, *\w+=.*|\^)?$', "", text)
