"""Put the pages together, and turn every failure into a sentence."""

from typing import Any

from flask import Flask, jsonify, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from jinja2 import StrictUndefined
from werkzeug.exceptions import HTTPException

from epsilon.api.surveying import Bearings
from epsilon.errors import EpsilonError
from epsilon.phrasing import counted, counts_in_words
from epsilon.readers import FORMATS
from epsilon.web import (
    asking,
    classes,
    concepts,
    contexts,
    cycles,
    documents,
    exchange,
    freshness,
    glossary,
    guards,
    lexicon,
    lineage,
    overview,
    review,
    sentences,
    settings,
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
    glossary,
    classes,
    lexicon,
    sentences,
    documents,
    lineage,
    contexts,
    cycles,
    exchange,
    settings,
)
_ALWAYS = (None, "static", "cycles.progress", "cycles.pulse", "cycles.outcome")
_WITHOUT_TAGGING = ("documents.listing", "overview.outdated")
_INSTEAD = {
    "classes.one": "classes.taxonomy",
    "concepts.one": "concepts.listing",
    "terms.term": "terms.listing",
    "documents.read": "documents.listing",
    "exchange.preview": "exchange.choose",
}
"""Where a page leads when its subject is gone, as it may be after Back, an undo or a rebuild."""
_FILTERS = (
    counted,
    counts_in_words,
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
    app.jinja_env.globals.update(
        here=asking.here, bench=shared, input_formats=[(name, name) for name in FORMATS]
    )
    guards.install(app)
    app.before_request(shared.access.check)
    app.before_request(_invite_first)
    app.before_request(review.note_last_verdict)
    app.context_processor(_surroundings)
    app.register_error_handler(EpsilonError, _explain)
    app.register_error_handler(HTTPException, _explain_http)
    for part in _PARTS:
        app.register_blueprint(part.pages)
    return app


def _invite_first() -> ResponseReturnValue | None:
    """Until there is text, every page leads to the one that asks for it."""
    if request.method != "GET" or request.endpoint in _ALWAYS:
        return None
    if kb().bearings().untagged and not bench().job and request.endpoint not in _WITHOUT_TAGGING:
        kb().version()
    if kb().bearings().head or request.endpoint == "overview.home":
        return None
    return redirect(url_for("overview.home", said=request.args.get("said")))


def _surroundings() -> dict[str, Any]:
    try:
        bearings = kb().bearings()
    except EpsilonError:  # The page that explains a damaged file has a frame too.
        bearings = Bearings()
    return {
        "bearings": bearings,
        "job": bench().job,
        "at": asking.version(),
        "notices": asking.notices(),
    }


def _explain(error: EpsilonError) -> ResponseReturnValue:
    if request.method == "POST" and not asking.wants_json():
        return asking.finish(Notice.of(error))
    if request.method == "GET" and (instead := _INSTEAD.get(request.endpoint or "")):
        # After a change of the user's own, its notice says why the page is gone.
        said = asking.text("said") if asking.notices() else bench().told.add([Notice.of(error)])
        return asking.lead_to(url_for(instead), said)
    return _failure(error.cause, error.hint_on_page, 400)


def _explain_http(error: HTTPException) -> ResponseReturnValue:
    causes = {404: "There is no such page.", 500: UNEXPECTED}
    code = error.code or 500
    return _failure(causes.get(code, f"{error.name}."), "", code)


def _failure(cause: str, hint: str, code: int) -> ResponseReturnValue:
    if asking.wants_json():
        return jsonify(error=f"{cause} {hint}".strip()), code
    return render_template("error.html", cause=cause, hint=hint), code
