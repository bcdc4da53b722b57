import pytest

from epsilon.errors import EpsilonError
from epsilon.readers import Row, delimited_rows
from epsilon.text.document import Document

from .looking import blocks, place, read


@pytest.mark.parametrize(
    "source",
    [
        'id,text\n1,"The pump, wet."\n2,The valve.\n',
        "ID;Text\n1;The pump, wet.\n\n;\n2;The valve.",
        "sep=|\nid|text\n1|The pump, wet.\n2|The valve.\n",
        'Fault report,\nMay 2020,\n,\nid,remark\n1,"The pump, wet."\n2,The valve.\n',
        "Fault report\n\nid\tremark\n1\tThe pump, wet.\n2\tThe valve.\n",
        "text\nThe pump, wet.\nThe valve.\n",
        'id, text\n1, "The pump, wet."\n2, The valve.\n3\n',
    ],
)
def test_a_table_is_read_however_it_was_saved(source: str) -> None:
    assert blocks(read("a.csv", source)) == ["The pump, wet.", "The valve."]


def test_a_table_with_no_header_keeps_its_first_row() -> None:
    source = "1,The pump is wet on one side.\n2,The valve is dry.\n"
    assert blocks(read("a.csv", source)) == ["The pump is wet on one side.", "The valve is dry."]


def test_rows_know_their_lines() -> None:
    assert delimited_rows('a;b\n\n"x\ny"; z \n1;2') == [
        Row(1, ("a", "b")),
        Row(3, ("x\ny", "z")),
        Row(5, ("1", "2")),
    ]


def test_a_stray_quote_never_swallows_rows_silently() -> None:
    assert len(delimited_rows('a\tb\n1\t"six inch\n2\tvalve\n')) == 3
    with pytest.raises(EpsilonError, match="line 2 and none closes"):
        delimited_rows('a,b\n1,"six inch\n2,valve\n', ",")


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.csv", "fault,remedy\nThe seal leaks.,Fit a new seal.\n"),
        ("a.jsonl", '{"fault": "The seal leaks.", "remedy": "Fit a new seal."}'),
    ],
)
def test_the_user_chooses_between_two_text_fields(name: str, source: str) -> None:
    assert read(name, source, field="Remedy").text == "Fit a new seal."
    for field in (None, "cause"):
        with pytest.raises(EpsilonError, match="one of 'fault', 'remedy'"):
            read(name, source, field=field)


def test_json_fields_can_be_nested_missing_and_many_lines_long() -> None:
    source = '{"a": {"b": "pump\\nseal\\n\\nvalve"}}\n\n{"a": null}\n{"a": {"b": ["belt", "tank"]}}'
    document = read("a.jsonl", source, field="a.b")
    assert blocks(document) == ["pump seal", "valve", "belt", "tank"]
    assert [place(document, word) for word in ("valve", "tank")] == [1, 4]


@pytest.mark.parametrize(
    ("name", "source"),
    [("a.jsonl", '{"text": "a"}\n{"text"'), ("a.conllu", "# a\n1\tpump"), ("a.pos", "a/DT\npump")],
)
def test_a_bad_line_is_named(name: str, source: str) -> None:
    with pytest.raises(EpsilonError, match="Line 2"):
        read(name, source)


def test_translation_files_lose_formatting_codes_and_suggestions() -> None:
    source = (
        "<xliff><trans-unit><source>The <bpt>&lt;b></bpt>wet<ept>&lt;/b></ept> <g>pump</g></source>"
        "<alt-trans><source>hidden</source></alt-trans></trans-unit></xliff>"
    )
    assert read("a.xlf", source.encode("utf_16")).text == "The wet pump"


def conllu(*rows: str) -> str:
    template = "{}\t{}\t_\t{}\t{}\t_\t_\t_\t_\t{}\n"
    return "".join(template.format(*row.split()) if row else "\n" for row in rows)


def tokens(document: Document) -> str:
    assert document.given
    found = zip(document.given.starts, document.given.ends, document.given.tags, strict=True)
    return " ".join(f"{document.text[start:end]}/{tag}" for start, end, tag in found)


def test_conllu_keeps_its_tokens_and_penn_tags() -> None:
    source = conllu(
        *("1-2 Don't _ _ _", "1 Do AUX VB _", "2 n't PART RB _", "2.1 hidden X FW _"),
        *("3 pump VERB VB SpaceAfter=No", "4 . PUNCT . _", "", "1 Stop VERB VB _"),
    )
    document = read("a.conllu", source)
    assert document.text == "Don't pump.\n\nStop"
    assert tokens(document) == "Do/VB n't/RB pump/VB ./. Stop/VB"
    assert document.given and document.given.sentence_starts == (0, 4)
    assert tokens(read("a.conllu", source, language="es")).startswith("Do/AUX")


def test_conllu_with_other_specific_tags_gives_universal_ones() -> None:
    source = conllu("1-2 del _ _ _", "1 de ADP sps00 _", "2 el DET da0 _", "3 agua NOUN nc _")
    document = read("a.conllu", source)
    assert (document.text, tokens(document)) == ("de el agua", "de/ADP el/DET agua/NOUN")


def test_tagged_text_is_recognised_in_a_txt_file_but_slashes_in_prose_are_not() -> None:
    source = "The/DT I/O/NN pump/NN runs/VBZ ./.\n"
    assert tokens(read("a.txt", source)) == source.strip()
    assert read("a.txt", "TCP/IP and I/O on OS/X are slow.").given is None
