"""The measures by which candidates are ranked, each filed under a reason that people can read."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from epsilon.language.base import Language
from epsilon.stages.compound.usage import usage
from epsilon.stages.compound.word_profiles import word_profiles
from epsilon.text.arrays import ranges, totals
from epsilon.text.category import Category
from epsilon.text.corpus import Corpus
from epsilon.text.measures import logistic
from epsilon.text.shapes import Shape
from epsilon.text.terms import Terms, are_compounds
from epsilon.text.types import Floats, Ints, Mask

Feature = tuple[str, str, Floats]
"""A reason, a name and a value for each of some rows."""

CODE_SHARES = (0.01, 0.03)
"""The share of code among words below which text is plain prose, and above which a manual."""
FRAGMENT_SHARE = 0.9
"""A phrase that never stands free, and that one word extends this often, is part of another."""
DISCOUNT = 0.9

_USAGE_REASONS = {
    "frequency": ("count", "scarce", "spread", "once", "repeated_passage"),
    "freedom": ("free", "modified", "after_noun", "continued", "outer_", "inner_"),
    "prose": ("sentence_", "title_case", "name_"),
    "introduction": ("introduced_",),
}
_SHAPES = ("CAPITAL", "UPPER", "MIXED", "DIGIT", "HYPHEN", "SYMBOL", "SHORT")
_POOLED = ("general", "specific", "share", "vague", "capital")


@dataclass(frozen=True)
class Measures:
    corpus: Corpus
    terms: Terms
    profiles: dict[str, Floats]
    usage: dict[str, Floats]
    heads: Ints
    """Per term, the word that heads it."""
    modifiers: Ints
    """Per term, the word furthest from its head."""
    cores: Ints
    """Per term, the row of the term without that modifier, or -1."""
    rests: Ints
    """Per term, the row of the term without the word at its other end, or -1."""
    families: tuple[Floats, Floats]
    """Per stem, how many free-standing compounds it heads, and how many it modifies."""

    @staticmethod
    def of(corpus: Corpus, terms: Terms, language: Language) -> "Measures":
        profiles = word_profiles(corpus, language)
        used = usage(corpus, terms, language, profiles)
        starts, lengths = terms.starts, terms.lengths
        heads = corpus.head_words(starts, lengths)
        modifiers = corpus.modifier_words(starts, lengths)
        shorter = terms.at(corpus, np.stack([starts + 1, starts]), lengths - 1)
        cores, rests = shorter[::-1] if corpus.head_first else shorter
        free = (lengths > 1) & (used["free"] > 0)
        size = len(corpus.counts)
        families = (
            totals(corpus.stem_numbers[heads[free]], size),
            totals(corpus.stem_numbers[modifiers[free]], size),
        )
        return Measures(corpus, terms, profiles, used, heads, modifiers, cores, rests, families)

    def rows_by_kind(self) -> dict[str, Ints]:
        terms = self.terms
        compound = are_compounds(self.corpus, terms.starts, terms.lengths)
        return {
            "word": np.flatnonzero(terms.listed & ~compound),
            "compound": np.flatnonzero(terms.listed & compound),
        }

    def fragments(self) -> Mask:
        """Return which phrases only ever start or end one longer phrase: "tumor necrosis"."""
        counts = self.terms.counts * (1 - self.usage["repeated_passage"])
        fixed = np.maximum(self.usage["inner_fixed"], self.usage["outer_fixed"]) * counts + 1
        bound = (self.usage["free_never"] > 0) & (fixed > FRAGMENT_SHARE * counts) & (counts > 1.5)
        fragments: Mask = bound & (self.terms.lengths > 1)
        return fragments

    def features(self, rows: Ints, kind: str) -> Iterator[Feature]:
        """Yield what is known of some rows of one kind."""
        for name, values in self.usage.items():
            reasons = (r for r, names in _USAGE_REASONS.items() if name.startswith(names))
            yield next(reasons, "position"), name, values[rows]
        # In a software manual a rare odd word is an identifier; elsewhere it is likely a term.
        code = self.corpus.counts[self.corpus.categories == Category.CODE].sum()
        manual = np.interp(code / self.corpus.word_total, CODE_SHARES, (0, 4))
        yield "genre", "software_manual", np.full(len(rows), manual, np.float32)
        yield from self._word(self.heads[rows], "head")
        if kind == "compound":
            yield from self._word(self.modifiers[rows], "modifier")
            yield from self._phrase(rows)
            yield from self._cohesion(rows)

    def _word(self, words: Ints, role: str) -> Iterator[Feature]:
        corpus = self.corpus
        for name, values in self.profiles.items():
            yield role, f"{role}_{name}", values[words]
        stems, counts = corpus.stem_numbers[words], corpus.stem_counts[words]
        for name, sizes in zip(("heads", "modifies"), self.families, strict=True):
            yield role, f"{role}_{name}", np.minimum(np.log1p(sizes[stems]), 6) / 3
            yield role, f"{role}_{name}_share", np.minimum(sizes[stems] / (counts + 1), 1)
        categories, shapes = corpus.categories[words], corpus.shapes[words]
        for category in ("NAME", "ADJECTIVE", "GERUND", "PARTICIPLE", "CODE"):
            yield "form", f"{role}_is_{category.lower()}", categories == Category[category]
        for shape in _SHAPES:
            yield "form", f"{role}_is_{shape.lower()}", (shapes & getattr(Shape, shape)) > 0

    def _phrase(self, rows: Ints) -> Iterator[Feature]:
        corpus = self.corpus
        lengths = self.terms.lengths[rows].astype(np.int32)
        words = corpus.words[ranges(self.terms.starts[rows], lengths)]
        edges = np.cumsum(lengths) - lengths
        categories = np.bitwise_or.reduceat(np.uint16(1) << corpus.categories[words], edges)
        for category in (
            "NAME",
            "ADJECTIVE",
            "GERUND",
            "PARTICIPLE",
            "CODE",
            "LINK",
            "PREPOSITION",
            "NUMBER",
        ):
            yield "form", f"has_{category.lower()}", (categories >> Category[category] & 1) > 0
        # "type 2 diabetes" is a term where "step 2" and "Listing 4" are not.
        ends_in_number = corpus.categories[words[edges + lengths - 1]] == Category.NUMBER
        numbered_kind = ((categories >> Category.NUMBER & 1) > 0) & ~ends_in_number
        yield "form", "ends_in_number", ends_in_number
        yield "form", "numbered_kind", numbered_kind * self.usage["free_count"][rows]
        shapes = np.bitwise_or.reduceat(corpus.shapes[words], edges)
        for shape in _SHAPES:
            yield "form", f"has_{shape.lower()}", (shapes & getattr(Shape, shape)) > 0
        linked = (categories >> Category.LINK & 1).astype(bool)
        for length in (1, 3, 4, 5):
            yield "form", f"length_{length}", np.minimum(lengths - linked, 5) == length
        content = corpus.categories[words] != Category.LINK
        sizes = np.maximum(np.add.reduceat(content, edges, dtype=np.float32), 1)
        for name in _POOLED:
            values = self.profiles[name][words]
            yield "vocabulary", f"mean_{name}", np.add.reduceat(values * content, edges) / sizes
        for name in ("specific", "share"):
            values = self.profiles[name][words]
            lowest = np.minimum.reduceat(np.where(content, values, 2), edges)
            yield "vocabulary", f"least_{name}", lowest
            yield "vocabulary", f"most_{name}", np.maximum.reduceat(values * content, edges)

    def _cohesion(self, rows: Ints) -> Iterator[Feature]:
        counts = self.terms.counts[rows].astype(np.float32)
        longer = self.terms.lengths[rows] > 2
        wholes = []
        for name, parts, words in (
            ("core", self.cores[rows], self.heads[rows]),
            ("rest", self.rests[rows], self.modifiers[rows]),
        ):
            known = longer & (parts >= 0)
            whole = np.where(known, self.terms.counts[parts], self.corpus.stem_counts[words])
            wholes.append(np.maximum(whole, counts))
            yield "cohesion", f"{name}_bound", counts / (wholes[-1] + 1)
            yield (
                "cohesion",
                f"{name}_elsewhere",
                known * np.minimum(np.log1p(wholes[-1] - counts), 4) / 2,
            )
            yield "cohesion", f"{name}_free", known * self.usage["free"][parts]
            yield "cohesion", f"{name}_missing", longer & ~known
        chance = wholes[0] * wholes[1].astype(np.float32) / self.corpus.word_total
        yield "cohesion", "surprise", _surprise(counts, chance)

    def family_features(self, logits: Floats) -> Callable[[Ints, str], Iterator[Feature]]:
        """Return the features of a second look: how the first scored each term's relatives."""
        terms, size = self.terms, len(self.corpus.counts)
        scores = logistic(logits) * terms.listed
        longer = terms.lengths > 1
        weights = (self.usage["free"] + 0.1) * longer
        roles = {"head": self.heads, "modifier": self.modifiers}
        roles = {role: self.corpus.stem_numbers[words] for role, words in roles.items()}
        alone = totals(roles["head"][~longer], size, scores[~longer])
        families = {
            family: (totals(stems, size, scores * weights), totals(stems, size, weights))
            for family, stems in roles.items()
        }

        def features(rows: Ints, kind: str) -> Iterator[Feature]:
            yield "own", "first_look", logits[rows] / 2
            for name in ("count", "scarce", "spread", "once", "free"):
                yield "own", name, self.usage[name][rows]
            for role in roles if kind == "compound" else ("head",):
                stems = roles[role][rows]
                for family, (sums, sizes) in families.items():
                    own = weights[rows] * (stems == roles[family][rows])
                    others = np.maximum(sums[stems] - own * scores[rows], 0)
                    mean = (others + 0.1) / (sizes[stems] - own + 1)
                    yield "family", f"{role}_as_{family}", 3 * mean
                    yield "family", f"{role}_as_{family}_sum", np.minimum(np.log1p(others), 4) / 2
                yield "family", f"{role}_alone", 2 * alone[stems] * (kind == "compound")
            for name, parts in (("core", self.cores[rows]), ("rest", self.rests[rows])):
                known = (parts >= 0) & (terms.lengths[rows] > 2)
                yield "family", f"{name}_score", 2 * scores[parts] * known

        return features


def _surprise(counts: Floats, chance: Floats) -> Floats:
    """Return log(count / the count that chance would give), scaled to run from -1 to 2.

    This is mutual information with most of one occurrence taken off, since otherwise
    any two rare words that met once would score highest.
    """
    surprise: Floats = np.clip(np.log((counts - DISCOUNT) / chance), -4, 8) / 4
    return surprise
