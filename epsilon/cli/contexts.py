"""Commands that show words in their contexts."""

from typing import TYPE_CHECKING, Annotated

import typer

from epsilon.cli import options as o
from epsilon.cli import printing
from epsilon.cli.options import DEFAULT_KB, Format, cut, opened
from epsilon.cli.output import fit, listing, screen_width, show, styled, table

if TYPE_CHECKING:
    from epsilon.views.matching import Match


def kwic(
    query: Annotated[list[str], typer.Argument(help="A term, any words, or a class's id.")],
    sense: Annotated[
        int | None, typer.Option(help="Only this sense of an ambiguous word: 1 or 2.")
    ] = None,
    synonyms: Annotated[bool, typer.Option(help="Include the other terms of its concept.")] = True,
    at: Annotated[
        str | None,
        typer.Option(metavar="VERSION", help="Show this version's symbols, not the words."),
    ] = None,
    paper: o.Paper = False,
    limit: o.Limit = None,
    format: o.As = Format.table,
    kb: o.Kb = DEFAULT_KB,
) -> None:
    """Show a keyword in its contexts.

    Example: `epsilon kwic standard input --at head`
    """
    with opened(kb) as base:
        from epsilon.formats.records import line_record

        style = "paper" if paper else "readable" if at else "original"
        found = base.kwic(
            " ".join(query),
            sense=sense,
            synonyms=synonyms,
            style=style,
            limit=cut(limit, format),
            version=at,
        )
        listing(
            format,
            found,
            lambda: [*map(line_record, found)],
            lambda: printing.concordance(found),
            "line",
        )


def ciwk(
    word: Annotated[str | None, typer.Argument(help="Only contexts that this stands in.")] = None,
    window: o.Window = None,
    at: o.At = None,
    paper: o.Paper = False,
    limit: o.Limit = None,
    format: o.As = Format.table,
    kb: o.Kb = DEFAULT_KB,
) -> None:
    """Inverse KWIC: show the words that share an exact context.

    Example: `epsilon ciwk field --window 2 1 --at v0`
    """
    with opened(kb) as base:
        found = base.ciwk(
            word,
            window=window,
            style="paper" if paper else "readable",
            limit=cut(limit, format),
            version=at,
        )
        records = [
            {
                "words": c.words,
                "left": c.left,
                "right": c.right,
                "count": c.count,
                "location": str(c.example.location),
            }
            for c in found
        ]
        rows = [(f"{c.left} _ {c.right}".strip(), c.count, "; ".join(c.words)) for c in found]
        listing(
            format,
            found,
            lambda: records,
            lambda: table(("Context", "Count", "Words"), rows),
            "shared context",
        )


def match(
    words: Annotated[list[str], typer.Argument(help="The words or terms whose contexts to match.")],
    contexts: Annotated[int, typer.Option(help="How many contexts in all.")] = 10,
    threshold: Annotated[
        float | None, typer.Option(help="The match value above which contexts cluster.")
    ] = None,
    pair: Annotated[
        tuple[int, int] | None, typer.Option(help="Two contexts to align. Default: the best.")
    ] = None,
    at: o.At = None,
    format: o.As = Format.table,
    kb: o.Kb = DEFAULT_KB,
) -> None:
    """Match contexts dynamically: their correlation matrix, and its strongest cluster.

    Example: `epsilon match field record --at v0`
    """
    with opened(kb) as base:
        from epsilon.formats.records import line_record

        found = base.match(*words, contexts=contexts, pair=pair, threshold=threshold, version=at)
        records = [
            {
                "context": n,
                **line_record(context.line),
                "in_cluster": n in found.cluster,
                "correlations": row,
            }
            for n, (context, row) in enumerate(zip(found.contexts, found.matrix, strict=True))
        ]
        listing(format, records, lambda: records, lambda: _print_match(found), "context")


def _print_match(found: "Match") -> None:
    side = (screen_width() - 30) // 2
    for number, context in enumerate(found.contexts):
        line = context.line
        mark = "*" if number in found.cluster else " "
        show(
            f"{number:3}{mark} {fit(line.left, side, True)}{styled(line.keyword, 'cyan')}"
            f"{fit(line.right, side).rstrip()}"
        )
    numbers = range(len(found.matrix))
    show("", styled("    " + "".join(f"{n:4}" for n in numbers[1:]), "bold"))
    for a, row in enumerate(found.matrix[:-1]):
        show(
            styled(f"{a:3} ", "bold")
            + "".join(f"{row[b]:4g}" if b > a else "    " for b in numbers[1:])
        )
    show(
        "", f"Cluster (*) above {found.threshold:g}: {', '.join(map(str, found.cluster)) or 'none'}"
    )
    one, other = (found.contexts[number] for number in found.pair)
    middle = len(one.symbols) // 2
    links = [
        f"{one.symbols[middle + a]}"
        if full
        else f"{one.symbols[middle + a]}~{other.symbols[middle + b]}"
        for a, b, full in found.links
    ]
    show(
        f"Matches of {found.pair[0]} with {found.pair[1]} (~ by tag only):"
        f" {'  '.join(links) or 'none'}"
    )
