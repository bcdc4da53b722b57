"""Prose is kept whatever it looks like, and what is dropped is accounted for."""

import io
from pathlib import Path

import docx
import pytest
from docx.enum.style import WD_STYLE_TYPE

from epsilon.errors import EpsilonError

from .looking import account, blocks, code, line_of, marks, place, read
from .writers import pdf_of

FAULTS = Path(__file__).parent / "faults"
PROSE = {
    "chapter.asc": "Branching|A remote branch is a reference to the state of a branch.",
    "code-headings.md": "get_user_by_id()"
    "|Use the deck oven for bread. Price is $5 and the rack oven costs $9.",
    "courier.docx": "Deposition|The witness saw the thrust bearing fail."
    "|The impeller shaft was bent before the accident.",
    "directives.rst": "Title|Hi|A. Einstein was here. The relief valve opens, and two* stars."
    "|relief valve|A valve that opens.|Only HTML prose.|Caption prose.|Container prose."
    "|Highlights prose on the first line.|Quote prose right below.|Compound prose right below."
    "|Removed prose.|Added prose.|Note prose.|CSV caption|A|B|csv prose|more|Quoted literal:"
    "|Upper item|The Acme valve opens.",
    "field.docx": "See pump now.|The relief valve opens.|The building code says to fit a valve."
    "|Row one cell two",
    "footnote-tracked.docx": "Open the valve.|Stay. Moved words. 弁",
    "glyphs.1": "The α-helix and β-sheet, a — dash, Å ø Æ Œ fi é é ½ ffi."
    "|After. GROFF prose. UTF prose. Unset register prose.|-a,|the option.|a|b"
    "|Continued text. bold next line after break|tag|body",
    "hr.md": "Open the relief valve first.|Then start the pump.|Last paragraph.",
    "html-furniture.html": "Editor"
    "|Choose Export Glossary from the list. Click the Save Draft control."
    "|The flow rate depends on the impeller 2.|The deck oven and the rack oven."
    "|Binary search halves the interval.|Our tasting menu has braised short rib.",
    "html-in.xlf": "Open the drain valve slowly.|Open the valve.",
    "ignore.1": "First prose. Second prose about the relief valve.|Third prose.",
    "indented.mdx": "Pump care|Check the impeller shaft every morning."
    "|Grease the thrust bearing once a week.|Replace the mechanical seal if it drips."
    "|Prime the suction line first.",
    "inline.html": "Open the relief valve and the old drain cock with the big Stop key, 5 times."
    "|H2O and valve 1. The k means and File menu.|Findable section.",
    "inline.tmx": "Open the drain valve.|Close the gate valve now.",
    "latin2.html": "The Łukasiewicz logic of Dvořák is used.",
    "mq.mqxliff": "Open the new valve.",
    "nested-admonition.md": "Pump care|Check the impeller shaft.|Never run the volute casing dry."
    "|Stop the motor.|Lock the isolator switch first.|Top level admonition survives.",
    "no-body.html": "Valves|Open the relief valve.",
    "one-col.csv": (FAULTS / "one-col.csv").read_text().strip().replace("\n", "|"),
    "plpgsql.md": "Functions"
    "|A trigger function is declared with no arguments and a return type of trigger.|Triggers"
    "|The trigger manager passes the new row to the trigger function.|Last paragraph.",
    "ruby.md": "圧力容器を点検する。",
    "spacy-space.conllu": "Open valves",
    "style.docx": "Staff rules|Report every conflict of interest.|Core inflation rose.",
    "symbol.docx": "The re-entry valve opens.|Use the thrust bearing."
    "|Give a β-blocker, not an α-blocker, at 5 µg.",
    "unclosed-font.html": " ".join(f"Line {n} is about the deck oven." for n in range(250)),
    "v2.xlf": "Open the relief valve now.",
}

MYST = """\
(label)=
# Pumps

% hidden

```{note} Mind the belt.
:class: hidden

Use the {term}`relief valve` and {func}`~pump.prime`.
```

::::{tab-set}
:::{tab-item} Daily
Check the shaft.
:::
::::

```{code-block} python
hidden
```

```{eval-rst}
Drain the **casing**.
```

Seal
: A flat ring, of area $\\pi r^2$, for <size> bolts.

$$
hidden
$$

:::tip[Quick check]
Listen to it.
:::
"""

ASCIIDOC = """\
= Pump care
:product: Acme

// hidden
[[hidden]]
Priming
-------

The {product} *relief valve*(((hidden))) opens; see <<hidden,the guide>> and
https://example.org/hidden[our site], or run `pump --prime`.

[source,sh]
----
hidden
----

  hidden

NOTE: Mind the belt.

* first item
  goes on
* second item

gasket::
    A _flat_ seal.

.Sizes
|===
|shaft seal |small
2+|wide
bore
|===

////
hidden
////
image::hidden.png[]

Last words.
"""

