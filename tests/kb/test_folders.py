"""The corpus stays true to the folders that it came from."""

import json
import os
import shutil

import pytest

from epsilon import EpsilonError, KnowledgeBase
from epsilon.formats import EXPORTS
from epsilon.readers import reading

SAMPLE = ["bakery/dough.txt", "bakery/fillings.txt", "bakery/ovens.txt"]


def write(folder, name, text="Heat the stone floor."):
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(f"{text} It is in {name}.", encoding="utf-8")


def test_a_folder_keeps_its_options_until_they_are_cleared(empty, folder, cli):
    write(folder, "bakery/sub/private/pay.txt")
    write(folder, "bakery/sub/a.txt")
    (folder / "bakery/a.csv").write_text("text,abstract\nThe salary.,The peel is long.\n")
    cli("run", "bakery", "--exclude", "private", "--field", "abstract", "--cycles", 0)
    for again in (["run", "bakery"], ["run"], ["add", "bakery/sub"], ["add", "."]):
        cli(*again)
        assert not [path for path in empty.documents() if "private" in path]
        assert [s.written("original") for s in empty.show("root", place="a.csv")] == [
            "The peel is long."
        ]
    assert "abstract" in cli("documents", "--folders").stdout
    assert empty.add("bakery/sub", exclude="").new == ("bakery/sub/private/pay.txt",)
    assert empty.add("bakery", exclude="sub").deleted[0] == "bakery/sub/a.txt"


def test_what_was_removed_stays_out_until_it_is_named(empty, folder):
    write(folder, "bakery/old/a.txt")
    empty.add("bakery")
    empty.remove(["bakery/old", "ovens.txt"])
    write(folder, "bakery/old/b.txt")
    write(folder, "bakery/ovens.txt")
    assert not empty.status().folders.in_words()
    empty.run("bakery", cycles=0)
    assert empty.documents() == SAMPLE[:2]
    assert empty.left_out()[0] == ("bakery/old", "You removed it.")
    assert empty.add("bakery/ovens.txt").new == ("bakery/ovens.txt",)


def test_run_and_status_notice_new_changed_and_deleted_files(empty, folder, cli):
    empty.run("bakery", cycles=1)
    write(folder, "bakery/new.txt")
    write(folder, "bakery/dough.txt")
    (folder / "bakery/ovens.txt").unlink()
    os.utime(folder / "bakery/fillings.txt", (1, 1))
    found = json.loads(cli("status", "-f", "json").stdout)[0]["folders"]
    assert found == {
        "new": ["bakery/new.txt"],
        "changed": SAMPLE[:1],
        "deleted": SAMPLE[2:],
        "missing": [],
    }
    assert "Deleted: bakery/ovens.txt" in cli("status").stdout
    cli("run", "--no-refresh", "--cycles", 1)
    assert empty.documents() == SAMPLE
    assert "No longer in the corpus: bakery/ovens.txt" in cli("run").stderr
    assert not empty.status().folders.in_words()
    assert empty.version().figures.documents == 3
    assert empty.show("v3", place="ovens.txt")


def test_renumbered_chapters_are_counted_once(empty, folder):
    empty.run("bakery", cycles=0)
    before = empty.kwic("oven").total
    for number, name in enumerate(SAMPLE):
        (folder / f"bakery/{number}.txt").write_text((folder / name).read_text() + "\nThe end.")
        (folder / name).unlink()
    assert empty.run(cycles=0).added.deleted == tuple(SAMPLE)
    assert empty.kwic("oven").total == before


@pytest.mark.parametrize("how", ["deleted", "emptied"])
def test_a_missing_folder_deletes_nothing(empty, folder, how):
    empty.add("bakery")
    shutil.rmtree(folder / "bakery")
    if how == "emptied":
        (folder / "bakery").mkdir()
    outcome = empty.run(cycles=1)
    assert (outcome.added.missing, empty.documents()) == (("bakery",), SAMPLE)
    assert outcome.head.figures.terms


def test_a_mailed_knowledge_base_takes_in_nothing_from_where_it_lands(empty, folder):
    empty.add(".")
    write(folder.parent, f"{folder.name}-downloads/tax.txt")
    with KnowledgeBase(shutil.copy(empty.path, f"{folder}-downloads")) as mailed:
        assert mailed.run(cycles=1).added.missing == (".",)
        assert mailed.documents() == SAMPLE


