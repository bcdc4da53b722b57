"""Let in only a browser that has been given the token."""

import secrets
from urllib.parse import urlencode

from flask import Response, redirect, request
from flask.typing import ResponseReturnValue

REFUSAL = "This workbench needs its token. Open the address that “epsilon serve” printed."


class Access:
    def __init__(self) -> None:
        self.token = secrets.token_urlsafe(24)
        self._single_use: set[str] = set()

    def ticket(self) -> str:
        """Return a token that works once, for a command line that other accounts can see."""
        self._single_use.add(ticket := secrets.token_urlsafe(24))
        return ticket

    def check(self) -> ResponseReturnValue | None:
        # Cookies are shared between ports, and each workbench has a token of its own.
        cookie = f"epsilon-{request.host.partition(':')[2]}"
        header = request.headers.get("Authorization", "").removeprefix("token ")
        known = self._is_token(request.cookies.get(cookie, "")) or self._is_token(header)
        offered = request.args.get("token", "")
        if not (known or self._is_token(offered) or self._spends(offered)):
            return Response(REFUSAL, 403, mimetype="text/plain")
        if not offered or request.method != "GET":
            return None
        rest = urlencode([pair for pair in request.args.items(multi=True) if pair[0] != "token"])
        response = redirect(f"/{request.path.lstrip('/')}{'?' * bool(rest)}{rest}", 303)
        response.set_cookie(cookie, self.token, httponly=True, samesite="Lax")
        return response

    def _is_token(self, given: str) -> bool:
        return secrets.compare_digest(given.encode(), self.token.encode())

    def _spends(self, given: str) -> bool:
        try:
            self._single_use.remove(given)
        except KeyError:
            return False
        return True
