"""Listen on loopback until Ctrl-C."""

import errno
import socket
import threading
import webbrowser
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from werkzeug.serving import BaseWSGIServer, WSGIRequestHandler, make_server

from epsilon.errors import EpsilonError
from epsilon.web.app import create_app
from epsilon.web.bench import Bench
from epsilon.web.guards import LOOPBACK


class _Quiet(WSGIRequestHandler):
    def log(self, type: str, message: str, *args: object) -> None:
        """Keep requests off the terminal. A fault in a page is logged by the application."""


def listen(bench: Bench, port: int) -> BaseWSGIServer:
    """Return a server that is bound, but not yet serving."""
    # Left to bind the port itself, Werkzeug would print its own advice and exit.
    try:
        bound = socket.create_server((LOOPBACK, port))
    except OSError as error:
        why = "is in use" if error.errno == errno.EADDRINUSE else "cannot be used"
        hint = "Name another with --port, or give --port 0 for any that is free."
        raise EpsilonError(f"Port {port} {why}.", hint) from error
    with bound:
        return make_server(
            LOOPBACK,
            bound.getsockname()[1],
            create_app(bench),
            threaded=True,
            request_handler=_Quiet,
            fd=bound.fileno(),
        )


def serve(path: Path, port: int, browser: bool, announce: Callable[[str], None]) -> None:
    """Serve a knowledge base, which need not exist yet. Port 0 is any that is free."""
    with closing(Bench(path)) as bench:
        bench.kb.exists()  # A file of another kind is refused here, not on every page.
        with listen(bench, port) as server, suppress(KeyboardInterrupt):
            address = f"http://{LOOPBACK}:{server.port}/?token="
            announce(address + bench.access.token)
            threading.Thread(target=bench.warm, daemon=True).start()
            if browser:
                # Opening some browsers does not return until they are closed.
                once = address + bench.access.ticket()
                threading.Thread(target=webbrowser.open, args=(once,), daemon=True).start()
            server.serve_forever()
