"""Where a TBX entry keeps each thing. Reading and writing both look here, so they agree.

Entries are handled in version 2's names, without a namespace.
"""

import re
from collections.abc import Iterator
from copy import deepcopy
from functools import lru_cache
from typing import Any

from lxml import etree

from epsilon.formats.headings import term_status
from epsilon.knowledge.cells import base_language
from epsilon.readers.xml import local_name

LANG = "{http://www.w3.org/XML/1998/namespace}lang"
NAMESPACE = "urn:iso:std:iso:30042:ed-2"
V3_NAMES = {
    "martif": "tbx",
    "martifHeader": "tbxHeader",
    "termEntry": "conceptEntry",
    "langSet": "langSec",
    "tig": "termSec",
    "refObjectList": "refObjectSec",
}
OWN_NOTE = re.compile(
    r"(Accepted automatically|Accepted by the specialist|Deprecated|Not decided);"
    r" (?:count \d+|not in the corpus)\."
    r"( Its subject fields are its classes\.)? ?(.*)",
    re.DOTALL,
)
"""The note by which an entry is known to be one that Epsilon wrote."""
FIELD_NOTE = re.compile(r"\[([^]]+)\] (.+)", re.DOTALL)
"""TBX-Basic has no fields of one's own, so they go out as notes."""
SUPPLIED = "Supplied by the specialist."
MAKER = "Epsilon, version "
MEMORY = "What Epsilon exported: "
_STATUS_CATEGORIES = re.compile(r"status|normativeauthori[sz]ation", re.IGNORECASE)
_NOT_STATUSES = ("processstatus", "elementworkingstatus")
_WRAP = re.compile(r"\s*\n[ \t]+")
_HOLDERS = ("langSet", "tig", "ntig")
_V2_NAMES = {new: old for old, new in V3_NAMES.items()}


def as_version_2(root: Any) -> Any:
    """Rename a document's elements in place, and drop its comments."""
    etree.strip_tags(root, etree.Comment, etree.ProcessingInstruction)
    own = root.tag[: root.tag.find("}") + 1]
    for element in root.iter(etree.Element):
        if element.tag.startswith(own) and (own or "}" not in element.tag):
            element.tag = _V2_NAMES.get(name := local_name(element), name)
    etree.cleanup_namespaces(root)
    return root


def serialised(element: Any) -> str:
    """Return an element on one line, the same however it was indented."""
    copy = deepcopy(element)
    if copy.tag == "termEntry":
        copy.attrib.pop("id", None)  # It has a cell of its own.
    etree.strip_elements(copy, etree.Entity, with_tail=False)
    for inner in copy.iter():
        mixed = (inner.text or "").strip() or any((child.tail or "").strip() for child in inner)
        inner.text = re.sub(r"\s+", " ", inner.text or "") if mixed else None
        for child in inner:
            child.tail = re.sub(r"\s+", " ", child.tail or "") if mixed else None
    etree.cleanup_namespaces(copy)
    return str(etree.tostring(copy, encoding="unicode", with_tail=False))


def text_of(element: Any) -> str:
    """Return an element's text. A line end before an indent only wraps the file."""
    if element is None:
        return ""
    text = _WRAP.sub(" ", "".join(element.itertext()) if len(element) else element.text or "")
    return "\n".join(" ".join(line.split()) for line in text.splitlines()).strip()


def category(element: Any) -> str:
    """Return a data category: a `type` attribute in one style of TBX, a name in the other."""
    return str(element.get("type") or local_name(element))


def own_parts(holder: Any) -> Iterator[Any]:
    """Yield what an entry, language or term says itself, and not what those inside it do."""
    for child in holder.iterchildren(etree.Element):
        if child.tag not in _HOLDERS:
            yield from child.iter(etree.Element)


def part(holder: Any, name: str) -> Any:
    return next((element for element in own_parts(holder) if category(element) == name), None)


def terms_of(entry: Any) -> Iterator[tuple[str, str, Any]]:
    """Yield each term's language, its text and the element that holds all that is said of it."""
    for section in entry.iterchildren("langSet"):
        for holder in section.iterchildren("tig", "ntig"):
            if text := " ".join(text_of(holder.find(".//term")).split()):
                yield section.get(LANG, "und"), text, holder


def definition_of(entry: Any, code: str) -> Any:
    """Return the concept's definition, or its language's. A term's is that term's own."""
    own = (s for s in entry.iterchildren("langSet") if base_language(s.get(LANG, "")) == code)
    found = (part(holder, "definition") for holder in (entry, *own))
    return next((element for element in found if element is not None), None)


def status_parts(holder: Any) -> list[Any]:
    return [element for element in own_parts(holder) if _is_status(category(element))]


@lru_cache(1000)
def _is_status(name: str) -> bool:
    return bool(_STATUS_CATEGORIES.search(name)) and name.lower() not in _NOT_STATUSES


def status_of(holder: Any) -> tuple[str, str]:
    """Return a term's status, and any word for it that is not known. The sternest level wins."""
    levels = holder, holder.getparent(), holder.getparent().getparent()
    words = [word for level in levels for word in map(text_of, status_parts(level)) if word]
    flags = " ".join(value for level in levels for name, value in level.items() if "flags" in name)
    known = list(map(term_status, words))
    if "deprecated" in known or "forbidden" in flags:
        return "deprecated", ""
    if None in known:
        return "undecided", words[known.index(None)]
    return (known[0] or "" if known else "listed"), ""