def test_a_project_moves_with_its_folders(empty, folder):
    empty.add("bakery")
    with KnowledgeBase(shutil.copytree(folder, f"{folder}-moved") + "/epsilon.db") as moved:
        write(moved.path.parent, "bakery/new.txt")
        assert moved.refresh().new == ("bakery/new.txt",)


def test_a_renamed_folder_is_followed(empty, folder):
    empty.add("bakery")
    (folder / "bakery").rename(folder / "shop")
    write(folder, "shop/dough.txt")
    assert empty.add("shop").moved == tuple(SAMPLE)
    assert [source.path for source in empty.sources()] == ["shop"]


def test_a_file_that_cannot_be_opened_keeps_its_text(empty, folder, monkeypatch):
    empty.add("bakery")
    write(folder, "bakery/dough.txt")

    def refuse(*arguments, **options):
        raise PermissionError(13, "Permission denied")

    with monkeypatch.context() as patch:
        patch.setattr(reading, "open", refuse, raising=False)
        assert "Permission denied" in empty.refresh().skipped[0].cause
    assert empty.documents() == SAMPLE
    assert empty.refresh().changed == ("bakery/dough.txt",)


def test_epsilons_own_output_is_not_read_back(empty, folder, cli):
    empty.run("bakery", cycles=1)
    for name, format in EXPORTS.items():
        empty.export(folder / f"bakery/out-{name}{format.endings[0]}", name)
    for name in ("marked.html", "marked.jsonl"):
        empty.export_annotations("bakery/ovens.txt", folder / "bakery" / name)
    empty.export_queue(folder / "bakery/queue.csv")
    empty.doubtful_sentences(path=folder / "bakery/unsure.conllu")
    for listing in ("terms", "classes", "lexicon", "concepts"):
        (folder / f"bakery/{listing}.csv").write_text(cli(listing, "-f", "csv").stdout)
    assert empty.status().folders.new == ()
    added = empty.refresh()
    assert (added.new, empty.documents()) == ((), SAMPLE)
    assert [file.path for file in added.skipped] == ["bakery/out-xlsx.xlsx"]


def test_an_add_is_whole_or_nothing(folder):
    def stop_at(step):
        def progress(activity, done, total):
            if activity == step and done:
                raise KeyboardInterrupt

        return progress

    with KnowledgeBase(progress=stop_at("Reading")) as kb, pytest.raises(KeyboardInterrupt):
        kb.run("bakery")
    assert not kb.exists()
    with KnowledgeBase(progress=stop_at("Tagging")) as kb, pytest.raises(KeyboardInterrupt):
        kb.run("bakery")
    with KnowledgeBase() as kb:
        assert kb.status().head.figures.documents == len(kb.documents()) == 3


def test_a_batch_neither_reads_nor_tags_nor_stores_the_corpus_again(empty, folder, monkeypatch):
    empty.add("bakery")
    first, parsed, parse = empty.version(), [], reading._parse
    monkeypatch.setattr(reading, "_parse", lambda *given: parsed.append(given[0]) or parse(*given))
    for number in range(3):
        write(folder, f"bakery/{number}.txt")
        empty.add("bakery")
    assert len(parsed) == 3
    assert [version.figures.documents for version in empty.log()] == [first.figures.documents, 6]


def test_an_upload_is_never_moved_replaced_or_deleted_unasked(empty, folder):
    text = (folder / SAMPLE[0]).read_text()
    empty.add_contents({"mine.txt": text, "bakery/ovens.txt": "My own oven.", "bakery/x.txt": "X."})
    added = empty.add("bakery")
    assert (added.moved, added.deleted, added.copies) == ((), (), 1)
    assert [s.written("original") for s in empty.show(place="ovens (2).txt")] == ["My own oven."]
    assert empty.add_contents({"mine.txt": "Another."}).new == ("mine (2).txt",)
    assert empty.add_contents({"mine.txt": "Another."}).new == ()
    assert empty.add_contents({SAMPLE[1]: "A third."}, replace=True).changed == ()
    [copy] = empty.describe_documents(copies=True)
    assert (copy.path, copy.copy_of, copy.uploaded) == ("mine.txt", SAMPLE[0], True)
    assert empty.add_contents({"mine.txt": "A fourth."}, replace=True).changed == ("mine.txt",)


