"""What each pronoun refers to, by focus, agreement and class.

Each of the mentions before a pronoun is described by a few cues, and so is referring to nothing.
The cues' weights are summed, and the highest sum wins.
"""

import json
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from operator import attrgetter, itemgetter
from pathlib import Path
from typing import NamedTuple

import numpy as np

from epsilon.analysis.clauses import Clauses
from epsilon.analysis.parsed import Parsed
from epsilon.analysis.words import listed
from epsilon.text.arrays import flags, paired, ranges
from epsilon.text.phrases import NOWHERE
from epsilon.text.syntax import KINDS
from epsilon.text.types import Floats, Ints, Mask

MODEL = Path(__file__).parent / "models" / "pronouns.json"
PRONOUNS = ("he", "she", "it", "they")
MOST_MENTIONS, MOST_SENTENCES = 60, 8
"""How far back an antecedent is looked for."""
FOCUS_SENTENCES = 10
"""A word's uses in so many sentences before a pronoun tell whether it is in focus."""
CHAIN_SENTENCES = 60
"""How far back a chain of references is followed."""
LEAST_CHANCE = 0.2
"""A pronoun whose likeliest noun is less likely than this is left alone."""
NEGLIGIBLE, MOST_BELIEFS = 0.01, 4

_FUNCTIONS = (
    "nsubj nsubj:pass nsubj:outer",
    "obj iobj",
    "nmod:poss",
    "obl obl:agent obl:unmarked",
    "nmod nmod:unmarked",
    "conj",
    "appos",
    "root",
    "expl",
)
_PRONOUN = 0

Cue = tuple[tuple[Ints, int], ...]
"""Some properties that are weighed together, each with the number of its values."""


@dataclass(frozen=True)
class Choices:
    """One item for each pair of a pronoun and a mention that it may refer to, by pronoun."""

    pronouns: Ints
    mentions: Ints
    """`NOWHERE` for the choice of nothing, which each pronoun has."""
    cues: dict[str, Ints]
    """A value of -1 says that the cue does not apply."""
    sizes: dict[str, int]


class _Belief(NamedTuple):
    chance: float
    mention: int
    """The latest of the thing."""
    thing: int
    sentence: int


def pronoun_numbers(parsed: Parsed) -> Ints:
    """Return each word's place in `PRONOUNS`, or -1."""
    tests = [parsed.spelt(listed(parsed, name)) & parsed.of_part("PRON") for name in PRONOUNS]
    return np.select(tests, range(len(PRONOUNS)), -1)


def mention_heads(parsed: Parsed) -> Mask:
    nouns = parsed.of_part("NOUN PROPN") & ~parsed.related("flat fixed nmod:desc amod goeswith")
    nouns &= ~(parsed.related("compound") & (parsed.parts == parsed.parts[parsed.heads]))
    some = parsed.spelt(listed(parsed, "quantifiers")) | parsed.spelt(["those", "one", "someone"])
    found: Mask = nouns | (some | parsed.of_part("NUM")) & parsed.related("nsubj nsubj:pass obj")
    return found


def antecedents(clauses: Clauses, contents: Ints, sections: Ints) -> Ints:
    """Return the noun that each pronoun refers to, or `NOWHERE`."""
    found = choices(clauses, contents, sections)
    scores = sum(weights[found.cues[name]] for name, weights in _weights().items())
    return resolved(clauses.parsed, found, np.asarray(scores))


def resolved(parsed: Parsed, found: Choices, scores: Floats) -> Ints:
    """Pool the chances of all the mentions of one thing, and of the pronouns that lead to it.

    One doubtful link then cannot lead a whole chain of pronouns astray.
    """
    odds = np.exp(scores)
    chances = odds / np.bincount(found.pronouns, odds)[found.pronouns]
    kept = (chances >= NEGLIGIBLE) & (found.mentions != NOWHERE)
    pronouns, mentions = found.pronouns[kept], found.mentions[kept]
    # A thing is known by its noun, and a name by its last word.
    named = parsed.related("flat") & parsed.of_part("PROPN")
    things = parsed.lemmas[parsed.extents(named)[1][mentions]]
    things[pronoun_numbers(parsed)[mentions] >= 0] = NOWHERE
    columns = pronouns, mentions, things, chances[kept], parsed.sentence_of[mentions]
    rows = zip(*(column.tolist() for column in columns), strict=True)
    links = np.full(len(parsed) + 1, NOWHERE)
    beliefs: dict[int, list[_Belief]] = {}
    for pronoun, own in groupby(rows, itemgetter(0)):
        earliest = parsed.sentence_of[pronoun] - CHAIN_SENTENCES
        pooled: dict[int, _Belief] = {}
        for _, mention, thing, chance, sentence in own:
            direct = [_Belief(1, mention, thing, sentence)]
            for it in direct if thing != NOWHERE else beliefs.get(mention, ()):
                if it.sentence >= earliest:
                    before = pooled.get(it.thing, it._replace(chance=0))
                    latest = max(before, it, key=attrgetter("mention"))
                    pooled[it.thing] = latest._replace(chance=before.chance + chance * it.chance)
        best = beliefs[pronoun] = sorted(pooled.values(), reverse=True)[:MOST_BELIEFS]
        if best and best[0].chance >= LEAST_CHANCE:
            links[pronoun] = best[0].mention
    return links


