from pathlib import Path

import pytest

from epsilon.errors import EpsilonError

from .looking import blocks, code, line_of, place, read

MARKDOWN = """\
+++
title = "hidden"
+++
# Pump *care* {#care}

- [Contents](#contents)
- Open the [relief valve](valve.html "hidden") with `valve
  --open` slowly[^1]
- Wait ![hidden](a.png) <kbd>Esc</kbd> &amp; listen

```sh
hidden
```

    hidden

| Part | Size |
|------|------|
| shaft seal | small |

!!! note

    Mind the belt.

<div>
<!-- hidden -->
Raw block
</div>
"""

RST = """\
:orphan:

=========
Pump care
=========

.. toctree::
   :maxdepth: 2

   hidden

.. a comment
   hidden

Call :func:`~pump.parts.prime` or ``prime --all`` on the **wet** :term:`side <hidden>`, as
`the guide
<https://example.org/hidden>`_ and Python_ say [1]_::

    hidden

.. function:: prime(hidden,
                    hidden)
   :async:

   Fill the casing.

   :param level: How far to fill,
       in litres.
   :type level: hidden

   .. versionchanged:: 2.1 Now drains first.

   >>> hidden()
   hidden

.. note:: Mind the
   belt.

* first item
* second item
  goes on

gasket
    A flat seal.

-v, --verbose  Say more.

+-------+--------+
| shaft | relief |
| seal  | valve  |
| .. x  |        |
+-------+--------+

=====  ==========
inlet  wide
       bore
drain  narrow
=====  ==========

Last words.
"""

HTML = """\
<html><head><title>hidden</title><style>hidden</style></head>
<body><nav>hidden</nav>
<div class="navheader">hidden <a href="p">hidden</a> <a href="n">hidden</a></div>
<section id="search"><h1><a href="#">Pump care</a><a href="#search">¶</a></h1>
<ul><li><a href="a.html">hidden</a> | <a href="b.html">hidden</a>
<li>Open the <a
   href="v.html">relief</a> val<b>ve</b> <!-- hidden
-->

with <code>valve <var>N</var></code>&nbsp;slowly<li>Wait</ul>
<pre>hidden
</pre>After<br><br>Apart<table><tr><td>shaft seal<td>small</table>
<p hidden>hidden</p><script>hidden</script></section><footer>hidden</footer>
"""

MAN = r""".\" hidden
.de XX
hidden
..
.ie n .ds Pp pump
.el \{\
.ds Pp hidden
.\}
.TH PUMP 1
.SH NAME
pump \- move water
.SH SYNOPSIS
.B hidden
.SH "Daily care"
The \*(Pp is \fIwet\fP; see
.BR valve (8),
.\" hidden
then the caf\('e.
.TP
.B \-\-prime
Fill the \fBwhole casing\fR.
.nf
hidden
.fi
.sp
\h'-04'\(bu\h'+03'\c
Drain it.
.TS
tab(:);
l l.
shaft seal:T{
small
bore
T}
.TE
.SH "SEE ALSO"
hidden
"""

MDOC = """\
.Dd May 1, 2020
.Dt PUMP 8
.Sh NAME
.Nm pump
.Nd move water
.Sh DESCRIPTION
.Nm
reads
.Pa /etc/pump ,
as
.Xr valve 8
does on
.Ox .
.Bl -tag -width Ds
.It Fl p Ar level
Fill to
.Dq the brim .
.El
.Bd -literal
hidden
.Ed
"""


def test_markdown_gives_only_its_prose() -> None:
    document = read("a.md", MARKDOWN)
    assert blocks(document) == [
        "Pump care",
        "Open the relief valve with valve --open slowly",
        "Wait Esc & listen",
        *("Part", "Size", "shaft seal", "small", "Mind the belt.", "Raw block"),
    ]
    assert code(document) == ["valve\n--open", "Esc"]


