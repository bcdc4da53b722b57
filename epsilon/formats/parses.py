"""Analysed sentences as CoNLL-U, as JSON, and as trees to read."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import IO, TYPE_CHECKING, Any

from epsilon.errors import EpsilonError, Hint
from epsilon.knowledge.analyses import Argument, Frame, Word

if TYPE_CHECKING:
    from epsilon.formats.glossary import Glossary
    from epsilon.views.parses import ParsedSentence

GENERATOR = "# generator = Epsilon\n"
"""A file that starts so is not read back from a corpus's folder."""


def conllu(sentences: Iterable["ParsedSentence"], warning: str = "") -> Iterator[str]:
    path, previous = "", -1
    for count, sentence in enumerate(sentences, 1):
        lines = [GENERATOR, f"# {warning}\n" * bool(warning)] * (count == 1)
        location = sentence.location
        if location.path != path or sentence.number <= previous:
            lines.append(f"# newdoc id = {' '.join(sentence.document.split())}\n")
        path, previous = location.path, sentence.number
        lines.append(
            f"# sent_id = {count}\n# sentence = {sentence.number}\n"
            f"# {location.unit} = {location.number}\n# text = {sentence.text}\n"
        )
        notes = _notes(sentence)
        lines += [
            f"{number}\t{form}\t{lemma}\t{part}\t{'_' if tag == part else tag}\t_\t{head}\t"
            f"{relation}\t_\t{'|'.join(notes[number]) if number in notes else '_'}\n"
            for number, form, lemma, part, tag, head, relation, _ in sentence.words
        ]
        yield "".join(lines) + "\n"


def _notes(sentence: "ParsedSentence") -> dict[int, list[str]]:
    """Return the MISC column of each word that has one, in alphabetical order."""
    notes: defaultdict[int, list[str]] = defaultdict(list)
    roles: defaultdict[int, list[str]] = defaultdict(list)
    measures = {unit.head: unit.measures for unit in sentence.units if unit.measures}
    for frame in sentence.frames:
        for argument in frame.arguments:
            roles[argument.head].append(f"{frame.word}:{argument.role}")
            if argument.meaning != argument.head:
                measures[argument.head] = argument.meaning
    for number, measured in measures.items():
        notes[number].append(f"Measures={measured}")
    for reference in sentence.references:
        notes[reference.word].append(f"Refers={reference.sentence}:{reference.antecedent}")
    for number, own in roles.items():
        notes[number].append(f"Roles={','.join(own)}")
    for word in sentence.words:
        if not word.space_after:
            notes[word.number].append("SpaceAfter=No")
    for unit in sentence.units:
        if unit.term:
            notes[unit.first].append(f"Term={unit.status}")
        for number in range(unit.first, unit.last + 1):
            notes[number].append(f"Unit={'B' if number == unit.first else 'I'}-{unit.type}")
    return notes


def sentence_record(sentence: "ParsedSentence") -> dict[str, Any]:
    return {
        "text": sentence.text,
        "location": str(sentence.location),
        "document": sentence.document,
        "number": sentence.number,
        "words": [word._asdict() for word in sentence.words],
        "units": [unit._asdict() for unit in sentence.units],
        "frames": [
            frame._asdict() | {"arguments": [argument._asdict() for argument in frame.arguments]}
            for frame in sentence.frames
        ],
        "references": [reference._asdict() for reference in sentence.references],
    }


def json_list(sentences: Iterable["ParsedSentence"]) -> Iterator[str]:
    before = "[\n"
    for sentence in sentences:
        yield before + json.dumps(sentence_record(sentence), ensure_ascii=False)
        before = ",\n"
    yield "[]\n" if before == "[\n" else "\n]\n"


def tree(sentences: Iterable["ParsedSentence"]) -> Iterator[str]:
    from rich.cells import cell_len

    for count, sentence in enumerate(sentences):
        rows = list(_branches(sentence.words))
        widest = max(cell_len(row) for row, _ in rows)
        lines = [""] * bool(count) + [f"{sentence.location}  {sentence.text}", ""]
        lines += [f"  {row}{' ' * (widest - cell_len(row))}  {w.relation}" for row, w in rows]
        notes = [_frame_line(sentence, frame) for frame in sentence.frames if frame.arguments]
        units: defaultdict[str, list[str]] = defaultdict(list)
        for unit in sentence.units:
            measured = f" of {sentence.words[unit.measures - 1].form}" * bool(unit.measures)
            units[f"{unit.status} term" if unit.type == "term" else unit.type].append(
                f"“{unit.text}”{measured}"
            )
        notes += [f"[{type}] {', '.join(texts)}" for type, texts in units.items()]
        for it in sentence.references:
            where = f", sentence {it.sentence}" * (it.sentence != sentence.number)
            notes.append(f"“{it.text}” refers to “{it.antecedent_text}”{where}")
        yield "\n".join([*lines, *[""] * bool(notes), *(f"  {note}" for note in notes), ""])


def frame_title(frame: Frame) -> str:
    return " ".join(filter(None, [frame.modal, "not" * frame.negated, frame.verb]))


def with_marker(sentence: "ParsedSentence", argument: Argument) -> str:
    """Put an argument's preposition before it, or its postposition after it."""
    if argument.marker and (following := argument.text + argument.marker) in sentence.text:
        return following
    return f"{argument.marker} {argument.text}".strip()


def _frame_line(sentence: "ParsedSentence", frame: Frame) -> str:
    arguments = (f"{it.role} “{with_marker(sentence, it)}”" for it in frame.arguments)
    return f"{frame_title(frame)}: {', '.join(arguments)}"


def _branches(words: tuple[Word, ...]) -> Iterator[tuple[str, Word]]:
    """Yield a row for each word, with its dependents above and below it as they are written."""
    below: defaultdict[int, list[Word]] = defaultdict(list)
    for word in words:
        below[word.head].append(word)
    # Each item has a word, what leads up to it, and the margins above and below it if it is new.
    waiting: list[tuple[Word, str, tuple[str, str] | None]] = [(below[0][0], "", ("", ""))]
    while waiting:
        word, lead, margins = waiting.pop()
        if margins is None:
            yield lead + word.form, word
            continue
        rows: list[tuple[Word, str, tuple[str, str] | None]] = []
        for other in sorted([word, *below[word.number]]):
            margin = margins[other.number > word.number]
            if other is word:
                rows.append((word, lead, None))
            elif other.number < word.number and not rows:
                rows.append((other, margin + "┌─ ", (margin + "   ", margin + "│  ")))
            elif other.number > word.number and other is below[word.number][-1]:
                rows.append((other, margin + "└─ ", (margin + "│  ", margin + "   ")))
            else:
                rows.append((other, margin + "├─ ", (margin + "│  ", margin + "│  ")))
        waiting += reversed(rows)


WRITERS: dict[str, Callable[[Iterable["ParsedSentence"]], Iterator[str]]] = {
    "tree": tree,
    "conllu": conllu,
    "json": json_list,
}


def write_parses(sentences: Iterable["ParsedSentence"], format: str, file: IO[bytes]) -> None:
    file.writelines(text.encode(errors="replace") for text in WRITERS[format](sentences))


def write_conllu(glossary: "Glossary", file: IO[bytes]) -> None:
    if glossary.accepted_only:
        hint = Hint("Leave out --accepted.", "Untick “Only what I accepted”.")
        raise EpsilonError("Trees cannot be limited to what you accepted.", hint)
    texts = conllu(glossary.parses(), glossary.warning)
    file.writelines(text.encode(errors="replace") for text in texts)
