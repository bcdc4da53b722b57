import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np
import pytest

from epsilon.knowledge.state import State
from epsilon.language import get_language
from epsilon.lexicon import Fact, acquire, describe, unavailable
from epsilon.text.category import PART_NAMES
from epsilon.text.pseudotext import Kind, PseudoWords

Read = Callable[..., State]

NOUNS = ["clerk", "pilot", "nurse", "baker", "judge", "miner", "actor", "guard", "tutor", "poet"]
PLACES = ["barn", "shed", "yard", "mill", "dock", "hall", "farm", "shop", "camp", "port"]


def varied(*patterns: str, times: int = 10) -> list[str]:
    """Fill in patterns so that no sentence repeats another."""
    return [
        pattern.format(who=NOUNS[n % 10], place=PLACES[(n + n // 10) % 10])
        for pattern in patterns
        for n in range(times)
    ]


BACKGROUND = varied(
    "the {who} paints/VBZ the {place} .",
    "the {place} pleases/VBZ the {who} .",
    "this {who} cleans/VBZ this {place} .",
    times=40,
)


def found(facts: list[Fact], word: str, measure: str) -> dict[str, Fact]:
    return {f.value: f for f in facts if (f.word, f.measure) == (word, measure)}


def quoted(state: State, fact: Fact) -> list[str]:
    return [state.corpus.text(start, start + length) for start, length in fact.examples]


def with_compound(state: State, text: str) -> State:
    terms = state.lookup.search([text])
    wanted = PseudoWords.of(Kind.COMPOUND, 1, terms=terms.keys)
    pseudo, symbols = state.text.intern(wanted)
    starts, lengths = terms.occurrence_starts, terms.occurrence_lengths
    pseudo = pseudo.rewritten(state.corpus, starts, lengths, symbols.repeat(len(starts)), lengths)
    return replace(state, terms=terms.replace(cycles=np.ones(1, np.uint8)), text=pseudo)


def with_reference(state: State, shares: dict[str, float]) -> State:
    """Give each word the share listed for "stem/part of speech", or else for its stem."""
    words = zip(
        state.corpus.stems, map(PART_NAMES.__getitem__, state.corpus.categories), strict=True
    )
    frequencies = [shares.get(f"{stem}/{part}", shares.get(stem, 0)) for stem, part in words]
    return replace(state, corpus=state.corpus.replace(frequencies=np.array(frequencies)))


def test_domain_words_are_ranked_by_frequency_difference(read: Read) -> None:
    shares = {"the": 0.3, "inode": 0.01, "thing": 0.5}
    state = with_reference(read(varied("the inode thing {who}")), shares)
    words = [fact for fact in acquire(state) if fact.measure == "domain"]
    assert [fact.word for fact in words] == ["inode"]
    assert words[0].score == pytest.approx(0.25 - 0.01)


def test_a_tagged_reference_is_compared_by_part_of_speech(read: Read) -> None:
    text = varied("the {who} can/MD pipe/VB it", "the pipe {place}", "{who} piped/VBD it")
    facts = acquire(with_reference(read(text), {"pipe/noun": 0.5, "pipe/verb": 0.001}))
    assert [f.part_of_speech for f in facts if (f.word, f.measure) == ("pipe", "domain")] == [
        "verb"
    ]


def test_a_word_of_two_categories_has_a_weight_for_each(read: Read) -> None:
    text = varied("the {who} has a record", "a {place} record", "the {who} can/MD record/VB it")
    weights = found(acquire(read(text)), "record", "category")
    assert {value: round(fact.score, 2) for value, fact in weights.items()} == {
        "noun": 0.67,
        "verb": 0.33,
    }


def test_a_multiword_has_the_association_ratio_of_its_words(read: Read) -> None:
    state = read(BACKGROUND + varied("the {who} has a boot loader", times=4) + ["a boot"])
    fact = found(acquire(state), "boot loader", "multiword")["multi-word"]
    assert fact.part_of_speech == "noun"
    assert fact.score == pytest.approx(math.log2(state.corpus.word_total * 4 / (5 * 4)))
    assert quoted(state, fact) == ["boot loader"] * 3


def test_a_fixed_phrase_is_listed_whole_and_not_in_pieces(read: Read) -> None:
    text = varied("the {who} sings/VBZ for lack of funds/NNS {place}/RB")
    phrases = [f.word for f in acquire(read(BACKGROUND + text)) if f.measure == "phrase"]
    assert phrases == ["sings for lack of funds"]


def test_a_verb_has_the_prepositions_that_it_prefers(read: Read) -> None:
    text = varied(
        "the {who} can/MD rely/VB on the {place}",
        "the {who} can/MD compare/VB it with the {place}",
        "the {place} is owned/VBN by the {who}",
    )
    state = read(BACKGROUND + text)
    facts = acquire(state)
    on = found(facts, "rely", "preposition")["on"]
    assert on.score == pytest.approx(math.log2(state.corpus.word_total / 10))
    assert quoted(state, on) == ["rely on"] * 3
    assert set(found(facts, "compare", "preposition")) == {"with"}
    assert not found(facts, "owned", "preposition")
    assert set(found(facts, "paints", "preposition")) == {"none"}


@pytest.mark.parametrize(
    ("rest", "frame"),
    [
        ("that it is large", "THATCOMP"),
        ("to leave/VB", "TOCOMP"),
        ("leaving/VBG the {place}", "INGCOMP"),
        ("to/IN the {place}", ""),
        ("that/DT {place}", ""),
    ],
)
def test_clausal_complements_are_told_apart(read: Read, rest: str, frame: str) -> None:
    facts = acquire(read(varied("the {who} can/MD propose/VB " + rest)))
    assert set(found(facts, "propose", "complement")) == {*frame.split()}


def test_transitivity_counts_objects_and_passives_but_not_perfects(read: Read) -> None:
    text = varied(
        "the {who} can/MD burn/VB the {place}",
        "the {place} is burned/VBN",
        "the {place} has burned/VBN",
        "the {place} burns/VBZ",
        "the burned/VBN {place}",
        "the {who} can/MD sleep/VB in the {place}",
    )
    facts = acquire(read(text))
    burn = found(facts, "burn", "transitivity")["ambitransitive"]
    assert burn.figures == {"with_object": 10, "passive": 10}
    assert describe(burn) == "has an object or is passive in 20 of 40 uses"
    assert set(found(facts, "sleep", "transitivity")) == {"intransitive"}


def test_the_subject_of_a_reported_clause_is_no_object(read: Read) -> None:
    text = varied("{who}/NNP can/MD think/VB we left/VBD", "we think/VBP the {place} is large")
    assert found(acquire(read(text)), "think", "transitivity")["intransitive"].count == 0


def test_a_verb_keeps_its_forms_though_they_are_mostly_nouns(read: Read) -> None:
    text = varied(
        "a {who} file", "the {place} file", "{who} can/MD file/VB it", "{who} filed/VBD it"
    )
    assert found(acquire(read(text)), "file", "transitivity")["transitive"].trials == 20


def test_forms_that_the_dictionary_misreads_join_their_verb(read: Read) -> None:
    forms = ["fix/VB", "fixed/VBD", "fixes/VBZ", "write/VB", "writing/VBG", "hop/VB", "hoped/VBD"]
    facts = acquire(read(varied(*(f"the {{who}} {form} it" for form in forms))))
    uses = {fact.word: fact.trials for fact in facts if fact.measure == "transitivity"}
    assert uses == {"fix": 30, "write": 20, "hop": 10, "hoped": 10}


def test_nouns_have_every_column_of_figure_6(read: Read) -> None:
    text = varied(
        "the {who} has a crate",
        "two crates/NNS in the {place}",
        "the crate {place}",
        "the {who} sells/VBZ sand",
        "the {place} is in sand",
        "the sand in the {place}",
    )
    state = read(text)
    facts, total = acquire(state), state.corpus.word_total
    assert found(facts, "crate", "countability")["count"].figures == {
        "singular": 20,
        "plural": 10,
        "ratio": 2,
        "before_noun": 10,
        "adjusted_ratio": 1,
        "rating_with_article": pytest.approx(math.log2(total / 20)),
        "rating_with_number": pytest.approx(math.log2(total / 10)),
        "bare_singular": 0,
        "counted_singular": 10,
    }
    sand = found(facts, "sand", "countability")["mass"].figures
    assert sand["ratio"] is sand["rating_with_article"] is None


@pytest.mark.parametrize(
    ("patterns", "value"),
    [
        (
            ["the {who} has a stone", "{who} cuts/VBZ stone", "{place} in stone", "{who} a stone"],
            "ambiguous",
        ),
        (["the {who} has the stone"], ""),
        (["the {who} has a stone", "{who} for stone", "{place} for stone"], "count"),
        (["{who} runs/VBZ stone", "{place} in stone"], ""),
    ],
    ids=["used both ways", "nothing telling", "bare only in a set phrase", "used as a name"],
)
def test_countability_rests_on_telling_uses(read: Read, patterns: list[str], value: str) -> None:
    facts = acquire(read(varied(*patterns)))
    assert list(found(facts, "stone", "countability")) == value.split()


def test_units_and_amounts_are_partitives(read: Read) -> None:
    text = varied(
        "the {place} is three miles/NNS",
        "a bucket of {place}",
        "the leaders/NNS of the {place}",
    )
    partitives = {f.word: f for f in acquire(read(text)) if f.value == "partitive"}
    assert set(partitives) == {"miles", "bucket"}
    assert partitives["miles"].figures["rating_with_number"] is not None
    assert partitives["miles"].figures["rating_with_of"] is None


def test_a_compound_has_an_entry_once_it_is_applied(read: Read) -> None:
    text = varied("the {who} can/MD free/VB disk space", "a {place} with disk space")
    root = read(BACKGROUND + text)
    before, after = acquire(root), acquire(with_compound(root, "disk space"))
    assert not found(before, "disk space", "countability")
    assert set(found(after, "disk space", "countability")) == {"mass"}
    assert set(found(before, "free", "object")) == {"space"}
    assert set(found(after, "free", "object")) == {"disk space"}


def test_a_passive_swaps_subject_and_object(read: Read) -> None:
    text = varied(
        "in the {place} the disk is mounted/VBN by the kernel",
        "the {who} has a tape mounted/VBN by default",
        "the {who} can/MD mount/VB on the rack",
        "the {who} sits/VBZ in the {place}",
        "the {who} stands/VBZ in the {place}",
    )
    facts = acquire(read(BACKGROUND + text))
    assert set(found(facts, "mount", "subject")) == {"kernel"}
    assert set(found(facts, "mount", "object")) == {"disk", "tape"}
    assert set(found(facts, "mount", "prepositional-object")) == {"on rack"}


def test_a_class_is_typical_though_none_of_its_members_is(read: Read) -> None:
    tools = ["saw", "axe", "drill", "chisel", "knife"]
    state = read(BACKGROUND + [f"we sharpen/VBP the {tool}" for tool in tools])
    corpus = state.corpus
    starts = np.flatnonzero(np.isin(corpus.forms, tools)[corpus.words])
    text, numbers = state.text.with_class_ids(["saw.1"])
    text, symbols = text.intern(PseudoWords.of(Kind.CLASS, len(starts), classes=numbers))
    ones = np.ones(len(starts), np.uint8)
    state = replace(state, text=text.rewritten(corpus, starts, ones, symbols, ones))
    objects = found(acquire(state), "sharpen", "object")
    assert set(objects) == {"{saw.1}"}
    assert describe(objects["{saw.1}"]) == "5 of 5 objects, as 5 different terms"


def test_more_cases_give_more_confidence_and_copies_give_none(read: Read) -> None:
    def rating(text: list[str]) -> Fact:
        (fact,) = found(acquire(read(text)), "lift", "transitivity").values()
        return fact

    few, some, many = (varied("the {who} can/MD lift/VB the {place}", times=n) for n in (3, 6, 60))
    assert (rating(few).value, rating(few).confidence) == ("unknown", 0)
    assert 0 < rating(some).confidence < rating(many).confidence < 1
    assert rating(few * 20).value == "unknown"


def test_spanish_verbs_and_nouns_have_frames(read: Read) -> None:
    text = varied(
        "el/DET {who}/NOUN intenta/VERB abrir/VERB un/DET archivo/NOUN",
        "el/DET {place}/NOUN depende/VERB de/ADP los/DET archivos/NOUN",
        "la/DET {place}/NOUN dice/VERB que/SCONJ él/PRON lo/PRON borra/VERB",
    )
    facts = acquire(read(text, "es"))
    assert set(found(facts, "intenta", "complement")) == {"TOCOMP"}
    assert set(found(facts, "dice", "complement")) == {"THATCOMP"}
    assert set(found(facts, "depende", "preposition")) == {"de"}
    assert set(found(facts, "borra", "transitivity")) == {"transitive"}
    assert set(found(facts, "archivo", "countability")) == {"count"}


def test_japanese_arguments_are_read_from_their_particles(read: Read) -> None:
    pytest.importorskip("sudachipy")
    people = ["先生", "学生", "医者", "記者", "社長", "店員"]
    patterns = ["{}がファイルをディスクに保存する。", "{}が手紙を読む。", "{}が雑誌を買う。"]
    facts = acquire(read("".join(p.format(who) for p in patterns for who in people), "ja"))
    assert set(found(facts, "保存", "transitivity")) == {"transitive"}
    assert set(found(facts, "保存", "object")) == {"ファイル"}
    assert set(found(facts, "保存", "preposition")) == {"に"}
    assert not {fact.measure for fact in facts} & set(unavailable(get_language("ja")))
