"""Roles and units, on trees that are written out."""

import pytest


def roles(sentence):
    return {f.verb: {it.role: it.text for it in f.arguments} for f in sentence.frames}


@pytest.mark.parametrize(
    ("tree", "expected"),
    [
        pytest.param(
            "Files/NNS/3/nsubj:pass are/VBP/3/aux:pass read/VBN/0/root by/IN/5/case"
            " tar/NN/3/obl:agent",
            {"read": {"agent": "tar", "patient": "Files"}},
            id="passive",
        ),
        pytest.param(
            "It/PRP/3/nsubj:pass is/VBZ/3/aux:pass set/VBN/0/root by/IN/5/case"
            " default/NN/3/obl:agent",
            {"set": {"patient": "It"}},
            id="by default is no agent",
        ),
        pytest.param(
            "Ann/NNP/2/nsubj tried/VBD/0/root to/TO/4/mark lift/VB/2/xcomp it/PRP/4/obj",
            {
                "try": {"agent": "Ann", "patient": "lift it"},
                "lift": {"agent": "Ann", "patient": "it"},
            },
            id="subject control",
        ),
        pytest.param(
            "Ann/NNP/2/nsubj forced/VBD/0/root Bo/NNP/2/obj to/TO/5/mark sing/VB/2/xcomp",
            {
                "force": {"agent": "Ann", "patient": "Bo", "purpose": "sing"},
                "sing": {"agent": "Bo"},
            },
            id="object control",
        ),
        pytest.param(
            "It/PRP/2/nsubj has/VBZ/0/root to/TO/5/mark be/VB/5/aux:pass cut/VBN/2/xcomp",
            {"cut": {"patient": "It"}},
            id="has to is an auxiliary",
        ),
        pytest.param(
            "Ann/NNP/2/nsubj reads/VBZ/0/root and/CC/4/cc signs/VBZ/2/conj letters/NNS/2/obj",
            {verb: {"agent": "Ann", "patient": "letters"} for verb in ("read", "sign")},
            id="coordination",
        ),
        pytest.param(
            "Dough/NN/3/nsubj:pass is/VBZ/3/aux:pass cut/VBN/0/root and/CC/5/cc baked/VBN/3/conj",
            {"cut": {"patient": "Dough"}, "bake": {"patient": "Dough"}},
            id="joined passives",
        ),
        pytest.param(
            "the/DT/2/det gas/NN/0/root that/WDT/5/obj yeast/NN/5/nsubj gives/VBZ/2/acl:relcl"
            " off/RP/5/compound:prt",
            {"give off": {"agent": "yeast", "patient": "the gas"}},
            id="relative clause",
        ),
        pytest.param(
            "the/DT/2/det file/NN/0/root tar/NN/4/nsubj reads/VBZ/2/acl:relcl",
            {"read": {"agent": "tar", "patient": "the file"}},
            id="relative clause without a pronoun",
        ),
        pytest.param(
            "in/IN/2/case files/NNS/0/root kept/VBN/2/acl on/IN/5/case disk/NN/3/obl/object",
            {"keep": {"patient": "files", "location": "disk"}},
            id="participle",
        ),
        pytest.param(
            "Prices/NNS/2/nsubj rose/VBD/0/root on/IN/4/case Monday/NNP/2/obl/time",
            {"rise": {"patient": "Prices", "time": "Monday"}},
            id="a subject that undergoes",
        ),
        pytest.param(
            "Ann/NNP/3/nsubj:pass was/VBD/3/aux:pass sent/VBN/0/root mail/NN/3/obj",
            {"send": {"patient": "mail", "recipient": "Ann"}},
            id="passive of a recipient",
        ),
        pytest.param(
            "We/PRP/2/nsubj rely/VBP/0/root on/IN/4/case yeast/NN/2/obl",
            {"rely": {"agent": "We", "patient": "yeast"}},
            id="patient after a preposition",
        ),
        pytest.param(
            "Rye/NN/4/nsubj is/VBZ/4/cop a/DT/4/det grain/NN/0/root ././4/punct",
            {"be": {"patient": "Rye", "attribute": "a grain"}},
            id="copula",
        ),
        pytest.param(
            "Trouble/NN/5/nsubj:outer is/VBZ/5/cop that/IN/5/mark it/PRP/5/nsubj leaks/VBZ/0/root",
            {"be": {"patient": "Trouble", "attribute": "it leaks"}, "leak": {"agent": "it"}},
            id="a clause after be",
        ),
        pytest.param(
            "Wax/NN/3/nsubj:pass is/VBZ/3/aux:pass heated/VBN/0/root and/CC/5/cc forms/VBZ/3/conj"
            " drops/NNS/5/obj",
            {"heat": {"patient": "Wax"}, "form": {"agent": "Wax", "patient": "drops"}},
            id="a passive shares no object",
        ),
    ],
)
def test_each_verb_gets_its_roles(drawn, tree, expected):
    assert roles(drawn(tree)[0]) == expected


