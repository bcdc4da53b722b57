"""The first page: where the work stands, or an invitation to begin."""

from flask import Blueprint, Response, render_template

from epsilon.errors import check_choice
from epsilon.web import asking, plots
from epsilon.web.bench import kb

pages = Blueprint("overview", __name__)
BEST_TERMS = 8
BEST_CLASSES = 5


@pages.get("/")
def home() -> str:
    if not kb().bearings().head:
        return render_template("welcome.html")
    ancestry = kb().ancestry()
    return render_template(
        "overview.html",
        tallies=kb().tallies(),
        language=kb().settings.language,
        usual_cycles=kb().settings.cycles,
        charts=[(name, c.title, plots.series(ancestry, name)) for name, c in plots.CHARTS.items()],
        terms=kb().terms(limit=BEST_TERMS),
        classes=kb().classes(limit=BEST_CLASSES),
    )


@pages.get("/outdated")
def outdated() -> str:
    """Say whether the head is out of date. This takes a while, so it loads after its page."""
    return render_template("outdated.html", stale=kb().outdated(), folders=kb().folder_changes())


@pages.get("/plot/<theme>/<name>.svg")
def plot(theme: str, name: str) -> Response:
    check_choice("theme", theme, plots.THEMES)
    check_choice("plot", name, plots.CHARTS)
    drawn = plots.draw(name, plots.series(kb().ancestry(asking.version()), name), theme)
    # matplotlib colours its shapes with style attributes.
    policy = {"Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'"}
    return Response(drawn, mimetype="image/svg+xml", headers=policy)