CATALOGUE = r"""msgid ""
msgstr ""
"Language: es_MX\n"

#: hidden.c:1
msgctxt "hidden"
msgid "_Open the relief valve"
msgstr "_Abra la válvula"

#, fuzzy
msgid ""
"Drain <b>%d</b> tank "
"slowly"
msgid_plural "Drain %d tanks"
msgstr[0] "Vacíe"

#~ msgid "hidden"
#~ msgstr "hidden"
"""


def fault(name):
    return name, (FAULTS / name).read_bytes()


@pytest.mark.parametrize("name", PROSE)
def test_an_ordinary_file_gives_all_its_prose_and_no_markup(name):
    assert blocks(read(*fault(name))) == PROSE[name].split("|")


def test_what_cannot_be_read_is_named():
    assert "pages 2–10" in account(*fault("part-scanned.pdf")).warnings[0]
    assert "line 3" in account(*fault("inline.tmx")).warnings[0]
    assert account(*fault("one-stray-byte.txt")).encoding == "Windows-1252"
    assert account(*fault("latin2.html")).encoding == "ISO-8859-2"
    with pytest.raises(EpsilonError, match="Line 2 has 3 cells"):
        read(*fault("unquoted-commas.csv"))


def test_dropped_words_are_counted_by_reason():
    found = account("a.md", "---\ntitle: A pump\n---\nOpen it.\n\n```\nmake all of it\n```\n")
    assert (found.words, found.dropped) == (2, {"code": 4, "metadata": 3})


def test_myst_gives_the_prose_of_its_directives():
    document = read("a.md", MYST)
    assert blocks(document) == [
        *("Pumps", "Mind the belt.", "Use the relief valve and prime.", "Daily"),
        *("Check the shaft.", "Drain the casing.", "Seal"),
        *("A flat ring, of area \\pi r^2, for <size> bolts.", "Quick check", "Listen to it."),
    ]
    assert code(document) == ["prime", "\\pi r^2", "<size>"]


def test_asciidoc_gives_only_its_prose():
    assert blocks(read("a.adoc", ASCIIDOC)) == [
        *("Pump care", "Priming"),
        "The Acme relief valve opens; see the guide and our site, or run pump --prime.",
        *("Mind the belt.", "first item goes on", "second item", "gasket", "A flat seal."),
        *("Sizes", "shaft seal", "small", "wide bore", "Last words."),
    ]


def test_a_catalogue_gives_the_side_in_the_corpus_language():
    document = read("a.po", CATALOGUE)
    assert blocks(document) == ["Open the relief valve", "Drain %d tank slowly", "Drain %d tanks"]
    assert [place(document, word) for word in ("relief", "slowly")] == [7, 11]
    assert blocks(read("a.po", CATALOGUE, language="es")) == ["Abra la válvula"]
    with pytest.raises(EpsilonError, match="Line 2 is not"):
        read("a.po", 'msgid "a"\nnonsense here')


@pytest.mark.parametrize(
    ("name", "source", "words"),
    [
        ("a.md", MYST, "belt relief shaft casing bolts Quick Listen"),
        ("a.adoc", ASCIIDOC, "relief site belt goes flat bore Last"),
        ("a.md", "\n\n---\na: b\n---\n[One](x\n'y') two\nthree", "two three"),
        ("a.html", "<P\n>one <B\n>two</B\n> three</P\n><P\n>four", "one three four"),
    ],
    ids=range(4),
)
def test_lines_are_true(name, source, words):
    document = read(name, source)
    for word in words.split():
        assert place(document, word) == line_of(source, word), word


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.md", "# Pumps\n\nA **seal** is *flat*.\n\nValve\n: It opens."),
        ("a.html", "<h2>Pumps</h2><p>A <b>seal </b>is <em>flat</em>.<dl><dt>Valve<dd>It opens."),
        ("a.rst", "Pumps\n=====\n\nA **seal** is *flat*.\n\nValve\n  It opens."),
        ("a.adoc", "== Pumps\n\nA *seal* is _flat_.\n\nValve:: It opens."),
        ("a.1", ".SH Pumps\nA \\fBseal ring\\fR is\n.IR flat .\n.TP\nValve\nIt opens."),
    ],
)
def test_headings_emphasis_and_terms_are_passed_on(name, source):
    found = [(kind, text.split()[0]) for kind, text in marks(read(name, source))]
    assert found == [("heading", "Pumps"), ("bold", "seal"), ("italic", "flat"), ("term", "Valve")]


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.html", '<meta charset="utf-8"><p>The café’s pump.'.encode("cp1252")),
        ("a.xhtml", "<html><head><title/></head><body><p>The café’s pump.</p></body></html>"),
        ("a.html", "<pre>\nThe café’s pump.\n</pre>"),
        ("a.html", "<article><footer>The café’s pump.</footer></article><footer>hidden</footer>"),
        ("a.man", ".de Q\nThe \\\\$1\n..\n.Q café’s\npump."),
        ("a.1", ".SH DESCRIPTION\n.nf\nThe café’s pump.\n.fi"),
        ("a.md", "import X from 'y'\n\n<X>\n\n    The café’s pump.\n\n</X>"),
    ],
    ids=range(7),
)
def test_when_in_doubt_the_text_is_kept(name, source):
    assert blocks(read(name, source)) == ["The café’s pump."]


