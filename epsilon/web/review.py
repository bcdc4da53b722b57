"""The queue, verdicts on terms and classes, and their record."""

from collections.abc import Sequence

from flask import Blueprint, g, jsonify, render_template, request, url_for
from flask.typing import ResponseReturnValue

from epsilon.api.reviewing import Subject
from epsilon.errors import EpsilonError, check_choice
from epsilon.knowledge.models import Term, TermClass
from epsilon.knowledge.verdicts import Verdict
from epsilon.phrasing import counted
from epsilon.web import asking, freshness, wording
from epsilon.web.batches import Batch
from epsilon.web.bench import bench, kb
from epsilon.web.notices import Notice

pages = Blueprint("review", __name__)
KINDS = {
    "compound": "Compounds",
    "word": "Single words",
    "synonym": "Synonyms",
    "class": "Classes",
    "definition": "Definitions",
}
LINES_SHOWN = 4
VERDICTS_A_PAGE = 50


@pages.get("/review")
def queue() -> str:
    kind = asking.text("kind", kb().bearings().waiting or "compound")
    check_choice("queue", kind, KINDS)
    name, batch = _batch(kind)
    standings = batch.standings(kb())
    terms = [p.subject for p in batch.proposals if isinstance(p.subject, Term)]
    present = [s.proposal.subject for s in standings if s.undecided or s.status == "accepted"]
    classes = [subject for subject in present if isinstance(subject, TermClass)]
    return render_template(
        "review.html",
        kinds=KINDS,
        kind=kind,
        name=name,
        skipped=len(batch.skipped),
        standings=standings,
        evidence=[kb().evidence(term, LINES_SHOWN) for term in terms],
        reasons=dict(
            zip((c.id for c in classes), kb().reasons(classes) if classes else (), strict=True)
        ),
    )


def _batch(kind: str) -> tuple[str, Batch]:
    """Return the batch that the address names, or the one after it, while the head is the same."""
    batches, position = bench().batches, freshness.position(kb().bearings())
    name = asking.text("batch")
    batch = batches.get(name or asking.text("after"))
    if batch is None or (batch.kind, batch.position) != (kind, position):
        batch = Batch.first(kb(), kind, position)
    elif name:
        return name, batch
    else:
        batch = batch.following(kb())
    return batches.add(batch), batch


@pages.post("/verdicts")
def judge() -> ResponseReturnValue:
    seen, verdict = request.form.getlist("class"), asking.text("verdict")
    rejections = {given: v for given in seen if (v := freshness.rejection_of(given))}
    classes = [freshness.class_as_seen(given) for given in seen if given not in rejections]
    retractions = []
    if rejections and verdict == "accept":
        # A rejected class is no class until its rejection is taken back.
        retractions.append(kb().undo(*rejections.values()))
        classes += map(freshness.class_as_seen, rejections)
    elif rejections and not classes:
        return recorded(list(rejections.values()))
    # A rejected class has no page to go back to.
    address = (
        url_for("classes.taxonomy") if "leaving" in request.form and verdict == "reject" else ""
    )
    pairs = (kb().synonyms(*pair.partition("\t")[::2]) for pair in request.form.getlist("pair"))
    entries = map(kb().glossary_entry, request.form.getlist("entry"))
    return give([*request.form.getlist("term"), *classes, *pairs, *entries], address, retractions)


@pages.post("/verdicts/define")
def define() -> ResponseReturnValue:
    return recorded(kb().define(asking.text("term"), asking.text("definition")))


def give(
    subjects: Sequence[Subject], address: str = "", besides: Sequence[Verdict] = ()
) -> ResponseReturnValue:
    """Accept or reject, as the form's button says."""
    verbs = {"accept": kb().accept, "reject": kb().reject}
    verdict = asking.text("verdict")
    check_choice("verdict", verdict, verbs)
    if not subjects:
        raise EpsilonError("Nothing was selected.", "Tick some first.")
    return recorded(
        verbs[verdict](*subjects, note=asking.text("note"), kind="term"), address, besides
    )


@pages.post("/verdicts/undo")
def undo() -> ResponseReturnValue:
    ids, batch = asking.numbers("id"), asking.number("batch")
    standing = [v for v in kb().verdicts() if v.id in ids or v.batch == batch]
    if not standing:
        return _say("That has been undone already.", (), "")
    return recorded([kb().undo(*standing)])


def note_last_verdict() -> None:
    if request.method == "POST":
        g.last_verdict = kb().bearings().last_verdict


def recorded(
    verdicts: Sequence[Verdict], address: str = "", besides: Sequence[Verdict] = ()
) -> ResponseReturnValue:
    """Say what was recorded, with the means to undo it, and whatever was recorded `besides`."""
    # A definition is stored by an edit, which comes with the verdict on its term.
    first, number = verdicts[0], sum(v.action == verdicts[0].action for v in verdicts)
    one = "the passages for " * (first.subject == "definition") + f"“{first.text}”"
    what = one if number == 1 else counted(number, first.subject)
    # One that only repeats an earlier verdict is that verdict, and not for this notice to undo.
    ids = [verdict.id for verdict in (*besides, *verdicts) if verdict.id > g.last_verdict]
    done = wording.action(first)
    return _say(
        f"{done if ids else f'You had already {done.lower()}'} {what}.", tuple(ids), address
    )


def _say(text: str, ids: tuple[int, ...], address: str) -> ResponseReturnValue:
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
        changes=kb().verdict_changes(),
        standing={verdict.id for verdict in kb().verdicts()},
    )
