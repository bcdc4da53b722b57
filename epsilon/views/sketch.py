"""A word sketch: what a term does, what is done to it, its modifiers and its companions."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from epsilon.analysis import links
from epsilon.analysis.analyser import Analysis
from epsilon.analysis.parsed import Parsed
from epsilon.errors import EpsilonError
from epsilon.knowledge.analyses import Collocate
from epsilon.text.arrays import best_of_groups, group, paired, take_or
from epsilon.text.category import Category
from epsilon.text.measures import log_dice
from epsilon.text.phrases import NOWHERE
from epsilon.text.shapes import Shape
from epsilon.text.syntax import PARTS, labelled
from epsilon.text.types import Ints
from epsilon.views.concordance import Hits, hits, lines, verb_hits
from epsilon.views.parses import ParsedText
from epsilon.views.view import Knowledge

RELATIONS = {
    "does": (links.subjects, False),
    "undergoes": (links.objects, False),
    "follows": (links.obliques, False),
    "subjects": (links.subjects, True),
    "objects": (links.objects, True),
    "prepositions": (links.obliques, True),
    "modifiers": (links.modifiers, True),
    "modifies": (links.modifiers, False),
    "companions": (links.companions, None),
}
"""The links behind each, and whether the term is their head. None says that it may be either."""
TITLES = {
    "does": "What it does",
    "undergoes": "What is done to it",
    "follows": "Verbs that lead to it",
    "subjects": "Who or what does it",
    "objects": "What it is done to",
    "prepositions": "What follows its prepositions",
    "modifiers": "Its modifiers",
    "modifies": "What it modifies",
    "companions": "Its companions",
}
COMMON_FROM = 100
"""Of a term with so many uses, a word that goes with it only once says nothing."""


@dataclass(frozen=True)
class _Cases:
    """One item for each time that a word goes with the term."""

    hits: Ints
    others: Ints
    texts: list[str]
    frequencies: Ints
    """Of each one's word in the corpus."""


