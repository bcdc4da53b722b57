"""Every command, under the heading that `epsilon --help` shows it."""

import os
from pathlib import Path
from typing import Annotated, Any

import typer

from epsilon.cli import (
    acquiring,
    analysing,
    browsing,
    class_edits,
    concepts,
    contexts,
    documents,
    exchanging,
    lexicon,
    lineage,
    publishing,
    reviewing,
    spellings,
    tagger,
)

app = typer.Typer(
    help="Turn a folder of domain text into reviewed terms, semantic classes and a lexicon.\n\n"
    "Start with `epsilon demo`, or `epsilon run FOLDER`.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode="markdown",
    context_settings={"help_option_names": ["-h", "--help"]},
)

_PANELS: dict[str, list[Any]] = {
    "Acquire": [
        acquiring.demo,
        acquiring.run,
        acquiring.cycle,
        acquiring.rebuild,
        acquiring.add,
        acquiring.remove,
        acquiring.reference,
    ],
    "Review": [
        reviewing.review,
        reviewing.serve,
        reviewing.queue,
        reviewing.accept,
        reviewing.reject,
        reviewing.edit,
        spellings.join,
        spellings.part,
        exchanging.import_,
        reviewing.verdicts,
        reviewing.undo,
    ],
    "See knowledge": [
        browsing.status,
        browsing.terms,
        concepts.concepts,
        publishing.glossary,
        browsing.classes,
        lexicon.lexicon,
        analysing.sketch,
        contexts.kwic,
        contexts.ciwk,
        contexts.match,
        documents.documents,
    ],
    "See lineage": [lineage.log, lineage.show, lineage.diff, lineage.trace],
    "Go back": [lineage.rollback, lineage.checkout, lineage.prune],
    "Use it": [exchanging.export, exchanging.annotate, analysing.parse, publishing.lint],
    "Upkeep": [lineage.check],
}
for _panel, _commands in _PANELS.items():
    for _command in _commands:
        app.command(_command.__name__.rstrip("_"), rich_help_panel=_panel)(_command)
app.add_typer(concepts.app, name="concept", rich_help_panel="Review")
app.add_typer(class_edits.app, name="class", rich_help_panel="Review")
app.add_typer(tagger.app, name="tagger", rich_help_panel="Upkeep")


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"epsilon {version('epsilon-ka')}")
        raise typer.Exit


@app.callback()
def _before(
    kb: Annotated[Path | None, typer.Option(help="The knowledge base, for any command.")] = None,
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the release.")
    ] = False,
) -> None:
    if kb is not None:
        os.environ["EPSILON_KB"] = str(kb)
