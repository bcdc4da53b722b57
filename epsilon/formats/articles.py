"""A glossary as its readers see it, in a shape that every kind of page can show."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from epsilon.formats.glossary import Glossary
from epsilon.knowledge.models import Concept, GlossaryEntry
from epsilon.views.definitions import Draft

PUBLISHED = 0.5
"""The score from which a concept is published without a verdict."""
LONGEST_LINK = 6
"""Words."""
_WORD = re.compile(r"\w+(?:['’-]\w+)*")
_ADDRESS = re.compile(r"https?://|mailto:", re.IGNORECASE)
# HTML in a definition stays text.
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).disable(["heading", "lheading", "image"])


class Run(NamedTuple):
    text: str
    bold: bool = False
    italic: bool = False
    code: bool = False
    anchor: str = ""
    """That of the article that it leads to."""
    address: str = ""
    language: str = ""


class Paragraph(NamedTuple):
    runs: list[Run]
    kind: str = ""
    """An "item" of a list, a "listing" of code, or a "remark" on the term."""


@dataclass(frozen=True)
class Article:
    headword: str
    anchor: str
    paragraphs: list[Paragraph]


def sections(glossary: Glossary) -> list[tuple[str, list[Article]]]:
    """Return the articles under their first letters."""

    def place(article: Article) -> tuple[str, str]:
        name = article.headword.casefold()
        return name[0].upper() if name[0].isalpha() else "#", name

    ordered = sorted(_Writer(glossary).articles(), key=place)
    return [(letter, list(some)) for letter, some in groupby(ordered, lambda each: place(each)[0])]


def _definition(entry: GlossaryEntry, drafts: bool) -> str:
    return entry.definition if drafts and not entry.is_doubtful else entry.concept.definition


def _chosen(glossary: Glossary) -> list[tuple[GlossaryEntry, str]]:
    """Return what was accepted, and what the text plainly defines, each with its definition."""
    drafts = not glossary.accepted_only
    listed = [
        c for c in glossary.concepts if glossary.details or c.status != "automatic" or c.definition
    ]
    if not (drafts or glossary.details):  # No score or passage is shown, so none is worked out.
        return [(GlossaryEntry(c, 0.0, ()), c.definition) for c in listed]
    draft = Draft(glossary.knowledge)
    found = {entry.concept.id: entry for entry in draft.entries()} if drafts else {}
    kept = {id: e for id, e in found.items() if e.score >= PUBLISHED and _definition(e, drafts)}
    kept |= {entry.concept.id: entry for entry in draft.of(listed)}
    return [(entry, _definition(entry, drafts)) for entry in kept.values()]


class _Writer:
    def __init__(self, glossary: Glossary) -> None:
        self._glossary, self._chosen = glossary, _chosen(glossary)
        concepts = [entry.concept for entry, _ in self._chosen]
        self._forms = {concept.id: glossary.forms(concept) for concept in concepts}
        plurals = glossary.knowledge.state.language.plurals
        self._anchors = {
            form if form.isupper() else form.lower(): id
            for id, forms in reversed(self._forms.items())
            for own, deprecated in forms.items()
            for form in (own, *plurals(own))
            if not deprecated
        }

    def articles(self) -> Iterator[Article]:
        headwords = {entry.term.casefold() for entry, _ in self._chosen}
        for entry, definition in self._chosen:
            concept = entry.concept
            paragraphs = [*self._defining(definition, concept.id), *self._remarks(concept)]
            if self._glossary.details:
                paragraphs += self._details(entry)
            yield Article(concept.name, concept.id, paragraphs)
            others = [*concept.synonyms, *concept.deprecated]
            for number, term in enumerate(others, 1):
                if term.text.casefold() not in headwords:
                    kind = "instead" if term.status == "deprecated" else "see"
                    before, after = self._glossary.wording[kind].split("{}")
                    runs = [Run(before), Run(concept.name, anchor=concept.id), Run(after)]
                    yield Article(term.text, f"{concept.id}-see-{number}", [Paragraph(runs)])

    def _remarks(self, concept: Concept) -> Iterator[Paragraph]:
        words = self._glossary.wording
        facts = {
            words["deprecated"]: words["obsolete"] * (concept.status == "deprecated"),
            words["also"]: ", ".join(t.text for t in concept.synonyms if t.text != concept.name),
            words["avoid"]: ", ".join(term.text for term in concept.deprecated),
            words["subject_field"]: concept.subject_field,
        }
        yield from (_remark(name, Run(value)) for name, value in facts.items() if value)
        for term in concept.translations:
            name = term.language + f", {words['deprecated'].lower()}" * (
                term.status == "deprecated"
            )
            yield _remark(name, Run(term.text, language=term.language))

    def _details(self, entry: GlossaryEntry) -> Iterator[Paragraph]:
        glossary, concept = self._glossary, entry.concept
        own, named = glossary.entry_of.get(concept.terms[0].key), {t.text for t in concept.terms}
        forms = [
            f for f, barred in self._forms[concept.id].items() if not barred and f not in named
        ]
        count = f"{concept.count}×" if concept.count else "not in the corpus"
        status = [
            own.part_of_speech if own else "",
            concept.status,
            count,
            f"score {entry.score:.2f}",
        ]
        facts = {
            "Status": " · ".join(filter(None, status)),
            "Source": str(entry.location or "")
            * (bool(concept.definition) or not glossary.accepted_only),
            "Written": ", ".join(form for form in forms if form != concept.name),
            "Example": f"{own.example} ({own.example.location})" if own and own.example else "",
            "Short for": own.long_form if own else "",
            "A kind of": own.broader if own else "",
            "Class": "; ".join(glossary.labels[id] for id in glossary.classes_of(concept)),
        }
        for name, value in facts.items():
            if value:
                linked = name in ("Short for", "A kind of")
                yield _remark(name, Run(value, anchor=self._anchor(value) * linked))

    def _defining(self, definition: str, own: str) -> Iterator[Paragraph]:
        linked, kind = {own}, ""
        for token in _MARKDOWN.parse(definition):
            if token.type == "list_item_open":
                kind = "item"
            elif token.type in ("fence", "code_block"):
                yield Paragraph([Run(token.content.rstrip("\n"), code=True)], "listing")
            elif token.children:
                runs = [part for run in _runs(token.children) for part in self._linked(run, linked)]
                yield Paragraph(runs, kind)
                kind = ""

    def _anchor(self, text: str) -> str:
        return self._anchors.get(text) or self._anchors.get(text.lower(), "")

    def _linked(self, run: Run, linked: set[str]) -> Iterator[Run]:
        """Lead from the first mention of each other entry to it, the longest term first."""
        words = [] if run.code or run.address else [m.span() for m in _WORD.finditer(run.text)]
        done = reach = 0
        for at, (start, _) in enumerate(words):
            ends = (end for _, end in reversed(words[at : at + LONGEST_LINK]) if start >= reach)
            if end := next((end for end in ends if self._anchor(run.text[start:end])), 0):
                anchor, reach = self._anchor(run.text[start:end]), end
                if anchor not in linked:
                    yield from [run._replace(text=run.text[done:start])] * (start > done)
                    yield run._replace(text=run.text[start:end], anchor=anchor)
                    linked.add(anchor)
                    done = end
        yield from [run._replace(text=run.text[done:])] * (done < len(run.text))


def _remark(name: str, value: Run) -> Paragraph:
    return Paragraph([Run(f"{name}:", italic=True), Run(" "), value], "remark")


def _runs(tokens: list[Token]) -> Iterator[Run]:
    look = Run("")
    for token in tokens:
        if token.tag == "strong":
            look = look._replace(bold=token.nesting > 0)
        elif token.tag == "em":
            look = look._replace(italic=token.nesting > 0)
        elif token.tag == "a":
            address = str(token.attrs.get("href", ""))
            look = look._replace(address=address if _ADDRESS.match(address) else "")
        elif token.content or token.tag == "br":
            yield look._replace(text=token.content or " ", code=token.tag == "code")
