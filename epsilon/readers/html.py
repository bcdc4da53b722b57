"""HTML: the prose that a browser shows, without navigation and code listings."""

import re
from contextlib import suppress

from turbohtml import Element, HTMLParseError, Node, Text, parse, parse_xml

from epsilon.readers.decoding import clean, encoding_name
from epsilon.readers.file import File, Reason, count_words
from epsilon.readers.formats import ending
from epsilon.readers.html_tags import BLOCKS, INLINE_SIGNS, NEVER_SHOWN, NOT_PROSE, is_hidden
from epsilon.readers.prose import Block, assemble, paragraphs, unmarked
from epsilon.readers.typography import before_raised, looks_like_code
from epsilon.text.document import Document

TYPESCRIPT_SHARE = 0.8
"""With more of its words preformatted than this, a page may be a letter or a standard."""
MENU_DEPTH = 24
"""Menus are not sought further in, as each search reads all that an element holds."""

_NAVIGATION_ROLES = frozenset({"navigation", "banner", "contentinfo", "search", "doc-toc"})
_FURNITURE = re.compile(
    r"(?<!\S)(?:(?:site-|page-|nav)?(?:header|footer)|nav|navbar|navigation|nav-panel|menu|menubar"
    r"|breadcrumbs?|toc|toctree-wrapper|sphinxsidebar|pagination|indexdiv|indextable)(?!\S)",
    re.IGNORECASE,
)
"""Names that generators give to navigation. People give them to prose too."""
_NOT_A_MENU = re.compile("h[1-6]|caption|figcaption|summary")
_SENTENCE_END = re.compile(r"[^\W\d_]{2}[.!?](?!\S)|。")


def read(file: File) -> Document:
    root = _parse(file)
    main = root.select("main, [role=main]")
    body = main[0] if len(main) == 1 else root
    page = _Page(file, _is_typescript(body))
    blocks = page.read(body)
    if isinstance(body, Element):
        body.decompose()
        outside = _Page(file).read(root)
        file.drop(Reason.NAVIGATION, unmarked(" ".join(text for _, text in outside)))
    return assemble(file.name, blocks, flowing=True)


def html_blocks(source: str, first_line: int, file: File) -> list[Block]:
    """Read HTML that stands within a file of another format."""
    blocks = _Page(file, menus=False).read(parse(source, source_locations=True, scripting=True))
    return [(line + first_line - 1, text) for line, text in blocks]


def _parse(file: File) -> Node:
    if ending(file.name) == "xhtml":
        # Only as XML does <title/> end where it starts.
        with suppress(HTMLParseError):
            return parse(parse_xml(file.text()).serialize(), source_locations=True)
    western = "cp1252" in file.options.encodings
    page = parse(file.data, detect_encoding=not western, source_locations=True, scripting=True)
    file.encoding = "UTF-8" if file.data.isascii() else encoding_name(page.encoding or "")
    if b"\0" in file.data or "\ufffd" in page.text:
        # It was saved in another encoding than the one that it declares, or is no text.
        return parse(file.text(), source_locations=True, scripting=True)
    return page


def _is_typescript(body: Node) -> bool:
    preformatted = " ".join(element.text for element in body.select("pre:not(:has(code))"))
    return (
        len(preformatted) > TYPESCRIPT_SHARE * len(body.text)
        and count_words(preformatted) > 0
        and not looks_like_code(preformatted)
    )


