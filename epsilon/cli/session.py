"""The review on a terminal: one proposal on screen, one key for each verdict."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace

import typer

from epsilon.api import KnowledgeBase
from epsilon.cli import printing
from epsilon.cli.output import say, show, styled
from epsilon.cli.publishing import UNDEFINED
from epsilon.cli.traces import term_heading
from epsilon.errors import EpsilonError
from epsilon.knowledge.models import GlossaryEntry, Proposal, Synonyms, Term, TermClass
from epsilon.knowledge.verdicts import Verdict

LINES = 6
CLASSES_AT_ONCE = 50
"""Terms are re-ranked after every verdict. One on a class bears only on those that it overlaps."""
_CLEAR = "\x1b[H\x1b[2J"
_VERDICTS = {"y": "accept", "a": "accept", "n": "reject", "r": "reject"}


@dataclass(frozen=True)
class _Done:
    proposal: Proposal
    action: str
    verdicts: tuple[int, ...] = ()


class Session:
    def __init__(self, base: KnowledgeBase, kind: str, in_cycle: bool = False) -> None:
        self._base, self._kind, self._in_cycle = base, kind, in_cycle
        self._done: list[_Done] = []
        self._batch: list[Proposal] = []
        self._message = self._note = ""
        self._lines = LINES

    def run(self) -> bool:
        """Review until told to stop. Return whether the specialist wants the cycle to go on."""
        proposal = self.next()
        while True:
            self.draw(proposal)
            if proposal is None and not self._in_cycle and not self._done:
                return False
            try:
                key = typer.getchar().lower()
                if key == "q" or (key == "g" and self._in_cycle):
                    say(f"{self._tally()}. All are stored.")
                    return key == "g"
                proposal = (
                    self._undo(proposal) if key == "u" else proposal and self.act(key, proposal)
                )
            except EpsilonError as error:
                self._message = styled(str(error), "red")
            except EOFError:
                return False

    def next(self) -> Proposal | None:
        self._note, self._lines = "", LINES
        if not self._batch:
            skipped = {_name(done.proposal) for done in self._done if done.action == "skip"}
            size = CLASSES_AT_ONCE if self._kind == "class" else 1
            waiting = self._base.queue(self._kind, len(skipped) + size)
            self._batch = [proposal for proposal in waiting if _name(proposal) not in skipped][
                :size
            ]
        return self._batch.pop(0) if self._batch else None

    def act(self, key: str, proposal: Proposal) -> Proposal | None:
        base, subject = self._base, proposal.subject
        if isinstance(subject, GlossaryEntry) and (key.isdigit() or key in ("d", "x")):
            return self._settle(key, proposal, subject)
        if action := _VERDICTS.get(key):
            return self._give(
                proposal, action, lambda: getattr(base, action)(proposal, note=self._note)
            )
        if key == "o" and isinstance(subject, Synonyms):
            swapped = replace(subject, one=subject.other, other=subject.one)
            return self.act("y", replace(proposal, subject=swapped))
        if key in ("s", " "):
            return self._finish(_Done(proposal, "skip"))
        if key == "c":
            self._note = input("Note, for the verdict that follows: ").strip()
        elif key == "m":
            self._lines *= 2
        elif isinstance(subject, Term) and key in ("p", "d"):
            wording = "preferred" if key == "p" else "definition"
            if text := input("Preferred form: " if key == "p" else "Definition: ").strip():
                base.edit(subject, **{wording: text})
                self._message = f"Stored: {text}"
        elif isinstance(subject, TermClass) and key in ("x", "l"):
            text = input(
                "Accept without (members, with ; between): " if key == "x" else "Accept as (name): "
            )
            if text.strip():
                if key == "x":
                    base.drop_members(
                        subject, [name for name in text.split(";") if name.strip()], self._note
                    )
                else:
                    base.rename_class(subject, text, self._note)
                return self._finish(_Done(proposal, "accept", (base.verdicts()[-1].id,)))
        return proposal

    def _settle(self, key: str, proposal: Proposal, entry: GlossaryEntry) -> Proposal | None:
        base, note = self._base, self._note
        if key == "x":
            term = entry.concept.terms[0].text
            return self._give(proposal, "reject", lambda: base.reject(term, note=note, kind="term"))
        texts = {str(number): passage.text for number, passage in enumerate(entry.passages, 1)}
        text = _edited("Definition: ", entry.definition) if key == "d" else texts.get(key)
        if not text:
            return proposal
        return self._give(proposal, "accept", lambda: base.define(entry, text, note))

    def _give(
        self, proposal: Proposal, action: str, judge: Callable[[], list[Verdict]]
    ) -> Proposal | None:
        # One that only repeats an earlier verdict is that verdict, and not for `u` to undo.
        last = self._base.bearings().last_verdict
        return self._finish(_Done(proposal, action, tuple(v.id for v in judge() if v.id > last)))

    def _finish(self, done: _Done) -> Proposal | None:
        self._done.append(done)
        if isinstance(judged := done.proposal.subject, TermClass):
            keys = set(judged.keys)
            self._batch = [
                p for p in self._batch if keys.isdisjoint(getattr(p.subject, "keys", ()))
            ]
        past = {"accept": "Accepted", "reject": "Rejected", "skip": "Skipped"}[done.action]
        self._message = f"{past} {done.proposal.text}"
        return self.next()

    def _undo(self, current: Proposal | None) -> Proposal | None:
        if not self._done:
            self._message = "There is nothing to undo."
            return current
        done, self._batch = self._done.pop(), []
        if done.verdicts:
            self._base.undo(*done.verdicts)
        self._message = f"Undid: {done.action} {done.proposal.text}"
        return done.proposal

    def _tally(self) -> str:
        tally = Counter(done.action for done in self._done)
        return f"{tally['accept']} accepted, {tally['reject']} rejected, {tally['skip']} skipped"

    def draw(self, proposal: Proposal | None) -> None:
        show(
            f"{_CLEAR}{styled(f'Review: {self._kind} queue · {self._tally()}', 'dim')}",
            self._message,
            "",
        )
        keys = (
            ["y accept", "n reject", "s skip", "u undo", "c note", "m more"]
            if proposal
            else ["u undo"]
        )
        if proposal is None:
            show("Nothing more waits for review.")
        elif isinstance(subject := proposal.subject, Term):
            reasons, lines = self._base.evidence(subject, self._lines)
            show(
                term_heading(subject.text, subject.count, proposal.score, subject.status),
                *(f"  {r}" for r in reasons),
                "",
            )
            printing.concordance(lines, "  ")
            keys += ["p preferred form", "d define"]
        elif isinstance(subject, Synonyms):
            counts = (
                f"{subject.one.count:,}× and {subject.other.count:,}× · score {proposal.score:.2f}"
            )
            show(f"{styled(proposal.text, 'bold')}  {counts}", f"  + {subject.reason}", "")
            show(
                *(
                    printing.wrapped(f"{line} ({line.location})", "    ", "  ")
                    for line in subject.lines
                )
            )
            keys += ["o accept, preferring the other"]
        elif isinstance(subject, GlossaryEntry):
            _draw_entry(subject)
            keys[:2] = ["1–3 pick", "d rewrite", "n none defines it", "x not a term"]
            keys.remove("m more")
        else:
            self._draw_class(subject)
            keys += ["x accept without…", "l accept as…"]
        keys += ["g go on with the cycle"] * self._in_cycle + ["q quit"]
        show(
            f"Note: {self._note}" if self._note else "",
            printing.wrapped("  ".join(k.replace(" ", "\xa0") for k in keys), "").replace(
                "\xa0", " "
            ),
        )
        self._message = ""

    def _draw_class(self, subject: TermClass) -> None:
        show(
            printing.class_heading(subject),
            printing.wrapped(printing.members(subject, subject.members, 8 * self._lines), "  "),
            "",
        )
        [reasons] = self._base.reasons([subject], self._lines * 2 // 3)
        for reason in reasons:
            show(f"  · {printing.reason(reason)}")
        show("")
        printing.concordance([reason.example for reason in reasons if reason.example], "  ")


def _draw_entry(entry: GlossaryEntry) -> None:
    show(term_heading(entry.term, entry.concept.count, entry.score, entry.concept.status), "")
    if entry.is_doubtful:
        show("  The text does not clearly define it. These come nearest.", "")
    for number, passage in enumerate(entry.passages, 1):
        text = f"{passage.text} {styled(f'({passage.location})', 'dim')}"
        show(printing.wrapped(text, "     ", f"  {number}  "), "")
    if not entry.passages:
        show(f"  {UNDEFINED}")


def _edited(prompt: str, text: str) -> str:
    """Ask for a line, which starts as some text where the terminal can edit one."""
    try:
        import readline
    except ImportError:
        return input(prompt).strip()
    readline.set_startup_hook(lambda: readline.insert_text(text))
    try:
        return input(prompt).strip()
    finally:
        readline.set_startup_hook()


def _name(proposal: Proposal) -> str:
    return proposal.subject.id if isinstance(proposal.subject, TermClass) else proposal.text
