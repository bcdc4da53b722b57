"""Exports out, and verdicts in."""

import io
import tempfile
from pathlib import Path

from flask import Blueprint, render_template, request, send_file
from flask.typing import ResponseReturnValue
from werkzeug.utils import secure_filename

from epsilon.errors import EpsilonError, check_choice
from epsilon.formats import EXPORTS
from epsilon.web import asking
from epsilon.web.bench import kb
from epsilon.web.notices import Notice

pages = Blueprint("exchange", __name__)


@pages.get("/export")
def choose() -> str:
    return render_template(
        "export.html", formats=EXPORTS, file_name=_file_name, versions=kb().log()
    )


@pages.get("/download")
def download() -> ResponseReturnValue:
    format = asking.text("format")
    check_choice("format", format, EXPORTS)
    file = io.BytesIO()
    kb().write(file, format, accepted=bool(asking.text("accepted")), version=asking.version())
    file.seek(0)
    name = _file_name(format)
    # Never a type that a browser would show: an HTML glossary is not one of our pages.
    return send_file(file, "application/octet-stream", as_attachment=True, download_name=name)


def _file_name(format: str) -> str:
    ending = EXPORTS[format].endings[0]
    return kb().path.stem + (ending if ending.startswith(".") else f"-{ending}")


@pages.post("/import")
def take_verdicts() -> ResponseReturnValue:
    upload = request.files.get("file")
    if not upload or not upload.filename:
        raise EpsilonError("No file was given.", "Choose a sheet, a word list or a TBX file.")
    given = Path(upload.filename)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, secure_filename(f"{secure_filename(given.stem) or 'x'}{given.suffix}"))
        upload.save(path)
        try:
            done = kb().import_(path, asking.text("verdict") or None)
        except EpsilonError as error:
            raise EpsilonError(error.cause.replace(str(path), given.name), error.hint) from error
    return asking.finish(Notice.reporting(done.report()))
