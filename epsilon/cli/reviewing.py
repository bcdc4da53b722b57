"""Commands by which the specialist decides."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from epsilon.cli import options as o
from epsilon.cli import printing
from epsilon.cli.options import DEFAULT_KB, Format, command, cut, opened
from epsilon.cli.output import listing, say, table
from epsilon.cli.publishing import list_entries
from epsilon.errors import EpsilonError
from epsilon.phrasing import counted

if TYPE_CHECKING:
    from epsilon.api import KnowledgeBase
    from epsilon.api.reviewing import Subject

Kind = Annotated[
    str | None,
    typer.Argument(help="term, compound, word, class, synonym or definition. Default: as paused."),
]
Names = Annotated[
    list[str], typer.Argument(help="Terms, each in quotes if it has spaces, or class ids.")
]
Subjects = Annotated[
    str | None,
    typer.Option("--kind", help="term, class, synonym or definition, where names do not tell."),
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
        from epsilon.formats.records import class_record, synonyms_record, term_record
        from epsilon.knowledge.models import GlossaryEntry, Synonyms, Term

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
        if kind == "definition":
            list_entries([p.subject for p in found if isinstance(p.subject, GlossaryEntry)], format)
            return
        if kind == "synonym":
            pairs = [
                synonyms_record(p.subject) | {"score": p.score}
                for p in found
                if isinstance(p.subject, Synonyms)
            ]
            shown = [
                [pair[name] for name in ("term", "synonym", "score", "reason", "example")]
                for pair in pairs
            ]
            headings = ("Term", "Synonym", "Score", "Why", "Example")
            listing(format, found, lambda: pairs, lambda: table(headings, shown), "proposal")
            return
        records: list[dict[str, Any]] = [
            (term_record(s) if isinstance(s, Term) else class_record(s)) | {"score": p.score}
            for p in found
            if not isinstance(s := p.subject, Synonyms | GlossaryEntry)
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
    names: Names,
    fact: Fact = None,
    note: o.Note = "",
    force: o.Force = False,
    kind: Subjects = None,
    kb: o.Kb = DEFAULT_KB,
) -> None:
    """Accept terms, even ones never proposed, or classes.

    Example: `epsilon accept "standard input" pipe`
    """
    with opened(kb) as base:
        _judge(base, "accept", names, fact, kind, note, force)


def reject(
    names: Names,
    fact: Fact = None,
    note: o.Note = "",
    force: o.Force = False,
    kind: Subjects = None,
    kb: o.Kb = DEFAULT_KB,
) -> None:
    """Reject terms, in every spelling, or classes.

    Example: `epsilon reject "following example" --note "not a concept"`
    """
    with opened(kb) as base:
        _judge(base, "reject", names, fact, kind, note, force)


def _judge(
    base: "KnowledgeBase",
    action: str,
    given: list[str],
    fact: str | None,
    kind: str | None,
    note: str,
    force: bool,
) -> None:
    last = base.bearings().last_verdict
    subjects: Sequence[Subject] = (
        [base.synonyms(*_pair(given))] if kind == "synonym" else _subjects(base, given, fact, force)
    )
    if kind == "definition":
        subjects, kind = [*map(base.glossary_entry, given)], None
    judge = base.accept if action == "accept" else base.reject
    recorded = judge(*subjects, note=note, force=force, kind=None if kind == "synonym" else kind)
    names = {
        pin["name"].casefold(): pin["id"]
        for v in base.verdicts()
        for pin in v.details.get("pins", ())
    }
    for verdict in recorded:
        if verdict.action == "edit":
            say(f"Stored the definition of {verdict.text}." if action == "accept" else "")
            continue
        name = verdict.details["classes"][0] if verdict.subject == "class" else verdict.text
        done = f"{action.capitalize()}ed" if verdict.id > last else f"You had already {action}ed"
        say(f"{done} the {verdict.subject}{' of' * (verdict.subject == 'definition')} {name}.")
        if verdict.subject == "term" and (namesake := names.get(name.casefold())):
            say(f"For the class of that name, give --kind class, or its id: {namesake}.")


def _pair(given: list[str]) -> tuple[str, str]:
    if len(given) != 2:
        raise EpsilonError("Synonyms are judged in pairs.", "Name two terms.")
    return given[0], given[1]


def _subjects(
    base: "KnowledgeBase", names: list[str], fact: str | None, force: bool
) -> list["Subject"]:
    if fact is None:
        return [*names]
    measure, _, value = fact.partition("=")
    subjects: list[Subject] = []
    for name in names:
        if force and (value or measure == "partitive"):
            subjects.append(base.fact(name, measure, value or measure))
            continue
        known = [
            *base.lexicon(name, measure=measure),
            *base.lexicon(name, measure=measure, status="rejected"),
        ]
        chosen = [each for each in known if not value or each.value.casefold() == value.casefold()]
        if not chosen or (not value and len(chosen) > 1):
            values = ", ".join(f"{measure}={each.value}" for each in known)
            cause = (
                f"{name!r} has several facts of {measure}."
                if chosen
                else f"The lexicon has no {fact} for {name!r}."
            )
            remedy = "To guide parsing by it all the same, give --force." * (not chosen)
            raise EpsilonError(cause, f"{f'Choose from {values}. ' * bool(known)}{remedy}".strip())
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
        record, changes = base.verdicts(all)[::-1], base.verdict_changes()
        found = Listing(record[: cut(limit, format)], len(record))
        rows = [
            (
                v.id,
                v.given[:16].replace("T", " "),
                v.author,
                v.action + " (retracted)" * (v.id not in stands),
                "; ".join([v.text, *changes.get(v.id, ())]),
                v.note,
            )
            for v in found
        ]
        records = [
            verdict_record(v) | {"stands": v.id in stands, "changed": changes.get(v.id, [])}
            for v in found
        ]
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
    batch: Annotated[
        int | None,
        typer.Option(metavar="ID", help="All that were given together, as by an import."),
    ] = None,
    kb: o.Kb = DEFAULT_KB,
) -> None:
    """Retract verdicts, or all that the last command gave. That can be undone in turn.

    Example: `epsilon undo 12`
    """
    with opened(kb) as base:
        retraction = base.undo(*ids or (), batch=batch)
        say(f"Undid: {retraction.text}. To restore: `{command(kb, 'undo', str(retraction.id))}`.")
        # Other verdicts show at once, but spellings are part of the root.
        if any(v.subject == "spelling" for v in base.verdicts(True)) and (stale := base.outdated()):
            say(printing.outdated(stale, kb))
