"""Options that several commands share, and the opening of the knowledge base."""

import os
import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from epsilon.cli.output import ProgressBar, say, styled
from epsilon.errors import EpsilonError

if TYPE_CHECKING:
    from epsilon.api import KnowledgeBase


class Format(StrEnum):
    table = "table"
    csv = "csv"
    tsv = "tsv"
    json = "json"


DEFAULT_KB = Path("epsilon.db")
SCREENFUL = 40

Kb = Annotated[Path, typer.Option("--kb", envvar="EPSILON_KB", help="The knowledge base.")]
As = Annotated[Format, typer.Option("--format", "-f", case_sensitive=False, help="How to print.")]
Limit = Annotated[
    int | None,
    typer.Option(
        "--limit", "-n", min=0, help="How many to print; 0 for all. A table stops at a screenful."
    ),
]
At = Annotated[
    str | None,
    typer.Option("--at", metavar="VERSION", help="A version, such as v3. Default: the head."),
]
Note = Annotated[str, typer.Option(help="Why, for the record.", show_default=False)]
Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace the file if it exists.")]
Force = Annotated[
    bool, typer.Option("--force", help="Record it even if the corpus lacks the term.")
]
Accepted = Annotated[
    bool, typer.Option("--accepted", help="Only what you accepted, not what a run did.")
]
Paper = Annotated[
    bool, typer.Option("--paper", help="Write symbols as the paper does: Compound56/NN.")
]

Include = Annotated[
    list[str] | None, typer.Option(metavar="GLOB", help="In folders, read only these.")
]
Exclude = Annotated[
    list[str] | None, typer.Option(metavar="GLOB", help="In folders, leave these out.")
]
Field = Annotated[str | None, typer.Option(help="The text's column or key, in CSV and JSON Lines.")]
InputFormat = Annotated[
    str | None,
    typer.Option("--input-format", help="The files' format, if their names do not tell."),
]

Language = Annotated[str | None, typer.Option(help="en, es or ja; any other code for CoNLL-U.")]
Method = Annotated[str | None, typer.Option(help="default, or paper for the original method.")]
Threshold = Annotated[
    float | None, typer.Option(help="The score from which a term is accepted unattended.")
]
Window = Annotated[
    tuple[int, int] | None, typer.Option(metavar="BEFORE AFTER", help="The inverse KWIC window.")
]
SettingsFile = Annotated[
    Path | None, typer.Option("--settings", metavar="FILE", help="A TOML file of settings.")
]


def settings_from(file: Path | None, **options: Any) -> dict[str, Any]:
    """Return the settings that a file gives, overridden by those given as options."""
    from epsilon.settings import read_settings

    given = {name: value for name, value in options.items() if value is not None}
    return (read_settings(file) if file else {}) | given


def cut(limit: int | None, format: Format, screenful: int = SCREENFUL) -> int | None:
    return screenful if limit is None and format is Format.table else limit or None


def command(kb: Path, *words: str) -> str:
    """Return a command to suggest, on the same knowledge base."""
    own = (
        ["--kb", str(kb)]
        if kb != Path(os.environ.get("EPSILON_KB", DEFAULT_KB)) or "--kb" in sys.argv
        else []
    )
    return shlex.join(["epsilon", *words, *own])


@contextmanager
def opened(path: Path) -> Iterator["KnowledgeBase"]:
    """Open the knowledge base, and turn whatever goes wrong into one message and an exit status."""
    bar = ProgressBar()
    try:
        try:
            from epsilon.api import KnowledgeBase

            with KnowledgeBase(path, bar) as kb:
                yield kb
            sys.stdout.flush()
        finally:
            bar.close()
    except EpsilonError as error:
        say(f"{styled('Error:', 'red', error=True)} {error.cause}", error.hint)
        raise typer.Exit(1) from None
    except KeyboardInterrupt:
        say("Interrupted. Every finished stage and verdict is stored; repeat the command to go on.")
        raise typer.Exit(130) from None
    except MemoryError:
        say("Error: Out of memory. Nothing that was stored is lost; try fewer documents.")
        raise typer.Exit(1) from None
    except OSError as error:
        # What is still buffered has nowhere to go, and would fail again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            say(
                f"Error: {error.filename or 'The output'}: {error.strerror}.",
                "Nothing that was stored is lost.",
            )
        raise typer.Exit(141 if isinstance(error, BrokenPipeError) else 1) from None
