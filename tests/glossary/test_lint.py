"""Texts are held to the termbase, by Epsilon and by Vale."""

import json
import shutil
import subprocess
import zipfile

import pytest

PAGE = """# Proofing Baskets

Check the RH. Fill the **proofing
baskets**, then the *banneton* and the banneton's [lid](proofing-basket.md).
Deck ovens and the deck-oven, both hot. The deck-oven door is `proofing basket`.
Use Steamjet, and the relative humidity (RH) again. The tradeoff is a trade-off.
"""


@pytest.fixture
def strict(manual, folder):
    manual.deprecate("proofing basket", use="banneton", force=True)
    manual.accept("deck oven", "trade-off", "relative humidity", "SteamJet", force=True)
    (folder / "page.md").write_text(PAGE)
    return manual


def test_each_finding_has_its_place_and_its_replacement(strict, cli):
    found = json.loads(cli("lint", "page.md", "-f", "json", status=1).stdout)
    assert [(f["line"], f["column"], f["kind"], f["text"], f["replacement"]) for f in found] == [
        (1, 3, "deprecated", "Proofing Baskets", "Bannetons"),
        (3, 11, "abbreviation", "RH", "relative humidity (RH)"),
        (3, 26, "deprecated", "proofing baskets", "bannetons"),
        (5, 20, "spelling", "deck-oven", "deck oven"),
        (6, 5, "spelling", "Steamjet", "SteamJet"),
        (6, 57, "spelling", "tradeoff", "trade-off"),
    ]


def test_a_clean_page_an_empty_one_and_the_glossary_itself_pass(strict, folder, cli):
    (folder / "clean.md").write_text("The relative humidity (RH) is low. Deck ovens need more RH.")
    (folder / "empty.md").write_text("")
    strict.export("glossary.md")
    assert "0 findings in 1 file" in cli("lint", "clean.md", "empty.md", "glossary.md").stderr


def test_a_preferred_form_is_enforced_and_a_longer_term_hides_a_shorter(manual):
    manual.accept("couche", "rye flour")
    manual.edit("couche", preferred="baker's linen")
    manual.deprecate("flour", use="meal", force=True)
    found = manual.lint_contents(
        {"a.txt": "Put rye flour on the couche, not flour on the baker’s linen."}
    )
    assert [(f.text, f.replacement) for f in found] == [
        ("couche", "baker's linen"),
        ("flour", "meal"),
    ]


def test_without_verdicts_the_corpus_is_held_to_its_own_majority(manual, cli):
    assert cli("lint", "bakery/shaping.md", status=1).stdout == (
        'bakery/shaping.md:18:6: The corpus has "trade-off" 3, "tradeoff" 1. Write "trade-off".'
        " [inconsistent]\n"
    )
    manual.accept("couche")
    cli("lint", "bakery/shaping.md")
    cli("lint", "bakery/shaping.md", "--consistency", status=1)


def test_a_name_cannot_break_out_of_a_github_annotation(strict, folder, cli):
    (folder / "a,b%.md").write_text("The tradeoff.")
    assert cli("lint", "a,b%.md", "-f", "github", status=1).stdout == (
        "::error file=a%2Cb%25.md,line=1,col=5,title=Epsilon spelling"
        '::Write "trade-off", not "tradeoff".\n'
    )


@pytest.mark.skipif(not shutil.which("vale"), reason="Vale is not installed")
def test_vale_finds_the_same_with_the_exported_style(strict, folder):
    strict.export("Epsilon.zip")
    zipfile.ZipFile(folder / "Epsilon.zip").extractall(folder / "styles")
    (folder / ".vale.ini").write_text("StylesPath = styles\n[*.md]\nBasedOnStyles = Epsilon\n")
    (folder / "a.md").write_text("Check the RH of proofing baskets. The Steamjet is a tradeoff.\n")
    (folder / "b.md").write_text("The relative humidity (RH) of a banneton, at low RH.\n")
    done = subprocess.run(
        ["vale", "--output=JSON", "a.md", "b.md"], capture_output=True, check=False
    )
    [(name, alerts)] = json.loads(done.stdout).items()
    assert (name, [alert["Message"] for alert in alerts]) == (
        "a.md",
        [
            "'RH' has not been spelt out.",
            "Write 'bannetons': 'proofing baskets' is deprecated.",
            "Write 'SteamJet', not 'Steamjet'.",
            "Write 'trade-off', not 'tradeoff'.",
        ],
    )
