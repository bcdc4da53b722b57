"""Validate a knowledge base's exports, and load each with a program that consumes it.

Usage: python -m benchmarks.consumers KB SCHEMAS SPACY_PYTHON

SCHEMAS has TBX-Basic's v2/ and v3/. SPACY_PYTHON is an interpreter that has spaCy. LibreOffice's
`soffice` must be on the path. Accept a term such as "=SUM(A1)" first, to see that it stays text.
"""

import csv
import shutil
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


def round_trips(path):
    """Have another program save an export, with one change, while a verdict is given here."""
    for ending, program, save in (
        ("xlsx", "LibreOffice", through_libreoffice),
        ("csv", "LibreOffice", through_libreoffice),
        ("tbx", "translate-toolkit", through_toolkit),
    ):
        with TemporaryDirectory() as folder, KnowledgeBase(shutil.copy(path, folder)) as kb:
            first, second = (concept.name for concept in kb.concepts(limit=2))
            kb.accept(first, second)
            kb.edit(first, definition="Before.")
            kb.translate(second, "es", "segundo")
            out = Path(folder, f"out.{ending}")
            kb.export(out)
            kb.reject(second)
            report = kb.import_(save(out))
            kept = (
                kb.concept(first).definition == "After." and kb.concept(second).status == "rejected"
            )
            counts = (
                len(some) for some in (report.applied, report.conflicts, report.not_understood)
            )
            said = "{} applied, {} conflicts, {} not understood".format(*counts)
            yield (
                ending,
                f"{program}, and back",
                f"{said}; both changes {'kept' if kept else 'LOST'}",
            )


def through_libreoffice(path):
    def convert(source, kind, *options):
        target = source.parent / kind[:4]
        command = [
            "soffice",
            "--headless",
            *options,
            "--convert-to",
            kind,
            "--outdir",
            target,
            source,
        ]
        subprocess.run(command, check=True, capture_output=True)
        return next(target.iterdir())

    utf8 = "Text - txt - csv (StarCalc):44,34,76"
    is_csv = path.suffix == ".csv"
    flat = convert(path, "fods", *[f"--infilter={utf8}"] * is_csv)
    flat.write_text(flat.read_text("utf-8").replace(">Before.<", ">After.<"), "utf-8")
    return convert(flat, f"csv:{utf8}" if is_csv else "xlsx")


def through_toolkit(path):
    store = tbxfile.parsestring(path.read_bytes())
    for unit in store.units:
        for description in unit.xmlelement.iter("descrip"):
            if description.text == "Before.":
                description.text = "After."
    path.write_bytes(bytes(store))
    return path


def main(path, schemas, spacy_python):
    schemas = Path(schemas)
    with KnowledgeBase(path) as kb, TemporaryDirectory() as folder:
        out = {
            ending: Path(folder, f"out.{ending}")
            for ending in ("tbx", "v3.tbx", "ttl", "jsonl", "xlsx", "csv")
        }
        for file in out.values():
            kb.export(file)
        terms = [concept.terms[0].text for concept in kb.concepts() if concept.terms[0].key]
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
            convert += ["--infilter=Text - txt - csv (StarCalc):44,34,76"] * (name == "csv")
            subprocess.run(
                [*convert, "--outdir", target, out[name]], check=True, capture_output=True
            )
            cells = [
                row[0]
                for row in csv.reader((target / "out.csv").read_text("utf-8-sig").splitlines())
                if row and row[0]
            ][1:]
            intact = sum(
                cell in (term, f"'{term}") for cell, term in zip(cells, terms, strict=True)
            )
            rows.append((name, "LibreOffice", f"{intact} of {len(terms)} terms intact"))
    table(("export", "consumer", "result"), rows + list(round_trips(path)))


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    main(*sys.argv[1:])
