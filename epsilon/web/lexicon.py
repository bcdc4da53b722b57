"""How words behave. Facts load after their page, as the first request has to acquire them."""

import re
from collections.abc import Sequence
from contextlib import suppress

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from epsilon.errors import EpsilonError
from epsilon.knowledge.models import LexiconFact, Listing
from epsilon.web import asking
from epsilon.web.bench import bench, kb
from epsilon.web.cycles import must_parse_first
from epsilon.web.review import give

pages = Blueprint("lexicon", __name__)
FACTS_A_PAGE = 30


@pages.get("/lexicon")
def browse() -> str:
    unavailable = kb().unavailable_measures()
    measures = {name: about for name, about in kb().measures().items() if name not in unavailable}
    word = asking.text("word")
    measure = asking.text("measure", "" if word else next(iter(measures)))
    return render_template("lexicon.html", measures=measures, measure=measure, word=word)


@pages.get("/lexicon/facts")
def facts() -> str:
    if must_parse_first():
        return render_template("unparsed.html")
    # Verdicts take facts out of the list, so a page goes on from a fact and not from a number.
    after = request.args["after"].split("\t") if "after" in request.args else []
    found = _facts(asking.text("status") or None, FACTS_A_PAGE, after)
    classes = {}
    for fact in found:
        if named := re.search(r"\{(\S+)\}$", fact.value):
            with suppress(EpsilonError):  # A verdict may have ended the class since.
                classes[fact.value] = kb().get_class(named[1], asking.version())
    return render_template(
        "facts.html", facts=found, classes=classes, later=after, more=found.total - len(found)
    )


@pages.post("/lexicon/facts")
def judge() -> ResponseReturnValue:
    identity = tuple(map(asking.text, ("word", "part_of_speech", "measure", "value")))
    found = [fact for fact in _facts(None) + _facts("rejected") if fact.identity == identity]
    if not found:
        raise EpsilonError("The lexicon no longer has that fact.", "Look at the entry again.")
    return give(found)


def _facts(
    status: str | None, limit: int | None = None, after: Sequence[str] = ()
) -> Listing[LexiconFact]:
    with bench().lexicon_lock:
        return kb().lexicon(
            asking.text("word") or None,
            measure=asking.text("measure") or None,
            status=status,
            store=False,
            limit=limit,
            after=after,
            version=asking.version(),
        )
