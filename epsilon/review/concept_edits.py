"""Turn the specialist's edits to concepts into verdicts."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import count

from epsilon.errors import EpsilonError, Hint, check_choice
from epsilon.knowledge import cells
from epsilon.knowledge.cells import Changes, base_language, field_cell, parse_term, term_cell
from epsilon.knowledge.verdicts import Verdict
from epsilon.review.term_edits import FORCE, attested_rows, clean, remark
from epsilon.views.concept_index import Label, Shaped
from epsilon.views.ids import ids_in_verdicts
from epsilon.views.view import Knowledge

LANGUAGE_TAG = re.compile(r"[A-Za-z]{2,3}([-_][A-Za-z0-9]{2,8}){0,3}")


class ConceptEditor:
    """Gathers the changes of one verdict. A term that joins a concept is accepted by that."""

    def __init__(self, knowledge: Knowledge, force: bool = False) -> None:
        self._knowledge, self._force = knowledge, force
        self._index, self._code = knowledge.concepts, knowledge.state.language.code
        self._changes: Changes = {}

    def verdict(self, action: str, text: str, note: str, cycle: int | None) -> Verdict:
        details = {"changes": self._changes}
        return Verdict("concept", action, text, details, remark(note), cycle or 1)

    def merge(self, names: Sequence[str]) -> Shaped:
        """Bring the concepts of some terms under the first."""
        target, *others = {c.name: c for c in map(self._open, names)}.values()
        if not others:
            raise EpsilonError(
                "Those are one concept already.", "Name two different terms or more."
            )
        for other in others:
            target = self.absorb(target, other)
        return target

    def split(self, texts: Sequence[str]) -> None:
        """Move some terms of one concept into a concept of their own."""
        concept = self._holder(texts[0])
        leaving = [label for text in texts for label in self._labels(concept, text)]
        if not (staying := [t for t in concept.labels if t.key and t not in leaving]):
            hint = "Name only the terms that should leave."
            raise EpsilonError(f"No term would be left in {concept.labels[0].text!r}.", hint)
        name = self.new_name(leaving[0].text)
        lead = next((label for label in leaving if label.status != "deprecated"), None)
        for label in leaving:
            status = "deprecated" if label.status == "deprecated" else "admitted"
            self._set(concept.name, label.cell, None)
            self._set(name, label.cell, "preferred" if label == lead else status)
        if concept.labels[0] in leaving and staying[0].status == "admitted":
            self._set(concept.name, staying[0].cell, "preferred")

    def deprecate(self, text: str, use: str | None) -> None:
        text = clean(text)
        if use is None:
            concept = self._open(text, "deprecated")
        elif clean(use) == text:
            raise EpsilonError(
                f"{text!r} cannot replace itself.",
                Hint("Name another term with --use.", "Name another term."),
            )
        else:
            concept, own = self._open(use), self._open(text, "deprecated")
            concept = (
                concept
                if concept.name == own.name or self._key(text) in concept.keys
                else self.absorb(concept, own)
            )
            self._prefer(concept, clean(use))
        # To deprecate one spelling of a term in favour of another, it is kept just as it was typed.
        respelt = use is not None and self._key(text) == self._key(use)
        labels = [t.cell for t in self._labels(concept, text) if not respelt or t.text == text]
        for cell in labels or [term_cell(self._code, text)]:
            self._set(concept.name, cell, "deprecated")

    def prefer(self, text: str) -> None:
        self._prefer(self._open(text), clean(text))

    def admit(self, text: str) -> None:
        concept = self._holder(text)
        self.restate(concept, self._labels(concept, text)[0].key, "admitted")

    def restate(self, concept: Shaped, key: int, status: str) -> None:
        """Give every spelling of one of a concept's terms a status."""
        for label in concept.labels:
            if label.key == key:
                self._set(concept.name, label.cell, status)

    def translate(self, name: str, language: str, text: str, status: str | None) -> None:
        """Give a concept a term in another language, or with no status take it away."""
        check_choice("status", status, cells.TERM_STATUSES[:4])
        if not LANGUAGE_TAG.fullmatch(language):
            raise EpsilonError(
                f"{language!r} is no language code.", "Give one such as es or pt-BR."
            )
        if base_language(language) == self._code:
            raise EpsilonError("That is the corpus's own language.", "Merge the two terms instead.")
        concept, text = self._open(name), clean(text)
        alike = [t for t in concept.labels if t.language.lower() == language.lower()]
        if status is None and text not in [label.text for label in alike]:
            known = ", ".join(label.text for label in alike) or "none"
            raise EpsilonError(f"It has no term {text!r} in {language}.", f"It has: {known}.")
        for label in alike:
            if status == label.status == "preferred":
                self._set(concept.name, label.cell, "admitted")
        self._set(concept.name, term_cell(alike[0].language if alike else language, text), status)

    def describe(self, name: str, values: Mapping[str, str], fields: Mapping[str, str]) -> None:
        concept = self._open(name)
        for cell, value in values.items():
            self._set(
                concept.name, cell, remark(value) if value or cell == cells.DEFINITION else None
            )
        for field, value in fields.items():
            self._set(concept.name, field_cell(clean(field)), remark(value) or None)

    def term_ids(self, texts: Sequence[str]) -> dict[str, str]:
        found = ids_in_verdicts(
            self._knowledge.state, [Verdict("term", "", text) for text in texts]
        )
        return {text: known.id for text, [known] in zip(texts, found, strict=True)}

    def new_name(self, text: str) -> str:
        """Return what to call a new concept: its term's id, so that a published one stays."""
        known = self.term_ids([text])[text]
        taken = self._knowledge.decisions.concepts.keys() | self._changes.keys()
        options = (known + f"-{number}" * (number > 1) for number in count(1))
        return next(name for name in options if name not in taken)

    def _set(self, name: str, cell: str, value: str | None) -> None:
        changes = self._changes.setdefault(name, {})
        changes[cell] = value
        if self._knowledge.decisions.concepts.get(name, {}).get(cell) == value:
            del changes[cell]
        if not changes:
            del self._changes[name]

    def _key(self, text: str) -> int:
        return self._knowledge.key(clean(text))

    def _holder(self, text: str) -> Shaped:
        """Return a term's concept, with the abbreviation or long form that the text gives it."""
        table, key = self._knowledge.table, self._key(text)
        [row] = table.rows([key]).tolist()
        if self._index.of(key) or row < 0:
            return self._open(text)
        long_form = table.rows([int(table.long_forms[row])])
        if long_form[0] < 0:
            return self._open(text)
        concept = self._open(self._knowledge.texts(long_form)[0], keep=False)
        short = Label(term_cell(self._code, text), self._code, clean(text), "admitted", key)
        return Shaped(concept.name, concept.cells, (*concept.labels, short))

    def _labels(self, concept: Shaped, text: str) -> list[Label]:
        labels = [label for label in concept.labels if label.key == self._key(text)]
        if not labels:
            raise EpsilonError(
                f"{text!r} is not a term of {concept.labels[0].text!r}.",
                Hint(
                    "`epsilon concept show` lists its terms.", "The concept's page lists its terms."
                ),
            )
        return labels

    def _open(self, name: str, status: str = "preferred", keep: bool = True) -> Shaped:
        """Return the concept with an id or a term, making one if the term has none."""
        if concept := self._index.by_id.get(name) or self._index.of(key := self._key(name)):
            return concept
        knowledge, text = self._knowledge, clean(name)
        decided = knowledge.matched.decided.get(key)
        if decided and decided.accepted is False:
            raise EpsilonError(
                f"{text!r} is a rejected term.", "Accept it first, or undo that verdict."
            )
        if not (decided or self._force or attested_rows(knowledge, [text])[0][0]):
            raise knowledge.unknown(text, FORCE)
        if status == "preferred" and knowledge.row(text) >= 0:
            text = knowledge.term(text).text
        label = Label(term_cell(self._code, text), self._code, text, status, key)
        pending = (n for n, some in self._changes.items() for c in some if self._holds(c, key))
        if (new := next(pending, None)) is None:
            new = self.new_name(text)
            if keep:
                self._set(new, label.cell, status)
        return Shaped(new, {label.cell: status}, (label,))

    def _holds(self, cell: str, key: int) -> bool:
        term = parse_term(cell)
        return term is not None and term[0] == self._code and self._key(term[1]) == key

    def _prefer(self, concept: Shaped, text: str) -> None:
        labels = self._labels(concept, text)
        shown = self._knowledge.term(text).text if self._knowledge.row(text) >= 0 else text
        inflected = text.lower().startswith(shown.lower()) and text != shown
        chosen = next(
            (t.cell for t in labels if t.text == text or inflected), term_cell(self._code, text)
        )
        for label in concept.labels:
            if label.key and label.status == "preferred":
                self._set(concept.name, label.cell, "admitted")
        self._set(concept.name, chosen, "preferred")

    def absorb(self, target: Shaped, other: Shaped) -> Shaped:
        """Move all that one concept has into another, which has the last word."""
        merged = dict(target.cells)
        led = {base_language(t.language) for t in target.labels if t.status != "deprecated"}
        for cell, value in other.cells.items():
            self._set(other.name, cell, None)
            term = parse_term(cell)
            if term and value == "preferred" and base_language(term[0]) in led:
                value = "admitted"
            if cell == cells.DEFINITION and self._index.definition(target) not in ("", value):
                cell = field_cell("other definition")
            elif not term and merged.get(cell, value) != value and cell != cells.TBX:
                cell = field_cell(f"other {cells.cell_in_words(cell)}")
            self._set(target.name, cell, merged.setdefault(cell, value))
        moved = tuple(label._replace(status=merged[label.cell]) for label in other.labels)
        return Shaped(target.name, merged, target.labels + moved)


