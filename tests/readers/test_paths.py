import gzip
import io
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import pytest

from epsilon.errors import EpsilonError
from epsilon.readers import ReadOptions, limits, pdf_lines, read_paths, reading

from .looking import read
from .writers import WRITERS

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs links and pipes")


def fill(folder: Path, *names: str) -> None:
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("The pump runs.")


def names(folder: Path, **options: Any) -> list[str]:
    documents = read_paths([folder], ReadOptions(**options)).documents
    return [Path(document.path).relative_to(folder).as_posix() for document in documents]


def test_a_folder_gives_its_documents_in_order(tmp_path: Path) -> None:
    fill(tmp_path, "b/z.MD", "a.txt", "README", "1. Scope", "logo.png", "main.py", "Makefile")
    fill(tmp_path, ".git/x.txt", "node_modules/x.md", "epsilon.db", "~$lock.docx")
    (tmp_path / "program").write_bytes(b"\x7fELF\0\0\0")
    (tmp_path / "script").write_text("#!/bin/sh\necho hello")
    assert names(tmp_path) == ["1. Scope", "README", "a.txt", "b/z.MD"]
    result = read_paths([tmp_path], ReadOptions())
    assert result.skipped == []


def test_patterns_choose_among_a_folders_files(tmp_path: Path) -> None:
    fill(tmp_path, "a.md", "docs/b.md", "docs/c.txt", "docs/old/d.md", "docs/e.log", "docs/f.py")
    assert names(tmp_path, include=("**/*.md",), exclude=("old/",)) == ["a.md", "docs/b.md"]
    assert names(tmp_path, include=("docs/*",), exclude=("*.md",)) == ["docs/c.txt"]
    assert names(tmp_path, include=("*.log",)) == ["docs/e.log"]


def test_a_given_format_overrides_the_endings(tmp_path: Path) -> None:
    fill(tmp_path, "a.json", "b.pdf", "c.png")
    assert names(tmp_path, format="text") == ["a.json", "b.pdf"]
    with pytest.raises(EpsilonError, match="Choose from text, asciidoc"):
        names(tmp_path, format="word")


def test_a_bad_file_is_skipped_in_a_folder_but_an_error_when_named(tmp_path: Path) -> None:
    fill(tmp_path, "good.txt", "bad.pdf", "old.doc")
    result = read_paths([tmp_path], ReadOptions())
    assert len(result.documents) == 1
    assert [Path(entry.path).name for entry in result.skipped] == ["bad.pdf", "old.doc"]
    assert "Save it as DOCX" in result.skipped[1].cause
    with pytest.raises(EpsilonError, match=r"bad\.pdf.*not a PDF"):
        read_paths([tmp_path, tmp_path / "bad.pdf"], ReadOptions())


def test_a_missing_path_and_an_empty_folder_are_errors(tmp_path: Path) -> None:
    with pytest.raises(EpsilonError, match=r"no file or folder called .*absent"):
        names(tmp_path / "absent")
    with pytest.raises(EpsilonError, match="nothing to read"):
        names(tmp_path)


@posix_only
def test_links_and_pipes_neither_repeat_files_nor_hang(tmp_path: Path) -> None:
    fill(tmp_path, "docs/a.txt", "beside.txt")
    docs = tmp_path / "docs"
    for name, target in {"same.txt": "a.txt", "loop": ".", "up": "..", "x.txt": "x.txt"}.items():
        (docs / name).symlink_to(target)
    os.mkfifo(docs / "pipe.txt")
    result = read_paths([docs, docs / "same.txt", docs / "loop"], ReadOptions())
    assert [document.path for document in result.documents] == [(docs / "a.txt").as_posix()]
    assert [Path(entry.path).name for entry in result.skipped] == ["x.txt"]
    with pytest.raises(EpsilonError, match="pipe or a device"):
        names(docs / "pipe.txt")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_a_name_that_is_not_utf8_can_be_stored(tmp_path: Path) -> None:
    fill(tmp_path, os.fsdecode(b"caf\xe9.txt"))
    assert names(tmp_path) == ["caf\\xe9.txt"]


def test_a_dash_is_standard_input(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"The *pump*.")))
    (document,) = read_paths(["-"], ReadOptions(format="markdown")).documents
    assert (document.path, document.text) == ("<stdin>", "The pump.")


def test_workers_change_nothing(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    fill(tmp_path, "bad.pdf")
    for name, write in WRITERS.items():
        (tmp_path / name).write_bytes(write(["The pump runs."]))
    alone = read_paths([tmp_path], ReadOptions())
    monkeypatch.setattr(reading, "PARALLEL_WORK", 0)
    monkeypatch.setattr("epsilon.workers.cores", lambda: 2)
    steps: list[tuple[str, int, int]] = []
    assert read_paths([tmp_path], ReadOptions(), lambda *step: steps.append(step)) == alone
    assert steps[-1] == ("Reading", len(WRITERS) + 1, len(WRITERS) + 1)


def test_a_file_over_the_size_limit_is_refused_unread(tmp_path: Path) -> None:
    with (tmp_path / "huge.txt").open("wb") as file:
        file.truncate(limits.MAX_FILE_BYTES + 1)
    with pytest.raises(EpsilonError, match="more than the limit of 512 MB"):
        names(tmp_path / "huge.txt")


def test_a_file_that_unpacks_past_the_limit_is_refused(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", limits.MEGABYTE)
    long = "pump " * limits.MEGABYTE
    for name, data in {
        "a.gz": gzip.compress(long.encode()),
        "a.docx": WRITERS["word.docx"]([long]),
    }.items():
        with pytest.raises(EpsilonError, match="unpacks to more than the limit"):
            read(name, data)


@pytest.mark.parametrize(
    ("name", "opener", "closer"),
    [
        ("a.md", "> ", ""),
        ("a.tmx", "<tmx>", "</tmx>"),
        ("a.jsonl", '{"a":', "}"),
    ],
)
@pytest.mark.parametrize("depth", [300, 20_000])
def test_deep_nesting_is_refused(name: str, opener: str, closer: str, depth: int) -> None:
    with pytest.raises(EpsilonError, match="nested more than 200"):
        read(name, opener * depth + '"pump"' + closer * depth)


def test_a_50_megabyte_line_is_read() -> None:
    assert len(read("a.txt", b"the pumps " * 5_000_000).text) == 50_000_000


def test_html_of_any_depth_is_read_as_a_browser_reads_it() -> None:
    assert read("a.html", "<div>" * 20_000 + "pump").text == "pump"


def test_workers_start_beside_a_thread_that_holds_a_lock(tmp_path, monkeypatch) -> None:
    for name in ("a.pdf", "b.pdf"):
        (tmp_path / name).write_bytes(WRITERS["print.pdf"]([f"The pump {name} runs."]))
    monkeypatch.setattr(reading, "PARALLEL_WORK", 0)
    monkeypatch.setattr("epsilon.workers.cores", lambda: 2)
    with ThreadPoolExecutor(1) as thread, pdf_lines._PDFIUM:
        assert thread.submit(names, tmp_path).result(60) == ["a.pdf", "b.pdf"]


def test_spawned_workers_do_not_run_the_callers_script_again(tmp_path: Path) -> None:
    (tmp_path / "script.py").write_text(
        "import sys; from epsilon import workers\n"
        "print('started'); workers.cores = lambda: 2\n"
        "workers.threading.active_count = lambda: 2\n"
        "print(list(workers.in_processes(abs, [-1, -2])))"
    )
    done = subprocess.run([sys.executable, tmp_path / "script.py"], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("started\n[1, 2]\n", "")
