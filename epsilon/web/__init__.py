"""The workbench: a knowledge base in the browser, on the same API as the command line."""

from epsilon.web.app import create_app
from epsilon.web.bench import Bench
from epsilon.web.server import serve

__all__ = ["Bench", "create_app", "serve"]
