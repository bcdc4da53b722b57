"""Find or build the root that the working documents, tagger and reference call for."""

from collections.abc import Mapping
from dataclasses import asdict
from importlib.metadata import version as installed

import numpy as np

from epsilon.annotators import annotate, tagger
from epsilon.cycle.recording import root_additions
from epsilon.cycle.states import States
from epsilon.errors import EpsilonError, Hint
from epsilon.kb.store import Position, Store
from epsilon.knowledge.decisions import SpellingDecision
from epsilon.knowledge.lineage import ROOT_STAGE, Figures, Version
from epsilon.knowledge.state import State
from epsilon.knowledge.verdicts import decide
from epsilon.language import get_language
from epsilon.methods import fingerprint
from epsilon.progress import Progress
from epsilon.text.document import Document
from epsilon.text.tokens import Tokens, concatenate
from epsilon.vocabulary import vocabulary_method
from epsilon.vocabulary.corpus import build_corpus
from epsilon.vocabulary.reference import Reference
from epsilon.vocabulary.respelling import respell

_TAGGER_INPUTS = ("language", "shipped tagger", "tagger")
_DICTIONARIES = ("simplemma", "wordfreq")


def distinct_documents(working: Mapping[str, str]) -> dict[str, str]:
    """Return paths by digest. A copy of a document would only double its counts.

    They are in order of digest, so that their names have no say in any result.
    """
    paths: dict[str, str] = {}
    for path, digest in working.items():
        paths.setdefault(digest, path)
    return dict(sorted(paths.items()))


def root_method(code: str) -> str:
    language = get_language(code)
    return f"tagger {tagger(language).method}, {vocabulary_method(language)}"


def root_inputs(position: Position, working: Mapping[str, str]) -> dict[str, str]:
    language = get_language(position.workspace.settings.language)
    # By path, as they are listed: the fingerprint of a corpus owes nothing to the method.
    documents = sorted(distinct_documents(working).items(), key=lambda item: item[1])
    return {
        "documents": fingerprint(documents),
        "language": language.code,
        "shipped tagger": tagger(language).method,
        "dictionaries": ", ".join(f"{name} {installed(name)}" for name in _DICTIONARIES),
        "tagger": position.workspace.tagger,
        "reference": position.workspace.reference,
        "spellings": _spellings_input(position),
    }


def spellings_applied(position: Position) -> bool:
    """Tell whether the head's root was built with the verdicts on spellings that now stand."""
    return position.chain[0].inputs.get("spellings", "") == _spellings_input(position)


def _spellings_input(position: Position) -> str:
    return fingerprint(spellings) if (spellings := _spellings(position)) else ""


def _spellings(position: Position) -> tuple[SpellingDecision, ...]:
    return decide([v for v in position.verdicts if v.subject in ("spelling", "verdict")]).spellings


def tagged_alike(position: Position, inputs: Mapping[str, str]) -> list[Version]:
    """Return the roots in which a document has the tokens and tags that some inputs give it."""
    roots = (version for version in position.tree if version.parent is None)
    return [r for r in roots if all(r.inputs[name] == inputs[name] for name in _TAGGER_INPUTS)]


def ensure_root(
    store: Store, states: States, progress: Progress, at_hand: Mapping[str, Document] | None = None
) -> Version:
    """Return the root for today's inputs. `at_hand` holds, by digest, documents just read."""
    position, working = store.position(), store.working_documents()
    if not working:
        raise EpsilonError(
            f"{store.database.path} has no documents.",
            Hint("Add some with `epsilon add FOLDER`.", "Add some first."),
        )
    inputs = root_inputs(position, working)
    language, method = get_language(inputs["language"]), root_method(inputs["language"])
    roots = [version for version in position.tree if version.parent is None]
    if same := next((r for r in roots if (r.inputs, r.method) == (inputs, method)), None):
        return same
    paths = distinct_documents(working)
    alike = tagged_alike(position, inputs)
    tokens = _tokens(store, states, position, paths, alike, at_hand or {}, progress)
    if not len(tokens.words):
        raise EpsilonError("The documents hold no words.", "Add some that have running text.")
    reference = store.resource(position.workspace.reference)
    revise = [Reference.from_bytes(reference).revise] if reference else []
    corpus = respell(build_corpus(tokens, language, *revise), language, _spellings(position))
    state = State(language, corpus.replace(paths=list(paths.values()), digests=list(paths)))
    root = Version(
        id=0,
        parent=None,
        root=0,
        cycle=0,
        stage=ROOT_STAGE,
        method=method,
        automatic=True,
        created="",
        settings=asdict(position.workspace.settings),
        inputs=inputs,
        figures=Figures.of(state),
    )
    root = store.add_version(root, root_additions(state), as_head=not position.chain)
    states.add_root(root, state.corpus)
    return root


def _tokens(
    store: Store,
    states: States,
    position: Position,
    paths: Mapping[str, str],
    earlier: list[Version],
    at_hand: Mapping[str, Document],
    progress: Progress,
) -> Tokens:
    """Take each document's tags from an earlier root where there is one, and tag the rest."""
    batches: list[Tokens] = []
    done: dict[str, None] = {}
    for root in reversed(earlier):
        if len(done) == len(paths):
            break
        corpus = states.root(root.id).corpus
        if found := {d: n for n, d in enumerate(corpus.digests) if d in paths and d not in done}:
            done |= dict.fromkeys(found)
            batches.append(corpus.tokens().select(np.array(list(found.values()))))

    new = [digest for digest in paths if digest not in done]
    unread = [digest for digest in new if digest not in at_hand]
    documents = dict(zip(unread, store.documents([paths[d] for d in unread], unread), strict=True))
    documents |= at_hand
    language = get_language(position.workspace.settings.language)
    annotator = tagger(language, store.resource(position.workspace.tagger))
    batches += annotate(annotator, [documents[digest] for digest in new], progress)

    places = {digest: place for place, digest in enumerate([*done, *new])}
    tokens = concatenate(batches)
    return concatenate([tokens.select(np.array([places[d] for d in paths]))]) if done else tokens
