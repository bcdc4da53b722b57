"""Parsing XML without fetching anything or expanding entities."""

from typing import Any

from lxml import etree

from epsilon.errors import EpsilonError
from epsilon.readers.limits import MAX_NESTING, too_deep

_TOO_DEEP = etree.XPath(f"boolean({'/*' * (MAX_NESTING + 1)})")


def parse_xml(data: bytes) -> Any:
    """Return the root element. XML names its own encoding, so it is not guessed."""
    parser = etree.XMLParser(
        resolve_entities=False, load_dtd=False, no_network=True, huge_tree=True, collect_ids=False
    )
    try:
        root = etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        if "depth" in str(error):
            raise too_deep() from None
        raise EpsilonError(
            f"It is not well-formed XML: {' '.join(error.msg.split())}.",
            "Export it again from the tool that made it.",
        ) from None
    if _TOO_DEEP(root):
        raise too_deep()
    return root


def local_name(element: Any) -> str:
    """Return a tag without its namespace; nothing for a comment or an entity."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""
