"""Tag a folder in memory, without a knowledge base."""

from pathlib import Path

from epsilon.annotators import annotate, tagger
from epsilon.knowledge.state import State
from epsilon.language import get_language
from epsilon.progress import silent
from epsilon.readers import ReadOptions, read_paths
from epsilon.text.document import Document
from epsilon.text.tokens import concatenate
from epsilon.vocabulary.corpus import build_corpus


def read(folder: Path) -> list[Document]:
    return read_paths([folder], ReadOptions()).documents


def tagged(folder: Path) -> State:
    return state_of(read(folder))


def state_of(documents: list[Document]) -> State:
    language, documents = get_language("en"), sorted(documents, key=lambda d: d.text)
    tokens = concatenate(annotate(tagger(language), documents, silent))
    return State(language, build_corpus(tokens, language))
