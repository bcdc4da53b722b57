"""Find or build the root that the working documents, tagger and reference call for."""

from collections.abc import Mapping
from itertools import groupby

from epsilon.errors import EpsilonError
from epsilon.kb.store import Position, Store
from epsilon.knowledge.lineage import ROOT_STAGE, Version
from epsilon.language import get_language
from epsilon.progress import Progress
from epsilon.stages.base import fingerprint
from epsilon.stages.reference import Reference
from epsilon.stages.root import root_state, tag
from epsilon.text.document import Document
from epsilon.text.tokens import Tokens, concatenate

_TAGGER_INPUTS = ("language", "shipped tagger", "tagger")


def distinct_documents(working: Mapping[str, str]) -> dict[str, str]:
    """Return paths by digest, in order. A copy of a document would only double its counts."""
    paths: dict[str, str] = {}
    for path, digest in working.items():
        paths.setdefault(digest, path)
    return paths


def root_inputs(position: Position, working: Mapping[str, str]) -> dict[str, str]:
    language = get_language(position.workspace.settings.language)
    return {
        "documents": fingerprint(list(distinct_documents(working).items())),
        "language": language.code,
        "shipped tagger": language.tagger_id,
        "tagger": position.workspace.tagger,
        "reference": position.workspace.reference,
    }


def ensure_root(
    store: Store, progress: Progress, at_hand: Mapping[str, Document] | None = None
) -> Version:
    """Return the root for today's inputs. `at_hand` holds, by digest, documents just read."""
    position, working = store.position(), store.working_documents()
    if not working:
        raise EpsilonError(
            f"{store.database.path} has no documents.", "Add some with `epsilon add FOLDER`."
        )
    inputs = root_inputs(position, working)
    roots = [version for version in position.tree if version.parent is None]
    if same := next((root for root in roots if root.inputs == inputs), None):
        return same
    paths = distinct_documents(working)
    alike = [r for r in roots if all(r.inputs[name] == inputs[name] for name in _TAGGER_INPUTS)]
    tokens = _tokens(store, position, paths, alike, at_hand or {}, progress)
    if not len(tokens.words):
        raise EpsilonError("The documents hold no words.", "Add some that have running text.")
    reference = store.resource(position.workspace.reference)
    state = root_state(
        tokens,
        list(paths.values()),
        list(paths),
        get_language(inputs["language"]),
        Reference.from_bytes(reference).revise if reference else lambda analysis: analysis,
    )
    settings = position.workspace.settings
    return store.add_version(state, None, ROOT_STAGE, 0, True, settings, inputs, not position.chain)


def _tokens(
    store: Store,
    position: Position,
    paths: Mapping[str, str],
    earlier: list[Version],
    at_hand: Mapping[str, Document],
    progress: Progress,
) -> Tokens:
    """Take each document's tags from an earlier root where there is one, and tag the rest."""
    batches: list[Tokens] = []
    places: dict[str, tuple[int, int]] = {}
    for root in reversed(earlier):
        if len(places) == len(paths):
            break
        corpus = store.state(root.snapshot).corpus
        found = {d: n for n, d in enumerate(corpus.digests) if d in paths and d not in places}
        if found:
            places |= {digest: (len(batches), number) for digest, number in found.items()}
            batches.append(corpus.tokens())

    new = [digest for digest in paths if digest not in places]
    unread = [digest for digest in new if digest not in at_hand]
    documents = dict(zip(unread, store.documents([paths[d] for d in unread], unread), strict=True))
    documents |= at_hand
    language = get_language(position.workspace.settings.language)
    tagger = store.resource(position.workspace.tagger)
    digests = iter(new)
    for batch in tag([documents[digest] for digest in new], language, tagger, progress):
        places |= {next(digests): (len(batches), n) for n in range(len(batch.documents) - 1)}
        batches.append(batch)

    parts = []
    ordered = enumerate(places[digest] for digest in paths)
    for (source, _), run in groupby(ordered, lambda item: (item[1][0], item[1][1] - item[0])):
        numbers = [number for _, (_, number) in run]
        batch = batches[source]
        whole = len(numbers) == len(batch.documents) - 1
        parts.append(batch if whole else batch.select(numbers[0], numbers[-1] + 1))
    return concatenate(parts)
