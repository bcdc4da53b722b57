"""A state's classes, as the verdicts so far leave them."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from difflib import get_close_matches
from functools import cached_property

import numpy as np

from epsilon.errors import EpsilonError
from epsilon.knowledge.models import Status, TermClass
from epsilon.stages.base import State
from epsilon.stages.classify.settling import settle
from epsilon.stages.decisions import Decisions, Spelling
from epsilon.stages.rulings import Rulings
from epsilon.text.classes import Grouping, Member, parents
from epsilon.text.terms import are_verbs

NAMED_IN_LABEL = 3


class Taxonomy:
    def __init__(self, state: State, rulings: Rulings, decisions: Decisions) -> None:
        self._state, self._rulings, self._decisions = state, rulings, decisions
        self._pinned = {pin.id: pin.members for pin in rulings.pins}

    @cached_property
    def groupings(self) -> list[Grouping]:
        """The classes that stand."""
        if self._decisions == Decisions() and not self._state.notes.ruled:
            return self._state.notes.applied
        return settle(self._state, self._automatic, self._rulings)

    @property
    def _automatic(self) -> list[Grouping]:
        notes = self._state.notes
        return [proposal for proposal in notes.proposed if proposal.cycle in notes.automatic_cycles]

    @cached_property
    def _forest(self) -> "_Forest":
        return _Forest(self.groupings)

    @cached_property
    def _proposed_forest(self) -> "_Forest":
        """The classes as they would stand if every waiting proposal were accepted."""
        notes = self._state.notes
        last = max((proposal.cycle for proposal in notes.proposed), default=0)
        if not last or last in notes.automatic_cycles:
            return self._forest
        waiting = [proposal for proposal in notes.proposed if proposal.cycle == last]
        # Accepted classes grow unattended only, so here a proposal stays a class of its own.
        return _Forest(settle(self._state, self._automatic, self._rulings, waiting))

    def outermost(self, limit: int | None = None, offset: int = 0) -> list[TermClass]:
        """Return the outermost classes: the specialist's, then the surest and best attested."""
        places = self._ranked(self._forest, self._forest.roots)[offset:][:limit]
        return self._describe(self._forest, places)

    def __len__(self) -> int:
        return len(self._forest.roots)

    def undecided(self, limit: int | None = None) -> list[TermClass]:
        """Return the undecided classes: those that wait, then automatic ones, cycle by cycle."""
        forest = self._proposed_forest
        standing = {grouping.id for grouping in self.groupings}
        places = [p for p, grouping in enumerate(forest.classes) if grouping.id not in self._pinned]
        places = self._ranked(forest, places)
        places.sort(key=lambda p: (forest.classes[p].id in standing, forest.classes[p].cycle))
        return self._describe(forest, places[:limit])

    def tally(self) -> dict[str, int]:
        return {
            "accepted": len(self._pinned),
            "automatic": len(self.groupings) - len(self._pinned),
            "candidate": len(self._proposed_forest.classes) - len(self.groupings),
            "rejected": len({bar for bar in self._rulings.bars if bar}),
        }

    def holding(self, key: int) -> list[TermClass]:
        """Return the classes that hold a term, the innermost first."""
        places = sorted(
            self._forest.holders.get(key, ()), key=lambda p: len(self.groupings[p].members)
        )
        return self._describe(self._forest, places)

    def innermost_ids(self, key: int) -> tuple[str, ...]:
        places = self._forest.holders.get(key, ())
        above = {self._forest.parents[place] for place in places}
        return tuple(self.groupings[place].id for place in places if place not in above)

    def parent(self, class_id: str) -> TermClass | None:
        above = (
            self._forest.parents[self._forest.places[class_id]]
            if class_id in self._forest.places
            else None
        )
        return None if above is None else self._describe(self._forest, [above])[0]

    def _could_name(self, name: str) -> bool:
        """Tell, without settling the classes, whether a name could be a class's."""
        names = {given.casefold() for given in self._rulings.names.values()}
        return re.fullmatch(r"\S+\.\d+[ab]?", name) is not None or name.casefold() in names

    def get(self, name: str) -> TermClass | None:
        """Return the class with an id, or with a name that the specialist gave it."""
        if not self._could_name(name):
            return None
        names = {given.casefold(): id for id, given in self._rulings.names.items() if given}
        name = names.get(name.casefold(), name) if name not in self._forest.places else name
        forest = self._forest if name in self._forest.places else self._proposed_forest
        return self._describe(forest, [forest.places[name]])[0] if name in forest.places else None

    def named(self, name: str) -> TermClass:
        if found := self.get(name):
            return found
        known = [*self._proposed_forest.places, *filter(None, self._rulings.names.values())]
        near = get_close_matches(name[:100], known, 3)
        hint = (
            f"Did you mean {' or '.join(near)}?" if near else "`epsilon classes` lists their ids."
        )
        raise EpsilonError(f"There is no class {name!r}.", hint)

    def ids(self) -> set[str]:
        return {*self._proposed_forest.places, *self._decisions.retired}

    def _ranked(self, forest: "_Forest", places: Sequence[int]) -> list[int]:
        table = self._state.terms
        classes = [forest.classes[place] for place in places]
        rows = table.rows(member.key for grouping in classes for member in grouping.members)
        sizes = np.array([len(grouping.members) for grouping in classes], int)
        worth = np.log1p(table.counts[rows]) * (np.minimum(table.scores[rows], 1) + 0.1)
        worths = np.add.reduceat(worth, np.cumsum(sizes) - sizes) / np.sqrt(sizes)
        keys = {
            place: (grouping.id not in self._pinned, -round(grouping.score * worth, 6), grouping.id)
            for place, grouping, worth in zip(places, classes, worths.tolist(), strict=True)
        }
        return sorted(places, key=keys.__getitem__)

    def _describe(self, forest: "_Forest", places: Sequence[int]) -> list[TermClass]:
        corpus, table = self._state.corpus, self._state.terms
        wanted = {member.key for place in places for member in forest.classes[place].members}
        rejected = set(table.keys[self._rulings.rejected].tolist())
        # An accepted class keeps the kind that the text gave it.
        kinds = (
            {p.members: p.kind for p in self._state.notes.proposed if p.kind}
            if self._pinned
            else {}
        )
        wanted |= ({g.kind for g in forest.classes if g.kind} | {*kinds.values()}) - rejected
        rows = table.rows(wanted)
        keys = table.keys[rows].tolist()
        starts, lengths = table.starts[rows], table.lengths[rows]
        heads = corpus.heads(starts, lengths)
        texts = dict(zip(keys, corpus.texts(starts, lengths), strict=True))
        counts = dict(zip(keys, table.counts[rows].tolist(), strict=True))
        verbs = dict(zip(keys, are_verbs(corpus, table, rows).tolist(), strict=True))
        head_words = corpus.words[heads].tolist()
        head_texts = {
            key: (corpus.forms[word], int(corpus.stem_numbers[word]))
            for key, word in zip(keys, head_words, strict=True)
        }
        applied = {(grouping.id, grouping.members) for grouping in self._state.notes.applied}
        standing = self._forest.places

        def describe(place: int) -> TermClass:
            grouping = forest.classes[place]
            members = sorted(
                grouping.members, key=lambda m: (-counts[m.key], texts[m.key], m.sense)
            )
            members = list({member.key: member for member in members}.values())
            names = tuple(texts[member.key] for member in members)
            pinned = self._pinned.get(grouping.id)
            status: Status = "automatic" if grouping.id in standing else "candidate"
            below = sorted(
                forest.children[place], key=lambda p: (-len(forest.classes[p].members), p)
            )
            return TermClass(
                grouping.id,
                self._rulings.names.get(grouping.id)
                or _label(
                    names,
                    [head_texts[m.key] for m in members],
                    texts.get(grouping.kind or kinds.get(grouping.members, 0)),
                ),
                names,
                sum(self._count(member, counts) for member in grouping.members),
                grouping.score,
                "accepted" if pinned else status,
                grouping.cycle,
                (grouping.id, grouping.members) in applied,
                tuple(map(describe, below)),
                tuple(member.sense for member in members),
                tuple(texts[m.key] for m in members if pinned and m not in pinned),
                tuple(Spelling(texts[m.key], verbs[m.key], m.sense > 0) for m in members),
                tuple(member.key for member in members),
            )

        return [describe(place) for place in places]

    def _count(self, member: Member, counts: dict[int, int]) -> int:
        return self._sense_counts.get(member, 0) if member.sense else counts[member.key]

    @cached_property
    def _sense_counts(self) -> dict[Member, int]:
        return {
            Member(key, s + 1): n
            for key, *ns in self._state.notes.sense_counts
            for s, n in enumerate(ns)
        }