def test_a_thing_undergoes_the_change_that_a_person_makes(drawn):
    found = drawn(*(f"It/PRP/2/nsubj/{kind} moved/VBD/0/root" for kind in ("object", "person")))
    assert [*map(roles, found)] == [{"move": {"patient": "It"}}, {"move": {"agent": "It"}}]


def test_a_frame_says_whether_it_is_denied_or_hedged(drawn):
    [sentence] = drawn(
        "It/PRP/4/nsubj may/MD/4/aux not/RB/4/advmod read/VB/0/root or/CC/6/cc write/VB/4/conj"
    )
    assert [(f.verb, f.negated, f.modal) for f in sentence.frames] == [
        ("read", True, "may"),
        ("write", True, "may"),
    ]


SAND = "John/NNP/2/nsubj has/VBZ/0/root 3/CD/4/nummod {}/NNS/2/obj of/IN/6/case sand/NN/4/nmod"


@pytest.mark.parametrize(
    ("noun", "guidance", "meaning"),
    [
        ("buckets", {}, "sand"),
        ("buckets", {"partitives": {"bucket": False}}, "buckets"),
        ("scuttles", {}, "scuttles"),
        ("scuttles", {"partitives": {"scuttle": True}}, "sand"),
    ],
)
def test_a_partitive_takes_the_type_of_what_it_measures(drawn, noun, guidance, meaning):
    [sentence] = drawn(SAND.format(noun), **guidance)
    patient = sentence.frames[0].arguments[1]
    assert (patient.text, sentence.words[patient.meaning - 1].form) == (
        f"3 {noun} of sand",
        meaning,
    )
    assert sentence.feature_structure()["PATIENT"]["PRED"] == meaning.removesuffix("s")


def test_the_number_of_files_is_a_number(drawn):
    [sentence] = drawn("Print/VB/0/root the/DT/3/det number/NN/1/obj of/IN/5/case files/NNS/3/nmod")
    assert sentence.frames[0].arguments[0].meaning == 3


def test_controlled_arguments_are_one_node_of_the_feature_structure(drawn):
    [sentence] = drawn("Ann/NNP/2/nsubj/person tried/VBD/0/root to/TO/4/mark sing/VB/2/xcomp")
    structure = sentence.feature_structure()
    assert structure["AGENT"] is structure["PATIENT"]["AGENT"]
    assert (structure["PATIENT"]["PRED"], structure["AGENT"]["TYPE"]) == ("sing", "person")


def test_a_definite_phrase_refers_to_its_noun_or_to_what_was_called_so(drawn):
    found = drawn(
        "Amylase/NN/4/nsubj is/VBZ/4/cop an/DT/4/det enzyme/NN/0/root",
        "Take/VB/0/root a/DT/4/det red/JJ/4/amod bowl/NN/1/obj",
        "Add/VB/0/root the/DT/3/det enzyme/NN/1/obj to/IN/6/case the/DT/6/det bowl/NN/1/obl",
        "Wash/VB/0/root the/DT/4/det blue/JJ/4/amod bowl/NN/1/obj",
    )
    assert [(r.text, r.antecedent_text, r.sentence) for s in found for r in s.references] == [
        ("the enzyme", "Amylase", 1),
        ("the bowl", "a red bowl", 2),
    ]
