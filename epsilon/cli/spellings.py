"""Commands that say which spellings are one term."""

from typing import TYPE_CHECKING, Annotated

import typer

from epsilon.cli import options as o
from epsilon.cli import printing
from epsilon.cli.options import DEFAULT_KB, opened
from epsilon.cli.output import say

if TYPE_CHECKING:
    from epsilon.api import KnowledgeBase

Spelling = Annotated[str, typer.Argument(help="A spelling, in quotes if it has spaces.")]
Rebuild = Annotated[
    bool, typer.Option(help="Rebuild the head now. Otherwise the next `run` or `cycle` does.")
]


def join(
    one: Spelling,
    other: Spelling,
    note: o.Note = "",
    rebuild: Rebuild = True,
    kb: o.Kb = DEFAULT_KB,
) -> None:
    """Make two spellings one term, with one count and one verdict.

    Example: `epsilon join "e-mail address" "mail address"`
    """
    with opened(kb) as base:
        say(f"Joined {base.join_spellings(one, other, note=note, rebuild=rebuild).text}.")
        _show(base, one, other)


def part(
    one: Spelling,
    other: Spelling,
    note: o.Note = "",
    rebuild: Rebuild = True,
    kb: o.Kb = DEFAULT_KB,
) -> None:
    """Make two spellings of one term two terms.

    Example: `epsilon part newtype "new type"`
    """
    with opened(kb) as base:
        say(f"Parted {base.part_spellings(one, other, note=note, rebuild=rebuild).text}.")
        _show(base, one, other)


def _show(base: "KnowledgeBase", *texts: str) -> None:
    if outdated := base.outdated():
        say(printing.outdated(outdated, base.path))
    else:
        printing.terms(list(dict.fromkeys(base.trace_term(text).entry.term for text in texts)))
