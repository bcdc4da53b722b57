"""Commands that write files for other tools, and read verdicts from them."""

import sys
from json import dumps
from pathlib import Path
from typing import Annotated, Any

import typer

from epsilon.cli import options as o
from epsilon.cli import printing
from epsilon.cli.options import DEFAULT_KB, command, opened
from epsilon.cli.output import say, show, styled
from epsilon.errors import EpsilonError
from epsilon.formats import EXPORTS
from epsilon.phrasing import MOST_DETAILS, first_few


def export(
    file: Annotated[Path, typer.Argument(help="Its name tells the format; - for standard output.")],
    format: Annotated[
        str | None, typer.Option("--format", "-f", help=f"One of {', '.join(EXPORTS)}.")
    ] = None,
    accepted: o.Accepted = False,
    title: Annotated[str, typer.Option(help="A glossary's title.", show_default=False)] = "",
    details: Annotated[
        bool, typer.Option("--details", help="Give a glossary statuses, counts and sources too.")
    ] = False,
    overwrite: o.Overwrite = False,
    at: o.At = None,
    kb: o.Kb = DEFAULT_KB,
) -> None:
    """Write a spreadsheet, termbase, taxonomy, glossary, patterns, synonyms or pseudo-text.

    Example: `epsilon export glossary.tbx --accepted`
    """
    with opened(kb) as base:
        if at is None and (outdated := base.outdated()):
            say(printing.outdated(outdated, kb))
        how: dict[str, Any] = {
            "accepted": accepted,
            "version": at,
            "title": title,
            "details": details,
        }
        if str(file) == "-":
            if not format:
                raise EpsilonError(
                    "Standard output has no name to tell the format.", "Give --format."
                )
            base.write(sys.stdout.buffer, format, **how)
            return
        written = base.export(file, format, overwrite=overwrite, **how)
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
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Say what it would do, and do nothing.")
    ] = False,
    take: Annotated[
        list[str] | None,
        typer.Option(
            metavar="CONFLICT", help="Settle a conflict the file's way: its name, its term, or all."
        ),
    ] = None,
    author: Annotated[str, typer.Option(help="Who filled in the file.", show_default=False)] = "",
    term_column: Annotated[
        str | None, typer.Option(metavar="HEADING", help="The column that holds the terms.")
    ] = None,
    json: Annotated[bool, typer.Option("--json", help="Print the whole report as JSON.")] = False,
    kb: o.Kb = DEFAULT_KB,
) -> None:
    """Merge in verdicts or a termbase. Where you and the file disagree, yours is kept.

    Example: `epsilon import client.tbx --dry-run`
    """
    with opened(kb) as base:
        done = base.import_(
            file,
            as_,
            force,
            dry_run=dry_run,
            take=take or (),
            author=author,
            term_column=term_column,
        )
        if json:
            show(
                dumps(
                    vars(done)
                    | {"conflicts": [vars(c) | {"name": c.name} for c in done.conflicts]},
                    ensure_ascii=False,
                    indent=1,
                )
            )
            return
        say(done.report().summary)
        for heading, some in done.sections().items():
            say(
                styled(heading, "bold", True),
                *(printing.wrapped(line, "    ", "  ") for line in first_few(some)),
            )
        undoing = command(kb, "undo", "--batch", str(done.batch))
        hints = {
            "--json lists them all.": any(
                len(some) > MOST_DETAILS for some in done.sections().values()
            ),
            "--force records terms that the corpus lacks.": done.unmatched,
            "--take NAME, or --take all, settles conflicts the file's way.": done.conflicts,
            f"To take it all back: `{undoing}`.": done.batch,
        }
        say(*(hint for hint, wanted in hints.items() if wanted))


def annotate(
    paths: Annotated[list[str], typer.Argument(help="Files or folders; - for standard input.")],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Write here, not to standard output.")
    ] = None,
    format: Annotated[
        str | None,
        typer.Option("--format", "-f", help="jsonl or html. Default: by the name, or jsonl."),
    ] = None,
    accepted: o.Accepted = False,
    lexicon: Annotated[bool, typer.Option(help="Include each term's lexicon entry.")] = True,
    overwrite: o.Overwrite = False,
    kb: o.Kb = DEFAULT_KB,
) -> None:
    """Find terms, classes and senses in new text, without adding it.

    Example: `epsilon annotate new-chapter.md --output highlighted.html`
    """
    with opened(kb) as base:
        options = {"accepted": accepted, "lexicon": lexicon, "overwrite": overwrite}
        for document in base.export_annotations(
            paths, output or sys.stdout.buffer, format, **options
        ):
            say(f"Skipped {document.path}: {document.error}")
