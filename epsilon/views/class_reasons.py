"""Why each class exists: what its members share, the most telling first."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from epsilon.knowledge.models import Reason, TermClass
from epsilon.text import phrases
from epsilon.text.arrays import count_pairs, group, ranges, ranks_in_runs, totals
from epsilon.text.category import CONTENT, among
from epsilon.text.corpus import Corpus
from epsilon.text.hashing import combine
from epsilon.text.surroundings import Sightings, Surroundings
from epsilon.text.types import Floats, Ints
from epsilon.views.concordance import Hits, lines
from epsilon.views.view import Knowledge

# How each family is worded, and how much it tells beside a shared frame.
_CONTEXTS = {
    "kind": ("named as examples of “{}”", 2.5),
    "frame": ("“{} _ {}”", 1.0),
    "left_pair": ("“{} {} _”", 1.0),
    "right_pair": ("“_ {} {}”", 1.0),
    "modified": ("modify “{}”", 0.9),
    "modifier": ("follow “{}”", 0.8),
    "near": ("occur near “{}”", 0.3),
}
_LISTED_WORTH, _HEAD_WORTH = 9.0, 6.0
"""Beside the rarity of a context's words in nats, which runs from about 4 to 12."""
_NEAR_SAMPLE = 50_000
"""Above so many occurrences, mere nearness is sought only for classes that lack better reasons."""


@dataclass(frozen=True)
class _Finding:
    owner: int
    """The class."""
    merit: float
    text: str
    count: int
    members: int
    occurrence: int


def class_reasons(
    knowledge: Knowledge, classes: Sequence[TermClass], most: int = 3
) -> list[list[Reason]]:
    found = _Occurrences(knowledge, classes)
    findings: defaultdict[int, list[_Finding]] = defaultdict(list)

    def gather(new: Iterator[_Finding]) -> None:
        for finding in new:
            findings[finding.owner].append(finding)

    gather(_listed(found))
    gather(_heads(found))
    per_family = 1 + most // 5
    everyone = np.arange(len(found.owners))
    around = found.surroundings(everyone)
    for family in list(_CONTEXTS)[:-1]:
        gather(_contexts(found, everyone, getattr(around, family)(), family, per_family))
    if len(everyone) > _NEAR_SAMPLE:
        everyone = everyone[np.array([not findings[n] for n in range(len(classes))])[found.owners]]
    gather(_contexts(found, everyone, found.surroundings(everyone).near(), "near", per_family))

    best = [_distinct(findings[number], most) for number in range(len(classes))]
    shown = np.array([finding.occurrence for some in best for finding in some], int)
    examples = iter(lines(knowledge, found.spans[shown]))
    return [[Reason(f.text, f.count, f.members, next(examples)) for f in some] for some in best]


def _distinct(findings: list[_Finding], most: int) -> list[_Finding]:
    """Keep the best findings, passing over those that only restate a better one's example."""
    kept: dict[tuple[int, int], _Finding] = {}
    for finding in sorted(findings, key=lambda finding: (-finding.merit, finding.text)):
        kept.setdefault((finding.occurrence, finding.members), finding)
    return list(kept.values())[:most]


class _Occurrences:
    """The occurrences of each class's members, in the order of the text."""

    def __init__(self, knowledge: Knowledge, classes: Sequence[TermClass]) -> None:
        self.state, self.corpus, table = knowledge.state, knowledge.corpus, knowledge.table
        rows = table.rows(key for subject in classes for key in subject.keys)
        senses = np.array([sense for subject in classes for sense in subject.senses], int)
        self.sizes = np.array([len(subject.keys) for subject in classes], int)
        found = table.occurrences(np.unique(rows))
        found = found[np.argsort(table.occurrence_terms[found], kind="stable")]
        counts = table.counts[rows]
        found = found[ranges(np.searchsorted(table.occurrence_terms[found], rows), counts)]
        members = np.repeat(np.arange(len(rows)), counts)
        kept = (senses[members] == 0) | (senses[members] == table.occurrence_senses[found])
        kept &= knowledge.sources.quotable(table.occurrence_starts[found])
        order = np.flatnonzero(kept)[
            np.argsort(table.occurrence_starts[found[kept]], kind="stable")
        ]
        found, self.members = found[order], members[order]
        self.owners = np.repeat(np.arange(len(classes)), self.sizes)[self.members]
        self.spans = Hits(
            table.occurrence_starts[found], table.occurrence_lengths[found], senses[self.members]
        )
        self.ends = self.spans.starts + self.spans.lengths

    def copies(self, some: Ints) -> tuple[Ints, Ints]:
        """Return places among `some`, and for each an occurrence with the same span."""
        starts = self.spans.starts
        lows = np.searchsorted(starts, starts[some])
        sizes = np.searchsorted(starts, starts[some], "right") - lows
        places, copies = np.repeat(np.arange(len(some)), sizes), ranges(lows, sizes)
        same = self.ends[copies] == self.ends[some[places]]
        return places[same], copies[same]

    def surroundings(self, chosen: Ints) -> Surroundings:
        return self.state.surroundings(self.spans.starts[chosen], self.ends[chosen])

    def shared(
        self,
        occurrences: Ints,
        features: Ints,
        worth: Floats,
        most: int,
        describe: Callable[[Ints], list[str]],
    ) -> Iterator[_Finding]:
        """Yield each class's best features among those that two or more members show."""
        groups = group(combine(self.owners[occurrences], features))
        members = totals(count_pairs(groups.numbers, self.members[occurrences])[0], len(groups))
        owners = self.owners[occurrences[groups.firsts]]
        merits = (
            worth[groups.firsts] * (members / self.sizes[owners]) ** 0.5 * np.log1p(members - 1)
        )
        merits *= 1 + 0.1 * np.log(groups.sizes)
        order = np.flatnonzero(merits > 0)
        order = order[np.lexsort((groups.firsts[order], -merits[order], owners[order]))]
        order = order[ranks_in_runs(owners[order]) < most]
        yield from map(
            _Finding,
            owners[order].tolist(),
            merits[order].round(4).tolist(),
            describe(groups.firsts[order]),
            groups.sizes[order].tolist(),
            members[order].astype(int).tolist(),
            occurrences[groups.firsts[order]].tolist(),
        )


