"""Pairs of words that a tree joins, as a lexicon and a word sketch count them."""

from dataclasses import dataclass

import numpy as np

from epsilon.analysis.analyser import Analysis
from epsilon.analysis.parsed import Parsed
from epsilon.text.arrays import ranges
from epsilon.text.phrases import NOWHERE
from epsilon.text.types import Ints, Mask


@dataclass(frozen=True)
class Links:
    heads: Ints
    dependents: Ints
    markers: Ints
    """The preposition between them, or `NOWHERE`."""


def subjects(analysis: Analysis) -> Links:
    return _arguments(analysis, analysis.clauses.subjects)


def objects(analysis: Analysis) -> Links:
    return _arguments(analysis, analysis.clauses.objects)


def obliques(analysis: Analysis) -> Links:
    """Link each verb to what follows its prepositions, the doer of a passive apart."""
    parsed, clauses = analysis.parsed, analysis.clauses
    gerunds = parsed.related("advcl") & parsed.tagged("VBG") & ~parsed.has(parsed.related("aux"))
    governed = (parsed.related("obl") | gerunds) & (clauses.markers != NOWHERE) & ~clauses.agents
    governed &= ~(clauses.passive[parsed.heads] & parsed.spelt(["by"])[clauses.markers])
    words = np.flatnonzero(governed & clauses.verbs[parsed.heads])
    links = Links(parsed.heads[words], clauses.antecedents[words], clauses.markers[words])
    return _with_conjuncts(analysis, links)


def modifiers(analysis: Analysis) -> Links:
    parsed = analysis.parsed
    manner = parsed.related("advmod") & parsed.shaped(lambda form: form.endswith("ly"))
    words = np.flatnonzero(parsed.related("amod compound") | manner)
    return Links(parsed.heads[words], words, np.full(len(words), NOWHERE))


def companions(analysis: Analysis) -> Links:
    """Link each item of a list to the next and to the first, if they are one part of speech."""
    parsed = analysis.parsed
    items = np.flatnonzero(_conjuncts(parsed))
    items = items[np.argsort(parsed.heads[items], kind="stable")]
    neighbours = np.flatnonzero(parsed.heads[items[1:]] == parsed.heads[items[:-1]])
    later = np.append(items, items[neighbours + 1])
    earlier = np.append(parsed.heads[items], items[neighbours])
    return Links(earlier, later, np.full(len(later), NOWHERE))


def _conjuncts(parsed: Parsed) -> Mask:
    """Return the later items of lists. A clause with its own subject is no such item."""
    nouns = parsed.of_part("NOUN PROPN")
    alike = (parsed.parts == parsed.parts[parsed.heads]) | nouns & nouns[parsed.heads]
    clause = parsed.has(parsed.related("nsubj nsubj:pass cop"))
    found: Mask = parsed.related("conj") & alike & ~clause
    return found


def _arguments(analysis: Analysis, words: Ints) -> Links:
    # A participle before its noun is counted as a modifier.
    verbs = np.flatnonzero((words != NOWHERE) & ~analysis.parsed.related("amod"))
    return _with_conjuncts(analysis, Links(verbs, words[verbs], np.full(len(verbs), NOWHERE)))


def _with_conjuncts(analysis: Analysis, links: Links) -> Links:
    """Add a link for each item that is joined to a dependent, and look through partitives."""
    parsed = analysis.parsed
    items = np.flatnonzero(_conjuncts(parsed) & (analysis.clauses.markers == NOWHERE))
    items = items[np.argsort(parsed.heads[items], kind="stable")]
    low, high = (np.searchsorted(parsed.heads[items], links.dependents + n) for n in (0, 1))
    own = np.arange(len(links.heads))
    rows = np.append(own, np.repeat(own, high - low))
    dependents = np.append(links.dependents, items[ranges(low, high - low)])
    return Links(links.heads[rows], analysis.meant[dependents], links.markers[rows])
