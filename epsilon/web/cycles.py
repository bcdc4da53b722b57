"""Running cycles, and watching them run."""

from collections.abc import Callable, Iterator

from flask import Blueprint, jsonify, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from epsilon.api import KnowledgeBase
from epsilon.cycle import parses
from epsilon.cycle.driver import Outcome
from epsilon.web import asking, freshness
from epsilon.web.bench import bench, kb
from epsilon.web.jobs import Work
from epsilon.web.notices import Notice

pages = Blueprint("cycles", __name__)


def must_parse_first() -> bool:
    """Tell whether a page that needs trees would keep its reader waiting."""
    return not _is_quick(kb(), asking.version())


def _is_quick(base: KnowledgeBase, version: str | None = None) -> bool:
    return base.unparsed(version) <= parses.QUICK_TOKENS


def begin(title: str, work: Work, then: str = "") -> ResponseReturnValue:
    """Start a job and show its progress. It leads on, or if it fails, back to its form."""
    job = bench().start(title, work)
    return redirect(
        url_for("cycles.progress", job=job.name, then=then or None, back=asking.origin()), 303
    )


@pages.post("/cycle")
def cycle() -> ResponseReturnValue:
    return _build("The cycle", KnowledgeBase.cycle)


@pages.post("/run")
def run() -> ResponseReturnValue:
    total = asking.number("cycles", kb().settings.cycles)
    return _build("The unattended run", lambda base: base.run(cycles=total))


@pages.post("/rebuild")
def rebuild() -> ResponseReturnValue:
    return _build("The rebuild", KnowledgeBase.rebuild)


def _build(title: str, build: Callable[[KnowledgeBase], Outcome]) -> ResponseReturnValue:
    bench().require_idle()
    freshness.require_position()

    def work(base: KnowledgeBase) -> Iterator[Notice]:
        outcome = build(base)
        if outcome.added and outcome.added.eventful:
            yield Notice.reporting(outcome.added.report())
        yield Notice.reporting(outcome.report())
        if outcome.written and outcome.head.cycle and not outcome.waiting and _is_quick(base):
            # Stored now, the lexicon is ready for every later page and export.
            base.lexicon(limit=0)

    return begin(title, work)


@pages.get("/progress")
def progress() -> ResponseReturnValue:
    job, name = bench().job, asking.text("job")
    if job and name in ("", job.name):
        return render_template("progress.html", job=job)
    if any(notice.failed for notice in bench().told.get(name) or ()):
        return asking.lead_to(asking.own_address(asking.text("back")), name)
    usual = url_for("review.queue" if kb().bearings().waiting else "overview.home")
    return asking.lead_to(asking.own_address(asking.text("then", usual)), name)


@pages.get("/outcome")
def outcome() -> str:
    """Give a job's notices to a tab that left its progress for another page."""
    return render_template("outcome.html")


@pages.post("/progress/stop")
def stop() -> ResponseReturnValue:
    if job := bench().job:
        job.stop()
    return redirect(asking.origin(), 303)


@pages.get("/pulse")
def pulse() -> ResponseReturnValue:
    """Tell an open page how the job is going, and whether anything has changed under it."""
    job = bench().job
    return jsonify(step=job.step if job else None, stamp=freshness.stamp(kb().bearings()))
