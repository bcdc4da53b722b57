"""The termbase: a list of concepts, and a page for each."""

from collections.abc import Callable

from flask import Blueprint, render_template, url_for
from flask.typing import ResponseReturnValue

from epsilon.errors import check_choice
from epsilon.knowledge.cells import parse_field
from epsilon.web import asking
from epsilon.web.bench import kb
from epsilon.web.notices import Notice
from epsilon.web.review import recorded
from epsilon.web.terms import occurrences

pages = Blueprint("concepts", __name__)
CONCEPTS_A_PAGE = 50


@pages.get("/concepts")
def listing() -> str:
    page = asking.Page.asked(CONCEPTS_A_PAGE)
    found = kb().concepts(
        asking.text("q"),
        usage=asking.text("usage") or None,
        accepted=bool(asking.text("accepted")),
        limit=page.size,
        offset=page.offset,
    )
    return render_template("concepts.html", concepts=found, page=page)


@pages.get("/concept")
def one() -> str:
    concept = kb().concept(asking.text("name"), asking.version())
    used = next((term.text for term in concept.terms if term.count), None)
    return render_template(
        "concept.html",
        concept=concept,
        handle=concept.id if concept.cells else concept.terms[0].text,
        own_fields={name for name in map(parse_field, concept.cells) if name},
        verdicts=kb().concept_history(concept),
        **occurrences(used) if used else {"lines": None},
    )


@pages.post("/concept")
def edit() -> ResponseReturnValue:
    base, (name, term) = kb(), map(asking.text, ("concept", "term"))
    language, force = asking.text("language"), bool(asking.text("force"))
    edits: dict[str, Callable[[], object]] = {
        "merge": lambda: base.merge_concepts([name, term], force=force),
        "deprecate": lambda: base.deprecate(term, asking.text("use") or None, force=force),
        "admit": lambda: base.accept(term, kind="term"),
        "prefer": lambda: base.prefer(term),
        "split": lambda: base.split_concept(term),
        "translate": lambda: base.translate(
            name, language, term, status=asking.text("status", "listed")
        ),
        "remove": lambda: base.translate(name, language, term, status=None),
        "describe": lambda: base.edit_concept(
            name,
            definition=asking.text("definition"),
            subject_field=asking.text("subject_field"),
            fields={field: asking.text("value") for field in [asking.text("field")] if field},
        ),
    }
    chosen, last = asking.text("edit"), base.bearings().last_verdict
    check_choice("edit", chosen, edits)
    edits[chosen]()
    address = url_for("concepts.one", name=term if chosen == "split" else name)
    if new := [verdict for verdict in base.verdicts() if verdict.id > last]:
        return recorded(new, address)
    return asking.finish(Notice("That changes nothing."), address)
