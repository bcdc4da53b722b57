"""The draft glossary, and checking a text against it."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from epsilon.errors import EpsilonError
from epsilon.web import asking
from epsilon.web.bench import kb

pages = Blueprint("glossary", __name__)
ENTRIES_A_PAGE = 40
FINDINGS_SHOWN = 500


@pages.get("/glossary")
def draft() -> str:
    page, search = asking.Page.asked(ENTRIES_A_PAGE), asking.text("q")
    found = kb().glossary(search, all=bool(asking.text("all")), limit=page.size, offset=page.offset)
    return render_template("glossary.html", entries=found, page=page)


@pages.route("/glossary/lint", methods=["GET", "POST"])
def lint() -> ResponseReturnValue:
    text, found = request.form.get("text", ""), None
    if request.method == "POST":
        files = [file for file in request.files.getlist("files") if file.filename]
        contents: dict[str, str | bytes] = {"Pasted text.md": text} if text.strip() else {}
        for number, file in enumerate(files, 1):
            name = str(file.filename)
            contents[f"{number}/{name}" if name in contents else name] = file.read()
        if not contents:
            raise EpsilonError("No text was given.", "Paste some, or choose files.")
        found = kb().lint_contents(contents, consistency=bool(asking.text("consistency")) or None)
    return render_template("lint.html", text=text, findings=found, most=FINDINGS_SHOWN)
