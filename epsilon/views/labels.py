"""What to call a class that the specialist has not named."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from epsilon.knowledge.state import State
from epsilon.text.classes import Grouping, Member

NAMED_IN_LABEL = 3


class Members:
    """How the members of some classes, and their kinds, are shown."""

    def __init__(self, state: State, classes: Sequence[Grouping]) -> None:
        corpus, table = state.corpus, state.terms
        wanted = {member.key for grouping in classes for member in grouping.members}
        self.rows = table.rows(wanted | {grouping.kind for grouping in classes if grouping.kind})
        self.keys = table.keys[self.rows].tolist()
        self.texts = dict(zip(self.keys, state.texts(self.rows), strict=True))
        self.counts = dict(zip(self.keys, table.counts[self.rows].tolist(), strict=True))
        heads = corpus.head_words(*table.spans(self.rows))
        forms = map(corpus.forms.__getitem__, heads.tolist())
        stems = corpus.stem_numbers[heads].tolist()
        self._heads = dict(zip(self.keys, zip(forms, stems, strict=True), strict=True))

    def in_order(self, grouping: Grouping) -> list[Member]:
        """Return a class's members, commonest first."""
        return sorted(
            grouping.members, key=lambda m: (-self.counts[m.key], self.texts[m.key], m.sense)
        )

    def label(self, members: Sequence[Member], kind: int) -> str:
        keys = list(dict.fromkeys(member.key for member in members))
        heads = [self._heads[key] for key in keys]
        return _label([self.texts[key] for key in keys], heads, self.texts.get(kind))


def with_kinds(state: State, classes: Sequence[Grouping]) -> list[Grouping]:
    """Give each accepted class the kind that the text gave it when it was proposed."""
    if all(grouping.score < 1 for grouping in classes):
        return list(classes)
    kinds = {p.members: p.kind for p in state.classes.proposed if p.kind}
    return [c if c.kind else replace(c, kind=kinds.get(c.members, 0)) for c in classes]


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