@cache
def _weights() -> dict[str, Floats]:
    stored = json.loads(MODEL.read_text(encoding="utf-8"))
    return {name: np.append(weights, [0.0]) for name, weights in stored.items()}


def choices(clauses: Clauses, contents: Ints, sections: Ints) -> Choices:
    """`sections` gives each sentence a number that no reference leads out of."""
    parsed = clauses.parsed
    numbers = pronoun_numbers(parsed)
    numbers[parsed.related("expl")] = -1
    heads = np.flatnonzero(mention_heads(parsed) | (numbers >= 0))
    own = np.flatnonzero(numbers[heads] >= 0)
    sentences = parsed.sentence_of[heads[own]]
    earliest = np.maximum(
        sentences - MOST_SENTENCES, np.searchsorted(sections, sections[sentences])
    )
    counts = np.minimum(own - np.searchsorted(heads, parsed.edges[earliest]), MOST_MENTIONS)
    # The pronoun's own place, last among its mentions, stands for nothing.
    places = ranges(own - counts, counts + 1)
    ranks = np.repeat(own, counts + 1) - places
    pronouns, mentions = heads[places + ranks], np.where(ranks > 0, heads[places], NOWHERE)
    fitting = (numbers[mentions] < 0) | (numbers[mentions] == numbers[pronouns])
    things = parsed.of_part("NOUN") & ~parsed.of_kind("person animal organization")
    fitting &= ~things[mentions] | (numbers[pronouns] >= PRONOUNS.index("it"))
    pronouns, mentions, ranks = pronouns[fitting], mentions[fitting], ranks[fitting]
    linking, alone = _cues(clauses, contents, sections, pronouns, mentions, ranks)
    cues, sizes = {}, {}
    for applies, table in ((ranks > 0, linking), (ranks == 0, alone)):
        for name, properties in table.items():
            values, shape = zip(*properties, strict=True)
            cues[name] = np.where(applies, np.ravel_multi_index(values, shape, "clip"), -1)
            sizes[name] = int(np.prod(shape))
    return Choices(pronouns, mentions, cues, sizes)


def _first_true(*tests: Mask) -> tuple[Ints, int]:
    """Return the number of the first test that each item passes, or the number of tests."""
    return np.select(tests, range(len(tests)), len(tests)).astype(np.int8), len(tests) + 1


def _band(values: Ints, *edges: int) -> tuple[Ints, int]:
    return np.searchsorted(edges, values, "right").astype(np.int8), len(edges) + 1


