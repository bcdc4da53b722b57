import re
import runpy
import shlex
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"


def blocks(page, language):
    found = re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)
    assert found
    return found


@pytest.mark.parametrize("page", ["commands.md", "api.md"])
def test_the_references_match_the_code(page):
    write = runpy.run_path(str(DOCS / "generate.py"))["PAGES"][page]
    assert (DOCS / page).read_text(encoding="utf-8") == write(), "run `make docs`"


def test_the_tutorial_ends_with_a_reviewed_glossary(cli):
    shutil.copytree("bakery", "corpora/sample")
    for line in "".join(blocks(DOCS / "tutorial.md", "sh")).splitlines():
        cli(*shlex.split(line)[1:])
    glossary = Path("glossary.html").read_text(encoding="utf-8")
    assert glossary.count("<dt ") == 5
    assert "first minutes of baking" in glossary
    assert "accepted" not in glossary.partition("</style>")[2]


def test_the_api_example_runs(folder, capsys):
    exec(blocks(DOCS / "api.md", "python")[0])
    assert "deck oven" in capsys.readouterr().out


def test_the_analysis_page_shows_what_its_examples_print(bakery, cli, capsys):
    for example in "".join(blocks(DOCS / "analysis.md", "console")).split("$ ")[1:]:
        command, _, printed = example.partition("\n")
        options = ["--no-knowledge"] * (" parse " in command)
        assert cli(*shlex.split(command)[1:], *options).stdout.startswith(printed)
    exec(blocks(DOCS / "analysis.md", "python")[0])
    assert (
        "lift {'agent': 'Maria Lopez', 'patient': '3 buckets of sand'}" in capsys.readouterr().out
    )


def test_the_schema_page_names_every_table_view_and_column(bakery):
    page = (DOCS / "schema.md").read_text(encoding="utf-8")
    with closing(sqlite3.connect(bakery.path)) as connection:
        query = """
            SELECT t.name, c.name FROM sqlite_master AS t, pragma_table_info(t.name) AS c
            WHERE t.name NOT IN ('alembic_version', 'sqlite_sequence')
        """
        names = {name for row in connection.execute(query) for name in row}
    internal = {"key", "columns", "shard"}
    assert {name for name in names if f"`{name}`" not in page} == internal


def test_the_sample_sql_finds_rows(bakery):
    bakery.accept("peel")
    with closing(sqlite3.connect(bakery.path)) as connection:
        for query in blocks(DOCS / "schema.md", "sql"):
            assert connection.execute(query).fetchall()


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *DOCS.glob("*.md")], ids=lambda page: page.name
)
def test_links_between_pages_lead_somewhere(page):
    prose = re.sub(r"`[^`]*`", "", page.read_text(encoding="utf-8"))
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
