"""Markdown: CommonMark, GitHub's, MkDocs', MyST and MDX."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from markdown_it.token import Token

from epsilon.readers import sphinx
from epsilon.readers.file import File, Reason
from epsilon.readers.formats import ending
from epsilon.readers.limits import MAX_NESTING, too_deep
from epsilon.readers.markdown_inline import has_prose, inline_text
from epsilon.readers.markdown_rules import Dialect, parser
from epsilon.readers.prose import BREAK, Block, assemble, marked, unmarked
from epsilon.readers.typography import looks_like_code
from epsilon.text.document import Document, Mark

MAX_DIRECTIVES = 20
"""Within each other. Each is parsed again, and real ones stop at four or five."""

_MYST = re.compile(r"^ *+(?:(?:`{3,}+|:{3,}+)\{[\w:-]{3,}\}|\([\w:.-]+\)=$)", re.MULTILINE)
_SETTING = re.compile(r"""(?:[\w.$/-]+(?: [\w-]+)?|"[^"]+") *:(?: |$)|[-#\s{}\]]|$""")
_DIRECTIVE = re.compile(r"\s*\{([\w:-]+)\} *(.*)")
_OPTIONS = re.compile(r"---\n(?:.*+\n)*?---\n|(?: *:[\w-]+:.*+\n)*+")
_CONTAINER_TITLE = re.compile(r"[:/]+ *[\w-]+(?:\[(.+)\]| +(?:\| *)?([^{=]+))")
_HOLDS_MARKDOWN = re.compile(r" *<\w+(?=[^<>]*\smarkdown\b)[^<>]*>")
_NAMES_A_TAG = re.compile(r"<(?:script|style|pre|textarea)> +[^\W\d_]+ ")
_INDENTED = re.compile(r"^([^\s:].*\n) +(?=[^\s:])", re.MULTILINE)
_DROPPED = {
    "code_block": Reason.CODE,
    "esm": Reason.CODE,
    "jsx": Reason.TEMPLATES,
    "toml": Reason.METADATA,
    "shortcode": Reason.CODE,
    "liquid_comment": Reason.COMMENTS,
    "inclusion": Reason.TEMPLATES,
    "math_block": Reason.FORMULAS,
    "math_block_label": Reason.FORMULAS,
    "myst_line_comment": Reason.COMMENTS,
}
_MARKED = {"heading_open": Mark.HEADING, "dt_open": Mark.TERM}


def read(file: File) -> Document:
    source = file.text()
    body = source.lstrip("\n")
    dialect = Dialect(mdx=ending(file.name) == "mdx", myst=bool(_MYST.search(body)))
    tokens = parser(dialect).parse(body)
    # Docusaurus reads every page as MDX.
    if not dialect.mdx and any(token.type == "esm" for token in tokens):
        dialect = replace(dialect, mdx=True)
        tokens = parser(dialect).parse(body)
    blocks = _Part(file, dialect, len(source) - len(body)).blocks(tokens)
    return assemble(file.name, blocks, flowing=True)


class _Part:
    """The whole file, or the content of a directive."""

    def __init__(self, file: File, dialect: Dialect, lines_above: int, depth: int = 0) -> None:
        self._file, self._dialect, self._depth = file, dialect, depth
        self._lines_above = lines_above

    def blocks(self, tokens: Sequence[Token]) -> Iterator[Block]:
        line, opener = 1, ""
        for at, token in enumerate(tokens):
            if token.level >= MAX_NESTING - 1:
                raise too_deep()
            if token.map:
                line = self._lines_above + token.map[0] + 1
            if token.children and opener == "admonition_title_open":
                # Without a title of its own, it has its kind for one.
                if token.content in tokens[at - 2].info.partition('"')[2]:
                    yield line, inline_text(token.children, self._file).replace(BREAK, " ")
            elif token.children:
                yield from self._paragraph(line, token.children, opener)
            elif token.content:
                yield from self._verbatim(line, token)
            elif token.type in ("fence", "colon_fence"):
                yield from self._fence(line, token)
            opener = token.type

    def _paragraph(self, line: int, tokens: Sequence[Token], opener: str) -> Iterator[Block]:
        text = inline_text(tokens, self._file)
        if opener in _MARKED:
            yield line, marked(_MARKED[opener], text.replace(BREAK, " "))
        elif opener != "paragraph_open" or has_prose(tokens):
            for part in text.split(BREAK):
                yield line, part
                line += part.count("\n")
        else:
            self._file.drop(Reason.NAVIGATION, unmarked(text))

    def _verbatim(self, line: int, token: Token) -> Iterator[Block]:
        match token.type:
            case "html_block" if opening := _HOLDS_MARKDOWN.match(token.content):
                below = line + opening[0].count("\n")
                yield from self._inner(below, token.content[opening.end() :])
            case "html_block" if _NAMES_A_TAG.match(token.content) and "</" not in token.content:
                yield from self._inner(line, f"\\{token.content}")  # It would hide all the rest.
            case "html_block":
                from epsilon.readers.html import html_blocks

                yield from html_blocks(token.content, line, self._file)
            case "fence" | "colon_fence":
                yield from self._fence(line, token)
            case "front_matter" if all(map(_SETTING.match, token.content.split("\n"))):
                self._file.drop(Reason.METADATA, token.content)
            case "front_matter":  # Prose between two rules.
                yield from self._inner(line + 1, token.content)
            case "container" if title := _CONTAINER_TITLE.fullmatch(token.content):
                yield from self._inner(line, title[1] or title[2])
            case kind if kind in _DROPPED:
                self._file.drop(_DROPPED[kind], token.content)

    def _fence(self, line: int, token: Token) -> Iterator[Block]:
        directive = _DIRECTIVE.match(token.info)
        if directive is None:
            is_formula = token.info.strip() == "math"
            self._file.drop(Reason.FORMULAS if is_formula else Reason.CODE, token.content)
            return
        name = directive[1].lower()
        options = _OPTIONS.match(token.content)
        content = token.content[options.end() if options else 0 :]
        first = line + 1 + token.content.count("\n") - content.count("\n")
        title = sphinx.prose_of_argument(name, directive[2])
        if name == "eval-rst":
            from epsilon.readers.rst import rst_blocks

            yield from rst_blocks(content, first, self._file)
        elif name == "glossary":
            yield from self._inner(first, _INDENTED.sub(r"\1: ", content))
        elif name in sphinx.NOT_PROSE:
            self._file.drop(sphinx.NOT_PROSE[name], content)
        elif title is None and token.type == "fence" and _is_program(name, content):
            self._file.drop(Reason.CODE, content)
        else:
            yield from self._inner(line, title or "")
            yield from self._inner(first, content)

    def _inner(self, line: int, source: str) -> Iterator[Block]:
        if self._depth >= MAX_DIRECTIVES:
            raise too_deep(MAX_DIRECTIVES)
        # After a blank line, a rule cannot be taken for front matter.
        part = _Part(self._file, self._dialect, line - 2, self._depth + 1)
        return part.blocks(parser(self._dialect).parse(f"\n{source}"))


def _is_program(name: str, content: str) -> bool:
    """R Markdown and Quarto name a cell's language as MyST names a directive."""
    return name in ("r", "python", "julia", "bash", "sql") or looks_like_code(content)
