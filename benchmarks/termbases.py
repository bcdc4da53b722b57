"""Import termbases, export them again, and count what was lost or added.

Usage: python -m benchmarks.termbases TBX

TBX is a folder with the v2/ and v3/ of TBX-Basic's samples and schemas.
"""

import sys
from collections import Counter
from pathlib import Path

from lxml import etree

from benchmarks.common import scratch, table
from epsilon import corpora

_VERSION_3 = {"tbx": "martif", "tbxHeader": "martifHeader", "conceptEntry": "termEntry"}
_VERSION_3 |= {"langSec": "langSet", "termSec": "tig", "refObjectSec": "refObjectList"}
_SCHEMAS = {
    "tbx": "v2/TBXBasicRNGV02.rng",
    "v3.tbx": "v3/TBXcoreStructV03_TBX-Basic_integrated.rng",
}


def statements(path, within="*"):
    """Count each element with its text, its attributes, and the entry and term that it is in.

    An entry is known by its terms, so one that had no id may be given one.
    """

    def describe(element):
        name = etree.QName(element).localname
        name = _VERSION_3.get(name, name)
        own = [" ".join(t.split()) for t in element.xpath("text()") if t.strip()]
        terms = sorted("".join(term.itertext()) for term in element.iter("{*}term"))
        known = terms if name in ("termEntry", "tig", "ntig") else ()
        attributes = sorted(
            pair for pair in element.items() if name != "martif" and pair[0] != "id"
        )
        return name, *own, *known, *attributes

    found = Counter()
    root = etree.parse(str(path), etree.XMLParser(remove_comments=True)).getroot()
    for element in (root if within == "*" else root.find(f".//{{*}}{within}")).iter(etree.Element):
        place = tuple(map(describe, (element, *element.iterancestors())))
        if not any(step[0] == "encodingDesc" for step in place):
            found[place] += 1
            if within == "*" and element.get("id"):
                found[element.get("id"), *place] += 1
    return found


def main(folder):
    rows = []
    for sample in sorted(Path(folder).glob("v*/*.tbx")):
        with scratch() as kb:
            kb.add_contents(corpora.sample())
            kb.run(cycles=1)
            kb.import_(sample)
            for ending, schema in _SCHEMAS.items():
                out = kb.path.with_name(f"out.{ending}")
                kb.export(out, accepted=True)
                given = statements(sample)
                lost, added = (
                    given - statements(out),
                    statements(out, "body") - statements(sample, "body"),
                )
                valid = etree.RelaxNG(file=str(Path(folder, schema))).validate(etree.parse(out))
                rows.append(
                    (sample.name, ending, given.total(), lost.total(), added.total(), valid)
                )
    table(("sample", "exported as", "statements", "lost", "added to entries", "valid"), rows)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
