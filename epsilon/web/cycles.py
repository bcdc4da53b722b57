"""Running cycles, and watching them run."""

from flask import Blueprint, jsonify, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from epsilon.api import KnowledgeBase
from epsilon.phrasing import counted
from epsilon.web import asking, freshness
from epsilon.web.bench import bench, kb
from epsilon.web.jobs import Work
from epsilon.web.notices import Notice

pages = Blueprint("cycles", __name__)


def begin(title: str, work: Work, review_next: bool = False) -> ResponseReturnValue:
    """Start a job, and go to the page that shows its progress."""
    bench().start(title, work)
    return redirect(url_for("cycles.progress", review=1 if review_next else None), 303)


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
    said = []
    if stale := outcome.replayed:
        said.append(f"Rebuilt from {stale.version.name} as a new branch: {stale.cause}.")
    if outcome.waiting:
        what = "classes" if outcome.waiting == "class" else "terms"
        return Notice(" ".join([*said, f"The proposed {what} are ready for review."]))
    if outcome.written and outcome.head.cycle:
        # Stored now, the lexicon is ready for every later page and export.
        base.lexicon(limit=0)
    if outcome.exhausted:
        said.append("The last cycle added nothing.")
    elif not outcome.written:
        said.append("Everything was up to date.")
    figures = outcome.head.figures
    known = f"{counted(figures.terms, 'term')} and {counted(figures.classes, 'class')}"
    return Notice(" ".join([*said, f"The head is {outcome.head.name}, with {known}."]))


@pages.get("/progress")
def progress() -> ResponseReturnValue:
    if job := bench().job:
        return render_template("progress.html", job=job)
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
