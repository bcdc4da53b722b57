"""A Markdown parser with the syntax that documentation sites add, where no plugin has it."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline, backtick, image, link
from mdit_py_plugins.admon import admon_plugin
from mdit_py_plugins.colon_fence import colon_fence_plugin
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin
from mdit_py_plugins.myst_blocks import myst_block_plugin

from epsilon.readers.limits import MAX_NESTING

BlockRule = Callable[[StateBlock, int, int, bool], bool]
InlineRule = Callable[[StateInline, bool], bool]

BRACE_DEPTH = 8
TAB_INDENT = 4
_BRACES = r"\{(?:[^{}]++|" * BRACE_DEPTH + "(?!)" + r")*+\}" * BRACE_DEPTH
_JSX = rf"""</?(?:[A-Za-z][\w.:-]*+(?:[\s/](?:[^<>{{"']++|"[^"]*+"|'[^']*+'|{_BRACES})*+)?)?>"""
_COMMENT = r"<!--(?:[^-<]++|-(?!->)|<(?!!--))*+-->"
_TEMPLATE = r"\{\{(?:[^{}]){0,400}+\}\}|\{%[^{}]{0,400}\}|\$\{[^{}\n]{1,100}\}|<%[^<>]{0,400}%>"
_ATTRIBUTES = r"\{ ?(?:[#.:][\w .:#=\"'%-]{1,100}|[\w-]{1,30}=[^{}\n]{1,100})\}"
_SITE_BLOCKS = {
    "shortcode": r"\{(?:%-?|\{[<%]) *(highlight|mermaid|katex|code)\b[^{}]*+\}\}?"
    r"(?:[^{]++|\{(?![{%][<%-]? *(?:/|end)?\1\b))*+\{[{%][<%-]? *(?:/|end)\1\b[^{}]*+\}\}?",
    "liquid_comment": r"\{%-? *comment[ -]*%\}(?:[^{]++|\{(?!%-? *(?:end)?comment))*+\{%-? *end.*+",
    "inclusion": r"-+8<-+ .*+",
}
"""Jekyll's, Hugo's and MkDocs', which hold no prose."""
_ICON = r"(?<!\w):(?:material|octicons|fontawesome|simple)-[\w-]{1,60}:"
_KEYS = r"(?<![\w+])\+\+[\w-]{1,20}(?:\+[\w-]{1,20}){0,4}\+\+"
_TEMPLATED_TARGET = re.compile(rf"(?<=\]\()(?:[^\s(){{]{{0,200}}+(?:{_TEMPLATE}))++")
_INTERRUPTS = ["paragraph", "reference", "blockquote", "list"]


@dataclass(frozen=True)
class Dialect:
    mdx: bool = False
    """Tags and braces are JavaScript, and indented text is not code."""
    myst: bool = False
    """A line that starts with a per cent sign is a comment."""


@cache
def parser(dialect: Dialect) -> MarkdownIt:
    md = MarkdownIt("commonmark", {"maxNesting": MAX_NESTING}).enable(["table", "strikethrough"])
    md.use(front_matter_plugin).use(admon_plugin).use(deflist_plugin).use(colon_fence_plugin)
    md.use(footnote_plugin, inline=False, move_to_end=False, always_match_refs=True)
    md.use(
        dollarmath_plugin,
        allow_space=False,
        allow_digits=False,
        allow_blank_lines=False,
        double_inline=True,
    )
    if dialect.myst:
        md.use(myst_block_plugin)
    blocks, inlines = md.block.ruler, md.inline.ruler
    blocks.before("table", "toml", _lines("toml", r"\A\+\+\+ *\n(?:.*+\n)*?\+\+\+"))
    blocks.before("table", "tab", _tab, {"alt": _INTERRUPTS})
    for kind, pattern in _SITE_BLOCKS.items():
        blocks.before("table", kind, _lines(kind, pattern), {"alt": _INTERRUPTS})
    # Only MyST's {directives} need to know where they end.
    fence = _lines("container", r"(?::{3,}+|/{3,}+(?= *\w* *(?:\||\n|\Z)))(?! *\{[\w:-]+\}).*+")
    blocks.before("table", "container", fence, {"alt": _INTERRUPTS})
    if dialect.mdx:
        md.disable(["code", "html_block", "html_inline"])
        blocks.before("table", "esm", _lines("esm", r"(?m:^)(?:im|ex)port[ {].*+(?:\n.*\S.*+)*+"))
        tags = _lines("jsx", f"(?:(?:{_JSX}|{_BRACES}|{_COMMENT}) *+)++")
        blocks.before("table", "jsx", tags)
        inlines.before("autolink", "jsx", _span("html_inline", f"{_JSX}|{_COMMENT}"))
        inlines.push("expression", _span("template", _BRACES))
    else:
        blocks.before("table", "esm", _lines("esm", r"""import [^;'"]{1,200} from ["'][^ \n]++"""))
    inlines.before("escape", "template", _span("template", f"{_TEMPLATE}|{_ATTRIBUTES}|{_ICON}"))
    inlines.before("escape", "keys", _span("code_inline", _KEYS))
    inlines.before("escape", "abbreviation", _span("abbreviation", r"(?m:^)\*\[[^\]]{1,40}\]:"))
    md.core.ruler.before("inline", "targets", _close_up_targets)
    inlines.before("escape", "role", _span("role", r"\{[\w:+-]{1,40}\}(?=`)"))
    for name, rule in (("link", link), ("image", image)):
        inlines.at(name, _keeping_lines(rule))
    inlines.at("backticks", _code_span)
    return md


def _close_up_targets(state: StateCore) -> None:
    """Let a link be parsed as one although its target is a template, with spaces in it."""
    for token in state.tokens:
        if token.type == "inline" and "](" in token.content and "{" in token.content:
            token.content = _TEMPLATED_TARGET.sub(
                lambda found: "\n" * found[0].count("\n") + "_", token.content
            )


def _lines(kind: str, pattern: str) -> BlockRule:
    """Make a rule for whole lines that a pattern matches."""
    match = re.compile(f"(?:{pattern}) *+(?=\n|\\Z)").match

    def rule(state: StateBlock, line: int, end: int, silent: bool) -> bool:
        found = match(state.src, state.bMarks[line] + state.tShift[line])
        if not found or state.is_code_block(line):
            return False
        after = line + found[0].count("\n") + 1
        if after <= end and not silent:
            token = state.push(kind, "", 0)
            token.content, token.map, state.line = found[0], [line, after], after
        return after <= end

    return rule


def _tab(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Parse MkDocs' `=== "Title"`, whose indented content CommonMark would take for code."""
    start = state.bMarks[line] + state.tShift[line]
    if state.is_code_block(line) or not state.src.startswith(('=== "', '===+ "', '===! "'), start):
        return False
    if not silent:
        state.push("tab_open", "", 1)
        outer, state.blkIndent = state.blkIndent, state.sCount[line] + TAB_INDENT
        state.line = line + 1
        state.md.block.tokenize(state, line + 1, end)
        state.blkIndent = outer
        state.push("tab_close", "", -1)
    return True


def _span(kind: str, pattern: str) -> InlineRule:
    match = re.compile(pattern).match

    def rule(state: StateInline, silent: bool) -> bool:
        if found := match(state.src, state.pos, state.posMax):
            if not silent:
                state.push(kind, "", 0).content = found[0]
            state.pos = found.end()
        return found is not None

    return rule


def _code_span(state: StateInline, silent: bool) -> bool:
    """Parse a code span as usual, but keep its line ends, which locations depend on."""
    start, before = state.pos, len(state.tokens)
    found = backtick(state, silent)
    if len(state.tokens) > before and "\n" in (span := state.src[start : state.pos]):
        state.tokens[-1].content = span.strip("`")
    return found


def _keeping_lines(parse: InlineRule) -> InlineRule:
    """Make up for the line ends in a link's target."""

    def rule(state: StateInline, silent: bool) -> bool:
        start = state.pos
        found = parse(state, silent)
        if found and not silent:
            for _ in range(state.src[start : state.pos].rpartition("]")[2].count("\n")):
                state.push("softbreak", "", 0)
        return found

    return rule
