"""Who may ask, what a GET may do, and that corpus text stays text."""

import html
import re
import signal
import socket
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import pytest
from flask.testing import FlaskClient

from epsilon import EpsilonError, KnowledgeBase, corpora
from epsilon.web import Bench, create_app, serve
from epsilon.web.access import REFUSAL

Get = Callable[..., Any]
Post = Callable[..., str]
AWKWARD = ("<script>", "a/b", "..", "--force", "=SUM", "標準入力", '"><b>', "{{ 7 * 7 }}", "%2F&#")


@pytest.mark.parametrize("host", ["example.test", "localhost.example.test", "127.0.0.1.test:80"])
def test_other_host_names_are_refused(client: FlaskClient, host: str) -> None:
    assert client.get("/", headers={"Host": host}).status_code == 403


@pytest.mark.parametrize("host", ["localhost:9000", "127.0.0.1:8765"])
def test_loopback_names_are_answered_on_any_port(client, empty, host: str) -> None:
    headers = {"Host": host, "Authorization": f"token {empty.access.token}"}
    assert client.get("/", headers=headers).status_code == 200


@pytest.mark.parametrize("query", ["", "?token=", "?token=wrong", "?token=é"])
def test_nothing_is_answered_without_the_token(bench: Bench, query: str) -> None:
    client = create_app(bench).test_client()
    for rule in client.application.url_map.iter_rules():
        for method in rule.methods & {"GET", "POST"}:
            answer = client.open(
                rule.rule + query, method=method, headers={"Origin": "http://localhost"}
            )
            assert (answer.status_code, answer.text) == (403, REFUSAL)


def test_the_token_moves_to_a_cookie_and_the_browsers_own_works_once(bench: Bench) -> None:
    app, ticket = create_app(bench), bench.access.ticket()
    for token, status in ((ticket, 303), (ticket, 403), (bench.access.token, 303)):
        client = app.test_client()
        answer = client.get(f"/terms?q=oven&token={token}")
        assert answer.status_code == status
    assert answer.location == "/terms?q=oven" and "HttpOnly" in answer.headers["Set-Cookie"]
    assert client.get("/terms").status_code == 200


def test_a_job_never_leads_to_another_site(client: FlaskClient, bench: Bench) -> None:
    for address in ("http://example.test/x", "//example.test/x", "/\\example.test"):
        assert re.match(r"/\w", client.get("/progress", query_string={"then": address}).location)


@pytest.mark.parametrize("origin", [None, "null", "http://example.test", "http://localhost:81"])
def test_no_change_is_taken_from_another_site(
    client: FlaskClient, kb: KnowledgeBase, origin: str | None
) -> None:
    paths = [r.rule for r in client.application.url_map.iter_rules() if "POST" in (r.methods or ())]
    form, headers = {"term": "deck oven", "verdict": "reject"}, {"Origin": origin} if origin else {}
    assert {client.post(path, data=form, headers=headers).status_code for path in paths} == {403}
    assert not kb.verdicts()


def test_the_policy_allows_nothing_inline_or_remote(client: FlaskClient) -> None:
    policy = client.get("/").headers["Content-Security-Policy"]
    assert {word for rule in policy.split(";") for word in rule.split()[1:]} == {"'none'", "'self'"}
    assert "frame-ancestors 'none'" in policy


@pytest.mark.parametrize("stage", ["added", "paused", "run"])
def test_every_link_works_and_no_get_changes_the_file(
    empty: Bench, client: FlaskClient, stage: str
) -> None:
    with KnowledgeBase(empty.kb.path) as kb:
        kb.add_contents(corpora.sample())
        kb.version()
        if stage != "added":
            kb.run() if stage == "run" else kb.cycle()
    before = empty.kb.path.read_bytes()
    waiting, seen = ["/", "/download?format=xlsx"], set()
    while waiting:
        address = waiting.pop()
        # One address of each shape stands for the rest.
        shape = re.sub(r"\b(?!kind|part)(\w+)=[^&]*", r"\1", address)
        if shape not in seen:
            seen.add(shape)
            with client.get(address, follow_redirects=True) as response:
                assert response.status_code == 200, address
                text = response.get_data(True) if response.mimetype == "text/html" else ""
            assert not re.search(r"<script(?![^>]* src=)|<style|<[^>]* (style|on\w+)=", text)
            links = re.findall(r'(?:href|src|srcset|data-load)="([^"#]+)', text)
            waiting += map(html.unescape, links)
    assert {"/review", "/document?name", "/lexicon/facts?measure", "/diff"} <= seen
    assert empty.kb.path.read_bytes() == before


