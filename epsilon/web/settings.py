"""The settings that the next build will use."""

from dataclasses import asdict
from typing import Any

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from epsilon.errors import EpsilonError
from epsilon.settings import METHODS, Settings
from epsilon.web import asking
from epsilon.web.bench import bench, kb
from epsilon.web.notices import Notice

pages = Blueprint("settings", __name__)


@pages.get("/settings")
def form() -> str:
    language = kb().settings.language
    return render_template(
        "settings.html",
        settings=asdict(kb().settings),
        usual=asdict(Settings()),
        meanings=Settings.meanings(),
        choices={
            "language": sorted(({language: language} | kb().languages()).items()),
            "method": [(method, method.capitalize()) for method in METHODS],
        },
    )


@pages.post("/settings")
def change() -> ResponseReturnValue:
    bench().require_idle()
    before = kb().settings
    given = {
        name: _value(name, now) for name, now in asdict(before).items() if name in request.form
    }
    changed = kb().configure(**given) != before
    return asking.finish(Notice("The settings are saved." if changed else "That changes nothing."))


def _value(name: str, now: object) -> Any:
    if isinstance(now, str):
        return asking.text(name)
    try:
        numbers = [float(text.replace(",", ".")) for text in request.form.getlist(name)]
    except ValueError:
        raise EpsilonError(f"The setting {name} is not a number.", "Give one.") from None
    exact = [int(number) if number.is_integer() else number for number in numbers]
    return exact if isinstance(now, tuple) else exact[0]
