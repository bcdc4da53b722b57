"""A string from a program or a translation job, which may hold markup and placeholders."""

import re
from collections.abc import Iterable

from epsilon.readers.file import File
from epsilon.readers.html_tags import SHOWN
from epsilon.readers.prose import Block, code, paragraphs

_TAG = re.compile(r"<(/?)([A-Za-z][\w:-]*+)(?:\s[^<>]*+|/)?>")
_ENTITY = re.compile(r"&(?:[a-z]{2,8}|#\d{1,6}|#x[\da-f]{1,5});", re.IGNORECASE)
_PLACEHOLDER = re.compile(
    r"(?<!\d)%(?:\(\w+\)|\d+\$)?[-+#]?\d*+(?:\.\d+)?(?:[lhz]{0,2}[sdiufgxXcr@])(?![a-z])|%\d\b"
    r"|\$?\{\{?[\w.:! ]{0,40}\}\}?"
)


def message_blocks(line: int, text: str, file: File, counted: bool = True) -> Iterable[Block]:
    """Unless `counted`, the text's line ends are not those of the file."""
    blocks = paragraphs(line, text, counted=counted)
    tags = _TAG.findall(text) if "<" in text else []
    if any(closes or name.lower() in SHOWN for closes, name in tags) or _ENTITY.search(text):
        from epsilon.readers.html import html_blocks

        blocks = (part for at, source in blocks for part in html_blocks(source, at, file))
    return [(at, _PLACEHOLDER.sub(lambda found: code(found[0]), part)) for at, part in blocks]


def primary_language(tag: str) -> str:
    """Return "es" for "es-419" and "ES_es"."""
    return re.split("[-_@]", tag.lower())[0]
