"""The text of one Markdown paragraph, heading or cell."""

import re
from collections.abc import Sequence

from markdown_it.token import Token

from epsilon.readers import html_tags, sphinx
from epsilon.readers.decoding import clean
from epsilon.readers.file import File, Reason
from epsilon.readers.prose import BREAK, CLOSE, MARKS, OPEN, code, unmarked
from epsilon.readers.typography import before_raised
from epsilon.text.document import Mark

_SIGNS = {
    "softbreak": "\n",
    "hardbreak": "\n",
    **dict(zip(("strong_open", "strong_close"), MARKS[Mark.BOLD], strict=True)),
    **dict(zip(("em_open", "em_close"), MARKS[Mark.ITALIC], strict=True)),
}
_OPENING_MARK = re.compile(r"\[![A-Za-z]{1,12}\]|\[[ xX]\] |\[\[?_?TOC_?\]\]?$")
"""An alert, a tick box or the place for the contents."""
_TAG = re.compile(r"<(/?)([\w.:-]*)")
_PLACEHOLDER = re.compile(r"<[\w .:-]+>")
"""Such as <your key>."""
_SHOWN_TEXT = re.compile(r'\{\{[<%] *\w*(?:tooltip|term|abbr)\w* .*?\btext="([^"]+)"')
_WORDS = re.compile(r" [^\W\d_]{2,} ")
_SENTENCE = re.compile(r"\w \w.*[^\W\d_]{2}[.!?]$|。$")


def has_prose(tokens: Sequence[Token]) -> bool:
    """As in HTML, a block of nothing but links is a menu or a table of contents."""
    in_link = False
    for token in tokens:
        if token.type in ("link_open", "link_close"):
            in_link = token.nesting > 0
        elif in_link:
            if _SENTENCE.search(token.content[-200:]):
                return True
        elif token.type != "image" and any(map(str.isalpha, token.content)):
            return True
    return all(token.type != "link_open" for token in tokens)


def inline_text(tokens: Sequence[Token], file: File) -> str:
    parts: list[str] = []
    closed = {_tag(t.content)[1] for t in tokens if t.type == "html_inline" and t.content[1] == "/"}
    opened: dict[str, int] = {}
    for at, token in enumerate(tokens):
        if token.type == "html_inline":
            _element(token.content, parts, opened, closed, file)
        elif token.type == "code_inline" and at and tokens[at - 1].type == "role":
            parts.append(sphinx.role_text(tokens[at - 1].content[1:-1], token.content))
        else:
            parts.append(_SIGNS.get(token.type) or _text(token, file))
    text = "".join(parts)
    mark = _OPENING_MARK.match(text)
    return text[mark.end() :] if mark else text


def _text(token: Token, file: File) -> str:
    content = token.content
    match token.type:
        case "text":
            return content if content.isprintable() else clean(content.replace("\n", " "))
        case "code_inline":
            return code(content)
        case "math_inline" if content[-1] in "/:" or _WORDS.search(content):
            return f"${content}$"  # Two prices, or two of a shell's variables.
        case "math_inline" | "math_inline_double":
            return code(content)
        case "link_open" | "link_close" if token.markup == "autolink":
            return OPEN if token.nesting > 0 else CLOSE
        case "template" if shown := _SHOWN_TEXT.match(content):
            return shown[1] + "\n" * content.count("\n")
        case "template":
            file.drop(Reason.TEMPLATES, content)
            return " " + "\n" * content.count("\n")
        case "abbreviation":
            return f"{content[2:-2]}:"
        case "image":
            file.drop(Reason.PICTURES, content)
    return "\n" * content.count("\n")


def _tag(source: str) -> tuple[bool, str]:
    """Return whether a tag closes its element, and its name."""
    found = _TAG.match(source)
    return (bool(found[1]), found[2].lower()) if found else (False, "")


def _element(
    source: str, parts: list[str], opened: dict[str, int], closed: set[str], file: File
) -> None:
    """Write a tag. Only an element that ends in its own paragraph can take words with it."""
    closes, name = _tag(source)
    if not name:
        file.drop(Reason.COMMENTS, source.strip("<!->"))
    elif closes and name in opened:
        start = opened.pop(name)
        inner = "".join(parts[start:])
        if name == "sup":
            before = unmarked("".join(parts[max(start - 3, 0) : start]))
            parts.insert(start, before_raised(before, inner))
        elif name in html_tags.NOT_PROSE or name in html_tags.NEVER_SHOWN:
            file.drop(html_tags.NOT_PROSE.get(name, Reason.HIDDEN), unmarked(inner))
            parts[start:] = ["\n" * inner.count("\n")]
    elif name in closed:
        opened[name] = len(parts)
    elif name not in html_tags.SHOWN and _PLACEHOLDER.fullmatch(source):
        parts.append(code(source))
    if name in html_tags.BLOCKS or name == "br":
        parts.append(" " if name == "br" else BREAK)
    if name in html_tags.INLINE_SIGNS:
        parts.append(html_tags.INLINE_SIGNS[name][closes])
    parts.append("\n" * source.count("\n"))
