"""The taxonomy, a page for each class, and edits to classes."""

from collections.abc import Callable

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from epsilon.errors import EpsilonError, check_choice
from epsilon.knowledge.models import TermClass
from epsilon.web import asking, freshness
from epsilon.web.bench import kb
from epsilon.web.review import recorded
from epsilon.web.terms import occurrences

pages = Blueprint("classes", __name__)
CLASSES_A_PAGE = 25
SUGGESTIONS = 12


@pages.get("/classes")
def taxonomy() -> str:
    page, search = asking.Page.asked(CLASSES_A_PAGE), asking.text("q")
    if search:
        classes = kb().classes_with(search, limit=page.size, offset=page.offset)
    else:
        classes = kb().classes(limit=page.size, offset=page.offset)
    return render_template("classes.html", classes=classes, page=page)


@pages.get("/classes/names")
def names() -> ResponseReturnValue:
    """Suggest classes while the specialist types where members should go."""
    search = asking.text("q").casefold()
    found = [c for top in kb().classes_with(search, limit=SUGGESTIONS) for c in top.walk()]
    found.sort(key=lambda c: search not in f"{c.id} {c.label}".casefold())
    return [{"id": c.id, "label": c.label} for c in found[:SUGGESTIONS]]


@pages.get("/class")
def one() -> str:
    trace = kb().trace_class(asking.text("id"), asking.version())
    return render_template("class.html", trace=trace, **occurrences(trace.subject.id))


@pages.post("/classes")
def create() -> ResponseReturnValue:
    return _edited(kb().create_class(asking.text("name"), asking.lines("terms")), follow=True)


@pages.post("/class")
def edit() -> ResponseReturnValue:
    subject = freshness.class_as_seen(asking.text("class"))
    members, name = request.form.getlist("member"), asking.text("name")
    edits: dict[str, Callable[[], TermClass]] = {
        "rename": lambda: kb().rename_class(subject, name),
        "add": lambda: kb().add_members(subject, asking.lines("terms")),
        "drop": lambda: kb().drop_members(subject, members, accept=False),
        "split": lambda: kb().split_class(
            subject, members, name or asking.text("other"), accept=False
        ),
        "move": lambda: kb().move_members(subject, members, _other(), accept=False),
        "merge": lambda: kb().merge_classes([subject, _other()]),
    }
    chosen = asking.text("edit")
    check_choice("edit", chosen, edits)
    result = edits[chosen]()
    # An undecided class may get another id with its other members.
    return _edited(result, follow=chosen == "drop" and result.id != subject.id)


def _other() -> str:
    if not (name := asking.text("other")):
        raise EpsilonError("The other class was not named.", "Give its id or its name.")
    return name


def _edited(result: TermClass, follow: bool) -> ResponseReturnValue:
    verdict = next(v for v in reversed(kb().verdicts()) if v.subject == "class")
    return recorded([verdict], url_for("classes.one", id=result.id) if follow else "")
