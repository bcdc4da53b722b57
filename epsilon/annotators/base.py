"""What an annotator is, and how documents are shared out to it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from epsilon.progress import Progress
from epsilon.text.document import Document
from epsilon.workers import in_processes

Result = TypeVar("Result")

BATCH_CHARACTERS = 6_000_000
"""Large enough that few words are met anew in each batch, small enough to share among cores."""


@dataclass(frozen=True, kw_only=True)
class Annotator(Generic[Result]):
    activity: str
    """What a progress bar calls its work."""
    method: str
    """Names its code and models. A document that this method has seen is not annotated again."""
    annotate: Callable[[Sequence[Document]], Result]
    """Annotate a batch, in any process. No document's result depends on the others."""


def annotate(
    annotator: Annotator[Result], documents: Sequence[Document], progress: Progress
) -> list[Result]:
    """Return the result of each batch, using every core if there are several batches."""
    batches = list(_batches(documents))
    results = []
    progress(annotator.activity, 0, len(batches))
    for result in in_processes(annotator.annotate, batches):
        results.append(result)
        progress(annotator.activity, len(results), len(batches))
    return results


def _batches(documents: Sequence[Document]) -> Iterator[Sequence[Document]]:
    first = size = 0
    for number, document in enumerate(documents, 1):
        size += len(document.text)
        if size >= BATCH_CHARACTERS or number == len(documents):
            yield documents[first:number]
            first, size = number, 0
