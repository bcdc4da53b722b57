"""Time every page of the workbench: python -m benchmarks.workbench KB [--exports]

Pages are asked for in process, after the warming that `epsilon serve` does as it starts, so the
times leave out the browser's drawing. Verdicts go to a copy of the knowledge base.
"""

import argparse
import shutil
import statistics
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from urllib.parse import urlencode

from flask.testing import FlaskClient

from epsilon import KnowledgeBase
from epsilon.formats import EXPORTS
from epsilon.web import Bench, create_app

AIM_MS = 300


def addresses(kb: KnowledgeBase) -> dict[str, str]:
    """Return every page, each about the largest subject of its kind."""

    def at(path: str, **arguments: object) -> str:
        return f"{path}?{urlencode(arguments, doseq=True)}"

    [term], terms = kb.terms(order="count", limit=1), kb.terms(limit=0).total
    largest = max(kb.classes(), key=lambda subject: subject.count)
    document = max(kb.document_sizes(), key=lambda size: size.tokens).name
    middle = kb.version(f"head~{len(kb.ancestry()) // 2}").name
    return {
        "overview": "/",
        "out of date? (loads late)": "/outdated",
        "plot": "/plot/light/compounds.svg",
        "pulse": "/pulse",
        "review compounds": at("/review", kind="compound"),
        "review words": at("/review", kind="word"),
        "review classes": at("/review", kind="class"),
        "past verdicts": "/verdicts",
        "terms": "/terms",
        "terms, last page by name": at("/terms", order="term", page=terms // 50),
        "all candidates": at("/terms", status="all"),
        "all candidates, by name": at("/terms", status="all", order="term"),
        "all candidates, searched": at("/terms", status="all", q=term.text),
        "commonest term": at("/term", text=term.text),
        "taxonomy": "/classes",
        "taxonomy, searched": at("/classes", q=term.text),
        "class suggestions": at("/classes/names", q=term.text),
        "commonest class": at("/class", id=largest.id),
        "lexicon": "/lexicon",
        "lexicon entry (loads late)": at("/lexicon/facts", word=term.text),
        "lexicon measure (loads late)": at("/lexicon/facts", measure="domain"),
        "contexts": at("/match", word=largest.members[:2]),
        "documents": "/documents",
        "longest document": at("/document", name=document),
        "longest document, earlier": at("/document", name=document, at=middle),
        "commonest term, earlier": at("/term", text=term.text, at=middle),
        "versions": "/versions",
        "difference, root to head": "/diff",
        "difference, middle to head": at("/diff", before=middle),
        "export page": "/export",
    }


def report(label: str, action: Callable[[], object], repeats: int) -> None:
    times = []
    for _ in range(1 + repeats):
        started = time.perf_counter()
        action()
        times.append(1000 * (time.perf_counter() - started))
    later = f"{statistics.median(times[1:]):9.0f}" if repeats else " " * 9
    print(f"{label:34}{times[0]:9.0f}{later}{'  over the aim' * (max(times) > AIM_MS)}", flush=True)


def get(client: FlaskClient, address: str) -> None:
    if (status := client.get(address).status_code) != 200:
        raise SystemExit(f"{address} answered {status}.")


def judge(client: FlaskClient, terms: list[str]) -> None:
    headers = {"Origin": "http://localhost", "Accept": "application/json"}
    answer = client.post(
        "/verdicts", data={"verdict": "accept", "term": terms.pop()}, headers=headers
    )
    if answer.status_code != 200:
        raise SystemExit(f"A verdict was refused: {answer.text}")


def time_pages(path: Path, repeats: int, exports: bool) -> None:
    with KnowledgeBase(path) as kb:
        pages = addresses(kb)
    with closing(Bench(path)) as bench:
        client = create_app(bench).test_client()
        client.set_cookie("epsilon-", bench.access.token)
        print(f"{'page':34}{'first ms':>9}{'later ms':>9}")
        report("(warming, once at the start)", bench.warm, 0)
        for label, address in pages.items():
            report(label, partial(get, client, address), repeats)
        terms = [proposal.text for proposal in bench.kb.proposals(limit=repeats + 4)]
        report("a verdict", partial(judge, client, terms), repeats)
        for label in ("review compounds", "review classes", "overview"):
            judge(client, terms)
            report(f"{label} after a verdict", partial(get, client, pages[label]), 0)
        report("out of date? after a verdict", partial(get, client, "/outdated"), repeats)
        for name in EXPORTS if exports else ():
            report(f"download {name}", partial(get, client, f"/download?format={name}"), 0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kb", type=Path, help="a knowledge base that has had a cycle")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--exports", action="store_true", help="time every download too")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        time_pages(Path(shutil.copy(arguments.kb, folder)), arguments.repeats, arguments.exports)


if __name__ == "__main__":
    main()
