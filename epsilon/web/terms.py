"""The list of terms, and a page for each."""

from collections.abc import Iterator
from typing import Any

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from epsilon.api import KnowledgeBase
from epsilon.errors import check_choice
from epsilon.web import asking, wording
from epsilon.web.bench import kb
from epsilon.web.cycles import begin
from epsilon.web.notices import Notice
from epsilon.web.review import recorded

pages = Blueprint("terms", __name__)
TERMS_A_PAGE = 50
LINES_A_PAGE = 25
LINES_A_SENSE = 4


@pages.get("/terms")
def listing() -> str:
    page, status = asking.Page.asked(TERMS_A_PAGE), asking.text("status")
    order = asking.text("order", "score")
    terms = kb().terms(
        all=status == "all",
        status=None if status == "all" else status or None,
        kind=asking.text("kind") or None,
        search=asking.text("q"),
        order=order,
        limit=page.size,
        offset=page.offset,
    )
    return render_template("terms.html", terms=terms, page=page, order=order)


# A term is never part of a path, where a browser would resolve "a/b" or "..".
@pages.get("/term")
def term() -> str:
    at, verb = asking.version(), bool(asking.text("verb"))
    trace = kb().trace_term(asking.text("text"), at, verb)
    subject, ambiguous = trace.entry.term, trace.entry.senses > 1
    senses = {
        sense: kb().kwic(
            subject.text, sense=sense, synonyms=False, verb=verb, limit=LINES_A_SENSE, version=at
        )
        for sense in range(1, trace.entry.senses + 1)
        if ambiguous
    }
    found = occurrences(subject.text, synonyms=False, verb=verb) if subject.count else {}
    namesake = verb and kb().trace_term(subject.text, at).entry.term.key != subject.key
    return render_template("term.html", trace=trace, namesake=namesake, senses=senses, **found)


def occurrences(query: str, synonyms: bool = True, verb: bool = False) -> dict[str, Any]:
    """Return what a template needs for the page of a concordance that was asked for."""
    page = asking.Page.asked(LINES_A_PAGE)
    lines = kb().kwic(
        query,
        sense=asking.number("sense") or None,
        synonyms=synonyms,
        verb=verb,
        limit=page.size,
        offset=page.offset,
        version=asking.version(),
    )
    return {"page": page, "lines": lines}


@pages.post("/term")
def edit() -> ResponseReturnValue:
    verdict = kb().edit(
        asking.text("term"),
        preferred=asking.text("preferred"),
        definition=asking.text("definition"),
        note=asking.text("note"),
    )
    return recorded([verdict])


@pages.post("/term/spellings")
def respell() -> ResponseReturnValue:
    verbs = {"join": KnowledgeBase.join_spellings, "part": KnowledgeBase.part_spellings}
    action, one, other = map(asking.text, ("action", "term", "other"))
    check_choice("action", action, verbs)

    def work(base: KnowledgeBase) -> Iterator[Notice]:
        verdict = verbs[action](base, one, other)
        yield Notice(f"{wording.action(verdict)} “{verdict.text}”.", verdicts=(verdict.id,))

    return begin("The rebuild", work, url_for("terms.term", text=one))


@pages.post("/terms")
def supply() -> ResponseReturnValue:
    text = asking.text("term")
    verdicts = kb().accept(text, force="force" in request.form, kind="term")
    return recorded(verdicts, url_for("terms.term", text=text))
