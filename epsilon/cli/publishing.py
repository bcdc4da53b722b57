"""Commands that draft a glossary, and hold texts to it."""

import json
from collections.abc import Sequence
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from epsilon.cli import options as o
from epsilon.cli import printing
from epsilon.cli.options import DEFAULT_KB, Format, cut, opened
from epsilon.cli.output import listing, say, show, styled
from epsilon.phrasing import counted

if TYPE_CHECKING:
    from epsilon.knowledge.models import GlossaryEntry
    from epsilon.style.checking import Finding

ENTRIES_ON_SCREEN = 12
UNDEFINED = "The text does not define it."


class Report(StrEnum):
    text = "text"
    json = "json"
    github = "github"


def glossary(
    search: Annotated[
        str, typer.Argument(help="Only those with this in any term.", show_default=False)
    ] = "",
    all: Annotated[bool, typer.Option("--all", "-a", help="Include the unlikely ones.")] = False,
    at: o.At = None,
    limit: o.Limit = None,
    format: o.As = Format.table,
    kb: o.Kb = DEFAULT_KB,
) -> None:
    """List the concepts that the text treats as its own, each with a passage that defines it.

    Pick or rewrite the definitions with `epsilon review definition`.

    Example: `epsilon glossary --limit 50`
    """
    with opened(kb) as base:
        found = base.glossary(
            search, all=all, limit=cut(limit, format, ENTRIES_ON_SCREEN), version=at
        )
        list_entries(found, format, "" if all else "No concept is a likely entry. Try --all.")


def list_entries(found: Sequence["GlossaryEntry"], format: Format, empty: str = "") -> None:
    from epsilon.formats.records import glossary_record

    def as_table() -> None:
        for entry in found:
            facts = [f"{entry.concept.count:,}×", f"score {entry.score:.2f}", entry.concept.status]
            facts += [str(entry.location)] * bool(entry.location)
            text = "Not clearly defined. The nearest: " * entry.is_doubtful + entry.definition
            show(
                f"{styled(entry.term, 'bold')}  {styled(' · '.join(facts), 'dim')}",
                printing.wrapped(text or styled(UNDEFINED, "dim"), "  "),
            )

    records = (glossary_record(entry, format == "json") for entry in found)
    listing(format, found, lambda: [*records], as_table, "concept", empty)


def lint(
    paths: Annotated[list[str], typer.Argument(help="Files or folders; - for standard input.")],
    format: Annotated[Report, typer.Option("--format", "-f", help="How to report.")] = Report.text,
    consistency: Annotated[
        bool | None,
        typer.Option(
            help="Report the rarer spellings of terms without a verdict. Default: until you"
            " have accepted some.",
            show_default=False,
        ),
    ] = None,
    kb: o.Kb = DEFAULT_KB,
) -> None:
    """Find deprecated terms, other spellings, and abbreviations that are not spelt out.

    The exit status is 1 if there are any.

    Example: `epsilon lint docs --format github`
    """
    with opened(kb) as base:
        found = base.lint(paths, consistency=consistency)
        if format == Report.json:
            show(json.dumps([vars(finding) for finding in found], ensure_ascii=False, indent=1))
        elif found:
            show(*map(_annotation if format == Report.github else str, found))
        say(*(f"Skipped {skipped.path}: {skipped.cause}" for skipped in found.skipped))
        say(f"{counted(len(found), 'finding')} in {counted(found.files, 'file')}.")
    if found:
        raise typer.Exit(1)


def _annotation(finding: "Finding") -> str:
    """Write a workflow command of GitHub Actions."""

    def escaped(text: str, signs: str) -> str:
        return text.translate({ord(sign): f"%{ord(sign):02X}" for sign in f"%\r\n{signs}"})

    place = f",line={finding.line},col={finding.column}" * bool(finding.column)
    properties = f"file={escaped(finding.path, ':,')}{place},title=Epsilon {finding.kind}"
    return f"::error {properties}::{escaped(finding.message, '')}"
