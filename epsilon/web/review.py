"""The queue, verdicts on terms and classes, and their record."""

from collections.abc import Sequence

from flask import Blueprint, jsonify, render_template, request, url_for
from flask.typing import ResponseReturnValue

from epsilon.api.reviewing import Subject
from epsilon.errors import EpsilonError, check_choice
from epsilon.knowledge.models import Term, TermClass
from epsilon.knowledge.verdicts import Verdict
from epsilon.phrasing import counted
from epsilon.web import asking, freshness, wording
from epsilon.web.bench import kb
from epsilon.web.notices import Notice

pages = Blueprint("review", __name__)
KINDS = {"compound": "Compounds", "word": "Single words", "synonym": "Synonyms", "class": "Classes"}
BATCH = 12
"""A batch holds still under the specialist's hands; verdicts re-rank the next one."""
MOST_SKIPPED = 5000
LINES_SHOWN = 4
VERDICTS_A_PAGE = 50


@pages.get("/review")
def queue() -> str:
    kind = asking.text("kind", kb().bearings().waiting or "compound")
    check_choice("queue", kind, KINDS)
    skipped = min(asking.number("skip"), MOST_SKIPPED)
    proposals = kb().proposals(kind, skipped + BATCH)[skipped:]
    terms = [p.subject for p in proposals if isinstance(p.subject, Term)]
    classes = [p.subject for p in proposals if isinstance(p.subject, TermClass)]
    return render_template(
        "review.html",
        kinds=KINDS,
        kind=kind,
        skipped=skipped,
        proposals=proposals,
        evidence=[kb().evidence(term, LINES_SHOWN) for term in terms],
        reasons=kb().reasons(classes) if classes else [],
    )


@pages.post("/verdicts")
def judge() -> ResponseReturnValue:
    classes = map(freshness.class_as_seen, request.form.getlist("class"))
    # A rejected class has no page to go back to.
    gone = "leaving" in request.form and asking.text("verdict") == "reject"
    address = url_for("classes.taxonomy") if gone else ""
    pairs = (kb().synonyms(*pair.partition("\t")[::2]) for pair in request.form.getlist("pair"))
    return give([*request.form.getlist("term"), *classes, *pairs], address)


def give(subjects: Sequence[Subject], address: str = "") -> ResponseReturnValue:
    """Accept or reject, as the form's button says."""
    verbs = {"accept": kb().accept, "reject": kb().reject}
    verdict = asking.text("verdict")
    check_choice("verdict", verdict, verbs)
    if not subjects:
        raise EpsilonError("Nothing was selected.", "Tick some first.")
    return recorded(verbs[verdict](*subjects, note=asking.text("note"), kind="term"), address)


@pages.post("/verdicts/undo")
def undo() -> ResponseReturnValue:
    return recorded([kb().undo(*asking.numbers("id"), batch=asking.number("batch") or None)])


def recorded(verdicts: Sequence[Verdict], address: str = "") -> ResponseReturnValue:
    """Say what was recorded, with the means to undo it."""
    first, ids = verdicts[0], tuple(verdict.id for verdict in verdicts)
    what = f"“{first.text}”" if len(ids) == 1 else counted(len(ids), first.subject)
    text = f"{wording.action(first)} {what}."
    if asking.wants_json():
        return jsonify(ids=ids, text=text, stamp=freshness.stamp(kb().bearings()))
    return asking.finish(Notice(text, verdicts=ids), address)


@pages.get("/verdicts")
def record() -> str:
    page, verdicts = asking.Page.asked(VERDICTS_A_PAGE), kb().verdicts(retracted=True)[::-1]
    return render_template(
        "verdicts.html",
        kinds=KINDS,
        page=page,
        total=len(verdicts),
        verdicts=verdicts[page.offset :][: page.size],
        standing={verdict.id for verdict in kb().verdicts()},
    )
