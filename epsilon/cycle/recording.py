"""Turn what a stage did into the rows and arrays of the record. `loading` turns them back."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from epsilon.knowledge.record import Additions, Rows
from epsilon.knowledge.state import State
from epsilon.stages import Part
from epsilon.text.arrays import flags
from epsilon.text.category import Category
from epsilon.text.classes import Grouping, parents
from epsilon.text.columns import Cell, Columns
from epsilon.text.pseudotext import Kind
from epsilon.text.structure import splits
from epsilon.text.terms import Terms, are_verbs
from epsilon.text.types import Ints
from epsilon.views.ids import ids_of_rows
from epsilon.views.labels import Members, with_kinds
from epsilon.views.term_reasons import term_reasons
from epsilon.views.variants import variants

TOKEN_ARRAYS = ("words", "starts", "widths", "gaps", "marks", "sentences", "documents")
TEXT_ARRAYS = ("starts", "lengths", "symbols", "class_ids")
CATEGORY_NAMES = [category.name.lower() for category in Category]
KIND_NAMES = [kind.name.lower() for kind in Kind]
_CHANGING = ("scores", "listed", "automatic", "cycles", "long_forms")
"""What a later version may say otherwise of a term that is on record."""


def root_additions(state: State) -> Additions:
    corpus = state.corpus
    rows: dict[str, Rows] = {
        "root_documents": {
            "number": range(len(corpus.paths)),
            "path": corpus.paths,
            "digest": corpus.digests,
        },
        "words": {
            "number": range(len(corpus.counts)),
            "form": corpus.forms,
            "tag": [corpus.tagset[tag] for tag in corpus.tags.tolist()],
            "lemma": corpus.lemmas,
            "count": corpus.counts.tolist(),
            "stem": corpus.stems,
            "category": [CATEGORY_NAMES[category] for category in corpus.categories.tolist()],
            "plural": corpus.plural.view(np.uint8).tolist(),
            "agreement": corpus.agreement.tolist(),
            "frequency": corpus.frequencies.tolist(),
        },
        "phrase_stems": _table(("phrase", "stem"), corpus.phrase_stems.items()),
    }
    arrays = _arrays("tokens", corpus, TOKEN_ARRAYS) | _arrays("text", state.text, TEXT_ARRAYS)
    return Additions(rows, arrays)


def additions(state: State, recorded: State, provides: Part, cycle: int, pause: bool) -> Additions:
    """Return what a state has beyond its parent's, of which `recorded` is the record alone."""
    state = replace(state, descriptions=recorded.descriptions)
    new = Additions(arrays=_arrays("text", state.text, TEXT_ARRAYS))
    classifies = Part.CLASSES in provides
    proposed = [p for p in state.classes.proposed if p.cycle == cycle] if classifies else []
    applied = with_kinds(state, state.classes.applied) if classifies and not pause else []
    if provides & (Part.TERMS | Part.CLASSES):
        state = _add_terms(new, state, recorded.terms, [*proposed, *applied])
    if classifies:
        _add_proposals(new, state.descriptions.ids, proposed)
        _add_classes(new, state, applied)
        if state.senses.counts != recorded.senses.counts:
            _add_senses(new, state)
    _add_pseudo_words(new, state, len(recorded.text.kinds))
    return new


def _arrays(prefix: str, bundle: Columns, names: Sequence[str]) -> dict[str, Cell]:
    return {f"{prefix}.{name}": bundle.cells[name] for name in names}


def _table(names: Sequence[str], rows: Iterable[Sequence[Any]]) -> Rows:
    columns = list(zip(*rows, strict=True)) or [()] * len(names)
    return dict(zip(names, columns, strict=True))


def _add_terms(new: Additions, state: State, known: Terms, classes: Sequence[Grouping]) -> State:
    """Add the terms that are new to the record or have changed, and return them described."""
    terms = state.terms
    old = terms.rows(known.keys.tolist())
    wanted = _terms_to_keep(state, classes) | flags(len(terms), old)
    # An abbreviation is linked to its long form once both are kept.
    kept_forms = terms.long_forms * np.isin(terms.long_forms, terms.keys[wanted])
    state = replace(state, terms=terms.replace(long_forms=kept_forms))
    first = np.flatnonzero(wanted & ~flags(len(terms), old))
    changed = np.any([getattr(state.terms, n)[old] != getattr(known, n) for n in _CHANGING], axis=0)

    new.term_ids = ids_of_rows(state, first)
    keys, described = terms.keys[first].tolist(), state.descriptions
    ids = described.ids | {key: term.id for key, term in zip(keys, new.term_ids, strict=True)}
    texts = described.texts | {key: t.text for key, t in zip(keys, new.term_ids, strict=True)}
    state = replace(state, descriptions=described.replace(ids=ids, texts=texts))

    rows = np.union1d(first, old[changed])
    applying = (terms.cycles > 0) & ~flags(len(terms), old[known.cycles > 0])
    applied, cited = rows[applying[rows]], rows[~applying[rows]]
    new.rows["terms"] = _term_rows(state, applied, splits(state.corpus, terms, applied))
    new.rows["cited_terms"] = _term_rows(state, cited, np.zeros(len(cited), np.int32))
    for table, column, describe in (
        ("variants", "spelling", variants),
        ("reasons", "reason", term_reasons),
    ):
        pairs = zip(new.rows["terms"]["id"], describe(state, applied), strict=True)
        numbered = ((id, *item) for id, items in pairs for item in enumerate(items, 1))
        new.rows[table] = _table(("term_id", "position", column), sorted(numbered))
    if len(first):
        new.arrays |= _occurrences(terms, first, [term.id for term in new.term_ids])
    return state


