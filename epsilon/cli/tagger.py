"""Commands that adapt the tagger to the corpus's domain."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from epsilon.cli import options as o
from epsilon.cli.acquiring import say_next
from epsilon.cli.options import DEFAULT_KB, command, opened
from epsilon.cli.output import say, show, table
from epsilon.phrasing import counted

if TYPE_CHECKING:
    from epsilon.language.adaptation import Evaluation

app = typer.Typer(
    help="Adapt the tagger to your domain. It is kept in the knowledge base.", no_args_is_help=True
)
Tagged = Annotated[list[Path], typer.Argument(help="Correctly tagged text: CoNLL-U or word/TAG.")]


@app.command()
def sample(
    file: Annotated[Path, typer.Argument(help="NAME.pos for word/TAG, or NAME.conllu.")],
    limit: Annotated[int, typer.Option("--limit", "-n", min=1, help="How many sentences.")] = 200,
    overwrite: o.Overwrite = False,
    kb: o.Kb = DEFAULT_KB,
) -> None:
    """Write out the sentences that the tagger is least sure of, for you to correct.

    Example: `epsilon tagger sample doubtful.pos`
    """
    with opened(kb) as base:
        number = len(base.doubtful_sentences(limit, file, overwrite))
        say(
            f"Wrote {counted(number, 'sentence')}. Correct the tags,"
            f" then `{command(kb, 'tagger', 'train', str(file))}`."
        )


@app.command()
def train(
    paths: Tagged,
    rules: Annotated[
        bool, typer.Option("--rules", help="Learn readable Brill rules, not weights.")
    ] = False,
    kb: o.Kb = DEFAULT_KB,
) -> None:
    """Learn from corrected text, and report accuracy on sentences held back.

    Example: `epsilon tagger train doubtful.pos`
    """
    with opened(kb) as base:
        done = base.train_tagger(paths, rules)
        _print(
            f"On {counted(done.after.tokens, 'held-back token')}",
            "before",
            done.before,
            "after",
            done.after,
        )
        if done.kept:
            say(f"The tagger has now learnt from all {counted(done.sentences, 'sentence')}.")
            say_next(base)
        else:
            say(
                "That is worse, so the tagger was left as it was.",
                "Check the tags, or correct more sentences.",
            )


@app.command()
def evaluate(paths: Tagged, kb: o.Kb = DEFAULT_KB) -> None:
    """Score the shipped tagger and yours against correct tags, with the commonest confusions.

    Example: `epsilon tagger evaluate held-back.conllu`
    """
    with opened(kb) as base:
        shipped, adapted = base.evaluate_tagger(paths)
        _print(f"On {counted(shipped.tokens, 'token')}", "as shipped", shipped, "here", adapted)


def _print(
    heading: str, first: str, before: "Evaluation", second: str, after: "Evaluation"
) -> None:
    show(f"{heading}: {before.accuracy:.2%} {first}, {after.accuracy:.2%} {second}.")
    rows = [(c.correct, c.given, c.count, ", ".join(c.examples)) for c in after.confusions[:10]]
    table(("Correct", "Tagged as", "Count", "Such as"), rows)


@app.command()
def pin(
    word: Annotated[str, typer.Argument(help="In small letters, it stands for any case.")],
    tag: Annotated[str | None, typer.Argument(help="Leave it out to take the pin away.")] = None,
    kb: o.Kb = DEFAULT_KB,
) -> None:
    """Always give a word one tag.

    Example: `epsilon tagger pin grep NN`
    """
    with opened(kb) as base:
        base.pin_tag(word, tag)
        say(f"{word} is {f'always {tag}' if tag else 'no longer pinned'}.")
        say_next(base)


@app.command("show")
def describe(kb: o.Kb = DEFAULT_KB) -> None:
    """Show what the tagger has learnt: training, pins and rules.

    Example: `epsilon tagger show`
    """
    with opened(kb) as base:
        found = base.tagger()
        if found is None:
            show("The shipped tagger is in use.")
            return
        show(
            f"Trained on {counted(found.sentences, 'sentence')}, {counted(found.tokens, 'token')}."
        )
        show(
            *(f"Pin: {word}/{tag}" for word, tag in found.pins.items()),
            *(f"Rule: {rule}" for rule in found.rules),
        )


@app.command()
def reset(kb: o.Kb = DEFAULT_KB) -> None:
    """Go back to the shipped tagger.

    Example: `epsilon tagger reset`
    """
    with opened(kb) as base:
        base.reset_tagger()
        say("The shipped tagger is in use.")
        say_next(base)