def _cues(
    clauses: Clauses, contents: Ints, sections: Ints, pronouns: Ints, mentions: Ints, ranks: Ints
) -> tuple[dict[str, Cue], dict[str, Cue]]:
    """Describe each choice of a mention, and each choice of nothing."""
    parsed, heads = clauses.parsed, clauses.parsed.heads

    def at(words: Ints, *tests: Mask) -> tuple[Ints, int]:
        values, size = _first_true(*tests)
        return values[words], size

    numbers = pronoun_numbers(parsed)
    meant = np.where(contents == NOWHERE, parsed.places, contents)
    functions = [parsed.related(names) for names in _FUNCTIONS]
    plural = parsed.tagged("NNS NNPS") | parsed.spelt(["those", "people", "both", "many"])
    titled = [
        parsed.spelt(listed(parsed, nouns))
        | parsed.spelt(listed(parsed, names)) & parsed.of_part("PROPN")
        for nouns, names in (("male", "men"), ("female", "women"))
    ]
    titled = [own | parsed.has(own & parsed.related("nmod:desc compound appos")) for own in titled]
    pronoun = numbers[pronouns], len(PRONOUNS)
    personal = _first_true(numbers[pronouns] < PRONOUNS.index("it"))
    role = at(pronouns, *functions[:3], parsed.shaped(lambda form: "sel" in form))
    form = at(mentions, numbers >= 0, parsed.of_part("PROPN"), parsed.of_part("NOUN"))
    is_noun = _first_true(form[0] != _PRONOUN)
    function = at(mentions, *functions)
    subject = at(mentions, functions[0])
    kind = np.where(form[0] == _PRONOUN, len(KINDS), parsed.kinds[meant[mentions]]), len(KINDS) + 1
    # The parser guesses a pronoun's kind from what is said of it.
    expected = parsed.kinds[pronouns], len(KINDS)
    number = at(meant[mentions], numbers >= 0, plural, parsed.has(parsed.related("conj")))
    apart = parsed.sentence_of[pronouns] - parsed.sentence_of[mentions]
    distance, near = _band(apart, 1, 2, 3, 5), _band(apart, 1, 2)
    depth = _band(parsed.depths[mentions], 1, 2, 3, 4)
    article = at(
        mentions,
        *(parsed.has(parsed.spelt(words)) for words in (["a", "an"], ["the"], ["this", "these"])),
        parsed.has(functions[2]),
    )
    placing = _placing(clauses, pronouns, mentions)
    focus = _band(_uses_before(parsed, sections, pronouns, mentions), 2, 3, 5)
    acted_on = flags(len(parsed) + 1, clauses.objects)
    linking = {
        "distance": (distance, personal),
        "distance of pronouns": (distance, is_noun),
        "mentions between": (_band(ranks, 2, 3, 4, 6, 9, 14, 22, 35), role),
        "function": (function,),
        "function by distance": (function, near),
        "parallel functions": (role, subject, near),
        "both acted on": (at(pronouns, acted_on), at(mentions, acted_on), near),
        "form": (form, pronoun),
        "kind": (kind, pronoun),
        "same kind": (_first_true(expected[0] == parsed.kinds[meant[mentions]]), is_noun, pronoun),
        "expected kind": (expected, near),
        "number": (number, pronoun),
        "collective": (number, kind, _first_true(pronoun[0] == PRONOUNS.index("they"))),
        "gender": (at(mentions, *titled), pronoun),
        "depth": (depth, near),
        "article": (article,),
        "placing": (placing, role),
        "focus": (focus, is_noun, personal),
        "predicate": (at(mentions, parsed.has(parsed.related("cop"))), near),
        "same verb": (
            _first_true(parsed.lemmas[heads[pronouns]] == parsed.lemmas[heads[mentions]]),
            near,
        ),
    }
    clausal = parsed.has(parsed.related("ccomp csubj xcomp advcl acl:relcl"))
    governor = at(
        heads[pronouns],
        parsed.lemma_in(["seem", "appear", "take", "make", "mean", "happen", "depend", "go"]),
        parsed.of_part("ADJ"),
        parsed.of_part("NOUN PROPN"),
        clauses.passive,
    )
    alone = {
        "nothing": (pronoun, role),
        "nothing by kind": (expected, pronoun),
        "nothing by governor": (governor, at(heads[pronouns], clausal), personal),
    }
    return linking, alone


def _placing(clauses: Clauses, pronouns: Ints, mentions: Ints) -> tuple[Ints, int]:
    """Say where in the pronoun's own sentence a mention stands, which decides what it can bind."""
    parsed, heads = clauses.parsed, clauses.parsed.heads
    firsts, lasts = parsed.subtrees
    verbs = heads[pronouns]
    for _ in range(3):
        verbs = np.where(parsed.of_part("NOUN PROPN")[verbs], heads[verbs], verbs)
    within = parsed.sentence_of[pronouns] == parsed.sentence_of[mentions]
    return _first_true(
        ~within,
        clauses.surface_subjects[verbs] == mentions,
        heads[pronouns] == heads[mentions],
        (firsts[mentions] <= pronouns) & (pronouns <= lasts[mentions]),
        parsed.related("nsubj nsubj:pass")[mentions] & (pronouns <= lasts[heads[mentions]]),
        pronouns <= lasts[heads[mentions]],
    )


def _uses_before(parsed: Parsed, sections: Ints, pronouns: Ints, mentions: Ints) -> Ints:
    """Count the uses of each mention's lemma in the sentences that lead up to the pronoun."""
    words = np.flatnonzero(np.isin(parsed.lemmas[:-1], parsed.lemmas[mentions]))
    uses = np.sort(paired(parsed.lemmas[words], words))
    sentences, lemmas = parsed.sentence_of[pronouns], np.maximum(parsed.lemmas[mentions], 0)
    earliest = np.searchsorted(sections, sections[sentences])
    opening = parsed.edges[np.maximum(sentences - FOCUS_SENTENCES, earliest)]
    low, high = (np.searchsorted(uses, paired(lemmas, edge)) for edge in (opening, pronouns))
    counts: Ints = high - low
    return counts