def test_every_file_that_is_left_out_is_named_with_its_own_cause(empty, folder, cli):
    (folder / "bakery/logo.png").write_bytes(b"\x89PNG")
    (folder / "bakery/bad.pdf").write_text("no")
    (folder / "bakery/code.md").write_text("Run it.\n\n    make all the things\n")
    (folder / "bakery/old.txt").write_bytes("The café.".encode("cp1252"))
    said = cli("add", "bakery").stderr
    assert "logo.png: It is an image." in said and "bad.pdf: It is damaged" in said
    assert "code.md: Most of the words were dropped, chiefly as code." in said
    assert "old.txt: Read as Windows-1252." in said
    assert len(cli("documents", "--left-out").stdout.splitlines()) == 2
    assert cli("documents", "code").stdout.split()[-4:] == ["UTF-8", "2", "4", "code"]
    with pytest.raises(EpsilonError, match=r"(?s)a\.png: It is an image.*b\.txt: It is empty"):
        empty.add_contents({"a.png": b"x", "b.txt": ""})


def test_a_pattern_that_no_shell_expanded_names_its_files(empty):
    assert empty.add("bakery/*s.txt").new == tuple(SAMPLE[1:])


@pytest.mark.parametrize("way", ["excluded", "removed"])
@pytest.mark.parametrize(("place", "named"), [("manual", "manual"), ("site/docs", "site")])
def test_what_is_kept_out_of_a_folder_stays_out_when_it_moves(empty, folder, way, place, named):
    write(folder, "bakery/private/pay.txt")
    empty.add("bakery", exclude="private" if way == "excluded" else None)
    if way == "removed":
        empty.remove(["bakery/private"])
    (folder / "site").mkdir()
    (folder / "bakery").rename(folder / place)
    for path in (folder / place).glob("*.txt"):
        path.write_text(path.read_text() + "One more line.")
    assert list(empty.add(named).moved) == SAMPLE
    assert list(empty.documents()) == [path.replace("bakery", place) for path in SAMPLE]


def test_a_knowledge_base_that_moves_alone_keeps_its_folders_options(empty, folder, cli):
    write(folder, "bakery/private/pay.txt")
    cli("add", "bakery", "--exclude", "private", "--kb", "one.db")
    (folder / "kb").mkdir()
    (folder / "one.db").rename(folder / "kb/one.db")
    cli("add", "bakery", "--kb", "kb/one.db")
    with KnowledgeBase(folder / "kb/one.db") as moved:
        assert [path.rpartition("/")[2] for path in moved.documents()] == [
            path.rpartition("/")[2] for path in SAMPLE
        ]


def test_a_folder_answers_for_those_that_were_named_within_it(empty, folder):
    for name in ("api/a.txt", "api/draft.txt", "private/pay.txt"):
        write(folder, f"bakery/{name}")
    for path in ("bakery", "bakery/api", "bakery/private"):
        empty.add(path)
    assert empty.add("bakery", exclude="draft*").deleted == ("bakery/api/draft.txt",)
    (folder / "bakery/private/pay.txt").unlink()
    assert empty.add("bakery").deleted == ("bakery/private/pay.txt",)


@pytest.mark.parametrize("start", ["bakery", "./bakery", "{}/bakery"])
def test_a_pattern_may_be_the_path_that_a_shell_completes(empty, folder, start):
    write(folder, "bakery/private/pay.txt")
    added = empty.add("bakery", exclude=f"{start.format(folder)}/private/")
    assert (list(added.new), added.warnings) == (SAMPLE, ())
    assert [remark.cause for remark in empty.add("bakery", exclude="drafts").warnings] == [
        "Nothing in it fits “drafts”, to be left out.",
        "“private” is no longer left out.",
    ]


def test_a_glossary_or_table_of_the_users_own_is_a_document(empty, folder):
    (folder / "bakery/own.md").write_text("# Bakery: glossary\n\nA peel is a shovel for the oven.")
    (folder / "bakery/own.csv").write_text("id,text,exported\n1,The peel is a long shovel.,yes\n")
    assert {"bakery/own.md", "bakery/own.csv"} < set(empty.add("bakery").new)
