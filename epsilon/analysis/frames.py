"""Frames: each verb with the thematic role of each of its arguments."""

from dataclasses import dataclass

import numpy as np

from epsilon.analysis.clauses import Clauses
from epsilon.analysis.parsed import first_of, where
from epsilon.analysis.words import listed
from epsilon.text.arrays import paired
from epsilon.text.phrases import NOWHERE
from epsilon.text.types import Ints, Mask

ROLES = (
    "agent",
    "patient",
    "recipient",
    "attribute",
    "instrument",
    "source",
    "goal",
    "location",
    "time",
    "manner",
    "purpose",
    "cause",
    "condition",
    "other",
)


@dataclass(frozen=True)
class Arguments:
    """One item for each argument of each verb, by verb and then by role."""

    verbs: Ints
    heads: Ints
    roles: Ints
    markers: Ints
    """The preposition or subordinator that shows the role, or `NOWHERE`."""


def arguments(clauses: Clauses) -> Arguments:
    parsed = clauses.parsed
    slots = _core_roles(clauses) | _described(clauses)
    verbs = [np.flatnonzero(heads != NOWHERE) for heads in slots.values()]
    heads = [heads[own] for heads, own in zip(slots.values(), verbs, strict=True)]
    roles = [np.full(len(own), ROLES.index(r)) for (r, _), own in zip(slots, verbs, strict=True)]
    others, other_roles = _other_roles(clauses)
    all_verbs = np.concatenate([*verbs, _verb_of(clauses)[parsed.heads[others]]])
    stated = np.concatenate([*heads, others])
    # A noun that a verb describes has a preposition only for some other verb.
    own = (parsed.heads[stated] == all_verbs) & ~parsed.related("nsubj nsubj:pass obj")[stated]
    own[len(stated) - len(others) :] = True
    found = Arguments(
        all_verbs,
        clauses.antecedents[stated],
        np.concatenate([*roles, other_roles]),
        where(own, clauses.markers[stated]),
    )
    # A word has one role in a frame: the first that was found.
    _, distinct = np.unique(paired(found.verbs, found.heads), return_index=True)
    distinct = distinct[found.verbs[distinct] != found.heads[distinct]]
    order = distinct[np.lexsort((found.roles[distinct], found.verbs[distinct]))]
    return Arguments(*(column[order] for column in vars(found).values()))


def frame_verbs(clauses: Clauses) -> Mask:
    """Return the words that have a frame: verbs, and "be" where it joins two phrases."""
    verbs: Mask = clauses.verbs | clauses.parsed.related("cop")
    return verbs


def _verb_of(clauses: Clauses) -> Ints:
    """Return, for the head of each clause, the verb of its frame."""
    parsed = clauses.parsed
    return first_of(where(clauses.verbs, parsed.places), parsed.child(parsed.related("cop")))


def _core_roles(clauses: Clauses) -> dict[tuple[str, str], Ints]:
    """Return, by role and by the function that it comes from, each verb's word for it."""
    parsed, subjects, objects = clauses.parsed, clauses.subjects, clauses.objects

    def among(name: str) -> Mask:
        return parsed.lemma_in(listed(parsed, name))

    finite = where(clauses.verbs, parsed.child(parsed.related("ccomp")))
    open_ = where(clauses.verbs, parsed.child(parsed.related("xcomp")))
    open_clause = (clauses.verbs | parsed.has(parsed.related("cop")))[open_]
    has_object = objects != NOWHERE
    has_clause = (finite != NOWHERE) | open_clause
    raising = among("raising") & clauses.infinitives[open_] & ~has_object & ~clauses.passive
    linking = among("linking") & (open_ != NOWHERE) & ~open_clause & ~has_object
    undergoing = among("alternating") & ~has_clause & ~parsed.of_kind("person")[subjects]
    governed = _prepositional_objects(clauses)
    undergoing &= ~has_object & (governed == NOWHERE)
    undergoing = (undergoing | among("unaccusative") | linking) & ~clauses.passive & ~raising
    told = among("telling") & has_clause
    borrowed = open_clause & has_object & among("expecting") & ~clauses.passive
    patients = where(~undergoing & ~told & ~borrowed, first_of(objects, governed))
    clause = first_of(finite, where(open_clause, open_))
    return {
        ("agent", "subject"): where(~undergoing & ~raising, subjects),
        ("patient", "subject"): where(undergoing, subjects),
        ("patient", "object"): patients,
        ("patient", "clause"): where((patients == NOWHERE) & ~undergoing, clause),
        ("recipient", "object"): first_of(clauses.recipients, where(told, objects)),
        ("attribute", "complement"): where(~open_clause, open_),
        ("purpose", "complement"): where(open_clause, open_),
        ("other", "object"): where(undergoing, objects),
        ("other", "clause"): finite,
    }


