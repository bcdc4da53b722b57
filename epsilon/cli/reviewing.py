"""Commands by which the specialist decides."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from epsilon.cli import options as o
from epsilon.cli import printing
from epsilon.cli.options import DEFAULT_KB, Format, command, cut, opened
from epsilon.cli.output import listing, say, table
from epsilon.errors import EpsilonError
from epsilon.phrasing import counted

if TYPE_CHECKING:
    from epsilon.api import KnowledgeBase
    from epsilon.api.reviewing import Subject
    from epsilon.knowledge.verdicts import Verdict

Kind = Annotated[
    str | None,
    typer.Argument(help="term, compound, word or class. Default: what a pause waits on, or term."),
]
Names = Annotated[
    list[str], typer.Argument(help="Terms, each in quotes if it has spaces, or class ids.")
]
Force = Annotated[
    bool, typer.Option("--force", help="Record it even if the corpus lacks the term.")
]
Fact = Annotated[
    str | None,
    typer.Option(metavar="MEASURE[=VALUE]", help="Judge this lexicon fact, not the term."),
]


def _kind(base: "KnowledgeBase", kind: str | None) -> str:
    return kind or ("class" if base.bearings().waiting == "class" else "term")


def review(kind: Kind = None, kb: o.Kb = DEFAULT_KB) -> None:
    """Judge proposals one by one, a key each. The queue learns from every verdict.

    It also goes over what an unattended run accepted. Each verdict is stored at once.

    Example: `epsilon review class`
    """
    with opened(kb) as base:
        from epsilon.cli.session import Session

        kind = _kind(base, kind)
        if not (sys.stdin.isatty() and sys.stdout.isatty()):
            sheet = command(kb, "queue", "--output", "queue.csv")
            hint = f"In a script, use `{sheet}` and `epsilon import`."
            raise EpsilonError("The review needs a terminal.", hint)
        Session(base, kind).run()
        if outdated := base.outdated():
            say(printing.outdated(outdated, kb))


def serve(
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="On this machine only; 0 for any that is free.")
    ] = 8765,
    browser: Annotated[bool, typer.Option(help="Open it in the browser.")] = True,
    kb: o.Kb = DEFAULT_KB,
) -> None:
    """Open the workbench in the browser.

    Example: `epsilon serve --port 9000`
    """
    with opened(kb):
        from epsilon import web

        web.serve(
            kb,
            port,
            browser,
            lambda address: say(f"The workbench is at {address} (Ctrl-C stops it)."),
        )


def queue(
    kind: Kind = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Write a CSV or XLSX sheet to fill in.")
    ] = None,
    overwrite: o.Overwrite = False,
    limit: Annotated[
        int | None,
        typer.Option(
            "--limit",
            "-n",
            min=0,
            help="How many; 0 for all. Default: a screenful, or 500 in a sheet.",
        ),
    ] = None,
    format: o.As = Format.table,
    kb: o.Kb = DEFAULT_KB,
) -> None:
    """List what waits for a verdict, likeliest first, or write it as a spreadsheet.

    Example: `epsilon queue --output queue.xlsx`
    """
    with opened(kb) as base:
        from epsilon.formats.records import class_record, term_record
        from epsilon.knowledge.models import Term

        kind = _kind(base, kind)
        if output:
            number = base.export_queue(
                output, kind, 500 if limit is None else limit or None, overwrite
            )
            say(
                f"Wrote {counted(number, 'proposal')}. Fill in the verdict column,"
                f" then `{command(kb, 'import', str(output))}`."
            )
            return
        found = base.queue(kind, cut(limit, format))
        records: list[dict[str, Any]] = [
            (term_record(s) if isinstance(s := p.subject, Term) else class_record(s))
            | {"score": p.score}
            for p in found
        ]
        rows = [
            (
                r.get("term") or r["id"],
                r["count"],
                r["score"],
                r["status"],
                ", ".join(r.get("members", ())),
            )
            for r in records
        ]
        listing(
            format,
            found,
            lambda: records,
            lambda: table(("Proposal", "Count", "Score", "Status", "Members"), rows),
            "proposal",
        )


def accept(
    names: Names, fact: Fact = None, note: o.Note = "", force: Force = False, kb: o.Kb = DEFAULT_KB
) -> None:
    """Accept terms, even ones never proposed, or classes.

    Example: `epsilon accept "standard input" pipe`
    """
    with opened(kb) as base:
        _confirm(
            base, "Accepted", base.accept(*_subjects(base, names, fact), note=note, force=force)
        )


def reject(
    names: Names, fact: Fact = None, note: o.Note = "", force: Force = False, kb: o.Kb = DEFAULT_KB
) -> None:
    """Reject terms, in every spelling, or classes.

    Example: `epsilon reject "following example" --note "not a concept"`
    """
    with opened(kb) as base:
        _confirm(
            base, "Rejected", base.reject(*_subjects(base, names, fact), note=note, force=force)
        )


def _confirm(base: "KnowledgeBase", done: str, recorded: list["Verdict"]) -> None:
    names = {
        pin["name"].casefold(): pin["id"]
        for v in base.verdicts()
        for pin in v.details.get("pins", ())
    }
    for verdict in recorded:
        name = verdict.details["classes"][0] if verdict.subject == "class" else verdict.text
        say(f"{done} the {verdict.subject} {name}.")
        if verdict.subject == "term" and (namesake := names.get(name.casefold())):
            say(f"For the class of that name, give its id: {namesake}.")


def _subjects(base: "KnowledgeBase", names: list[str], fact: str | None) -> list["Subject"]:
    if fact is None:
        return [*names]
    measure, _, value = fact.partition("=")
    subjects: list[Subject] = []
    for name in names:
        known = [
            *base.lexicon(name, measure=measure),
            *base.lexicon(name, measure=measure, status="rejected"),
        ]
        chosen = [each for each in known if not value or each.value.casefold() == value.casefold()]
        if not chosen or (not value and len(chosen) > 1):
            values = ", ".join(f"{measure}={each.value}" for each in known)
            raise EpsilonError(
                f"{fact} is not one fact of {name!r}.", f"Choose from {values}." if known else ""
            )
        subjects += chosen
    return subjects


def edit(
    term: Annotated[str, typer.Argument(help="The term, in quotes if it has spaces.")],
    preferred: Annotated[str | None, typer.Option(help="The form to use in glossaries.")] = None,
    definition: Annotated[str | None, typer.Option(help="What it means.")] = None,
    note: Annotated[str | None, typer.Option(help="A remark; an empty one takes it away.")] = None,
    kb: o.Kb = DEFAULT_KB,
) -> None:
    """Give a term a preferred form, a definition or a note.

    Example: `epsilon edit filename --preferred "file name"`
    """
    with opened(kb) as base:
        say(
            f"Edited {base.edit(term, preferred=preferred, definition=definition, note=note).text}."
        )


def verdicts(
    all: Annotated[
        bool, typer.Option("--all", "-a", help="Include those that were retracted.")
    ] = False,
    limit: o.Limit = None,
    format: o.As = Format.table,
    kb: o.Kb = DEFAULT_KB,
) -> None:
    """List the verdicts that stand, the latest first.

    Example: `epsilon verdicts --all`
    """
    with opened(kb) as base:
        from epsilon.formats.records import verdict_record
        from epsilon.knowledge.models import Listing

        stands = {verdict.id for verdict in base.verdicts()}
        record = base.verdicts(all)[::-1]
        found = Listing(record[: cut(limit, format)], len(record))
        rows = [
            (
                v.id,
                v.given[:16].replace("T", " "),
                v.author,
                v.action + " (retracted)" * (v.id not in stands),
                v.text,
                v.note,
            )
            for v in found
        ]
        records = [verdict_record(verdict) | {"stands": verdict.id in stands} for verdict in found]
        listing(
            format,
            found,
            lambda: records,
            lambda: table(("Id", "When (UTC)", "Who", "Verdict", "On", "Note"), rows),
            "verdict",
        )


def undo(
    ids: Annotated[
        list[int] | None, typer.Argument(help="Ids from `epsilon verdicts`. Default: the latest.")
    ] = None,
    kb: o.Kb = DEFAULT_KB,
) -> None:
    """Retract verdicts. The retraction goes on record, and can be undone in turn.

    Example: `epsilon undo 12`
    """
    with opened(kb) as base:
        retraction = base.undo(*ids or ())
        say(f"Undid: {retraction.text}. To restore: `{command(kb, 'undo', str(retraction.id))}`.")
        # Other verdicts show at once, but spellings are part of the root.
        if any(v.subject == "spelling" for v in base.verdicts(True)) and (stale := base.outdated()):
            say(printing.outdated(stale, kb))
