"""Keep other sites from reading or changing the knowledge base through the user's browser."""

import re

from flask import Flask, Response, request

LOOPBACK = "127.0.0.1"
# Any port, so that a forwarded one works. It is the name that DNS rebinding cannot forge.
_OWN_HOST = re.compile(rf"({re.escape(LOOPBACK)}|localhost)(:\d+)?", re.IGNORECASE)
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
        " connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    # With no referrer at all, browsers would also withhold the Origin of our own forms.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    # The command line may change any page at any time.
    "Cache-Control": "no-store",
}


def install(app: Flask) -> None:
    app.before_request(_refuse_strangers)
    app.after_request(_add_headers)


def _refuse_strangers() -> Response | None:
    host = request.headers.get("Host", "")
    if not _OWN_HOST.fullmatch(host):
        return _refusal(f"The workbench answers only at {LOOPBACK} and localhost.")
    if request.method not in ("GET", "HEAD") and request.origin != f"http://{host}":
        return _refusal("The workbench takes changes only from its own pages.")
    return None


def _refusal(text: str) -> Response:
    return Response(text, 403, mimetype="text/plain")


def _add_headers(response: Response) -> Response:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    return response
