"""Commands that list and shape concepts."""

import json
from typing import TYPE_CHECKING, Annotated

import typer

from epsilon.cli import options as o
from epsilon.cli import printing, traces
from epsilon.cli.options import DEFAULT_KB, Format, cut, opened
from epsilon.cli.output import listing, show, styled, table
from epsilon.errors import EpsilonError
from epsilon.phrasing import counted

if TYPE_CHECKING:
    from epsilon.knowledge.models import Concept

Term = Annotated[str, typer.Argument(help="A term, in quotes if it has spaces.")]
Name = Annotated[str, typer.Argument(metavar="TERM", help="Any of the concept's terms, or its id.")]

app = typer.Typer(help="Merge synonyms, deprecate terms, and translate.", no_args_is_help=True)


def concepts(
    search: Annotated[
        str, typer.Argument(help="Only those with this in any term.", show_default=False)
    ] = "",
    usage: Annotated[str | None, typer.Option(help='used, unused or "deprecated only".')] = None,
    accepted: o.Accepted = False,
    at: o.At = None,
    limit: o.Limit = None,
    format: o.As = Format.table,
    kb: o.Kb = DEFAULT_KB,
) -> None:
    """List the entries of the termbase, and say which of them the corpus uses.

    Example: `epsilon concepts --usage unused`
    """
    with opened(kb) as base:
        from epsilon.formats.records import concept_record

        found = base.concepts(
            search, usage=usage, accepted=accepted, limit=cut(limit, format), version=at
        )
        rows = [
            (
                c.name,
                c.count,
                c.status,
                c.usage,
                *(", ".join(term.text for term in some) for some in (c.synonyms, c.deprecated)),
                ", ".join(f"{term.language}: {term.text}" for term in c.translations),
            )
            for c in found
        ]
        headings = ("Concept", "Count", "Status", "Usage", "Also", "Deprecated", "Translations")
        listing(
            format,
            found,
            lambda: [*map(concept_record, found)],
            lambda: table(headings, rows),
            "concept",
        )


def _print(concept: "Concept") -> None:
    facts = " · ".join(
        (concept.id, concept.status, concept.usage, counted(concept.count, "occurrence"))
    )
    show(f"{styled(concept.name, 'bold')}  {styled(facts, 'dim')}")
    fields = {
        "definition": concept.definition,
        "subject field": concept.subject_field,
        "note": concept.note,
    }
    for name, value in (fields | concept.fields).items():
        if value:
            show(printing.wrapped(value, "    ", f"  {name}: "))
    show("")
    rows = [
        (
            t.language,
            t.text,
            t.status,
            t.count if t.key else None,
            "; ".join(map(": ".join, t.fields.items())),
        )
        for t in concept.terms
    ]
    table(("Language", "Term", "Status", "Count", "Fields"), rows)


@app.command("show")
def show_concept(
    name: Name,
    at: o.At = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print it as JSON.")] = False,
    kb: o.Kb = DEFAULT_KB,
) -> None:
    """Show a concept's terms in every language, its definition and its fields.

    Example: `epsilon concept show "social distancing"`
    """
    with opened(kb) as base:
        from epsilon.formats.records import concept_record

        found = base.concept(name, at)
        if as_json:
            show(json.dumps(concept_record(found), ensure_ascii=False, indent=1))
        else:
            _print(found)
            traces.print_history((), base.concept_history(found))


@app.command()
def merge(
    terms: Annotated[list[str], typer.Argument(help="Synonyms. The first is preferred.")],
    note: o.Note = "",
    force: o.Force = False,
    kb: o.Kb = DEFAULT_KB,
) -> None:
    """Make synonyms one entry. This accepts them.

    Example: `epsilon concept merge "symbolic link" symlink`
    """
    with opened(kb) as base:
        _print(base.merge_concepts(terms, note=note, force=force))


@app.command()
def split(
    terms: Annotated[list[str], typer.Argument(help="The terms that leave, together.")],
    note: o.Note = "",
    kb: o.Kb = DEFAULT_KB,
) -> None:
    """Move terms out of their concept, into one of their own.

    Example: `epsilon concept split symlink`
    """
    with opened(kb) as base:
        _print(base.split_concept(terms, note=note))


@app.command()
def deprecate(
    term: Term,
    use: Annotated[str | None, typer.Option(metavar="TERM", help="What to write instead.")] = None,
    note: o.Note = "",
    force: o.Force = False,
    kb: o.Kb = DEFAULT_KB,
) -> None:
    """Mark a term, or one spelling of it, as not to be written. `accept` admits it again.

    Example: `epsilon concept deprecate "soft link" --use "symbolic link"`
    """
    with opened(kb) as base:
        _print(base.deprecate(term, use, note=note, force=force))


@app.command()
def prefer(term: Term, note: o.Note = "", kb: o.Kb = DEFAULT_KB) -> None:
    """Make a term its concept's preferred one.

    Example: `epsilon concept prefer symlink`
    """
    with opened(kb) as base:
        _print(base.prefer(term, note=note))


@app.command()
def translate(
    name: Name,
    language: Annotated[str, typer.Argument(help="A code, such as es or pt-BR.")],
    text: Annotated[str, typer.Argument(help="The term in that language.")],
    status: Annotated[
        str, typer.Option(help="preferred, admitted or deprecated.", show_default=False)
    ] = "listed",
    remove: Annotated[bool, typer.Option("--remove", help="Take that term away.")] = False,
    note: o.Note = "",
    kb: o.Kb = DEFAULT_KB,
) -> None:
    """Give a concept a term in another language.

    Example: `epsilon concept translate "symbolic link" es "enlace simbólico"`
    """
    with opened(kb) as base:
        _print(base.translate(name, language, text, status=None if remove else status, note=note))


@app.command()
def edit(
    name: Name,
    definition: Annotated[str | None, typer.Option(help="What it means.")] = None,
    subject_field: Annotated[str | None, typer.Option(help="The field that it belongs to.")] = None,
    field: Annotated[
        list[str] | None, typer.Option(metavar="NAME=VALUE", help="A field of your own.")
    ] = None,
    note: o.Note = "",
    kb: o.Kb = DEFAULT_KB,
) -> None:
    """Set a concept's definition and fields. An empty value takes one away.

    Example: `epsilon concept edit symlink --subject-field "File systems" --field owner=docs`
    """
    with opened(kb) as base:
        if wrong := [given for given in field or () if "=" not in given]:
            raise EpsilonError(f"The field {wrong[0]!r} has no value.", "Write NAME=VALUE.")
        fields = {name: value for name, _, value in (given.partition("=") for given in field or ())}
        _print(
            base.edit_concept(
                name, definition=definition, subject_field=subject_field, fields=fields, note=note
            )
        )
