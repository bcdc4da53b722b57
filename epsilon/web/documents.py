"""The corpus: adding and removing documents, and reading one in any version."""

from collections.abc import Sequence
from pathlib import Path

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from epsilon.api import KnowledgeBase
from epsilon.api.lineage import Sentence
from epsilon.errors import EpsilonError
from epsilon.knowledge.lineage import Version
from epsilon.phrasing import counted
from epsilon.views.rendering import Piece
from epsilon.web import asking
from epsilon.web.bench import kb
from epsilon.web.cycles import begin
from epsilon.web.notices import Notice

pages = Blueprint("documents", __name__)
DOCUMENTS_A_PAGE = 50
SENTENCES_A_PAGE = 30


@pages.get("/documents")
def listing() -> str:
    page = asking.Page.asked(DOCUMENTS_A_PAGE)
    return render_template(
        "documents.html",
        documents=kb().document_sizes(asking.text("q"), limit=page.size, offset=page.offset),
        working=set(kb().documents()),
        page=page,
    )


@pages.post("/documents")
def add() -> ResponseReturnValue:
    uploads = {f.filename: f.read() for f in request.files.getlist("files") if f.filename}
    folder, language = asking.text("folder"), asking.text("language") or None
    if not uploads and not folder:
        raise EpsilonError("No document was given.", "Choose files, or give a folder's path.")

    def work(base: KnowledgeBase) -> Notice:
        # A whole path, because "-" would mean the server's standard input.
        added = [base.add(_whole_path(folder), language=language)] if folder else []
        added += [base.add_contents(uploads, language=language)] if uploads else []
        return Notice.reporting(*(some.report() for some in added))

    return begin("Adding documents", work)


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
    # Stored paths start from the knowledge base's folder, wherever the server was started.
    whole = [path if path.startswith("<") else kb().path.parent / path for path in paths]
    return begin(
        "Removing documents",
        lambda base: Notice(f"Removed {counted(len(base.remove(whole)), 'document')}."),
    )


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
