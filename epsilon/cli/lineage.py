"""Commands on versions: reading, tracing and going back."""

import re
import sys
from dataclasses import asdict
from itertools import groupby
from typing import TYPE_CHECKING, Annotated, Any

import typer

from epsilon.cli import options as o
from epsilon.cli import output, printing, traces
from epsilon.cli.options import DEFAULT_KB, Format, command, cut, opened
from epsilon.cli.output import listing, say, styled
from epsilon.errors import EpsilonError
from epsilon.phrasing import counted

if TYPE_CHECKING:
    from epsilon.knowledge.lineage import Version
    from epsilon.views.difference import Difference


def log(format: o.As = Format.table, kb: o.Kb = DEFAULT_KB) -> None:
    """Draw the tree of versions, with what each added and how far the text has shrunk.

    Example: `epsilon log`
    """
    with opened(kb) as base:
        from epsilon.formats.records import version_record

        head, versions = base.version(), base.log()
        by_id = {version.id: version for version in versions}

        def as_tree() -> None:
            rows: list[tuple[Version, Version | None, str]] = []
            for branching in base.outline():
                version, forks = branching.version, branching.forks
                lines = "│ " * (branching.depth - forks) + "├─" * forks
                rows.append(
                    (
                        version,
                        by_id.get(version.parent or 0),
                        f"{lines}{'@' if version == head else '○'} ",
                    )
                )
            for line in printing.version_lines(rows, by_id):
                output.show(styled(line, "bold" * ("@" in line)))

        records = [version_record(version) | {"head": version == head} for version in versions]
        listing(format, versions, lambda: records, as_tree, "version")


def show(
    version: Annotated[
        str | None, typer.Argument(help="Such as v3, root or head~1. Default: the head.")
    ] = None,
    place: Annotated[
        str | None, typer.Argument(metavar="[FILE[:LINE]]", help="Only this document or line.")
    ] = None,
    paper: o.Paper = False,
    limit: o.Limit = None,
    format: o.As = Format.table,
    kb: o.Kb = DEFAULT_KB,
) -> None:
    """Print a pseudo-text: [compounds], members marked{with a class}, and {classes}.

    Example: `epsilon show v3 grep.txt:12`
    """
    with opened(kb) as base:
        if version and place is None and re.search(r"[.:/]", version):
            version, place = None, version
        found = base.show(version, place=place, limit=cut(limit, format, 25))
        style = "paper" if paper else "readable"

        def as_text() -> None:
            for sentence in found:
                output.show(f"{styled(str(sentence.location), 'dim')}  {sentence.written(style)}")

        listing(
            format,
            found,
            lambda: [vars(s.location) | {"text": s.written(style)} for s in found],
            as_text,
            "sentence",
        )


def diff(
    before: Annotated[str, typer.Argument(help="A version.")],
    after: Annotated[str | None, typer.Argument(help="Another. Default: the head.")] = None,
    limit: o.Limit = None,
    format: o.As = Format.table,
    kb: o.Kb = DEFAULT_KB,
) -> None:
    """Show what changed between two versions: accepted concepts first, then terms and classes.

    Example: `epsilon diff v3 v6`
    """
    with opened(kb) as base:
        found = base.diff(before, after)
        blank = dict.fromkeys(("kind", "change", "name", "before", "after"))
        changes = {
            "gained": found.terms_gained,
            "lost": found.terms_lost,
            "changed": found.terms_changed,
        }
        rows: list[tuple[Any, ...]] = [
            ("concept", c.change, c.concept, c.before, c.after) for c in found.concepts
        ]
        rows += [
            ("term", how, t.term, t.before, t.after) for how, some in changes.items() for t in some
        ]
        rows += [("class", c.change, c.id, c.dropped, c.added) for c in found.classes]
        rows += [
            ("sentence", "changed", str(s.location), s.before, s.after) for s in found.sentences
        ]
        records = [dict(zip(blank, row, strict=True)) for row in rows]
        listing(
            format,
            rows,
            lambda: records,
            lambda: _print_difference(found, cut(limit, format, 12)),
            "difference",
        )


def _print_difference(found: "Difference", most: int | None) -> None:
    for how, group in groupby(found.concepts, lambda change: change.change):
        concepts = list(group)
        output.show(styled(f"Concepts, {how}: {len(concepts):,}", "bold"))
        output.show(
            *(
                printing.wrapped(f"{c.concept}: {c.detail}".rstrip(": "), "    ", "  ")
                for c in concepts[:most]
            )
        )
    sections = {
        "Terms gained": [change.term for change in found.terms_gained],
        "Terms lost": [change.term for change in found.terms_lost],
        "Terms with other counts": [
            f"{c.term} ({c.before} → {c.after})" for c in found.terms_changed
        ],
    }
    for heading, items in sections.items():
        if items:
            more = f", and {len(items) - 3 * most:,} more" if most and len(items) > 3 * most else ""
            output.show(
                styled(f"{heading}: {len(items):,}", "bold"),
                printing.wrapped(", ".join(items[: most and 3 * most]) + more, "  "),
            )
    for how in ("gained", "lost", "changed"):
        if some := [change for change in found.classes if change.change == how]:
            output.show(styled(f"Classes {how}: {len(some):,}", "bold"))
            for change in some[:most]:
                names = [f"+{name}" for name in change.added] + [
                    f"-{name}" for name in change.dropped
                ]
                output.show(
                    output.fit(
                        f"  {change.id}  "
                        + ", ".join(names if how == "changed" else change.added + change.dropped),
                        output.screen_width(),
                    ).rstrip()
                )
            if len(some) > len(some[:most]):
                output.show(f"  and {len(some) - len(some[:most]):,} more; --limit 0 prints all")
    if found.sentences:
        output.show(styled("Sample sentences", "bold"))
    for sentence in found.sentences:
        output.show(
            styled(f"  {sentence.location}", "dim"),
            styled(f"  - {sentence.before}", "red"),
            styled(f"  + {sentence.after}", "green"),
        )


