"""The variants, reasons and labels that the release worked out each time that it showed them."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from .snapshots import CAPITAL, HASH_BASE, Terms

_PHRASES = {
    "frequency": ("it occurs {count}", "it occurs {count}: {shortfall}"),
    "freedom": (
        "it stands on its own, in varied contexts",
        "it mostly occurs inside longer phrases",
    ),
    "position": (
        "it is used as the name of a thing, where nouns stand",
        "it seldom stands where the name of a thing would",
    ),
    "prose": (
        "it occurs in running prose on the corpus's subject",
        "it occurs in headings, names, lists or passages off the subject",
    ),
    "head": (
        "{head} is used like a term of this subject{head_ratio}",
        "{head} is used like an everyday or incidental word",
    ),
    "modifier": (
        "{modifier} names a kind{modifier_ratio}",
        "{modifier} describes rather than names a kind",
    ),
    "vocabulary": ("its words belong to this subject", "it has a vague or everyday word"),
    "form": (
        "its tags and spelling ({tags}) are usual for a term",
        "its tags or spelling ({tags}) are unusual for a term",
    ),
    "cohesion": (
        "its words keep together far more than chance would have it",
        "its words are as often found apart",
    ),
    "family": (
        "other phrases with its words score well",
        "other phrases with its words score poorly",
    ),
}


def variants(terms: Terms, rows: list[int]) -> dict[int, list[str]]:
    """Return each term's other spellings, less those that differ only by opening a sentence."""
    corpus, found = terms.corpus, terms.occurrences(rows)
    starts, lengths = terms.occurrence_starts[found], terms.occurrence_lengths[found]
    spellings = terms.occurrence_terms[found].astype(np.uint64)
    for offset in range(int(lengths.max(initial=0))):
        longer = lengths > offset
        mixed = spellings[longer] ^ (spellings[longer] >> np.uint64(29))
        forms = corpus.form_hashes[corpus.words[starts[longer] + offset]]
        spellings[longer] = (mixed * np.uint64(HASH_BASE)) ^ forms
    _, firsts, numbers = np.unique(spellings, return_index=True, return_inverse=True)
    opening = (corpus.shapes[corpus.words[starts]] & CAPITAL > 0) & np.isin(
        starts, corpus.sentences
    )
    counts = np.bincount(numbers[~opening], minlength=len(firsts))
    texts = {row: [terms.text(row)] for row in rows}
    for number in np.lexsort((firsts, -counts)).tolist():
        first = firsts[number]
        own = texts[terms.occurrence_terms[found[first]]]
        text = corpus.text(int(starts[first]), int(lengths[first]))
        if text not in (own if counts[number] else [t[0].upper() + t[1:] for t in own]):
            own.append(text)
    return {row: own[1:] for row, own in texts.items()}


def reasons(terms: Terms, row: int, parts: tuple[str | None, str | None]) -> list[str]:
    if not terms.listed[row]:
        return ["- it was never proposed: it has no term's tags, or only occurs inside another"]
    if "evidence_first_count" in terms.blobs:
        return list(_paper_reasons(terms, row, parts))
    facts = _facts(terms, row)
    moves = {name: int(terms.evidence(name)[row]) for name in _PHRASES}
    found = [
        f"{'+-'[moves[name] < 0]} {_PHRASES[name][moves[name] < 0].format_map(facts)}"
        for name in sorted(moves, key=lambda name: -abs(moves[name]))[:4]
        if moves[name]
    ]
    if witness := int(terms.evidence("witness")[row]):
        [sibling] = map(terms.text, terms.rows([witness]))
        found.append(f"+ it differs from {sibling!r} only by a member of the same class")
    return found or ["- nothing sets it apart from the typical candidate"]


def _facts(terms: Terms, row: int) -> dict[str, str]:
    corpus, count = terms.corpus, int(terms.counts[row])
    words = corpus.words_in(*terms.span(row))
    facts = {
        "count": {1: "once", 2: "twice"}.get(count, f"{count:,} times"),
        "shortfall": "little to go on" if count < 5 else "in few or repeated passages",
        "tags": " ".join(corpus.tagset[corpus.tags[word]] for word in words),
    }
    for role, word in (("head", corpus.head(words)), ("modifier", words[-corpus.head_first])):
        ratio = corpus.ratio(word)
        facts[role] = f"its {role} {corpus.forms[word]!r}" if len(words) > 1 else "it"
        facts[f"{role}_ratio"] = (
            f" ({ratio:,.0f} times as common here as in general language)" if ratio >= 3 else ""
        )
    return facts


def _paper_reasons(terms: Terms, row: int, parts: tuple[str | None, str | None]) -> Iterator[str]:
    yield (
        f"+ mutual information {terms.scores[row]:.1f}: together {terms.counts[row]:,} times,"
        f" {parts[0]!r} {terms.evidence_first_count[row]:,} times,"
        f" {parts[1]!r} {terms.evidence_second_count[row]:,} times"
    )
    if not np.isnan(specificity := terms.evidence_specificity[row]):
        yield f"+ its modifier has a specificity of {specificity:.2f}"


def label(terms: Terms, rows: list[int], kind: str | None) -> str:
    """Name a class by what its members are, or by the commonest."""
    corpus, names = terms.corpus, list(map(terms.text, rows))
    heads = [corpus.head(corpus.words_in(*terms.span(row))) for row in rows]
    stem, headed = Counter(corpus.stem_numbers[heads].tolist()).most_common(1)[0]
    pairs = zip(names, heads, strict=True)
    forms = {name: corpus.forms[head] for name, head in pairs if corpus.stem_numbers[head] == stem}
    rests = [
        (name.removesuffix(form) if name.endswith(form) else name.removeprefix(form)).strip()
        for name, form in forms.items()
        if name != form
    ]
    if headed > 1 and rests and 3 * headed >= 2 * len(names):
        kind, names = min(forms.values(), key=lambda form: (not form.islower(), len(form))), rests
    named = ", ".join(names[:3]) + ", …" * (len(names) > 3)
    return f"{kind}: {named}" if kind else named
