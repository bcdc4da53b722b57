"""Commands that make and reshape classes."""

from typing import TYPE_CHECKING, Annotated

import typer

from epsilon.cli import options as o
from epsilon.cli import printing
from epsilon.cli.options import DEFAULT_KB, opened
from epsilon.cli.output import show

if TYPE_CHECKING:
    from epsilon.knowledge.models import TermClass


ClassId = Annotated[str, typer.Argument(metavar="CLASS", help="A class's id or name.")]
Members = Annotated[list[str], typer.Argument(help="Terms, each in quotes if it has spaces.")]
NewName = Annotated[str, typer.Option("--name", help="What to call it.", show_default=False)]
Accept = Annotated[bool, typer.Option(help="With --no-accept, an undecided class stays so.")]

app = typer.Typer(
    help="Make and reshape classes. An edited class counts as accepted.", no_args_is_help=True
)


def _print(subject: "TermClass") -> None:
    show(
        printing.class_heading(subject),
        printing.wrapped(printing.members(subject, subject.members, None), "  "),
    )


@app.command()
def create(
    name: Annotated[str, typer.Argument(help="What to call it.")],
    members: Members,
    note: o.Note = "",
    kb: o.Kb = DEFAULT_KB,
) -> None:
    """Make a class.

    Example: `epsilon class create streams "standard input" "standard output"`
    """
    with opened(kb) as base:
        _print(base.create_class(name, members, note))


@app.command()
def rename(
    subject: ClassId,
    name: Annotated[str, typer.Argument(help="Its new name.")],
    note: o.Note = "",
    kb: o.Kb = DEFAULT_KB,
) -> None:
    """Name a class. Its id stays.

    Example: `epsilon class rename sigint.1 signals`
    """
    with opened(kb) as base:
        _print(base.rename_class(subject, name, note))


@app.command()
def add(subject: ClassId, members: Members, note: o.Note = "", kb: o.Kb = DEFAULT_KB) -> None:
    """Add members.

    Example: `epsilon class add streams "standard error"`
    """
    with opened(kb) as base:
        _print(base.add_members(subject, members, note))


@app.command()
def drop(
    subject: ClassId,
    members: Members,
    to: Annotated[
        str | None, typer.Option(metavar="CLASS", help="Move them to this class.")
    ] = None,
    accept: Accept = True,
    note: o.Note = "",
    kb: o.Kb = DEFAULT_KB,
) -> None:
    """Drop members. No later build brings them back.

    Example: `epsilon class drop streams "standard error"`
    """
    with opened(kb) as base:
        _print(
            base.move_members(subject, members, to, note, accept=accept)
            if to
            else base.drop_members(subject, members, note, accept=accept)
        )


@app.command()
def merge(
    subjects: Annotated[
        list[str], typer.Argument(metavar="CLASS...", help="The first takes in the rest.")
    ],
    name: NewName = "",
    note: o.Note = "",
    kb: o.Kb = DEFAULT_KB,
) -> None:
    """Merge classes into one.

    Example: `epsilon class merge streams pipe.1 --name channels`
    """
    with opened(kb) as base:
        _print(base.merge_classes(subjects, name, note))


@app.command()
def split(
    subject: ClassId,
    members: Members,
    name: NewName = "",
    accept: Accept = True,
    note: o.Note = "",
    kb: o.Kb = DEFAULT_KB,
) -> None:
    """Move some members into a new class.

    Example: `epsilon class split channels pipe fifo --name pipes`
    """
    with opened(kb) as base:
        _print(base.split_class(subject, members, name, note, accept=accept))
