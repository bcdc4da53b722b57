"""Commands that write files for other tools, and read verdicts from them."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from epsilon.cli import options as o
from epsilon.cli import printing
from epsilon.cli.options import DEFAULT_KB, opened
from epsilon.cli.output import say
from epsilon.errors import EpsilonError, check_choice
from epsilon.formats import EXPORTS

if TYPE_CHECKING:
    from epsilon.views.annotation import AnnotatedDocument

Accepted = Annotated[
    bool, typer.Option("--accepted", help="Only what you accepted, not what a run did.")
]


def export(
    file: Annotated[Path, typer.Argument(help="Its name tells the format; - for standard output.")],
    format: Annotated[
        str | None, typer.Option("--format", "-f", help=f"One of {', '.join(EXPORTS)}.")
    ] = None,
    accepted: Accepted = False,
    overwrite: o.Overwrite = False,
    at: o.At = None,
    kb: o.Kb = DEFAULT_KB,
) -> None:
    """Write a spreadsheet, termbase, taxonomy, glossary, patterns, synonyms or pseudo-text.

    Example: `epsilon export glossary.tbx --accepted`
    """
    with opened(kb) as base:
        if str(file) == "-":
            if not format:
                raise EpsilonError(
                    "Standard output has no name to tell the format.", "Give --format."
                )
            base.write(sys.stdout.buffer, format, accepted=accepted, version=at)
            return
        written = base.export(file, format, accepted=accepted, overwrite=overwrite, version=at)
        say(f"Wrote {file}: {EXPORTS[written].description}.")
        if accepted and not base.terms(status="accepted", limit=1):
            say("You have accepted no terms yet, so it has none.")


def import_(
    file: Annotated[
        Path,
        typer.Argument(
            help="A queue, glossary or list (CSV, XLSX, text), TBX, or a knowledge base."
        ),
    ],
    as_: Annotated[
        str | None,
        typer.Option("--as", help="accept or reject, for a list with no verdict column."),
    ] = None,
    force: Annotated[
        bool, typer.Option("--force", help="Also record terms that the corpus lacks.")
    ] = False,
    kb: o.Kb = DEFAULT_KB,
) -> None:
    """Take verdicts from a file.

    Example: `epsilon import stop-terms.txt --as reject`
    """
    with opened(kb) as base:
        done = base.import_(file, as_, force)
        report = done.report()
        say(report.summary, *(printing.wrapped(line, "  ") for line in report.details))
        if done.unmatched and not done.unmatched_recorded:
            say("--force records terms that the corpus lacks.")


def annotate(
    paths: Annotated[list[str], typer.Argument(help="Files or folders; - for standard input.")],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Write here, not to standard output.")
    ] = None,
    format: Annotated[
        str | None,
        typer.Option("--format", "-f", help="jsonl or html. Default: by the name, or jsonl."),
    ] = None,
    accepted: Accepted = False,
    lexicon: Annotated[bool, typer.Option(help="Include each term's lexicon entry.")] = True,
    overwrite: o.Overwrite = False,
    kb: o.Kb = DEFAULT_KB,
) -> None:
    """Find terms, classes and senses in new text, without adding it.

    Example: `epsilon annotate new-chapter.md --output highlighted.html`
    """
    with opened(kb) as base:
        from epsilon.formats.output import replacing
        from epsilon.formats.pages import write_annotated

        check_choice("format", format, ("jsonl", "html"))
        format = format or (
            "html" if output and output.suffix.lower() in (".html", ".htm") else "jsonl"
        )
        with replacing(output, overwrite) if output else nullcontext(sys.stdout.buffer) as file:
            documents = base.annotate(paths, accepted=accepted, lexicon=lexicon)
            write_annotated(_readable(documents), format, file)


def _readable(documents: Iterable["AnnotatedDocument"]) -> Iterator["AnnotatedDocument"]:
    for document in documents:
        if document.error:
            say(f"Skipped {document.path}: {document.error}")
        else:
            yield document
