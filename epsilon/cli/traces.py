"""How a trace looks on a terminal."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from epsilon.cli import printing
from epsilon.cli.output import STATUS_STYLES, show, styled
from epsilon.phrasing import counted

if TYPE_CHECKING:
    from epsilon.knowledge.verdicts import Verdict
    from epsilon.views.tracing import ClassTrace, Derivation, Event, SentenceTrace, TermTrace


def print_trace(found: "TermTrace | ClassTrace | SentenceTrace", style: str) -> None:
    from epsilon.views import tracing

    if isinstance(found, tracing.TermTrace):
        _term(found)
    elif isinstance(found, tracing.ClassTrace):
        _class(found)
    else:
        _sentence(found, style)


def _section(heading: str, lines: Sequence[str]) -> None:
    if lines:
        show("", styled(heading, "bold"), *(f"  {line}" for line in lines))


def term_heading(text: str, count: int, score: float, status: str) -> str:
    shown = styled(status, STATUS_STYLES.get(status, "green"))
    return f"{styled(text, 'bold')}  {counted(count, 'occurrence')} · score {score:.2f} · {shown}"


def _term(found: "TermTrace") -> None:
    entry, term = found.entry, found.entry.term
    show(term_heading(term.text, term.count, term.score, printing.term_status(term)))
    facts = {
        "Preferred": term.preferred,
        "Definition": term.definition,
        "Variants": ", ".join(entry.variants),
        "Shortened": ", ".join(entry.abbreviations),
        "Short for": entry.long_form,
        "Broader": entry.broader,
        "Senses": f"{entry.senses}; see `kwic --sense`" * (entry.senses > 1),
        "Defined" if entry.defining else "Example": entry.example
        and f"{entry.example} ({entry.example.location})",
    }
    for name, value in facts.items():
        if value:
            show(printing.wrapped(value, " " * 14, f"  {name:12}"))
    _section("Why", found.reasons)
    if found.derivation and found.derivation.parts:
        _section("Built from", _branches(found.derivation))
    _section("Classes", [printing.class_heading(holder) for holder in found.classes])
    print_history(found.events, found.verdicts)
    if found.lines:
        show("", styled("Source lines", "bold"))
        printing.concordance(found.lines, "  ")


def _branches(node: "Derivation") -> list[str]:
    term = node.term
    facts = f"  {term.count:,}×, {term.status}" if term and (node.parts or term.cycle) else ""
    facts += f" in cycle {term.cycle}" if term and term.cycle else ""
    lines = [f"{node.text}/{node.tag}{styled(facts, 'dim')}"]
    for part in node.parts:
        first, *rest = _branches(part)
        last = part is node.parts[-1]
        lines += [
            ("└─ " if last else "├─ ") + first,
            *(("   " if last else "│  ") + line for line in rest),
        ]
    return lines


def print_history(events: Sequence["Event"], verdicts: Sequence["Verdict"]) -> None:
    _section(
        "History",
        [f"{e.version.name:4} cycle {e.version.cycle} {e.version.stage}: {e.text}" for e in events],
    )
    _section(
        "Verdicts",
        [
            f"{v.id}. {v.action} {v.text}, by {v.author} on {v.given[:10]}"
            + f": {v.note}" * bool(v.note)
            for v in verdicts
        ],
    )


def _class(found: "ClassTrace") -> None:
    printing.class_tree(found.subject)
    _section("Part of", [printing.class_heading(found.parent)] if found.parent else [])
    show("", styled("Why", "bold"))
    for reason in found.reasons:
        show(
            f"  {printing.reason(reason)}",
            styled(printing.wrapped(str(reason.example), "      "), "dim"),
        )
    if not found.reasons:
        show("  Its members share no single context: they are alike in spelling, tags and topic.")
    print_history(found.events, found.verdicts)


def _sentence(found: "SentenceTrace", style: str) -> None:
    from epsilon.views.rendering import join, style_named

    show(styled(str(found.location), "bold"))
    previous = None
    for version, sentences in found.versions:
        text = " ".join(join(sentence, style_named(style)) for sentence in sentences)
        stage = f"{version.cycle} {version.stage}" if version.cycle else "tagged"
        label = f"{version.name:4} {stage:14} "
        show(
            styled(label + "(the same)", "dim")
            if text == previous
            else printing.wrapped(text, " " * len(label), label)
        )
        previous = text
