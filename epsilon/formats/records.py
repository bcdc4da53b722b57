"""Knowledge as plain JSON values, the same in listings and exports."""

from collections.abc import Sequence
from typing import Any

from epsilon.knowledge.analyses import Collocate
from epsilon.knowledge.lineage import Version
from epsilon.knowledge.models import (
    Concept,
    Entry,
    GlossaryEntry,
    LexiconFact,
    Line,
    Reason,
    Synonyms,
    Term,
    TermClass,
)
from epsilon.knowledge.verdicts import Verdict

Record = dict[str, Any]


def term_record(term: Term) -> Record:
    return {
        "term": term.text,
        "count": term.count,
        "score": term.score,
        "status": term.status,
        "applied": term.cycle is not None,
        "kind": term.kind,
        "cycle": term.cycle,
        "preferred": term.preferred,
        "definition": term.definition,
        "note": term.note,
    }


def entry_record(entry: Entry) -> Record:
    return term_record(entry.term) | {
        "part_of_speech": entry.part_of_speech,
        "variants": list(entry.variants),
        "abbreviations": list(entry.abbreviations),
        "long_form": entry.long_form,
        "broader": entry.broader,
        "classes": list(entry.classes),
        "senses": entry.senses,
        **_example(entry.example),
        "defining": entry.defining,
    }


def concept_record(concept: Concept) -> Record:
    terms = [
        {name: value for name, value in vars(t).items() if name not in ("key", "implied")}
        for t in concept.terms
    ]
    names = (
        "id",
        "name",
        "status",
        "usage",
        "count",
        "definition",
        "subject_field",
        "note",
        "fields",
    )
    return {name: getattr(concept, name) for name in names} | {"terms": terms}


def glossary_record(entry: GlossaryEntry, with_passages: bool = True) -> Record:
    concept = entry.concept
    passages = [vars(passage) | {"location": str(passage.location)} for passage in entry.passages]
    return {
        "term": entry.term,
        "definition": entry.definition,
        "location": str(entry.location or ""),
        "doubtful": entry.is_doubtful,
        "score": entry.score,
        "count": concept.count,
        "status": concept.status,
        "id": concept.id,
    } | ({"passages": passages} if with_passages else {})


def synonyms_record(pair: Synonyms) -> Record:
    said = {"term": pair.one.text, "synonym": pair.other.text, "reason": pair.reason}
    return said | _example(next(iter(pair.lines), None))


def _example(line: Line | None) -> Record:
    return {"example": str(line or ""), "location": str(line.location) if line else ""}


def line_record(line: Line) -> Record:
    place = line.location
    fields = {"left": line.left, "keyword": line.keyword, "right": line.right, "sense": line.sense}
    return fields | {"path": place.path, "unit": place.unit, "number": place.number}


def collocate_record(it: Collocate) -> Record:
    fields = {"relation": it.relation, "word": it.word, "count": it.count, "score": it.score}
    return fields | _example(it.example)


def reason_record(reason: Reason) -> Record:
    return {"text": reason.text, "count": reason.count, "members": reason.members} | _example(
        reason.example
    )


def class_record(subject: TermClass, reasons: Sequence[Reason] | None = None) -> Record:
    record = {
        "id": subject.id,
        "label": subject.label,
        "members": list(subject.members),
        "count": subject.count,
        "score": subject.score,
        "status": subject.status,
        "applied": subject.applied,
        "cycle": subject.cycle,
        "senses": {
            m: sense for m, sense in zip(subject.members, subject.senses, strict=True) if sense
        },
        "automatic_members": list(subject.automatic_members),
        "subclasses": [below.id for below in subject.subclasses],
    }
    return record if reasons is None else record | {"reasons": list(map(reason_record, reasons))}


def fact_record(fact: LexiconFact) -> Record:
    fields = {name: value for name, value in vars(fact).items() if name != "examples"}
    return fields | _example(next(iter(fact.examples), None))


def version_record(version: Version) -> Record:
    return {
        "version": version.name,
        "parent": None if version.parent is None else f"v{version.parent}",
        "cycle": version.cycle,
        "stage": version.stage,
        "method": version.method,
        "mode": "automatic" if version.automatic else "reviewed",
        "created": version.created,
        **vars(version.figures),
        "settings": version.settings,
        "inputs": version.inputs,
    }


def verdict_record(verdict: Verdict) -> Record:
    first = ("id", "given", "author", "subject", "action", "text", "note")
    return {name: getattr(verdict, name) for name in first} | vars(verdict)
