"""Tag a folder in memory, without a knowledge base."""

from pathlib import Path

from epsilon.language import get_language
from epsilon.progress import silent
from epsilon.readers import ReadOptions, read_paths
from epsilon.stages.base import State
from epsilon.stages.root import root_state, tag
from epsilon.text.tokens import concatenate


def tagged(folder: Path) -> State:
    language = get_language("en")
    documents = read_paths([folder], ReadOptions()).documents
    return root_state(concatenate(tag(documents, language, None, silent)), [], [], language)
