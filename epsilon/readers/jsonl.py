"""The text field of JSON Lines."""

import json
from collections.abc import Iterator
from itertools import chain, islice

from epsilon.errors import EpsilonError
from epsilon.readers.decoding import clean
from epsilon.readers.fields import SAMPLE_RECORDS, choose_field
from epsilon.readers.file import File, Reason
from epsilon.readers.limits import MAX_NESTING, too_deep
from epsilon.readers.prose import Block, assemble, paragraphs
from epsilon.text.document import Document


def read(file: File) -> Document:
    records = _records(file.text())
    sample = list(islice(records, SAMPLE_RECORDS))
    field = choose_field((record for _, record in sample), file.options.field)
    blocks: list[Block] = []
    for line, record in chain(sample, records):
        blocks += paragraphs(line, clean(record.pop(field, "")), counted=False)
        file.dropped[Reason.OTHER_FIELDS] += record.values()
    return assemble(file.name, blocks)


def _records(text: str) -> Iterator[tuple[int, dict[str, str]]]:
    decoder = json.JSONDecoder(strict=False, parse_int=float)
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        try:
            record = decoder.decode(line)
        except RecursionError:
            raise too_deep() from None
        except ValueError:
            raise EpsilonError(
                f"Line {number} is not valid JSON.", "Put one whole JSON object on each line."
            ) from None
        yield number, dict(_strings(record, ()))


def _strings(value: object, path: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    """Name each string by its dotted path. A list of strings is one text, in paragraphs."""
    if len(path) > MAX_NESTING:
        raise too_deep()
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _strings(inner, (*path, key))
        return
    if isinstance(value, list):
        value = "\n\n".join(item for item in value if isinstance(item, str))
    if isinstance(value, str):
        yield ".".join(path) or "text", value
