"""Write docs/commands.md and docs/api.md from the code. A test fails when they drift."""

import inspect
import re
from dataclasses import fields
from pathlib import Path
from typing import Annotated, get_args, get_origin, get_type_hints

from typer.models import ArgumentInfo

from epsilon import KnowledgeBase, Settings
from epsilon.cli.commands import app

DOCS = Path(__file__).parent

COMMANDS_HEADING = """\
# Commands

Every command takes `--kb PATH`: the knowledge base, by default `$EPSILON_KB` or `epsilon.db`.
Results go to standard output, and messages to standard error. The exit status is 0 on success,
1 on an error, 2 on wrong usage and 130 on Ctrl-C. A version is named `v3`, `head`, `root` or
`head~2`. Listings print as `table`, `csv`, `tsv` or `json`; only a table is cut to a screenful.
"""

API_HEADING = """\
# Python API

```python
from epsilon import KnowledgeBase

with KnowledgeBase("manual.db") as kb:
    kb.add("bakery/")
    for proposal in kb.queue("compound", limit=10):
        print(proposal.text)
        kb.accept(proposal)  # or kb.reject(proposal)
    kb.run(cycles=2)
    print([term.text for term in kb.terms()])
    kb.rollback()
```

`KnowledgeBase(path, progress)` touches no file until it is used. `progress`, if given, is called
with an activity, the steps done and the steps in all. Results are frozen dataclasses, most of them
in `epsilon.knowledge.models`. A `Listing` is a list with a `total`. Anything that a user can put
right raises `EpsilonError`, which has a `cause` and a `hint`. Where a method takes `**settings`,
they are [these](#settings), and are kept.
"""


def _commands(group, prefix):
    for command in group.registered_commands:
        yield f"{prefix} {command.name or command.callback.__name__}", command.callback
    for nested in group.registered_groups:
        yield from _commands(nested.typer_instance, f"{prefix} {nested.name}")


def _parameters(function):
    hints = get_type_hints(function, include_extras=True)
    for name, parameter in inspect.signature(function).parameters.items():
        if name == "kb" or get_origin(hints[name]) is not Annotated:
            continue
        kind, info = get_args(hints[name])
        if isinstance(info, ArgumentInfo):
            label = info.metavar or name.upper() + "..." * ("list[" in str(kind))
            optional = parameter.default is not parameter.empty and not label.startswith("[")
            yield f"[{label}]" if optional else label, info.help, True
        else:
            flags = [f for f in (info.default, *(info.param_decls or ())) if isinstance(f, str)]
            flag = f"--{name.replace('_', '-')}"
            flags = flags or ([flag, f"--no-{name}"] if parameter.default is True else [flag])
            value = "" if kind is bool else f" {info.metavar or name.upper().rstrip('_')}"
            yield ", ".join(flags) + value, info.help, False


def commands():
    parts = [COMMANDS_HEADING]
    for name, function in _commands(app, "epsilon"):
        parameters = list(_parameters(function))
        usage = " ".join([name, *(label for label, _, is_argument in parameters if is_argument)])
        parts += [f"## {usage}\n", inspect.getdoc(function) + "\n"]
        if parameters:
            rows = (f"| `{label}` | {text} |\n" for label, text, _ in parameters)
            parts.append("| Argument or option | Meaning |\n|---|---|\n" + "".join(rows))
    return "\n".join(parts)


def _signature(method):
    signature = inspect.signature(method)
    bare = [p.replace(annotation=p.empty) for p in list(signature.parameters.values())[1:]]
    returned = re.search(r"\) -> (.+?):\n", inspect.getsource(method))[1].replace('"', "")
    return f"{inspect.Signature(bare)} -> {returned}"


def api():
    parts = [API_HEADING]
    for group in KnowledgeBase.__mro__[1:-1]:
        parts.append(f"## {inspect.getmodule(group).__doc__.rstrip('.')}\n")
        for name, method in vars(group).items():
            if inspect.isfunction(method) and not name.startswith("_"):
                text = " ".join(inspect.getdoc(method).split())
                parts.append(f"`{name}{_signature(method)}`\\\n{text}\n")
    parts.append("## Settings\n\nThe same names serve in a TOML file, given with `--settings`.\n")
    rows = []
    for field in fields(Settings):
        meaning = Settings.meanings()[field.name]
        rows.append(f"| `{field.name}` | `{field.default!r}` | {meaning} |\n")
    parts.append("| Setting | Default | Meaning |\n|---|---|---|\n" + "".join(rows))
    return "\n".join(parts)


PAGES = {"commands.md": commands, "api.md": api}

if __name__ == "__main__":
    for page, write in PAGES.items():
        (DOCS / page).write_text(write(), encoding="utf-8")
