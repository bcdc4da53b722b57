"""Read the user's reference: a corpus, another knowledge base or a frequency list."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from epsilon.annotators import annotate, tagger
from epsilon.cycle.roots import distinct_documents
from epsilon.cycle.states import States
from epsilon.errors import EpsilonError
from epsilon.formats.importing import file_bytes, tables
from epsilon.formats.output import is_database
from epsilon.kb.store import Store
from epsilon.language import get_language
from epsilon.progress import Progress
from epsilon.readers import ReadOptions, read_paths
from epsilon.text.document import Document
from epsilon.text.tokens import concatenate
from epsilon.vocabulary.corpus import build_corpus
from epsilon.vocabulary.reference import Reference

LIST_SHARE = 0.9
"""Of a file's rows, those that must be a word and a number for it to be a frequency list."""
_GROUPED = re.compile(r"[1-9]\d{0,2}([,. ]\d{3})+")
_DECIMAL = re.compile(r"\d+([.,]\d+)?([eE]-?\d{1,2})?")


def read_reference(paths: Sequence[str | Path], code: str, progress: Progress) -> Reference:
    language, first = get_language(code), Path(paths[0])
    if len(paths) == 1 and first.is_file():
        if is_database(first):
            return _of_knowledge_base(first, code, progress)
        if first.suffix.lower() in (".txt", ".csv", ".tsv", ".xlsx", ".freq", ""):
            found = tables(first.name, file_bytes(first), language.encodings)
            rows = next(([cells for _, cells in t.lines] for t in found if t.lines), [])
            if counts := _frequencies(rows):
                return Reference.of_list(first.name, counts, language)
    documents = read_paths(paths, ReadOptions(code, language.encodings), progress).documents
    return _of_documents(first.name, documents, code, progress)


def _of_documents(name: str, documents: list[Document], code: str, progress: Progress) -> Reference:
    language = get_language(code)
    tokens = concatenate(annotate(tagger(language), documents, progress))
    return Reference.of_corpus(name, build_corpus(tokens, language))


def _of_knowledge_base(path: Path, code: str, progress: Progress) -> Reference:
    store = Store(path, progress)
    try:
        store.database.leave_untouched()
        position = store.position()
        if position.workspace.untagged and position.workspace.settings.language == code:
            paths = distinct_documents(store.working_documents())
            documents = store.documents(list(paths.values()), list(paths))
            return _of_documents(path.name, documents, code, progress)
        chain = position.chain
        state = States(store, progress).root(chain[0].id) if chain else None
        if state is None or state.language.code != code:
            raise EpsilonError(f"{path} has no text in this language.", "Name another reference.")
        return Reference.of_corpus(path.name, state.corpus)
    finally:
        store.database.close()


def _frequencies(rows: Sequence[Sequence[str]]) -> dict[str, float]:
    """Return the counts in a list of words and numbers; nothing if the rows are no such list."""
    counts: Counter[str] = Counter()
    listed = 0
    for row in rows:
        cells = [cell for cell in row if cell]
        cells = cells[0].split() if len(cells) == 1 else cells
        numbers = [cell for cell in cells if _DECIMAL.fullmatch(cell) or _GROUPED.fullmatch(cell)]
        words = [cell for cell in cells if cell not in numbers]
        if numbers and len(cells) <= 4:
            listed += 1
            # A number before the word is its rank, unless it is the only one.
            later = (
                [cell for cell in cells[cells.index(words[0]) :] if cell in numbers]
                if words
                else []
            )
            number = (later or numbers)[0]
            grouped = _GROUPED.fullmatch(number)
            value = float(re.sub(r"\D", "", number) if grouped else number.replace(",", "."))
            if words and value:
                counts[words[0]] += value  # type: ignore[assignment]
    return dict(counts) if listed >= LIST_SHARE * (len(rows) - 2) else {}