def trace(
    subject: Annotated[list[str], typer.Argument(help="A term, a class's id, or FILE:LINE.")],
    at: o.At = None,
    paper: o.Paper = False,
    json: Annotated[bool, typer.Option("--json", help="Print it all as JSON.")] = False,
    kb: o.Kb = DEFAULT_KB,
) -> None:
    """Show how a term or class came about, or one sentence in every version.

    Example: `epsilon trace output field separator`
    """
    with opened(kb) as base:
        found = base.trace(" ".join(subject), at)
        if json:
            from json import dumps

            output.show(dumps(asdict(found), ensure_ascii=False, indent=1))
        else:
            traces.print_trace(found, "paper" if paper else "readable")


def rollback(
    cycles: Annotated[
        int | None, typer.Argument(help="How many cycles to undo. Default: 1.")
    ] = None,
    to: Annotated[
        str | None, typer.Option(metavar="VERSION", help="Undo everything after this version.")
    ] = None,
    forget: Annotated[
        bool, typer.Option("--forget", help="Also retract the verdicts of those cycles.")
    ] = False,
    kb: o.Kb = DEFAULT_KB,
) -> None:
    """Undo cycles. Nothing is deleted, and verdicts stay unless you say otherwise.

    Example: `epsilon rollback 2`
    """
    with opened(kb) as base:
        done = base.rollback(cycles, to=to, forget=forget)
        say(done.report().summary)
        if done.undone:
            say(f"To return: `{command(kb, 'checkout', done.left.name)}`.")
        if done.forgetting:
            say(f"To restore the verdicts: `{command(kb, 'undo', str(done.forgetting.id))}`.")


def checkout(
    version: Annotated[str, typer.Argument(help="Any version in the log.")], kb: o.Kb = DEFAULT_KB
) -> None:
    """Make any version the head, on any branch.

    Example: `epsilon checkout v6`
    """
    with opened(kb) as base:
        from epsilon.cycle.history import PAUSE_DISCARDED

        left, paused = base.version(), base.bearings().waiting
        say(
            f"The head is {base.checkout(version).name}."
            f" To return: `{command(kb, 'checkout', left.name)}`.",
            *[PAUSE_DISCARDED] * bool(paused),
        )
        if ids := [str(verdict.id) for verdict in base.forgotten()]:
            say(f"To restore the verdicts that a rollback forgot: `{command(kb, 'undo', *ids)}`.")
        if outdated := base.outdated():
            say(printing.outdated(outdated, kb))


def prune(
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask.")] = False,
    cache: Annotated[
        bool, typer.Option("--cache", help="Delete only what can be made again, and no version.")
    ] = False,
    kb: o.Kb = DEFAULT_KB,
) -> None:
    """Delete, for good, the versions that do not lead to the head. Verdicts stay.

    Example: `epsilon prune --yes`
    """
    with opened(kb) as base:
        doomed = [] if cache else base.abandoned()
        question = (
            f"{counted(len(doomed), 'version')} ({', '.join(version.name for version in doomed)})"
        )
        if doomed and not yes:
            if not sys.stdin.isatty():
                raise EpsilonError(f"This would delete {question} for good.", "Confirm with --yes.")
            typer.confirm(f"Delete {question} for good?", abort=True, err=True)
        size = kb.stat().st_size
        if cache:
            base.empty_cache()
        what = "the cache" if cache else counted(len(base.prune()), "version")
        say(f"Deleted {what} and freed {max(size - kb.stat().st_size, 0) / 1e6:.1f} MB.")


def check(kb: o.Kb = DEFAULT_KB) -> None:
    """Check the file, its verdicts, and every version's rows against the original tokens.

    Example: `epsilon check`
    """
    with opened(kb) as base:
        if faults := base.check():
            output.show(*faults)
            raise EpsilonError(
                f"{kb} has {counted(len(faults), 'fault')}.",
                f"Restore a copy, or run afresh and `epsilon import {kb}` for its verdicts.",
            )
        output.show(
            f"{kb} is sound: {counted(len(base.log()), 'version')},"
            f" {counted(len(base.verdicts(True)), 'verdict')}."
        )
