"""One JSON document with all that is known, and how it came to be known."""

import json
from importlib.metadata import version
from typing import IO

from epsilon.formats import records
from epsilon.formats.glossary import Glossary
from epsilon.knowledge.verdicts import in_force


def write_json(glossary: Glossary, file: IO[bytes]) -> None:
    corpus = glossary.knowledge.corpus
    stands = {verdict.id for verdict in in_force(glossary.verdicts)}
    sections = {
        "concepts": [records.concept_record(concept) for concept in glossary.concepts],
        "terms": [
            {
                "id": entry.id,
                "concept": glossary.ids[entry.term.text],
                **records.entry_record(entry),
            }
            for entry in (glossary.entry_of[term.key] for term in glossary.terms)
        ],
        "classes": [records.class_record(c, glossary.reasons[c.id]) for c in glossary.classes],
        "lexicon": [records.fact_record(fact) for fact in glossary.lexicon()],
        "verdicts": [
            records.verdict_record(v) | {"stands": v.id in stands} for v in glossary.verdicts
        ],
        "versions": [records.version_record(step) for step in glossary.chain],
        "documents": [
            {"path": name, "digest": digest}
            for name, digest in sorted(
                zip(glossary.knowledge.sources.names, corpus.digests, strict=True)
            )
        ],
    }
    heading = {
        "epsilon": version("epsilon-ka"),
        "title": glossary.title,
        "language": glossary.language,
        "outdated": glossary.warning or None,
    }
    file.write(json.dumps(heading, ensure_ascii=False)[:-1].encode())
    # A record a line reads and compares well, and is written far faster than indented JSON.
    for name, section in sections.items():
        lines = ",\n".join(json.dumps(record, ensure_ascii=False) for record in section)
        file.write(f',\n"{name}": [\n{lines}\n]'.encode())
    file.write(b"}\n")
