"""The command that shows the lexicon."""

from itertools import groupby
from typing import TYPE_CHECKING, Annotated

import typer

from epsilon.cli import options as o
from epsilon.cli import printing
from epsilon.cli.options import DEFAULT_KB, Format, command, cut, opened
from epsilon.cli.output import (
    STATUS_STYLES,
    fit,
    listing,
    say,
    screen_width,
    show,
    styled,
    table,
)
from epsilon.errors import check_choice

if TYPE_CHECKING:
    from epsilon.knowledge.models import LexiconFact


def lexicon(
    word: Annotated[
        str | None, typer.Argument(help="A word or compound, for its whole entry.")
    ] = None,
    measure: Annotated[
        str | None, typer.Option("--measure", "-m", help="Only this measure.")
    ] = None,
    status: Annotated[str | None, typer.Option(help="accepted, automatic or rejected.")] = None,
    at: o.At = None,
    limit: o.Limit = None,
    format: o.As = Format.table,
    kb: o.Kb = DEFAULT_KB,
) -> None:
    """Show how words behave: domain words, prepositions, complements, transitivity, mass or count.

    With no word and no measure, the table has the first few facts of every measure.

    Example: `epsilon lexicon convert`
    """
    with opened(kb) as base:
        from epsilon.formats.records import fact_record
        from epsilon.lexicon import MEASURES

        check_choice("status", status, ("accepted", "automatic", "rejected"))
        unavailable = base.unavailable_measures(at)
        if format is Format.table and not word and not measure:
            for name, about in MEASURES.items():
                show(
                    styled(name, "bold")
                    + "  "
                    + styled(unavailable.get(name) or about.description, "dim")
                )
                if name not in unavailable:
                    facts = base.lexicon(
                        measure=name,
                        status=status,
                        examples=0,
                        limit=cut(limit, format, 8),
                        version=at,
                    )
                    labels = [f"{f.word} ({f.value})" for f in facts]
                    if len(values := {f.value for f in facts}) == 1:
                        labels = [f"{values.pop()}: {', '.join(f.word for f in facts)}"]
                    show(printing.wrapped(", ".join(labels) or "none found", "  "))
            say(f"See more with `{command(kb, 'lexicon', 'WORD')}` or `--measure NAME`.")
            return
        examples = 3 if word and measure else int(bool(word) or format is not Format.table)
        most = limit or None if word else cut(limit, format)
        found = base.lexicon(
            word, measure=measure, status=status, examples=examples, limit=most, version=at
        )

        def as_table() -> None:
            rows = [
                (f.word, f.value, f.confidence, f.status * (f.status != "automatic"), f.evidence)
                for f in found
            ]
            table(("Word", "Value", "Confidence", "Status", "Evidence"), rows)

        empty = f"There is too little evidence to say anything of {word!r}." if word else ""
        listing(
            format,
            found,
            lambda: [*map(fact_record, found)],
            (lambda: _print_entry(found)) if word else as_table,
            "fact",
            empty,
        )


def _print_entry(facts: list["LexiconFact"]) -> None:
    headwords = list(dict.fromkeys((fact.word, fact.part_of_speech) for fact in facts))
    for word, part_of_speech in headwords:
        show(f"{styled(word, 'bold')}  {part_of_speech}")
        own = [fact for fact in facts if (fact.word, fact.part_of_speech) == (word, part_of_speech)]
        for measure, some in groupby(own, lambda fact: fact.measure):
            show(f"  {measure}")
            for fact in some:
                verdict = f", {styled(fact.status, STATUS_STYLES[fact.status])}" * (
                    fact.status != "automatic"
                )
                show(
                    f"    {styled(fact.value, 'cyan')}: {fact.evidence}"
                    f" (confidence {fact.confidence:.2f}{verdict})"
                )
                for line in fact.examples:
                    left, right = fit(line.left, 30, True).lstrip(), fit(line.right, 30).rstrip()
                    text = f"      {left}{line.keyword}{right}  {line.location}"
                    show(styled(fit(text, screen_width()).rstrip(), "dim"))
