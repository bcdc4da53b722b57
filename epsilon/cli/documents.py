"""The listing of the corpus."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from epsilon.cli import options as o
from epsilon.cli.options import DEFAULT_KB, Format, cut, opened
from epsilon.cli.output import listing, show, table
from epsilon.errors import EpsilonError
from epsilon.phrasing import counts_in_words

if TYPE_CHECKING:
    from epsilon.knowledge.corpus import DocumentInfo, Source


def documents(
    search: Annotated[
        str, typer.Argument(help="Only paths with this in them.", show_default=False)
    ] = "",
    copies: Annotated[
        bool, typer.Option("--copies", help="Only those that repeat another word for word.")
    ] = False,
    left_out: Annotated[
        bool, typer.Option("--left-out", help="The files that gave no document, and why.")
    ] = False,
    folders: Annotated[
        bool, typer.Option("--folders", help="The remembered folders and their options.")
    ] = False,
    limit: o.Limit = None,
    format: o.As = Format.table,
    kb: o.Kb = DEFAULT_KB,
) -> None:
    """List the documents in the corpus, with their encodings and the words kept and dropped.

    Example: `epsilon documents --left-out`
    """
    with opened(kb) as base:
        from epsilon.knowledge.models import Listing

        if copies + left_out + folders > 1:
            raise EpsilonError("Give only one of --copies, --left-out and --folders.")
        if folders:
            sources = [source for source in base.sources() if search in source.path]
            records = [_options(source) for source in sources]
            listing(format, sources, lambda: records, lambda: _print_rows(records), "folder")
        elif left_out:
            every = [file for file in base.left_out() if search.casefold() in file.path.casefold()]
            files = Listing(every[: cut(limit, format)], len(every))
            listing(
                format,
                files,
                lambda: [file._asdict() for file in files],
                lambda: show(*(f"{file.path}: {file.cause}" for file in files)),
                "file",
                "No file was left out.",
            )
        else:
            found = base.describe_documents(search, copies=copies, limit=cut(limit, format))
            listing(
                format,
                found,
                lambda: [asdict(document) for document in found],
                lambda: _print_documents(found),
                "document",
            )


def _options(source: "Source") -> dict[str, object]:
    return {
        name: getattr(source, name) for name in ("path", "include", "exclude", "field", "format")
    }


def _print_rows(records: Sequence[dict[str, object]]) -> None:
    from epsilon.formats.tables import flat

    rows = [list(map(flat, record.values())) for record in records]
    table(["Folder or file", "Include", "Exclude", "Field", "Format"], rows)


def _print_documents(found: Sequence["DocumentInfo"]) -> None:
    rows = [
        [
            document.path,
            document.encoding,
            document.words,
            counts_in_words(document.dropped),
            " ".join(
                [*[f"A copy of {document.copy_of}."] * bool(document.copy_of), *document.warnings]
            ),
        ]
        for document in found
    ]
    table(["Document", "Encoding", "Words kept", "Words dropped", "Notes"], rows)