class Sketch:
    def __init__(self, knowledge: Knowledge, text: ParsedText, term: str, verb: bool) -> None:
        """Unless `verb` is set, a word is taken as a verb only if it mostly is one."""
        self._knowledge, self._text, corpus = knowledge, text, text.corpus
        found = verb_hits(knowledge, term, getattr(text.trees, "lemmas", ()))
        verbs = np.count_nonzero(labelled(text.trees.parts[found.starts], PARTS, "VERB"))
        as_verb = bool(verbs > (0 if verb else len(found) / 2))
        found = found if as_verb else hits(knowledge, term, synonyms=True)
        if verb and not as_verb:
            raise EpsilonError(f"{term!r} is never a verb here.", "Sketch it as it is.")
        found = found[np.flatnonzero(knowledge.sources.quotable(found.starts))]
        sentences = np.searchsorted(corpus.sentences, found.starts, "right") - 1
        distinct = corpus.first_sayings(np.unique(sentences))
        self._hits = found[np.flatnonzero(np.isin(sentences, distinct))]
        self._analysis: Analysis = text.analysis(distinct)
        parsed = self._parsed = self._analysis.parsed
        self._firsts = parsed.local(self._hits.starts)
        self._lasts = self._firsts + self._hits.lengths - 1
        self._hit_at = np.full(len(parsed) + 1, NOWHERE)
        heads = parsed.highest(self._firsts, self._lasts)
        finite = parsed.of_part("VERB") & (as_verb | ~parsed.tagged("VBG VBN"))
        own = np.flatnonzero(finite[heads] == as_verb)
        self._hit_at[heads[own]], self._uses = own, len(own)

    def collocates(self, limit: int | None) -> list[Collocate]:
        """Return up to `limit` for each relation, the most typical first."""
        rows, examples = [], []
        for relation in RELATIONS:
            cases = self._cases(relation)
            texts, numbers = np.unique(np.array(cases.texts, object), return_inverse=True)
            words = group(numbers)
            scores = log_dice(words.sizes, self._uses, cases.frequencies[words.firsts])
            order = np.argsort(-scores, kind="stable")
            order = order[words.sizes[order] > (self._uses >= COMMON_FROM)][:limit]
            spans = self._spans(cases)
            # The plainest example is the one in which the two stand closest.
            closest = best_of_groups(words.numbers, len(words), -spans.lengths.astype(float))
            examples += lines(self._knowledge, spans[closest[order]])
            rows += [
                (relation, texts[n], int(words.sizes[n]), round(scores[n].item(), 2)) for n in order
            ]
        return [Collocate(*row, example) for row, example in zip(rows, examples, strict=True)]

    def spans(self, relation: str, word: str) -> Hits:
        """Return the stretches from the term to a word, wherever a relation joins them."""
        cases = self._cases(relation)
        spans = self._spans(cases)[np.flatnonzero([text == word for text in cases.texts])]
        return spans[np.argsort(spans.starts, kind="stable")]

    def _spans(self, cases: _Cases) -> Hits:
        firsts = np.minimum(self._firsts[cases.hits], cases.others)
        lengths = np.maximum(self._lasts[cases.hits], cases.others) - firsts + 1
        return Hits(self._parsed.tokens[firsts], lengths, np.zeros(len(firsts), int))

    def _cases(self, relation: str) -> _Cases:
        parsed, (find_links, heading) = self._parsed, RELATIONS[relation]
        found = find_links(self._analysis)
        ends = [(found.heads, found.dependents), (found.dependents, found.heads)]
        ends = ends if heading is None else [ends[not heading]]
        own, others = map(np.concatenate, zip(*ends, strict=True))
        hits, markers = self._hit_at[own], np.tile(found.markers, len(ends))
        outside = (others < self._firsts[hits]) | (others > self._lasts[hits])
        kept = np.flatnonzero(
            (hits != NOWHERE)
            & outside
            & (self._hit_at[others] == NOWHERE)
            & _is_content(parsed)[others]
        )
        kept = kept[group(paired(hits[kept], others[kept])).firsts]
        hits, others, markers = hits[kept], others[kept], markers[kept]
        texts, frequencies = self._names(hits, others)
        if (markers != NOWHERE).any():
            prepositions = self._analysis.clauses.marker_texts(markers)
            pairs = zip(prepositions, texts, strict=True)
            order = 1 if heading == bool(parsed.language.separator) else -1
            texts = [parsed.language.separator.join(pair[::order]) for pair in pairs]
        # "USB" and "usb" are one word, under the commoner spelling.
        usual = {text.lower(): text for text, _ in reversed(Counter(texts).most_common())}
        return _Cases(hits, others, [usual[text.lower()] for text in texts], frequencies)

    def _names(self, hits: Ints, others: Ints) -> tuple[list[str], Ints]:
        """Name each word by the compound term that it heads, or else by its lemma."""
        parsed, corpus, units = self._parsed, self._text.corpus, self._analysis.units
        unit = np.full(len(parsed), NOWHERE)
        longer = np.flatnonzero((units.rows >= 0) & (units.spans.lasts > units.spans.firsts))
        unit[units.heads[longer]] = longer
        unit = unit[others]
        apart = take_or(units.spans.lasts, unit, 0) < self._firsts[hits]
        apart |= take_or(units.spans.firsts, unit, 0) > self._lasts[hits]
        rows = np.where(apart, take_or(units.rows, unit, NOWHERE), NOWHERE)
        used = np.unique(rows[rows >= 0])
        terms = dict(zip(used.tolist(), self._knowledge.texts(used), strict=True))
        words, particles = (
            parsed.words[others],
            parsed.forms[self._analysis.clauses.particles[others]],
        )
        as_written = parsed.of_part("PROPN")[others] | (corpus.categories[words] == Category.CODE)
        as_written |= parsed.of_part("NOUN")[others] & (corpus.shapes[words] & Shape.UPPER > 0)
        # A participle before a noun is known by its form: "named file".
        lemmas = np.where(
            parsed.related("amod")[others], parsed.forms[others], parsed.lemmas[others]
        )
        columns = rows, words, as_written, lemmas, particles
        texts = [
            terms.get(row)
            or (corpus.forms[word] if written else parsed.strings[lemma])
            + (f" {parsed.strings[particle]}" if particle != NOWHERE else "")
            for row, word, written, lemma, particle in zip(
                *(c.tolist() for c in columns), strict=True
            )
        ]
        alone = np.maximum(corpus.stem_counts[words], corpus.verb_counts[words])
        return texts, np.where(rows >= 0, take_or(self._knowledge.table.counts, rows, 0), alone)


def _is_content(parsed: Parsed) -> Ints:
    """Return the words worth listing: no pronouns or signs, and no verb as empty as "have"."""
    empty = parsed.lemma_in(["be", "have", "do", "other", "such", "same", "more", "many", "own"])
    lettered = parsed.shaped(lambda form: any(map(str.isalpha, form)))
    found: Ints = parsed.of_part("NOUN PROPN VERB ADJ ADV") & ~empty & lettered
    return found
