import shutil
import sqlite3

import pytest
from hypothesis import HealthCheck, settings
from typer.testing import CliRunner

from epsilon import KnowledgeBase, corpora
from epsilon.cli.commands import app

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

USUAL_VARIABLE_LIMIT = 32_766


@pytest.fixture(autouse=True)
def usual_surroundings(monkeypatch):
    """Some builds of SQLite allow more bound variables than users' do."""
    connect = sqlite3.connect

    def limited(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.setlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER, USUAL_VARIABLE_LIMIT)
        return connection

    monkeypatch.setattr(sqlite3, "connect", limited)
    monkeypatch.setenv("COLUMNS", "120")
    monkeypatch.setenv("EPSILON_KB", "")
    monkeypatch.delenv("EPSILON_KB")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The working folder, with the sample corpus in bakery/."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bakery").mkdir()
    for name, text in corpora.sample().items():
        (tmp_path / "bakery" / name).write_text(text, encoding="utf-8")
    return tmp_path


@pytest.fixture
def empty(folder):
    with KnowledgeBase(folder / "epsilon.db") as kb:
        yield kb


@pytest.fixture(scope="session")
def finished_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("finished") / "epsilon.db"
    with KnowledgeBase(path) as kb:
        kb.add_contents({f"bakery/{name}": text for name, text in corpora.sample().items()})
        kb.run()
    return path


@pytest.fixture
def bakery(folder, finished_file):
    """A knowledge base of the sample corpus, after an unattended run."""
    with KnowledgeBase(shutil.copy(finished_file, folder)) as kb:
        yield kb


@pytest.fixture
def cli(folder):
    """Run a command in the working folder, and insist on its exit status."""

    def run(*arguments, status=0, **options):
        result = CliRunner().invoke(
            app, [str(a) for a in arguments], catch_exceptions=False, **options
        )
        assert result.exit_code == status, result.output
        return result

    return run
