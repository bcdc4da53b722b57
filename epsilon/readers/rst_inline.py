"""reStructuredText's inline markup."""

import re
from collections.abc import Mapping
from functools import partial

from epsilon.readers.prose import BREAK, CLOSE, OPEN, code, marked
from epsilon.readers.sphinx import role_text, split_target
from epsilon.text.document import Mark

MAX_SUBSTITUTION = 200
"""A name or a short phrase. A longer one, used often, would multiply the text."""

# Each branch starts with a literal, which lets the engine skip ahead, and ends at its own mark or
# a bound, which keeps the time linear.
_INLINE = re.compile(
    rf"""
      ``(?P<literal>(?:[^`{BREAK}]|`(?!`)){{1,400}}+`?)``(?!`)
    | ``(?P<short>[^`{BREAK}]++)``
    | :(?P<role>[a-zA-Z][\w:+.-]{{0,40}}):`(?P<content>[^`{BREAK}]++)`
    | `(?<![\w`]`)(?P<quoted>[^`\s{BREAK}][^`{BREAK}]*+)`
        (?:(?P<link>__?)|:(?P<suffix>[a-zA-Z][\w:+.-]{{0,40}}):)?
    | \*(?<![\w*]\*)(?P<double>\*)?
        (?P<emphasis>[^*\s{BREAK}](?:[^*\\{BREAK}]|\\[^{BREAK}])*+)(?<!\s)\*(?(double)\*)(?!\w)
    | \|(?<![\w|]\|)(?P<substitution>[\w-][\w -]{{0,40}}+)(?<!\ )\|_{{0,2}}(?!\w)
    | \[(?:\#[\w-]{{0,40}}|\*|[\w.-]{{1,40}})\]_(?!\w)
    | _(?<=[^\W_]_)(?![^\s.,;:)])(?P<reference>)
    | \\(?P<escaped>[^{BREAK}])
    """,
    re.VERBOSE,
)
_WORD_BEFORE = re.compile(r"(?:^|[^\w])[^\W_]+$")


def strip_inline(text: str, substitutions: Mapping[str, str]) -> str:
    return _INLINE.sub(partial(_replace, substitutions), text)


def _replace(substitutions: Mapping[str, str], found: re.Match[str]) -> str:
    match found.lastgroup:
        case "literal" | "short" as group:
            return OPEN + found[group] + CLOSE
        case "content":
            return role_text(found["role"], found["content"])
        case "suffix":
            return role_text(found["suffix"], found["quoted"])
        case "substitution":
            # One that this file does not define stands as its name, as one token.
            name = found["substitution"]
            return strip_inline(substitutions.get(name, code(name))[:MAX_SUBSTITUTION], {})
        case "emphasis":
            mark = Mark.BOLD if found["double"] else Mark.ITALIC
            return marked(mark, strip_inline(found["emphasis"], substitutions))
        case "quoted":
            return code(found["quoted"])
        case "link":
            title, rest = split_target(found["quoted"])
            return title + rest
        case "escaped":
            return found["escaped"].strip(" ")
        case "reference":
            # "Python_" is a link, but "PM_SUSPEND_" is a prefix.
            before = found.string[max(found.start() - 40, 0) : found.start()]
            return "" if _WORD_BEFORE.search(before) else "_"
    return ""