def _terms_to_keep(state: State, classes: Sequence[Grouping]) -> Ints:
    """Return which terms a version must be able to show without its candidates."""
    terms = state.terms
    accepted = (terms.cycles > 0) | terms.automatic
    keys = {member.key for grouping in classes for member in grouping.members}
    keys.update(state.senses.counts, (grouping.kind for grouping in classes if grouping.kind))
    kept = accepted | flags(len(terms), terms.rows(keys))
    if (named := terms.evidence("named")) is not None:
        kept |= named
    shorts = np.flatnonzero(terms.long_forms)
    longs = terms.rows(terms.long_forms[shorts].tolist())
    linked = accepted[shorts] | accepted[longs]
    kept[shorts[linked]] = kept[longs[linked]] = True
    return kept


def _term_rows(state: State, rows: Ints, cuts: Ints) -> Rows:
    corpus, terms, ids = state.corpus, state.terms, state.descriptions.ids
    starts, lengths = terms.spans(rows)
    named = terms.evidence("named")
    parts = corpus.texts(starts, cuts), corpus.texts(starts + cuts, (lengths - cuts) * (cuts > 0))
    return {
        "id": [ids[key] for key in terms.keys[rows].tolist()],
        "term": state.texts(rows),
        "verb": are_verbs(corpus, terms, rows).tolist(),
        "count": terms.counts[rows].tolist(),
        "score": terms.scores[rows].tolist(),
        "cycle": terms.cycles[rows].tolist(),
        "automatic": terms.automatic[rows].tolist(),
        "proposed": terms.listed[rows].tolist(),
        "named": [False] * len(rows) if named is None else named[rows].tolist(),
        "start": starts.tolist(),
        "length": lengths.tolist(),
        "split": cuts.tolist(),
        "first_part": [part or None for part in parts[0]],
        "second_part": [part or None for part in parts[1]],
        "long_form": list(map(ids.get, terms.long_forms[rows].tolist())),
    }


def _occurrences(terms: Terms, rows: Ints, ids: list[str]) -> dict[str, Cell]:
    """Return the occurrences of some terms, one term after another."""
    found = terms.occurrences(rows)
    places = np.zeros(len(terms), np.min_scalar_type(len(rows)))
    places[rows] = np.arange(len(rows))
    found = found[np.argsort(places[terms.occurrence_terms[found]], kind="stable")]
    columns = {
        "term_ids": ids,
        "counts": terms.counts[rows],
        "starts": terms.occurrence_starts[found],
        "lengths": terms.occurrence_lengths[found],
    }
    return {f"occurrences.{name}": Cell(None, values) for name, values in columns.items()}


def _add_proposals(new: Additions, ids: Mapping[int, str], proposed: Sequence[Grouping]) -> None:
    numbered = list(enumerate(proposed, 1))
    new.rows["proposed_classes"] = _table(
        ("number", "score", "kind"), ((n, p.score, ids.get(p.kind)) for n, p in numbered)
    )
    new.rows["proposed_members"] = _table(
        ("number", "term_id", "sense"),
        ((n, ids[member.key], member.sense) for n, p in numbered for member in p.members),
    )


def _add_classes(new: Additions, state: State, classes: Sequence[Grouping]) -> None:
    ids, known = state.descriptions.ids, Members(state, classes)
    class_rows, member_rows = [], []
    for grouping, parent in zip(classes, parents(classes), strict=True):
        members = known.in_order(grouping)
        above = None if parent is None else classes[parent].id
        label = known.label(members, grouping.kind)
        class_rows.append(
            (grouping.id, label, above, grouping.cycle, grouping.score, ids.get(grouping.kind))
        )
        member_rows += [
            (grouping.id, position, ids[member.key], known.texts[member.key], member.sense)
            for position, member in enumerate(members, 1)
        ]
    new.rows["classes"] = _table(("id", "label", "parent", "cycle", "score", "kind"), class_rows)
    new.rows["members"] = _table(("class_id", "position", "term_id", "term", "sense"), member_rows)


def _add_senses(new: Additions, state: State) -> None:
    terms, senses, ids = state.terms, state.senses, state.descriptions.ids
    new.rows["senses"] = _table(
        ("term_id", "sense", "count"),
        (
            (ids[key], *pair)
            for key, counts in senses.counts.items()
            for pair in enumerate(counts, 1)
        ),
    )
    found = terms.occurrences_in_order(terms.rows(senses.counts))
    columns = {
        "occurrences": terms.occurrence_senses[found],
        "exemplars": senses.exemplars,
        "exemplar_terms": [ids[key] for key in senses.exemplar_keys.tolist()],
        "exemplar_senses": senses.exemplar_senses,
    }
    new.arrays |= {f"senses.{name}": Cell(None, values) for name, values in columns.items()}


def _add_pseudo_words(new: Additions, state: State, first: int) -> None:
    text, described = state.text, state.descriptions
    keys = text.terms[first:].tolist()
    new.rows["pseudo_words"] = {
        "number": range(first + 1, len(text.kinds) + 1),
        "kind": [KIND_NAMES[kind] for kind in text.kinds[first:].tolist()],
        "term_id": [described.ids[key] if key else None for key in keys],
        "term": [described.texts[key] if key else None for key in keys],
        "class_id": [text.class_ids[number] or None for number in text.classes[first:].tolist()],
        "subclass_id": [text.class_ids[n] or None for n in text.subclasses[first:].tolist()],
        "sense": text.senses[first:].tolist(),
    }
