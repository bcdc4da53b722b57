"""Plain text, which is kept as it stands."""

import re

from epsilon.readers.file import File
from epsilon.text.document import Document

_SPACES_ALONE = re.compile(r"\n +(?=\n)")


def read(file: File) -> Document:
    text = file.text().replace("\t", " ")
    return Document(file.name, _SPACES_ALONE.sub("\n", text) if " \n" in text else text)
