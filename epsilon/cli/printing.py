"""How terms, classes, lines and versions look on a terminal."""

import textwrap
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from epsilon.cli.options import command
from epsilon.cli.output import STATUS_STYLES, fit, screen_width, show, styled, table, width
from epsilon.phrasing import counted, status_in_words

if TYPE_CHECKING:
    from epsilon.api.surveying import Status
    from epsilon.cycle.staleness import Staleness
    from epsilon.knowledge.lineage import Version
    from epsilon.knowledge.models import Line, Reason, Term, TermClass

MEMBERS_SHOWN = 16
WIDEST_LOCATION = 26


def term_status(term: "Term") -> str:
    return status_in_words(term.status, bool(term.cycle), term.count)


def terms(found: Sequence["Term"]) -> None:
    rows = [(t.text, t.count, t.score, term_status(t), t.preferred, t.definition) for t in found]
    table(("Term", "Count", "Score", "Status", "Preferred form", "Definition"), rows)


def wrapped(text: str, indent: str, first: str | None = None) -> str:
    first = indent if first is None else first
    size = screen_width() * len(text) // max(width(text), 1)
    return textwrap.fill(
        text, max(size, 30), initial_indent=first, subsequent_indent=indent, break_on_hyphens=False
    )


def class_heading(subject: "TermClass") -> str:
    status = subject.status + ", not applied yet" * (
        subject.status == "accepted" and not subject.applied
    )
    facts = f"{subject.id} · {counted(len(subject.members), 'member')} · "
    status = styled(status, STATUS_STYLES[subject.status] or "dim")
    return f"{styled(subject.label, 'bold')}  {styled(facts, 'dim')}{status}"


def members(subject: "TermClass", names: Sequence[str], most: int | None = MEMBERS_SHOWN) -> str:
    senses = dict(zip(subject.members, subject.senses, strict=True))
    shown = [
        name
        + f" (sense {senses[name]})" * bool(senses[name])
        + " (automatic)" * (name in subject.automatic_members)
        for name in names[:most]
    ]
    return ", ".join(shown) + f", and {len(names) - len(shown)} more" * (len(names) > len(shown))


def reason(found: "Reason") -> str:
    where = f", {found.example.location}" if found.example else ""
    return f"{found.text} ({found.members} members, {found.count:,}×{where})"


def classes(found: Sequence["TermClass"], reasons: Sequence[Sequence["Reason"]]) -> None:
    for subject, why in zip(found, reasons, strict=True):
        show(class_heading(subject), wrapped(members(subject, subject.members), "  "))
        for each in why:
            show(styled(wrapped(reason(each), "    ", "  · "), "dim"))


def class_tree(subject: "TermClass", lead: str = "", indent: str = "") -> None:
    show(lead + class_heading(subject))
    if subject.direct_members:
        show(
            wrapped(
                members(subject, subject.direct_members, None),
                indent + ("│  " if subject.subclasses else "   "),
            )
        )
    for below in subject.subclasses:
        last = below is subject.subclasses[-1]
        class_tree(below, indent + ("└─ " if last else "├─ "), indent + ("   " if last else "│  "))


def concordance(lines: Sequence["Line"], indent: str = "") -> None:
    """Print lines with their keywords in one column."""
    places = [str(line.location) for line in lines]
    senses = [f" {line.sense}" if line.sense else "" for line in lines]
    place_size = min(max(map(width, places), default=0), WIDEST_LOCATION)
    sense_size = max(map(len, senses), default=0)
    room = max(screen_width() - len(indent) - place_size - sense_size - 2, 30)
    left = max((room - max((width(line.keyword) for line in lines), default=0)) // 2, 8)
    for line, place, sense in zip(lines, places, senses, strict=True):
        right = fit(line.right, max(room - left - width(line.keyword), 4)).rstrip()
        heading = styled(
            fit(place, place_size, width(place) > place_size) + fit(sense, sense_size), "dim"
        )
        show(
            f"{indent}{heading}  {fit(line.left, left, True)}{styled(line.keyword, 'cyan')}{right}"
        )


def version_lines(
    rows: Sequence[tuple["Version", "Version | None", str]], versions: Mapping[int, "Version"]
) -> list[str]:
    """Describe each version, after a prefix: what it added, and how far the text has shrunk."""
    cells = []
    for version, parent, prefix in rows:
        now, root = version.figures, versions[version.root].figures
        if version.parent is None or parent is None:
            what, added = (
                "tagged",
                f"{counted(now.documents, 'document')}, {counted(now.words, 'word')}",
            )
        else:
            what = f"{version.cycle} {version.stage}" + " (reviewed)" * (not version.automatic)
            changes = {
                "term": now.terms - parent.figures.terms,
                "class": now.classes - parent.figures.classes,
            }
            added = ", ".join(
                f"{'+' * (n > 0)}{counted(n, noun)}" for noun, n in changes.items() if n
            )
        size = f"{now.symbols:,} symbols" + f" ({now.symbols / root.symbols - 1:+.1%})" * (
            version.parent is not None
        )
        variety = f"{now.distinct_symbols:,} distinct"
        variety += f" ({now.distinct_symbols / root.distinct_symbols - 1:+.1%})" * (
            version.parent is not None
        )
        cells.append((prefix + version.name, what, added, size, variety))
    sizes = [max(map(width, column)) for column in zip(*cells, strict=True)]
    return ["  ".join(map(fit, row, sizes)).rstrip() for row in cells]


def outdated(staleness: "Staleness", kb: Path) -> str:
    return (
        f"The head is out of date from {staleness.version.name}: {staleness.cause}."
        f" `{command(kb, 'rebuild')}` brings it up to date, as the next run or cycle would."
    )


def waiting(status: "Status", kb: Path) -> str:
    tally, noun = (status.classes, "class") if status.waiting == "class" else (status.terms, "term")
    return (
        f"Cycle {status.cycle} is paused with {counted(tally['candidate'], 'proposed ' + noun)}."
        f" Review with `{command(kb, 'review')}`, then go on with `{command(kb, 'cycle')}`."
    )
