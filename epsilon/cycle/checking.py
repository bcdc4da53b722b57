"""Check a knowledge base, from the pages of the file up to the meaning of its record."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import zstandard

from epsilon.cycle.loading import Loader
from epsilon.cycle.states import States
from epsilon.errors import EpsilonError
from epsilon.kb.store import Store
from epsilon.knowledge.lineage import Figures, Version
from epsilon.knowledge.state import State
from epsilon.knowledge.verdicts import Verdict, decide
from epsilon.progress import Progress
from epsilon.text.arrays import find
from epsilon.text.hashing import combine
from epsilon.text.pseudotext import Kind
from epsilon.text.terms import are_verbs, keys_of_spans
from epsilon.views.variants import variants

_DAMAGE = EpsilonError, zstandard.ZstdError, LookupError, TypeError, ValueError


def faults(store: Store, progress: Progress) -> list[str]:
    """Return what is wrong with the record. The cache mends itself, so it is not checked."""
    found = store.integrity_faults()
    position, states = store.position(), States(store, progress)
    found += _verdict_faults(position.verdicts)
    versions = [*position.tree, *filter(None, [position.tree.pause])]
    if versions and position.workspace.head not in [version.id for version in versions]:
        found.append("the head is none of the versions")
    for done, version in enumerate(versions, 1):
        name = version.name if version.id >= 0 else "the pause"
        try:
            found += [f"{name}: {fault}" for fault in _version_faults(store, states, version)]
        except _DAMAGE as error:
            found.append(f"{name}: {_in_words(error)}")
        progress("Checking", done, len(versions))
    return found


def _in_words(error: BaseException) -> str:
    cause = error.__cause__ if isinstance(error.__cause__, LookupError) else error
    if isinstance(cause, EpsilonError):
        return cause.cause
    if isinstance(cause, KeyError):
        return f"it refers to {cause}, of which it has no record"
    return f"its rows and arrays do not fit together ({cause})"


def _verdict_faults(verdicts: Sequence[Verdict]) -> Iterator[str]:
    ids = {verdict.id for verdict in verdicts}
    if lost := set(range(1, max(ids, default=0))) - ids:
        yield f"verdict {min(lost)} has been deleted"
    for verdict in verdicts:
        try:
            decide([verdict])
        except (*_DAMAGE, AttributeError):
            yield f"the details of verdict {verdict.id} cannot be read"


def _version_faults(store: Store, states: States, version: Version) -> Iterator[str]:
    state = states.recorded(version)
    for cell in store.record.arrays(version.id).values():
        cell.get()
    if version.parent is None:
        yield from _root_faults(store, version, state)
    if Figures.of(state) != version.figures:
        yield "its figures differ from those recorded"
    yield from _term_faults(store, version, state)
    yield from _class_faults(store, version, state)
    yield from text_faults(state)


def _root_faults(store: Store, root: Version, state: State) -> Iterator[str]:
    """Every token must start with the character that its document has at that offset."""
    corpus = state.corpus.replace(**Loader(store).words(root, state.language))
    if not np.array_equal(np.bincount(corpus.words), corpus.counts):
        yield "its words do not match its tokens"
        return
    initials = np.array([ord(form[0]) for form in corpus.forms])
    for number, document in enumerate(store.documents(corpus.paths, corpus.digests)):
        tokens = slice(*corpus.documents[number : number + 2])
        letters = np.frombuffer(document.text.encode("utf-32-le", "surrogatepass"), np.uint32)
        starts = corpus.starts[tokens]
        inside = (starts + corpus.widths[tokens] <= len(letters)).all()
        if not inside or (letters[starts] != initials[corpus.words[tokens]]).any():
            yield f"the tokens of {document.path} do not match its text"


def _term_faults(store: Store, version: Version, state: State) -> Iterator[str]:
    """Each term that a version records must be spelt, and occur, where it says."""
    applied, cited = (
        store.record.rows(t, version.id, ["id"])["id"] for t in ("terms", "cited_terms")
    )
    corpus, terms, described = state.corpus, state.terms, state.descriptions
    if not applied and not cited:
        return
    rows = np.arange(len(terms))
    keys = {id: key for key, id in described.ids.items()}
    own = terms.rows(keys[id] for id in (*applied, *cited))
    if wrong := set(state.texts(own)) - set(terms.texts(corpus, own)):
        yield f"the term {min(wrong)!r} is not what its tokens say"
    if not np.array_equal(np.bincount(terms.occurrence_terms, minlength=len(rows)), terms.counts):
        yield "the counts of its terms differ from their occurrences"
    found = terms.occurrences(own)
    owners = terms.occurrence_terms[found]
    spans = terms.occurrence_starts[found], terms.occurrence_lengths[found]
    verbs = are_verbs(corpus, terms, rows)[owners]
    if strays := np.count_nonzero(keys_of_spans(corpus, *spans, verbs) != terms.keys[owners]):
        yield f"{strays} occurrences are not of their terms"
    if set(applied) != set(store.record.rows("reasons", version.id, ["term_id"])["term_id"]):
        yield "its reasons are not those of its terms"
    afresh = replace(state, descriptions=described.replace(variants={}))
    new = terms.rows(keys[id] for id in applied)
    if list(map(set, variants(state, new))) != list(map(set, variants(afresh, new))):
        yield "the variants of its terms are not those that occur"


def _class_faults(store: Store, version: Version, state: State) -> Iterator[str]:
    members = store.record.rows("members", version.id, ("term_id", "term"))
    if members["term"]:
        texts = {id: state.descriptions.texts[key] for key, id in state.descriptions.ids.items()}
        if list(map(texts.get, members["term_id"])) != list(members["term"]):
            yield "the members of its classes are not its terms"
        proposed = frozenset().union(*(p.members for p in state.classes.proposed))
        classes = state.classes.applied
        if any(c.score < 1 and c.members.isdisjoint(proposed) for c in classes):
            yield "it has automatic classes that were never proposed"
    if state.senses.counts:
        state.terms.cells["occurrence_senses"].get()


def text_faults(state: State) -> Iterator[str]:
    """Every pseudo-word must stand over tokens that it can expand to."""
    corpus, text = state.corpus, state.text
    ends = text.starts + text.lengths
    if (ends[:-1] > text.starts[1:]).any() or ends.max(initial=0) > len(corpus):
        yield "pseudo-words overlap"
        return
    if (corpus.token_sentences[text.starts] != corpus.token_sentences[ends - 1]).any():
        yield "a pseudo-word crosses a sentence boundary"
    numbers = {name: number for number, name in enumerate(text.class_ids)}
    pairs = [(numbers.get(c.id, 0), m.key) for c in state.classes.applied for m in c.members]
    memberships = np.sort(combine(*np.array(pairs, np.uint64).reshape(-1, 2).T))
    compound = text.kinds[text.symbols] == Kind.COMPOUND
    sound = np.zeros(len(text.starts), bool)
    for keys in (
        corpus.keys(text.starts, text.lengths),
        corpus.term_keys(text.starts, text.lengths),
    ):
        member = find(memberships, combine(text.classes[text.symbols], keys)) >= 0
        sound |= np.where(compound, keys == text.terms[text.symbols], member)
    if not sound.all():
        yield f"{np.count_nonzero(~sound)} pseudo-words stand over words that are not theirs"
