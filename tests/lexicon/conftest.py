from collections.abc import Callable, Iterable

import pytest

from epsilon.knowledge.state import State
from epsilon.language import get_language
from epsilon.text.document import Document, GivenTokens
from epsilon.vocabulary.corpus import build_corpus

TAGS = {
    "DT": "the a an each this",
    "IN": "on in with for by of from that",
    "TO": "to",
    "PRP": "we they it",
    "CD": "two three",
    "RP": "up",
    "VBZ": "is has",
    "JJ": "large",
    "CC": "and",
    ".": ".",
}
_TAG_OF = {word: tag for tag, words in TAGS.items() for word in words.split()}


def _tagged(sentences: Iterable[str]) -> Document:
    """Read "word/TAG". A word with no tag has the one in `TAGS`, or is a singular noun."""
    text, starts, ends, openings = "", [], [], []
    tags: list[str] = []
    for sentence in sentences:
        openings.append(len(tags))
        for token in sentence.split():
            form, _, tag = token.partition("/")
            starts.append(len(text))
            ends.append(len(text) + len(form))
            tags.append(tag or _TAG_OF.get(form, "NN"))
            text += form + " "
    given = GivenTokens(tuple(starts), tuple(ends), tuple(tags), tuple(openings))
    return Document("text", text, given=given)


@pytest.fixture
def read() -> Callable[..., State]:
    """Make a root of tagged sentences, so that no test of a measure depends on the tagger."""

    def root(sentences: Iterable[str] | str, code: str = "en") -> State:
        language = get_language(code)
        raw = isinstance(sentences, str)
        document = Document("text", str(sentences)) if raw else _tagged(sentences)
        return State(language, build_corpus(language.tag([document], None), language))

    return root
