"""Validate a knowledge base's exports, and load each with a program that consumes it.

Usage: python -m benchmarks.consumers KB SCHEMAS SPACY_PYTHON

SCHEMAS has TBX-Basic's v2/ and v3/. SPACY_PYTHON is an interpreter that has spaCy. LibreOffice's
`soffice` must be on the path. Accept a term such as "=SUM(A1)" first, to see that it stays text.
"""

import csv
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from lxml import etree
from rdflib import RDF, SKOS, Graph
from translate.storage.tbx import tbxfile

from benchmarks.common import table
from epsilon import KnowledgeBase

_SPACY = """
import sys, spacy
nlp = spacy.blank("en")
nlp.add_pipe("entity_ruler").from_disk(sys.argv[1])
docs = nlp.pipe(sys.stdin.read().splitlines())
print(sum(len(doc.ents) == 1 and doc.ents[0].text == doc.text for doc in docs))
"""


def verdict(validator, path):
    return "valid" if validator.validate(etree.parse(path)) else str(validator.error_log[0])


def main(path, schemas, spacy_python):
    schemas = Path(schemas)
    with KnowledgeBase(path) as kb, TemporaryDirectory() as folder:
        out = {
            ending: Path(folder, f"out.{ending}")
            for ending in ("tbx", "v3.tbx", "ttl", "jsonl", "xlsx", "csv")
        }
        for file in out.values():
            kb.export(file)
        terms = [term.text for term in kb.terms()]
        validators = (
            ("tbx", etree.DTD, "v2/TBXBasiccoreStructV02.dtd"),
            ("tbx", etree.RelaxNG, "v2/TBXBasicRNGV02.rng"),
            ("v3.tbx", etree.RelaxNG, "v3/TBXcoreStructV03.rng"),
            ("v3.tbx", etree.RelaxNG, "v3/TBXcoreStructV03_TBX-Basic_integrated.rng"),
        )
        rows = [
            (name, schema, verdict(kind(file=str(schemas / schema)), out[name]))
            for name, kind, schema in validators
        ]
        rows.append(
            (
                "tbx",
                "translate-toolkit",
                f"{len(tbxfile.parsestring(out['tbx'].read_bytes()).units)} entries",
            )
        )
        concepts = set(Graph().parse(out["ttl"]).subjects(RDF.type, SKOS.Concept))
        rows.append(("ttl", "rdflib", f"{len(concepts)} concepts"))
        matched = subprocess.check_output(
            [spacy_python, "-c", _SPACY, out["jsonl"]], input="\n".join(terms), text=True
        )
        rows.append(("jsonl", "spaCy", f"{matched.strip()} of {len(terms)} terms matched"))
        for name in ("xlsx", "csv"):
            target = Path(folder, name)
            convert = [
                "soffice",
                "--headless",
                "--convert-to",
                "csv:Text - txt - csv (StarCalc):44,34,76",
            ]
            subprocess.run(
                [*convert, "--outdir", target, out[name]], check=True, capture_output=True
            )
            cells = [
                row[0]
                for row in csv.reader((target / "out.csv").read_text("utf-8-sig").splitlines())
            ][1:]
            intact = sum(
                cell in (term, f"'{term}") for cell, term in zip(cells, terms, strict=True)
            )
            rows.append((name, "LibreOffice", f"{intact} of {len(terms)} terms intact"))
    table(("export", "consumer", "result"), rows)


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    main(*sys.argv[1:])
