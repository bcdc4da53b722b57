"""A state's classes, as the verdicts so far leave them."""

import re
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from difflib import get_close_matches
from functools import cached_property

import numpy as np

from epsilon.decisions.matching import MatchedDecisions
from epsilon.decisions.settling import settle
from epsilon.decisions.shifting import keys_of, overlap
from epsilon.errors import EpsilonError, Hint
from epsilon.knowledge.decisions import Decisions, Spelling
from epsilon.knowledge.models import Status, TermClass
from epsilon.knowledge.state import State
from epsilon.text.classes import Grouping, Member, parents
from epsilon.text.terms import are_verbs
from epsilon.views.labels import Members, with_kinds


class Taxonomy:
    def __init__(
        self,
        state: State,
        matched: MatchedDecisions,
        decisions: Decisions,
        synonyms: Callable[[int], list[int]],
    ) -> None:
        """`synonyms` gives the keys of a term's concept, all of which its classes hold."""
        self._synonyms = synonyms
        self._state, self._matched, self._decisions = state, matched, decisions
        self._pinned = {pin.id: pin.members for pin in matched.pins}

    @cached_property
    def groupings(self) -> list[Grouping]:
        """The classes that stand."""
        if self._decisions == Decisions() and not self._state.classes.decided:
            return self._state.classes.applied
        return self._settled(())

    def _settled(self, waiting: Sequence[Grouping]) -> list[Grouping]:
        classes = self._state.classes
        automatic = [p for p in classes.proposed if p.cycle in classes.automatic_cycles]
        recorded = {members: id for members, (id, _) in self._state.descriptions.classes.items()}
        return settle(self._state, automatic, self._matched, waiting, recorded)

    @cached_property
    def _forest(self) -> "_Forest":
        return _Forest(self.groupings)

    @cached_property
    def _proposed_forest(self) -> "_Forest":
        """The classes as they would stand if every waiting proposal were accepted."""
        classes = self._state.classes
        last = max((proposal.cycle for proposal in classes.proposed), default=0)
        if not last or last in classes.automatic_cycles:
            return self._forest
        waiting = [proposal for proposal in classes.proposed if proposal.cycle == last]
        # Accepted classes grow unattended only, so here a proposal stays a class of its own.
        return _Forest(self._settled(waiting))

    def outermost(self, limit: int | None = None, offset: int = 0) -> list[TermClass]:
        """Return the outermost classes: the specialist's, then the surest and best attested."""
        places = self._ranked(self._forest, self._forest.roots)[offset:][:limit]
        return self._describe(self._forest, places)

    def __len__(self) -> int:
        return len(self._forest.roots)

    def undecided(self, limit: int | None = None) -> list[TermClass]:
        """Return the undecided classes: those that wait, then automatic ones, cycle by cycle."""
        forest = self._proposed_forest
        automatic = self._forest.places
        places = [p for p, grouping in enumerate(forest.classes) if grouping.id not in self._pinned]
        places = self._ranked(forest, places)
        places.sort(key=lambda p: (forest.classes[p].id in automatic, forest.classes[p].cycle))
        return self._describe(forest, places[:limit])

    def tally(self) -> dict[str, int]:
        return {
            "accepted": len(self._pinned),
            "automatic": len(self.groupings) - len(self._pinned),
            "candidate": len(self._proposed_forest.classes) - len(self.groupings),
            "rejected": len({bar for bar in self._matched.bars if bar}),
        }

    def holding(self, key: int) -> list[TermClass]:
        """Return the classes that hold a term, the innermost first."""
        places = sorted(self._holders(key), key=lambda p: len(self.groupings[p].members))
        return self._describe(self._forest, places)

    def _holders(self, key: int) -> list[int]:
        holders = self._forest.holders
        return list(dict.fromkeys(p for some in self._synonyms(key) for p in holders.get(some, ())))

    def with_synonyms(self, members: Iterable[Member]) -> frozenset[Member]:
        own = frozenset(members)
        keys = {member.key for member in own}
        others = list({other for key in keys for other in self._synonyms(key)} - keys)
        rows = self._state.terms.rows(others).tolist() if others else []
        return own | {Member(key) for key, row in zip(others, rows, strict=True) if row >= 0}

    def count(self, members: Iterable[Member], known: Mapping[int, int]) -> int:
        """Return how often some members occur, under any of their concepts' terms."""
        table, senses = self._state.terms, self._state.senses
        return sum(
            senses.counts.get(key, (0, 0))[sense - 1]
            if sense
            else known.get(key) or int(table.counts[table.rows([key])[0]])
            for key, sense in self.with_synonyms(members)
        )

    def innermost_ids(self, key: int) -> tuple[str, ...]:
        places = self._holders(key)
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
        names = {given.casefold() for given in self._matched.names.values()}
        return re.fullmatch(r"\S+\.\d+[ab]?", name) is not None or name.casefold() in names

    def get(self, name: str) -> TermClass | None:
        """Return the class with an id, or with a name that the specialist gave it."""
        if not self._could_name(name):
            return None
        names = {given.casefold(): id for id, given in self._matched.names.items() if given}
        name = names.get(name.casefold(), name) if name not in self._forest.places else name
        forest = self._forest if name in self._forest.places else self._proposed_forest
        return self._describe(forest, [forest.places[name]])[0] if name in forest.places else None

    def nearest(
        self, keys: frozenset[int], others: Container[frozenset[int]] = ()
    ) -> TermClass | None:
        """Return the class or waiting proposal most like some members, but for some `others`."""
        forest = self._proposed_forest
        places = sorted({place for key in keys for place in forest.holders.get(key, ())})
        own = {place: keys_of(forest.classes[place].members) for place in places}
        free = [place for place in places if own[place] not in others]
        best = max(free, key=lambda place: overlap(keys, own[place]), default=None)
        return None if best is None else self._describe(forest, [best])[0]

    def named(self, name: str) -> TermClass:
        if found := self.get(name):
            return found
        known = [*self._proposed_forest.places, *filter(None, self._matched.names.values())]
        near = get_close_matches(name[:100], known, 3)
        hint = (
            f"Did you mean {' or '.join(near)}?"
            if near
            else Hint("`epsilon classes` lists their ids.", "The Classes page lists them.")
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
        state = self._state
        shown = forest.with_descendants(places)
        classes = dict(
            zip(shown, with_kinds(state, [forest.classes[p] for p in shown]), strict=True)
        )
        known = Members(state, list(classes.values()))
        verbs = set(
            state.terms.keys[known.rows[are_verbs(state.corpus, state.terms, known.rows)]].tolist()
        )
        rejected = set(state.terms.keys[self._matched.rejected].tolist())
        applied = {(grouping.id, grouping.members) for grouping in state.classes.applied}

        def label(grouping: Grouping, members: Sequence[Member]) -> str:
            if grouping.kind in rejected:
                return known.label(members, 0)
            _, recorded = state.descriptions.classes.get(grouping.members, ("", ""))
            return recorded or known.label(members, grouping.kind)

        def describe(place: int) -> TermClass:
            grouping = classes[place]
            members = list({m.key: m for m in known.in_order(grouping)}.values())
            texts = tuple(known.texts[member.key] for member in members)
            pinned = self._pinned.get(grouping.id)
            standing = self._forest.places.get(grouping.id)
            status: Status = "candidate" if standing is None else "automatic"
            below = sorted(
                forest.children[place], key=lambda p: (-len(forest.classes[p].members), p)
            )
            pairs = list(zip(members, texts, strict=True))
            return TermClass(
                id=grouping.id,
                label=self._matched.names.get(grouping.id) or label(grouping, members),
                members=texts,
                count=self.count(grouping.members, known.counts),
                score=grouping.score,
                status="accepted" if pinned else status,
                cycle=grouping.cycle,
                applied=(grouping.id, grouping.members) in applied,
                subclasses=tuple(map(describe, below)),
                senses=tuple(member.sense for member in members),
                automatic_members=tuple(text for m, text in pairs if pinned and m not in pinned),
                spellings=tuple(Spelling(text, m.key in verbs, m.sense > 0) for m, text in pairs),
                keys=tuple(member.key for member in members),
                nested=standing is not None and self._forest.parents[standing] is not None,
            )

        return [describe(place) for place in places]


class _Forest:
    def __init__(self, classes: list[Grouping]) -> None:
        self.classes = classes
        self.parents = parents(classes)
        self.places = {grouping.id: place for place, grouping in enumerate(classes)}
        self.roots = [place for place, parent in enumerate(self.parents) if parent is None]
        self.children: defaultdict[int | None, list[int]] = defaultdict(list)
        for place, parent in enumerate(self.parents):
            self.children[parent].append(place)

    def with_descendants(self, places: Sequence[int]) -> list[int]:
        found = list(places)
        for place in found:
            found += self.children[place]
        return list(dict.fromkeys(found))

    @cached_property
    def holders(self) -> dict[int, list[int]]:
        holders = defaultdict(list)
        for place, grouping in enumerate(self.classes):
            for key in {member.key for member in grouping.members}:
                holders[key].append(place)
        return holders
