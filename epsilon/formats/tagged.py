"""Tagged sentences for a person to correct, and back again."""

from collections.abc import Sequence
from itertools import pairwise
from typing import IO

from epsilon.errors import EpsilonError
from epsilon.text.document import UNTAGGED, Document

UNIVERSAL_TAGS = frozenset(
    [
        "ADJ",
        "ADP",
        "ADV",
        "AUX",
        "CCONJ",
        "DET",
        "INTJ",
        "NOUN",
        "NUM",
        "PART",
        "PRON",
        "PROPN",
        "PUNCT",
        "SCONJ",
        "SYM",
        "VERB",
        "X",
    ]
)
Sentence = list[tuple[str, str]]


def write_tagged(file: IO[bytes], sentences: Sequence[Sentence], conllu: bool) -> None:
    """Write word/TAG, or CoNLL-U with each tag in the one column that is read back."""
    universal = all(tag in UNIVERSAL_TAGS for sentence in sentences for _, tag in sentence)
    columns = "{}\t_" if universal else "_\t{}"
    for sentence in sentences:
        if conllu:
            rows = (
                f"{n}\t{form}\t_\t{columns.format(tag)}\t_\t_\t_\t_\t_\n"
                for n, (form, tag) in enumerate(sentence, 1)
            )
            file.write(f"{''.join(rows)}\n".encode())
        else:
            file.write(
                (
                    " ".join("_".join(form.split()) + "/" + tag for form, tag in sentence) + "\n"
                ).encode()
            )


def given_sentences(document: Document) -> list[Sentence]:
    given = document.given
    if given is None or set(given.tags) == {UNTAGGED}:
        raise EpsilonError(
            f"{document.path} is not tagged text.", "Give CoNLL-U, or word/TAG in a .pos file."
        )
    forms = (document.text[start:end] for start, end in zip(given.starts, given.ends, strict=True))
    tokens = list(zip(forms, given.tags, strict=True))
    return [tokens[low:high] for low, high in pairwise([*given.sentence_starts, len(tokens)])]
