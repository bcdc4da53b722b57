"""The rules that follow from a termbase, or from a corpus that disagrees with itself."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from epsilon.knowledge.models import Concept
from epsilon.text.arrays import flags, group
from epsilon.text.category import NOUNS, VERBS, Category
from epsilon.text.hashing import hash_strings
from epsilon.text.types import Ints
from epsilon.views.concepts import concepts, listed_concepts
from epsilon.views.variants import variants
from epsilon.views.view import AUTOMATIC, CANDIDATE, Knowledge

Kind = Literal["deprecated", "spelling", "abbreviation", "inconsistent"]
LEAST_SCORE = 0.1
"""Below this, two spellings are too often two phrases: "any one", "anyone"."""
WORD = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]|[^\W\u3040-\u30ff\u3400-\u9fff]+(?:[+#]++(?!\w))?")
_IDENTIFIER = re.compile(r"_|[a-z][A-Z]")
"""ThreadPool is the name of a type, and no way to spell "thread pool"."""
_JOINT = re.compile(r"[-‐‑\s]*")


@dataclass(frozen=True)
class Rule:
    """What to make of one way of writing a term."""

    written: str
    kind: Kind | None
    """None if it may be written so."""
    replacement: str = ""
    remark: str = ""


class Style:
    def __init__(self, knowledge: Knowledge, consistency: bool | None = None) -> None:
        """`consistency` is checked by default only until some concept has a verdict."""
        self._knowledge, self.language = knowledge, knowledge.state.language
        self._lemmas: dict[str, str] = {}
        self.rules: dict[str, Rule] = {}
        """By `shape`."""
        self.long_forms: dict[str, list[str]] = {}
        """By abbreviation, the preferred one first."""
        judged = listed_concepts(knowledge, accepted_only=True)
        self._add_concepts(concepts(knowledge, [c.lead for c in judged if c.lead]), judged)
        if not judged if consistency is None else consistency:
            self._add_disagreements()
        self.words = {
            word for shape in self.rules for word in (*WORD.findall(shape), closed(shape))
        }
        plurals = {
            plural: word for word in sorted(self.words) for plural in self.language.plurals(word)
        }
        self._lemmas = {
            p: word for p, word in plurals.items() if p not in self.words
        } | self._lemmas

    def shape(self, text: str) -> str:
        """Return a spelling in lower case and uninflected, with its spaces and hyphens."""
        spaced = re.sub(r"[-‐‑]\s*", "-", " ".join(text.lower().replace("’", "'").split()))
        return WORD.sub(lambda word: self.lemma(word[0]), spaced)

    def lemma(self, word: str) -> str:
        return self._lemmas.get(word, word)

    def plural(self, term: str) -> str:
        """Return a term in the plural, or as it is where that takes more than a noun's ending."""
        start, space, last = term.rpartition(" ")
        forms = self.language.plurals(last) if self.lemma(last.lower()) == last.lower() else ()
        if not forms or self.language.head_first or any(map(self.is_small, start.split())):
            return term
        return start + space + next(filter(self._knowledge.corpus.words_spelt, forms), forms[0])

    def is_small(self, word: str) -> bool:
        """Tell whether the corpus mostly has it as a preposition, an article or the like."""
        return self._category(word) not in (*NOUNS, *VERBS, Category.ADJECTIVE, None)

    def is_nominal(self, word: str) -> bool:
        return self._category(word) in (*NOUNS, Category.ADJECTIVE, None)

    def _category(self, word: str) -> int | None:
        corpus = self._knowledge.corpus
        words = corpus.words_spelt(word.lower())
        return int(corpus.categories[max(words, key=corpus.counts.__getitem__)]) if words else None

    def _learn_lemmas(self, texts: Iterable[str]) -> None:
        corpus, forms = self._knowledge.corpus, sorted({w for t in texts for w in t.split()})
        for form, words in zip(forms, corpus.words_of_forms(forms), strict=True):
            if words:
                lemma = corpus.lemmas[max(words, key=corpus.counts.__getitem__)]
                parts, bare = WORD.findall(form.lower()), WORD.findall(lemma.lower())
                if len(parts) == len(bare):
                    self._lemmas |= {a: b for a, b in zip(parts, bare, strict=True) if a != b}

    def _add_concepts(self, whole: Sequence[Concept], judged: Sequence[Concept]) -> None:
        table = self._knowledge.table
        rows = table.rows({term.key for concept in judged for term in concept.terms})
        rows = np.unique(rows[rows >= 0])
        found = zip(self._knowledge.texts(rows), variants(self._knowledge.state, rows), strict=True)
        spelt = {
            key: [text, *others]
            for key, (text, others) in zip(table.keys[rows].tolist(), found, strict=True)
        }
        self._learn_lemmas(text for some in spelt.values() for text in some)
        wrong = []
        for concept in judged:
            own = [term for term in concept.terms if term.key and term.status != "undecided"]
            use = "" if concept.status == "deprecated" else concept.name
            renamed = bool(concept.lead and concept.lead.preferred)
            right = {t.key: t.text for t in reversed(own) if t.status != "deprecated"}
            right |= {concept.terms[0].key: use} if renamed and use else {}
            self.rules |= {
                self.shape(t.text): Rule(t.text, None)
                for t in own[renamed:]
                if t.status != "deprecated"
            }
            self.rules |= {self.shape(text): Rule(text, None) for text in right.values()}
            wrong += [Rule(t.text, "deprecated", use) for t in own if t.status == "deprecated"]
            for term in own:
                kind: Kind = "spelling" if term.key in right else "deprecated"
                wrong += [
                    Rule(text, kind, right.get(term.key, use)) for text in spelt.get(term.key, ())
                ]
        # A spelling that is right for one concept is not made wrong by another.
        for rule in wrong:
            self.rules.setdefault(self.shape(rule.written), rule)
        for concept in (*whole, *judged):
            usable = [t for t in concept.terms if t.key and t.status != "deprecated"]
            longs = [t.text for t in usable if not t.abbreviation]
            self.long_forms |= {t.text: longs for t in usable if t.abbreviation and longs}

    def _add_disagreements(self) -> None:
        knowledge, corpus, table = self._knowledge, self._knowledge.corpus, self._knowledge.table
        found = table.occurrences(self._variously_spelt())
        starts, lengths = table.occurrence_starts[found], table.occurrence_lengths[found]
        alike = group(corpus.spellings(starts, lengths) + table.keys[table.occurrence_terms[found]])
        texts = corpus.texts(starts[alike.firsts], lengths[alike.firsts])
        self._learn_lemmas(texts)
        counts: defaultdict[int, Counter[str]] = defaultdict(Counter)
        shown: dict[str, str] = {}
        rows = table.occurrence_terms[found[alike.firsts]].tolist()
        for size, row, text in sorted(zip(alike.sizes.tolist(), rows, texts, strict=True)):
            if _IDENTIFIER.search(text):
                continue
            counts[row][shape := self.shape(text)] += size
            # The bare form stands for the others, or else the commonest.
            shown[shape] = shape if text.islower() or shown.get(shape) == shape else text
        compounds = dict(zip(rows, knowledge.compounds(np.array(rows, int)).tolist(), strict=True))
        for _, tally in sorted(counts.items(), key=lambda item: compounds[item[0]]):
            (best, _), *others = ranked = tally.most_common()
            if others and self.rules.keys().isdisjoint(tally):
                remark = ", ".join(f'"{shown[shape]}" {count:,}' for shape, count in ranked)
                self.rules[best] = Rule(shown[best].lower(), None, remark=remark)
                self.rules |= {
                    s: Rule(shown[s], "inconsistent", shown[best], remark) for s, _ in others
                }

    def _variously_spelt(self) -> Ints:
        """Return the likely terms that differ in their number of words, or in some word's lemma."""
        knowledge, corpus, table = self._knowledge, self._knowledge.corpus, self._knowledge.table
        statuses = knowledge.statuses
        likely = (statuses == AUTOMATIC) | ((statuses == CANDIDATE) & (table.scores >= LEAST_SCORE))
        found = table.occurrences(np.flatnonzero(likely & (table.counts > 1)))
        rows, starts = table.occurrence_terms[found], table.occurrence_starts[found]
        lengths = table.occurrence_lengths[found]
        lemmas = hash_strings([lemma.lower() for lemma in corpus.lemmas])[0]
        differs = lengths != table.lengths[rows]
        for offset in range(int(lengths.max(initial=0))):
            at = np.flatnonzero(~differs & (lengths > offset))
            own, usual = (
                corpus.words[some + offset] for some in (starts[at], table.starts[rows[at]])
            )
            differs[at] = lemmas[own] != lemmas[usual]
        return np.flatnonzero(flags(len(table), rows[differs]))


def closed(shape: str) -> str:
    """Return what is the same whether a term is written open, hyphenated or closed."""
    return _JOINT.sub("", shape)