def test_looking_does_not_create_the_file(empty: Bench, client: FlaskClient) -> None:
    for path in ("/", "/review", "/terms", "/versions", "/download?format=csv", "/progress"):
        assert "Start with your documents" in client.get(path, follow_redirects=True).text
    assert not list(empty.kb.path.parent.iterdir())


@pytest.mark.parametrize("text", AWKWARD)
def test_any_term_has_a_page_and_stays_text(bench: Bench, get: Get, post: Post, text: str) -> None:
    assert text in post("/terms", term=text, force="on")
    [link] = get("/terms", status="accepted").xpath("//tbody//a")
    assert link.text_content() == text
    assert get(link.get("href")).findtext(".//h1") == text
    assert get("/verdicts").xpath("//tbody//a/text()") == [text]


def test_markup_in_documents_and_their_names_stays_text(
    empty: Bench, get: Get, client: FlaskClient
) -> None:
    name, line = "<i>a&b:1.txt", "Never put <script>alert(1)</script> near the deck oven."
    empty.kb.add_contents({name: line, **corpora.sample()})
    empty.kb.run(cycles=1)
    page = get("/document", name=name, at="root")
    assert page.findtext(".//h1") == name
    assert page.xpath("string(//ol[@class='passage']//p)").strip() == line
    term = get("/term", text="deck oven")
    assert "</script> near the" in term.text_content()
    assert not term.xpath("//main//script | //main//i")


@pytest.mark.parametrize(
    ("address", "code", "message"),
    [
        ("/term?text=dekc+oven", 200, "Did you mean 'deck oven'"),
        ("/term", 200, "does not occur"),
        ("/class?id=nothing.1", 200, "There is no class"),
        ("/document?name=../../x", 200, "has no document"),
        ("/document?name=ovens.txt&at=v99", 200, "There is no version v99"),
        ("/document?name=ovens.txt&line=9999", 200, "There is no prose"),
        ("/terms?page=-1", 400, "Give a whole number"),
        ("/terms?order=luck", 400, "Choose from"),
        ("/review?kind=luck", 400, "Choose from"),
        ("/match?word=oven&a=0&b=99", 400, "There is no pair"),
        ("/download?format=exe", 400, "There is no format"),
        ("/plot/light/luck.svg", 400, "There is no plot"),
        ("/nowhere", 404, "There is no such page"),
        ("/rollback", 405, "Method Not Allowed"),
    ],
)
def test_a_bad_address_gets_a_sentence(
    bench: Bench, client: FlaskClient, address: str, code: int, message: str
) -> None:
    answer = client.get(address, follow_redirects=True)
    assert answer.status_code == code
    assert message in html.unescape(answer.text)


def test_a_file_of_another_kind_is_explained(empty: Bench, get: Get) -> None:
    empty.kb.path.write_text("A shopping list, and no database. " * 10)
    assert "is not an Epsilon knowledge base" in get("/", 400).text_content()


def test_a_busy_port_names_the_remedy(tmp_path: Path) -> None:
    with (
        socket.create_server(("127.0.0.1", 0)) as taken,
        pytest.raises(EpsilonError, match=r"is in use.*--port"),
    ):
        serve(tmp_path / "new.db", taken.getsockname()[1], False, print)


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGINT")
def test_the_command_serves_quietly_and_stops_on_ctrl_c(tmp_path: Path) -> None:
    with subprocess.Popen(
        [sys.executable, "-m", "epsilon", "serve", "--port", "0", "--no-browser"],
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        # A shell's background jobs inherit an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            assert process.stdout
            [address] = re.findall(r"http://127\.0\.0\.1:\d+/\S+", process.stdout.readline())
            with build_opener(ProxyHandler({}), HTTPCookieProcessor()).open(address) as response:
                assert b"Start with your documents" in response.read()
            process.send_signal(signal.SIGINT)
            assert (process.wait(30), process.stdout.read()) == (0, "")
        finally:
            process.kill()
