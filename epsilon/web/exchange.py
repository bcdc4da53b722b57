"""Exports out, and verdicts in."""

import io
from dataclasses import replace
from pathlib import Path

from flask import Blueprint, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue

from epsilon.errors import EpsilonError, check_choice
from epsilon.formats import EXPORTS
from epsilon.knowledge.imports import Imported
from epsilon.web import asking, freshness
from epsilon.web.bench import bench, kb
from epsilon.web.notices import Notice
from epsilon.web.uploads import Upload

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
    kb().write(
        file,
        format,
        accepted=bool(asking.text("accepted")),
        version=asking.version(),
        title=asking.text("title"),
        details=bool(asking.text("details")),
    )
    file.seek(0)
    name = _file_name(format)
    # Never a type that a browser would show: an HTML glossary is not one of our pages.
    return send_file(file, "application/octet-stream", as_attachment=True, download_name=name)


def _file_name(format: str) -> str:
    ending = EXPORTS[format].endings[0]
    return kb().path.stem + (ending if ending.startswith(".") else f"-{ending}")


@pages.post("/import")
def take_file() -> ResponseReturnValue:
    file = request.files.get("file")
    if not file or not file.filename:
        raise EpsilonError("No file was given.", "Choose a sheet, a word list or a TBX file.")
    upload = Upload(
        Path(file.filename).name,
        file.read(),
        asking.text("verdict") or None,
        "force" in request.form,
        asking.text("author"),
        asking.text("term_column") or None,
    )
    bench().upload = (
        upload,
        upload.import_into(kb(), dry_run=True),
        freshness.stamp(kb().bearings()),
    )
    return redirect(url_for("exchange.preview", upload=upload.token), 303)


@pages.get("/import")
def preview() -> str:
    upload, found, stamp = _waiting()
    if stamp != freshness.stamp(kb().bearings()):
        found = upload.import_into(kb(), dry_run=True)
    return render_template("import.html", upload=upload, preview=found)


@pages.post("/import/confirm")
def confirm() -> ResponseReturnValue:
    upload = _waiting()[0]
    if asking.text("stamp") != freshness.stamp(kb().bearings()):
        cause = "The knowledge base has changed since that preview."
        raise EpsilonError(cause, "Nothing was imported. Look at it again.")
    done = upload.import_into(kb(), dry_run=False, take=request.form.getlist("take"))
    bench().upload = None
    notice = replace(Notice.reporting(done.report()), batch=done.batch)
    return asking.finish(notice, url_for("concepts.listing"))


def _waiting() -> tuple[Upload, Imported, str]:
    waiting = bench().upload
    if waiting is None or waiting[0].token != asking.text("upload"):
        raise EpsilonError("That file no longer waits to be imported.", "Choose it again.")
    return waiting
