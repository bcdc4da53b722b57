"""Glossary entries: variants, abbreviations, broader terms and example sentences."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from epsilon.knowledge.models import Entry, Line, Term
from epsilon.language.introductions import Introductions
from epsilon.text import phrases
from epsilon.text.arrays import best_of_groups, find, group, ranges
from epsilon.text.category import NOUNS, PART_NAMES, Category, among
from epsilon.text.terms import are_verbs
from epsilon.text.types import Floats, Ints, Mask
from epsilon.views.concordance import WHOLE_SENTENCE, Hits, lines
from epsilon.views.ids import Named, term_ids
from epsilon.views.variants import variants
from epsilon.views.view import AUTOMATIC, Knowledge

IDEAL_LENGTH = 18
"""Tokens in an example: enough to show the term at work, and no more."""
DEFINING_BONUS = 3.0


def entries(knowledge: Knowledge, terms: Sequence[Term]) -> list[Entry]:
    corpus, table = knowledge.corpus, knowledge.table
    rows = table.rows(term.key for term in terms)
    rows = np.unique(rows[rows >= 0])
    keys = table.keys[rows].tolist()
    found = table.occurrences(rows)
    found = found[knowledge.sources.quotable(table.occurrence_starts[found])]
    owners = np.searchsorted(rows, table.occurrence_terms[found])
    spans = Hits(
        table.occurrence_starts[found], table.occurrence_lengths[found], np.zeros(len(found), int)
    )
    spellings = dict(zip(keys, variants(knowledge.state, rows), strict=True))
    examples = dict(zip(keys, _examples(knowledge, spans, owners, len(rows)), strict=True))
    broader = dict(zip(keys, _broader(knowledge, rows), strict=True))
    heads = corpus.head_words(*table.spans(rows))
    parts = {
        key: PART_NAMES[c] for key, c in zip(keys, corpus.categories[heads].tolist(), strict=True)
    }
    shorts, longs = _abbreviations(knowledge, set(keys))
    senses = {key: len(counts) for key, counts in knowledge.state.senses.counts.items()}
    verbs = set(table.keys[rows[are_verbs(corpus, table, rows)]].tolist())
    ids = term_ids(knowledge.state, [Named(t.key, t.text, t.key in verbs) for t in terms])
    return [
        Entry(
            term,
            "noun" if " " in term.text else parts.get(term.key, "noun").replace("code", "noun"),
            spellings.get(term.key, ()),
            tuple(shorts.get(term.key, ())),
            longs.get(term.key, ""),
            broader.get(term.key, ""),
            *examples.get(term.key, (None, False)),
            knowledge.taxonomy.innermost_ids(term.key),
            senses.get(term.key, 1),
            known.id,
        )
        for term, known in zip(terms, ids, strict=True)
    ]


def _examples(
    knowledge: Knowledge, spans: Hits, owners: Ints, size: int
) -> list[tuple[Line | None, bool]]:
    merits, defining = example_merits(knowledge, spans)
    best = best_of_groups(owners, size, merits)
    shown = iter(lines(knowledge, spans[best[best >= 0]], width=WHOLE_SENTENCE))
    return [(next(shown), bool(defining[n])) if n >= 0 else (None, False) for n in best.tolist()]


def example_merits(knowledge: Knowledge, spans: Hits) -> tuple[Floats, Mask]:
    """Rate occurrences as examples, and tell which define: "A pipeline is a sequence ..."."""
    corpus = knowledge.corpus
    starts, ends = spans.starts, spans.starts + spans.lengths
    distinct = group(np.searchsorted(corpus.sentences, starts, "right"))
    sentences = np.searchsorted(corpus.sentences, starts[distinct.firsts], "right")
    lows, highs = corpus.sentences[sentences - 1], corpus.sentences[sentences]
    lengths = highs - lows
    categories = corpus.categories[corpus.words[ranges(lows, lengths)]]

    def tally(*wanted: Category) -> Floats:
        return np.add.reduceat(
            among(categories, *wanted), np.cumsum(lengths) - lengths, dtype=np.float32
        )

    signs = tally(Category.PUNCTUATION, Category.CODE, Category.NUMBER) / lengths
    complete = phrases.words_like(corpus, (".", "。"))[corpus.words[highs - 1]]
    # A sentence that opens with a pronoun leans on the one before.
    leaning = corpus.categories[corpus.words[lows]] == Category.PRONOUN
    verbal = tally(Category.VERB, Category.OTHER) > 0
    prose = (
        verbal + 1.0 * complete - 0.5 * leaning - 4 * signs - np.abs(np.log(lengths / IDEAL_LENGTH))
    )

    nominal = among(corpus.categories, *NOUNS, Category.ADJECTIVE, Category.CODE)
    before, after = phrases.step(corpus, starts, -1), phrases.step(corpus, ends - 1, 1)
    bound = phrases.word_at(corpus, nominal, before, 0) | phrases.word_at(corpus, nominal, after, 0)
    defined = Introductions(corpus, knowledge.state.language, starts, ends).defined
    defining = defined & (prose[distinct.numbers] > -1)
    merits = prose[distinct.numbers] - 1.5 * bound + DEFINING_BONUS * defining
    return merits.round(3), defining


def _broader(knowledge: Knowledge, rows: Ints) -> list[str]:
    """Return the longest accepted term, if any, that is left as modifiers are taken away."""
    corpus, table = knowledge.corpus, knowledge.table
    starts, lengths = table.starts[rows], table.lengths[rows].astype(np.int32)
    links = corpus.links(starts, lengths) if corpus.separator else lengths
    result = np.full(len(rows), -1)
    for length in range(1, int(lengths.max(initial=0))):
        tried = np.flatnonzero((lengths > length) & ((links >= length) | corpus.head_first))
        offsets = 0 if corpus.head_first else links[tried] - length
        found = find(table.keys, corpus.keys(starts[tried] + offsets, np.full(len(tried), length)))
        stands = (found >= 0) & (knowledge.statuses[found] <= AUTOMATIC)
        result[tried[stands]] = found[stands]
    texts = iter(knowledge.texts(result[result >= 0]))
    return [next(texts) if row >= 0 else "" for row in result.tolist()]


def _abbreviations(
    knowledge: Knowledge, keys: set[int]
) -> tuple[dict[int, list[str]], dict[int, str]]:
    """Return short forms by the key of their long form, and the reverse."""
    table = knowledge.table
    rows = np.flatnonzero(table.long_forms)
    pairs = list(zip(table.keys[rows].tolist(), table.long_forms[rows].tolist(), strict=True))
    rejected = set(knowledge.table.keys[knowledge.matched.rejected].tolist())
    pairs = [pair for pair in pairs if rejected.isdisjoint(pair) and not keys.isdisjoint(pair)]
    texts = knowledge.texts(knowledge.table.rows(key for pair in pairs for key in pair))
    shorts, longs = defaultdict(list), {}
    for (short_key, long_key), short, long in zip(pairs, texts[::2], texts[1::2], strict=True):
        shorts[long_key].append(short)
        longs[short_key] = long
    return shorts, longs
