"""What an annotator is, and how its batches are shared out."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

from epsilon.progress import Progress
from epsilon.workers import in_processes

Required = TypeVar("Required")
Provided = TypeVar("Provided")


@dataclass(frozen=True, kw_only=True)
class Annotator(Generic[Required, Provided]):
    activity: str
    """What a progress bar calls its work."""
    method: str
    """Names its code and models. A document that this method has seen is not annotated again."""
    batches: Callable[[Required], Iterable[Required]]
    """Cut the work into shares."""
    annotate: Callable[[Required], Provided]
    """Annotate a batch, in any process. No document's result depends on the others."""


def annotate(
    annotator: Annotator[Required, Provided], given: Required, progress: Progress
) -> list[Provided]:
    """Return the result of each batch, using every core if there are several batches."""
    batches = list(annotator.batches(given))
    results = []
    progress(annotator.activity, 0, len(batches))
    for result in in_processes(annotator.annotate, batches):
        results.append(result)
        progress(annotator.activity, len(results), len(batches))
    return results