def test_rst_gives_only_its_prose() -> None:
    document = read("a.rst.txt", RST)
    assert blocks(document) == [
        "Pump care",
        "Call prime or prime --all on the wet side, as the guide and Python say :",
        *(
            "Fill the casing.",
            "level",
            "How far to fill, in litres.",
            "Now drains first.",
            "Mind the belt.",
        ),
        *("first item", "second item goes on", "gasket", "A flat seal.", "-v, --verbose"),
        *("Say more.", "shaft seal", "relief valve", "inlet", "wide bore", "drain", "narrow"),
        "Last words.",
    ]
    assert code(document) == ["prime", "prime --all", "level", "-v", "--verbose"]


def test_rst_leaves_signs_that_are_not_markup() -> None:
    text = (
        "Set PM_MODE_ to a * b * c, or x|y|z, for fan[1-3]_input, *.txt and __init__ at 10:30:00."
    )
    assert read("a.rst", text).text == text


def test_html_gives_only_its_prose() -> None:
    document = read("a.html", HTML)
    assert blocks(document) == [
        *("Pump care", "Open the relief valve with valve N slowly", "Wait", "After", "Apart"),
        *("shaft seal", "small"),
    ]
    assert code(document) == ["valve N"]


def test_html_with_a_main_element_gives_only_that() -> None:
    assert read("a.html", "<div>Sign in</div><main>The pump.</main>").text == "The pump."


def test_html_lines_are_counted_in_very_long_files() -> None:
    assert place(read("a.html", "<p>pump</p>\n" * 70_000 + "<p>valve"), "valve") == 70_001


def test_a_manual_page_gives_only_its_prose() -> None:
    document = read("pump.1", MAN)
    assert blocks(document) == [
        *("pump - move water", "Daily care", "The pump is wet; see valve, then the café."),
        *("--prime", "Fill the whole casing.", "Drain it.", "shaft seal", "small bore"),
    ]
    assert code(document) == ["valve", "--prime"]


def test_an_mdoc_page_gives_only_its_prose() -> None:
    document = read("pump.8", MDOC)
    assert blocks(document) == [
        *("pump - move water", "pump reads /etc/pump, as valve does on OpenBSD."),
        *("-p level", "Fill to “the brim”."),
    ]
    assert code(document) == ["pump", "pump", "/etc/pump", "valve", "-p"]


@pytest.mark.parametrize(
    ("name", "source", "words"),
    [
        ("a.md", MARKDOWN, "slowly listen small belt Raw"),
        ("a.rst", RST, "Python litres drains goes valve bore narrow Last"),
        ("a.html", HTML, "care relief slowly Apart"),
        ("a.1", MAN, "valve then casing Drain bore"),
        ("a.8", MDOC, "does brim"),
    ],
    ids=range(5),
)
def test_lines_are_true_after_markup_is_gone(name: str, source: str, words: str) -> None:
    document = read(name, source)
    assert {w: place(document, w) for w in words.split()} == {
        w: line_of(source, w) for w in words.split()
    }


@pytest.mark.parametrize(
    ("name", "template"),
    [
        ("a.rst", "pump\n\n.. include:: {}\n"),
        ("a.1", ".TH A 1\npump\n.so {}\n"),
        ("a.html", '<p>pump<iframe src="{}"></iframe>'),
        (
            "a.xlf",
            '<!DOCTYPE xliff [<!ENTITY e SYSTEM "{}">]>'
            "<xliff><trans-unit><source>pump&e;</source></trans-unit></xliff>",
        ),
    ],
)
def test_no_other_file_is_pulled_in(name: str, template: str, tmp_path: Path) -> None:
    (tmp_path / "other").write_text("valve")
    assert read(name, template.format(tmp_path / "other")).text == "pump"


def test_a_manual_page_that_only_points_to_another_says_so() -> None:
    with pytest.raises(EpsilonError, match=r"points to another page, man1/pump\.1"):
        read("a.1", ".so man1/pump.1\n")
