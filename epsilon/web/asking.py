"""Read a request's arguments, and build the addresses that lead on from it."""

import re
from dataclasses import dataclass
from urllib.parse import parse_qsl, urlencode, urlsplit, urlunsplit

from flask import redirect, request
from werkzeug import Response

from epsilon.errors import EpsilonError
from epsilon.web.bench import bench
from epsilon.web.notices import Notice


def number(name: str, default: int = 0) -> int:
    given = request.values.get(name, "")
    return _whole(name, given) if given else default


def numbers(name: str) -> list[int]:
    return [_whole(name, given) for given in request.values.getlist(name)]


def _whole(name: str, given: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", given):
        raise EpsilonError(f"The {name} cannot be {given[:40]!r}.", "Give a whole number.")
    return int(given)


def text(name: str, default: str = "") -> str:
    return request.values.get(name, "").strip() or default


def lines(name: str) -> list[str]:
    """Return the lines of a text area. Commas cannot part terms, as a term may hold one."""
    return [line.strip() for line in text(name).splitlines() if line.strip()]


def version() -> str | None:
    """Return the version that the page is about, or None for the head."""
    return text("at") or None


@dataclass(frozen=True)
class Page:
    number: int
    size: int

    @staticmethod
    def asked(size: int, default: int = 1) -> "Page":
        return Page(max(number("page", default), 1), size)

    @property
    def offset(self) -> int:
        return (self.number - 1) * self.size


def here(**changes: object) -> str:
    """Return this page's address with some arguments changed. None takes one away."""
    arguments = {**request.args.to_dict(), "said": None, **changes}
    query = urlencode({name: value for name, value in arguments.items() if value is not None})
    return f"{request.path}?{query}" if query else request.path


def finish(notice: Notice, address: str = "") -> Response:
    """End a change: go to an address, or back to the form's page, and say what happened."""
    return lead_to(address or origin(), bench().told.add([notice]))


def origin() -> str:
    """Return the address of the page that a form was on."""
    own = (request.referrer or "").startswith(request.host_url)
    return own_address(request.referrer if own else "")


def own_address(given: str) -> str:
    """Return an address on this server, whatever host it named, and without any notice."""
    parts = urlsplit(given)
    query = urlencode([pair for pair in parse_qsl(parts.query, True) if pair[0] != "said"])
    return urlunsplit(("", "", "/" + parts.path.lstrip("/\\"), query, ""))


def lead_to(address: str, said: str) -> Response:
    """Go to an address, which will show the notices of that name in this tab alone."""
    return redirect(f"{address}{'&' if '?' in address else '?'}{urlencode({'said': said})}", 303)


def notices() -> list[Notice]:
    return bench().told.get(request.args.get("said", "")) or []


def wants_json() -> bool:
    return request.accept_mimetypes.best == "application/json"
