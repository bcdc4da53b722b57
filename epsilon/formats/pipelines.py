"""Files for NLP and search pipelines: patterns, synonyms and pseudo-texts."""

import json
import re
from collections.abc import Iterable
from typing import IO

from epsilon.errors import EpsilonError, Hint
from epsilon.formats.glossary import Glossary
from epsilon.views import rendering
from epsilon.views.variants import variants


def write_spacy(glossary: Glossary, file: IO[bytes]) -> None:
    """Write phrase patterns, which spaCy cuts with its own tokeniser."""
    names: dict[int, tuple[str, str]] = {}
    for subject in (c for c in glossary.classes if c.status == "accepted"):
        pairs = zip(subject.keys, subject.members, strict=True)
        names |= {
            key: (member, subject.label)
            for key, member in pairs
            if member not in subject.automatic_members
        }

    def write(forms: Iterable[str], label: str, id: str) -> None:
        forms = list(forms)
        forms += [f[0].upper() + f[1:] for f in forms if f[0].islower() and f.islower()]
        for form in dict.fromkeys(forms):
            pattern = {"label": label, "pattern": form, "id": id}
            file.write(f"{json.dumps(pattern, ensure_ascii=False)}\n".encode())

    for concept in glossary.concepts:
        forms, id = (
            glossary.forms(concept),
            f"{concept.id} {concept.lead.text if concept.lead else concept.name}",
        )
        usual = "TERM" if concept.status == "accepted" else "AUTOMATIC_TERM"
        label = next((names[term.key][1] for term in concept.terms if term.key in names), usual)
        write((form for form, deprecated in forms.items() if not deprecated), label, id)
        write((form for form, deprecated in forms.items() if deprecated), "DEPRECATED_TERM", id)
    others = [key for key in names if key not in glossary.concept_of]
    spellings = variants(glossary.knowledge.state, glossary.knowledge.table.rows(others))
    for key, forms_of_member in zip(others, spellings, strict=True):
        member, label = names[key]
        write([member, *forms_of_member], label, f"{glossary.member_ids[key]} {member}")


def write_solr(glossary: Glossary, file: IO[bytes]) -> None:
    """Write each concept's terms and their spellings. Members of a class are not synonyms."""
    if glossary.warning:
        file.write(f"# {glossary.warning}\n".encode())
    for automatic, heading in ((False, "by the specialist"), (True, "automatically")):
        file.write(f"# Terms accepted {heading}\n".encode())
        for concept in (c for c in glossary.concepts if (c.status == "automatic") == automatic):
            entry = glossary.entry_of.get(concept.terms[0].key)
            forms = [*glossary.forms(concept), entry.long_form if entry else ""]
            distinct = {form.casefold(): form for form in reversed(forms) if form}
            if len(distinct) > 1:
                ordered = sorted(distinct.values(), key=forms.index)
                line = ", ".join(re.sub(r"[\\,=>]|^#", r"\\\g<0>", form) for form in ordered)
                file.write(f"{line}\n".encode())


def write_text(glossary: Glossary, file: IO[bytes]) -> None:
    _write_pseudo_text(glossary, file, rendering.token)


def write_tagged(glossary: Glossary, file: IO[bytes]) -> None:
    _write_pseudo_text(glossary, file, rendering.tagged)


def _write_pseudo_text(glossary: Glossary, file: IO[bytes], style: rendering.Style) -> None:
    if glossary.accepted_only:
        hint = Hint(
            "Export a version that `epsilon cycle` made, which has only what you accepted.",
            "Untick “Only what I accepted”, and choose a version that you reviewed.",
        )
        raise EpsilonError("A pseudo-text cannot be limited to what you accepted.", hint)
    knowledge = glossary.knowledge
    for lines in rendering.token_lines(knowledge.state, knowledge.sources, style):
        file.write(lines.encode())
