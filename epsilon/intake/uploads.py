"""Documents from memory, which no file stands behind."""

from collections.abc import Mapping
from dataclasses import replace

from epsilon.errors import EpsilonError
from epsilon.intake.batch import Batch, known_file
from epsilon.knowledge.corpus import UPLOAD, Added, Remark
from epsilon.readers import ReadOptions, read_bytes
from epsilon.readers.reading import unreadable


def upload(
    batch: Batch, contents: Mapping[str, str | bytes], options: ReadOptions, replacing: bool
) -> Added:
    """Add documents by name. Only with `replacing` does one take an earlier upload's place."""
    results = [
        read_bytes(name, content.encode() if isinstance(content, str) else content, options)
        for name, content in sorted(contents.items())
    ]
    read = [result for result in results if result.document]
    if not read:
        raise unreadable(results) if results else EpsilonError("No document was given.")
    digests = batch.digests([result.document for result in results if result.document])
    for result, digest in zip(read, digests, strict=True):
        path = result.path
        if batch.before.get(path) == digest and not batch.is_upload(path):
            batch.unchanged.append(path)
            continue
        if batch.before.get(path, digest) != digest and not (replacing and batch.is_upload(path)):
            path = batch.free_name(path, digest, contents)
            batch.remarks.append(
                Remark(result.path, f"That name is taken, so it is called {path}.")
            )
        batch.put(known_file(result, path, UPLOAD), digest)
    skipped = tuple(Remark(result.path, result.cause) for result in results if result.cause)
    return replace(batch.outcome(), skipped=skipped)
