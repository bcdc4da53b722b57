"""HTML, without its navigation, scripts and code listings."""

import re
from typing import Any

from lxml import etree

from epsilon.readers.decoding import clean, decode
from epsilon.readers.limits import MAX_NESTING, too_deep
from epsilon.readers.options import ReadOptions
from epsilon.readers.prose import CLOSE, OPEN, Block, assemble
from epsilon.text.document import Document

CODE_TAGS = frozenset({"code", "tt", "kbd", "samp", "var"})
_INLINE = re.compile(
    "a|abbr|acronym|b|bd[io]|big|br|cite|data|dfn|em|font|i|img|ins|mark|nobr|q|ruby|rb|s|small"
    "|span|strong|su[bp]|time|u|wbr|o:p|code|tt|kbd|samp|var"
)
_NOT_PROSE = re.compile(
    "head|title|script|style|noscript|template|nav|footer|pre|xmp|svg|math|iframe|object|canvas"
    "|audio|video|button|select|textarea|dialog|del|r[tp]"
)
_FURNITURE = re.compile(
    r"(?<!\S)(?:nav|navbar|navigation|navheader|navfooter|nav-panel|menu|menubar|breadcrumbs?"
    r"|toc|toctree-wrapper|sphinxsidebar|(?:site-|page-)?footer|site-header|banner|contentinfo"
    r"|complementary|search|headerlink|skip-link|sr-only|visually-hidden|pagination|cookie-banner"
    r"|mw-editsection|footnote-reference|sig|math)(?!\S)",
    re.IGNORECASE,
)
"""Classes, identifiers and roles by which generators mark what is not the page's own prose."""
_SECTIONS = frozenset({"section", "article", "main", "body", "html"})
_MAY_BE_A_LINK = re.compile("h[1-6]|caption|figcaption")


def read(name: str, data: bytes, options: ReadOptions) -> Document:
    return assemble(name, html_blocks(decode(data, options.encodings)), flowing=True)


def html_blocks(source: str, first_line: int = 1) -> list[Block]:
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True, no_network=True, collect_ids=False)
    root = etree.fromstring(source.encode(), parser)
    if root is None:
        return []
    main = root.xpath("//main|//*[@role='main']")
    page = _Page()
    page.visit(main[0] if len(main) == 1 else root, 0)
    page.end_block()
    return [(line + first_line - 1, text) for line, text in page.blocks]


class _Page:
    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self._parts: list[str] = []
        self._line = 1
        """Where the parser's numbers stop, at 65,535, counting line ends carries on."""
        self._first_line = 1
        self._last_line = 1
        self._in_link = False
        self._in_code = False
        self._in_heading = False
        self._only_links = True

    def visit(self, element: Any, depth: int) -> None:
        if depth > MAX_NESTING:
            raise too_deep()
        tag = element.tag
        is_element = isinstance(tag, str)
        if is_element:
            self._line = max(self._line, element.sourceline or 0)
        is_block = is_element and not _INLINE.fullmatch(tag) and tag not in ("del", "rt", "rp")
        if is_block or (tag == "br" and _follows_break(element)):
            self.end_block()
        if not is_element or _is_left_out(element):
            self._line += "".join(element.itertext() if is_element else element.text or "").count(
                "\n"
            )
            return
        outer = self._in_link, self._in_code, self._in_heading
        opens_code = tag in CODE_TAGS and not self._in_code
        self._in_code |= opens_code
        self._in_link |= tag == "a" and element.get("href") is not None
        self._in_heading |= is_block and bool(_MAY_BE_A_LINK.fullmatch(tag))
        if opens_code or tag == "br":
            self._write(OPEN if opens_code else " ")
        self._text(element.text)
        for child in element:
            self.visit(child, depth + 1)
            self._text(child.tail)
        if opens_code:
            self._parts.append(CLOSE)
        if is_block:
            self.end_block()
        self._in_link, self._in_code, self._in_heading = outer

    def end_block(self) -> None:
        # A block of nothing but links is a menu or an index, whatever it is called.
        if not self._only_links:
            self.blocks.append((self._first_line, "".join(self._parts)))
        self._parts.clear()
        self._only_links = True

    def _text(self, text: str | None) -> None:
        if not text:
            return
        if self._only_links and (self._in_heading or not self._in_link):
            self._only_links = not any(map(str.isalpha, text))
        # Character references can bring back what decoding removed.
        self._write(text if text.isprintable() else clean(text))
        self._line += text.count("\n")

    def _write(self, text: str) -> None:
        if not self._parts:
            self._first_line = self._last_line = self._line
        elif self._line > self._last_line and (self._parts[-1][-1:].isspace() or text[:1] == " "):
            # Line ends inside tags and comments are made up for at the next gap between words.
            self._parts.append("\n" * (self._line - self._last_line))
            self._last_line = self._line
        self._parts.append(text)
        self._last_line += text.count("\n")


def _follows_break(element: Any) -> bool:
    previous = element.getprevious()
    return previous is not None and previous.tag == "br" and not (previous.tail or "").strip()


def _is_left_out(element: Any) -> bool:
    tag = element.tag
    if _NOT_PROSE.fullmatch(tag):
        return True
    if tag == "header" and next(element.iterancestors("article", "main", "section"), None) is None:
        return bool(element.find(".//h1") is None)
    if tag in _SECTIONS or not (attributes := element.attrib):
        return False
    get = attributes.get
    if "hidden" in attributes or "display:none" in get("style", "").replace(" ", ""):
        return True
    # Headings take their identifiers from their words, which may well be "search" or "menu".
    identifier = get("id", "") if tag in ("div", "ul", "table") and not get("class") else ""
    return bool(_FURNITURE.search(f"{get('class', '')} {get('role', '')} {identifier}"))
