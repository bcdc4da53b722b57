"""Commands that analyse sentences, and show what their trees say of a term."""

import os
import sys
from enum import StrEnum
from itertools import groupby
from pathlib import Path
from typing import Annotated

import typer

from epsilon.cli import options as o
from epsilon.cli import printing
from epsilon.cli.options import DEFAULT_KB, Format, command, cut, opened
from epsilon.cli.output import ProgressBar, listing, say, show, styled
from epsilon.errors import EpsilonError
from epsilon.phrasing import counted

TREES_ON_SCREEN = 10
COLLOCATES_ON_SCREEN = 8


class Notation(StrEnum):
    tree = "tree"
    conllu = "conllu"
    json = "json"


def parse(
    paths: Annotated[
        list[str] | None,
        typer.Argument(
            help="Files or folders; - for standard input. Default: the corpus.", show_default=False
        ),
    ] = None,
    text: Annotated[str | None, typer.Option("--text", "-t", help="Analyse this string.")] = None,
    place: Annotated[
        str | None, typer.Option(metavar="FILE[:LINE]", help="Only this part of the corpus.")
    ] = None,
    format: Annotated[
        Notation | None,
        typer.Option("--format", "-f", case_sensitive=False, help="Default: by the name, or tree."),
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Write here, not to standard output.")
    ] = None,
    limit: Annotated[
        int | None,
        typer.Option(
            "--limit",
            "-n",
            min=0,
            help="How many sentences; 0 for all. A corpus's trees stop at 10.",
        ),
    ] = None,
    knowledge: Annotated[
        bool, typer.Option(help="Let the knowledge base, if there is one, guide new text.")
    ] = True,
    language: o.Language = None,
    input_format: o.InputFormat = None,
    overwrite: o.Overwrite = False,
    kb: o.Kb = DEFAULT_KB,
) -> None:
    """Analyse sentences: their trees, names, dates, quantities, roles and references.

    It needs no knowledge base. With one, your terms and your verdicts on the lexicon guide it.

    Example: `epsilon parse --text "The baker dusts the loaves before they are baked."`
    """
    with opened(kb) as base:
        if paths and text is None and _is_sentence(paths):
            text, paths = paths[0], None
        if own := not paths and text is None:
            if not base.exists():
                raise EpsilonError("There is nothing to parse.", "Give files, or use --text.")
            if language or input_format or not knowledge:
                cause = "--language, --input-format and --no-knowledge are for new text."
                raise EpsilonError(cause, "Name the files, or use --text.")
            found = base.parses(place)
        elif place:
            raise EpsilonError("--place names a part of the corpus.", "Give it without other text.")
        else:
            if knowledge and kb != DEFAULT_KB:
                base.version()
            found = base.parse(
                paths or (),
                text=text,
                knowledge=knowledge,
                language=language,
                input_format=input_format,
            )
        glance = own and not output and format in (None, Notation.tree)
        shown = found[: TREES_ON_SCREEN if limit is None and glance else limit or None]
        ProgressBar.close_current()
        base.write_parses(shown, output or sys.stdout.buffer, format, overwrite=overwrite)
        say(*(f"Skipped {skipped.path}: {skipped.cause}" for skipped in found.skipped))
        if len(shown) < len(found):
            say(f"{len(shown):,} of {counted(len(found), 'sentence')}; --limit 0 prints all.")


def _is_sentence(arguments: list[str]) -> bool:
    """Tell whether several words in quotes were given without --text, and could be no path."""
    words = arguments[0].split()
    path_like = os.path.lexists(arguments[0]) or Path(arguments[0]).suffix[1:].isalnum()
    return len(arguments) == 1 and len(words) > 1 and not path_like and "/" not in words[0]


def sketch(
    term: Annotated[str, typer.Argument(help="A term or any word.")],
    relation: Annotated[
        str | None, typer.Argument(help="With a word, print their lines.", show_default=False)
    ] = None,
    word: Annotated[str | None, typer.Argument(show_default=False)] = None,
    verb: Annotated[bool, typer.Option("--verb", help="The verb, if it is also a noun.")] = False,
    at: o.At = None,
    limit: o.Limit = None,
    format: o.As = Format.table,
    kb: o.Kb = DEFAULT_KB,
) -> None:
    """Show what a term does, what is done to it, its modifiers and its companions.

    Example: `epsilon sketch dough`, then `epsilon sketch dough undergoes fold`
    """
    with opened(kb) as base:
        from epsilon.formats.records import collocate_record, line_record
        from epsilon.views.sketch import TITLES

        if relation and word:
            lines = base.sketch_lines(
                term, relation, word, verb=verb, limit=cut(limit, format), version=at
            )
            records, whole = map(line_record, lines), command(kb, "sketch", term)
            empty = f"{word!r} is not under {relation} in `{whole}`."
            listing(
                format,
                lines,
                lambda: [*records],
                lambda: printing.concordance(lines),
                "line",
                empty,
            )
            return
        if relation:
            raise EpsilonError(f"{relation!r} needs a word.", "Put a term of several in quotes.")
        most = cut(limit, format, COLLOCATES_ON_SCREEN)
        found = base.sketch(term, verb=verb, limit=most, version=at)

        def as_table() -> None:
            for name, some in groupby(found, lambda collocate: collocate.relation):
                words = ", ".join(f"{it.word} {it.count:,}" for it in some)
                show(
                    f"{styled(name, 'bold')}  {styled(TITLES[name], 'dim')}",
                    printing.wrapped(words, "  "),
                )
            for it in found[:1]:
                lines = command(kb, "sketch", term, it.relation, it.word, *["--verb"] * verb)
                say(f"See the lines with `{lines}`.")

        empty = f"No word goes with {term!r} often enough."
        listing(format, found, lambda: [*map(collocate_record, found)], as_table, "word", empty)
