"""A bakery's knowledge base, a client of its workbench, and a browser."""

import shutil
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest
from flask.testing import FlaskClient
from lxml import html

from epsilon import KnowledgeBase, corpora
from epsilon.web import Bench, create_app
from epsilon.web.server import listen

if TYPE_CHECKING:
    from playwright.sync_api import Browser, Page

BROWSERS = ("chromium", "chromium-browser", "google-chrome")


@pytest.fixture(scope="session")
def built(tmp_path_factory: pytest.TempPathFactory) -> Path:
    path = tmp_path_factory.mktemp("web") / "bakery.db"
    with KnowledgeBase(path) as kb:
        kb.add_contents(corpora.sample())
        kb.run(cycles=2)
    return path


@pytest.fixture
def empty(tmp_path: Path) -> Iterator[Bench]:
    """A workbench whose file does not exist yet."""
    with closing(Bench(tmp_path / "bakery.db")) as bench:
        yield bench


@pytest.fixture
def bench(empty: Bench, built: Path) -> Bench:
    shutil.copy(built, empty.kb.path)
    return empty


@pytest.fixture
def kb(bench: Bench) -> Iterator[KnowledgeBase]:
    """The workbench's file, as another program has it open."""
    with KnowledgeBase(bench.kb.path) as other:
        yield other


@pytest.fixture
def client(empty: Bench) -> FlaskClient:
    client = create_app(empty).test_client()
    client.set_cookie("epsilon-", empty.access.token)
    return client


@pytest.fixture
def get(client: FlaskClient) -> Callable[..., Any]:
    """Return a page as an lxml tree."""

    def get(path: str, code: int = 200, **arguments: object) -> Any:
        response = client.get(path, query_string=arguments or None)
        assert response.status_code == code, path
        return html.fromstring(response.text)

    return get


@pytest.fixture
def post(client: FlaskClient, empty: Bench) -> Callable[..., str]:
    """Submit a form, wait for any job that it starts, and return what the user is told."""

    def post(path: str, /, **fields: object) -> str:
        form = {name.rstrip("_"): value for name, value in fields.items()}
        response = client.post(path, data=form, headers={"Origin": "http://localhost"})
        assert response.status_code == 303
        if job := empty.job:
            job.wait()
        page = html.fromstring(client.get(response.location, follow_redirects=True).text)
        notices = page.xpath("//main/div[@role='status' or @role='alert']")
        return " ".join(" ".join(notice.text_content() for notice in notices).split())

    return post


@pytest.fixture(scope="module")
def chromium() -> Iterator["Browser"]:
    playwright = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
    program = next(filter(None, map(shutil.which, BROWSERS)), None)
    if program is None:
        pytest.skip("there is no Chromium on PATH")
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=program)
        playwright.expect.set_options(timeout=30_000)
        yield browser
        browser.close()


@pytest.fixture
def tab(chromium: "Browser", empty: Bench) -> Iterator["Page"]:
    """A tab on a live workbench. A script error, or a request to anywhere else, fails the test."""
    faults: list[str] = []
    with ExitStack() as stack:
        server = stack.enter_context(listen(empty, 0))
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        stack.callback(server.shutdown)
        home = f"http://127.0.0.1:{server.port}/"
        page = stack.enter_context(chromium.new_context(base_url=home)).new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda m: faults.append(m.text) if "Policy" in m.text else None)
        page.on("request", lambda r: None if home in r.url else faults.append(r.url))
        page.goto(f"/pulse?token={empty.access.token}")
        yield page
    assert not faults
