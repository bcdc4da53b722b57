"""Dynamic matching: the matrix of some words' contexts, and one pair's alignment."""

from flask import Blueprint, render_template, request

from epsilon.web import alignment, asking
from epsilon.web.bench import kb

pages = Blueprint("contexts", __name__)
CONTEXTS = 10
MOST_CONTEXTS = 30
"""A wider matrix cannot be read on a screen."""


@pages.get("/match")
def match() -> str:
    words = [word.strip() for word in request.args.getlist("word") if word.strip()]
    if not words:
        # Members of a class are likely to have contexts that align.
        words = [word for best in kb().classes(limit=1) for word in best.members[:2]]
    size = min(asking.number("contexts", CONTEXTS), MOST_CONTEXTS)
    pair = (asking.number("a"), asking.number("b")) if "a" in request.args else None
    # By default, the text with compounds fused and no word yet hidden in a class.
    ancestry = kb().ancestry()
    fused = next((version for version in ancestry if version.stage == "compound"), ancestry[0])
    shown = kb().version(asking.version() or fused.id)
    found = kb().match(*words, contexts=size, pair=pair, version=shown.id) if words else None
    return render_template(
        "match.html",
        words=words,
        size=size,
        most=MOST_CONTEXTS,
        versions=kb().log(),
        shown=shown,
        match=found,
        drawing=alignment.lay_out(found) if found else None,
    )
