"""References: the earlier noun that a pronoun or a definite phrase stands for."""

from collections.abc import Sequence

import numpy as np

from epsilon.analysis import pronouns
from epsilon.analysis.clauses import Clauses
from epsilon.analysis.parsed import Parsed, first_of, where
from epsilon.analysis.pronouns import CHAIN_SENTENCES
from epsilon.analysis.words import listed
from epsilon.text.arrays import paired, take_or
from epsilon.text.hashing import combine
from epsilon.text.phrases import NOWHERE
from epsilon.text.types import Ints, Mask

DEFINITE_SENTENCES = 5
"""How far back a definite phrase looks."""
CONTEXT = CHAIN_SENTENCES + pronouns.FOCUS_SENTENCES
"""No sentence further back than this has any bearing on a reference."""


def references(
    clauses: Clauses, contents: Ints, sections: Ints, classes: Sequence[tuple[int, str]] = ()
) -> Ints:
    """Return the noun that each word refers to, or `NOWHERE`.

    `contents` is what each word measures out, and `classes` pairs a word with a noun for its class.
    """
    parsed = clauses.parsed
    if parsed.language.code != "en":
        return np.full(len(parsed) + 1, NOWHERE)
    nouns = pronouns.antecedents(clauses, contents, sections)
    return first_of(nouns, _followed(parsed, _definite_phrases(clauses, nouns, sections, classes)))


def _followed(parsed: Parsed, links: Ints) -> Ints:
    """Follow each word's link, and that word's, to the first mention that is near enough."""
    found, going = links.copy(), np.flatnonzero(links != NOWHERE)
    while len(going):
        further = links[found[going]]
        near = parsed.sentence_of[going] - parsed.sentence_of[further] <= CHAIN_SENTENCES
        going = going[(further != NOWHERE) & near]
        found[going] = links[found[going]]
    return found


def _definite_phrases(
    clauses: Clauses, nouns: Ints, sections: Ints, classes: Sequence[tuple[int, str]]
) -> Ints:
    """Link "the enzyme" to the nearest mention that is called one, said to be one, or is one."""
    parsed = clauses.parsed
    mentions = pronouns.mention_heads(parsed) & ~parsed.related("compound")
    plural = parsed.tagged("NNS NNPS")
    # The modifier that stands nearest to each noun.
    modifiers = np.full(len(parsed) + 1, NOWHERE)
    describing = np.flatnonzero(parsed.related("amod compound") & (parsed.places < parsed.heads))
    describing = describing[~parsed.spelt(["same"])[describing]]
    modifiers[parsed.heads[describing]] = describing

    def key(lemmas: Ints, words: Ints, modifier: Ints) -> Ints:
        own = 2 * lemmas + plural[words]
        return combine(own.astype(np.uint64), (modifier + 1).astype(np.uint64))

    said = np.flatnonzero(mentions)
    bearers = _bearers(clauses, nouns)[said]
    members, kinds = _members(parsed, mentions, classes)
    none = np.full(len(said), NOWHERE)
    keys = np.concatenate(
        [
            key(parsed.lemmas[said], said, none),
            key(parsed.lemmas[said], said, parsed.lemmas[modifiers[said]]),
            key(kinds, members, np.full(len(members), NOWHERE)),
        ]
    )
    places = np.concatenate([said, said, members])
    meant = np.concatenate([bearers, bearers, members])

    phrases = np.flatnonzero(mentions & _is_definite(parsed))
    wanted = key(parsed.lemmas[phrases], phrases, parsed.lemmas[modifiers[phrases]])
    numbers = np.unique(np.append(keys, wanted), return_inverse=True)[1]
    known, asked = numbers[: len(keys)], numbers[len(keys) :]
    order = np.argsort(paired(known, places))
    nearest = np.searchsorted(paired(known, places)[order], paired(asked, phrases)) - 1
    nearest = take_or(order, nearest, -1)
    found = where(take_or(known, nearest, -1) == asked, take_or(meant, nearest, NOWHERE))
    here, there = parsed.sentence_of[phrases], parsed.sentence_of[found]
    near = (here - there <= DEFINITE_SENTENCES) & (sections[here] == sections[there])
    links = np.full(len(parsed) + 1, NOWHERE)
    links[phrases] = where(near & (found < phrases) & (parsed.heads[phrases] != found), found)
    return links


def _is_definite(parsed: Parsed) -> Mask:
    """Return the nouns that lean on an earlier mention. "The size of the file" does not."""
    article = parsed.has(parsed.related("det") & parsed.spelt(listed(parsed, "definite")))
    explained = parsed.has(parsed.related("nmod acl acl:relcl appos cop nummod"))
    found: Mask = parsed.of_part("NOUN") & article & ~explained & ~parsed.related("appos")
    return found


def _bearers(clauses: Clauses, nouns: Ints) -> Ints:
    """Return what each noun is said of: "amylase" for "enzyme" in "amylase is an enzyme"."""
    parsed = clauses.parsed
    subjects = where(parsed.has(parsed.related("cop")), clauses.surface_subjects)
    subjects = first_of(nouns[subjects], subjects)
    bearers = first_of(
        where(parsed.related("appos") & parsed.of_part("NOUN"), parsed.heads),
        parsed.child(parsed.related("appos")),
        subjects,
    )
    return first_of(where(parsed.of_part("NOUN PROPN")[bearers], bearers), parsed.places)


def _members(
    parsed: Parsed, mentions: Mask, classes: Sequence[tuple[int, str]]
) -> tuple[Ints, Ints]:
    """Return mentions, each with the lemma of a noun for a class that it belongs to."""
    pairs = [(word, parsed.string_number(noun)) for word, noun in classes]
    words, lemmas = [[np.array(column, int)] for column in zip((0, NOWHERE), *pairs, strict=True)]
    for kind in ("person", "organization", "place"):
        named = np.flatnonzero(mentions & parsed.of_part("PROPN") & parsed.of_kind(kind))
        for noun in sorted(listed(parsed, kind)):
            words.append(named)
            lemmas.append(np.full(len(named), parsed.string_number(noun)))
    members, kinds = np.concatenate(words), np.concatenate(lemmas)
    return members[kinds >= 0], kinds[kinds >= 0]
