"""Tie each method's identity to its source, so that neither changes unnoticed.

Usage: python -m tests.methods [--same-results]

After changing a method's code, raise its revision and run this. If the change cannot alter any
result, leave the revision and give --same-results.
"""

import ast
import json
import sys
from pathlib import Path

from epsilon.analysis import parser
from epsilon.cycle.roots import root_method
from epsilon.language import get_language
from epsilon.lexicon import lexicon_method
from epsilon.methods import checksum, fingerprint
from epsilon.settings import Settings
from epsilon.stages import STAGES

PACKAGE = Path(__file__).parents[1] / "epsilon"
LOCK = Path(__file__).with_suffix(".json")


def methods():
    """Yield each method's name, its identities and the folders or files of its source."""
    languages = ("en", "es")
    yield "root", map(root_method, languages), ("language", "annotators", "vocabulary", "text")
    needs = {"compound": ("language/patterns.py", "language/lookup.py"), "classify": ()}
    for name, stage in STAGES.items():
        identities = [stage.method(Settings(method=method)) for method in ("default", "paper")]
        own = [f"stages/{name}", "decisions", *needs[name]] if name in needs else []
        yield name, identities, [*(own or [f"stages/{name}.py"]), "text"]
    parts = ("parser.py", "network.py", "decoding.py", "features.py", "models/parser.npz")
    yield "parser", [parser.method()], [f"analysis/{name}" for name in parts]
    lexicons = [lexicon_method(get_language(code)) for code in languages]
    yield "lexicon", lexicons, ("lexicon", "analysis", "text")


def meaning(path):
    """Return what a file does, whatever its comments, docstrings and layout."""
    if path.suffix != ".py":
        return checksum(path)
    nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
    remarks = {id(n.value) for n in nodes if isinstance(n, ast.Expr)}
    return [
        [type(node).__name__, *(ascii(v) for _, v in ast.iter_fields(node) if _is_plain(v))]
        for node in nodes
        if not isinstance(node, ast.Expr) and not (id(node) in remarks and _is_text(node))
    ]


def _is_plain(value):
    return isinstance(value, str | bytes | int | float)


def _is_text(node):
    return isinstance(node, ast.Constant)


def current(package=PACKAGE):
    found = {}
    for name, identities, sources in methods():
        paths = (p for s in sources for p in [package / s, *sorted((package / s).rglob("*"))])
        files = [path for path in paths if path.is_file() and path.suffix != ".pyc"]
        found[name] = {
            "identity": list(dict.fromkeys(identities)),
            "source": fingerprint(list(map(meaning, files))),
        }
    return found


def unannounced(now):
    """Return the methods whose source has changed while their identity has not."""
    then = json.loads(LOCK.read_text(encoding="utf-8"))
    return [
        n
        for n in now
        if n in then and now[n] != then[n] and now[n]["identity"] == then[n]["identity"]
    ]


if __name__ == "__main__":
    found = current()
    if (names := unannounced(found)) and sys.argv[1:] != ["--same-results"]:
        sys.exit(
            f"The source of {', '.join(names)} has changed, but not its revision.\n\n{__doc__}"
        )
    LOCK.write_text(json.dumps(found, indent=1) + "\n", encoding="utf-8")
