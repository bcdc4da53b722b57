"""Plain text, which is kept as it stands."""

import re

from epsilon.readers.decoding import decode
from epsilon.readers.options import ReadOptions
from epsilon.text.document import Document

_SPACES_ALONE = re.compile(r"\n +(?=\n)")


def read(name: str, data: bytes, options: ReadOptions) -> Document:
    text = decode(data, options.encodings).replace("\t", " ")
    return Document(name, _SPACES_ALONE.sub("\n", text) if " \n" in text else text)
