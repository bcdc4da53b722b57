import pytest

from epsilon import EpsilonError
from epsilon.cycle import roots
from tests.helpers import chain


@pytest.fixture
def tagged(monkeypatch):
    """The names of the documents that get tagged."""
    names, annotate = [], roots.annotate

    def watching(annotator, documents, *rest):
        names.extend(document.path for document in documents)
        return annotate(annotator, documents, *rest)

    monkeypatch.setattr(roots, "annotate", watching)
    return names


def test_adding_the_same_file_twice_adds_it_once(empty, folder):
    empty.add("bakery")
    again = empty.add(["bakery", folder / "bakery/dough.txt"])
    assert (again.new, len(again.unchanged), len(empty.log())) == ((), 3, 1)


def test_a_copy_under_another_name_is_counted_once(empty, folder):
    (folder / "bakery/zcopy.txt").write_bytes((folder / "bakery/dough.txt").read_bytes())
    assert empty.add("bakery").copies == 1
    assert empty.kwic("rye flour").total == 4


def test_a_changed_document_outdates_the_head_and_only_it_is_tagged_again(bakery, folder, tagged):
    bakery.reject("rack oven")
    bakery.add("bakery")
    (folder / "bakery/dough.txt").write_text("Clean the rack-ovens and the dough divider.")
    assert bakery.add("bakery").changed == ("bakery/dough.txt",)
    assert bakery.status().outdated.cause == "the documents changed"
    outcome = bakery.run()
    assert tagged == ["bakery/dough.txt"]
    assert outcome.replayed.version.name == "v0"
    assert bakery.status().outdated is None
    found = {term.text for term in bakery.terms(all=True)}
    assert "dough divider" in found
    assert found.isdisjoint({"rye flour", "rack oven", "rack-ovens"})
    assert bakery.kwic("rye flour", version="v9").total == 4, "the old branch is whole"


def test_removing_a_document_tags_nothing(bakery, tagged):
    assert bakery.remove("dough.txt") == ["bakery/dough.txt"]
    bakery.run()
    assert (tagged, bakery.version().figures.documents) == ([], 2)
    with pytest.raises(EpsilonError, match="leave no documents"):
        bakery.remove("bakery")
    with pytest.raises(EpsilonError, match="No documents are called"):
        bakery.remove("dough.txt")


@pytest.mark.parametrize(
    ("change", "earliest"),
    [({"threshold": 0.9}, "v1"), ({"class_threshold": 0.5}, "v2"), ({"cycles": 5}, None)],
)
def test_a_setting_outdates_only_the_versions_that_read_it(bakery, change, earliest):
    bakery.configure(**change)
    outdated = bakery.status().outdated
    assert (outdated and outdated.version.name) == earliest


def test_a_verdict_outdates_only_the_versions_that_it_bears_on(bakery):
    bakery.accept("deck oven", bakery.classes()[0])
    bakery.reject("first rise")
    bakery.edit("peel", definition="A baker's shovel.")
    assert bakery.status().outdated is None
    late = next(
        c
        for outer in bakery.classes()
        for c in outer.walk()
        if c.cycle == 2 and c.status == "automatic"
    )
    bakery.reject(late)
    assert bakery.run().replayed.version.name == "v5"
    assert [version.id for version in chain(bakery)] == [0, 1, 2, 3, 4, 10, 11, 12, 13, 14]


def test_a_reference_changes_what_counts_as_specific(empty, folder):
    empty.run("bakery", method="paper", cycles=1)
    assert "candied peel" in [term.text for term in empty.terms()]
    (folder / "sweets.csv").write_text("word;count\nthe;900\ncandied;100\n")
    empty.use_reference("sweets.csv")
    assert empty.run(cycles=1).replayed.cause == "the reference changed"
    assert "candied peel" not in [term.text for term in empty.terms()]


@pytest.mark.parametrize("source", ["bakery/ovens.txt", "ovens.db"])
def test_a_corpus_or_knowledge_base_can_be_the_reference(bakery, source):
    with type(bakery)("ovens.db") as other:
        other.add("bakery/ovens.txt")
    assert "oven" in [fact.word for fact in bakery.lexicon(measure="domain")]
    bakery.use_reference(source)
    bakery.run()
    words = [fact.word for fact in bakery.lexicon(measure="domain")]
    assert "flour" in words
    assert "oven" not in words


def test_retagging_starts_a_branch_and_keeps_verdicts(bakery):
    bakery.reject("deck oven")
    bakery.pin_tag("spelt", "FW")
    assert bakery.run().replayed.cause == "the tagger changed"
    assert ("spelt", "FW") in [pair for s in bakery.tagged_sentences("root") for pair in s]
    assert [term.text for term in bakery.terms(status="rejected")] == ["deck oven"]
    bakery.reset_tagger()
    bakery.run()
    assert bakery.version("root").name == "v0"


def test_a_renamed_folder_is_followed_even_with_a_changed_file(empty, folder):
    empty.add("bakery")
    (folder / "bakery").rename("manual")
    with (folder / "manual/ovens.txt").open("a") as file:
        file.write("\nWe have a new deck oven.")
    assert len(empty.add("manual").moved) == 3
    assert (len(empty.documents()), empty.kwic("deck oven").total) == (3, 8)


def test_each_text_from_standard_input_is_its_own_document(cli, empty):
    for text in ("One deck oven.", "Two deck ovens.", "One deck oven."):
        cli("add", "-", input=text)
    assert empty.kwic("deck oven").total == 2


def test_the_language_cannot_be_changed_to_one_that_the_documents_are_not_in(bakery):
    with pytest.raises(EpsilonError, match="English"):
        bakery.run(language="es")
    assert bakery.settings.language == "en"
