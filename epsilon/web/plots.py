"""The paper's Figures 3 and 4, and the text's shrinking, as small charts by cycle."""

import io
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from epsilon.knowledge.lineage import Version

THEMES = {
    "light": {"ink": "#555e6b", "compound": "#2b63c6", "class": "#b2590b", "text": "#147a6c"},
    "dark": {"ink": "#a3adba", "compound": "#86b1fb", "class": "#efb062", "text": "#5bcdb9"},
}
"""The same colours as the style sheet's, which an image cannot read."""
MOST_LABELS = 6
_drawing = threading.Lock()
"""matplotlib's settings and font cache are global."""


@dataclass(frozen=True)
class Chart:
    title: str
    colour: str


CHARTS = {
    "compounds": Chart("Compounds", "compound"),
    "classes": Chart("Classes", "class"),
    "symbols": Chart("Length of the text", "text"),
    "compound_occurrences": Chart("Occurrences of compounds", "compound"),
    "class_occurrences": Chart("Occurrences of classes", "class"),
    "distinct_symbols": Chart("Distinct symbols", "text"),
}
"""By the name of the figure that each shows."""


def series(ancestry: Sequence[Version], name: str) -> tuple[int, ...]:
    """Return a figure at the root, and at the last version of each cycle."""
    return tuple({version.cycle: getattr(version.figures, name) for version in ancestry}.values())


def draw(name: str, values: tuple[int, ...], theme: str) -> bytes:
    colours = THEMES[theme]
    with _drawing:
        return _svg(values, colours[CHARTS[name].colour], colours["ink"])


def draw_all(ancestry: Sequence[Version]) -> None:
    """Fill the cache, if there is a cycle to show."""
    for theme in THEMES if ancestry[-1].cycle else ():
        for name in CHARTS:
            draw(name, series(ancestry, name), theme)


@lru_cache(maxsize=64)
def _svg(values: tuple[int, ...], colour: str, ink: str) -> bytes:
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    figure = Figure(figsize=(3.6, 1.5))
    axes = figure.add_axes((0, 0.01, 1, 0.99))
    axes.set_axis_off()
    top, last = max(*values, 1), len(values) - 1
    axes.set(xlim=(-0.6, last + 0.6), ylim=(-0.22 * top, 1.2 * top))
    bars = axes.bar(range(len(values)), values, 0.62, color=colour)
    for bar in bars[:-1]:
        bar.set_alpha(0.5)
    axes.axhline(0, color=ink, linewidth=0.6)
    style = {"color": ink, "fontsize": 8.5, "ha": "center"}
    for cycle in range(last, -1, -(last // MOST_LABELS + 1)):
        axes.text(cycle, values[cycle] + 0.05 * top, f"{values[cycle]:,}", style)
        axes.text(cycle, -0.16 * top, f"cycle {cycle}" if cycle else "start", style)
    file = io.BytesIO()
    # Letters stay text, in the browser's own font.
    with rc_context({"svg.fonttype": "none"}):
        figure.savefig(file, format="svg", transparent=True, metadata={"Date": None})
    return file.getvalue().replace(b"'DejaVu Sans'", b"system-ui")
