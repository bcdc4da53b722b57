import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from nltk.tag.brill import Pos, Word
from nltk.tbl import Rule as NltkRule

from epsilon.errors import EpsilonError
from epsilon.language import adaptation, get_language
from epsilon.language.adaptation import Sentence
from epsilon.language.adapted import Condition, Rule, apply_rules
from epsilon.language.model import Table
from epsilon.text.document import Document

ENGLISH = get_language("en")

# In this domain "quickly" is the name of a machine.
CORRECTED = [
    [("The", "DT"), (noun, "NN"), (verb, "VBZ"), ("quickly", "NN"), (".", ".")]
    for noun in ("pump", "motor", "valve", "operator", "sensor", "driver", "clerk", "robot")
    for verb in ("starts", "stops", "opens", "closes", "moves")
]


def tags(text: str, adapted: bytes | None) -> list[str]:
    tokens = ENGLISH.tag([Document("a", text)], adapted)
    return [tokens.tags[word] for word in tokens.words]


@pytest.mark.parametrize("method", ["train", "learn_rules"])
def test_corrections_carry_over_to_held_back_sentences(method: str) -> None:
    training, held = adaptation.hold_back(CORRECTED)
    assert (len(training), len(held)) == (32, 8)
    before = adaptation.evaluate(ENGLISH, held)
    assert before.confusions[0] == adaptation.Confusion("NN", "RB", 8, ("quickly",))
    adapted = getattr(adaptation, method)(ENGLISH, training)
    assert adaptation.evaluate(ENGLISH, held, adapted).accuracy == 1 > before.accuracy
    assert tags("The engine starts quickly.", adapted)[3] == "NN"
    assert tags("The engine starts quickly.", None)[3] == "RB"
    assert adapted == getattr(adaptation, method)(ENGLISH, training)
    assert adaptation.describe(adapted).tokens == 160


def test_rules_are_readable() -> None:
    rules = adaptation.describe(adaptation.learn_rules(ENGLISH, CORRECTED)).rules
    assert rules[0].startswith("RB -> NN if the ")


def test_pins_outrank_training_until_taken_out() -> None:
    pinned = adaptation.train(ENGLISH, CORRECTED, adaptation.pin(ENGLISH, "quickly", "FW"))
    assert adaptation.describe(pinned).pins == {"quickly": "FW"}
    assert tags("Quickly stops quickly", pinned)[::2] == ["FW", "FW"]
    assert "FW" not in tags("It stops quickly", adaptation.pin(ENGLISH, "quickly", None, pinned))


def test_the_least_sure_sentences_are_distinct_and_readable() -> None:
    easy, hard = "The dog is in the house.", "Frob glorp time flies like blick saw duck."
    documents = [Document("a", f"{easy} {hard} {hard} Zork. 1 + 2 = 3 + 0."), Document("b", hard)]
    found = adaptation.least_sure(ENGLISH, documents, 5)
    assert [sentence[0][0] for sentence in found] == ["Frob", "The"]
    assert adaptation.least_sure(ENGLISH, documents, 1) == found[:1]
    assert adaptation.least_sure(ENGLISH, [], 5) == []
    assert adaptation.least_sure(ENGLISH, [Document("a", "")], 5) == []


@pytest.mark.parametrize("sentence", [[(".", ".")], [("the", "DT")], [("a", "SYM"), ("-", "HYPH")]])
def test_the_least_training_is_harmless(sentence: Sentence) -> None:
    for method in (adaptation.train, adaptation.learn_rules):
        assert tags("The dog barked", method(ENGLISH, [sentence, []])) == ["DT", "NN", "VBD"]


def test_mistakes_are_explained() -> None:
    with pytest.raises(EpsilonError, match=r"'dog' has the unknown tag 'NOUN'.*NNS"):
        adaptation.train(ENGLISH, [[("dog", "NOUN")]])
    with pytest.raises(EpsilonError, match="no tagged sentences"):
        adaptation.evaluate(ENGLISH, [[]])
    with pytest.raises(EpsilonError, match="none to adapt"):
        adaptation.pin(get_language("ja"), "本", "NOUN")
    with pytest.raises(EpsilonError, match="damaged"):
        tags("dog", b"nonsense")
    with pytest.raises(EpsilonError, match="another model"):
        tags("dog", adaptation.pin(get_language("es"), "perro", "NOUN"))


SYMBOLS = st.sampled_from("AB")
CONDITIONS = st.builds(
    Condition,
    st.booleans(),
    st.sets(st.integers(-2, 2), min_size=1, max_size=2).map(lambda found: tuple(sorted(found))),
    SYMBOLS,
)


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(
    st.lists(st.lists(st.tuples(SYMBOLS, SYMBOLS), min_size=1, max_size=5), min_size=1, max_size=3),
    st.lists(CONDITIONS, min_size=1, max_size=2),
)
def test_rules_apply_as_in_nltk(sentences: list[Sentence], conditions: list[Condition]) -> None:
    ids, found = np.array([["AB".index(x) for x in pair] for s in sentences for pair in s]).T
    edges = np.cumsum([0, *map(len, sentences)])
    apply_rules([Rule("A", "B", tuple(conditions))], found, "AB", "AB", ids, edges)
    tests = [((Pos if c.on_tag else Word)(list(c.offsets)), c.value) for c in conditions]
    for sentence in sentences:
        NltkRule("0", "A", "B", tests).apply(sentence)
    assert ["AB"[tag] for tag in found] == [tag for s in sentences for _, tag in s]


KEYS = st.integers(0, 20) | st.integers(2**32 - 20, 2**32 - 1)


@settings(derandomize=True, max_examples=30, deadline=None, database=None)
@given(st.dictionaries(KEYS, st.integers(1, 99)), st.lists(KEYS))
def test_a_table_is_a_dictionary(stored: dict[int, int], wanted: list[int]) -> None:
    keys = sorted(stored)
    table = Table(np.array(keys, np.uint32), np.array([stored[key] for key in keys], int))
    assert table.get(np.array(wanted, np.uint32)).tolist() == [stored.get(k, 0) for k in wanted]