def _prepositional_objects(clauses: Clauses) -> Ints:
    """Return each verb's phrase that is an object in all but form: "look at the file"."""
    parsed = clauses.parsed
    pairs = [map(parsed.string_number, p.split("/")) for p in listed(parsed, "prepositional")]
    verbs, prepositions = np.array([[*pair] for pair in pairs], int).reshape(-1, 2).T + 1
    own = paired(parsed.lemmas[parsed.heads] + 1, parsed.forms[clauses.markers] + 1)
    governed = parsed.related("obl") & (clauses.markers != NOWHERE)
    governed[governed] = np.isin(own[governed], paired(verbs, prepositions))
    return where(clauses.verbs, clauses.antecedents[parsed.child(governed)])


def _described(clauses: Clauses) -> dict[tuple[str, str], Ints]:
    """Return the two sides of each "be"."""
    parsed = clauses.parsed
    attributes = where(parsed.related("cop"), parsed.heads)
    subjects = first_of(parsed.child(parsed.related("nsubj:outer")), clauses.surface_subjects)
    return {
        ("patient", "copula"): subjects[attributes],
        ("attribute", "copula"): clauses.antecedents[attributes],
    }


def _other_roles(clauses: Clauses) -> tuple[Ints, Ints]:
    """Return the phrases, clauses and adverbs that hang from verbs, and the role of each."""
    parsed, markers = clauses.parsed, clauses.markers

    def marked(name: str) -> Mask:
        found: Mask = parsed.spelt(listed(parsed, name))[markers]
        return found

    phrase, clause = parsed.related("obl obl:unmarked"), parsed.related("advcl")
    manner = parsed.related("advmod") & parsed.shaped(lambda form: form.endswith("ly"))
    manner &= clauses.verbs[parsed.heads] & (parsed.places > parsed.heads)
    person = parsed.of_kind("person organization")
    when = parsed.has(parsed.related("advmod") & parsed.spelt(listed(parsed, "time")))
    gives = parsed.lemma_in(listed(parsed, "giving"))[parsed.heads]
    means = parsed.spelt(["by"])[markers] | parsed.spelt(["using"])
    # Not "in general" or "on demand".
    concrete = parsed.of_kind("place object") | parsed.has(parsed.related("det nmod:poss"))
    tests = {
        "manner": manner,
        "cause": marked("cause"),
        "condition": marked("condition"),
        "time": marked("time") | clause & when | phrase & parsed.of_kind("time"),
        "purpose": clause & (clauses.infinitives | parsed.spelt(["for"])[markers]),
        "recipient": phrase & parsed.spelt(["to"])[markers] & gives & person,
        "instrument": phrase & marked("instrument") & parsed.of_kind("object substance")
        | clause & means,
        "source": phrase & marked("source"),
        "goal": phrase & marked("goal"),
        "location": phrase & marked("location") & concrete,
    }
    found = np.flatnonzero((phrase | clause | manner) & (_verb_of(clauses)[parsed.heads] >= 0))
    numbers = [ROLES.index(name) for name in tests]
    return found, np.select([test[found] for test in tests.values()], numbers, ROLES.index("other"))
