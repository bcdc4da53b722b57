"""Commands that list what is known."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Any

import typer

from epsilon.cli import options as o
from epsilon.cli import printing
from epsilon.cli.options import DEFAULT_KB, Format, command, cut, opened
from epsilon.cli.output import listing, show, styled, table
from epsilon.phrasing import counted

if TYPE_CHECKING:
    from epsilon.api.surveying import Status


def status(format: o.As = Format.table, kb: o.Kb = DEFAULT_KB) -> None:
    """Say where the work stands, what waits, and whether the head is out of date.

    Example: `epsilon status`
    """
    with opened(kb) as base:
        found = base.status()
        stale = found.outdated and f"{found.outdated.version.name}: {found.outdated.cause}"
        record = {**vars(found), "settings": asdict(found.settings), "outdated": stale}
        record["folders"] = asdict(found.folders)
        record["head"] = found.head and found.head.name
        listing(
            format, [found], lambda: [record], lambda: _print_status(found, base.path), "status"
        )


def _print_status(found: "Status", kb: Any) -> None:
    def tally(counts: dict[str, int]) -> str:
        return (
            ", ".join(
                f"{n:,} {'undecided' if s == 'candidate' else s}" for s, n in counts.items() if n
            )
            or "none"
        )

    usual = asdict(type(found.settings)())
    unusual = [
        f"{name} = {value}"
        for name, value in asdict(found.settings).items()
        if value != usual[name]
    ]
    unusual += ["adapted tagger"] * found.adapted_tagger + ["own reference"] * found.own_reference
    head = found.head
    rows = {
        "File": str(kb),
        "Corpus": counted(found.documents, "document")
        + (f", {counted(head.figures.words, 'word')}" if head else ""),
        "Head": f"{head.name}, after {head.stage} in cycle {head.cycle}"
        if head and head.cycle
        else head and f"{head.name}, the tagged corpus",
        "Terms": tally(found.terms),
        "Classes": tally(found.classes),
        "Verdicts": f"{found.verdicts:,}",
        "Settings": ", ".join(unusual) or "the defaults",
    }
    show(*(f"{styled(f'{name:9}', 'bold')} {value or 'none'}" for name, value in rows.items()))
    if changes := found.folders.in_words():
        show(*(styled(line, "yellow") for line in changes))
        show(f"`{o.command(kb, 'run')}` takes these changes in.")
    for line in found.folders.missing_in_words():
        show(line)
    if found.outdated:
        show(styled(printing.outdated(found.outdated, kb), "yellow"))
    if found.waiting:
        show(printing.waiting(found, kb))


def terms(
    search: Annotated[
        str,
        typer.Argument(help="Only terms with this in a spelling or a synonym.", show_default=False),
    ] = "",
    all: Annotated[
        bool, typer.Option("--all", "-a", help="Add every undecided candidate.")
    ] = False,
    status: Annotated[
        str | None, typer.Option(help="accepted, automatic, candidate, rejected or deprecated.")
    ] = None,
    kind: Annotated[str | None, typer.Option(help="compound or word.")] = None,
    sort: Annotated[str, typer.Option(help="score, count or term.")] = "score",
    details: Annotated[
        bool, typer.Option("--details", help="Add variants, broader terms and examples.")
    ] = False,
    at: o.At = None,
    limit: o.Limit = None,
    format: o.As = Format.table,
    kb: o.Kb = DEFAULT_KB,
) -> None:
    """List the accepted terms, best first.

    Example: `epsilon terms separator --all`
    """
    with opened(kb) as base:
        from epsilon.formats.records import entry_record, term_record

        found = base.terms(
            all=all,
            status=status,
            kind=kind,
            search=search,
            order=sort,
            limit=cut(limit, format),
            version=at,
        )
        entries = base.entries(found, at) if details else []

        def detailed() -> None:
            rows = [
                (
                    e.term.text,
                    e.term.count,
                    ", ".join(e.abbreviations + e.variants),
                    e.broader,
                    e.example,
                )
                for e in entries
            ]
            table(("Term", "Count", "Also", "Broader", "Example"), rows)

        listing(
            format,
            found,
            lambda: [*map(entry_record, entries)] or [*map(term_record, found)],
            detailed if details else lambda: printing.terms(found),
            "term",
            "No term fits. --all adds the undecided ones."
            if search or status or kind or base.version(at).cycle
            else f"No terms are accepted yet. `{command(kb, 'run')}` finds them.",
        )


def classes(
    tree: Annotated[
        bool, typer.Option("--tree", help="Show the classes within each class.")
    ] = False,
    reasons: Annotated[
        int | None,
        typer.Option(min=0, help="How many reasons for each. Default: 2 in a table, else 0."),
    ] = None,
    at: o.At = None,
    limit: o.Limit = None,
    format: o.As = Format.table,
    kb: o.Kb = DEFAULT_KB,
) -> None:
    """List the outermost classes, with what their members share.

    Example: `epsilon classes --tree`
    """
    with opened(kb) as base:
        from epsilon.formats.records import class_record

        found = base.classes(limit=cut(limit, format, 12), version=at)
        shown = [below for subject in found for below in subject.walk()] if tree else found
        most = 2 * (format is Format.table and not tree) if reasons is None else reasons
        why = base.reasons(shown, most, at) if most else [[] for _ in shown]

        def as_table() -> None:
            for subject in found if tree else ():
                printing.class_tree(subject)
            if not tree:
                printing.classes(found, why)

        def records() -> list[dict[str, Any]]:
            return [class_record(c, r if most else None) for c, r in zip(shown, why, strict=True)]

        listing(format, found, records, as_table, "class")
