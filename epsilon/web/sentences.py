"""Any sentence's tree, roles and references, and the sketch of a term."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from epsilon.api import KnowledgeBase
from epsilon.errors import EpsilonError
from epsilon.formats.parses import frame_title, with_marker
from epsilon.views.parses import ParsedSentence
from epsilon.views.sketch import TITLES
from epsilon.web import arcs, asking
from epsilon.web.bench import bench, kb
from epsilon.web.cycles import begin, must_parse_first
from epsilon.web.notices import Notice

pages = Blueprint("sentences", __name__)
SENTENCES_A_PAGE = 10
MOST_TYPED = 50
"""The sentences of a typed text that are drawn."""
EXAMPLES, LOOKED_AT, EXAMPLE_WORDS = 4, 40, range(7, 19)
LINES_A_PAGE = 25


@pages.route("/sentences", methods=["GET", "POST"])
def analyse() -> str:
    text, place, waiting = request.form.get("text", ""), asking.text("place"), must_parse_first()
    page = asking.Page.asked(MOST_TYPED if text else SENTENCES_A_PAGE)
    found: Sequence[ParsedSentence] = ()
    with bench().lexicon_lock:
        if text.strip():
            found = kb().parse(
                text=text, knowledge=not waiting, language=kb().settings.language, store=False
            )
        elif not waiting:
            found = kb().parses(place, asking.version(), store=False) if place else _examples()
        shown = list(found[page.offset : page.offset + page.size])
    return render_template(
        "sentences.html",
        text=text,
        place=place,
        waiting=waiting,
        sentences=[(sentence, arcs.lay_out(sentence)) for sentence in shown],
        total=len(found),
        page=page,
        frame_title=frame_title,
        with_marker=with_marker,
    )


def _examples() -> list[ParsedSentence]:
    """Return a few sentences from across the corpus that fit on a screen and have roles."""
    every = kb().parses(version=asking.version(), store=False)
    some = every[:: len(every) // LOOKED_AT + 1]
    return [s for s in some if s.frames and len(s.words) in EXAMPLE_WORDS][:EXAMPLES]


@pages.post("/sentences/parse")
def parse() -> ResponseReturnValue:
    at = asking.version()

    def work(base: KnowledgeBase) -> Iterator[Notice]:
        base.lexicon(limit=0, version=at)
        yield Notice("The corpus is parsed.")

    return begin("Parsing the corpus", work, asking.origin())


@pages.get("/sketch")
def sketch() -> str:
    if must_parse_first():
        return render_template("unparsed.html")
    term, verb = asking.text("text"), bool(asking.text("verb"))
    try:
        with bench().lexicon_lock:
            found, lacking = kb().sketch(term, verb=verb, store=False, version=asking.version()), ""
    except EpsilonError as error:  # The rest of the term's page stands without trees.
        found, lacking = [], f"{error.cause} {error.hint_on_page}"
    columns = {name: list(some) for name, some in groupby(found, lambda it: it.relation)}
    return render_template("sketch.html", columns=columns, titles=TITLES, lacking=lacking)


@pages.get("/sketch/lines")
def lines() -> str:
    term, relation, word = map(asking.text, ("text", "relation", "word"))
    page, verb = asking.Page.asked(LINES_A_PAGE), bool(asking.text("verb"))
    with bench().lexicon_lock:
        found = kb().sketch_lines(
            term,
            relation,
            word,
            verb=verb,
            limit=page.size,
            offset=page.offset,
            store=False,
            version=asking.version(),
        )
    return render_template(
        "sketch_lines.html", term=term, title=TITLES[relation], word=word, lines=found, page=page
    )
