"""How words behave. Facts load after their page, as the first request has to acquire them."""

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from epsilon.errors import EpsilonError
from epsilon.knowledge.models import LexiconFact, Listing
from epsilon.web import asking
from epsilon.web.bench import bench, kb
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
    page = asking.Page.asked(FACTS_A_PAGE)
    found = _facts(asking.text("status") or None, page.offset + page.size)
    return render_template("facts.html", facts=found[page.offset :], total=found.total, page=page)


@pages.post("/lexicon/facts")
def judge() -> ResponseReturnValue:
    identity = tuple(map(asking.text, ("word", "part_of_speech", "measure", "value")))
    found = [fact for fact in _facts(None) + _facts("rejected") if fact.identity == identity]
    if not found:
        raise EpsilonError("The lexicon no longer has that fact.", "Look at the entry again.")
    return give(found)


def _facts(status: str | None, limit: int | None = None) -> Listing[LexiconFact]:
    with bench().lexicon_lock:
        return kb().lexicon(
            asking.text("word") or None,
            measure=asking.text("measure") or None,
            status=status,
            store=False,
            limit=limit,
            version=asking.version(),
        )