class _Page:
    def __init__(self, file: File, typescript: bool = False, menus: bool = True) -> None:
        self._file, self._typescript, self._menus = file, typescript, menus
        self._blocks: list[Block] = []
        self._parts: list[str] = []
        self._line = self._first_line = self._last_line = 1
        self._open: set[str] = set()
        """The signs of the code and marks around this point."""
        self._in_link = False
        self._links_are_prose = False
        self._only_links = True

    def read(self, root: Node) -> list[Block]:
        self._visit(root, "", 0)
        self._end_block()
        return self._blocks

    def _visit(self, element: Node, tag: str, depth: int) -> None:
        outer = self._in_link, self._links_are_prose
        signs = INLINE_SIGNS.get(tag)
        if signs := signs if signs and signs[0] not in self._open else None:
            self._open.add(signs[0])
            self._write(signs[0])
        if isinstance(element, Element) and tag in ("a", "button"):
            self._in_link |= tag == "button" or element.attr("href") is not None
        elif tag in BLOCKS:
            self._links_are_prose |= (
                bool(_NOT_A_MENU.fullmatch(tag))
                or _is_defined(element)
                or (
                    tag == "tr"
                    and not self._links_are_prose
                    and (depth > MENU_DEPTH or _has_words_of_its_own(element))
                )
            )
        for child in element.children:
            if isinstance(child, Text):
                self._text(child.data)
            elif isinstance(child, Element):
                place = child.source_location
                self._line = place.start_tag.end_line if place else self._line
                if self._enters(child, inner := child.tag, depth):
                    self._visit(child, inner, depth + 1)
                self._line = place.end_tag.end_line if place and place.end_tag else self._line
            else:
                self._line += getattr(child, "data", "").count("\n")
        if signs:
            self._open.remove(signs[0])
            self._parts.append(signs[1])
        if tag in BLOCKS:
            self._end_block()
        self._in_link, self._links_are_prose = outer

    def _enters(self, element: Element, tag: str, depth: int) -> bool:
        """Deal with the start of an element, and tell whether what it holds is to be read."""
        if tag in BLOCKS or (tag == "br" and _follows_break(element)):
            self._end_block()
        elif tag == "br":
            self._write(" ")
        elif tag == "sup" and (sign := before_raised(self._last_words(), element.text)):
            self._write(" " if _is_linked_note_mark(element, tag) else sign)
        if tag == "pre" and self._typescript:
            opening_break = element.source_location is not None
            self._blocks += paragraphs(self._line + opening_break, clean(element.text))
        elif tag in ("div", "ul", "table") and depth < MENU_DEPTH and _is_menu(element):
            self._file.drop(Reason.NAVIGATION, " ".join(_shown_texts(element)))
        elif reason := _reason_to_drop(element, tag):
            self._file.drop(reason, " ".join(_shown_texts(element)))
        else:
            return tag not in NEVER_SHOWN
        return False

    def _last_words(self) -> str:
        return unmarked("".join(self._parts[-3:]))

    def _end_block(self) -> None:
        if not self._parts:
            return
        text = "".join(self._parts)
        # A block of nothing but links is a menu or an index, whatever it is called.
        if self._only_links and self._menus and not _SENTENCE_END.search(text):
            self._file.drop(Reason.NAVIGATION, unmarked(text).replace("|", " "))
        else:
            self._blocks.append((self._first_line, text))
        self._parts.clear()
        self._only_links = True

    def _text(self, text: str) -> None:
        if self._parts or not text.isspace():
            if self._only_links and (self._links_are_prose or not self._in_link):
                self._only_links = not any(
                    map(str.isalnum if self._links_are_prose else str.isalpha, text)
                )
            self._write(text if text.isprintable() else clean(text))
        self._line += text.count("\n")

    def _write(self, text: str) -> None:
        if not self._parts:
            self._first_line = self._last_line = self._line
        elif self._line > self._last_line and (
            self._last_words()[-1:] in " \n" or text[:1].isspace()
        ):
            # Line ends inside tags and comments are made up for at the next gap between words.
            self._parts.append("\n" * (self._line - self._last_line))
            self._last_line = self._line
        self._parts.append(text)
        self._last_line += text.count("\n")


def _follows_break(element: Element) -> bool:
    before = element.previous_sibling
    if isinstance(before, Text) and before.data.isspace():
        before = before.previous_sibling
    return isinstance(before, Element) and before.tag == "br"


def _shown_texts(element: Node, links: bool = True) -> list[str]:
    if isinstance(element, Element) and element.tag == "pre":
        return [element.text]
    found, waiting = [], [element]
    while waiting:
        node = waiting.pop()
        if isinstance(node, Text):
            found.append(node.data)
        elif isinstance(node, Element) and node.tag not in NEVER_SHOWN:
            waiting += node.children[::-1] if links or node.tag != "a" else ()
    return found


def _has_words_of_its_own(row: Node) -> bool:
    return any(character.isalpha() for text in _shown_texts(row, links=False) for character in text)


def _is_defined(element: Node) -> bool:
    """Tell a term with a definition from a line of a table of contents, which is a `dt` too."""
    if not isinstance(element, Element) or element.tag != "dt":
        return False
    after = element.next_sibling
    after = after.next_sibling if isinstance(after, Text) else after
    return isinstance(after, Element) and after.tag == "dd" and _has_words_of_its_own(after)


def _reason_to_drop(element: Element, tag: str) -> Reason | None:
    if tag in NOT_PROSE:
        return NOT_PROSE[tag]
    if tag in ("sup", "a") and _is_linked_note_mark(element, tag):
        return Reason.NOTE_MARKS
    if tag in ("header", "footer") and not element.closest(
        "article, aside, main, section, figure, blockquote"
    ):
        return Reason.NAVIGATION if not element.select_one("h1") else None
    if not element.attrs or tag in ("html", "body"):
        return None
    if is_hidden(element):
        return Reason.HIDDEN
    return Reason.NAVIGATION if element.attr("role") in _NAVIGATION_ROLES else None


def _is_linked_note_mark(element: Element, tag: str) -> bool:
    """Such as a raised "[1]" that is a link, or the "¶" after a heading."""
    if tag == "sup":
        link = element.closest("a[href*='#']") or element.select_one("a[href*='#']")
        return link is not None and sum(map(str.isalpha, link.text)) < 2
    return (element.attr("href") or "").startswith("#") and element.text.strip() in (
        "¶",
        "#",
        "§",
        "↩",
    )


def _is_menu(element: Element) -> bool:
    """A name counts only where the content bears it out: several links, and no sentence."""
    if not element.attrs or not _FURNITURE.search(
        f"{element.attr('class', '')} {element.attr('id', '')}"
    ):
        return False
    if len(element.select("a[href]")) < 2 or element.select_one("h1"):
        return False
    return not any(map(_SENTENCE_END.search, _shown_texts(element, links=False)))
