"""Files for other tools, and verdicts from them."""

from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import IO, TYPE_CHECKING

from epsilon.errors import EpsilonError, check_choice

if TYPE_CHECKING:
    from epsilon.formats.glossary import Glossary


@dataclass(frozen=True)
class Format:
    module: str
    """Holds `write_<name>`. It is loaded only when used, with whatever library it needs."""
    endings: tuple[str, ...]
    description: str


EXPORTS = {
    "xlsx": Format("sheets", (".xlsx",), "Excel workbook of terms, classes and lexicon"),
    "csv": Format("sheets", (".csv",), "Terms, for a spreadsheet"),
    "tsv": Format("sheets", (".tsv",), "Terms, separated by tabs"),
    "json": Format("everything", (".json",), "Everything, with provenance"),
    "tbx": Format("tbx", (".tbx",), "TBX-Basic version 2, which translation tools read"),
    "tbx3": Format("tbx", (".v3.tbx",), "TBX-Basic version 3"),
    "skos": Format("skos", (".ttl",), "SKOS taxonomy in Turtle"),
    "markdown": Format("pages", (".md",), "Glossary in Markdown"),
    "html": Format("pages", (".html", ".htm"), "Glossary as a web page"),
    "docx": Format("word", (".docx",), "Glossary as a Word document"),
    "sphinx": Format("pages", (".rst",), "Glossary for Sphinx"),
    "vale": Format("vale", (".zip",), "Style for the Vale linter"),
    "spacy": Format("pipelines", (".jsonl",), "Patterns for spaCy's entity and span rulers"),
    "solr": Format("pipelines", ("synonyms.txt",), "Synonyms for Solr and Elasticsearch"),
    "text": Format("pipelines", (".txt",), "The pseudo-text, a sentence a line, for word2vec"),
    "tagged": Format("pipelines", (".pos", ".tagged"), "The pseudo-text as word/TAG, for NLTK"),
    "conllu": Format("parses", (".conllu",), "The corpus with its trees, roles and references"),
}
UNMARKED = ("text", "tagged", "docx")
"""These do not start by saying that Epsilon wrote them."""


def export_format(path: Path, given: str | None) -> str:
    """Return the format given, or else the one with the longest ending that fits the name."""
    check_choice("format", given, EXPORTS)
    name = path.name.lower()
    fitting = [
        (len(e), key) for key, kind in EXPORTS.items() for e in kind.endings if name.endswith(e)
    ]
    if not given and not fitting:
        endings = ", ".join(kind.endings[0] for kind in EXPORTS.values())
        raise EpsilonError(
            f"The name {path} does not tell its format.",
            f"End it in one of {endings}, or give --format.",
        )
    return given or max(fitting)[1]


def write(format: str, glossary: "Glossary", file: IO[bytes]) -> None:
    getattr(import_module(f"{__name__}.{EXPORTS[format].module}"), f"write_{format}")(
        glossary, file
    )
