"""Files for NLP and search pipelines: patterns, synonyms and pseudo-texts."""

import json
import re
from typing import IO

from epsilon.errors import EpsilonError
from epsilon.formats.glossary import Glossary
from epsilon.views import rendering


def write_spacy(glossary: Glossary, file: IO[bytes]) -> None:
    """Write phrase patterns, which spaCy cuts with its own tokeniser."""
    for entry in glossary.entries:
        term = entry.term
        forms = [term.text, *entry.variants]
        forms += [
            form[0].upper() + form[1:] for form in forms if form[0].islower() and form.islower()
        ]
        label = "TERM" if term.status == "accepted" else "AUTOMATIC_TERM"
        for form in dict.fromkeys(filter(None, [*forms, term.preferred])):
            pattern = {"label": label, "pattern": form, "id": f"{entry.id} {term.text}"}
            file.write(f"{json.dumps(pattern, ensure_ascii=False)}\n".encode())


def write_solr(glossary: Glossary, file: IO[bytes]) -> None:
    """Write each term's spellings and abbreviations. Members of a class are not synonyms."""
    for status, heading in (("accepted", "by the specialist"), ("automatic", "automatically")):
        file.write(f"# Terms accepted {heading}\n".encode())
        for entry in glossary.concepts:
            term = entry.term
            forms = [
                term.preferred,
                term.text,
                entry.long_form,
                *entry.variants,
                *entry.abbreviations,
            ]
            distinct = {form.casefold(): form for form in reversed(forms) if form}
            if term.status == status and len(distinct) > 1:
                ordered = sorted(distinct.values(), key=forms.index)
                line = ", ".join(re.sub(r"[\\,=>]|^#", r"\\\g<0>", form) for form in ordered)
                file.write(f"{line}\n".encode())


def write_text(glossary: Glossary, file: IO[bytes]) -> None:
    _write_pseudo_text(glossary, file, rendering.token)


def write_tagged(glossary: Glossary, file: IO[bytes]) -> None:
    _write_pseudo_text(glossary, file, rendering.tagged)


def _write_pseudo_text(glossary: Glossary, file: IO[bytes], style: rendering.Style) -> None:
    if glossary.accepted_only:
        hint = "Export a version that `epsilon cycle` made, which has only what you accepted."
        raise EpsilonError("A pseudo-text cannot be limited to what you accepted.", hint)
    knowledge = glossary.knowledge
    for lines in rendering.token_lines(knowledge.state, knowledge.sources, style):
        file.write(lines.encode())
