"""Running cycles, and watching them run."""

from flask import Blueprint, jsonify, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from epsilon.api import KnowledgeBase
from epsilon.web import asking, freshness
from epsilon.web.bench import bench, kb
from epsilon.web.jobs import Work
from epsilon.web.notices import Notice

pages = Blueprint("cycles", __name__)


def begin(title: str, work: Work, review_next: bool = False, term: str = "") -> ResponseReturnValue:
    """Start a job, and show its progress: then the review, a term's page or the overview."""
    bench().start(title, work)
    address = url_for("cycles.progress", review=1 if review_next else None, term=term or None)
    return redirect(address, 303)


@pages.post("/cycle")
def cycle() -> ResponseReturnValue:
    freshness.require_position()
    return begin("The cycle", lambda base: _build(base, None), review_next=True)


@pages.post("/run")
def run() -> ResponseReturnValue:
    total = asking.number("cycles", kb().settings.cycles)
    return begin("The unattended run", lambda base: _build(base, total))


def _build(base: KnowledgeBase, total: int | None) -> Notice:
    """Go on to the next pause, or unattended to a total of cycles."""
    outcome = base.cycle() if total is None else base.run(cycles=total)
    if outcome.written and outcome.head.cycle and not outcome.waiting:
        # Stored now, the lexicon is ready for every later page and export.
        base.lexicon(limit=0)
    return Notice.reporting(outcome.report())


@pages.get("/progress")
def progress() -> ResponseReturnValue:
    if job := bench().job:
        return render_template("progress.html", job=job)
    if term := asking.text("term"):
        return redirect(url_for("terms.term", text=term))
    to_review = asking.text("review") and kb().bearings().waiting
    return redirect(url_for("review.queue" if to_review else "overview.home"))


@pages.post("/progress/stop")
def stop() -> ResponseReturnValue:
    if job := bench().job:
        job.stop()
    return redirect(url_for("cycles.progress"), 303)


@pages.get("/pulse")
def pulse() -> ResponseReturnValue:
    """Tell an open page how the job is going, and whether anything has changed under it."""
    job = bench().job
    return jsonify(step=job.step if job else None, stamp=freshness.stamp(kb().bearings()))
