import csv
import json
from pathlib import Path
from unittest.mock import Mock

import pytest

from epsilon.cli import main
from epsilon.cli.output import width

LISTINGS = [
    ["status"], ["terms"], ["terms", "--details"], ["classes"], ["lexicon"], ["lexicon", "flour"],
    ["classes", "--tree", "--reasons", "1"], ["kwic", "deck", "oven"], ["ciwk"], ["documents"],
    ["match", "brioche", "baguette"], ["log"], ["show", "v2"], ["diff", "v0"], ["queue"],
    ["queue", "class"], ["verdicts"],
]  # fmt: skip


@pytest.mark.parametrize("command", LISTINGS, ids=" ".join)
def test_every_listing_prints_the_same_rows_in_every_format(bakery, cli, command):
    bakery.accept("peel")
    records = json.loads(cli(*command, "--format", "json").stdout)
    assert records
    for format, delimiter in (("csv", ","), ("tsv", "\t")):
        rows = list(
            csv.DictReader(
                cli(*command, "--format", format).stdout.splitlines(), delimiter=delimiter
            )
        )
        assert [list(row) for row in rows] == [list(record) for record in records]
    assert cli(*command).stdout.strip()


@pytest.mark.parametrize(
    "command",
    [
        *LISTINGS,
        ["trace", "x"],
        ["rollback"],
        ["run"],
        ["cycle"],
        ["check"],
        ["export", "a.csv"],
        ["accept", "x"],
        ["prune"],
    ],
    ids=" ".join,
)
def test_a_command_that_needs_a_knowledge_base_never_creates_one(cli, folder, command):
    assert "There is no knowledge base at epsilon.db" in cli(*command, status=1).stderr
    assert [path.name for path in folder.iterdir()] == ["bakery"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["nowhere"], "nowhere"),
        (["void"], "nothing to read in void"),
        (["photo.txt"], "binary"),
        (["bakery", "--method", "magic"], "default or paper"),
        (["bakery", "--cycles", "-1"], "from 0 to 100"),
        (["bakery", "--language", "klingon"], "klingon"),
        (["bakery", "--language", "de"], "in English, not German"),
        (["bakery", "--settings", "bad.toml"], "bad.toml: There is no setting 'treshold'"),
        (["bakery", "--kb", "no/such/folder.db"], "Cannot create"),
    ],
)
def test_bad_input_gets_a_clear_error_and_changes_nothing(cli, folder, arguments, message):
    Path("void").mkdir()
    Path("photo.txt").write_bytes(bytes(range(256)) * 8)
    Path("bad.toml").write_text("treshold = 0.5")
    before = set(folder.iterdir())
    assert message in cli("run", *arguments, status=1).stderr
    assert set(folder.iterdir()) == before


def test_an_unreadable_file_in_a_folder_is_named_and_the_rest_go_in(cli):
    Path("bakery/photo.txt").write_bytes(bytes(range(256)) * 8)
    messages = cli("add", "bakery").stderr
    assert "photo.txt" in messages
    assert "Added 3 documents (1 could not be read)" in messages


def test_json_has_the_documented_fields_and_only_a_table_is_cut(bakery, cli):
    terms = json.loads(cli("terms", "--all", "--format", "json").stdout)
    assert len(terms) == bakery.terms(all=True).total > 40
    assert terms[0].keys() >= {"term", "count", "score", "status"}
    assert json.loads(cli("classes", "--format", "json").stdout)[0].keys() >= {
        "id",
        "label",
        "members",
    }
    table = cli("terms", "--all")
    assert len(table.stdout.splitlines()) == 41
    assert f"40 of {len(terms)} terms" in table.stderr


def test_settings_come_from_a_file_or_options_and_are_kept(cli, empty, monkeypatch):
    Path("settings.toml").write_text('method = "paper"\nwindow = [1, 2]\ncycles = 1\n')
    cli("run", "bakery", "--settings", "settings.toml", "--window", 3, 1)
    assert (empty.settings.method, empty.settings.window, empty.version().cycle) == (
        "paper",
        (3, 1),
        1,
    )
    Path("epsilon.db").rename("moved.db")
    monkeypatch.setenv("EPSILON_KB", "moved.db")
    assert "method = paper" in cli("status").stdout


def test_show_prints_pseudo_words_readably_or_as_the_paper_does(bakery, cli):
    assert "[Oven spring] is the sudden rise" in cli("show", "v1", "ovens.txt:9").stdout
    number = bakery.show("v1", place="ovens.txt:9")[0].pieces[0].number
    assert f"Compound{number}/NN is/VBZ" in cli("show", "v1", "ovens.txt:9", "--paper").stdout


