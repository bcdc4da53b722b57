"""Commands that take documents in and run cycles."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from epsilon.cli import options as o
from epsilon.cli import printing
from epsilon.cli.options import DEFAULT_KB, command, opened, settings_from
from epsilon.cli.output import say, show, styled
from epsilon.errors import EpsilonError
from epsilon.phrasing import MOST_DETAILS, counted

if TYPE_CHECKING:
    from epsilon.api import KnowledgeBase
    from epsilon.cycle.driver import Outcome
    from epsilon.knowledge.corpus import Added

Paths = Annotated[list[str], typer.Argument(help="Files or folders; - for standard input.")]


def demo(kb: o.Kb = DEFAULT_KB) -> None:
    """Run on the Python language reference, and show what was found.

    Example: `epsilon demo --kb demo.db`
    """
    with opened(kb) as base:
        from epsilon import corpora

        if base.exists() and not all(
            path.startswith(corpora.DEMO_FOLDER) for path in base.documents()
        ):
            raise EpsilonError(
                f"{kb} holds your own documents.", "Try `epsilon demo --kb demo.db`."
            )
        base.add_contents(corpora.demo(), replace=True)
        report_outcome(base, base.run())
        terms, classes = base.terms(limit=12), base.classes(limit=5)
        show("")
        printing.terms(terms)
        show("")
        printing.classes(classes, base.reasons(classes, 1))
        term = terms[0].text if terms else "object"
        suggestions = {
            command(kb, "trace", term): "why this is a term, and where it occurs",
            command(kb, "classes", "--tree"): "the taxonomy",
            command(kb, "review"): "accept and reject, a key each",
            command(kb, "serve"): "all of it in the browser",
            command(kb, "rollback"): "undo the last cycle",
        }
        size = max(map(len, suggestions))
        say(
            "\nTry next:",
            *(
                f"  {line:{size}}  {styled('# ' + why, 'dim', True)}"
                for line, why in suggestions.items()
            ),
        )


def run(
    paths: Annotated[
        list[str] | None, typer.Argument(help="Files or folders to add first.")
    ] = None,
    cycles: Annotated[int | None, typer.Option(help="The total to reach. Default: 3.")] = None,
    method: o.Method = None,
    language: o.Language = None,
    threshold: o.Threshold = None,
    window: o.Window = None,
    settings: o.SettingsFile = None,
    include: o.Include = None,
    exclude: o.Exclude = None,
    field: o.Field = None,
    input_format: o.InputFormat = None,
    refresh: Annotated[
        bool, typer.Option(help="Take in the changes in remembered folders.")
    ] = True,
    kb: o.Kb = DEFAULT_KB,
) -> None:
    """Add documents, then cycle unattended until a cycle adds nothing.

    Settings are kept for later commands, and folders with their options. Their new, changed and
    deleted files come in first. If anything has outdated the head, it is rebuilt.

    Example: `epsilon run docs/ --cycles 2`
    """
    with opened(kb) as base:
        changes = settings_from(
            settings, method=method, language=language, threshold=threshold, window=window
        )
        base.settings.updated({"cycles": cycles})
        if paths or (refresh and base.exists() and base.sources()):
            options = _reading_options(include, exclude, field, input_format)
            if not paths and any(given is not None for given in options.values()):
                raise EpsilonError(
                    "Reading options need a path.", "Name the folder that they are for."
                )
            added = base.add(paths or (), refresh=refresh, **options, **changes)
            if paths or added.eventful:
                _report_added(added, kb)
        elif base.exists():
            base.configure(**changes)
        if threshold is not None and base.settings.method == "paper":
            say(
                "The paper's method accepts every pair, so the threshold waits for the default one."
            )
        report_outcome(base, outcome := base.run(cycles=cycles, refresh=False))
        if outcome.waiting:
            say(printing.waiting(base.status(), kb))
        listings = f"`{command(kb, 'terms')}` and `{command(kb, 'classes')}`"
        say(f"They are in {kb}. See them with {listings}.")


def cycle(
    method: o.Method = None,
    window: o.Window = None,
    settings: o.SettingsFile = None,
    kb: o.Kb = DEFAULT_KB,
) -> None:
    """Run one cycle that pauses for terms, then classes, and applies only what you accept.

    On a terminal each pause opens the review. In a script, each call goes on to the next pause.

    Example: `epsilon cycle`
    """
    with opened(kb) as base:
        from epsilon.cli.session import Session

        interactive = sys.stdin.isatty() and sys.stdout.isatty()
        changes = settings_from(settings, method=method, window=window)
        if base.bearings().waiting and interactive:
            base.configure(**changes)
        else:
            report_outcome(base, base.cycle(**changes))
        while interactive and (waiting := base.bearings().waiting):
            if not Session(base, "term" if waiting == "compound" else waiting, in_cycle=True).run():
                break
            report_outcome(base, base.cycle())
        if (status := base.status()).waiting:
            say(printing.waiting(status, kb))


def rebuild(kb: o.Kb = DEFAULT_KB) -> None:
    """Bring the head up to date with documents, settings and verdicts, and go no further.

    Example: `epsilon rebuild`
    """
    with opened(kb) as base:
        report_outcome(base, outcome := base.rebuild())
        if outcome.waiting:
            say(printing.waiting(base.status(), kb))


def add(
    paths: Paths,
    language: o.Language = None,
    include: o.Include = None,
    exclude: o.Exclude = None,
    field: o.Field = None,
    input_format: o.InputFormat = None,
    kb: o.Kb = DEFAULT_KB,
) -> None:
    """Add documents, or bring a folder up to date. Its options are remembered; '' clears one.

    Example: `epsilon add docs/ --exclude 'drafts/*'`
    """
    with opened(kb) as base:
        options = _reading_options(include, exclude, field, input_format)
        added = base.add(paths, language=language, **options)
        _report_added(added, kb)
        say_next(base)


def remove(
    paths: Annotated[list[str], typer.Argument(help="Documents, or folders of them.")],
    kb: o.Kb = DEFAULT_KB,
) -> None:
    """Take documents out of the corpus. They stay out until you name them again.

    Their files, old versions and all verdicts stay.

    Example: `epsilon remove docs/changelog.md`
    """
    with opened(kb) as base:
        say(f"Removed {counted(len(base.remove(paths)), 'document')}.")
        say_next(base)


def reference(
    paths: Annotated[
        list[Path] | None, typer.Argument(help="A corpus, a knowledge base or a frequency list.")
    ] = None,
    reset: Annotated[bool, typer.Option("--reset", help="Go back to general language.")] = False,
    kb: o.Kb = DEFAULT_KB,
) -> None:
    """Choose the language that the corpus is compared with, in place of general language.

    Example: `epsilon reference other-manuals/`
    """
    with opened(kb) as base:
        if bool(paths) == reset:
            raise EpsilonError("Name a reference, or give --reset, but not both.")
        base.use_reference(paths)
        say(f"The reference is now {paths[0] if paths else 'general language'}.")
        say_next(base)


def say_next(base: "KnowledgeBase") -> None:
    if outdated := base.outdated():
        say(printing.outdated(outdated, base.path))
    elif base.bearings().cycle == 0:
        say(
            f"Go on with `{command(base.path, 'run')}`,"
            f" or `{command(base.path, 'cycle')}` to review each step."
        )


def _report_added(added: "Added", kb: Path) -> None:
    report = added.report()
    say(*(styled(line, "yellow", True) for line in report.details), report.summary)
    if len(added.skipped) + len(added.ignored) > MOST_DETAILS // 4:
        say(f"`{command(kb, 'documents', '--left-out')}` lists every file that was left out.")


def _reading_options(
    include: list[str] | None, exclude: list[str] | None, field: str | None, format: str | None
) -> dict[str, Any]:
    return {
        "include": include or None,
        "exclude": exclude or None,
        "field": field,
        "format": format,
    }


def report_outcome(base: "KnowledgeBase", outcome: "Outcome") -> None:
    report, versions = outcome.report(), {version.id: version for version in base.log()}
    rows = [(version, versions.get(version.parent or 0), "") for version in outcome.written]
    lines = [*report.details, *(printing.version_lines(rows, versions) if rows else ())]
    say(*lines, report.summary * (not outcome.waiting))