class _Forest:
    def __init__(self, classes: list[Grouping]) -> None:
        self.classes = classes
        self.parents = parents(classes)
        self.places = {grouping.id: place for place, grouping in enumerate(classes)}
        self.roots = [place for place, parent in enumerate(self.parents) if parent is None]
        self.children: defaultdict[int | None, list[int]] = defaultdict(list)
        for place, parent in enumerate(self.parents):
            self.children[parent].append(place)

    @cached_property
    def holders(self) -> dict[int, list[int]]:
        holders = defaultdict(list)
        for place, grouping in enumerate(self.classes):
            for key in {member.key for member in grouping.members}:
                holders[key].append(place)
        return holders


def _label(members: Sequence[str], heads: Sequence[tuple[str, int]], kind: str | None) -> str:
    """Name a class by what its members are, "expansion: pathname, brace", or by the commonest.

    `heads` has the form and the stem of each member's head.
    """
    stem, headed = Counter(stem for _, stem in heads).most_common(1)[0]
    forms = {
        member: form for member, (form, own) in zip(members, heads, strict=True) if own == stem
    }
    rests = [
        (member.removesuffix(form) if member.endswith(form) else member.removeprefix(form)).strip()
        for member, form in forms.items()
        if member != form
    ]
    if headed > 1 and rests and 3 * headed >= 2 * len(members):
        kind, members = min(forms.values(), key=lambda form: (not form.islower(), len(form))), rests
    named = ", ".join(members[:NAMED_IN_LABEL]) + ", …" * (len(members) > NAMED_IN_LABEL)
    return f"{kind}: {named}" if kind else named