def reworded(knowledge: Knowledge, edit: Verdict) -> list[Verdict]:
    """Return an edit of a term, with what bears on its whole concept as a verdict on that."""
    concept = knowledge.concepts.of(knowledge.key(edit.text))
    if concept is None:
        return [edit]
    editor, wording, lead = ConceptEditor(knowledge), dict(edit.details), concept.labels[0]
    if (definition := wording.pop(cells.DEFINITION, None)) not in (
        None,
        knowledge.concepts.definition(concept),
    ):
        editor.describe(concept.id, {cells.DEFINITION: definition}, {})
    verdicts = []
    preferred = wording.get(cells.PREFERRED)
    if preferred in [label.text for label in concept.labels if label.key]:
        editor.prefer(wording.pop(cells.PREFERRED))
    elif preferred is not None and lead.key != knowledge.key(edit.text):
        verdicts.append(
            Verdict("term", "edit", lead.text, {cells.PREFERRED: wording.pop(cells.PREFERRED)})
        )
    shaping = editor.verdict("edit", edit.text, "", None)
    verdicts += [shaping] * bool(shaping.details["changes"])
    return verdicts + [
        replace(edit, details=wording or {cells.DEFINITION: definition or ""})
    ] * bool(wording or not verdicts)


def readmitted(knowledge: Knowledge, verdict: Verdict) -> Verdict:
    """Return the acceptance of a deprecated term as a verdict to admit it."""
    if (
        verdict.action != "accept"
        or knowledge.key(verdict.text) not in knowledge.concepts.deprecated
    ):
        return verdict
    editor = ConceptEditor(knowledge)
    editor.admit(verdict.text)
    return editor.verdict("admit", verdict.text, verdict.note, verdict.from_cycle)


def judge_pairs(
    knowledge: Knowledge,
    action: str,
    pairs: Sequence[tuple[str, str]],
    note: str,
    cycle: int | None,
    after: Callable[[Sequence[Verdict]], Knowledge],
) -> list[Verdict]:
    """Merge or tell apart proposed synonyms. `after` gives what some more verdicts would leave."""
    verdicts: list[Verdict] = []
    for pair in pairs:
        if action == "reject":
            details = {"terms": sorted(pair)}
            verdicts.append(
                Verdict("synonym", action, " = ".join(sorted(pair)), details, remark(note))
            )
            continue
        now = after(verdicts) if verdicts else knowledge
        if now.key(pair[1]) not in now.concepts.synonyms(now.key(pair[0])) or len(pairs) == 1:
            editor = ConceptEditor(now, force=True)
            editor.merge(pair)
            verdicts.append(editor.verdict("merge", " = ".join(pair), note, cycle))
    return verdicts