def test_a_typewritten_sentence_in_a_pdf_is_not_a_listing():
    lines = [(700, "The notes of the first witness follow here."), (650, "It was bent", "Code")]
    assert "It was bent" in blocks(read("a.pdf", pdf_of([lines])))


def test_word_hides_text_through_its_styles():
    word, out = docx.Document(), io.BytesIO()
    word.styles.add_style("Aside", WD_STYLE_TYPE.PARAGRAPH).font.hidden = True
    word.styles.add_style("Lesser", WD_STYLE_TYPE.PARAGRAPH).base_style = word.styles["Aside"]
    word.styles.add_style("Cue", WD_STYLE_TYPE.CHARACTER).font.hidden = True
    word.add_paragraph("one two", style="Lesser").add_run("Shown.").font.hidden = False
    word.add_paragraph("The rate").add_run(" three", style="Cue")
    word.paragraphs[-1].add_run("4").font.superscript = True
    word.save(out)
    assert blocks(read("a.docx", out.getvalue())) == ["Shown.", "The rate 4"]
    assert account("a.docx", out.getvalue()).dropped == {"hidden text": 3}


def test_macros_that_call_each_other_come_to_an_end():
    assert read("a.man", ".de X\npump\n.X\n.X\n..\n.X").text.startswith("pump")


@pytest.mark.parametrize(
    ("name", "source", "cause"),
    [
        ("a.png", "x", "an image"),
        ("a.txt", '<?xml version="1.0"?>\n<svg xmlns="x"><text>A pump</text></svg>', "an image"),
        ("a.xml", '<?xml version="1.0"?><book>A pump</book>', "markup"),
        ("a.json", '{"text": "A pump"}', "markup"),
        ("a.asc", "-----BEGIN PGP SIGNATURE-----\nabc", "PGP"),
    ],
)
def test_what_is_no_prose_is_called_what_it_is(name, source, cause):
    with pytest.raises(EpsilonError, match=cause):
        read(name, source)


@pytest.mark.parametrize(
    ("name", "source", "prose"),
    [
        (
            "a.adoc",
            "= Title\nThe Team <a@b.example>\nv1.0, 2020\n:it: One\n:toc:\n\nThe {it} runs.\n\n"
            ":it: Two\n\nThe {it} has C++ here and C++ there.",
            "Title|The One runs.|The Two has C++ here and C++ there.",
        ),
        (
            "a.md",
            'See [the docs]({{ site.url }}/docs/) and [setup]({{< relref "a.md" >}}) now.',
            "See the docs and setup now.",
        ),
        (
            "a.md",
            "One.\n{% highlight ruby %}\nputs 1\n\nend\n{% endhighlight %}\n{{< mermaid >}}\na\n"
            "{{< /mermaid >}}\n{% comment %}\nPrivate.\n{% endcomment %}\n"
            'A {{< glossary_tooltip text="control plane" term_id="cp" >}} runs.',
            "One.|A control plane runs.",
        ),
        ("a.html", "<p>It is 10<sup>6</sup> or 2<sup>-3</sup>.", "It is 10^6 or 2^-3."),
        ("a.md", "| a |\n|-|\n| <li>red wine</li><li>soft cheese</li> |", "a|red wine|soft cheese"),
        ("a.md", "Set <your api key> here.", "Set <your api key> here."),
        ("a.md", "<script> tags are blocked.\n\nNext.", "<script> tags are blocked.|Next."),
        ("a.md", "```{glossary}\nheat pump\n  It moves heat.\n```", "heat pump|It moves heat."),
        ("a.md", '<div markdown="1">\nUse **this** [link](a.md).\n</div>', "Use this link."),
        ("a.md", ':material-check: Done.\n--8<-- "a.md"\n\n*[RH]: humidity', "Done.|RH: humidity"),
        ("a.rst", "Choose :guilabel:`&Save` now.", "Choose Save now."),
        ("a.html", '<dl><dt><a href="a">Peel</a></dt><dd>A shovel.</dd></dl>', "Peel|A shovel."),
    ],
)
def test_what_site_generators_add_is_told_from_prose(name, source, prose):
    assert blocks(read(name, source)) == prose.split("|")
