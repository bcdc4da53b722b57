"""Each verb's subject and object as they would stand in a plain active clause."""

from functools import cached_property

import numpy as np

from epsilon.analysis.parsed import Parsed, first_of, where
from epsilon.analysis.words import listed
from epsilon.language.grammar import get_grammar
from epsilon.text.category import Category
from epsilon.text.phrases import NOWHERE
from epsilon.text.syntax import RELATIONS, labelled
from epsilon.text.types import Ints, Mask

LONGEST_CHAIN = 5
"""Of verbs that hand a subject down: "wants to try to stop smoking and run"."""
RELATIVE_CLAUSES = "acl:relcl"
COMPLEMENTS = ("THATCOMP", "TOCOMP", "INGCOMP")


class Clauses:
    """Every array has an item for each word, which is a word or `NOWHERE` unless it is a mask."""

    def __init__(self, parsed: Parsed) -> None:
        self.parsed = parsed
        self.verbs = parsed.of_part("VERB") & ~parsed.related("case mark fixed flat aux cop")
        """Not those that serve as prepositions ("including") or auxiliaries ("has to")."""
        self.markers = parsed.child(parsed.related("case mark"))
        """The preposition, subordinator or "to" that opens a word's phrase."""
        self.infinitives = parsed.has(parsed.related("mark") & parsed.of_part("PART"))
        self.particles = parsed.child(parsed.related("compound:prt"))
        helping = parsed.lemma_in(listed(parsed, "semi_auxiliaries"))
        helping &= parsed.has(parsed.related("xcomp") & self.infinitives)
        helping &= ~parsed.has(parsed.related("obj aux:pass")) & ~parsed.related("acl")
        self.verbs &= ~helping
        self._stated = parsed.child(parsed.related("nsubj nsubj:pass csubj"))
        self._auxiliary = parsed.has(parsed.related("aux"))

    @cached_property
    def passive(self) -> Mask:
        """With an auxiliary or without: "files named on the line"."""
        parsed = self.parsed
        signs = parsed.related("aux:pass nsubj:pass obl:agent")
        # Japanese treebanks do not mark the passive, but its auxiliary does nothing else.
        if (grammar := get_grammar(parsed.language)).object_markers:
            signs |= parsed.related("aux") & parsed.spelt(grammar.passive_auxiliaries)
        marked = parsed.has(signs)
        bare = (self._stated == NOWHERE) & ~self._auxiliary
        participle = parsed.tagged("VBN") | parsed.tagged("VBD JJ") & parsed.related("acl amod")
        passive = marked | participle & bare & ~parsed.related("conj")
        # A participle that is joined to another has its voice: "is read and checked".
        joined = bare & parsed.related("conj") & parsed.tagged("VBN VBD")
        inherited = passive | parsed.has(parsed.related("cop")) & parsed.of_part("ADJ")
        found: Mask = self.verbs & (passive | joined & inherited[parsed.heads])
        return found

    @cached_property
    def antecedents(self) -> Ints:
        """For a relative pronoun, the noun that it stands for. For any other word, itself."""
        parsed = self.parsed
        pronouns = parsed.of_part("PRON") & (
            parsed.spelt(listed(parsed, "relative_pronouns")) | (parsed.language.code != "en")
        )
        clauses = parsed.heads
        for _ in range(LONGEST_CHAIN):
            clauses = np.where(
                parsed.related("xcomp ccomp conj")[clauses], parsed.heads[clauses], clauses
            )
        pronouns &= parsed.related(RELATIVE_CLAUSES)[clauses]
        if parsed.language.code != "en":
            pronouns &= parsed.subtrees[0][clauses] == parsed.places
        return np.where(pronouns, parsed.heads[clauses], parsed.places)

    @cached_property
    def _relative(self) -> Mask:
        """Which words are relative pronouns."""
        found: Mask = self.antecedents != self.parsed.places
        return found

    @cached_property
    def stated_objects(self) -> Ints:
        """With those that joined verbs share: "read and write the file"."""
        parsed = self.parsed
        own = parsed.child(parsed.related("obj"))
        joined = parsed.related("conj") & self.verbs
        later = parsed.child(joined)
        from_first = where(joined & (own[parsed.heads] > parsed.places), own[parsed.heads])
        adjacent = (later - parsed.places <= 2) & (self._stated[later] == NOWHERE)
        adjacent &= ~self.passive
        from_later = where(adjacent & ~self._is_intransitive, own[later])
        return first_of(own, from_first, from_later)

    @cached_property
    def _is_intransitive(self) -> Mask:
        return self.parsed.lemma_in(listed(self.parsed, "unaccusative"))

    @cached_property
    def _gaps(self) -> Ints:
        """The noun that a clause leaves out as its object: "the file it reads", "work to do"."""
        parsed = self.parsed
        firsts = parsed.subtrees[0]
        opened = self._relative[firsts] | parsed.tagged("WRB WP$ WDT IN")[firsts]
        relative = parsed.related(RELATIVE_CLAUSES) & ~opened & (self._stated != NOWHERE)
        purpose = parsed.related("acl") & self.infinitives
        nouns = where((relative | purpose) & (parsed.language.code == "en"), parsed.heads)
        nouns[parsed.lemma_in(listed(parsed, "circumstances"))[nouns]] = NOWHERE
        # The gap is in the last of a chain of verbs: "the file we want to read".
        for _ in range(LONGEST_CHAIN):
            nouns = first_of(nouns, where(parsed.related("xcomp"), nouns[parsed.heads]))
        taken = parsed.has(parsed.related("obj ccomp xcomp") | parsed.of_part("ADP"))
        taken |= purpose & parsed.has(parsed.related("obl")) & parsed.of_kind("abstract")[nouns]
        return where(self.verbs & ~taken & ~self.passive & ~self._is_intransitive, nouns)

    @cached_property
    def surface_subjects(self) -> Ints:
        """Stated, or understood from the clause or the noun that the verb hangs from."""
        parsed, heads = self.parsed, self.parsed.heads
        unmarked = self.markers == NOWHERE
        describing = parsed.related("acl amod") & unmarked
        describing |= parsed.related("acl") & self.infinitives & self.passive
        describing |= parsed.related(RELATIVE_CLAUSES)
        controllers = parsed.child(parsed.related("obj iobj"))
        controllers[parsed.lemma_in(["promise"])] = NOWHERE
        subjects = first_of(
            self.antecedents[self._stated],
            where(describing, heads),
            where(parsed.related("xcomp"), self.antecedents[controllers[heads]]),
        )
        finite = parsed.tagged("VBZ VBD VBP") | self._auxiliary
        borrowing = parsed.related("conj xcomp") | parsed.related("advcl") & ~finite
        borrowing &= ~parsed.has(parsed.related("expl"))
        for _ in range(LONGEST_CHAIN):
            subjects = first_of(subjects, where(borrowing, subjects[heads]))
        return subjects

    @cached_property
    def agents(self) -> Mask:
        """Which words name the doer of a passive."""
        parsed = self.parsed
        after_by = parsed.related("obl") & parsed.spelt(["by"])[self.markers]
        after_by &= self.passive[parsed.heads] & ~parsed.of_kind("time") & ~parsed.of_part("NUM")
        found: Mask = parsed.related("obl:agent") | after_by & (parsed.language.code == "en")
        return found & ~parsed.lemma_in(listed(parsed, "false_agents"))

    @cached_property
    def subjects(self) -> Ints:
        """In a passive, the noun after "by"."""
        agents = self.antecedents[self.parsed.child(self.agents)]
        return where(self.verbs, np.where(self.passive, agents, self.surface_subjects))

    @cached_property
    def objects(self) -> Ints:
        """In a passive, the subject, unless it was only given something: "was sent a letter"."""
        stated = self.antecedents[self.stated_objects]
        moved = np.where(self.passive, self.surface_subjects, self._gaps)
        return where(self.verbs, first_of(stated, moved))

    @cached_property
    def recipients(self) -> Ints:
        given = self.passive & (self.stated_objects != NOWHERE)
        indirect = self.antecedents[self.parsed.child(self.parsed.related("iobj"))]
        return where(self.verbs, first_of(indirect, where(given, self.surface_subjects)))

    @cached_property
    def _predicates(self) -> Ints:
        """For a "be", the word that it shares its clause with. For any other word, itself."""
        return np.where(self.parsed.related("cop"), self.parsed.heads, self.parsed.places)

    def _shared(self, own: Ints) -> Ints:
        """Hand an auxiliary on to the bare verbs joined to its own: "may read or write"."""
        parsed = self.parsed
        joined = parsed.related("conj") & (self._stated == NOWHERE) & ~self._auxiliary
        joined &= parsed.tagged("VB VBN VBG")
        found: Ints = first_of(own, where(joined, own[parsed.heads]))[self._predicates]
        return found

    @cached_property
    def negated(self) -> Mask:
        parsed = self.parsed
        negations = parsed.spelt(listed(parsed, "negations"))
        negations &= ~(parsed.spelt(["only", "just"])[np.roll(parsed.places, -1)])
        no = parsed.has(negations & parsed.related("det")) | parsed.spelt(
            ["none", "nothing", "nobody"]
        )
        own = self._shared(parsed.child(negations & ~parsed.related("discourse")))
        found: Mask = (own != NOWHERE) | (no[self._stated] | no[self.stated_objects])[
            self._predicates
        ]
        return found

    @cached_property
    def modals(self) -> Ints:
        return self._shared(
            self.parsed.child(self.parsed.related("aux") & self.parsed.tagged("MD"))
        )

    def marker_texts(self, markers: Ints) -> list[str]:
        """Spell each marker with the words that are fixed to it: "because of"."""
        parsed, strings = self.parsed, [*self.parsed.strings, ""]
        fixed = parsed.child(parsed.related("fixed"))[markers]
        pairs = zip(parsed.forms[markers].tolist(), parsed.forms[fixed].tolist(), strict=True)
        return [f"{strings[one]} {strings[other]}".rstrip() for one, other in pairs]

    def complement_kinds(self, words: Ints, relations: Ints) -> Ints:
        """Return the place in `COMPLEMENTS` of each clause if it hung by a relation, or -1."""
        parsed = self.parsed
        finite, open_ = (labelled(relations, RELATIONS, name) for name in ("ccomp", "xcomp"))
        known = get_grammar(parsed.language).complementisers
        that = parsed.has(parsed.related("mark") & (parsed.spelt(known) | (not known)))
        carriers = first_of(parsed.child(parsed.related("cop aux:pass")), parsed.places)
        gerund = (parsed.corpus.categories[parsed.words] == Category.GERUND) | parsed.tagged("VBG")
        gerund = gerund[carriers] & (self.markers == NOWHERE)
        infinitive = self.infinitives
        if parsed.language.code != "en":
            infinitive = infinitive | self.verbs & (parsed.forms == parsed.lemmas)
        kinds = [finite & that[words], open_ & infinitive[words], open_ & gerund[words]]
        return np.select(kinds, range(len(COMPLEMENTS)), -1)
