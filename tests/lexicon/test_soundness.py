import math
import subprocess
import sys
from collections.abc import Callable

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from epsilon.knowledge.state import State
from epsilon.language import get_language
from epsilon.lexicon import MEASURES, acquire, describe, unavailable
from epsilon.lexicon.facts import confidence_above, examples_of

Read = Callable[..., State]


def test_each_language_says_which_measures_it_lacks() -> None:
    assert unavailable(get_language("en")) == unavailable(get_language("es")) == {}
    assert set(unavailable(get_language("ja"))) == {"complement", "countability", "partitive"}
    german = unavailable(get_language("de"))
    assert set(MEASURES) - set(german) == {
        "domain",
        "category",
        "multiword",
        "phrase",
        "preposition",
    }
    assert all("'de'" in reason for reason in german.values())


def check(state: State) -> None:
    facts = acquire(state)
    assert facts == acquire(state)
    assert len({(f.word, f.part_of_speech, f.measure, f.value) for f in facts}) == len(facts)
    places = [list(MEASURES).index(fact.measure) for fact in facts]
    assert places == sorted(places)
    text = state.corpus.text(0, len(state.corpus))
    for fact in facts:
        assert fact.word in text
        assert describe(fact)
        assert 0 <= fact.count <= fact.trials
        assert 0 <= fact.confidence < 1
        assert all(math.isfinite(n) for n in (fact.score, *fact.figures.values()) if n is not None)
        assert 1 <= len(fact.examples) <= 3
        for start, length in fact.examples:
            assert start + length <= state.corpus.sentence_of(start)[1]


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("code", ["en", "es"])
@pytest.mark.parametrize(
    "text", ["file", ".", "1 2 3", "of", "run", "disk disk disk " * 30, "Go. " * 9]
)
def test_tiny_and_degenerate_corpora_give_sound_facts(read: Read, text: str, code: str) -> None:
    check(read(text, code))


WORDS = [
    "the",
    "a",
    "of",
    "on",
    "by",
    "to",
    "that",
    "is",
    "we",
    "two",
    "up",
    ".",
    "(/-LRB-",
    "large",
    "disk",
    "space",
    "Disk/NNP",
    "disks/NNS",
    "read/VB",
    "reads/VBZ",
    "read/VBN",
    "reading/VBG",
    "read/NOUN",
    "read/VERB",
    "on/ADP",
    "often/RB",
    "-x",
]


@pytest.mark.filterwarnings("error::RuntimeWarning")
@settings(deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(st.lists(st.sampled_from(WORDS), min_size=1, max_size=12), min_size=1, max_size=60),
    st.sampled_from(["en", "fr"]),
)
def test_any_sequence_of_words_gives_sound_facts(
    read: Read, text: list[list[str]], code: str
) -> None:
    check(read(map(" ".join, text), code))


@given(st.lists(st.integers(0, 4), max_size=200))
def test_examples_are_up_to_three_of_each_owners_spans(owners: list[int]) -> None:
    wanted = np.array([3, 0])
    starts = np.arange(len(owners))
    for owner, spans in zip(
        wanted, examples_of(wanted, np.array(owners, int), starts), strict=True
    ):
        assert len(set(spans)) == min(owners.count(owner), 3)
        assert all(owners[start] == owner for start, _ in spans)


def test_a_share_on_the_line_is_an_even_bet_at_best() -> None:
    assert 0.49 < confidence_above(np.array(500), np.array(1000), 0.5) < 0.5


def test_importing_the_lexicon_loads_nothing_heavy() -> None:
    code = "import sys, epsilon.lexicon; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    assert not {"scipy", "nltk", "sqlalchemy", "simplemma"} & set(loaded.stdout.split())
