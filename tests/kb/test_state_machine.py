"""Any mix of commands keeps every verdict, and a replay equals a fresh build."""

import shutil
from contextlib import suppress
from pathlib import Path
from tempfile import mkdtemp

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from epsilon import EpsilonError, KnowledgeBase, corpora
from epsilon.stages import STAGES
from tests.helpers import chain, listings

DOCUMENTS = corpora.sample()
SPELLINGS = {
    "rye flour": ["rye flour", "Rye-Flour"],
    "deck oven": ["deck oven", "deck ovens"],
    "rack oven": ["rack oven"],
    "brioche": ["brioche"],
    "peel": ["peel"],
    "with a light hand": ["with a light hand"],
    "batch card": ["batch card", "batchcard"],
}
documents = st.sampled_from(sorted(DOCUMENTS))
terms = st.sampled_from(sorted(SPELLINGS))
index = st.integers(0, 1000)


class Specialist(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = Path(mkdtemp())
        self.kb = KnowledgeBase(self.folder / "kb.db")
        self.record = []
        self.decided = {}
        self.contents = {}
        self.apart = []
        self.barred = []

    def teardown(self):
        self.kb.close()
        shutil.rmtree(self.folder)

    @initialize(method=st.sampled_from(["default", "paper"]), cycles=st.integers(0, 2))
    def start(self, method, cycles):
        self.contents = dict(DOCUMENTS)
        self.kb.add_contents(self.contents, method=method)
        self.kb.run(cycles=cycles)

    @rule(name=documents, half=st.booleans())
    def add(self, name, half):
        paragraphs = DOCUMENTS[name].split("\n\n")
        self.contents[name] = "\n\n".join(paragraphs[:: 1 + half])
        self.kb.add_contents({name: self.contents[name]}, replace=True)

    @rule(name=documents)
    def remove(self, name):
        if name in self.contents and len(self.contents) > 1:
            del self.contents[name]
            self.kb.remove(name)

    @rule(cycles=st.integers(1, 3))
    def run(self, cycles):
        self.kb.run(cycles=cycles)
        self.check_build()

    @rule()
    def cycle(self):
        self.kb.cycle()
        self.check_build()

    @rule(term=terms, accept=st.booleans(), spelling=index)
    def judge_term(self, term, accept, spelling):
        judge = self.kb.accept if accept else self.kb.reject
        judge(SPELLINGS[term][spelling % len(SPELLINGS[term])], force=True)
        self.decided[term] = accept

    @rule(
        edit=st.sampled_from(
            ["accept", "reject", "rename", "drop", "split", "merge", "add", "move"]
        ),
        one=index,
        two=index,
        term=terms,
    )
    def edit_class(self, edit, one, two, term):
        kb = self.kb
        classes = self.classes() + [p.subject for p in kb.queue("class", 5)]
        if not classes:
            return
        subject, other = classes[one % len(classes)], classes[two % len(classes)]
        member = subject.members[two % len(subject.members)]
        edits = {
            "accept": lambda: kb.accept(subject),
            "reject": lambda: kb.reject(subject),
            "rename": lambda: kb.rename_class(subject, f"name {len(self.record)}"),
            "drop": lambda: kb.drop_members(subject, [member]),
            "split": lambda: kb.split_class(subject, [member]),
            "merge": lambda: kb.merge_classes([subject, other]),
            "add": lambda: kb.add_members(subject, [term]),
            "move": lambda: kb.move_members(subject, [member], other),
        }
        with suppress(EpsilonError):
            edits[edit]()
            keys = dict(zip(subject.members, subject.keys, strict=True))
            if edit == "reject":
                self.barred.append(set(subject.keys))
                assert subject.id not in [c.id for c in self.classes() if c.status == "accepted"]
            elif edit == "move" and other in subject.walk():
                assert member in kb.get_class(other.id).members
            elif edit in ("drop", "split", "move"):
                self.apart.append((keys[member], set(subject.keys) - {keys[member]}))
                assert member not in kb.get_class(subject.id).members
            else:
                assert set(subject.keys) <= set(kb.get_class(subject.id).keys)

    @rule(first=terms, second=terms)
    def create_class(self, first, second):
        with suppress(EpsilonError):
            assert (
                self.kb.create_class(f"made {len(self.record)}", [first, second]).status
                == "accepted"
            )

    @rule(cycles=st.integers(1, 2))
    def rollback(self, cycles):
        if cycles <= self.kb.status().cycle:
            self.kb.rollback(cycles)

    @rule(version=index)
    def checkout(self, version):
        versions = self.kb.log()
        self.kb.checkout(versions[version % len(versions)].id)

    @rule()
    def prune(self):
        self.kb.prune()
        assert self.kb.check() == []

    def classes(self):
        return [subject for outer in self.kb.classes() for subject in outer.walk()]

    @invariant()
    def no_verdict_is_lost(self):
        record = self.kb.verdicts(retracted=True)
        assert record[: len(self.record)] == self.record
        self.record = record

    @invariant()
    def no_verdict_is_overruled(self):
        classes = self.classes()
        for term, accepted in self.decided.items():
            found = self.kb.trace_term(term).entry.term
            assert found.status == ("accepted" if accepted else "rejected")
            assert (found.key in [t.key for t in self.kb.terms(all=True)]) == accepted
            assert accepted or all(found.key not in subject.keys for subject in classes)
        # Only a later word of the specialist's can bring together what an earlier one parted.
        pinned = [set(c.keys) for c in classes if c.status == "accepted"]
        for keys in (set(subject.keys) for subject in classes if subject.status == "automatic"):
            assert keys not in self.barred
            for key, others in self.apart:
                if key in keys and not others.isdisjoint(keys):
                    assert any(key in pin and not others.isdisjoint(pin) for pin in pinned)

    def check_build(self):
        kb = self.kb
        assert kb.status().outdated is None
        for piece in (piece for sentence in kb.show() for piece in sentence.pieces):
            assert piece.kind == "word" or self.decided.get(piece.text.lower()) is not False
        path = self.folder / "fresh.db"
        path.unlink(missing_ok=True)
        with KnowledgeBase(path) as fresh:
            fresh.add_contents(self.contents, method=kb.settings.method)
            fresh._record(kb.verdicts(retracted=True))
            driver = fresh._driver()
            for version in chain(kb)[1:]:
                driver.advance(STAGES[version.stage], version.cycle, version.automatic)
            if kb.status().waiting:
                driver.pause()
            assert listings(fresh) == listings(kb)


TestSpecialist = Specialist.TestCase
TestSpecialist.settings = settings(max_examples=30, stateful_step_count=14)