def test_the_log_draws_branches_and_rollback_says_how_to_return(bakery, cli):
    assert "epsilon checkout v9" in cli("rollback").stderr
    cli("run")
    lines = [line.split("  ")[0] for line in cli("log").stdout.splitlines()]
    assert lines[6:] == ["○ v6", "├─○ v7", "│ ○ v8", "│ ○ v9", "○ v10", "○ v11", "@ v12"]
    assert "--yes" in cli("prune", status=1).stderr
    assert "Deleted 3 versions" in cli("prune", "--yes").stderr


def test_in_a_script_a_cycle_says_what_waits(cli):
    cli("add", "bakery")
    assert "proposed terms" in cli("cycle").stderr
    assert "needs a terminal" in cli("review", status=1).stderr
    cli("accept", "deck oven")
    assert "proposed classes" in cli("cycle").stderr
    assert "1 term and 0 classes" in cli("cycle").stderr
    cli("reject", "deck oven")
    assert "out of date from v1" in cli("status").stdout


def test_traces_print_terms_classes_and_lines(bakery, cli):
    assert "├─ deck/NN" in cli("trace", "deck", "oven").stdout
    assert (
        "examples of “ovens”" in cli("trace", bakery.trace_term("deck oven").classes[0].id).stdout
    )
    assert "v1   1 compound     [Oven spring] is" in cli("trace", "ovens.txt:9").stdout
    assert json.loads(cli("trace", "peel", "--json").stdout)["entry"]["senses"] == 2
    assert "no prose at ovens.txt:2" in cli("trace", "ovens.txt:2", status=1).stderr


def test_the_demo_finds_pythons_terms_and_spares_the_users_own_file(bakery, cli):
    assert "your own documents" in cli("demo", status=1).stderr
    done = cli("demo", "--kb", "demo.db")
    assert "keyword argument" in done.stdout
    assert "Try next" in done.stderr


def test_the_tagger_learns_from_corrected_sentences(bakery, cli):
    cli("tagger", "sample", "doubtful.pos", "--limit", 60)
    text = Path("doubtful.pos").read_text()
    Path("doubtful.pos").write_text(text.replace(" the/DT", " the/PDT"))
    cli("tagger", "train", "doubtful.pos", "--rules")
    assert "PDT" in cli("tagger", "show").stdout
    assert "tagger changed" in cli("status").stdout
    shipped, adapted = bakery.evaluate_tagger("doubtful.pos")
    assert adapted.accuracy > shipped.accuracy + 0.05
    assert "not tagged text" in cli("tagger", "train", "bakery/dough.txt", status=1).stderr


def test_spanish_terms_are_head_first(cli, empty):
    Path("es.txt").write_text(
        "El sistema de archivos guarda los datos. Monte los sistemas de archivos antes de leer la"
        " entrada estándar. La orden lee la entrada estándar y escribe en el sistema de archivos.",
        encoding="cp1252",
    )
    cli("run", "es.txt", "--language", "es")
    terms = {term.text: term.count for term in empty.terms(all=True)}
    assert (terms["sistema de archivos"], terms["entrada estándar"]) == (3, 2)
    empty.accept("entrada", "entradas estándar")
    assert empty.trace_term("entrada estándar").entry.broader == "entrada"


def test_japanese_terms_have_no_spaces_and_concordances_line_up(cli, empty):
    Path("ja.txt").write_text(
        "標準入力からデータを読み込む。\n\nこのコマンドは標準入力を使う。\n\n"
        "grep も標準入力を読む。",
        encoding="utf-8",
    )
    cli("run", "ja.txt", "--language", "ja")
    assert {term.text: term.count for term in empty.terms(all=True)}["標準入力"] == 3
    lines = cli("kwic", "標準入力").stdout.splitlines()
    assert len(lines) == 3
    assert len({width(line[: line.index("標準入力")]) for line in lines}) == 1
    assert (
        "There is no countability in Japanese"
        in cli("lexicon", "-m", "countability", status=1).stderr
    )


def test_any_other_language_works_from_universal_tags(cli, empty):
    words = [("Der", "DET"), ("heiße", "ADJ"), ("Ofen", "NOUN"), ("backt", "VERB"), (".", "PUNCT")]
    sentence = "".join(
        f"{n}\t{form}\t_\t{tag}\t_\t_\t_\t_\t_\t_\n" for n, (form, tag) in enumerate(words, 1)
    )
    Path("de.conllu").write_text(f"{sentence}\n" * 2, encoding="utf-8")
    cli("run", "de.conllu", "--language", "de")
    assert "heiße Ofen" in [term.text for term in empty.terms(all=True)]


def test_patterns_reach_the_commands_unexpanded(monkeypatch):
    options = {}
    monkeypatch.setattr("epsilon.cli.commands.app", lambda **given: options.update(given))
    monkeypatch.setattr("epsilon.cli.gc", Mock())
    main()
    assert options["windows_expand_args"] is False
