"""The corpus: adding and removing documents, and reading one in any version."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from epsilon.api import KnowledgeBase
from epsilon.api.lineage import Sentence
from epsilon.errors import EpsilonError, check_choice
from epsilon.knowledge.lineage import Version
from epsilon.knowledge.models import Listing
from epsilon.phrasing import counted
from epsilon.views.rendering import Piece
from epsilon.views.sources import short_names
from epsilon.web import asking
from epsilon.web.bench import kb
from epsilon.web.cycles import begin
from epsilon.web.notices import Notice

pages = Blueprint("documents", __name__)
VIEWS = {"": "In the corpus", "copies": "Copies", "left-out": "Left out", "folders": "Folders"}
DOCUMENTS_A_PAGE = 50
SENTENCES_A_PAGE = 30


@pages.get("/documents")
def listing() -> str:
    page, search, view = asking.Page.asked(DOCUMENTS_A_PAGE), asking.text("q"), asking.text("view")
    check_choice("view", view, VIEWS)
    if view == "left-out":
        files = [file for file in kb().left_out() if search.casefold() in file.path.casefold()]
        rows: Listing[Any] = Listing(files[page.offset :][: page.size], len(files))
    elif view == "folders":
        sources = [s for s in kb().sources() if search.casefold() in s.path.casefold()]
        rows = Listing(sources[page.offset :][: page.size], len(sources))
    else:
        rows = kb().describe_documents(
            search, copies=view == "copies", limit=page.size, offset=page.offset
        )
    paths = kb().documents()
    return render_template(
        "documents.html",
        views=VIEWS,
        view=view,
        rows=rows,
        names=dict(zip(paths, short_names(paths), strict=True)),
        readable=kb().documents_in_head(),
        page=page,
    )


@pages.post("/documents")
def add() -> ResponseReturnValue:
    uploads = [(f.filename, f.read()) for f in request.files.getlist("files") if f.filename]
    folder, language = asking.text("folder"), asking.text("language") or None
    if not uploads and not folder:
        raise EpsilonError("No document was given.", "Choose files, or give a folder's path.")
    # A whole path, because "-" would mean the server's standard input.
    path = _whole_path(folder) if folder else None
    # On a folder's own form, an empty field clears the option. Elsewhere it leaves it as it was.
    unset = "" if "editing" in request.form else None
    field, format = (asking.text(name) or unset for name in ("field", "format"))
    include, exclude = (asking.lines(name) or unset for name in ("include", "exclude"))
    how: dict[str, Any] = {"field": field, "format": format, "language": language}
    replace = "replace" in request.form
    if replace and len(batches := _by_name(uploads)) > 1:
        raise EpsilonError(
            f"Two of the files are called {next(iter(batches[1]))}, so it is not clear which "
            "earlier upload each replaces.",
            "Give each the name that it has in the list of documents.",
        )

    def work(base: KnowledgeBase) -> Iterator[Notice]:
        steps = [partial(base.add, path, include=include, exclude=exclude, **how)] if path else []
        steps += [
            partial(base.add_contents, some, replace=replace, **how) for some in _by_name(uploads)
        ]
        for step in steps:
            try:
                yield Notice.reporting(step().report())
            except EpsilonError as error:
                yield Notice.of(error)
        if base.bearings().untagged and not base.bearings().head:
            base.version()  # The first documents are tagged here, where the progress shows.

    return begin(
        "Adding documents", work, url_for("documents.listing") if kb().bearings().head else ""
    )


def _by_name(uploads: Sequence[tuple[str, bytes]]) -> list[dict[str, bytes]]:
    """Share out uploads so that no two in one batch have the same name."""
    batches: list[dict[str, bytes]] = []
    for name, content in uploads:
        if (batch := next((batch for batch in batches if name not in batch), None)) is None:
            batches.append(batch := {})
        batch[name] = content
    return batches


@pages.post("/documents/refresh")
def refresh() -> ResponseReturnValue:
    def work(base: KnowledgeBase) -> Iterator[Notice]:
        yield Notice.reporting(base.refresh().report())

    return begin("Reading the folders", work, url_for("documents.listing"))


def _whole_path(given: str) -> Path:
    try:
        return Path(given).expanduser().resolve()
    except (RuntimeError, ValueError) as error:
        raise EpsilonError(f"There is no folder {given!r}.", "Check the path.") from error


@pages.post("/documents/remove")
def remove() -> ResponseReturnValue:
    paths = request.form.getlist("path")
    if not paths:
        raise EpsilonError("Nothing was selected.", "Tick some documents first.")
    whole = [kb().path.resolve().parent / path for path in paths]

    def work(base: KnowledgeBase) -> Iterator[Notice]:
        yield Notice(f"Removed {counted(len(base.remove(whole)), 'document')}.")

    return begin("Removing documents", work, url_for("documents.listing"))


@pages.get("/document")
def read() -> str:
    name, shown = asking.text("name"), kb().version(asking.version())
    line = asking.number("line")
    wanted = kb().sentences_on(name, line, shown.id) if line else range(0)
    page = asking.Page.asked(SENTENCES_A_PAGE, wanted.start // SENTENCES_A_PAGE + 1)
    sentences = kb().passage(name, shown.id, limit=page.size, offset=page.offset)
    fresh: set[Piece] = set()
    if shown.parent is not None:
        earlier = kb().passage(name, shown.parent, limit=page.size, offset=page.offset)
        fresh = _new_pieces(earlier, sentences)
    return render_template(
        "document.html",
        name=name,
        shown=shown,
        steps=_line_through(shown),
        sentences=sentences,
        fresh=fresh,
        wanted=wanted,
        page=page,
    )


def _line_through(shown: Version) -> list[Version]:
    """Return the versions from the root, through this one, to the head or the newest tip."""
    trunk = kb().ancestry()
    if shown in trunk:
        return trunk
    descendants = {shown.id}
    for version in kb().log():
        if version.parent in descendants:
            descendants.add(version.id)
    return kb().ancestry(max(descendants))


def _new_pieces(before: Sequence[Sentence], after: Sequence[Sentence]) -> set[Piece]:
    def look(piece: Piece) -> tuple[int, int, str, str]:
        return piece.start, piece.length, piece.kind, piece.class_id

    old = {look(piece) for sentence in before for piece in sentence.pieces}
    return {p for s in after for p in s.pieces if p.kind != "word" and look(p) not in old}
