"""Compare the words that each reader keeps with those that an established program finds.

Usage: python -m benchmarks.fidelity FOLDER [FORMAT...] [--show N]

FOLDER is made by benchmarks/build-documents. It needs pandoc, groff, Asciidoctor and docutils.
A word is a run of letters, in either case. The peer's code listings are left aside.
"""

import argparse
import re
import subprocess
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import turbohtml

from benchmarks.common import table
from epsilon import EpsilonError
from epsilon.readers import ReadOptions
from epsilon.readers.file import File, Reason
from epsilon.readers.formats import choose_reader
from epsilon.workers import in_processes

TOLERANCE = 0.02
_PANDOC = "-t", "html", "--mathjax", "--wrap=none"


def words(text):
    return Counter(re.findall(r"[^\W\d_]+", text.casefold()))


def output(*command):
    return subprocess.run(command, capture_output=True, check=False).stdout.decode(errors="replace")


def of_html(source):
    """Return the prose and the listings of a peer's HTML."""
    page = turbohtml.parse(re.sub(r"<(/?(?:p|t[dh]|d[dt]|li|div|br|h\d)\b)", r" <\1", source))
    for unseen in page.select("head, script, style"):
        unseen.decompose()
    listings = " ".join(listing.text for listing in page.select("pre"))
    return words(page.text) - words(listings), words(listings)


def pandoc(reader):
    return lambda path: of_html(output("pandoc", "-f", reader, *_PANDOC, path))


def asciidoctor(path):
    """Leave aside what it makes up: the contents, links for includes, and Git's own macro."""
    options = "-q", "-s", "-a", "showtitle", "-a", "toc!", "-S", "secure", "-o", "-"
    html = re.sub(r"<a [^>]*\binclude\b[^>]*>.*?</a>", "", output("asciidoctor", *options, path))
    return of_html(re.sub(r"\blinkgit:|\[role=include\]", "", html))


def groff(path):
    options = "-k", "-t", "-mandoc", "-Tutf8", "-P-cbou", "-rHY=0", "-rLL=5000n", "-rcR=1"
    lines = [line for line in output("groff", *options, path).split("\n") if line.strip()]
    # Its output does not say what is code. The first and last lines are its own.
    return words("\n".join(lines[1:-1])), Counter()


def docutils(path):
    """A directive or role that only Sphinx knows gives its content."""
    from docutils import core, nodes
    from docutils.parsers.rst import Directive, directives, roles

    class Prose(Directive):
        has_content, optional_arguments, final_argument_whitespace = True, 1, True

        def run(self):
            node = nodes.container()
            self.state.nested_parse(self.content, self.content_offset, node)
            return [nodes.literal_block(text=" ".join(self.arguments)), node]

    class Code(Prose):
        def run(self):
            return [nodes.literal_block(text=" ".join([*self.arguments, *self.content]))]

    def role(name, raw, text, *_):
        return [nodes.inline(raw, re.sub(r"(?s)(?<=\S)\s*<.*>$", "", text))], []

    source = Path(path).read_text(errors="replace")
    for name in set(re.findall(r"\.\. +([\w:-]+?) ?::", source.lower())):
        if name.startswith(("code", "test", "doctest", "sourcecode", "productionlist", "contents")):
            directives.register_directive(name, Code)
        elif name not in directives._directive_registry or name in ("include", "class"):
            directives.register_directive(name, Prose)
    for name in set(re.findall(r":([\w:.+-]+):`", source)):
        roles.register_local_role(name, role)
    settings = {"report_level": 5, "halt_level": 5, "file_insertion_enabled": False}
    tree = core.publish_doctree(source, settings_overrides=settings)
    for kind in (nodes.system_message, nodes.comment, nodes.substitution_definition, nodes.raw):
        for node in list(tree.findall(kind)):
            node.parent.remove(node)
    kinds = nodes.literal_block, nodes.doctest_block
    listings = " ".join(node.astext() for kind in kinds for node in tree.findall(kind))
    return words(tree.astext()) - words(listings), words(listings)


PEERS = {
    "markdown": ("pandoc", pandoc("gfm+yaml_metadata_block+footnotes")),
    "html": ("pandoc", pandoc("html")),
    "docx": ("pandoc", pandoc("docx")),
    "rst": ("docutils", docutils),
    "man": ("groff", groff),
    "asciidoc": ("Asciidoctor", asciidoctor),
}


@dataclass
class Comparison:
    name: str
    size: int
    """The peer's words."""
    declared: dict[str, Counter]
    """Of those that the reader lacks, the ones that it says it dropped, by reason."""
    lost: Counter
    """Those that it lacks without a word."""
    extra: Counter

    def share(self, *counts):
        return sum(some.total() for some in counts) / max(self.size, 1)

    @property
    def difference(self):
        return self.share(self.lost, self.extra, *self.declared.values())

    @property
    def unexplained(self):
        return self.share(self.lost, self.extra)


def compare(path):
    prose, listings = PEERS[path.parent.name][1](str(path))
    file = File(path.name, path.read_bytes(), ReadOptions())
    try:
        kept = words(choose_reader(file.name, file.data, file.options)(file).text)
    except EpsilonError:
        kept = Counter()
    dropped = {reason: words(" ".join(texts)) for reason, texts in file.dropped.items()}
    code = dropped.pop(Reason.CODE, Counter()) - listings
    lacking, declared = prose - kept, {}
    # Where the peer tells code from prose, the reader has to agree with it.
    if path.parent.name in ("man", "docx"):
        prose, lacking = prose - (lacking & code), lacking - code
    for reason, some in (dropped | {Reason.CODE: code}).items():
        declared[reason.value], lacking = lacking & some, lacking - some
    return Comparison(path.name, prose.total(), declared, lacking, kept - prose - listings)


def show(found):
    def few(counts):
        return " ".join(f"{word}×{count}" for word, count in counts.most_common(7))

    print(f"{found.name} ({found.size} words, {found.difference:.0%})")
    for label, counts in {"LOST": found.lost, "EXTRA": found.extra, **found.declared}.items():
        if found.share(counts) > TOLERANCE / 3:
            print(f"    {label} {found.share(counts):.0%}: {few(counts)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("formats", nargs="*", default=list(PEERS))
    parser.add_argument("--show", type=int, default=0, help="list so many of the worst files")
    arguments, rows = parser.parse_args(), []
    for name in arguments.formats:
        found = list(in_processes(compare, sorted((arguments.folder / name).iterdir())))
        found = [comparison for comparison in found if comparison.size]
        differing = [c for c in found if c.difference > TOLERANCE]
        for comparison in sorted(differing, key=lambda c: -c.unexplained)[: arguments.show]:
            show(comparison)
        size = sum(c.size for c in found)
        shares = (
            sum(some.total() for c in found for some in c.declared.values()),
            sum(c.lost.total() for c in found),
            sum(c.extra.total() for c in found),
        )
        unexplained = sum(c.unexplained > TOLERANCE for c in found)
        percentages = (f"{count / size:.2%}" for count in shares)
        rows.append(
            [
                name,
                PEERS[name][0],
                len(found),
                f"{size:,}",
                *percentages,
                len(differing),
                unexplained,
            ]
        )
    headings = "Format", "Peer", "Files", "Words", "Dropped, with a reason", "Lost", "Extra"
    table([*headings, "Files over 2%", "Without the dropped"], rows)


if __name__ == "__main__":
    main()
