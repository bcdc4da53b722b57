"""The tree of versions, differences between them, and going back."""

import re
from difflib import SequenceMatcher

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from epsilon.cycle.history import PAUSE_DISCARDED
from epsilon.errors import check_choice
from epsilon.web import asking, freshness
from epsilon.web.bench import bench, kb
from epsilon.web.notices import Notice

pages = Blueprint("lineage", __name__)
CHANGES_A_PAGE = 60
RESTORE = "Restore the verdicts"
_UNIT = re.compile(r"\[[^][]*\]|\{[^{}]*\}|[0-9A-Za-zÀ-ÿ]+|.", re.DOTALL)
"""A compound, a class, a word, or else one character, as Japanese has no spaces."""
Marked = list[tuple[str, bool]]
"""Stretches of a sentence, and whether each is missing from the other version."""


@pages.get("/versions")
def tree() -> str:
    rows = kb().outline()
    return render_template(
        "versions.html",
        rows=rows,
        versions={row.version.id: row.version for row in rows},
        parents={row.version.parent for row in rows},
        trunk={version.id for version in kb().ancestry()},
    )


@pages.get("/diff")
def diff() -> str:
    after = kb().version(asking.text("after") or None)
    before = kb().version(asking.text("before") or after.root)
    found = kb().diff(before.id, after.id)
    classes = {
        f"classes-{how}": [c for c in found.classes if c.change == how]
        for how in ("gained", "lost", "changed")
    }
    parts = {
        "terms-gained": found.terms_gained,
        "terms-lost": found.terms_lost,
        "terms-recounted": found.terms_changed,
        **classes,
    }
    part = asking.text("part", next((name for name in parts if parts[name]), "terms-gained"))
    check_choice("part", part, parts)
    return render_template(
        "diff.html",
        before=before,
        after=after,
        versions=kb().log(),
        concepts=found.concepts,
        changes=parts,
        part=part,
        page=asking.Page.asked(CHANGES_A_PAGE),
        sentences=[(s.location, *marked(s.before, s.after)) for s in found.sentences],
    )


def marked(before: str, after: str) -> tuple[Marked, Marked]:
    old, new = _UNIT.findall(before), _UNIT.findall(after)
    blocks = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    return (
        [("".join(old[a:b]), how != "equal") for how, a, b, _, _ in blocks if a < b],
        [("".join(new[a:b]), how != "equal") for how, _, _, a, b in blocks if a < b],
    )


@pages.post("/rollback")
def rollback() -> ResponseReturnValue:
    bench().require_idle()
    freshness.require_position()
    done = kb().rollback(to=asking.text("to") or None, forget="forget" in request.form)
    return asking.finish(
        Notice(
            done.report().summary,
            verdicts=(done.forgetting.id,) if done.forgetting else (),
            undoing=RESTORE,
            return_to=done.left.name if done.undone else "",
        )
    )


@pages.post("/checkout")
def checkout() -> ResponseReturnValue:
    bench().require_idle()
    freshness.require_position()
    left, paused = kb().version(), kb().bearings().waiting
    said = [f"The head is {kb().checkout(asking.text('version')).name}."]
    forgotten = tuple(verdict.id for verdict in kb().forgotten())
    said += [PAUSE_DISCARDED] * bool(paused)
    said += ["The verdicts that a rollback forgot are still retracted."] * bool(forgotten)
    return asking.finish(
        Notice(" ".join(said), verdicts=forgotten, undoing=RESTORE, return_to=left.name)
    )