def _forms(corpus: Corpus, tokens: Ints) -> list[str]:
    return [corpus.forms[corpus.words[t]] if t != phrases.NOWHERE else "|" for t in tokens.tolist()]


def _contexts(
    found: _Occurrences, chosen: Ints, seen: Sightings, family: str, most: int
) -> Iterator[_Finding]:
    """A context tells as much as its rarest content word, so bare punctuation tells nothing."""
    corpus = found.corpus
    wording, weight = _CONTEXTS[family]
    rarity = np.zeros(len(seen.owners))
    for tokens in seen.tokens:
        words = corpus.words[tokens]
        content = among(corpus.categories[words], *CONTENT) & (tokens != phrases.NOWHERE)
        rarity = np.maximum(rarity, content * np.log(len(corpus) / corpus.stem_counts[words]))
    telling = np.flatnonzero(rarity)

    def describe(places: Ints) -> list[str]:
        columns = (_forms(corpus, tokens[telling[places]]) for tokens in seen.tokens)
        return [wording.format(*forms) for forms in zip(*columns, strict=True)]

    occurrences = chosen[seen.owners[telling]]
    return found.shared(
        occurrences, seen.features[telling], weight * rarity[telling], most, describe
    )


def _listed(found: _Occurrences) -> Iterator[_Finding]:
    corpus, starts = found.corpus, found.spans.starts
    firsts, seconds = phrases.listed_pairs(corpus, starts, found.ends)
    # A span that is in a class and in those above it stands here once for each.
    pairs, ones = found.copies(firsts)
    chosen, others = found.copies(seconds[pairs])
    ones = ones[chosen]
    together = (found.owners[ones] == found.owners[others]) & (
        found.members[ones] != found.members[others]
    )
    ones, others = ones[together], others[together]

    def describe(places: Ints) -> list[str]:
        lows = starts[ones[places]]
        texts = corpus.texts(lows, found.ends[others[places]] - lows)
        return [
            f"listed together, as in “{text}{')' * (text.count('(') > text.count(')'))}”"
            for text in texts
        ]

    both = np.concatenate([ones, others])
    for finding in found.shared(
        both, np.zeros(len(both), int), np.full(len(both), _LISTED_WORTH), 1, describe
    ):
        yield _Finding(**{**vars(finding), "count": finding.count // 2})


def _heads(found: _Occurrences) -> Iterator[_Finding]:
    corpus = found.corpus
    everyone = np.arange(len(found.owners))
    worth = np.full(len(everyone), _HEAD_WORTH)
    heads = corpus.heads(found.spans.starts, found.spans.lengths)
    others = found.spans.starts + (found.spans.lengths - 1) * corpus.head_first
    longer = np.flatnonzero(others != heads)
    for wording, tokens, chosen, weight in (
        ("share the head “{}”", heads, everyone, 1.0),
        ("share the word “{}”", others[longer], longer, 0.6),
    ):

        def describe(places: Ints, wording: str = wording, tokens: Ints = tokens) -> list[str]:
            return [wording.format(corpus.lemmas[w]) for w in corpus.words[tokens[places]].tolist()]

        stems = corpus.stem_numbers[corpus.words[tokens]]
        yield from found.shared(chosen, stems, worth[chosen] * weight, 1, describe)
