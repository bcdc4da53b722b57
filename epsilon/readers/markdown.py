"""Markdown: CommonMark, with the tables and templates that documentation sites add."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline, backtick
from markdown_it.token import Token

from epsilon.readers.decoding import clean, decode
from epsilon.readers.html import CODE_TAGS, html_blocks
from epsilon.readers.limits import MAX_NESTING, too_deep
from epsilon.readers.options import ReadOptions
from epsilon.readers.prose import CLOSE, OPEN, Block, assemble, code
from epsilon.text.document import Document

_FRONT_MATTER = re.compile(
    r"\A\s*+(---|\+\+\+) *\n(?=[\w#\[\"]).*?\n(?:\1|\.\.\.) *(?=\n|\Z)", re.S
)
_DISPLAY_MATH = re.compile(r"^\$\$[^$]++\$\$", re.MULTILINE)
_ADMONITION = re.compile(r"^(?:!!!|\?\?\?\+?|===) [\w\"].*+(?:\n(?: {4}.*+|\t.*+| *+$))*+", re.M)
_CONTAINER = re.compile(r"^(?: {0,3}:::.*|import .{1,200} from [\"'][^ \n]++)$", re.MULTILINE)
_FOOTNOTE = re.compile(r"^\[\^[^\]\s]{1,40}\]: *", re.MULTILINE)
_EXTENSIONS = re.compile(
    r"\{[{%][^{}\n]{0,200}\}\}?|\{[#.:][^{}\n]{1,100}\}|\[\^[^\]\s]{1,40}\]|\[![A-Z]{1,12}\]"
    r"|^\[[ xX]\] |^\[\[?_?TOC_?\]\]?$"
)
"""Template tags, attributes, footnote marks, alerts and tick boxes."""
_TAG = re.compile(r"<(/?)(\w+)")


def read(name: str, data: bytes, options: ReadOptions) -> Document:
    source = decode(data, options.encodings)
    for pattern in (_FRONT_MATTER, _DISPLAY_MATH, _CONTAINER):
        source = pattern.sub(lambda found: "\n" * found[0].count("\n"), source)
    source = _FOOTNOTE.sub("- ", _ADMONITION.sub(_dedent, source))
    return assemble(name, _blocks(_parser().parse(source)), flowing=True)


def _dedent(admonition: re.Match[str]) -> str:
    """CommonMark would take the indented prose under "!!! note" for code."""
    _, *lines = admonition[0].split("\n")
    return "".join("\n" + line.expandtabs(4)[4:] for line in lines)


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": MAX_NESTING})
    parser.inline.ruler.at("backticks", _code_span)
    return parser.enable(["table", "strikethrough"])


def _code_span(state: StateInline, silent: bool) -> bool:
    """Parse a code span as usual, but keep its line ends, which locations depend on."""
    start, before = state.pos, len(state.tokens)
    found = backtick(state, silent)
    if len(state.tokens) > before and "\n" in (span := state.src[start : state.pos]):
        state.tokens[-1].content = span.strip("`")
    return found


def _blocks(tokens: Sequence[Token]) -> Iterator[Block]:
    line = 1
    for opener, token in pairwise([Token("", "", 0), *tokens]):
        if token.level >= MAX_NESTING - 1:
            raise too_deep()
        if token.map:
            line = token.map[0] + 1
        if token.type == "html_block":
            yield from html_blocks(token.content, line)
        elif token.children and (opener.type == "heading_open" or _has_prose(token.children)):
            yield line, "".join(map(_inline, token.children))


def _has_prose(tokens: Sequence[Token]) -> bool:
    """As in HTML, a block of nothing but links is a menu or a table of contents."""
    in_link = False
    for token in tokens:
        if token.type in ("link_open", "link_close"):
            in_link = token.nesting > 0
        elif not in_link and token.type != "image" and any(map(str.isalpha, token.content)):
            return True
    return False


def _inline(token: Token) -> str:
    match token.type:
        case "text":
            return _EXTENSIONS.sub("", clean(token.content.replace("\n", " ")))
        case "code_inline":
            return code(token.content)
        case "softbreak" | "hardbreak":
            return "\n"
        case "link_open" | "link_close" if token.markup == "autolink":
            return OPEN if token.nesting > 0 else CLOSE
        case "html_inline" if tag := _TAG.match(token.content):
            if tag[2].lower() in CODE_TAGS:
                return CLOSE if tag[1] else OPEN
            if tag[2].lower() in ("br", "li", "p"):
                return " "
    return "\n" * token.content.count("\n")
