"""Put the pages together, and turn every failure into a sentence."""

from typing import Any

from flask import Flask, jsonify, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from jinja2 import StrictUndefined
from werkzeug.exceptions import HTTPException

from epsilon.api.surveying import Bearings
from epsilon.errors import EpsilonError
from epsilon.phrasing import counted
from epsilon.web import (
    asking,
    classes,
    concepts,
    contexts,
    cycles,
    documents,
    exchange,
    freshness,
    guards,
    lexicon,
    lineage,
    overview,
    review,
    terms,
    wording,
)
from epsilon.web.bench import Bench, bench, kb
from epsilon.web.jobs import UNEXPECTED
from epsilon.web.notices import Notice

_PARTS = (
    overview,
    review,
    terms,
    concepts,
    classes,
    lexicon,
    documents,
    lineage,
    contexts,
    cycles,
    exchange,
)
_WITHOUT_TEXT = (None, "static", "overview.home", "cycles.progress", "cycles.pulse")
_FILTERS = (
    counted,
    wording.action,
    wording.change,
    wording.grouped,
    wording.moment,
    wording.stage,
    wording.status,
    freshness.position,
    freshness.reference,
    freshness.stamp,
)


def create_app(shared: Bench) -> Flask:
    app = Flask(__name__)
    app.extensions["bench"] = shared
    # An uploaded folder has a part for each file.
    app.config["MAX_FORM_PARTS"] = None
    app.jinja_options = {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    app.jinja_env.filters.update({function.__name__: function for function in _FILTERS})
    app.jinja_env.globals.update(here=asking.here, bench=shared)
    guards.install(app)
    app.before_request(_invite_first)
    app.context_processor(_surroundings)
    app.register_error_handler(EpsilonError, _explain)
    app.register_error_handler(HTTPException, _explain_http)
    for part in _PARTS:
        app.register_blueprint(part.pages)
    return app


def _invite_first() -> ResponseReturnValue | None:
    """Until there is text, every page leads to the one that asks for it."""
    if request.method == "GET" and request.endpoint not in _WITHOUT_TEXT:
        return None if kb().bearings().head else redirect(url_for("overview.home"))
    return None


def _surroundings() -> dict[str, Any]:
    try:
        bearings = kb().bearings()
    except EpsilonError:  # The page that explains a damaged file has a frame too.
        bearings = Bearings()
    return {"bearings": bearings, "job": bench().job, "at": asking.version()}


def _explain(error: EpsilonError) -> ResponseReturnValue:
    if request.method == "POST" and not asking.wants_json():
        return asking.finish(Notice.of(error))
    return _failure(error.cause, error.hint, 400)


def _explain_http(error: HTTPException) -> ResponseReturnValue:
    causes = {404: "There is no such page.", 500: UNEXPECTED}
    code = error.code or 500
    return _failure(causes.get(code, f"{error.name}."), "", code)


def _failure(cause: str, hint: str, code: int) -> ResponseReturnValue:
    if asking.wants_json():
        return jsonify(error=f"{cause} {hint}".strip()), code
    return render_template("error.html", cause=cause, hint=hint), code
