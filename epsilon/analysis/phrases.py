"""Where the phrase that a word heads begins and ends."""

from functools import cached_property

import numpy as np

from epsilon.analysis.frames import Arguments
from epsilon.analysis.parsed import Parsed
from epsilon.text.types import Ints

_OPENING = "case mark cc cc:preconj"
_IN_NOUN_PHRASE = f"""{_OPENING} det det:predet amod advmod compound compound:prt flat fixed nummod
    nmod nmod:poss nmod:unmarked nmod:desc conj goeswith clf obl:unmarked"""
_BRACKETS = {"(": ")", "[": "]", "“": "”", '"': '"'}


class Phrases:
    """No phrase includes its own preposition, or punctuation at its ends."""

    def __init__(self, parsed: Parsed) -> None:
        self._parsed = parsed
        self._opening = parsed.related(_OPENING)

    @cached_property
    def of_nouns(self) -> tuple[Ints, Ints]:
        """Each word with its modifiers, but without the clauses that describe it."""
        parsed = self._parsed
        inside = parsed.related(_IN_NOUN_PHRASE)
        # In "this is a file and that is not", only "a file" is the phrase.
        inside &= ~(parsed.related("conj") & parsed.has(parsed.related("nsubj nsubj:pass cop")))
        copulas = parsed.child(parsed.related("cop"))[parsed.heads]
        inside &= ~((parsed.places < copulas) & (copulas < parsed.heads))
        inside &= ~(parsed.related("conj") & parsed.of_part("VERB") & (copulas >= 0))
        inside &= ~(parsed.spelt(["not", "n't"]) & (copulas >= 0))
        inside |= parsed.related("obl") & parsed.of_part("ADJ")[parsed.heads] & (copulas < 0)
        return self._balanced(*parsed.extents(inside, self._opening))

    def of_arguments(self, found: Arguments) -> tuple[Ints, Ints]:
        """Return each argument's phrase: a clause whole, and a noun without the verb itself."""
        parsed, heads = self._parsed, found.heads
        is_clause = parsed.related("ccomp xcomp advcl csubj")[heads] | parsed.of_part("VERB")[heads]
        copular = parsed.related("cop")[found.verbs]
        tops = np.where(copular, parsed.heads[found.verbs], found.verbs)
        is_clause &= parsed.heads[heads] == tops
        is_clause |= (heads == tops) & parsed.has(parsed.related("nsubj:outer"))[heads]
        # In "the fact is that it rusts", all hangs from "rusts".
        outer = parsed.related("nsubj:outer")
        copulas = parsed.child(parsed.related("cop"))[parsed.heads]
        outside = parsed.related("parataxis") | parsed.has(outer)[parsed.heads] & (
            parsed.places <= copulas
        )
        clauses = self._balanced(*parsed.extents(~outside, self._opening))
        firsts, lasts = (
            np.where(is_clause, whole[heads], own[heads])
            for whole, own in zip(clauses, self.of_nouns, strict=True)
        )
        # In "the file that tar tried to read", the clause of "read" reaches across "tried".
        after = np.maximum(found.verbs, np.where(found.markers < heads, found.markers, 0)) + 1
        firsts = np.where((firsts <= found.verbs) & (found.verbs < heads), after, firsts)
        return firsts, np.where(
            (heads < found.verbs) & (found.verbs <= lasts), found.verbs - 1, lasts
        )

    def _balanced(self, firsts: Ints, lasts: Ints) -> tuple[Ints, Ints]:
        """Take in the closing bracket or quotation mark of one that a phrase has opened."""
        parsed = self._parsed
        firsts, lasts = firsts[:-1], lasts[:-1]
        for opening, closing in _BRACKETS.items():
            opened, closed = (
                np.append([0], np.cumsum(parsed.spelt([sign]))) for sign in (opening, closing)
            )
            opens, closes = opened[lasts + 1] - opened[firsts], closed[lasts + 1] - closed[firsts]
            unclosed = opens % 2 == 1 if opening == closing else opens > closes
            same = parsed.sentence_of[lasts + 1] == parsed.sentence_of[lasts]
            lasts = lasts + (unclosed & same & parsed.spelt([closing])[lasts + 1])
        return firsts, lasts
