"""The command line: parse, call the API, print."""

import gc
import io
import os
import sys


def main() -> None:
    # Epsilon shares out its own work, and a pool of BLAS threads would only slow the start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # A command makes many small objects and few cycles; collecting often is a tenth of its time.
    gc.set_threshold(1_000_000, 50, 100)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    from epsilon.cli.commands import app

    try:
        # Expanded on Windows, the pattern in --include "*.md" would become the files at hand.
        app(prog_name="epsilon", windows_expand_args=False)
    finally:
        gc.freeze()
