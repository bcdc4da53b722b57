"""gettext catalogues: their messages, or their translations into the corpus's language."""

import re
from collections.abc import Iterator

import polib

from epsilon.errors import EpsilonError
from epsilon.readers.decoding import clean
from epsilon.readers.file import File, Reason
from epsilon.readers.messages import message_blocks, primary_language
from epsilon.readers.prose import Block, assemble
from epsilon.text.document import Document

_ACCESS_KEY = re.compile(r"[^_&]*+[_&](?=[^\W\d_])[^_&]*+")
_BRACKETED_KEY = re.compile(r"\([_&][A-Za-z0-9]\)")
_WORD_WITH_KEY = re.compile(r"(?<![\w&%{$./-])([^\W\d_]{0,30})[_&]([^\W\d_]+)(?![\w;}(=/])")
MAX_LABEL_WORDS = 8
"""Only the label of a menu item or a button has an access key."""


def read(file: File) -> Document:
    # Given a string that could be a path, polib would open that file.
    source = "#\n" + re.sub(r"\n +(?=\n)", "\n", file.text())
    try:
        catalogue = polib.pofile(source, encoding="utf-8")
    except OSError as error:
        line = re.search(r"line (\d+)", str(error))
        raise EpsilonError(
            f"Line {int(line[1]) - 1 if line else 1} is not in gettext's PO format.",
            "Check the file with msgfmt.",
        ) from None
    language = primary_language(catalogue.metadata.get("Language", ""))
    translated = language == file.options.language != "en"
    return assemble(file.name, _blocks(catalogue, source.split("\n"), translated, file))


def _blocks(
    catalogue: polib.POFile, lines: list[str], translated: bool, file: File
) -> Iterator[Block]:
    for entry in catalogue:
        sides = [[entry.msgid, entry.msgid_plural], [entry.msgstr, *entry.msgstr_plural.values()]]
        texts, others = sides[::-1] if translated else sides
        file.dropped[Reason.OTHER_LANGUAGES] += others
        if entry.obsolete or (translated and entry.fuzzy):
            file.dropped[Reason.DELETED] += texts
            continue
        keyword = "msgstr" if translated else "msgid"
        start = max((entry.linenum or 1) - 1, 0)
        # With the line that was put in front, an index is a line's number.
        at = next(
            (n for n in range(start, len(lines)) if lines[n].lstrip().startswith(keyword)), start
        )
        for text in dict.fromkeys(filter(None, texts)):
            yield from message_blocks(at, _without_access_key(clean(text)), file, counted=False)


def _without_access_key(text: str) -> str:
    """Mend a label in which a letter is marked for the keyboard.

    >>> [_without_access_key(text) for text in ("Save _As", "E&xit", "Set user_id", "R&D")]
    ['Save As', 'Exit', 'Set user_id', 'R&D']
    """

    def mend(found: re.Match[str]) -> str:
        before, after = found.groups()
        is_word = not before or (after.islower() and (before.istitle() or len(before) < 3))
        return before + after if is_word else found[0]

    text = _BRACKETED_KEY.sub("", text)
    is_label = len(text.split()) <= MAX_LABEL_WORDS and _ACCESS_KEY.fullmatch(text)
    return _WORD_WITH_KEY.sub(mend, text) if is_label else text
